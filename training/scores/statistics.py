"""Scores over samples, each with a bootstrap interval."""

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any

import numpy as np
import torch
from joblib import parallel_config
from prdc import compute_prdc
from torchmetrics.image.fid import FrechetInceptionDistance
from torchmetrics.image.kid import poly_mmd

Score = dict[str, Any]

NEIGHBOURS = 3
FEWEST_SAMPLES = 2 * (NEIGHBOURS + 2)


class _Given(torch.nn.Identity):
    """Stands where torchmetrics expects a feature network, for features that are already at hand."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.num_features = width


def frechet_distance(made: np.ndarray, real: np.ndarray) -> float:
    both = np.concatenate([made, real]).astype(float)
    if len(both) < both.shape[1]:
        # The samples span fewer dimensions than the features have. The distance is the same there, and far quicker.
        both = np.transpose(np.linalg.qr(both.T, mode="r"))
    metric = FrechetInceptionDistance(_Given(both.shape[1]))
    metric.update(torch.tensor(both[: len(made)]), real=False)
    metric.update(torch.tensor(both[len(made) :]), real=True)
    return float(metric.compute())


def kernel_distance(made: np.ndarray, real: np.ndarray) -> float:
    """The unbiased estimate, on as many of each as the smaller set has."""
    count = min(len(made), len(real))
    return float(poly_mmd(torch.tensor(real[:count]).double(), torch.tensor(made[:count]).double()))


def _precision_and_recall(made: np.ndarray, real: np.ndarray) -> list[float]:
    # It prints, and starts eight threads for a sum that takes a millisecond.
    with redirect_stdout(StringIO()), parallel_config("sequential"):
        found = compute_prdc(real, made, NEIGHBOURS)
    return [found["precision"], found["recall"]]


def _score(value: float, spread: np.ndarray, **facts: Any) -> Score:
    low, high = value + np.percentile(spread, [2.5, 97.5])
    return {"value": float(value), "interval": [float(low), float(high)], **facts}


def mean_score(values: Any, resamples: int, **facts: Any) -> Score:
    values = np.array(values, float)
    means = np.random.default_rng(0).choice(values, (max(resamples, 1000), len(values))).mean(axis=1)
    return _score(values.mean(), means - values.mean(), samples=len(values), **facts)


def compare(made: np.ndarray, real: np.ndarray, resamples: int, network: str) -> dict[str, Score]:
    """Each resample is a random half of both sets.

    Drawing with replacement would repeat pictures, which biases all four scores. Halves vary about as whole sets would,
    and their spread is laid about the whole sets' score, since these scores shift with the sample count.
    """
    rng = np.random.default_rng(0)
    measures: list[Callable[..., Any]] = [frechet_distance, kernel_distance, _precision_and_recall]

    def scores(share: float) -> np.ndarray:
        sets = [rng.permutation(features)[: int(len(features) * share)] for features in (made, real)]
        return np.hstack([measure(*sets) for measure in measures])

    whole, halves = scores(1), np.array([scores(0.5) for _ in range(resamples)])
    facts = {"network": network, "samples": len(made), "reference_samples": len(real)}
    names = ("frechet", "kernel", "precision", "recall")
    found = {
        name: _score(value, each - each.mean(), **facts)
        for name, value, each in zip(names, whole, halves.T, strict=True)
    }
    for name in names[2:]:
        found[name]["interval"] = np.clip(found[name]["interval"], 0, 1).tolist()
    return found

"""`mansard experiments`: the AssetFormer paper's tables, rerun at a CPU's scale. Every stage resumes."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import torch
from threadpoolctl import threadpool_limits

from ...engine.errors import MansardError
from ...engine.files import read_json, write_json, write_text
from ..dataset import read_test_outlines, write_shards
from ..scores.statistics import FEWEST_SAMPLES, compare, mean_score
from .models import SOURCES, train_on_small, train_on_source
from .rows import make_row
from .tables import ROWS, markdown, reference_of

_SMALL_PIECES = 200
_SMALL_PER_SAMPLE = 8  # training buildings


def _write_data(dataset: Path, folder: Path, samples: int, workers: int | None) -> None:
    """Held-out buildings come from other seeds, and from the regions that training never saw."""
    if not (outlines := read_test_outlines(dataset)):
        raise MansardError(f"{dataset} has no real outlines left out; make it with --osm and --test-regions")
    write = partial(write_shards, workers=workers, massings=0)
    write(folder / "small", [], buildings=max(100, _SMALL_PER_SAMPLE * samples), seed=1, max_pieces=_SMALL_PIECES)
    for name in ("reference", "prompts"):
        write(folder / name, outlines, buildings=samples, seed=name)
        write(folder / f"small-{name}", [], buildings=samples, seed=f"small {name}", max_pieces=_SMALL_PIECES)


def _work(dataset: Path, folder: Path, settings: dict[str, Any], name: str) -> Any:
    """One row from start to end, on one core."""
    row = ROWS[name]
    run = folder / "models" / name
    with threadpool_limits(1):
        if row.trained and not (run / "model.npz").exists():
            if name in SOURCES:
                train_on_source(dataset, name, run, settings["minutes"])
            else:
                order = None if name == "compact" else name
                train_on_small(folder / "data" / "small", order, run, settings["minutes"], settings["text_encoder"])
        return make_row(name, row, folder, settings["weights"])


def run_experiments(dataset: Path, folder: Path, workers: int | None, resamples: int = 100, **settings: Any) -> str:
    """`settings` are `samples`, `minutes`, `weights` and `text_encoder`. Returns the tables."""
    if settings["samples"] < FEWEST_SAMPLES or not 0 < settings["minutes"] <= 1e5:
        raise MansardError(f"A row needs at least {FEWEST_SAMPLES} samples, and a training some minutes above 0")
    if (stored := folder / "settings.json").exists() and read_json(stored, "settings", lambda found: found) != settings:
        raise MansardError(f"{folder} holds experiments with other settings; use those, or another folder")
    _write_data(dataset, folder / "data", settings["samples"], workers)
    write_json(stored, settings)
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        made = dict(zip(ROWS, pool.map(partial(_work, dataset, folder, settings), ROWS), strict=True))

    results = {}
    for name in (name for name in ROWS if name != reference_of(name)):
        features, samples = made[name]
        scores: dict[str, Any] = compare(features, made[reference_of(name)][0], resamples, settings["weights"])
        scores["sound"] = mean_score([sample["sound"] for sample in samples], resamples)
        scores["distinct"] = len({sample["name"] for sample in samples})
        if ROWS[name].source:
            scores["pieces_per_second"] = sum(s["pieces"] for s in samples) / sum(s["seconds"] for s in samples)
        if checkpoints := list((folder / "models" / name).glob("*.pt")):
            scores["core_minutes"] = (
                sum(torch.load(path, weights_only=True)["core_seconds"] for path in checkpoints) / 60
            )
        results[name] = scores
    write_json(folder / "results.json", results, indent=1)
    write_text(folder / "tables.md", tables := markdown(results))
    return tables

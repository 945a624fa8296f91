"""Batches: how a task draws them, how they are made ahead of a GPU, and sequences of unequal length in one."""

import os
from collections.abc import Callable, Generator, Sequence
from multiprocessing import get_all_start_methods
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch.utils.data import DataLoader, Dataset

IGNORED = -100  # a target that is padding

_LIKE_LENGTH = 1.2  # the most that the longest of a bucket is over its shortest
_MOST_WORKERS = 8


class Task(NamedTuple):
    """What a network trains on. `draw` may run in another process, so it uses NumPy alone and changes nothing."""

    # A random batch, given whether it is for validation and the share of training that is done.
    draw: Callable[[np.random.Generator, bool, float], Any]
    # From a network and a batch. It must not read a tensor's values, which would wait for a GPU.
    loss: Callable[[Any, Any], torch.Tensor]


class _TrainingBatches(Dataset[Any]):
    def __init__(self, task: Task, steps: int, keys: Sequence[tuple[int, int]]) -> None:
        self._task, self._steps, self._keys = task, steps, keys

    def __len__(self) -> int:
        return len(self._keys)

    def __getitem__(self, index: int) -> Any:
        step, number = self._keys[index]
        return self._task.draw(np.random.default_rng([step, number]), False, step / self._steps)


def spare_cores(device: torch.device) -> int:
    """How many processes may draw batches for this one. Only a fork can share a task's examples with them."""
    if device.type != "cuda" or "fork" not in get_all_start_methods():
        return 0
    return min(_MOST_WORKERS, max(0, (os.cpu_count() or 1) // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1))


def training_batches(
    task: Task, steps: int, keys: Sequence[tuple[int, int]], workers: int
) -> Generator[Any, None, None]:
    """The batch of each step and number in turn. They are the same with any number of workers."""
    batches, context = _TrainingBatches(task, steps, keys), "fork" if workers else None
    yield from DataLoader(
        batches, None, num_workers=workers, collate_fn=lambda batch: batch, multiprocessing_context=context
    )


def padded(rows: Sequence[np.ndarray], fill: int = 0) -> np.ndarray:
    """On the right, where causal attention keeps it from the rest of its row."""
    batch = np.full((len(rows), max(map(len, rows)), *rows[0].shape[1:]), fill, np.int64 if fill else rows[0].dtype)
    for place, row in zip(batch, rows, strict=True):
        place[: len(row)] = row
    return batch


def token_loss(network: Any, logits: torch.Tensor, targets: np.ndarray) -> torch.Tensor:
    """The mean over the targets that are no padding."""
    return cross_entropy(logits.flatten(0, 1), network.backend.tensor(targets).flatten(), ignore_index=IGNORED)


class LengthBuckets:
    """Draws sequences of like length, with about as many tokens as `rows` of the mean length have."""

    def __init__(self, lengths: Sequence[int], rows: int) -> None:
        bucket_of = np.unique(np.log(lengths) // np.log(_LIKE_LENGTH), return_inverse=True)[1]
        tokens, counts = np.bincount(bucket_of, lengths), np.bincount(bucket_of)
        self._members = [np.flatnonzero(bucket_of == bucket) for bucket in range(len(counts))]
        self._rows = np.rint(rows * np.mean(lengths) * counts / tokens).astype(int).clip(1, counts)
        # A batch's loss is a mean over its tokens. Drawn by count, short sequences would weigh more, and be favoured.
        self._chances = tokens / tokens.sum()

    def draw(self, rng: np.random.Generator) -> np.ndarray:
        bucket = rng.choice(len(self._chances), p=self._chances)
        return rng.choice(self._members[bucket], self._rows[bucket], replace=False)

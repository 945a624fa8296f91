"""Sequences of unequal length in one batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy

IGNORED = -100  # a target that is padding

_LIKE_LENGTH = 1.2  # the most that the longest of a bucket is over its shortest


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

"""Which boxes overlap, among many, by a uniform grid. Blender's search trees are out of the engine's reach."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from .shapes import runs

Boxes = tuple[np.ndarray, np.ndarray]  # the lowest and the highest corners, in two or three dimensions

_CELLS_A_BOX, _FINEST = 8, 1e-4
_PAIRS_AT_ONCE = 1 << 20


def boxes_of(corners: np.ndarray) -> Boxes:
    each = corners.swapaxes(0, 1)
    return reduce(np.minimum, each), reduce(np.maximum, each)


def _cells(low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For boxes in whole cells: each box and cell that meet, and a bit for each axis on which the box starts there."""
    spans = high - low + 1
    box, rest = runs(reduce(np.multiply, spans.T))
    keys, starts = np.zeros((2, len(box)), np.int64)
    for axis in range(low.shape[1]):
        rest, step = np.divmod(rest, spans[:, axis][box])
        keys, starts = keys << 20 | low[:, axis][box] + step, starts << 1 | (step == 0)
    return box, keys, starts


def overlapping(first: Boxes, second: Boxes) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each pair once, in batches, in the order of the first boxes."""
    if not len(first[0]) or not len(second[0]):
        return
    low, high = (np.concatenate(each) for each in zip(first, second, strict=True))
    origin, sides = low.min(axis=0), (high - low)[:: len(low) // 2000 + 1]
    cell = max(float(np.median(sides.mean(axis=1))), _FINEST * float((high.max(axis=0) - origin).max()), 1e-30)
    while reduce(np.multiply, ((high - low) / cell + 1).T).mean() > _CELLS_A_BOX:
        cell *= 1.4
    (own, keys, starts), (other, other_keys, other_starts) = (
        _cells(*(((corner - origin) / cell).astype(np.int64) for corner in boxes)) for boxes in (first, second)
    )
    order = np.argsort(other_keys)
    other, other_keys, other_starts = other[order], other_keys[order], other_starts[order]
    firsts = np.searchsorted(other_keys, keys)
    counts = np.searchsorted(other_keys, keys, "right") - firsts
    batches = np.flatnonzero(np.diff(np.cumsum(counts) // _PAIRS_AT_ONCE)) + 1
    for rows in np.split(np.arange(len(counts)), batches):
        run, place = runs(counts[rows])
        here, there = rows[run], firsts[rows][run] + place
        # Two boxes may share many cells. Only in the lowest does one or the other start on every axis.
        lowest = (starts[here] | other_starts[there]) == (1 << low.shape[1]) - 1
        a, b = own[here[lowest]], other[there[lowest]]
        meet = (first[0].take(a, 0) <= second[1].take(b, 0)) & (first[1].take(a, 0) >= second[0].take(b, 0))
        met = reduce(np.logical_and, meet.T)
        yield a[met], b[met]

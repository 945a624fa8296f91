"""Which pieces' boxes touch, by spatial hashing."""

from itertools import permutations

import numpy as np

from ..catalogue import CELL, PIECE_CLASSES
from .pieces import Pieces

_SLACK = 2.0
# Only a heap of clashing pieces fills a bucket past this; the cap keeps such a file from taking quadratic time.
_MOST_IN_BUCKET = 96


def _complements() -> np.ndarray:
    """For each two classes, whether they are triangles that share an edge, and make a rectangle between them."""
    outlines = ({corner for polygon in entry.surface for corner in polygon} for entry in PIECE_CLASSES)
    triangles = [(number, corners) for number, corners in enumerate(outlines) if len(corners) == 3]
    table = np.zeros((len(PIECE_CLASSES),) * 2, bool)
    for (first, one), (second, other) in permutations(triangles, 2):
        table[first, second] = len(one & other) == 2 and np.array_equal(
            np.sum(list(one ^ other), axis=0), np.sum(list(one & other), axis=0)
        )
    return table


_COMPLEMENTS = _complements()


def point_keys(points: np.ndarray) -> np.ndarray:
    """One sortable integer for each (..., 3) point of integers within a million of the origin."""
    shifted = points.astype(np.int64) + (1 << 20)
    return shifted[..., 0] << 42 | shifted[..., 1] << 21 | shifted[..., 2]


def touching_pairs(centres: np.ndarray, halves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each pair of touching or overlapping boxes once, lower index first."""
    # Buckets are centred on cell corners, where pieces meet.
    shift = np.array([0, 0, CELL / 2])
    low = np.floor((centres - halves - _SLACK + shift) / CELL).astype(int)
    spans = np.floor((centres + halves + _SLACK + shift) / CELL).astype(int) - low
    offsets = np.indices(spans.max(axis=0, initial=0) + 1).reshape(3, -1).T
    owners, which = np.nonzero((offsets <= spans[:, None]).all(axis=2))
    keys = point_keys(low[owners] + offsets[which])
    order = np.argsort(keys, kind="stable")
    keys, owners = keys[order], owners[order]

    found = [np.zeros(0, int)]
    for gap in range(1, _MOST_IN_BUCKET):
        shared = np.flatnonzero(keys[gap:] == keys[:-gap])
        if not len(shared):
            break
        found.append(owners[shared] * len(centres) + owners[shared + gap])
    first, second = np.divmod(np.unique(np.concatenate(found)), max(len(centres), 1))
    touch = (np.abs(centres[first] - centres[second]) <= halves[first] + halves[second] + _SLACK).all(axis=1)
    return first[touch], second[touch]


def clashes(pieces: Pieces, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Which of some pairs are in each other's place."""
    # Pieces overlap by a wall's thickness wherever they meet, so only their cores count.
    cores = np.maximum(pieces.half_extents() - 35, 10)
    gaps = np.abs(pieces.positions[first] - pieces.positions[second])
    square = pieces.is_square
    clash = (gaps < cores[first] + cores[second]).all(axis=1) & square[first] & square[second]
    halves_of_a_wall = (
        _COMPLEMENTS[pieces.classes[first], pieces.classes[second]]
        & (pieces.turns[first] == pieces.turns[second])
        & (gaps < 1).all(axis=1)
    )
    return clash & ~halves_of_a_wall

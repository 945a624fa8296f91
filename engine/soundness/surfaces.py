"""Pieces snapped to a fine lattice, with a look-up of what stands at any point of it."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import CELL, HALF_EXTENTS, IS_SLAB, IS_THIN, PIECE_CLASSES, TAG_BITS, Tag, turned

# The official coordinate tables step by this much.
LATTICE = np.array([100, 100, 50])
UP = np.array([0, 0, 1])


def triangles(piece_class: int, turn: int) -> Iterator[np.ndarray]:
    for polygon in PIECE_CLASSES[piece_class].surface:
        corners = turned(np.array(polygon), turn)
        for last in range(2, len(corners)):
            yield corners[[0, last - 1, last]]


@cache
def _points_on(piece_class: int, turn: int) -> np.ndarray:
    if turn:
        return turned(_points_on(piece_class, 0), turn)
    reach = HALF_EXTENTS[piece_class] // LATTICE
    points = (np.indices(2 * reach + 1).reshape(3, -1).T - reach) * LATTICE
    on = np.zeros(len(points), bool)
    for corners in triangles(piece_class, turn):
        normal = np.cross(corners[1] - corners[0], corners[2] - corners[0])
        inward = np.cross(normal, np.roll(corners, -1, axis=0) - corners)
        on |= ((points - corners[0]) @ normal == 0) & (((points[:, None] - corners) * inward).sum(axis=2) >= 0).all(
            axis=1
        )
    return points[on]


def _commonest(rows: np.ndarray) -> np.ndarray:
    _, first, counts = np.unique(point_keys(np.rint(rows) % CELL), return_index=True, return_counts=True)
    return rows[first[counts.argmax()]]


def lattice_origin(square: Pieces) -> np.ndarray:
    """The centre of a cell's floor, on the ground and on the grid that most slabs, or else most walls, keep to."""
    if not len(square):
        return np.zeros(3)
    slabs, (on_a_side, _, flat) = IS_SLAB[square.classes], IS_THIN[square.classes].T
    centres = square.positions - turned(np.outer(on_a_side, [CELL / 2, 0, 0]), square.turns)
    x, y, _ = _commonest(centres[slabs] if slabs.any() else centres)
    return np.array([x, y, (square.positions[:, 2] - HALF_EXTENTS[square.classes, 2] * ~flat).min()])


class Surfaces:
    """The square pieces of a building, shifted so that most slabs lie on cells and the ground is z = 0."""

    def __init__(self, pieces: Pieces) -> None:
        self.indices = np.flatnonzero(pieces.is_square)
        square = pieces[self.indices]
        self.classes, self.turns = square.classes, square.turns
        self.origin = lattice_origin(square)
        self.positions = np.rint((square.positions - self.origin) / LATTICE).astype(int) * LATTICE

        owners, points = self.spread(np.ones(len(square), bool), _points_on)
        keys = point_keys(points)
        order = np.argsort(keys)
        self._keys, starts, self._counts = np.unique(keys[order], return_index=True, return_counts=True)
        self._tag_bits = np.bitwise_or.reduceat(TAG_BITS[self.classes[owners[order]]], starts)

    def spread(self, which: np.ndarray, stencil: Callable[[int, int], np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """Move `stencil(class, turn)`'s points to each chosen piece. Returns each point's piece, and the points."""
        poses = self.classes * 4 + self.turns
        owners, points = [np.zeros(0, int)], [np.zeros((0, 3), int)]
        for pose in np.unique(poses[which]).tolist():
            members = np.flatnonzero(which & (poses == pose))
            offsets = stencil(*divmod(pose, 4))
            owners.append(np.repeat(members, len(offsets)))
            points.append((self.positions[members, None] + offsets).reshape(-1, 3))
        return np.concatenate(owners), np.concatenate(points)

    def _look_up(self, table: np.ndarray, points: np.ndarray) -> np.ndarray:
        keys = point_keys(points)
        if not len(self._keys):  # some fittings have no surface
            return np.zeros_like(keys)
        found = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[found] == keys, table[found], 0)

    def count_at(self, points: np.ndarray) -> np.ndarray:
        return self._look_up(self._counts, points)

    def has(self, tags: Tag, points: np.ndarray) -> np.ndarray:
        """Whether a piece with any of the tags passes through each point."""
        return self._look_up(self._tag_bits, points) & tags.value != 0

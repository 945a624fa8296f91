"""Where a building stands, and what covers each of its cells. It is read from the pieces alone."""

from functools import cached_property

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_DOOR, IS_SLAB, IS_THIN
from .kinds import IS_INNER, IS_OUTER_WALL, IS_SHEET, IS_WINDOW


class Lookup:
    """The greatest of some values at each of some whole points in plan."""

    def __init__(self, points: np.ndarray, values: np.ndarray, nothing: float = -np.inf) -> None:
        self._keys, which = np.unique(np.append(_keys(points), np.iinfo(np.int64).max), return_inverse=True)
        self._values, self._nothing = np.full(len(self._keys), nothing), nothing
        np.maximum.at(self._values, which[:-1], values)

    def __call__(self, points: np.ndarray) -> np.ndarray:
        found = np.searchsorted(self._keys, keys := _keys(points))
        return np.where(self._keys[found] == keys, self._values[found], self._nothing)


def _keys(points: np.ndarray) -> np.ndarray:
    return points.astype(np.int64) @ np.array([1 << 31, 1])


def half_heights(items: Pieces) -> np.ndarray:
    """A slab counts as having no thickness."""
    return HALF_EXTENTS[items.classes, 2] * ~IS_THIN[items.classes, 2] * items.scales[:, 2]


class Footprint:
    """In file units."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.is_sheet = IS_SHEET[pieces.classes] & pieces.is_square
        slabs = pieces.positions[self.is_sheet & IS_SLAB[pieces.classes]]
        bottoms = pieces.positions[:, 2] - half_heights(pieces)
        self.land = float(bottoms.min()) if len(pieces) else 0.0
        self.lowest_floor = float(slabs[:, 2].min()) if len(slabs) else self.land
        self.height = float((bottoms + 2 * half_heights(pieces)).max(initial=self.land)) - self.land
        self.origin = np.median(slabs[:, :2] % CELL, axis=0) if len(slabs) else np.zeros(2)

    def cells(self, points: np.ndarray) -> np.ndarray:
        return np.floor((points[..., :2] - self.origin) / CELL + 0.5)

    def highest(self, which: np.ndarray) -> Lookup:
        """By cell, the height of the uppermost of some sheets."""
        positions = self.pieces.positions[which & self.is_sheet]
        return Lookup(self.cells(positions), positions[:, 2])

    @cached_property
    def edge(self) -> tuple[np.ndarray, np.ndarray]:
        """(n, 2) the middle of each side of a cell that borders the open land, and the turn that faces out."""
        cells = np.unique(self.cells(self.pieces.positions[self.is_sheet]), axis=0)
        own, turns = np.nonzero(np.isinf(self.highest(self.is_sheet)(cells[:, None] + DIRECTIONS)))
        return self.origin + (cells[own] + DIRECTIONS[turns] / 2) * CELL, turns

    @cached_property
    def is_entrance(self) -> np.ndarray:
        pieces = self.pieces
        lowest = pieces.positions[:, 2] - half_heights(pieces) <= self.lowest_floor
        return IS_DOOR[pieces.classes] & ~IS_INNER[pieces.classes] & lowest

    @property
    def has_few_windows(self) -> bool:
        return bool(IS_WINDOW[self.pieces.classes].sum() < 0.25 * IS_OUTER_WALL[self.pieces.classes].sum())

    def blocks_a_way_in(self, points: np.ndarray, radii: np.ndarray | float) -> np.ndarray:
        """Whether each of some discs in plan reaches the path that leads straight to an entrance."""
        doors = self.pieces[self.is_entrance]
        outward, offsets = DIRECTIONS[doors.turns], points[:, None, :2] - doors.positions[:, :2]
        ahead, aside = (offsets * outward).sum(axis=2), np.abs((offsets * outward[:, ::-1]).sum(axis=2))
        radii, half_widths = np.reshape(radii, (-1, 1)), HALF_EXTENTS[doors.classes, 1] - CELL * 0.27
        return ((aside < half_widths + radii) & (ahead > -radii - CELL / 4) & (ahead < 3 * CELL)).any(axis=1)

"""The outer walls and parapets of a massing, as a table with an entry for each bay of each storey."""

import numpy as np

from ..brief.document import Brief
from ..building.contact import point_keys
from ..catalogue import DIRECTIONS, turned
from ..graph import components
from ..massing.blocks import SIDES
from ..massing.cells import HALL
from ..slots.order import SlotOrder
from ..slots.states import IS_FACADE, Slot

NOTHING = -1
# By turn: the front shows best, then the right.
PROMINENCE = np.array([1, 0, 2, 3])


def spread(sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
    """So many of some sites: those with the lowest keys, the first of which counts most. Ties are spaced evenly.

    The last key is the place along a row. `sites` is a mask, and the result is indices.
    """
    indices = np.flatnonzero(sites)
    table = np.column_stack(keys)[indices]
    order = np.lexsort(table.T[::-1])
    chosen = [indices[:0]]
    for row in np.split(indices[order], np.flatnonzero(np.diff(table[order, :-1], axis=0).any(axis=1)) + 1):
        taken = min(max(count, 0), len(row))
        places = (np.arange(taken) + 0.5) * len(row) / max(taken, 1) - 0.5
        # Rounded away from the middle, to keep them symmetric.
        chosen.append(row[np.rint(places + 1e-3 * np.sign(places - (len(row) - 1.001) / 2)).astype(int)])
        count -= taken
    return np.concatenate(chosen)


class Bays:
    """Points are in half cells. A row is an unbroken stretch of bays, in one line and on one storey."""

    def __init__(self, order: SlotOrder) -> None:
        self.order, self.cells = order, order.cells
        slots = np.flatnonzero(IS_FACADE[order.roles] | np.isin(order.roles, (Slot.DOOR, Slot.GATE, Slot.PARAPET)))
        # A gate has one slot, and takes the bay on its left too.
        gates = slots[order.roles[slots] == Slot.GATE]
        beside_gates = order.points[gates] + turned(np.array([0, 2, 0]), order.turns[gates])
        roles, self.turns = (np.append(each[slots], each[gates]) for each in (order.roles, order.turns))
        self.points = np.vstack([order.points[slots], beside_gates])
        self.entrance, self.parapet = np.isin(roles, (Slot.DOOR, Slot.GATE)), roles == Slot.PARAPET
        self.roles, self.storey = np.where(self.entrance, Slot.DOORWAY, roles), self.points[:, 2] // 2
        self._keys = point_keys(self.points)
        self._sorted = np.argsort(self._keys)
        self._find_rows()
        self._look_behind()

    def _find_rows(self) -> None:
        self.left, self.right, self.above = (self._beside(step) for step in ((0, 2, 0), (0, -2, 0), (0, 0, 2)))
        count, linked = len(self.turns), np.flatnonzero(self.left >= 0)
        self.row = components(count, linked, self.left[linked])
        self.length = np.bincount(self.row, minlength=count)[self.row]
        # In half cells: toward its left, and the way that it faces.
        self.along = (self.points * turned(np.array([0, 1, 0]), self.turns)).sum(axis=1)
        self.forward = (self.points[:, :2] * DIRECTIONS[self.turns]).sum(axis=1)
        middle = np.bincount(self.row, self.along, count)[self.row] / self.length
        self.off_centre = np.abs(self.along - middle) / 2  # in bays
        self.at_an_end = 2 * self.off_centre >= self.length - 1

    def _look_behind(self) -> None:
        cells, blocks = self.cells, self.order.massing.blocks
        self.shaped_columns = cells.window.covered_by(block for block in blocks if block.shape != "square")
        self.tower_columns = cells.window.covered_by(block for block in blocks if block.kind == "tower")
        behind = self.column(-1)
        self.storeys, self.shaped = cells.indoor[behind], self.shaped_columns[behind]
        self.hall, self.tower = cells.use[*behind, 1] == HALL, self.tower_columns[behind]
        self.attic = ~self.parapet & (self.storey >= self.storeys)
        self.in_the_open = cells.storeys[self.column(1)] == 0

    def at(self, points: np.ndarray) -> np.ndarray:
        """The bay at each of some points in half cells, or NOTHING."""
        keys = point_keys(points)
        found = self._sorted[np.searchsorted(self._keys[self._sorted], keys).clip(max=len(self._keys) - 1)]
        return np.where(self._keys[found] == keys, found, NOTHING)

    def _beside(self, step: tuple[int, int, int]) -> np.ndarray:
        found = self.at(self.points + turned(np.array(step), self.turns))
        return np.where((self.turns[found] == self.turns) & (self.parapet[found] == self.parapet), found, NOTHING)

    def column(self, ahead: int, left: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """The index of the column some half cells from each bay. One beyond the window reads as its empty rim."""
        window = self.cells.window
        points = self.points + turned(np.array([ahead, left, 0]), self.turns) + window.slot_origin
        x, y = (points[:, :2] // 2).clip(0, np.array(window.plan) - 1).T
        return x, y

    def asked(self, part: Brief) -> np.ndarray:
        """The bays on a part's side and storey."""
        side, rooms = part.get("side"), ~self.parapet & ~self.attic
        places = {
            "top": self.parapet | (self.storey == self.storey[rooms].max(initial=0)),
            "corner": self.at_an_end,
            "centre": self.off_centre < 1,
        } | {name: self.turns == turn for turn, name in enumerate(SIDES)}
        where = places.get(side or "", np.ones_like(rooms))
        return where & (self.storey == part["storey"] - 1) if "storey" in part else where

    def facing(self, part: Brief) -> np.ndarray:
        """The bays on a part's side, of any storey."""
        return self.asked({"side": part.get("side")} if part.get("side") != "top" else {})

    def best(self, sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
        """By some keys, and then by how well they show."""
        return spread(sites, count, *keys, PROMINENCE[self.turns], self.storey, -self.forward, self.row, -self.along)

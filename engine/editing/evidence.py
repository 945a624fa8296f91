"""What bare pieces show of each cell: its floor, what stands on its sides, and the roof over it.

Grids are (x, y, storey), or (turn, x, y, storey) for a cell's four sides. Those of whole columns have no storey.
"""

import numpy as np

from ..graph import regions
from ..massing import REACH
from ..massing.circulation import landings, shaft
from ..massing.window import beside, heights_of
from ..slots.constraints import RIDGE_PIECES
from ..slots.occupancy import Occupancy
from ..slots.states import (
    ARCHES,
    GABLE_ENDS,
    GABLES,
    ROOF_CORNERS,
    ROOFING,
    SLABS,
    STATE_NAMES,
    WALLS,
    WINDOWS,
    Slot,
)
from .access import climbs

TURNS = range(4)
_CORNERS = np.array([ROOF_CORNERS.get(state, (0,) * 4) for state in range(len(STATE_NAMES))])
_ENDS = np.array([GABLE_ENDS.get(state, (0, 0)) for state in range(len(STATE_NAMES))])
_RIDGES = np.full((len(STATE_NAMES), 4), -1)
for _ridge, (_state, _turn) in enumerate(RIDGE_PIECES):
    # A ridge looks the same turned about, and a pyramid any way.
    _RIDGES[_state, _turn :: sum(state == _state for state, _ in RIDGE_PIECES)] = _ridge


def around(grid: np.ndarray) -> np.ndarray:
    """Each cell's four neighbours."""
    return np.stack([beside(grid, turn) for turn in TURNS])


def total(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each cell of a plan, the sum over all cells with its label, and over their sides if `values` has those."""
    values = values.reshape(-1, labels.size).sum(axis=0)
    return np.bincount(labels.ravel() + 1, values, labels.size + 1)[labels + 1]


def _at(grid: np.ndarray, storeys: np.ndarray) -> np.ndarray:
    return np.take_along_axis(grid, storeys[..., None], -1)[..., 0].astype(int)


class Evidence:
    def __init__(self, occupancy: Occupancy) -> None:
        self.window = window = occupancy.window
        numbers = np.indices(window.plan) + np.reshape(window[:2], (2, 1, 1))
        self.in_reach = ((numbers >= -REACH) & (numbers < REACH)).all(axis=0)
        self.in_reach[[0, -1]] = self.in_reach[:, [0, -1]] = False

        def sides(left: int = 0, up: int = 0, of: np.ndarray | None = None) -> np.ndarray:
            return np.stack([occupancy.grid(1, left, up, turn, of) for turn in TURNS])

        self.sides, self.walled = occupancy.sides, WALLS[occupancy.sides]
        self.outward = sides(of=occupancy.turns) == np.arange(4)[:, None, None, None]
        self.partitions = sides(of=occupancy.partitions) & self.walled
        # In the official classes a plain wall may be a partition. Only windows and balconies face outdoors.
        plain = (self.sides == Slot.WALL) & ~self.partitions & self.partitions.any()
        self.outer_walls = WINDOWS[self.sides] | (self.sides == Slot.BALCONY) | plain
        self.posts = (sides(left=1) == Slot.COLUMN) | (sides(left=-1) == Slot.COLUMN)
        self.colonnade = self.posts | ARCHES[self.sides] | (sides(up=1) == Slot.BEAM)
        self.slabs = SLABS[occupancy.grid(up=-1)]
        # A tall porch or passage is spanned only at its top.
        for storey in range(window.height - 2, -1, -1):
            hollow = self.slabs[..., 0] & ~self.slabs[..., storey + 1] & ~self.walled[..., storey]
            self.colonnade[..., storey] |= self.colonnade[..., storey + 1] & hollow
        self.top_slab = np.where(self.in_reach, heights_of(self.slabs) - 1, -1)

        self._read_stairs(occupancy)
        self._read_roof(occupancy)
        self._read_overhangs()

    def _read_stairs(self, occupancy: Occupancy) -> None:
        """One flight shows the whole of its storey's stair. With no slab under it, there was another beneath."""
        self.in_shaft, self.landings, self.lost_flights = (np.zeros_like(self.slabs) for _ in range(3))
        for way in climbs(occupancy):
            for step in shaft(way)[0]:
                cell = self.window.cell(way.x, way.y, way.turn, step)
                self.in_shaft[*cell, way.bottom : way.top + 1] = True
                foot = np.flatnonzero(self.slabs[*cell, : way.top]).max(initial=0)
                self.lost_flights[*cell, foot : way.bottom] = True
            for ahead, storey in zip(landings(way), way.storeys, strict=True):
                self.landings[*self.window.cell(way.x, way.y, way.turn, ahead), storey : storey + 1] = True
        self.lost_flights &= ~self.in_shaft

    def _read_roof(self, occupancy: Occupancy) -> None:
        """A column's highest roof piece, or deck half way up a storey, gives its part of the roof surface."""
        cells = occupancy.grid()
        level = heights_of(ROOFING[cells] | (cells == Slot.FLOOR)) - 1
        self.roofed = (level >= 0) & (level >= self.top_slab) & self.in_reach
        state, turn = _at(cells, level), _at(occupancy.grid(of=occupancy.turns), level)
        rise = _CORNERS[state[..., None], (np.arange(4) - turn[..., None]) % 4]
        self.corners = (rise + (2 * level + (state == Slot.FLOOR))[..., None]) * self.roofed[..., None]
        self.ridge = np.where(self.roofed, _RIDGES[state, turn], -1)
        # The storey in which a column's roof lies, or else its highest slab; or -1.
        self.ceiling = np.where(self.roofed, self.corners.min(axis=-1) // 2, self.top_slab)

    def _read_overhangs(self) -> None:
        """Slabs that jut from a closed outer wall, with nothing under them, have lost no storeys beneath.

        Under a ceiling they are the floors of an overhang, which has its `base` there. Otherwise they are mere ledges.
        """
        grounded, lowest = self.slabs[..., 0], self.slabs.argmax(axis=2)
        hanging = lowest > 0
        by_building, closed = around(grounded)[..., None], self.walled & ~self.partitions
        beneath = np.arange(self.window.height) < lowest[..., None]
        held = (np.where(by_building, ~closed, self.walled) | self.colonnade) & beneath
        labels = regions(hanging)
        jutting = hanging & (total(labels, by_building[..., 0]) > 0) & (total(labels, held.any(axis=3)) == 0)
        self.base = lowest * (jutting & (self.ceiling > lowest))
        ledges = jutting & (self.base == 0) & ~self.roofed
        self.top_slab[ledges] = self.ceiling[ledges] = -1

    def floor_above(self, storey: int) -> np.ndarray:
        """The columns that have a slab higher up, under their ceiling."""
        higher = np.arange(self.window.height) > storey
        return (self.slabs & higher & (np.arange(self.window.height) < self.ceiling[..., None])).any(axis=2)

    def by_a_slope(self, storey: int) -> np.ndarray:
        """The sides beyond which a roof lies in this storey."""
        return around(self.roofed & (self.ceiling == storey))

    def gables(self, storeys: np.ndarray) -> np.ndarray:
        """As `InferredCells` has them, for columns of these heights."""
        level = heights_of(GABLES[self.sides] & (around(storeys) < storeys)[..., None]) - 1
        ends, outward = _ENDS[_at(self.sides, level)], _at(self.outward, level)[..., None]
        return np.where(level[..., None] >= 0, 2 * level[..., None] + np.where(outward, ends, ends[..., ::-1]), -1)

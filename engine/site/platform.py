"""The level platform that a building stands on: its lowest floor, and the terraces that go with it.

It is read from the pieces alone, so it holds for a building that has been changed by hand.
"""

from functools import cached_property

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    CLASS_INDEX,
    DIRECTIONS,
    IS_SLAB,
    IS_SLOTLESS,
    IS_STAIR,
    PIECE_CLASSES,
    Tag,
    class_mask,
    turned,
)
from ..errors import MansardError
from ..graph import regions
from ..massing.window import beside
from ..soundness.surfaces import UP, Surfaces
from .footprint import cells_at_vertices, rim_of, sides_of, within_cells
from .land import Site
from .polygons import Segments, as_complex

_MARGIN = 4  # cells
_IS_DOCK = class_mask("loading_dock")


def items_named(name: str, positions: np.ndarray, turns: np.ndarray | int = 0) -> Pieces:
    return Pieces.upright(np.full(len(positions), CLASS_INDEX[name]), positions, np.broadcast_to(turns, len(positions)))


class Platform:
    """Its grids have a column of cells, or a vertex, for each index. Points are in metres."""

    def __init__(self, building: Building, site: Site) -> None:
        self.building, self.site, self.grid, pieces = building, site, building.grid, building.pieces
        slabs = pieces.positions[IS_SLAB[pieces.classes] & pieces.is_square]
        if not len(slabs):
            raise MansardError("The building has no floor to stand on")
        self.surfaces = Surfaces(pieces)
        # In file units: the level at which it meets the land, and the middle of column (0, 0) there.
        self.level, self.floor = float(self.surfaces.origin[2]), float(slabs[:, 2].min())
        slabs = slabs[slabs[:, 2] < self.floor + 1]
        low = np.rint((slabs.min(axis=0) - self.surfaces.origin) / CELL) - _MARGIN
        self.origin = self.surfaces.origin + low * CELL * (1 - UP)
        self.floored = np.zeros(self.columns_at(slabs).max(axis=0) + _MARGIN + 1, bool)
        self.floored[*self.columns_at(slabs).T] = True
        self.is_raised = self.floor > self.level + CELL / 2
        self.height = float(self.grid.to_metres(self.origin)[2])

    def columns_at(self, positions: np.ndarray) -> np.ndarray:
        return np.rint((positions - self.origin)[..., :2] / CELL).astype(int)

    def positions(self, places: np.ndarray) -> np.ndarray:
        """In file units, for (..., 2) places in cells."""
        return self.origin + np.insert(places * CELL, 2, 0, axis=-1)

    def marked(self, positions: np.ndarray) -> np.ndarray:
        columns = np.zeros_like(self.floored)
        columns[*self.columns_at(positions).reshape(-1, 2).clip(1, np.array(columns.shape) - 2).T] = True
        return columns

    @cached_property
    def _lattice(self) -> np.ndarray:
        return self.positions(np.moveaxis(np.indices([size + 1 for size in self.floored.shape]), 0, -1) - 0.5)

    @cached_property
    def square_vertices(self) -> np.ndarray:
        return as_complex(self.grid.to_metres(self._lattice))

    @cached_property
    def vertices(self) -> np.ndarray:
        return self.square_vertices + as_complex(self.grid.pushes_at(self._lattice))

    @cached_property
    def outside_stairs(self) -> np.ndarray:
        """(stairs, 12, 3) positions along each, from just beyond its foot."""
        pieces = self.building.pieces
        stairs = pieces[(IS_STAIR & IS_SLOTLESS)[pieces.classes] & (pieces.positions[:, 2] < self.level + CELL)]
        paths = (np.array(PIECE_CLASSES[index].path) for index in stairs.classes)
        ways = np.reshape([np.linspace(1.1 * path[0], 0.9 * path[-1], 12) for path in paths], (-1, 12, 3))
        return stairs.positions[:, None] + turned(ways, stairs.turns[:, None])

    @cached_property
    def unsquare(self) -> np.ndarray:
        if not (massing := self.building.massing):
            return np.zeros_like(self.floored)
        window = massing.cells.window
        columns = np.argwhere(window.covered_by(block for block in massing.blocks if block.shape != "square"))
        return self.marked(np.insert((columns + window[:2]) * CELL, 2, 0, axis=1) + massing.origin)

    def _under_fittings(self) -> np.ndarray:
        """Outside stairs and loading docks were made for level land."""
        docks = self.building.pieces[_IS_DOCK[self.building.pieces.classes]]
        before = docks.positions + turned(np.array([CELL / 2, 0, 0]), docks.turns)
        return self.marked(self.outside_stairs) | self.marked(before)

    @cached_property
    def paved(self) -> np.ndarray:
        """The terraces: courts that are walled on three sides or four, and where fittings stand."""
        passed = [self.floored.cumsum(axis) for axis in (0, 1)]
        walls = sum((each > 0).astype(int) + (each < each.max(n, keepdims=True)) for n, each in enumerate(passed))
        courts = (walls >= 3) & ~self.floored & (not self.is_raised)
        # Square paving would not meet a round wall, so a recess beside one is left open.
        yards, curved = regions(courts), np.any([beside(self.unsquare, turn) for turn in range(4)], axis=0)
        courts &= ~np.isin(yards, yards[courts & curved]) | (regions(~self.floored) > 0)
        if self.site.neighbours:
            courts &= (self.site.clearances(within_cells(self.vertices)) > 0.5).all(axis=-1)
        return (courts | self._under_fittings()) & (self.is_raised | ~self.floored)

    @cached_property
    def deck(self) -> np.ndarray:
        """All that is walked on at its level. On stilts, that is only the foot of its stair."""
        return self.paved | (self.floored & (not self.is_raised))

    @cached_property
    def rim(self) -> np.ndarray:
        """(n, 3): the column and the turn of each outer side of the deck."""
        return np.argwhere(rim_of(self.deck))

    @cached_property
    def ports(self) -> np.ndarray:
        """The middle of each of those, in file units."""
        return self.positions(self.rim[:, :2] + DIRECTIONS[self.rim[:, 2]] / 2)

    def has(self, tags: Tag, positions: np.ndarray) -> np.ndarray:
        """Whether a piece with any of the tags is in the way of someone who stands at each."""
        points = np.rint(positions - self.surfaces.origin).astype(int)
        return self.surfaces.has(tags, points[..., None, :] + UP * [[50], [150]]).any(axis=-1)

    def parted_by(self, tags: Tag) -> np.ndarray:
        """(2, x, y): the walls for `regions`."""
        places = np.moveaxis(np.indices(self.deck.shape), 0, -1)
        return np.stack([self.has(tags, self.positions(places + way / 2)) for way in DIRECTIONS[:2]])

    def outline(self, columns: np.ndarray, square: bool = False) -> Segments:
        return sides_of(self.square_vertices if square else self.vertices, rim_of(columns))

    def corners(self, columns: np.ndarray) -> np.ndarray:
        """The position of each vertex of some columns."""
        return self.positions(np.argwhere(cells_at_vertices(columns)) - 0.5)

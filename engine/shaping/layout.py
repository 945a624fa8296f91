"""A massing's cells in metres, and the column that each piece or item of dressing goes with."""

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_DRESSING, PLACES
from ..massing import Block, Massing
from ..massing.blocks import unmirrored
from ..massing.surface import roof_height_in
from ..massing.window import Window

_IN_ITS_CELL = np.isin(PLACES, ("cell", "floor")) & ~IS_DRESSING
_REACH = 0.9  # cells from a column's middle, within which a thing may hang on it


class Layout:
    """Places are in cells of the window, with a column's middle at whole numbers, and in storeys."""

    def __init__(self, massing: Massing, grid: Grid) -> None:
        self.blocks, self.grid, self._origin = unmirrored(massing.blocks), grid, np.array(massing.origin)
        self.window = window = massing.cells.window | Window.of(self.blocks)
        self.cells = massing.cells.within(window)
        lines = (np.arange(max(window.shape) + 1)[:, None] + [window.x - 0.5, window.y - 0.5, 0]) * CELL
        # The metres of the grid lines before each column, row and storey.
        self.xs, self.ys, self.zs = grid.to_metres(lines + self._origin).T.tolist()

    @property
    def vertices(self) -> np.ndarray:
        """(x, y) complex metres, with their pushes."""
        places = np.moveaxis(np.indices((*np.add(self.window.plan, 1), 1))[..., 0], 0, -1)
        points = self.positions_of(places - [0.5, 0.5, 0])
        return (self.grid.to_metres(points)[..., :2] + self.grid.pushes_at(points)) @ [1, 1j]

    def positions_of(self, places: np.ndarray) -> np.ndarray:
        return (places + np.array([self.window.x, self.window.y, 0])) * CELL + self._origin

    def box_of(self, block: Block) -> tuple[float, float, float, float]:
        """The x and y of its middle, and half its width and depth, in metres."""
        across, deep = self.window.area(block)
        x0, x1, y0, y1 = self.xs[across.start], self.xs[across.stop], self.ys[deep.start], self.ys[deep.stop]
        return (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2, (y1 - y0) / 2

    def places_of(self, items: Pieces) -> np.ndarray:
        return (items.positions - self._origin) / CELL - [self.window.x, self.window.y, 0]

    def columns_of(self, items: Pieces) -> np.ndarray:
        """(n, 2). Of those that a thing lies between: one with a storey at its height, or else the higher roof."""
        cells, places = self.cells, self.places_of(items)
        plan, height = places[:, None, :2], places[:, 2:]
        near = (np.floor(plan) + np.indices((2, 2)).reshape(2, -1).T).astype(int)
        near = near.clip(0, np.array(self.window.plan) - 1)
        distance, (x, y) = np.abs(near - plan).max(axis=2), np.moveaxis(near, 2, 0)
        # A beam along the top of a wall is that wall's.
        walled = (height <= cells.storeys[x, y]) & (cells.storeys[x, y] > 0)
        roofed = (height < cells.peak[x, y] / 2 + 0.51) & (cells.storeys[x, y] > 0)
        rank = np.where(walled, 4 + cells.storeys[x, y] / 1000, roofed * (2 + roof_height_in(cells, near, plan) / 1000))
        rank = np.where(_IN_ITS_CELL[items.classes, None] | (distance > _REACH), 0, rank) - distance
        return near[np.arange(len(items)), rank.argmax(axis=1)]

"""A building's blocks as it stands: their names, their pieces and their metres."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from math import atan, degrees

import numpy as np

from ..brief.extent import extent_of
from ..brief.ground import bounds_of, ground_of, size_in_cells
from ..brief.roles import MEASURED, roles_of, with_role
from ..building.file import Building
from ..building.grid import Grid
from ..catalogue import CELL
from ..editing.context import EditContext
from ..editing.naming import labels_of, number_of
from ..editing.selection import Chosen, Places, as_mask
from ..errors import MansardError
from ..massing import Block, Massing
from ..massing.roofs import form_of, step_of
from ..restyling.dressing import type_of
from ..shaping import height_of
from .grids import with_usual_cells_beyond


def size_of(massing: Massing, grid: Grid) -> tuple[float, float, float]:
    """Width, depth and height in metres, as a brief means them."""
    return *extent_of(massing, grid, ground_of(*with_role(massing.blocks, *MEASURED))), height_of(massing, grid)


def box_of(block: Block, origin: Sequence[float] | np.ndarray, grid: Grid) -> np.ndarray:
    """(2, 3): its lower and upper corner in metres, on the outer faces of its walls and up to its eaves."""
    corners = np.array([(block.x0 - 0.5, block.y0 - 0.5, block.base), (block.x1 - 0.5, block.y1 - 0.5, block.storeys)])
    return grid.to_metres(corners * CELL + origin) + np.outer([-1, 1], [1, 1, 0]) * grid.wall / 2


class Blocks:
    """The main one is first. Wherever a block is asked for, its label will do as well as its name."""

    def __init__(self, building: Building, context: EditContext | None = None) -> None:
        self.building, self.context = building, context or EditContext(building)
        self.blocks, self.origin = self.context.massing.blocks, self.context.origin
        if not self.blocks:
            raise MansardError("These pieces mark out no block. Add a foundation, or walls around one")
        self.roles = roles_of(self.blocks)

    @property
    def first_cell(self) -> tuple[int, int]:
        """The grid's numbers for the blocks' cell (0, 0)."""
        return round(self.origin[0] / CELL), round(self.origin[1] / CELL)

    @cached_property
    def grid(self) -> Grid:
        """The building's, with room to grow."""
        bounds = bounds_of(ground_of(*(block.moved(*self.first_cell) for block in self.blocks)))
        return with_usual_cells_beyond(self.building.grid, bounds)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return labels_of(self.blocks, type_of(self.building))

    @cached_property
    def owners(self) -> np.ndarray:
        """The number of each piece's block, or -1."""
        return Places(self.building, self.context).blocks()[1]

    def number(self, name: str) -> int:
        return number_of(name, self.blocks, type_of(self.building))

    def find(self, name: str) -> Block:
        return self.blocks[self.number(name)]

    def label(self, name: str) -> str:
        return self.labels[self.number(name)]

    def pieces(self, name: str) -> np.ndarray:
        return np.equal(self.owners, self.number(name))

    def of(self, chosen: Chosen) -> Block:
        """That to which most of some pieces belong."""
        owners = self.owners[as_mask(chosen, self.building.pieces)]
        if not (owners >= 0).any():
            raise MansardError("Select a piece of the block first")
        return self.blocks[int(np.bincount(owners[owners >= 0]).argmax())]

    def at(self, point: np.ndarray) -> Block:
        """That of the piece which is nearest to a point in file units."""
        pieces = self.building.pieces
        gaps = np.linalg.norm((np.abs(pieces.positions - point) - pieces.half_extents()).clip(min=0), axis=1)
        gaps += np.linalg.norm(pieces.positions - point, axis=1) / 100
        return self.blocks[self.owners[np.where(self.owners < 0, np.inf, gaps).argmin()]]

    def pitch(self, name: str) -> int:
        """In degrees."""
        block, grid = self.find(name), self.building.grid
        if block.roof == "flat":
            return 0
        on_lattice = grid.storeys[-1] * step_of(block.roof, *size_in_cells(block)) / 2 / grid.bay
        return block.pitch or form_of(block.roof).pitch or round(degrees(atan(on_lattice)))

    @property
    def massing(self) -> Massing:
        return replace(self.context.massing, origin=tuple(self.origin.tolist()))

    def size(self) -> tuple[float, float, float]:
        return size_of(self.massing, self.building.grid)

"""The volume of a building in metres: its cells, its blocks, its roof surface and the land under it."""

from functools import cached_property

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, NET_EXTENTS
from ..looks.style import USUAL_STOREY
from ..massing import Block, Massing
from ..massing.cells import ROOF
from ..massing.surface import roof_height
from ..shaping.layout import Layout
from ..shaping.roofs import Roofs, roofs_of
from ..shaping.rounds import rounds_of
from .faces import UP


class Volume:
    def __init__(self, building: Building, massing: Massing) -> None:
        self.building, self.pieces, self.grid, self.cells = building, building.pieces, building.grid, massing.cells
        self._massing, self.layout = massing, Layout(massing, building.grid)
        self.blocks, self.face = self.layout.blocks, building.grid.wall / 2  # from a grid line to a wall's face
        self._corner = np.add(massing.origin, (np.array([*self.cells.window[:2], 0]) - [0.5, 0.5, 0]) * CELL)
        self.growth = max(1.0, self.grid.storeys[0] / USUAL_STOREY) ** 0.9  # of doors and windows, over a house's
        lowest = self.pieces.positions[:, 2] - NET_EXTENTS[self.pieces.classes, 2]
        self.raised_by = building.look.get("raised", 0)  # file units, on a podium
        self._land = min(lowest.min(), self._corner[2] - self.raised_by)

    def metres(self, indices: np.ndarray) -> np.ndarray:
        """(..., 3) places, given in cells from the corner of the window."""
        return self.grid.to_metres(indices * CELL + self._corner)

    def indices(self, metres: np.ndarray) -> np.ndarray:
        return ((self.grid.to_units(metres) - self._corner) / CELL).round(4)

    def cell_at(self, indices: np.ndarray) -> tuple[np.ndarray, ...]:
        return tuple(np.moveaxis(np.floor(indices).astype(int).clip(0, np.array(self.cells.window.shape) - 1), -1, 0))

    def on_land(self, metres: np.ndarray) -> np.ndarray:
        """The points of the land under or over these."""
        units = self.grid.to_units(metres)
        units[..., 2] = self._land + self.cells.ground[self.cell_at(self.indices(metres))[:2]]
        return self.grid.to_metres(units)

    @cached_property
    def bounds(self) -> np.ndarray:
        """(2, 3) of all that is covered, up to the highest eaves."""
        columns = np.argwhere(self.cells.storeys > 0)
        return self.metres(np.array([[*columns.min(axis=0), 0], [*columns.max(axis=0) + 1, self.cells.storeys.max()]]))

    @property
    def middle(self) -> np.ndarray:
        return self.bounds.mean(axis=0)

    @cached_property
    def towers(self) -> list[Block]:
        """The highest first. With none, the highest block stands in."""
        towers = [block for block in self.blocks if block.kind == "tower"] or self.blocks[:1]
        return sorted(towers, key=lambda block: (-block.storeys, -block.y1, -block.x1))

    def box_of(self, block: Block) -> np.ndarray:
        corners = np.array([[block.x0, block.y0, block.base], [block.x1, block.y1, block.storeys]])
        return self.metres(corners - [*self.cells.window[:2], 0])

    @cached_property
    def unsquare(self) -> np.ndarray:
        """The columns that are drawn round, or with a cut corner."""
        middles = self.metres(np.pad(np.argwhere(self.cells.storeys >= 0) + 0.5, ((0, 0), (0, 1))))[:, :2]
        unsquare = np.zeros(self.cells.window.plan, bool)
        for plan in rounds_of(self.layout)[0]:
            own = self.cells.window.covered_by([plan.block])
            for corner, _ in plan.corners:
                # A corner is its centre, and how far it reaches from there.
                unsquare |= own & ((middles - corner[:2]) / corner[2:] > -1e-6).all(axis=1).reshape(own.shape)
        return unsquare

    def roof_height(self, indices: np.ndarray) -> np.ndarray:
        return roof_height(self.cells, indices)

    @cached_property
    def roofs(self) -> Roofs:
        return roofs_of(self._massing, self.grid)

    @cached_property
    def steepness(self) -> np.ndarray:
        """For each column, how many times as high as on the lattice its roof is drawn."""
        cells, steepness, zs = self.cells, np.ones(self.cells.window.plan), self.layout.zs
        for x, y in np.argwhere(cells.peak > 2 * cells.storeys).tolist():
            eaves, peak = zs[cells.storeys[x, y]], cells.peak[x, y] / 2
            real = self.roofs.real(*self.layout.window.cell(x + cells.window.x, y + cells.window.y), peak)
            steepness[x, y] = (real - eaves) / (np.interp(peak, range(len(zs)), zs) - eaves)
        return steepness

    def raised(self, metres: np.ndarray, rise: float) -> np.ndarray:
        """The points that are drawn so many metres above these, whatever the pitch of the roof that they are in."""
        column = self.cell_at(self.indices(metres))[:2]
        eaves, steepness = np.array(self.layout.zs)[self.cells.storeys[column]], self.steepness[column]
        above = metres[..., 2] - eaves
        drawn = np.where(above > 0, above * steepness, above) + rise
        return metres + (np.where(drawn > 0, drawn / steepness, drawn) - above)[..., None] * UP

    def is_room(self, metres: np.ndarray) -> np.ndarray:
        return self.cells.inside[self.cell_at(self.indices(metres))]

    def is_solid(self, metres: np.ndarray) -> np.ndarray:
        """Whether points lie in a room, or in the roof space over one."""
        indices = self.indices(metres)
        cell = self.cell_at(indices)
        in_roof = (self.cells.use[cell] == ROOF) & (indices[..., 2] < self.roof_height(indices))
        return (self.cells.inside[cell] | in_roof) & (indices[..., 2] >= 0)

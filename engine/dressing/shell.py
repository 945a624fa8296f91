"""The outside of a building, as dressing needs it: its faces, its doors and its roof surface, in metres."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, CLASS_NAMES, HALF_EXTENTS, IS_DOOR, IS_SLOTLESS, NET_EXTENTS, PLACES, Tag, tagged
from ..catalogue.fittings import ENTRANCE_DOORS
from ..looks.style import USUAL_STOREY
from ..massing import FRONT, Block, Massing
from ..massing.blocks import unmirrored
from ..massing.cells import OUTSIDE, PORCH, ROOF
from ..massing.roofs import ridge_runs_on
from ..massing.window import beside
from ..shaping.layout import Layout
from ..shaping.roofs import Roofs
from ..shaping.rounds import rounds_of
from .faces import ALONG, OUT, UP, Faces

FILLS_SIDE = tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.GABLE | Tag.RAIL | Tag.ARCH)
FILLS_SIDE &= (PLACES == "side") & ~IS_SLOTLESS


class Shell:
    def __init__(self, building: Building, massing: Massing) -> None:
        self.building, self.pieces, self.grid, self.cells = building, building.pieces, building.grid, massing.cells
        self.layout = Layout(massing, building.grid)
        self.blocks, self.face = unmirrored(massing.blocks), building.grid.wall / 2
        self._corner = np.add(massing.origin, (np.array([*self.cells.window[:2], 0]) - [0.5, 0.5, 0]) * CELL)
        self.growth = max(1.0, self.grid.storeys[0] / USUAL_STOREY) ** 0.9
        lowest = self.pieces.positions[:, 2] - NET_EXTENTS[self.pieces.classes, 2]
        self._land = min(lowest.min(), self._corner[2])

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

    def sides(self, solid: np.ndarray, open_air: np.ndarray) -> Faces:
        """Those between two sets of cells."""
        found = np.argwhere(np.stack([solid & beside(open_air, turn) for turn in range(4)], axis=-1))
        cell, turn = found[:, :3], found[:, 3]
        foot, storeys = cell + np.array([0.5, 0.5, 0]) + OUT[turn] / 2, self.cells.storeys
        sizes = self.metres(cell + 1) - self.metres(cell)
        flips = [(turn % 2, slice(None, None, 1 if turn > 1 else -1)) for turn in range(4)]
        # For each way, the highest of all the columns that lie that way.
        ahead = np.stack([
            beside(np.maximum.accumulate(storeys.swapaxes(0, axis)[flip])[flip].swapaxes(0, axis), way)
            for way, (axis, flip) in enumerate(flips)
        ])  # fmt: skip
        hidden = ahead[turn, cell[:, 0], cell[:, 1]] > cell[:, 2]
        piece = self._fillers[*cell.T, turn]
        classes = np.where(piece >= 0, self.pieces.classes[piece], -1)
        return Faces(
            cell,
            turn,
            self.metres(foot),
            sizes[np.arange(len(turn)), 1 - turn % 2],
            sizes[:, 2],
            hidden,
            piece,
            classes,
        )

    def edges(self, columns: np.ndarray) -> Faces:
        """The free sides of the top storeys of some columns."""
        is_top = np.arange(self.cells.window.height) == self.cells.storeys[..., None] - 1
        return self.sides(columns[..., None] & is_top, self.cells.use == OUTSIDE)

    @cached_property
    def _fillers(self) -> np.ndarray:
        """(x, y, storey, turn): the piece on each side of each cell."""
        fillers, pieces = np.full((*self.cells.window.shape, 4), -1), self.pieces
        walls = FILLS_SIDE[pieces.classes] & pieces.is_square
        for index in np.unique(pieces.classes[walls]):
            own = np.flatnonzero(walls & (pieces.classes == index))
            turns, middles = pieces.turns[own], (pieces.positions[own] - self._corner) / CELL
            counts = np.maximum(2 * HALF_EXTENTS[index, 1:] // CELL, 1)
            # A wall that stands out, as a bay window does, has its back on the grid line.
            middles -= OUT[turns] * max(HALF_EXTENTS[index, 0] - 20, 0) / CELL
            for along, up in np.indices(counts).reshape(2, -1).T - (counts - 1) / 2:
                fillers[*self.cell_at(middles - OUT[turns] / 4 + ALONG[turns] * along + UP * up), turns] = own
        return fillers

    @cached_property
    def walls(self) -> Faces:
        faces = self.sides(self.cells.inside, (self.cells.use == OUTSIDE) | (self.cells.use == PORCH))
        return faces[faces.piece >= 0]

    @cached_property
    def outline(self) -> Faces:
        """The edge of all that is covered, on the lowest storey."""
        covered = (self.cells.storeys > 0)[..., None] & (np.arange(self.cells.window.height) == 0)
        return self.sides(covered, self.cells.use == OUTSIDE)

    @cached_property
    def doors(self) -> Faces:
        """One for each door on the lowest storey, about its middle. The main entrance comes first."""
        faces = self.walls[IS_DOOR[self.walls.classes] & (self.walls.cell[:, 2] == 0)]
        _, firsts, which = np.unique(faces.piece, return_index=True, return_inverse=True)
        doors = faces[firsts]
        doors.width[:] = np.bincount(which, faces.width)
        for axis in range(2):
            doors.foot[:, axis] = np.bincount(which, faces.foot[:, axis] * faces.width) / doors.width
        ranks = [(*ENTRANCE_DOORS, CLASS_NAMES[index]).index(CLASS_NAMES[index]) for index in doors.classes]
        return doors[np.lexsort((np.abs(doors.foot[:, 0] - self.middle[0]), ranks, doors.turn != FRONT))]

    @cached_property
    def bounds(self) -> np.ndarray:
        """(2, 3) of all that is covered, up to the highest eaves."""
        columns = np.argwhere(self.cells.storeys > 0)
        return self.metres(np.array([[*columns.min(axis=0), 0], [*columns.max(axis=0) + 1, self.cells.storeys.max()]]))

    @property
    def middle(self) -> np.ndarray:
        return self.bounds.mean(axis=0)

    @property
    def entrance(self) -> np.ndarray:
        return self.doors.foot[0] if len(self.doors) else np.array([self.middle[0], *self.bounds[[1, 0], [1, 2]]])

    @cached_property
    def towers(self) -> list[Block]:
        """The highest first. With none, the highest block stands in."""
        towers = [block for block in self.blocks if block.kind == "tower"] or self.blocks[:1]
        return sorted(towers, key=lambda block: (-block.storeys, -block.y1, -block.x1))

    def on(self, faces: Faces, wanted: Callable[[Block], bool]) -> np.ndarray:
        """Whether each face is of one of some blocks."""
        return self.cells.window.covered_by(filter(wanted, self.blocks))[*faces.cell.T[:2]]

    def box_of(self, block: Block) -> np.ndarray:
        corners = np.array([[block.x0, block.y0, block.base], [block.x1, block.y1, block.storeys]])
        return self.metres(corners - [*self.cells.window[:2], 0])

    @cached_property
    def unsquare(self) -> np.ndarray:
        """The columns that are drawn round, or with a cut corner."""
        middles = self.metres(np.pad(np.argwhere(self.cells.storeys >= 0) + 0.5, ((0, 0), (0, 1))))[:, :2]
        unsquare = np.zeros(self.cells.window.plan, bool)
        for plan in rounds_of(self.layout)[0]:
            in_corner = [((middles - corner[:2]) / corner[2:] > -1e-6).all(axis=1) for corner, _ in plan.corners]
            unsquare |= np.any([np.zeros(len(middles), bool), *in_corner], axis=0).reshape(
                unsquare.shape
            ) & self.cells.window.covered_by([plan.block])
        return unsquare

    def roof_height(self, indices: np.ndarray) -> np.ndarray:
        """In storeys, over (..., 3) places in cells."""
        column = self.cell_at(indices)[:2]
        u, v = indices[..., 0] - column[0], indices[..., 1] - column[1]
        shares = np.stack([u * v, (1 - u) * v, (1 - u) * (1 - v), u * (1 - v)], axis=-1)
        corners, ridge = self.cells.corners[column], self.cells.ridge[column]
        toward = (u - 0.5, v - 0.5, 0.5 - u, 0.5 - v)
        off = np.max([each * ~ridge_runs_on(ridge, turn) for turn, each in enumerate(toward)], axis=0)
        return ((corners * shares).sum(axis=-1) + (self.cells.peak[column] - corners.max(axis=-1)) * (1 - 2 * off)) / 2

    @cached_property
    def roofs(self) -> Roofs:
        return Roofs(self.layout)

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

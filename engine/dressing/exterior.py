"""The outside of a building, as dressing needs it: its walls, doors and edges, in metres."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..brief.roles import with_role
from ..catalogue import CELL, CLASS_NAMES, HALF_EXTENTS, IS_DOOR, IS_SLOTLESS, PLACES, Tag, tagged
from ..catalogue.fittings import ENTRANCE_DOORS
from ..massing import FRONT, Block
from ..massing.cells import OUTSIDE, PORCH
from ..massing.window import beside
from .faces import ALONG, OUT, UP, Faces
from .volume import Volume

FILLS_SIDE = tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.GABLE | Tag.RAIL | Tag.ARCH)
FILLS_SIDE &= (PLACES == "side") & ~IS_SLOTLESS


def highest_ahead(heights: np.ndarray) -> np.ndarray:
    """(turn, x, y): the greatest height among all the columns that lie that way from each."""
    found = []
    for turn in range(4):
        axis = turn % 2
        flip = (axis,) if turn < 2 else ()
        # Shifted first, so that what wraps round is the window's empty rim.
        found.append(np.flip(np.maximum.accumulate(np.flip(beside(heights, turn), flip), axis=axis), flip))
    return np.stack(found)


class Exterior(Volume):
    def sides(self, solid: np.ndarray, open_air: np.ndarray) -> Faces:
        """Those between two sets of cells."""
        found = np.argwhere(np.stack([solid & beside(open_air, turn) for turn in range(4)], axis=-1))
        cell, turn = found[:, :3], found[:, 3]
        foot = self.metres(cell + np.array([0.5, 0.5, 0]) + OUT[turn] / 2)
        sizes = self.metres(cell + 1) - self.metres(cell)
        hidden = highest_ahead(self.cells.storeys)[turn, cell[:, 0], cell[:, 1]] > cell[:, 2]
        piece = self._fillers[*cell.T, turn]
        classes = np.where(piece >= 0, self.pieces.classes[piece], -1)
        return Faces(cell, turn, foot, sizes[np.arange(len(turn)), 1 - turn % 2], sizes[:, 2], hidden, piece, classes)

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

    @property
    def entrance(self) -> np.ndarray:
        return self.doors.foot[0] if len(self.doors) else np.array([self.middle[0], *self.bounds[[1, 0], [1, 2]]])

    @cached_property
    def approach(self) -> tuple[np.ndarray, int, float]:
        """The foot, the turn and the width of the way in: a gateway in the front, or else the main door."""
        for gateway in with_role(tuple(self.blocks), "gateway"):
            low, high = self.box_of(gateway)
            foot = np.array([(low[0] + high[0]) / 2, high[1], low[2]])
            if not self.cells.storeys[self.cell_at(self.indices(foot + OUT[FRONT]))[:2]]:
                return foot, FRONT, high[0] - low[0]
        return (
            (self.entrance, self.doors.turn[0], self.doors.width[0]) if len(self.doors) else (self.entrance, FRONT, 0)
        )

    def is_top(self, faces: Faces) -> np.ndarray:
        """Whether each is of the highest storey of its column."""
        return faces.cell[:, 2] == self.cells.indoor[*faces.cell.T[:2]] - 1

    def on(self, faces: Faces, wanted: Callable[[Block], bool]) -> np.ndarray:
        """Whether each face is of one of some blocks."""
        return self.cells.window.covered_by(filter(wanted, self.blocks))[*faces.cell.T[:2]]

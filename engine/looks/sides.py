"""What lies at a point of a building: the room's purpose, and the pieces."""

import numpy as np

from ..building.contact import point_keys
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_STAIR, turned

UNNAMED = "room"  # the purpose of a room that has none


def offset(pieces: Pieces, x: float, y: np.ndarray | float = 0, z: float = 0) -> np.ndarray:
    """The points so many cells from each, along its own axes."""
    return pieces.positions + turned(np.column_stack(np.broadcast_arrays(x, y, z)) * CELL, pieces.turns)


def among(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.isin(point_keys(np.rint(points)), point_keys(np.rint(others)))


def cells_at(building: Building, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The use of the cell that holds each point, and its room's number."""
    if not (massing := building.massing):
        return np.zeros(len(points), int), np.zeros(len(points), int)
    cells = massing.cells
    at = np.floor((points - massing.origin) / CELL + [0.5, 0.5, 0]).astype(int) - [cells.window.x, cells.window.y, 0]
    within = ((at >= 0) & (at < cells.use.shape)).all(axis=1)
    at = tuple((at * within[:, None]).T)
    return cells.use[at] * within, cells.room[at] * within


def purposes_of(building: Building, rooms: np.ndarray) -> np.ndarray:
    """For rooms' numbers; "" for 0."""
    kinds = building.massing.cells.room_kinds if building.massing else {}
    numbers, which = np.unique(rooms, return_inverse=True)
    return np.array([kinds.get(number, UNNAMED) if number else "" for number in numbers.tolist()], str)[which]


def stair_cells(building: Building, pieces: Pieces) -> np.ndarray:
    """The middles of the cells that the stairs among these stand in."""
    stairs = pieces.positions[IS_STAIR[pieces.classes]]
    floor = building.massing.origin[2] if building.massing else 0  # a podium raises it
    return np.column_stack([stairs[:, :2], ((stairs[:, 2] - floor) // CELL + 0.5) * CELL + floor])

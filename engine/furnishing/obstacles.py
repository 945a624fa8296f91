"""What stands in rooms before they are furnished, as boxes in the grid's metres."""

import numpy as np

from ..building.file import Building
from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, HALF_EXTENTS, PIECE_CLASSES, Tag, class_mask, tagged
from ..catalogue.furniture import Furniture
from ..looks.style import growth_of
from .boxes import HALF_HEIGHT, REACH_X, REACH_Y, X, Y, Z, boxes, joined

IS_FURNITURE = tagged(Tag.FURNITURE)
_SIZES = np.array([entry.size if isinstance(entry, Furniture) else (0, 0, 0) for entry in PIECE_CLASSES])
_IS_COLUMN, _IS_RUBBLE = tagged(Tag.COLUMN), class_mask("rubble_heap")
_COLUMN = 0.33  # half the widest base, in a house


def _ways(items: Pieces) -> np.ndarray:
    return np.exp(1j * np.radians(items.rotations[:, 2])).round(6)


def boxes_of_furniture(items: Pieces, grid: Grid) -> np.ndarray:
    feet, sizes = grid.to_metres(items.positions), _SIZES[items.classes] * items.scales
    return boxes(
        feet @ [1, 1j, 0], _ways(items), sizes[:, 0] / 2, sizes[:, 1] / 2, feet[:, 2], feet[:, 2] + sizes[:, 2]
    )


def _boxes_of_pieces(items: Pieces, grid: Grid, least: float = 0.0) -> np.ndarray:
    half = (HALF_EXTENTS[items.classes] * items.scales * grid.cell_sizes(items) / CELL).clip(min=least)
    middles = grid.centres(items)
    return boxes(
        middles @ [1, 1j, 0], _ways(items), *half.T[:2], middles[:, 2] - half[:, 2], middles[:, 2] + half[:, 2]
    )


def fixed_obstacles(building: Building) -> np.ndarray:
    """Columns, rubble, and the pieces that the artist has turned or shrunk."""
    pieces, dressing, grid = building.pieces, building.dressing, building.grid
    columns = _boxes_of_pieces(pieces[_IS_COLUMN[pieces.classes]], grid, _COLUMN * growth_of(max(grid.storeys)))
    others = pieces[~pieces.is_square] + dressing[_IS_RUBBLE[dressing.classes]]
    return joined([columns, _boxes_of_pieces(others, grid)])


def near(some: np.ndarray, outline: np.ndarray, origin: complex, floor: float, height: float) -> np.ndarray:
    """Those that may reach into a room, in its own frame."""
    own = some.copy()
    own[:, [X, Y, Z]] -= origin.real, origin.imag, floor
    within = abs(own[:, Z] - height / 2) < height / 2 + own[:, HALF_HEIGHT] + 0.001
    for axis, reach, points in ((X, REACH_X, outline.real), (Y, REACH_Y, outline.imag)):
        within &= (own[:, axis] + own[:, reach] > points.min()) & (own[:, axis] - own[:, reach] < points.max())
    return own[within].round(4) + 0.0

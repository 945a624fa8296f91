"""Which rooms under a pitched roof have a ceiling, and which are open to its rafters."""

from typing import TYPE_CHECKING

import numpy as np

from ..catalogue import CELL
from ..conditions.kinds import IS_DORMER
from ..massing.cells import HALL, ROOM
from ..shaping.roofs import roofs_of
from ..shaping.rounds import leans_of
from .interiors import OPEN_TO_THE_ROOF, is_bare

if TYPE_CHECKING:
    from ..building.file import Building


def shifted_columns(building: "Building") -> tuple[np.ndarray, np.ndarray]:
    """Where roof pieces do not stand over their cells: in domes and over leaning walls; and in mansards."""
    assert building.massing
    roofs, window = roofs_of(building.massing, building.grid), building.massing.cells.window
    layout = roofs.layout
    is_domed = np.array([*(any(level[2:] != (1, 1) for level in roof.levels) for roof in roofs.roofs), False])
    is_pushed = np.array([*(roof.pushes.any() for roof in roofs.roofs), False])
    x, y = window.x - layout.window.x, window.y - layout.window.y
    own = np.s_[x : x + window.width, y : y + window.depth]
    return (is_domed[roofs.numbers] | (leans_of(layout, roofs)[1] >= 0))[own], is_pushed[roofs.numbers][own]


def ceiled_columns(building: "Building") -> np.ndarray:
    """Over its cells' window. A room is ceiled all over or not at all, and one with a dormer is an attic."""
    if not (massing := building.massing):
        return np.zeros((0, 0), bool)
    cells, built_type = massing.cells, building.look.get("finishes", {}).get("type", "")
    top = np.maximum(cells.indoor - 1, 0)[..., None]
    use, rooms = (np.take_along_axis(each, top, axis=2)[..., 0] for each in (cells.use, cells.room))
    dormers = building.pieces.positions[IS_DORMER[building.pieces.classes], :2] - massing.origin[:2]
    x, y = (np.rint(dormers / CELL).astype(int) - cells.window[:2]).clip(0, np.subtract(rooms.shape, 1)).T
    narrows, is_pushed = shifted_columns(building)
    is_open = (use == HALL) | narrows
    is_open[x, y] |= ~is_pushed[x, y]
    lined = [
        number
        for number, kind in cells.room_kinds.items()
        if kind not in OPEN_TO_THE_ROOF and not is_bare(built_type, kind)
    ]
    # A mansard's pieces reach over the next cell, so if one of its rooms has a ceiling, all have.
    wanted = np.union1d(lined, rooms[is_pushed & np.isin(rooms[is_pushed], lined).any()])
    return (use == ROOM) & ~cells.terrace & np.isin(rooms, np.setdiff1d(wanted, rooms[is_open]))

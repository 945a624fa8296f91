"""What each face of a piece looks onto: which room, and how it meets that room's floor, ceiling and other walls."""

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_ROOF, IS_SLAB, IS_STAIR, Tag, class_mask, tagged
from ..conditions.kinds import IS_INNER, IS_PANEL
from ..massing import Massing
from ..massing.cells import HALL, ROOF, ROOM
from .ceilings import ceiled_columns, shifted_columns
from .sides import among, cells_at, offset, stair_cells

IS_IN_A_ROOF = tagged(Tag.GABLE) | class_mask("low_wall")
IS_A_STOREY = IS_PANEL & tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.ARCH) & ~IS_IN_A_ROOF
# A wall's face is mitred at an outer corner, and returned where it steps back to a partition.
ENDS = ("", "mitred", "returned")
# The fields of a face. Its ends are of `ENDS`. A roof has a bit for each side that it screens from the next room,
# and its millimetres above the eaves.
ROOM_NUMBER, IS_FLOORED, IS_CEILED, RIGHT_END, LEFT_END, SCREENS, DROP = range(_FIELDS := 7)
_UP = np.array([0, 0, CELL])


def _under_the_roof(building: Building, massing: Massing, points: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """Faces at these points look onto the top room of their column, or onto its ceiling."""
    cells, origin, faces = massing.cells, np.array(massing.origin), np.zeros((len(points), _FIELDS), int)
    if not len(points):
        return faces
    plan = np.rint((points - origin)[:, :2] / CELL).astype(int)
    column = tuple((plan - cells.window[:2]).clip(0, np.subtract(cells.indoor.shape, 1)).T)
    middles = np.column_stack([plan, cells.indoor[column] - 0.5]) * CELL + origin
    rooms, eaves = cells_at(building, middles)[1], middles + _UP / 2
    faces[:, ROOM_NUMBER] = rooms * (cells.indoor[column] == cells.storeys[column]) * (points[:, 2] > eaves[:, 2])
    faces[:, IS_CEILED] = is_ceiled = ceiled_columns(building)[column]
    if not is_ceiled.all():
        for turn in range(4):
            beyond = middles + np.pad(DIRECTIONS[(turns + turn) % 4], ((0, 0), (0, 1))) * CELL
            (use, others), over = cells_at(building, beyond), cells_at(building, beyond + _UP)[0]
            faces[:, SCREENS] |= (np.isin(use, (ROOM, HALL)) & (others != rooms) & (over == ROOF)) << turn
        faces[:, SCREENS] *= ~is_ceiled & ~np.logical_or(*shifted_columns(building))[column]
    drops = (building.grid.to_metres(points) - building.grid.to_metres(eaves))[:, 2]
    faces[:, DROP] = np.rint(1000 * drops) * faces[:, [IS_CEILED, SCREENS]].any(axis=1)
    return faces * (faces[:, :1] > 0)


def _open_rooms_under(building: Building, massing: Massing, points: np.ndarray) -> np.ndarray:
    """For each point, the room that it is seen from if it is in the roof space; or else 0."""
    rooms, is_in = np.zeros(len(points), int), cells_at(building, points)[0] == ROOF
    below = _under_the_roof(building, massing, points[is_in], rooms[is_in])
    rooms[is_in] = below[:, ROOM_NUMBER] * (1 - below[:, IS_CEILED])
    return rooms


def _ends(pieces: Pieces, walls: Pieces, side: int) -> np.ndarray:
    """(walls, 2), right and left. A face runs on round a corner where no wall as thick carries on or turns its way."""
    others, lengths, ends = pieces[IS_A_STOREY[pieces.classes]], HALF_EXTENTS[walls.classes, 1] / CELL, []
    spans = HALF_EXTENTS[others.classes, 1] / CELL - 0.5
    bays = np.vstack([offset(others, 0, end * spans) for end in (-1, 1)])
    outer_bays = bays[~np.tile(IS_INNER[others.classes], 2)]
    for end in (-1, 1):
        ahead, aside = offset(walls, 0, end * (lengths + 0.5)), offset(walls, side / 2, end * lengths)
        goes_on, turns = among(ahead, bays), among(aside, bays)
        steps_back = goes_on & ~IS_INNER[walls.classes] & ~among(ahead, outer_bays) & ~among(aside, outer_bays)
        is_mitred = (~goes_on & ~turns) | (steps_back & turns)
        ends.append(np.select([is_mitred, steps_back], [ENDS.index("mitred"), ENDS.index("returned")]))
    return np.column_stack(ends)


def _of_walls(building: Building, massing: Massing, walls: Pieces, side: int) -> np.ndarray:
    faces, middles = np.zeros((len(walls), _FIELDS), int), offset(walls, side / 2)
    use, rooms = cells_at(building, inside := offset(walls, side / 2, 0.01))
    is_in_a_room, stairs = np.isin(use, (ROOM, HALL)), stair_cells(building, building.pieces)
    faces[:, ROOM_NUMBER] = rooms * is_in_a_room * (IS_INNER[walls.classes] | (side < 0))
    if side < 0:
        faces[:, ROOM_NUMBER] += _open_rooms_under(building, massing, inside)
    # The well over a stair has no floor, as the upper part of a hall has none.
    faces[:, IS_FLOORED] = (use == ROOM) & ~among(middles - _UP, stairs)
    faces[:, IS_CEILED] = is_in_a_room & (cells_at(building, inside + _UP)[0] != HALL) & ~among(middles, stairs)
    faces[:, [RIGHT_END, LEFT_END]] = _ends(building.pieces, walls, side)
    return faces * (faces[:, :1] > 0)


def faces_of(building: Building, massing: Massing, items: Pieces) -> np.ndarray:
    """(items, 2, fields): behind and ahead of a wall, or under and over a slab, stair or roof."""
    faces = np.zeros((len(items), 2, _FIELDS), int)
    walls, gables, slabs, stairs, roofs = (
        mask[items.classes] for mask in (IS_A_STOREY, IS_IN_A_ROOF, IS_SLAB, IS_STAIR, IS_ROOF)
    )
    for number, side in enumerate((-1, 1)):
        faces[walls, number] = _of_walls(building, massing, items[walls], side)
        faces[gables, number, ROOM_NUMBER] = _open_rooms_under(building, massing, offset(items[gables], side / 4, 0.01))
        use, rooms = cells_at(building, offset(items[slabs], 0, 0, side / 4))
        faces[slabs, number, ROOM_NUMBER] = rooms * np.isin(use, (ROOM, HALL))
    faces[stairs, 0, ROOM_NUMBER] = cells_at(building, items.positions[stairs])[1]
    # A deck may lie high over the eaves, as a mansard's does.
    roofs |= slabs & (faces[:, 0, ROOM_NUMBER] == 0)
    faces[roofs, 0] = _under_the_roof(building, massing, items.positions[roofs], items.turns[roofs])
    faces[roofs, 0, DROP] = np.rint(
        faces[roofs, 0, DROP] / building.grid.fit(items[roofs])[1][:, 2]
    )  # as its mesh is built
    return faces

"""What can stand in a slot, and the roles that leave a choice."""

from enum import IntEnum, auto

import numpy as np

from ..catalogue import CLASS_INDEX


class Slot(IntEnum):
    """A slot's state: a filling once it is decided, and until then its role."""

    # Fillings that the piece network picks among.
    EMPTY = 0
    WALL = auto()
    WINDOW = auto()
    DOOR = auto()
    BALCONY = auto()
    RAILING = auto()
    BATTLEMENT = auto()
    COLUMN = auto()
    BEAM = auto()
    LEFT_ARCH = auto()
    RIGHT_ARCH = auto()
    # Fillings that follow from the massing.
    FOUNDATION = auto()
    FLOOR = auto()
    GATE = auto()
    STAIR = auto()
    LOWER_FLIGHT = auto()
    UPPER_FLIGHT = auto()
    LADDER = auto()
    KNEE_WALL = auto()
    GABLE = auto()
    LOW_GABLE = auto()
    UPPER_GABLE = auto()
    PEAK = auto()
    RIDGE = auto()
    SLOPE = auto()
    HIP = auto()
    VALLEY = auto()
    LOW_SLOPE = auto()
    LOW_HIP = auto()
    LOW_VALLEY = auto()
    UPPER_SLOPE = auto()
    UPPER_HIP = auto()
    UPPER_VALLEY = auto()
    # No piece, but the network sees the difference.
    ROOM_AIR = auto()
    PORCH_AIR = auto()
    PASSAGE = auto()
    # Roles.
    FACADE = auto()
    DOORWAY = auto()
    BALCONY_SITE = auto()
    PARTITION = auto()
    STAIR_SIDE = auto()
    GUARD = auto()
    PARAPET = auto()
    PORCH_SIDE = auto()
    ARCADE = auto()
    POST = auto()
    LINTEL = auto()


CHOICES = int(Slot.FOUNDATION)
FIRST_ROLE = Slot.FACADE
FACADE_ROLES = (Slot.FACADE, Slot.DOORWAY, Slot.BALCONY_SITE)
INNER_ROLES = (Slot.PARTITION, Slot.STAIR_SIDE, Slot.GUARD)

_ROLE_CHOICES = {
    Slot.FACADE: (Slot.WALL, Slot.WINDOW),
    Slot.DOORWAY: (Slot.WALL, Slot.WINDOW, Slot.DOOR),
    Slot.BALCONY_SITE: (Slot.WALL, Slot.WINDOW, Slot.BALCONY),
    Slot.PARTITION: (Slot.EMPTY, Slot.WALL, Slot.DOOR),
    Slot.STAIR_SIDE: (Slot.EMPTY, Slot.WALL),
    Slot.GUARD: (Slot.RAILING, Slot.WALL),
    Slot.PARAPET: (Slot.EMPTY, Slot.RAILING, Slot.BATTLEMENT),
    Slot.PORCH_SIDE: (Slot.EMPTY, Slot.RAILING, Slot.LEFT_ARCH, Slot.RIGHT_ARCH),
    Slot.ARCADE: (Slot.EMPTY, Slot.LEFT_ARCH, Slot.RIGHT_ARCH),
    Slot.POST: (Slot.EMPTY, Slot.COLUMN),
    Slot.LINTEL: (Slot.EMPTY, Slot.BEAM),
}
# (state, choice)
LEGAL = np.array([[choice in _ROLE_CHOICES.get(state, ()) for choice in range(CHOICES)] for state in Slot])


def _piece(name: str, x: int = 0, y: int = 0, z: int = 0, turn: int = 0) -> tuple[int, ...]:
    return CLASS_INDEX[name], x, y, z, turn


# In the slot's own frame, where +x points out of the building or up the slope.
_PIECES = {
    Slot.WALL: [_piece("wall")],
    Slot.WINDOW: [_piece("window_wall")],
    Slot.DOOR: [_piece("door")],
    Slot.BALCONY: [_piece("door"), _piece("balcony", x=100, z=-100)],
    Slot.RAILING: [_piece("railing", z=-150)],
    Slot.BATTLEMENT: [_piece("low_wall", z=-100)],
    Slot.COLUMN: [_piece("rectangular_column")],
    Slot.BEAM: [_piece("beam", turn=1)],
    Slot.LEFT_ARCH: [_piece("inverted_right_angle_wall", turn=2)],
    Slot.RIGHT_ARCH: [_piece("inverted_right_angle_wall")],
    Slot.FOUNDATION: [_piece("foundation")],
    Slot.FLOOR: [_piece("floor")],
    Slot.GATE: [_piece("wide_door", y=200)],
    Slot.STAIR: [_piece("sloped_ladder")],
    Slot.LOWER_FLIGHT: [_piece("low_sloped_ladder", z=-100)],
    Slot.UPPER_FLIGHT: [_piece("low_sloped_ladder", z=100)],
    Slot.KNEE_WALL: [_piece("low_wall", z=-100)],
    Slot.LADDER: [_piece("straight_ladder")],
    Slot.GABLE: [_piece("right_angle_wall")],
    Slot.LOW_GABLE: [_piece("low_right_angle_wall", z=-100)],
    Slot.UPPER_GABLE: [_piece("low_wall", z=-100), _piece("low_right_angle_wall", z=100)],
    Slot.PEAK: [_piece("triangular_wall")],
    Slot.RIDGE: [_piece("high_sloped_roof", x=-100), _piece("high_sloped_roof", x=100, turn=2)],
    Slot.SLOPE: [_piece("sloped_roof")],
    Slot.HIP: [_piece("convex_roof")],
    Slot.VALLEY: [_piece("concave_roof")],
    Slot.LOW_SLOPE: [_piece("low_sloped_roof", z=-100)],
    Slot.LOW_HIP: [_piece("low_convex_roof", z=-100)],
    Slot.LOW_VALLEY: [_piece("low_concave_roof", z=-100)],
    Slot.UPPER_SLOPE: [_piece("low_sloped_roof", z=100)],
    Slot.UPPER_HIP: [_piece("low_convex_roof", z=100)],
    Slot.UPPER_VALLEY: [_piece("low_concave_roof", z=100)],
}
# (state, up to two pieces, class x y z turn); class -1 is no piece.
PIECES_OF = np.array([[*_PIECES.get(state, []), *[(-1, 0, 0, 0, 0)] * 2][:2] for state in Slot])

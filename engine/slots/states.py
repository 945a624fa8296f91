"""What can stand in a slot, and the roles that leave a choice. All of it follows from the catalogue.

A slot's state is its role until it is decided, and then what stands there. States are numbered with the piece network's
choices first, and the roles last.
"""

import numpy as np

from ..catalogue import CLASS_INDEX, PIECE_CLASSES, Tag, turned
from ..catalogue.outlines import OUTER_WALLS
from ..catalogue.piece_class import Pose

_INNER = ("partition", "stair_side", "guard")
_ROLES = (*OUTER_WALLS, *_INNER, "parapet", "porch_side", "arcade", "post", "lintel")
_MAY_STAY_EMPTY = ("partition", "stair_side", "parapet", "porch_side", "arcade", "post", "lintel")
# No piece, but the network sees the difference.
_MARKERS = ("room_air", "porch_air", "passage")

# Where no role says which of two classes builds a state, the first does: an official one, wherever it is listed.
_FILLS = [
    (entry, fill) for entry in sorted(PIECE_CLASSES, key=lambda each: bool(each.stand_ins)) for fill in entry.fills
]
_CHOICES = dict.fromkeys(["empty", *(fill.state for _, fill in _FILLS if fill.roles)])

STATE_NAMES = tuple(_CHOICES | dict.fromkeys([*(fill.state for _, fill in _FILLS), *_MARKERS, *_ROLES]))
STATE = {name: number for number, name in enumerate(STATE_NAMES)}
CHOICES, FIRST_ROLE = len(_CHOICES), STATE[_ROLES[0]]
STATE_TYPE = np.uint16


class Slot:
    """The states that code asks for by name."""

    EMPTY, WALL, WINDOW, DOOR, BALCONY = (STATE[n] for n in ("empty", "wall", "window", "door", "balcony"))
    RAILING, BATTLEMENT, COLUMN, BEAM = (STATE[n] for n in ("railing", "battlement", "column", "beam"))
    LEFT_ARCH, RIGHT_ARCH, GATE, LADDER = (STATE[n] for n in ("left_arch", "right_arch", "gate", "ladder"))
    FOUNDATION, FLOOR, RIDGE, PEAK = (STATE[n] for n in ("foundation", "floor", "ridge", "peak"))
    KNEE_WALL, PARTY_WALL, ARCH = (STATE[n] for n in ("knee_wall", "party_wall", "arch"))
    ROOM_AIR, PORCH_AIR, PASSAGE = (STATE[n] for n in _MARKERS)
    FACADE, DOORWAY, BALCONY_SITE = (STATE[n] for n in ("facade", "doorway", "balcony_site"))
    PARTITION, STAIR_SIDE, GUARD = (STATE[n] for n in ("partition", "stair_side", "guard"))
    PARAPET, PORCH_SIDE, ARCADE = (STATE[n] for n in ("parapet", "porch_side", "arcade"))
    POST, LINTEL = STATE["post"], STATE["lintel"]


def state_mask(*states: int) -> np.ndarray:
    return np.isin(np.arange(len(STATE_NAMES)), states)


def states_tagged(tags: Tag) -> np.ndarray:
    """Whether each state's own piece has any of the tags."""
    return state_mask(*(STATE[fill.state] for entry, fill in _FILLS if entry.tags & tags))


IS_FACADE, IS_INNER = (state_mask(*(STATE[name] for name in names)) for names in (OUTER_WALLS, _INNER))
SLABS, ROOFING, FLIGHTS, WINDOWS = map(states_tagged, (Tag.SLAB, Tag.ROOF, Tag.STAIR, Tag.WINDOW))
PARAPETS, ARCHES, GABLES = map(states_tagged, (Tag.RAIL, Tag.ARCH, Tag.GABLE))
DOORS = states_tagged(Tag.DOOR | Tag.BALCONY) | state_mask(Slot.PASSAGE)
RIDGES = state_mask(Slot.RIDGE, STATE["ridge_hip"], STATE["pyramid"])  # these top an odd span
# Those that close a whole side.
WALLS = (states_tagged(Tag.WALL) & ~(PARAPETS | ARCHES | GABLES)) | DOORS

# The rows of these three are the fills, and then one for a state with no piece.
_POSES = [(*fill.comes_with, Pose(entry.name, fill.offset, fill.turn)) for entry, fill in _FILLS] + [()]
_MOST_PIECES = max(map(len, _POSES))
# (fill, piece, class x y z turn), with its own piece last; class -1 is none.
POSES = np.array(
    [
        [(-1, 0, 0, 0, 0)] * (_MOST_PIECES - len(poses))
        + [(CLASS_INDEX[pose.piece_class], *pose.offset, pose.turn) for pose in poses]
        for poses in _POSES
    ]
)
FILL_STATES = np.array([STATE[fill.state] for _, fill in _FILLS] + [Slot.EMPTY], STATE_TYPE)


def _tables() -> tuple[np.ndarray, np.ndarray]:
    legal, fills = np.zeros((len(STATE), CHOICES), bool), np.full((len(STATE), len(STATE)), len(_FILLS))
    legal[[STATE[role] for role in _MAY_STAY_EMPTY], Slot.EMPTY] = True
    for number, (_, fill) in reversed(list(enumerate(_FILLS))):
        fills[:, STATE[fill.state]] = number
    for number, (_, fill) in enumerate(_FILLS):
        for role in fill.roles:
            legal[STATE[role], STATE[fill.state]], fills[STATE[role], STATE[fill.state]] = True, number
    return legal, fills


# (role, choice): whether it may be chosen. (role, state): the fill that builds it.
LEGAL, FILL_OF = _tables()
PIECE_COUNTS = (POSES[FILL_OF[0], :, 0] >= 0).sum(axis=1)

# For each state, that of its class's stand-in, or else its class's first. A model that lacks a state reads this one.
KIN = {
    fill.state: kin
    for entry, fill in _FILLS
    if (kin := PIECE_CLASSES[CLASS_INDEX[(*entry.stand_ins, entry.name)[0]]].fills[0].state) != fill.state
}


def _heights(state: int, places: list[tuple[int, int]]) -> tuple[int, ...]:
    """Of a state's own piece at some places in plan, in half storeys above its slot's floor; -1 where it has none."""
    piece_class, *offset, turn = POSES[FILL_OF[0, state], -1].tolist()
    points = turned(np.concatenate(PIECE_CLASSES[piece_class].surface), turn) + offset
    return tuple(int((points[(points[:, :2] == place).all(axis=1), 2] // 200 + 1).max(initial=-1)) for place in places)


# The sloping roof states by their corners, as `Cells` has them; and the gables by their left and right ends.
ROOF_CORNERS = {
    state: _heights(state, [(200, 200), (-200, 200), (-200, -200), (200, -200)])
    for state in np.flatnonzero(ROOFING).tolist()
    if not RIDGES[state]
}
GABLE_ENDS = {
    state: _heights(state, [(0, 200), (0, -200)]) for state in np.flatnonzero(GABLES).tolist() if state != Slot.PEAK
}

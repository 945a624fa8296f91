"""Walls and a floor that close a roof piece which the artist has put where no roof of the building lies."""

from dataclasses import replace
from functools import cache

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, IS_SLAB
from ..massing import Block, Cells, Massing
from ..massing.window import Window
from ..slots.constraints import RIDGE_PIECES
from ..slots.occupancy import slots_of
from ..slots.order import SlotOrder
from ..slots.states import ROOF_CORNERS, ROOFING
from ..soundness import Fault
from ..soundness.clearance import with_room
from .context import ASSUMED

_NEAR = 0.6 * CELL  # from a piece at a leak, to the roofing that may be its cause


@cache
def _box(state: int, turn: int) -> Pieces:
    """The roof of a hut of one cell, with its ceiling and gables, about the middle of that ceiling."""
    hut = Block("body", "", 1, 0, 1, 0, 1, "flat")
    cells = Cells.of([hut], Window.around(0, 1, 0, 1, 2))
    arrays, column = cells.arrays(), cells.window.cell(0, 0)
    if state in ROOF_CORNERS:
        arrays["corners"][column] += np.roll(ROOF_CORNERS[state], turn)
    else:
        # A ridge is the same both ways round, and a pyramid all four.
        alike = ((state, turn % period) for period in (4, 2, 1))
        arrays["ridge"][column] = RIDGE_PIECES.index(next(each for each in alike if each in RIDGE_PIECES))
    order = SlotOrder(Massing((hut,), replace(cells, **arrays)))
    pieces = order.pieces(ASSUMED[order.roles])[0].moved((0, 0, -CELL))
    floor = Pieces.upright(np.array([CLASS_INDEX["floor"]]), np.zeros((1, 3)), np.zeros(1, int))
    return floor + pieces[pieces.positions[:, 2] > 0]


def _other_halves(pieces: Pieces, places: np.ndarray) -> Pieces:
    """For gables at some places. A whole wall meets a slope whichever way that has been turned."""
    is_there = np.isin(point_keys(pieces.positions), point_keys(places))
    gables = pieces[is_there & (pieces.classes == CLASS_INDEX["right_angle_wall"])]
    halves = np.full(len(gables), CLASS_INDEX["inverted_right_angle_wall"])
    return Pieces.upright(halves, gables.positions, gables.turns)


def boxes_for(fault: Fault, pieces: Pieces, kept: int, window: Window) -> Pieces:
    """For the roofing at a fault, among the first `kept` pieces. All are about the window's origin."""
    slots, states, turns = slots_of(pieces[:kept], window)
    gaps = np.abs(pieces.positions[:kept, None] - pieces.positions[np.array(fault.pieces[:64], int)]).max(axis=2)
    boxes = NO_PIECES
    for index in np.flatnonzero(ROOFING[states] & (gaps <= _NEAR * (fault.rule == "closed")).any(axis=1)):
        base = (slots[index] - window.slot_origin - (0, 0, 1)) * CELL / 2
        box = _box(int(states[index]), int(turns[index])).moved(base)
        if not base[2]:
            box = replace(box, classes=np.where(IS_SLAB[box.classes], CLASS_INDEX["foundation"], box.classes))
        blocked = box[~with_room(box, pieces + boxes)]
        box += _other_halves(pieces, blocked.positions[blocked.found_in(pieces) < 0])
        boxes += box[with_room(box, pieces + boxes)]
    return boxes

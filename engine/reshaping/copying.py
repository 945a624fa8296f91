"""New bays repeat those that stand: along a wall every second one, and upward the one beneath."""

from dataclasses import replace

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, IS_DOOR, SPANS, Tag, class_mask, tagged, turned
from ..massing.cells import PORCH, Cells
from ..slots.states import CHOICES, DOORS, IS_FACADE, LEGAL, Slot
from .standing import NOWHERE, Slots, Standing

# Each with a last entry, for a slot with no piece.
_ONE_OFFS = class_mask("rose_window", "loading_dock", "upper_barn_door", "upper_hangar_door", "breached_wall")
_IS_SINGULAR = np.append(IS_DOOR | (SPANS > 1) | _ONE_OFFS, False)
_IS_WINDOW, _ON_THE_GROUND = np.append(tagged(Tag.WINDOW), False), np.append(class_mask("shop_window"), False)
_IS_BUTTRESS = class_mask("buttress")
# Costs, against that of lying one bay further along the same wall.
_OUT_OF_STEP, _ACROSS, _UPWARD, _TURNED, _GROUND, _OTHER_HEIGHT, _CORNER = 8, 6, 4, 24, 12, 16, 200
_TOO_UNLIKE = 10_000


def _features(cells: Cells, points: np.ndarray, turns: np.ndarray, roles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The storeys of the column behind each slot, and whether it is a post at a porch's corner."""
    last, origin = np.array(cells.window.plan) - 1, cells.window.slot_origin[:2]
    behind = ((points[:, :2] - DIRECTIONS[turns] + origin) // 2).clip(0, last)
    corner = np.zeros(len(points), bool)
    if (posts := roles == Slot.POST).any():
        about = ((points[posts, None, :2] + [(1, 1), (1, -1), (-1, 1), (-1, -1)] + origin) // 2).clip(0, last)
        corner[posts] = (cells.use[about[..., 0], about[..., 1], 0] == PORCH).sum(axis=1) == 1
    return cells.storeys[*behind.T] * ~posts, corner


def models_for(standing: Standing, slots: Slots, vacant: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    """For each of some vacant slots, the old slot that it is to be like, or NOWHERE."""
    old, states = standing.slots, standing.slot_states
    is_plain = (states == Slot.BALCONY) | ~(DOORS[states] | _IS_SINGULAR[standing.slot_classes[:-1]])
    models = np.flatnonzero(old.is_outer_choice & is_plain & (states < CHOICES))
    if not len(models) or not len(vacant):
        return np.full(len(vacant), NOWHERE)
    moved = np.zeros((len(old.roles), 3), int)
    moved[standing.slot_of] = 2 * shifts
    theirs, own = old.points[models] + moved[models], slots.points[vacant]
    their_turns, turns = old.turns[models], slots.turns[vacant]
    their_roles, roles = old.roles[models], slots.roles[vacant]
    cells = slots.order.cells
    (their_height, their_corner), (height, corner) = (
        _features(cells, *each) for each in ((theirs, their_turns, their_roles), (own, turns, roles))
    )
    x, y, z = (np.abs(own[:, axis, None].astype(np.int16) - theirs[:, axis].astype(np.int16)) // 2 for axis in range(3))
    along, across = (np.where(turns[:, None] % 2, *pair) for pair in ((x, y), (y, x)))
    cost = along + _OUT_OF_STEP * (along & 1) + _ACROSS * across + _UPWARD * z
    cost += _TURNED * (turns[:, None] != their_turns) + _GROUND * ((own[:, 2, None] == 1) != (theirs[:, 2] == 1))
    cost += _OTHER_HEIGHT * (height[:, None] != their_height) + _CORNER * (corner[:, None] != their_corner)
    suits = np.where(IS_FACADE[roles, None], IS_FACADE[their_roles], roles[:, None] == their_roles)
    suits &= LEGAL[roles][:, states[models]] & ((own[:, 2, None] == 1) | ~_ON_THE_GROUND[standing.slot_classes[models]])
    return np.where(suits.any(axis=1), models[np.where(suits, cost, _TOO_UNLIKE).argmin(axis=1)], NOWHERE)


def with_their_windows(pieces: Pieces, models: np.ndarray, standing: Standing) -> Pieces:
    """A lancet is a plain window to the slots. `models` has the old slot that each piece copies."""
    classes = standing.slot_classes[models]
    same = _IS_WINDOW[classes] & _IS_WINDOW[pieces.classes] & (models != NOWHERE)
    return replace(pieces, classes=np.where(same, classes, pieces.classes))


def buttresses_for(standing: Standing, slots: Slots, models: np.ndarray) -> tuple[Pieces, np.ndarray]:
    """A wall that grows longer has them where the bays that it repeats do. With the slot that each stands by."""
    old = standing.pieces[_IS_BUTTRESS[standing.pieces.classes]]
    if not len(old):
        return old, np.zeros(0, int)
    some = np.flatnonzero((models != NOWHERE) & IS_FACADE[slots.order.roles])
    steps = turned(slots.points[some] - standing.slots.points[models[some]], -slots.turns[some] % 4)
    some = np.tile(
        some[(steps[:, [0, 2]] == 0).all(axis=1) & (slots.turns[some] == standing.slots.turns[models[some]])], 2
    )
    ends = turned(np.outer(np.repeat([-1, 1], len(some) // 2), [0, 1, 0]), slots.turns[some])
    theirs, own = ((points + ends) * CELL // 2 for points in (standing.slots.points[models[some]], slots.points[some]))
    wanted = np.flatnonzero(np.isin(point_keys(theirs), point_keys(np.rint(old.positions))))
    wanted = wanted[np.unique(point_keys(own[wanted]), return_index=True)[1]]
    return Pieces.upright(np.full(len(wanted), old.classes[0]), own[wanted], slots.turns[some[wanted]]), some[wanted]

"""What becomes of each piece in a new massing: it stays if it can, goes along with its wall or roof, or is lost."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..catalogue import CELL, CLASS_NAMES, HALF_EXTENTS, class_mask, mask_of, turned
from ..errors import MansardError
from ..slots.states import CHOICES, FLIGHTS, IS_FACADE, IS_INNER, LEGAL, SLABS, STATE_NAMES, WALLS, Slot, state_mask
from ..soundness.clearance import with_room
from .draft import Carry
from .standing import NOWHERE, Slots, Standing

_IN_AN_OUTER_WALL = IS_FACADE | state_mask(Slot.WALL, Slot.PARTY_WALL, Slot.DOOR, Slot.GATE)
_ANY_WAY_ROUND = SLABS | state_mask(Slot.POST)
# (role, state)
_MAY_HOLD = np.eye(len(STATE_NAMES), dtype=bool)
_MAY_HOLD[:, :CHOICES] |= LEGAL
_MAY_HOLD[Slot.DOORWAY, Slot.GATE] = _MAY_HOLD[Slot.PARTY_WALL, Slot.WALL] = True
# What bears a chimney or a buttress. All outer walls are alike to it, and what is indoors is nothing.
_AS_SUPPORT = np.where(_IN_AN_OUTER_WALL, Slot.WALL, np.arange(len(STATE_NAMES)))
_AS_SUPPORT[IS_INNER | FLIGHTS | state_mask(Slot.FLOOR, Slot.LADDER)] = 0
# Each of these is one thing with the others of its class.
_ALL_OR_NONE = ("false_front", "ring_balcony")


class Fates(NamedTuple):
    kept: np.ndarray  # a mask of the pieces
    shifts: np.ndarray  # (pieces, 3) in cells
    taken: np.ndarray  # a mask of the new slots


def _places(standing: Standing, slots: Slots, some: np.ndarray, shift: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For some pieces: the (n, 2) slots that each would take, and whether it fits them. Only a wide one takes two."""
    points, old = standing.points[some] + 2 * shift, standing.slot_of[some]
    own = other = slots.at(points)
    role, old_role = slots.roles[own], standing.slots.roles[old]
    facing = (slots.turns[own] == standing.slots.turns[old]) | _ANY_WAY_ROUND[role]
    in_a_wall = _IN_AN_OUTER_WALL[role] & _IN_AN_OUTER_WALL[old_role] & _MAY_HOLD[role, standing.states[some]]
    fits = (own != NOWHERE) & facing & ((role == old_role) | in_a_wall)
    if (wide := standing.is_wide[some]).any():
        other = np.where(wide, slots.at(points + turned(np.array([0, 2, 0]), standing.turns[some])), own)
        beside = slots.roles[other] == np.where(standing.states[some] == Slot.GATE, Slot.DOORWAY, slots.roles[other])
        fits &= ~wide | (role == Slot.GATE) | (beside & IS_FACADE[slots.roles[other]])
    return np.column_stack([own, np.where(other == NOWHERE, own, other)]), fits


@cache
def _reach(piece_class: int, turn: int) -> np.ndarray:
    """In half cells, the offsets of the slots that a piece which takes none may rest on."""
    halves = np.rint(HALF_EXTENTS[piece_class] / (CELL / 2)).astype(int) + 1
    halves[2] -= halves[2] > 1 and CLASS_NAMES[piece_class] == "buttress"
    return turned(np.indices(2 * halves + 1).reshape(3, -1).T - halves, turn)


def _is_borne(standing: Standing, slots: Slots, some: np.ndarray, shift: np.ndarray) -> np.ndarray:
    """Whether what is built about each piece would be the same."""
    pieces, borne = standing.pieces, np.zeros(len(some), bool)
    kinds = pieces.classes[some] * 4 + standing.turns[some]
    for kind in np.unique(kinds).tolist():
        points = np.rint(pieces.positions[some[kinds == kind], None] / (CELL / 2)).astype(int) + _reach(
            *divmod(kind, 4)
        )
        before, after = (
            _AS_SUPPORT[each.roles[each.at(points + by)]] for each, by in ((standing.slots, 0), (slots, 2 * shift))
        )
        borne[kinds == kind] = (before == after).all(axis=1)
    return borne


def _in_box(standing: Standing, carry: Carry) -> np.ndarray:
    # By its slot, or a balcony would not go with its door.
    places = np.where(standing.in_a_slot[:, None], standing.points / 2, standing.pieces.positions / CELL)
    box, cells = carry.box, places + np.array([0.5, 0.5, 0])
    margin = np.where(standing.is_fixed_on, 1.1, 0.01)[:, None]
    within = ((cells[:, :2] + margin >= (box.x0, box.y0)) & (cells[:, :2] - margin <= (box.x1, box.y1))).all(axis=1)
    return within & ((cells[:, 2] > box.base - 0.06) | (not box.base))


def _is_own(standing: Standing, carry: Carry) -> np.ndarray:
    """A box with no block's name takes all that is in it."""
    names = [block.name for block in standing.blocks.blocks]
    owners = standing.owners
    return np.isin(owners, (names.index(carry.box.name), -1)) if carry.box.name in names else np.ones(len(owners), bool)


def _refuse_for_locks(standing: Standing, slots: Slots, displaced: np.ndarray, places: np.ndarray) -> None:
    """A locked wall may end up indoors. Any other locked piece needs its place."""
    indoors = WALLS[standing.states] & standing.in_a_slot & IS_INNER[slots.roles[places[:, 0]]]
    if len(stuck := np.flatnonzero(displaced & standing.locked & ~indoors)):
        name = CLASS_NAMES[standing.pieces.classes[stuck[0]]].replace("_", " ")
        raise MansardError(f"A locked {name} would have to move or go. Unlock it first")


def fates_in(standing: Standing, slots: Slots, carries: Sequence[Carry]) -> Fates:
    count, still = len(standing.pieces), np.zeros(3, int)
    places, fits = _places(standing, slots, np.arange(count), still)
    places[~standing.in_a_slot] = NOWHERE
    fits[standing.is_fixed_on] = _is_borne(standing, slots, np.flatnonzero(standing.is_fixed_on), still)
    _refuse_for_locks(standing, slots, standing.ours & ~fits, places)
    free = standing.ours & ~standing.locked
    stays, moves, shifts = fits | ~free, np.zeros(count, bool), np.zeros((count, 3), int)
    # Not into a held piece's slot, nor from it: the other piece of a ridge or balcony stays too.
    held = mask_of(places[~free].ravel(), len(slots.roles))
    held[NOWHERE] = False
    free &= ~(held[places[:, 0]] & fits)
    stays &= ~free | ~held[places].any(axis=1)
    for carry in sorted(carries, key=lambda each: not each.whole):
        shift = np.array(carry.shift)
        wanted = free & ~moves & _in_box(standing, carry) & (_is_own(standing, carry) if carry.whole else ~stays)
        goals, going = _places(standing, slots, some := np.flatnonzero(wanted), shift)
        goals[fixed_on := standing.is_fixed_on[some]] = NOWHERE
        going[fixed_on] = _is_borne(standing, slots, some[fixed_on], shift)
        while True:
            others = stays | moves
            others[some[going]] = False
            taken = mask_of(places[others].ravel(), len(slots.roles))
            taken[NOWHERE] = False
            if not (blocked := going & taken[goals].any(axis=1)).any():
                break
            going &= ~blocked
        some = some[going]
        stays[some], moves[some], shifts[some], places[some] = False, True, shift, goals[going]

    kept = stays | moves
    if len(some := np.flatnonzero(moves if not free.all() else moves & standing.is_fixed_on)):
        obstacles = stays & (~free | standing.is_fixed_on)
        kept[some] = with_room(standing.pieces.moved(shifts * CELL)[some], standing.pieces[obstacles])
    for name in _ALL_OR_NONE:
        own = class_mask(name)[standing.pieces.classes] & free
        kept[own] &= kept[own].all()
    return Fates(kept, shifts * kept[:, None], mask_of(places[kept].ravel(), len(slots.roles))[:-1])

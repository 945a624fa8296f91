"""What stands of a building, read from its pieces onto the lattice of slots."""

from functools import cache, cached_property

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, IS_SLOTLESS, IS_STAIR, PIECE_CLASSES, PLACES, SPANS, class_mask, turned
from ..massing.window import Window
from ..soundness.surfaces import LATTICE
from .order import SlotOrder
from .states import (
    CHOICES,
    DOORS,
    FILL_STATES,
    FIRST_ROLE,
    FLIGHTS,
    IS_INNER,
    PARAPETS,
    PIECE_COUNTS,
    POSES,
    ROOFING,
    SLABS,
    STATE,
    STATE_NAMES,
    STATE_TYPE,
    WALLS,
    Slot,
)

_INNER_ROLES = {name for name, inner in zip(STATE_NAMES, IS_INNER, strict=True) if inner}
_HEADS = np.array([entry.path[-1] if entry.path else (0, 0, 0) for entry in PIECE_CLASSES])
_ONLY_INDOORS = np.array(
    [all(fill.roles and _INNER_ROLES.issuperset(fill.roles) for fill in entry.fills) for entry in PIECE_CLASSES]
)


@cache
def _readings() -> np.ndarray:
    """(class, height within the storey in steps of 50): the fill that has such a piece as its own."""
    table = np.full((len(PIECE_CLASSES), CELL // 50), len(POSES) - 1)
    for fill in reversed(range(len(POSES) - 1)):
        piece_class, _, _, z, _ = POSES[fill, -1]
        # A slab may also deck a roof half way up a storey.
        level = {"floor": [0, 4][: 1 + (FILL_STATES[fill] == Slot.FLOOR)], "edge": [0]}.get(PLACES[piece_class])
        table[piece_class, level or 4 + z // 50] = fill
    return table


def slots_of(pieces: Pieces, window: Window) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each piece's slot index, state and turn. A piece that is in no slot has the state EMPTY."""
    snapped = np.rint(pieces.positions / LATTICE).astype(int) * LATTICE
    fills = _readings()[pieces.classes, snapped[:, 2] % CELL // 50]
    poses, places = POSES[fills, -1], PLACES[pieces.classes, None]
    turns = (pieces.turns - poses[:, 4]) % 4
    points, rest = np.divmod(snapped - turned(poses[:, 1:4], turns), CELL // 2)
    between_cells = np.where(
        places == "corner", 1, np.abs(DIRECTIONS[turns]) * ((places == "side") | (places == "edge"))
    )
    indices, shape = points + window.slot_origin, np.array(window.slot_shape)
    fits = pieces.is_square & ~rest.any(axis=1) & (points[:, :2] % 2 == between_cells).all(axis=1)
    fits &= ((indices >= [1, 1, 0]) & (indices < shape - [2, 2, 1])).all(axis=1)
    return np.clip(indices, 0, shape - 1), FILL_STATES[fills] * fits, turns


def marked(window: Window, slots: np.ndarray) -> np.ndarray:
    """A lattice that is true at some (n, 3) slot indices."""
    lattice = np.zeros(window.slot_shape, bool)
    lattice[*slots.T] = True
    return lattice


def stair_heads(pieces: Pieces) -> np.ndarray:
    """The slot that each outside stair lands at, in half cells."""
    stairs = pieces[(IS_STAIR & IS_SLOTLESS)[pieces.classes] & pieces.is_square]
    ends = stairs.positions + turned(_HEADS[stairs.classes], stairs.turns)
    return np.rint(ends / (CELL / 2)).astype(int) + np.array([0, 0, 1])


def _reserved(pieces: Pieces, window: Window) -> np.ndarray:
    """The slots that fittings need as they are: at a stair's head, and behind a false front or ring balcony."""
    fronts = pieces.positions[class_mask("false_front", "ring_balcony")[pieces.classes]] / (CELL / 2) + [0, 0, 0.5]
    slots = np.vstack([stair_heads(pieces), np.rint(fronts).astype(int)]) + window.slot_origin
    return marked(window, slots.clip(0, np.array(window.slot_shape) - 1))


class Occupancy:
    """Lattices of states and turns, with views of them as (x, y, storey) grids."""

    def __init__(self, pieces: Pieces, window: Window) -> None:
        self.window = window
        self.piece_slots, self.piece_states, self.piece_turns = slots, states, turns = slots_of(pieces, window)
        self.states, self.turns = np.zeros(window.slot_shape, STATE_TYPE), np.zeros(window.slot_shape, np.uint8)
        self._spans = spans = SPANS[pieces.classes] * (states > 0)
        for step in range(1, spans.max(initial=0)):
            further = slots[spans > step] + turned(np.array([0, 2 * step, 0]), turns[spans > step])
            further, own = further % window.slot_shape, states[spans > step]
            self.states[*further.T] = np.where(DOORS[own], Slot.PASSAGE, own)
            self.turns[*further.T] = turns[spans > step] * ~DOORS[own]
        # Of two pieces in one slot, the last has its way: that which stands for both, if one does.
        order = np.lexsort((states, PIECE_COUNTS[states]))[np.sum(states == 0) :]
        self.states[*slots[order].T], self.turns[*slots[order].T] = states[order], turns[order]
        self.reserved = _reserved(pieces, window)
        self.partitions = marked(window, slots[_ONLY_INDOORS[pieces.classes] & (states > 0)])

    def slots_taken(self, pieces: np.ndarray) -> np.ndarray:
        """(n, 3) indices, for a mask of the pieces. A wide one takes more than its own."""
        steps = np.minimum(np.arange(self._spans.max(initial=1))[:, None], (self._spans[pieces] - 1).clip(min=0))
        further = turned(steps[..., None] * np.array([0, 2, 0]), self.piece_turns[pieces])
        return (self.piece_slots[pieces] + further).reshape(-1, 3) % self.window.slot_shape

    def grid(
        self, ahead: int = 0, left: int = 0, up: int = 0, turn: int = 0, of: np.ndarray | None = None
    ) -> np.ndarray:
        """For every cell, the slot some half cells from its centre: its state, or its entry `of` a lattice."""
        x, y, z = turned(np.array([ahead, left, up]), turn).tolist()
        lattice = (self.states if of is None else of)[..., 1 + z :: 2][..., : self.window.height]
        return np.roll(lattice, (-x, -y), (0, 1))[::2, ::2]

    @cached_property
    def sides(self) -> np.ndarray:
        """(turn, x, y, storey)"""
        return np.stack([self.grid(1, turn=turn) for turn in range(4)])

    def states_in(self, order: SlotOrder) -> np.ndarray:
        """Each slot's state as the piece network is to see it. An open slot where nothing stands is EMPTY."""
        slots = order.within(self.window)
        states, turns = self.states[slots], self.turns[slots]
        states = np.where((states == Slot.RIGHT_ARCH) & (turns != order.turns), Slot.LEFT_ARCH, states)
        states = np.where(states < CHOICES, states, np.where(WALLS[states], Slot.DOOR, Slot.WALL))
        bars_the_way = (order.roles == Slot.PARTITION) & (states != Slot.EMPTY) & ~(DOORS | WALLS)[states]
        states = np.where(bars_the_way, Slot.WALL, states)
        return np.where(order.roles < FIRST_ROLE, order.roles, states).astype(STATE_TYPE)

    def roles_in(self, order: SlotOrder) -> np.ndarray:
        """(2, x, y, z): an order's roles and turns, laid out as `states` is."""
        lattices = np.zeros((2, *self.window.slot_shape), STATE_TYPE)
        lattices[:, *order.within(self.window)] = order.roles, order.turns
        return lattices

    def expected_by(self, order: SlotOrder) -> np.ndarray:
        """Which of the pieces a massing has a place for."""
        (role, turn), state = self.roles_in(order)[:, *self.piece_slots.T], self.piece_states
        # A ridge is two pieces, back to back.
        facing = (turn == self.piece_turns) | ((state == Slot.RIDGE) & (turn % 2 == self.piece_turns % 2))
        facing |= state == STATE["pyramid"]
        exactly = ((role == state) & facing) | (SLABS[role] & SLABS[state])
        raises_a_parapet = (role == Slot.PARAPET) & ~PARAPETS[state]
        leaves_no_choice = (ROOFING | FLIGHTS | SLABS)[state] | (state == Slot.LADDER)
        return (state > 0) & np.where(leaves_no_choice, exactly, (role > 0) & ~raises_a_parapet)


def states_of(order: SlotOrder, pieces: Pieces) -> np.ndarray:
    """The inverse of `SlotOrder.pieces`."""
    return Occupancy(pieces, order.cells.window).states_in(order)

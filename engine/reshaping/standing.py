"""A building's pieces, read once onto the slots of its massing. A drag then tries many shapes against this."""

from copy import copy

import numpy as np

from ..building.contact import point_keys
from ..catalogue import IS_SLOTLESS, SPANS
from ..editing.selection import Chosen, as_mask
from ..site.land import site_of
from ..slots.order import SlotOrder
from ..slots.states import FIRST_ROLE, IS_INNER
from .blocks import Blocks

NOWHERE = -1


class Slots:
    """An order's slots, to be found by their points. `roles` and `turns` have a last entry, for NOWHERE."""

    def __init__(self, order: SlotOrder) -> None:
        self.order, self.points, keys = order, order.points, point_keys(order.points)
        self._sorted = np.argsort(keys)
        self._keys = keys[self._sorted]
        self.roles, self.turns = (np.append(each.astype(int), 0) for each in (order.roles, order.turns))
        self.is_outer_choice = (order.roles >= FIRST_ROLE) & ~IS_INNER[order.roles]

    def at(self, points: np.ndarray) -> np.ndarray:
        keys = point_keys(points)
        found = self._keys.searchsorted(keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[found] == keys, self._sorted[found], NOWHERE)


class Standing:
    """Pieces are about the massing's origin, and points are in half cells."""

    def __init__(self, blocks: Blocks, locked: Chosen = ()) -> None:
        context = blocks.context
        self.blocks, self.massing, self.pieces = blocks, context.massing, context.pieces
        order = context.stored if context.stored and not context.foreign.any() else SlotOrder(self.massing)
        self.slots, occupancy = Slots(order), context.occupancy
        self.points = occupancy.piece_slots - context.window.slot_origin
        self.in_a_slot = occupancy.piece_states > 0
        self.slot_of = np.where(self.in_a_slot, self.slots.at(self.points), NOWHERE)
        # That of its whole slot: a balcony's door is a balcony.
        self.states = occupancy.states[*occupancy.piece_slots.T].astype(int)
        self.is_wide = self.in_a_slot & (SPANS[self.pieces.classes] > 1)
        self.turns = occupancy.piece_turns
        self.site = site_of(blocks.building)
        self.locked = as_mask(locked, self.pieces)
        self.is_fixed_on = IS_SLOTLESS[self.pieces.classes] & self.pieces.is_square
        # The rest are the artist's own.
        self.ours = occupancy.expected_by(order) & (self.slot_of != NOWHERE) | self.is_fixed_on
        self.slot_states = occupancy.states_in(order).astype(int)
        self.slot_classes = np.full(len(order.roles) + 1, NOWHERE)
        self.slot_classes[self.slot_of] = self.pieces.classes
        self._some: np.ndarray | slice = slice(None)
        self.covered = occupancy.states[order.within(context.window)] > 0

    @property
    def owners(self) -> np.ndarray:
        return self.blocks.owners[self._some]

    def part(self, some: np.ndarray) -> "Standing":
        """With only these of its pieces. All its slots stay."""
        part = copy(self)
        for name in (
            "pieces",
            "points",
            "in_a_slot",
            "slot_of",
            "states",
            "is_wide",
            "turns",
            "locked",
            "is_fixed_on",
            "ours",
        ):
            setattr(part, name, getattr(self, name)[some])
        part._some = some
        return part

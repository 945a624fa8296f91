"""The compact layout's sequence: a massing's slots, depth first within each layer, from the ground up."""

from copy import copy
from dataclasses import replace

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, turned
from ..graph import traverse
from ..massing import Cells, Massing
from ..massing.window import Window
from .constraints import SlotConstraints
from .states import FILL_OF, FIRST_ROLE, FLIGHTS, IS_INNER, PIECE_COUNTS, POSES, ROOFING, Slot, state_mask

# Room around the slots, so that any look from one stays inside the flat arrays.
_PADDING = np.array([16, 16, 4])
_NEIGHBOURS = np.array([(0, 2, 0), (0, -2, 0), (2, 0, 0), (-2, 0, 0), (1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0)])
# Within a layer: the shell, then what stands in it.
_STAGES = (state_mask(Slot.POST), FLIGHTS | state_mask(Slot.LADDER), IS_INNER, ROOFING)
_STAGE = np.arange(1, len(_STAGES) + 1) @ _STAGES


def _padded(lattice: np.ndarray) -> np.ndarray:
    """As `np.pad`, which takes many times as long."""
    padded, (x, y, z) = np.zeros(lattice.shape + 2 * _PADDING, lattice.dtype), _PADDING.tolist()
    padded[x:-x, y:-y, z:-z] = lattice
    return padded


class SlotOrder:
    """`roles`, `turns`, `points` and `indices` have an entry for each slot that has a piece or a choice."""

    def __init__(self, massing: Massing, in_sequence: bool = True) -> None:
        """Slots that no network is to read need not be `in_sequence`."""
        self.massing = massing
        constraints = SlotConstraints(massing)
        self.cells, self.walkable = constraints.cells, constraints.walkable
        states = _padded(constraints.states)
        self.strides = np.array(states.strides) // states.itemsize
        self.lattice, self.turn_lattice = states.ravel(), _padded(constraints.turns).ravel()

        indices = np.flatnonzero(self.lattice)
        roles = self.lattice[indices]
        indices = indices[(roles >= FIRST_ROLE) | (PIECE_COUNTS[roles] > 0)]
        points = np.stack(np.unravel_index(indices, states.shape), axis=1) - _PADDING - self.cells.window.slot_origin
        order = self._sequence(indices, points) if in_sequence else slice(None)

        # Into the flat lattices; and in half cells from the origin.
        self.indices, self.points = indices[order], points[order]
        self.roles, self.turns = self.lattice[self.indices], self.turn_lattice[self.indices].astype(int)
        self.open = np.flatnonzero(self.roles >= FIRST_ROLE)

    def _sequence(self, indices: np.ndarray, points: np.ndarray) -> np.ndarray:
        group = points[:, 2] * (len(_STAGES) + 1) + _STAGE[self.lattice[indices]]
        wanted = indices[:, None] + _NEIGHBOURS @ self.strides
        found = np.searchsorted(indices, wanted).clip(max=len(indices) - 1)
        linked = (indices[found] == wanted) & (group[found] == group[:, None])
        return traverse(np.argsort(group, kind="stable"), np.nonzero(linked)[0], found[linked])

    def with_cells(self, cells: Cells) -> "SlotOrder":
        """For cells that differ from its own only in their rooms, which change no slot."""
        twin = copy(self)
        twin.cells, twin.massing = cells, replace(self.massing, cells=cells.within(self.massing.cells.window))
        return twin

    def within(self, window: Window) -> tuple[np.ndarray, ...]:
        """The index of each slot in a window's lattice."""
        return tuple((self.points + window.slot_origin).T)

    def cells_beside(self, slots: np.ndarray, step: int) -> tuple[np.ndarray, ...]:
        """The index in `cells` of the cell behind (-1) or ahead of (1) each of some slots."""
        points = self.points[slots] + self.cells.window.slot_origin
        points[:, :2] += step * DIRECTIONS[self.turns[slots]]
        return tuple((points // 2).T)

    def look(self, offsets: np.ndarray) -> np.ndarray:
        """(turn, offset) steps in the flat lattice for offsets given in a slot's own frame."""
        return turned(offsets, np.arange(4)[:, None]) @ self.strides

    def runs(self, slots: np.ndarray) -> np.ndarray:
        """(slots, 4): how many like slots follow in a row to the left, right, front and back, up to 7."""
        rays = np.array([(0, 2, 0), (0, -2, 0), (2, 0, 0), (-2, 0, 0)])[:, None] * np.arange(1, 8)[:, None]
        own = self.indices[slots, None, None]
        seen = own + self.look(rays.reshape(-1, 3)).reshape(4, 4, -1)[self.turns[slots]]
        inner = IS_INNER[self.lattice[own]]
        alike = (self.lattice[seen] != Slot.EMPTY) & (inner == IS_INNER[self.lattice[seen]])
        alike &= inner | (self.turn_lattice[seen] == self.turn_lattice[own])
        return np.logical_and.accumulate(alike, axis=2).sum(axis=2)

    def pieces(self, states: np.ndarray, slots: np.ndarray | slice = slice(None)) -> tuple[Pieces, np.ndarray]:
        """The pieces of some slots, given every slot's state, and the slot that each piece stands in."""
        slots = np.arange(len(self.indices))[slots]
        table = POSES[FILL_OF[self.roles[slots], states[slots]]]
        present = table[..., 0] >= 0
        owners, rows = slots[np.nonzero(present)[0]], table[present]
        positions = self.points[owners] * (CELL // 2) + turned(rows[:, 1:4], self.turns[owners])
        return Pieces.upright(rows[:, 0], positions, self.turns[owners] + rows[:, 4]), owners

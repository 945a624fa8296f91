"""The compact layout's sequence: a depth-first walk over a fence's slots, one layer after another."""

import operator
from copy import copy

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import CELL, turned
from ..graph import components, traverse
from ..massing import Massing
from .constraints import ORIGIN, Fence
from .states import CHOICES, FIRST_ROLE, INNER_ROLES, LEGAL, PIECES_OF, Slot

# Room around the fence, so that any look from a slot stays inside the flat arrays.
_PADDING = np.array([16, 16, 4])
_NEIGHBOURS = np.array([(0, 2, 0), (0, -2, 0), (2, 0, 0), (-2, 0, 0), (1, 1, 0), (1, -1, 0), (-1, 1, 0), (-1, -1, 0)])
# Within a layer: the shell, then what stands in it.
_STAGE = np.zeros(len(Slot), int)
_STAGE[Slot.POST] = 1
_STAGE[[Slot.STAIR, Slot.LOWER_FLIGHT, Slot.UPPER_FLIGHT, Slot.LADDER]] = 2
_STAGE[list(INNER_ROLES)] = 3
_STAGE[Slot.RIDGE : Slot.UPPER_VALLEY + 1] = 4

# Looked up for every slot, where an enum's member or a row of an array would be slow.
_PARTITION, _WALL, _MASKS = int(Slot.PARTITION), int(Slot.WALL), list(LEGAL)
_NO_WALL = LEGAL[Slot.PARTITION] & (np.arange(CHOICES) != Slot.WALL)


class Walk:
    """Slots in walking order. `roles`, `turns`, `points` and `sites` have one entry for each."""

    def __init__(self, massing: Massing) -> None:
        self.massing = massing
        fence = Fence(massing)
        self.volume, self.walkable = fence.volume, fence.walkable
        padding = [(p, p) for p in _PADDING]
        states = np.pad(fence.states, padding)
        self.strides = np.array(states.strides)
        self.lattice, self.turn_lattice = states.ravel(), np.pad(fence.turns, padding).ravel()

        sites = np.flatnonzero(self.lattice)
        roles = self.lattice[sites]
        sites = sites[(roles >= FIRST_ROLE) | (PIECES_OF[roles, 0, 0] >= 0)]
        points = np.stack(np.unravel_index(sites, states.shape), axis=1) - _PADDING - ORIGIN
        group = points[:, 2] * 8 + _STAGE[self.lattice[sites]]
        wanted = sites[:, None] + _NEIGHBOURS @ self.strides
        found = np.searchsorted(sites, wanted).clip(max=len(sites) - 1)
        linked = (sites[found] == wanted) & (group[found] == group[:, None])
        order = traverse(np.argsort(group, kind="stable"), np.nonzero(linked)[0], found[linked])

        self.sites, self.points = sites[order], points[order]
        self.roles, self.turns = self.lattice[self.sites], self.turn_lattice[self.sites].astype(int)
        self.open = np.flatnonzero(self.roles >= FIRST_ROLE)

    def look(self, offsets: np.ndarray) -> np.ndarray:
        """(turn, offset) steps in the flat lattice for offsets given in a slot's own frame."""
        return turned(offsets, np.arange(4)[:, None]) @ self.strides

    def runs(self, slots: np.ndarray) -> np.ndarray:
        """(slots, 4): how many like slots follow in a row to the left, right, front and back, up to 7."""
        rays = np.array([(0, 2, 0), (0, -2, 0), (2, 0, 0), (-2, 0, 0)])[:, None] * np.arange(1, 8)[:, None]
        own = self.sites[slots, None, None]
        seen = own + self.look(rays.reshape(-1, 3)).reshape(4, 4, -1)[self.turns[slots]]
        inner = _STAGE[self.lattice[own]] == 3
        alike = (self.lattice[seen] != Slot.EMPTY) & (inner == (_STAGE[self.lattice[seen]] == 3))
        alike &= inner | (self.turn_lattice[seen] == self.turn_lattice[own])
        return np.logical_and.accumulate(alike, axis=2).sum(axis=2)

    def pieces(self, fillings: np.ndarray, slots: np.ndarray | slice = slice(None)) -> tuple[Pieces, np.ndarray]:
        """The pieces of some slots, given every slot's filling, and the slot that each piece stands in."""
        slots = np.arange(len(self.sites))[slots]
        table = PIECES_OF[fillings[slots]]
        present = table[..., 0] >= 0
        owners, rows = slots[np.nonzero(present)[0]], table[present]
        positions = self.points[owners] * (CELL // 2) + turned(rows[:, 1:4], self.turns[owners])
        return Pieces.upright(rows[:, 0], positions, self.turns[owners] + rows[:, 4]), owners

    def fillings_of(self, pieces: Pieces) -> np.ndarray:
        """The inverse of `pieces`: for each open slot, the fullest legal filling whose pieces are all there."""

        def keys(some: Pieces) -> np.ndarray:
            return point_keys(
                np.rint(some.positions / 50) * [32, 4, 1] + np.stack([some.classes, some.turns, 0 * some.turns], axis=1)
            )

        present = np.sort(keys(pieces))
        fillings = np.where(self.roles >= FIRST_ROLE, Slot.EMPTY, self.roles).astype(np.uint8)
        for choice in range(1, CHOICES):
            slots = np.flatnonzero(LEGAL[self.roles, choice])
            needed, owners = self.pieces(np.full_like(fillings, choice), slots)
            missing = present[np.searchsorted(present, keys(needed)).clip(max=len(present) - 1)] != keys(needed)
            fillings[np.setdiff1d(slots, owners[missing])] = choice
        return fillings


class Legality:
    """The legal fillings of each open slot as the walk goes on.

    A floor is cut in two exactly when its solid walls close a loop, so a partition whose two ends are already
    joined by solid walls may be a door or a gap, but no wall.
    """

    def __init__(self, walk: Walk, fillings: np.ndarray) -> None:
        self._roles: list[int] = walk.roles.tolist()
        self._joins: dict[int, int] = {}
        corners = np.arange(walk.walkable.size).reshape(walk.walkable.shape)  # each cell's (+x, +y) corner
        solid = corners[~walk.walkable]
        x_step, y_step = corners[1, 0, 0], corners[0, 1, 0]
        first = np.tile(solid, 3)
        second = np.concatenate([solid - x_step, solid - y_step, solid - x_step - y_step]).clip(
            min=np.tile(solid % y_step, 3)
        )

        along = turned(np.array([0, 1, 0]), walk.turns)
        ends = np.stack(
            [(walk.points + ORIGIN + sign * along - 1) // 2 @ [x_step, y_step, 1] for sign in (-1, 1)], axis=1
        )
        standing = ends[(walk.roles == Slot.PARTITION) & (fillings == Slot.WALL)]
        self._ends = ends.tolist()
        self._joined = components(
            corners.size, np.append(first, standing[:, 0]), np.append(second, standing[:, 1])
        ).tolist()

    def _roots(self, slot: int) -> tuple[int, int]:
        (first, second), joined = self._ends[slot], self._joined
        while joined[first] != first:
            first = joined[first]
        while joined[second] != second:
            second = joined[second]
        return first, second

    def mask(self, slot: int) -> np.ndarray:
        if (role := self._roles[slot]) == _PARTITION and operator.eq(*self._roots(slot)):
            return _NO_WALL
        return _MASKS[role]

    def record(self, slot: int, filling: int) -> None:
        if filling == _WALL and self._roles[slot] == _PARTITION:
            lower, higher = sorted(self._roots(slot))
            self._joined[higher], self._joins[slot] = lower, higher

    def forget(self, slot: int) -> None:
        """Take back the latest slot recorded."""
        if (corner := self._joins.pop(slot, None)) is not None:
            self._joined[corner] = corner

    def fork(self) -> "Legality":
        twin = copy(self)
        twin._joined, twin._joins = self._joined[:], dict(self._joins)
        return twin

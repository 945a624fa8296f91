"""The legal states of each open slot, as one after another is decided."""

import operator
from copy import copy

import numpy as np

from ..catalogue import turned
from ..graph import components
from .order import SlotOrder
from .states import CHOICES, DOORS, LEGAL, Slot

_BARS_THE_WAY = ~DOORS & (np.arange(len(DOORS)) != Slot.EMPTY) & (np.arange(len(DOORS)) < CHOICES)
_IS_BARRIER = _BARS_THE_WAY.tolist()


class Legality:
    """A floor is cut in two exactly when its solid walls close a loop, so a partition whose two ends are already
    joined by solid walls may be a door or a gap, but no wall.
    """

    def __init__(self, order: SlotOrder, states: np.ndarray, legal: np.ndarray = LEGAL) -> None:
        """`legal` has the choices of each role."""
        self._roles: list[int] = order.roles.tolist()
        self._masks, self._passable = list(legal), legal[Slot.PARTITION] & ~_BARS_THE_WAY[:CHOICES]
        self._joins: dict[int, int] = {}
        corners = np.arange(order.walkable.size).reshape(order.walkable.shape)  # each cell's (+x, +y) corner
        x_step, y_step = corners[1, 0, 0], corners[0, 1, 0]
        # A cell that cannot be stood in joins its four corners.
        solid = np.tile(corners[~order.walkable], 3)
        others = (solid - np.repeat([x_step, y_step, x_step + y_step], len(solid) // 3)).clip(min=solid % y_step)

        points, along = order.points + order.cells.window.slot_origin, turned(np.array([0, 1, 0]), order.turns)
        ends = np.stack([(points + sign * along - 1) // 2 @ [x_step, y_step, 1] for sign in (-1, 1)], axis=1)
        standing = ends[(order.roles == Slot.PARTITION) & _BARS_THE_WAY[states]]
        self._ends = ends.tolist()
        self._joined = components(
            corners.size, np.append(solid, standing[:, 0]), np.append(others, standing[:, 1])
        ).tolist()

    def _roots(self, slot: int) -> tuple[int, int]:
        (first, second), joined = self._ends[slot], self._joined
        while joined[first] != first:
            first = joined[first]
        while joined[second] != second:
            second = joined[second]
        return first, second

    def mask(self, slot: int) -> np.ndarray:
        if (role := self._roles[slot]) == Slot.PARTITION and operator.eq(*self._roots(slot)):
            return self._passable
        return self._masks[role]

    def record(self, slot: int, state: int) -> None:
        if _IS_BARRIER[state] and self._roles[slot] == Slot.PARTITION:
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

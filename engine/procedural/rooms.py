"""Partitions: one plan of rooms and corridors, repeated on every storey."""

from itertools import count
from random import Random

import numpy as np

from ..catalogue import DIRECTIONS
from ..massing import CLOSED_KINDS, Block
from ..massing.volume import CENTRE, GRID, cells_of
from ..slots.order import Legality, Walk
from ..slots.states import INNER_ROLES, Slot

_CORRIDOR = -1


def _room_numbers(blocks: tuple[Block, ...], longest: int, rng: Random) -> np.ndarray:
    rooms = np.zeros((GRID, GRID), int)
    numbers = count(1)

    def divide(area: np.ndarray) -> None:
        area = area if area.shape[0] >= area.shape[1] else area.T
        if len(area) <= longest:
            area[:] = next(numbers)
            return
        cut = rng.randint(2, len(area) - 2)
        divide(area[:cut])
        divide(area[cut:])

    def divide_about_corridor(area: np.ndarray) -> None:
        area = area if area.shape[0] >= area.shape[1] else area.T
        length, depth = area.shape
        if depth < 4 or length < 6 or length <= longest:
            divide(area)
            return
        divide(area[:, : depth // 2])
        area[:, depth // 2] = _CORRIDOR
        divide(area[:, depth // 2 + 1 :])

    # Later blocks paint over earlier ones: the core over its wings, and towers over all.
    for block in (block for kind in CLOSED_KINDS for block in reversed(blocks) if block.kind == kind):
        for copy in block.copies():
            divide_about_corridor(rooms[cells_of(copy)])
    return rooms


def partition(walk: Walk, fillings: np.ndarray, longest: int, rng: Random) -> None:
    """Fill the inner slots, for rooms at most `longest` cells a side."""
    rooms = _room_numbers(walk.massing.blocks, longest, rng)
    slots = np.flatnonzero(np.isin(walk.roles, INNER_ROLES))
    sides = [(walk.points[slots, :2] + sign * DIRECTIONS[walk.turns[slots]]) // 2 + CENTRE for sign in (-1, 1)]
    near, far = (rooms[tuple(side.T)].tolist() for side in sides)

    # Rooms off a corridor seldom open into each other.
    through = 0.25 if _CORRIDOR in rooms else 0.8
    legality = Legality(walk, fillings)
    doors: dict[tuple[int, int], list[int] | None] = {}
    for slot, pair, point in zip(
        slots.tolist(), zip(near, far, strict=True), walk.points[slots, :2].tolist(), strict=True
    ):
        if pair[0] == pair[1]:
            filling = Slot.RAILING if walk.roles[slot] == Slot.GUARD else Slot.EMPTY
        elif walk.roles[slot] != Slot.PARTITION:
            filling = Slot.WALL
        else:
            has_door = doors.setdefault(pair, point if _CORRIDOR in pair or rng.random() < through else None) == point
            filling = Slot.DOOR if has_door or not legality.mask(slot)[Slot.WALL] else Slot.WALL
        fillings[slot] = filling
        legality.record(slot, filling)

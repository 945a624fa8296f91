"""Partitions: one plan of rooms and corridors, repeated on every storey."""

from itertools import count
from random import Random

import numpy as np

from ..massing.blocks import CLOSED_KINDS, Block
from ..massing.window import Window
from ..slots.legality import Legality
from ..slots.order import SlotOrder
from ..slots.states import IS_INNER, Slot

_CORRIDOR, _NAVE = -1, -2


def _room_numbers(blocks: tuple[Block, ...], window: Window, longest: int, rng: Random) -> np.ndarray:
    rooms = np.zeros(window.plan, int)
    numbers = count(1)

    def divide(area: np.ndarray) -> None:
        area = area if area.shape[0] >= area.shape[1] else area.T
        if len(area) <= longest:
            area[:] = next(numbers)
            return
        cut = rng.randint(2, len(area) - 2) if len(area) > 3 else rng.choice([1, 2])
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
            area = rooms[window.area(copy)]
            if block.kind == "hall":
                area[:] = _NAVE
            else:
                divide_about_corridor(area)
    return rooms


def partition(order: SlotOrder, states: np.ndarray, longest: int, rng: Random) -> None:
    """Fill the inner slots, for rooms at most `longest` cells a side."""
    rooms = _room_numbers(order.massing.blocks, order.cells.window, longest, rng)
    slots = np.flatnonzero(IS_INNER[order.roles])
    near, far = (rooms[order.cells_beside(slots, step)[:2]].tolist() for step in (-1, 1))

    # Rooms off a corridor seldom open into each other.
    through = 0.25 if _CORRIDOR in rooms else 0.8
    legality = Legality(order, states)
    doors: dict[tuple[int, int], list[int] | None] = {}
    for slot, pair, point in zip(
        slots.tolist(), zip(near, far, strict=True), order.points[slots, :2].tolist(), strict=True
    ):
        if pair[0] == pair[1]:
            state = Slot.RAILING if order.roles[slot] == Slot.GUARD else Slot.EMPTY
        elif order.roles[slot] != Slot.PARTITION:
            state = Slot.WALL
        else:
            has_door = doors.setdefault(pair, point if _CORRIDOR in pair or rng.random() < through else None) == point
            state = Slot.DOOR if has_door or not legality.mask(slot)[Slot.WALL] else Slot.WALL
        states[slot] = state
        legality.record(slot, state)

"""Sets of cells on one storey, as the bits of an integer. A plan is searched with thousands of small set operations,
and on integers each costs a twentieth of a NumPy call.
"""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from heapq import heappop, heappush
from operator import or_
from typing import NamedTuple

import numpy as np


def each_of(cells: int) -> Iterator[int]:
    while cells:
        yield (cell := cells & -cells)
        cells ^= cell


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def bits_of(mask: np.ndarray) -> int:
    return int.from_bytes(np.packbits(mask, axis=None, bitorder="little").tobytes(), "little")


class Board(NamedTuple):
    """Cell (x, y) of a window is bit `x * depth + y`. A window's rim is empty, so no step wraps onto a floor."""

    width: int
    depth: int

    @property
    def steps(self) -> tuple[int, int, int, int]:
        """By quarter turns from +x."""
        return self.depth, 1, -self.depth, -1

    def cell(self, x: int, y: int) -> int:
        return 1 << int(x * self.depth + y)

    def place(self, cell: int) -> tuple[int, int]:
        return divmod(cell.bit_length() - 1, self.depth)

    def around(self, cells: int) -> int:
        """With every cell that shares a side with them."""
        depth = self.depth
        return cells | cells << 1 | cells >> 1 | cells << depth | cells >> depth

    def flood(self, start: int, within: int) -> int:
        while (grown := self.around(start) & within | start) != start:
            start = grown
        return start

    def parts(self, cells: int) -> Iterator[int]:
        while cells:
            yield (part := self.flood(cells & -cells, cells))
            cells ^= part

    def corners(self, cells: int) -> int:
        depth = self.depth
        return cells & ~(cells << 1 & cells >> 1) & ~(cells << depth & cells >> depth)

    def path(self, start: int, goal: int, within: int, costs: dict[int, float]) -> int:
        """The cheapest way from some cells to any of `goal`, with few turns; 0 if there is none."""
        waiting, seen = [(0.0, cell, 0, cell) for cell in each_of(start)], set()
        while waiting:
            cost, cell, heading, way = heappop(waiting)
            if cell & goal:
                return way
            if (cell, heading) not in seen:
                seen.add((cell, heading))
                for step in self.steps:
                    if (onward := moved(cell, step)) & (within | goal) & ~way:
                        turn = 0.4 * (heading not in (0, step))
                        heappush(waiting, (cost + costs.get(onward, 1) + turn, onward, step, way | onward))
        return 0

    def boxes(self, width: int, depth: int, within: int, holding: int) -> list[int]:
        """Every rectangle of this size that lies within some cells, and holds one of some others."""
        origins, near = within, holding
        for step, count in ((1, depth), (self.depth, width)):
            for _ in range(count - 1):
                origins &= origins >> step
                near |= near >> step
        shape = _box(self.depth, width, depth)
        return [shape * origin for origin in each_of(origins & near)]


def moved(cells: int, step: int) -> int:
    return cells << step if step > 0 else cells >> -step


@cache
def _box(stride: int, width: int, depth: int) -> int:
    return sum(((1 << depth) - 1) << x * stride for x in range(width))

"""The part of the endless lattice of cells that some arrays cover."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from ..catalogue import DIRECTIONS
from .blocks import Block, unmirrored
from .roofs import MAX_RISE

# Storeys above the eaves: the highest roof, a ridge on it, and one of air.
HEADROOM = MAX_RISE // 2 + 2


class Window(NamedTuple):
    """Its outermost cells stay empty, so that `beside` may wrap around."""

    x: int  # the cell at index 0
    y: int
    width: int
    depth: int
    height: int

    @staticmethod
    def around(x0: int, x1: int, y0: int, y1: int, storeys: int) -> "Window":
        return Window(x0 - 1, y0 - 1, x1 - x0 + 2, y1 - y0 + 2, storeys + HEADROOM)

    @staticmethod
    def of(blocks: Iterable[Block]) -> "Window":
        edges = [(b.x0, b.x1, b.y0, b.y1, b.storeys) for b in unmirrored(blocks)] or [(0, 0, 0, 0, 0)]
        x0, x1, y0, y1, storeys = zip(*edges, strict=True)
        return Window.around(min(x0), max(x1), min(y0), max(y1), max(storeys))

    def __or__(self, other: "Window") -> "Window":
        x, y = min(self.x, other.x), min(self.y, other.y)
        right, front = max(self.x + self.width, other.x + other.width), max(self.y + self.depth, other.y + other.depth)
        return Window(x, y, right - x, front - y, max(self.height, other.height))

    @property
    def plan(self) -> tuple[int, int]:
        return self.width, self.depth

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.width, self.depth, self.height

    @property
    def slot_shape(self) -> tuple[int, int, int]:
        """Slots lie half a cell apart."""
        return 2 * self.width, 2 * self.depth, 2 * self.height + 1

    @property
    def slot_origin(self) -> np.ndarray:
        """The index of the slot at the origin."""
        return np.array([-2 * self.x, -2 * self.y, 0])

    def area(self, block: Block) -> tuple[slice, slice]:
        return np.s_[block.x0 - self.x : block.x1 - self.x, block.y0 - self.y : block.y1 - self.y]

    def covered_by(self, blocks: Iterable[Block]) -> np.ndarray:
        columns = np.zeros(self.plan, bool)
        for block in unmirrored(blocks):
            columns[tuple(slice(max(each.start, 0), max(each.stop, 0)) for each in self.area(block))] = True
        return columns

    def cell(self, x: int, y: int, turn: int = 0, ahead: int = 0) -> tuple[int, int]:
        """The index of a cell, or of one some cells from it."""
        dx, dy = DIRECTIONS[turn % 4].tolist()
        return (x - self.x + dx * ahead) % self.width, (y - self.y + dy * ahead) % self.depth


@cache
def _shifted(length: int, step: int) -> np.ndarray:
    return (np.arange(length) + step) % length


def beside(grid: np.ndarray, turn: int) -> np.ndarray:
    """Each cell's neighbour in a direction."""
    axis = turn % 2
    return grid.take(_shifted(grid.shape[axis], 1 if turn % 4 < 2 else -1), axis)


def above(grid: np.ndarray) -> np.ndarray:
    """Each cell's neighbour one storey up. The top storey is empty, so this may wrap too."""
    return grid.take(_shifted(grid.shape[2], 1), 2)


def below(grid: np.ndarray) -> np.ndarray:
    return grid.take(_shifted(grid.shape[2], -1), 2)


def heights_of(grid: np.ndarray) -> np.ndarray:
    """For each column, the storeys up to its highest true cell."""
    return (grid * np.arange(1, grid.shape[-1] + 1)).max(axis=-1)

"""Blocks merged into columns of cells under one roof surface."""

from collections.abc import Iterable
from functools import lru_cache, reduce

import numpy as np

from ..catalogue import DIRECTIONS
from . import BLOCK_KINDS, CLOSED_KINDS, REACH, ROOFS, Block, Column, Massing

# The grid index of cell 0. One spare cell all round lets `beside` wrap harmlessly.
CENTRE = REACH + 1
GRID = 2 * CENTRE

_MAX_RISE = 6  # half storeys
_COLUMN_GRIDS = Column._fields[2:]
_INDICES = np.arange(GRID)


def beside(grid: np.ndarray, turn: int) -> np.ndarray:
    """Each cell's neighbour in a direction."""
    axis = turn % 2
    return grid.take(_INDICES + DIRECTIONS[turn % 4, axis], axis, mode="wrap")


def cells_of(block: Block) -> tuple[slice, slice]:
    return np.s_[block.x0 + CENTRE : block.x1 + CENTRE, block.y0 + CENTRE : block.y1 + CENTRE]


@lru_cache(maxsize=4096)
def roof_of(roof: str, length: int, depth: int) -> tuple[np.ndarray, np.ndarray]:
    """A block's corner heights above its eaves, and its ridges, as `Volume` has them. The arrays are shared."""
    x, y = np.indices((length + 1, depth + 1))
    inset_x, inset_y = np.minimum(x, x[::-1]), np.minimum(y, y[:, ::-1])
    inset = {"_x": inset_y, "_y": inset_x}.get(roof[-2:], np.minimum(inset_x, inset_y))
    highest = {"flat": 0, "mansard": 2}.get(roof, _MAX_RISE)
    heights = np.minimum(inset * (1 if roof.startswith("low") else 2), highest)
    corners = np.stack([heights[1:, 1:], heights[:-1, 1:], heights[:-1, :-1], heights[1:, :-1]], axis=-1)
    ridged = (np.ptp(corners, axis=-1) == 0) & (corners[..., 0] < _MAX_RISE) & roof.startswith("gabled")
    return corners, np.where(ridged, int(roof.endswith("y")), -1)


def one_piece_fits(corners: np.ndarray) -> np.ndarray:
    low, high = corners.min(axis=-1, keepdims=True), corners.max(axis=-1, keepdims=True)
    two_heights = ((corners == low) | (corners == high)).all(axis=-1)
    within_storey = (high <= low // 2 * 2 + 2)[..., 0]
    saddle = (corners[..., :2] == corners[..., 2:]).all(axis=-1) & (corners[..., 0] != corners[..., 1])
    return two_heights & within_storey & ~saddle


class Volume:
    """Grids over the cells. A porch stands only where no closed block does."""

    def __init__(self, blocks: Iterable[Block] = (), columns: Iterable[Column] = ()) -> None:
        self.indoor = np.zeros((GRID, GRID), int)  # storeys
        self.porch = np.zeros((GRID, GRID), int)
        self.undercroft = np.zeros((GRID, GRID), int)  # open storeys beneath the closed ones
        # The roof's heights in half storeys, at (+, +), (-, +), (-, -) and (+, -): a turn shifts them by one.
        self.corners = np.zeros((GRID, GRID, 4), int)
        self.roof = np.zeros((GRID, GRID), int)  # index into ROOFS
        self.ridge = np.full((GRID, GRID), -1)  # the axis of the steep ridge that tops a gable of odd width
        for block in sorted(blocks, key=lambda block: BLOCK_KINDS.index(block.kind)):
            for copy in block.copies():
                self.add(copy)
        for column in columns:
            for field in _COLUMN_GRIDS:
                getattr(self, field)[column.x + CENTRE, column.y + CENTRE] = getattr(column, field)

    @staticmethod
    def of(massing: Massing) -> "Volume":
        return Volume(massing.blocks, massing.columns)

    @property
    def storeys(self) -> np.ndarray:
        return self.indoor + self.porch

    @property
    def terrace(self) -> np.ndarray:
        storeys = self.storeys
        return (self.corners == 2 * storeys[..., None]).all(axis=-1) & (storeys > 0) & (self.ridge < 0)

    @property
    def peak(self) -> np.ndarray:
        return reduce(np.maximum, self.corners.T).T + 2 * (self.ridge >= 0)

    def differs_from(self, other: "Volume") -> np.ndarray:
        grids = [(getattr(self, field) != getattr(other, field)).reshape(GRID, GRID, -1) for field in _COLUMN_GRIDS]
        return np.concatenate(grids, axis=2).any(axis=2)

    def columns(self, where: np.ndarray) -> tuple[Column, ...]:
        rows = np.column_stack([np.argwhere(where) - CENTRE, *(getattr(self, field)[where] for field in _COLUMN_GRIDS)])
        return tuple(Column._make((*row[:-4], tuple(row[-4:]))) for row in rows.tolist())

    def add(self, block: Block) -> None:
        area = cells_of(block)
        indoor = self.indoor[area]
        if block.kind == "arch":
            self.undercroft[area][indoor > block.storeys] = block.storeys
            return
        applies = indoor > 0
        if block.kind in CLOSED_KINDS:
            indoor[:] = np.maximum(indoor, block.storeys)
            applies[:] = True
            self.porch[area] = 0
        elif block.kind == "porch":
            self.porch[area] = np.where(indoor > 0, 0, np.maximum(self.porch[area], block.storeys))
            applies = (indoor == 0) | (indoor == block.storeys)

        rise, ridge = roof_of(block.roof, *indoor.shape)
        old, new = self.corners[area], 2 * block.storeys + rise
        higher = 2 * new.sum(axis=-1) + (ridge >= 0) > 2 * old.sum(axis=-1) + (self.ridge[area] >= 0)
        # Roofs cross in valleys where one piece can take the shape; elsewhere the higher roof wins.
        merged = np.maximum(old, new)
        merged = np.where(one_piece_fits(merged)[..., None], merged, np.where(higher[..., None], new, old))
        old[applies] = merged[applies]
        self.roof[area][applies & higher] = ROOFS.index(block.roof)
        self.ridge[area][applies & higher] = ridge[applies & higher]
        self.ridge[area][np.ptp(old, axis=-1) > 0] = -1

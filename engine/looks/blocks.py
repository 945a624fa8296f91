"""Which block each piece takes its look from."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..building.pieces import Pieces
from ..catalogue import CELL, Tag, tagged, turned
from ..massing.blocks import CLOSED_KINDS, Block, unmirrored

if TYPE_CHECKING:
    from ..building.file import Building

_FACES_OUT = tagged(Tag.WALL | Tag.DOOR | Tag.RAIL) & ~tagged(Tag.GABLE)


def blocks_of(building: "Building") -> list[Block]:
    return unmirrored(building.massing.blocks) if building.massing else []


def blocks_at(building: "Building", items: Pieces) -> np.ndarray:
    """The name of the block that each belongs to: the nearest, or the tallest of those that it is in."""
    blocks: Sequence[Block] = [block for block in blocks_of(building) if block.kind in CLOSED_KINDS]
    if not blocks or not building.massing:
        return np.full(len(items), "")
    inward = turned(np.outer(_FACES_OUT[items.classes], [-CELL / 4, 0, 0]), items.turns)
    cells = (items.positions + inward - building.massing.origin)[:, None, :2] / CELL + 0.5
    lows, highs = (np.array([[(b.x0, b.y0), (b.x1, b.y1)][end] for b in blocks]) for end in (0, 1))
    distances = np.linalg.norm(np.maximum(lows - cells, cells - highs).clip(min=0), axis=-1)
    precedence = [block.storeys + 0.5 * (block.kind == "tower") + n / 1000 for n, block in enumerate(blocks)]
    return np.array([block.name for block in blocks])[(distances - np.divide(precedence, 1000)).argmin(axis=1)]

"""The corners of a block that is not square, and the room that they leave for a stair."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .blocks import Block, unmirrored
from .window import Window, beside


def corner_radius(block: Block) -> float:
    """In cells."""
    across = min(block.x1 - block.x0, block.y1 - block.y0)
    return 0 if block.shape == "square" else 1 if block.shape == "chamfered" and across > 2 else across / 2


class StairLimits(NamedTuple):
    narrowed: np.ndarray  # the columns in which only a spiral fits
    bent: np.ndarray  # those in which none does
    entered: np.ndarray  # (turn, x, y): whether a stair could be entered from behind


def stair_limits(blocks: Iterable[Block], window: Window) -> StairLimits:
    """Bending makes a stair too steep. One can keep its shape only in the cells about a corner's centre."""
    narrowed, bent, quarters = np.zeros((3, *window.plan), bool)
    for block in unmirrored(blocks):
        area, radius = window.area(block), corner_radius(block)
        places = np.indices(bent[area].shape) + 0.5
        insets = np.minimum(places, places[:, ::-1, ::-1])
        if block.profile == "tapered":
            # By a wall it would lean as that does.
            narrowed[area] = True
            bent[area] |= insets.min(axis=0) < min(insets.min(axis=0).max(), 1)
        if radius:
            # How far each cell's middle lies beyond the nearest corner's centre.
            beyond = radius - insets
            in_a_corner = (beyond >= 0).all(axis=0)
            narrowed[area] |= in_a_corner
            bent[area] |= in_a_corner & (
                (beyond.max(axis=0) > 0.5) | (radius == 1 and block.shape == "chamfered" and block.area > 4)
            )
            quarters[area] |= (beyond == 0.5).all(axis=0)
    return StairLimits(narrowed, bent, np.stack([~(quarters & beside(bent, turn + 2)) for turn in range(4)]))

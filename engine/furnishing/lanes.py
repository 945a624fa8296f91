"""Runners down the middle of a corridor, one to a cell."""

from collections.abc import Iterator

import numpy as np

from ..catalogue.furniture import Furniture
from .boxes import boxes
from .places import Placed
from .plans import Plan

_LENGTH, _WIDTH = 0.9, 0.38  # of a cell
_IN_LINE = 0.02  # metres


def along_lanes(plan: Plan, entry: Furniture) -> Iterator[tuple[Placed, np.ndarray]]:
    """In each cell that has neighbours along only one axis. Each comes with its box."""
    offsets, bay, (depth, width, height) = plan.middles[:, None] - plan.middles, plan.bay, entry.size
    is_next = abs(abs(offsets) - bay) < 0.2 * bay
    along_x, along_y = ((is_next & (abs(aside) < _IN_LINE)).any(axis=1) for aside in (offsets.imag, offsets.real))
    scale = (round(_LENGTH * bay / depth, 2), round(_WIDTH * bay / width, 2), 1)
    for at, way in zip(plan.middles.tolist(), (along_x + 1j * along_y).tolist(), strict=True):
        if abs(way) == 1:
            yield Placed(entry.name, at, way, 0, scale), boxes(at, way, _LENGTH * bay / 2, _WIDTH * bay / 2, 0, height)

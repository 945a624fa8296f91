"""Door leaves: which doors have them, which way they open, and the room that they sweep."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import turned
from .hosts import HALF_WIDTH, IS_LEAF, LEAF_CLASSES, has_pair, hung_doors
from .swings import reach_of, swings_of

__all__ = ["IS_LEAF", "hung", "swept_areas"]

_HANDLE = 0.08
_HIGHEST = 2.7  # metres, of a leaf in a house


def hung(building: Building) -> Building:
    """With a leaf, or a pair, in each of its doors, in place of those that it had."""
    doors = building.pieces[hung_doors(building)]
    pairs = doors[has_pair(doors, building.grid)]
    first, second = (
        replace(some, classes=LEAF_CLASSES[some.classes, number], elements=np.full(len(some), None))
        for number, some in enumerate((doors, pairs))
    )
    return replace(building, dressing=building.dressing[~IS_LEAF[building.dressing.classes]] + first + second)


def swept_areas(building: Building) -> np.ndarray:
    """(n, 2, 3) low and high corners, in the grid's metres, of boxes that hold the swing of each door in any kit."""
    chosen, grid = hung_doors(building), building.grid
    doors, (outward, _) = building.pieces[chosen], swings_of(building, chosen)
    half_width, hinge, radius = reach_of(doors, grid)
    side, rise = np.where(outward, 1, -1), grid.cell_sizes(doors)[:, 2]
    near = np.column_stack([0 * rise, -half_width - _HANDLE, -rise / 2])
    far = np.column_stack([side * (hinge + radius), half_width + _HANDLE, rise * (_HIGHEST / 3 - 0.5)])
    boxes = np.sort(turned(np.stack([near, far], axis=1), doors.turns[:, None]), axis=1) + grid.centres(doors)[:, None]
    return boxes[HALF_WIDTH[doors.classes] > 0]

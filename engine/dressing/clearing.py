"""Rubble and bushes give way to dressing, so that a change of condition moves no silo or fence."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import class_mask
from .space import IS_RULED, Space, Taken, boxes_of_items, items_of

# Grass, weeds and snow may lie round a thing's foot.
_IS_BULKY = class_mask("rubble_heap", "wild_bush", "litter", "dead_tree", "standing_lamp")
_FILLED = 0.85  # of its box, as each is round


def cleared(building: Building) -> Building:
    """Without the traces of its conditions that are in its dressing's place."""
    dressing, grid = building.dressing, building.grid
    bulky, ruled = _IS_BULKY[dressing.classes], IS_RULED[dressing.classes]
    if not bulky.any() or not ruled.any():
        return building
    space, traces = Space(), dressing[bulky]
    space.take(boxes_of_items(items_of(dressing[ruled], grid), grid.wall / 2), Taken.DRESSING)
    half, kept = _FILLED * traces.half_extents(), ~bulky
    kept[bulky] = space.is_free(grid.to_metres(np.stack([traces.positions - half, traces.positions + half], axis=1)))
    return replace(building, dressing=dressing[kept])

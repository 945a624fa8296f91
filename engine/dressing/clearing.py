"""Rubble and bushes give way to dressing, so that a change of condition moves no dressing."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import class_mask
from ..catalogue.dressing import DRESSING
from .kinds import ENCLOSURES
from .space import Space, Taken, boxes_of_items, items_of

# Grass, weeds and snow may lie round a thing's foot, and anything round a fence.
_IS_BULKY = class_mask("rubble_heap", "wild_bush", "litter", "dead_tree", "standing_lamp")
_IS_SOLID = class_mask(*(entry.name for entry in DRESSING if entry.kind not in ENCLOSURES))
# A heap's loose stones lie beyond its box.
_REACH = np.where(class_mask("rubble_heap"), 1.5, 1)


def cleared(building: Building) -> Building:
    """Without the traces of its conditions that are in its dressing's place."""
    dressing, grid = building.dressing, building.grid
    bulky, solid = _IS_BULKY[dressing.classes], _IS_SOLID[dressing.classes]
    if not bulky.any() or not solid.any():
        return building
    space, traces = Space(), dressing[bulky]
    space.take(boxes_of_items(items_of(dressing[solid], grid), grid.wall / 2), Taken.DRESSING)
    half, kept = _REACH[traces.classes, None] * traces.half_extents(), ~bulky
    kept[bulky] = space.is_free(grid.to_metres(np.stack([traces.positions - half, traces.positions + half], axis=1)))
    return replace(building, dressing=dressing[kept])

"""The piece classes, as conditions tell them apart."""

import numpy as np

from ..catalogue import IS_ROOF, IS_SLAB, PIECE_CLASSES, Tag, class_mask, tagged
from ..catalogue.traces import TRACES

_IN_SLOT = np.array([bool(entry.fills and entry.surface) for entry in PIECE_CLASSES])
PLACES = np.array([entry.place for entry in PIECE_CLASSES])

IS_TRACE = class_mask(*(entry.name for entry in TRACES))
# Uprights and sheets bear the building, and break bit by bit. All else is attached to them.
IS_POST = _IN_SLOT & tagged(Tag.COLUMN) & (PLACES == "corner")
IS_PANEL = _IN_SLOT & tagged(Tag.WALL | Tag.DOOR | Tag.RAIL) & (PLACES == "side")
IS_SHEET = _IN_SLOT & (IS_ROOF | IS_SLAB) & np.isin(PLACES, ("cell", "floor"))
IS_GABLE, IS_ARCH, IS_WINDOW, IS_RAIL = map(tagged, (Tag.GABLE, Tag.ARCH, Tag.WINDOW, Tag.RAIL))
IS_PIERCED = IS_PANEL & tagged(Tag.WINDOW | Tag.DOOR | Tag.ARCH)
IS_INNER = np.array([any("partition" in fill.roles for fill in entry.fills) for entry in PIECE_CLASSES])
IS_OUTER_WALL = IS_PANEL & tagged(Tag.WALL | Tag.DOOR) & ~IS_INNER
IS_DORMER = class_mask("dormer", "low_dormer")
IS_MAIN_DOOR, IS_BLANK, IS_FALSE_FRONT = map(class_mask, ("main_door", "wall", "false_front"))

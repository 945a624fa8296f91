"""What furniture means to a picture: where its lamps shine, and how little of it shows from outside."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import CLASS_NAMES, IS_WALL, class_mask
from ..catalogue.furniture import ENTRIES
from ..conditions import strengths_of
from ..looks.painting import finishes_of
from . import IS_FURNITURE, style_of
from .sides import is_broken

_GIVES_LIGHT = class_mask(*(name for name, entry in ENTRIES.items() if entry.light))
_IS_AT_A_WINDOW = class_mask("curtains", "blind")
_IS_SEEN_THROUGH = class_mask("shop_window", "curtain_wall", "ribbon_window")


def lights_of(building: Building) -> list[tuple[str, tuple[float, ...]]]:
    """The class of each lamp that has a real light, and its place in the grid's metres. A deserted house is dark."""
    strengths = strengths_of(building)
    if not building.look.get("lights") or (strengths.keys() & {"abandoned", "ruined"} and "lit" not in strengths):
        return []
    lamps = building.dressing[_GIVES_LIGHT[building.dressing.classes]]
    names = [CLASS_NAMES[index] for index in lamps.classes.tolist()]
    heights = np.array([(ENTRIES[name].light or (0, 0))[0] for name in names]) * lamps.scales[:, 2]
    places = building.grid.centres(lamps) + lamps.matrices()[:, :, 2] * heights[:, None]
    return list(zip(names, map(tuple, places.round(2).tolist()), strict=True))


def as_seen_from_outside(building: Building) -> Building:
    """With no furniture but its curtains, unless it is broken open, lit from within, or has walls of glass."""
    items, pieces, style = building.dressing, building.pieces, style_of(building)
    hidden = (IS_FURNITURE & ~_IS_AT_A_WINDOW)[items.classes]
    if not hidden.any() or is_broken(building) or lights_of(building) or _IS_SEEN_THROUGH[pieces.classes].any():
        return building
    finishes, _ = finishes_of(building, pieces[IS_WALL[pieces.classes]], style.name)
    if any(each.on(style).material("wall").relief == "curtain" for each in finishes):
        return building
    return replace(building, dressing=items[~hidden], ruled_dressing=None)

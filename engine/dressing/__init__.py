"""Dressing: what hangs on a building's pieces or stands beside them, placed by rule."""

from dataclasses import replace

from ..building.file import Building
from ..catalogue import class_mask
from ..catalogue.skirts import SKIRTS
from ..doors import hung
from ..errors import MansardError
from ..own_kits.supplies import with_kit_props
from ..shaping.skirts import skirts_of
from .clearing import cleared
from .finding import dressing_found
from .habits import wanted_dressing
from .lettering import MAX_DENSITY, check_dressing_look, lettering_of
from .placing import place
from .plot import Plot
from .space import IS_RULED, as_pieces

__all__ = ["check_dressing_look", "cleared", "dressed", "dressed_on_the_level", "dressing_found"]

_IS_RENEWED = IS_RULED | class_mask(*(entry.name for entry in SKIRTS))


def dressed(building: Building, built_type: str | None, density: float = 1.0) -> Building:
    """With new dressing and door leaves, and set down on its site."""
    # Here, since a site's groundworks are written in terms of dressing.
    from ..site.siting import sited

    return sited(dressed_on_the_level(building, built_type, density))


def dressed_on_the_level(building: Building, built_type: str | None, density: float) -> Building:
    """From its brief, its type, its style and its seed. Traces stay where there is room."""
    if not 0 <= density <= MAX_DENSITY:
        raise MansardError(f"The density of dressing must be from 0 to {MAX_DENSITY:g}, not {density!r}")
    parts = with_kit_props(building, wanted_dressing(building, built_type, density), density)
    dressing = skirts_of(building) + building.dressing[~_IS_RENEWED[building.dressing.classes]]
    if parts and len(building.pieces) and building.massing and building.massing.cells.storeys.any():
        plot = Plot(building, building.massing)
        for part in parts:
            place(plot, part, (built_type, building.kit), density)
        dressing = as_pieces(plot.items, building.grid) + dressing
    ours = {"density": density, "lettering": lettering_of(building.brief or {}, built_type)}
    return hung(cleared(replace(building, dressing=dressing, look=building.look | ours)))

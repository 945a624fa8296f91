"""A caption from a building's pieces alone."""

from pathlib import Path

import numpy as np

from ...engine.brief.traits import Traits, caption
from ...engine.building.file import read_building
from ...engine.editing.measuring import measure_building
from ...engine.errors import MansardError
from .scheme import Unusable

_COTTAGE_CELLS, _ROW_DEPTH = 30, 5


def _type_of(traits: Traits, storeys: np.ndarray) -> str:
    """By the marks that the paper's scheme gives each type."""
    cells = np.argwhere(storeys > 0)
    depth, length = sorted(np.ptp(cells, axis=0) + 1) if len(cells) else (0, 0)
    count = int(traits["storeys"])
    rules = {
        "castle": traits.get("battlements") == "yes" or (traits["towers"] == "yes" and count <= 5),
        "skyscraper": count > max(7, length * 0.8),
        "courtyard": traits["courtyard"] == "yes" and count <= 3,
        "cottage": len(cells) <= _COTTAGE_CELLS and count <= 2,
        "townhouse": depth <= _ROW_DEPTH and length >= 1.6 * depth and 1 < count <= 5,
        "apartment": count > 3,
    }
    return next((name for name, holds in rules.items() if holds), "mansion")


def geometry_caption(path: Path) -> str:
    try:
        traits, cells = measure_building(read_building(path))
    except MansardError as error:
        raise Unusable(str(error)) from error
    return caption(traits | {"type": _type_of(traits, cells.indoor)})

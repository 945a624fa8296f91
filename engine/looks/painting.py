"""Which finish each piece of a building has."""

import numpy as np

from ..brief.look import finish_of
from ..building.file import Building
from ..building.pieces import Pieces
from .finish import Finish


def finishes_of(building: Building, items: Pieces, kit: str) -> tuple[list[Finish], np.ndarray]:
    """The distinct finishes, and which of them each of some pieces or dressing has."""
    return [finish_of(building.brief, kit)], np.zeros(len(items), int)


def painted(building: Building, built_type: str | None) -> Building:
    """With the look that its brief asks for, and the seed's choice of what that leaves open."""
    return building

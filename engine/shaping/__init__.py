"""Shapes that the square lattice lacks: round plans, curved roofs, any pitch, tapers and jetties."""

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from .bend import NO_BEND, Bend


def bends_of(building: Building, items: Pieces) -> tuple[list[Bend], np.ndarray]:
    """The distinct bends, and which of them each of some pieces or dressing has."""
    return [NO_BEND], np.zeros(len(items), int)

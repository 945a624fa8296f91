"""Age, ruin and weather. They change how pieces look and add dressing, so each can be taken off again."""

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from .damage import NO_DAMAGE, Damage


def damages_of(building: Building, items: Pieces) -> tuple[list[Damage], np.ndarray]:
    """The distinct damages, and which of them each of some pieces or dressing has."""
    return [NO_DAMAGE], np.zeros(len(items), int)


def traces_on(building: Building) -> Pieces:
    """The dressing that its conditions bring."""
    return NO_PIECES

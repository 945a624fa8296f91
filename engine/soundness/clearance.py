"""Which pieces are in each other's place, and which new ones have room."""

import numpy as np

from ..building.contact import clashes, point_keys, touching_pairs
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_ROOF, class_mask, mask_of
from ..catalogue.fittings import FLUES

_IS_FLUE = class_mask(*FLUES.values())


def in_one_place(pieces: Pieces, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Which of some pairs clash. A flue is meant to pass through a roof."""
    flue, roof = _IS_FLUE[pieces.classes], IS_ROOF[pieces.classes]
    return clashes(pieces, first, second) & ~(flue[first] & roof[second] | roof[first] & flue[second])


def with_room(new: Pieces, kept: Pieces) -> np.ndarray:
    """A mask of the new pieces that are in no kept piece's place."""
    cells, own = (np.rint(pieces.positions / (2 * CELL)) for pieces in (kept, new))
    around = np.unique(own, axis=0)[:, None] + np.indices((3, 3, 3)).reshape(3, -1).T - 1
    both = new + kept[np.isin(point_keys(cells), point_keys(around))]
    first, second = touching_pairs(both.positions, both.half_extents())
    blocked = first[(first < len(new)) & (second >= len(new)) & in_one_place(both, first, second)]
    return ~mask_of(blocked, len(new))

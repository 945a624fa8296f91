"""Which new pieces have room among those that stand."""

import numpy as np

from ..building.contact import clashes, point_keys, touching_pairs
from ..building.pieces import Pieces
from ..catalogue import CELL, mask_of


def with_room(new: Pieces, kept: Pieces) -> np.ndarray:
    """A mask of the new pieces that are in no kept piece's place."""
    cells, own = (np.rint(pieces.positions / (2 * CELL)) for pieces in (kept, new))
    around = np.unique(own, axis=0)[:, None] + np.indices((3, 3, 3)).reshape(3, -1).T - 1
    both = new + kept[np.isin(point_keys(cells), point_keys(around))]
    first, second = touching_pairs(both.positions, both.half_extents())
    blocked = first[(first < len(new)) & (second >= len(new)) & clashes(both, first, second)]
    return ~mask_of(blocked, len(new))

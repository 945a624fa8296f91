"""Where a tiered roof's lower eaves go."""

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS
from ..catalogue.skirts import SKIRTS
from ..massing.cells import OUTSIDE
from ..massing.window import above, beside

# By whether it turns a corner at its left end, plus two for its right.
_CLASSES = np.array([CLASS_INDEX[entry.name] for entry in SKIRTS])


def skirts_of(building: Building) -> Pieces:
    """Round every storey of a tiered block but its last, wherever there is open air above and below."""
    massing, skirts = building.massing, NO_PIECES
    if not massing or not (tiered := [block for block in massing.blocks if block.roof == "tiered"]):
        return skirts
    cells = massing.cells
    walls, air = cells.inside & above(cells.inside), (cells.use == OUTSIDE) & above(cells.use == OUTSIDE)
    for turn in range(4):
        hung = walls & beside(air, turn) & cells.window.covered_by(tiered)[..., None]
        left, right = (beside(air, turn + side) for side in (1, 3))
        places = np.argwhere(hung) + np.array([*cells.window[:2] + DIRECTIONS[turn] / 2, 1])
        classes = _CLASSES[(left + 2 * right)[hung]]
        skirts += Pieces.upright(classes, places * CELL + massing.origin, np.full(len(places), turn))
    return skirts

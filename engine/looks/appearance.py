"""All that decides how each piece, and each item of dressing, is drawn."""

from typing import NamedTuple

import numpy as np

from ..building.contact import point_keys
from ..building.file import Building
from ..building.grid import SIZE_STEP, Size
from ..building.pieces import Pieces
from ..catalogue import CLASS_NAMES
from ..conditions import damages_of
from ..conditions.damage import NO_DAMAGE, Damage
from ..shaping import bends_of
from ..shaping.bend import NO_BEND, Bend
from .finish import NO_FINISH, Finish
from .painting import finishes_of
from .variants import own_variants, variants_of


class Appearance(NamedTuple):
    class_name: str
    variant: int
    size: Size  # of the cell that it stands in
    finish: Finish = NO_FINISH
    bend: Bend = NO_BEND
    damage: Damage = NO_DAMAGE


def items_of(building: Building) -> Pieces:
    """Its pieces, then its dressing."""
    return building.pieces + building.dressing


def appearances_of(building: Building, kit: str, rising: bool = False) -> tuple[list[Appearance], np.ndarray]:
    """The distinct ones in one of our kits, and which of them each item has. A `rising` building lacks pieces."""
    items, grid = items_of(building), building.grid
    of_pieces = (own_variants if rising else variants_of)(building.pieces)
    variants, cells = np.append(of_pieces, own_variants(items)[len(of_pieces) :]), grid.fit(items)[0]
    (finishes, finish), (bends, bend) = finishes_of(building, items, kit), bends_of(building, items)
    damages, damage = damages_of(building, items)
    rows = np.column_stack([items.classes, variants, point_keys(np.rint(cells / SIZE_STEP)), finish, bend, damage])
    distinct, firsts, which = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    return [
        Appearance(CLASS_NAMES[index], variant, grid.size(cell), finishes[finish], bends[bend], damages[damage])
        for (index, variant, _, finish, bend, damage), cell in zip(distinct.tolist(), cells[firsts], strict=True)
    ], which.ravel()

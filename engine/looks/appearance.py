"""All that decides how each piece, and each item of dressing, is drawn."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from .. import steps
from ..building.contact import point_keys
from ..building.file import Building
from ..building.grid import SIZE_STEP, Size
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, CLASS_NAMES, PIECE_CLASSES, Tag, class_mask
from ..conditions import damages_of
from ..conditions.damage import GONE, NO_DAMAGE, Damage
from ..doors.fitting import Hanging, hanging_of
from ..shaping import bends_of
from ..shaping.bend import NO_BEND, Bend
from .finish import NO_FINISH, Finish
from .linings import lined_finishes_of
from .materials import MATERIALS
from .narrowing import narrowed
from .variants import HEEDED, Variant, own_variants, variants_of

_IS_RUBBLE, _BY_RUBBLE = class_mask("rubble_heap"), CELL * np.array([0.9, 0.9, 0.6])
_ANY_CELL = Size(3.0, 3.0, 3.0)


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


def _of_a_leaf(door: Appearance, index: int, swing: int, storeys: int, is_buried: bool) -> Appearance:
    """It is made and bent as its door is, and falls when the wall over it does, or rubble lies against it."""
    finish, damage = door.finish.unlined, door.damage
    if storeys > 1:
        finish = Finish.of(forms={"door_storeys": storeys}).over(finish)
    is_lost = is_buried or damage.gone or damage.tops or damage.panes == "gone"
    damage = GONE if is_lost else Damage(panes=damage.panes, seed=damage.seed * bool(damage.panes))
    bend = door.bend._replace(overhang=0.0, shoulder=())
    return Appearance(CLASS_NAMES[index], door.variant & int(HEEDED[index]) | swing, door.size, finish, bend, damage)


def _with_leaves(
    building: Building, hanging: Hanging, appearances: list[Appearance], which: np.ndarray
) -> tuple[list[Appearance], np.ndarray]:
    leaves = np.flatnonzero(hanging.hosts >= 0)
    hosts = hanging.hosts[leaves]
    classes, places = building.dressing.classes, building.dressing.positions
    buried = (np.abs(places[leaves, None] - places[_IS_RUBBLE[classes]]) < _BY_RUBBLE).all(axis=2).any(axis=1)
    rows = np.column_stack([which[hosts], classes[leaves], hanging.swings[hosts], hanging.storeys[hosts], buried])
    distinct, own = np.unique(rows, axis=0, return_inverse=True)
    which[len(building.pieces) + leaves] = len(appearances) + own.ravel()
    return appearances + [_of_a_leaf(appearances[door], *rest) for door, *rest in distinct.tolist()], which


def _narrowed(appearance: Appearance) -> Appearance:
    """Less what cannot change it, so that more pieces and buildings share its mesh."""
    entry = PIECE_CLASSES[CLASS_INDEX[appearance.class_name]]
    appearance = appearance._replace(finish=narrowed(appearance.finish, entry))
    if Tag.FURNITURE in entry.tags:
        return appearance._replace(size=_ANY_CELL)
    walls = dict(appearance.finish.materials).get("wall")
    if not (walls and MATERIALS[walls].has_bond):
        appearance = appearance._replace(variant=appearance.variant & ~int(Variant.SHIFTED))
    return appearance


def _merged(appearances: list[Appearance], which: np.ndarray) -> tuple[list[Appearance], np.ndarray]:
    used, which = np.unique(which, return_inverse=True)
    numbers: dict[Appearance, int] = {}
    renumbered = [numbers.setdefault(_narrowed(appearances[each]), len(numbers)) for each in used.tolist()]
    return list(numbers), np.array(renumbered, int)[which]


def appearing(
    building: Building, kit: str, rising: bool = False, only: np.ndarray | None = None
) -> Generator[None, None, tuple[list[Appearance], np.ndarray]]:
    """The distinct ones in one of our kits, and which of them each item has. A `rising` building lacks pieces.

    `only` has the indices of the items to tell of, for a preview, in which doors draw their own leaves.
    """
    items, grid, pieces = items_of(building), building.grid, building.pieces
    of_pieces = (own_variants if rising else variants_of)(pieces)
    land = pieces.positions[:, 2].min() if len(pieces) else None
    hanging = hanging_of(building) if only is None else None
    variants = np.append(of_pieces | (hanging.flags if hanging else 0), own_variants(building.dressing, land))
    if only is not None:
        items, variants = items[only], variants[only]
    cells = grid.fit(items)[0]
    yield
    finishes, finish = lined_finishes_of(building, items, kit)
    yield
    bends, bend = bends_of(building, items)
    yield
    damages, damage = damages_of(building, items)
    rows = np.column_stack([items.classes, variants, point_keys(np.rint(cells / SIZE_STEP)), finish, bend, damage])
    distinct, firsts, which = np.unique(rows, axis=0, return_index=True, return_inverse=True)
    appearances = [
        Appearance(CLASS_NAMES[index], variant, grid.size(cell), finishes[finish], bends[bend], damages[damage])
        for (index, variant, _, finish, bend, damage), cell in zip(distinct.tolist(), cells[firsts], strict=True)
    ]
    if hanging:
        appearances, which = _with_leaves(building, hanging, appearances, which.ravel())
    return _merged(appearances, which.ravel())


def appearances_of(
    building: Building, kit: str, rising: bool = False, only: np.ndarray | None = None
) -> tuple[list[Appearance], np.ndarray]:
    return steps.finish(appearing(building, kit, rising, only))

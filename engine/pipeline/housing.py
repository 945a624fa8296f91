"""A new building's rooms: where its doors will be, the plan, and a larger massing if the rooms need one."""

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random

import numpy as np

from ..brief.document import Brief
from ..building.grid import Grid
from ..building_types.declaration import BuildingType
from ..catalogue import DIRECTIONS, Tag
from ..fittings import fit
from ..fittings.shell import Shell
from ..massing import MAX_STOREYS, Access, Block
from ..massing.blocks import ENTRANCES, unmirrored
from ..rooms.allocation import Shortage
from ..rooms.areas import Doors
from ..rooms.planning import entrances_of
from ..slots.order import SlotOrder
from ..slots.states import FIRST_ROLE, IS_FACADE, Slot
from .conforming.draft import Draft
from .conforming.scaling import cells_across, resize

_WITH_DOORS = ("hangar door", "barn door", "garage", "loading dock", "door", "outside stair")
_CROWDED = 1.1
_LEAST_GROWTH, _WORTH_A_STOREY = 1.15, 1.5  # of the floor area
_MANY_STOREYS = 4  # a type that has so many may have any number
_LONGEST = 2.2  # times its other side, beyond which a building grows across


def foreseen_doors(order: SlotOrder, parts: Sequence[Brief]) -> Doors:
    """The fittings come after the façades, but their doors go by the massing alone. So they are tried on bare walls."""
    if not (parts := [part for part in parts if part["kind"] in _WITH_DOORS]):
        return entrances_of(order)
    bare = np.where(IS_FACADE[order.roles], Slot.WALL, order.roles * (order.roles < FIRST_ROLE))
    pieces = order.pieces(bare)[0]
    fit(shell := Shell(pieces, order, np.ones(len(pieces), bool)), parts)
    cells = (shell.points[:, :2] - DIRECTIONS[shell.turns]) // 2
    table = np.column_stack([cells, shell.turns, shell.storey])
    garages, others = shell.holds("garage_door"), shell.has(Tag.DOOR) | shell.holds("loading_dock")
    garages, others = ([Access("door", *row) for row in table[bays].tolist()] for bays in (garages, others))
    return Doors([way for way in shell.access() if way.kind in ENTRANCES], garages, others)


def is_short(shortage: Shortage) -> bool:
    return bool(shortage.unplaced or shortage.lacking or shortage.crowding > _CROWDED)


def enlarged(
    blocks: Sequence[Block], grid: Grid, brief: Brief, kind: BuildingType, shortage: Shortage, storeys: int
) -> tuple[tuple[Block, ...], int | None] | None:
    """Larger blocks, or else a number of storeys to have; None if the brief leaves no way to grow."""
    draft = Draft(tuple(dict.fromkeys(unmirrored(blocks))), grid, brief, kind, Random(0), lambda each: each)
    growth, usual = max(shortage.crowding, _LEAST_GROWTH), max(kind.storeys)
    free = [key not in brief and "units" not in brief and brief.get("size") != "small" for key in ("width", "depth")]
    has_size = not all(free)
    most = usual if has_size or (usual < _MANY_STOREYS and not kind.stacked) else min(3 * usual, MAX_STOREYS)
    may_rise = storeys < most and not brief.keys() & {"storeys", "rise", "height"}
    if may_rise and (growth > _WORTH_A_STOREY or not any(free) or (kind.stacked and storeys < usual + 2)):
        return draft.blocks, min(max(ceil(storeys * sqrt(growth)), storeys + 1), most)
    if not any(free):
        return None
    counts = list(cells_across(draft))
    area = growth * counts[0] * counts[1]
    together = all(free) and (draft.is_curved or kind.stacked or brief.get("plan") == "square")
    ratio = min(counts[0] / counts[1], _LONGEST)
    while counts[0] * counts[1] < area:
        axis = int(counts[0] / counts[1] > ratio) if all(free) else free.index(True)
        counts = [count + (together or n == axis) for n, count in enumerate(counts)]
    before = draft.blocks
    resize(draft, *counts)
    return (draft.blocks, None) if draft.blocks != before else None

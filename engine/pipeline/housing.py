"""A new building's rooms: where its doors will be, the plan, and a larger massing if the rooms need one."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, sqrt
from random import Random

import numpy as np

from ..brief.document import Brief
from ..brief.ground import Ground, bounds_of, centred, ground_of, placed, size_in_cells
from ..brief.roles import UNIT
from ..building.grid import Grid
from ..building_types.declaration import BuildingType
from ..catalogue import DIRECTIONS, Tag
from ..fittings import fit
from ..fittings.shell import Shell
from ..massing import MAX_STOREYS, REACH, Access, Block
from ..massing.blocks import CLOSED_KINDS, ENTRANCES, unmirrored
from ..massing.purposes import PURPOSES
from ..rooms.allocation import Shortage
from ..rooms.areas import Doors
from ..rooms.planning import entrances_of
from ..slots.order import SlotOrder
from ..slots.states import FIRST_ROLE, IS_FACADE, Slot
from .conforming.draft import Draft, roofed
from .conforming.scaling import cells_across, resize

_WITH_DOORS = ("hangar door", "barn door", "garage", "loading dock", "door", "outside stair")
_CROWDED, _WITH_CORRIDORS, _DEEPEST_ANNEX = 1.1, 1.3, 3
_LEAST_GROWTH, _WORTH_A_STOREY = 1.15, 1.5  # of the floor area
_MOSTLY_OPEN = 5  # cells under a roof, for each that is closed in
_MANY_STOREYS = 4  # a type that has so many may have any number
_LONGEST = 1.7  # times its other side, beyond which a building grows across


def foreseen_doors(order: SlotOrder, parts: Sequence[Brief]) -> Doors:
    """The fittings come after the façades, but their doors go by the massing alone. So they are tried on bare walls."""
    if not (parts := [part for part in parts if part["kind"] in _WITH_DOORS]):
        return entrances_of(order)
    bare = np.where(IS_FACADE[order.roles], Slot.WALL, order.roles * (order.roles < FIRST_ROLE))
    pieces = order.pieces(bare)[0]
    fit(shell := Shell(pieces, order, np.ones(len(pieces), bool)), parts)
    cells = (shell.points[:, :2] - DIRECTIONS[shell.turns]) // 2
    table = np.column_stack([cells, shell.turns, shell.storey])
    masks = shell.holds("garage_door"), shell.has(Tag.DOOR) | shell.holds("loading_dock")
    garages, others = ([Access("door", *row) for row in table[bays].tolist()] for bays in masks)
    return Doors([way for way in shell.access() if way.kind in ENTRANCES], garages, others)


def as_a_row(blocks: tuple[Block, ...], brief: Brief, kind: BuildingType) -> tuple[Block, ...]:
    """A terrace's blocks are separate houses, each with its door and stair, unless the brief speaks of one."""
    if kind.family != "home" or not kind.doors_in_a_row or brief.keys() & {"units", "rooms", "plan", "parts"}:
        return blocks
    main = blocks[0]
    houses = [b for b in blocks if b.kind == "body" and b.y1 == main.y1 and b.x1 - b.x0 > 1 < b.y1 - b.y0]
    houses.sort(key=lambda block: block.x0)
    if len(houses) < 2 or any(left.x1 != right.x0 for left, right in pairwise(houses)):
        return blocks
    return tuple(b._replace(name=f"{UNIT} {houses.index(b) + 1}") if b in houses else b for b in blocks)


def is_short(shortage: Shortage) -> bool:
    return bool(shortage.unplaced or shortage.lacking or shortage.crowding > _CROWDED)


def _closed(draft: Draft) -> Ground:
    return ground_of(*(block for block in draft.blocks if block.kind in CLOSED_KINDS))


def _annex(draft: Draft, shortage: Shortage, free: Sequence[bool]) -> Block | None:
    """A low range along a tall hall, which stays whole. It goes where the least is in its way."""
    areas = (PURPOSES[kind].areas[1] for kind in (*shortage.unplaced, *shortage.lacking))
    cells = max(ceil(_WITH_CORRIDORS * sum(areas) / draft.grid.bay**2), 4)
    main, built, closed, choices = draft.main, ground_of(*draft.blocks), _closed(draft), []
    for axis, sign in ((0, -1), (0, 1), (1, -1)):
        low, high = (main.x0, main.x1) if axis else (main.y0, main.y1)
        length = min(high - low, ceil(cells / 2))
        start = (low + high - length) // 2 if axis else low
        inner = [cell[axis] for cell in closed if start <= cell[1 - axis] < start + length]
        # It reaches in to the hall, past whatever stands between.
        depth, wall = min(ceil(cells / length), _DEEPEST_ANNEX), min(inner) if sign < 0 else max(inner) + 1
        across = (wall - depth, (main.x0, main.y0)[axis]) if sign < 0 else (main.x1, wall + depth)
        block = draft.new("body", (start, start + length, *across) if axis else (*across, start, start + length), 1)
        x0, x1, y0, y1 = bounds_of(built | ground_of(block))
        if free[axis] and max(x1 - x0, y1 - y0) <= 2 * REACH:
            choices.append((len(ground_of(block) & built) + 3 * len(ground_of(block) & built - closed), block))
    return roofed(min(choices)[1], draft.form) if choices else None


def enlarged(
    blocks: Sequence[Block], grid: Grid, brief: Brief, kind: BuildingType, shortage: Shortage, storeys: int
) -> tuple[tuple[Block, ...], int | None] | None:
    """Larger blocks, or else a number of storeys to have; None if the brief leaves no way to grow."""
    draft = Draft(tuple(dict.fromkeys(unmirrored(blocks))), grid, brief, kind, Random(0), lambda each: each)
    growth, usual = max(shortage.crowding / sqrt(_CROWDED), _LEAST_GROWTH), max(kind.storeys)
    free = [key not in brief and "units" not in brief for key in ("width", "depth")]
    has_size = not all(free) or "size" in brief
    most = usual if has_size or (usual < _MANY_STOREYS and not kind.stacked) else min(3 * usual, MAX_STOREYS)
    may_rise = storeys < most and not brief.keys() & {"storeys", "rise", "height"}
    if may_rise and (growth > _WORTH_A_STOREY or not any(free) or (kind.stacked and storeys < usual + 2)):
        return draft.blocks, min(max(ceil(storeys * sqrt(growth)), storeys + 1), most)
    if not any(free):
        return None
    if draft.main.kind == "hall" and draft.main.storeys > 1 and (annex := _annex(draft, shortage, free)):
        return centred((*draft.blocks, annex)), None
    before, main = draft.blocks, draft.main
    is_open = all(free) and len(ground_of(*before)) > _MOSTLY_OPEN * len(_closed(draft))
    counts = list(size_in_cells(main) if is_open else cells_across(draft))
    area = growth * counts[0] * counts[1]
    together = all(free) and (draft.is_curved or kind.stacked or brief.get("plan") == "square")
    ratio = min(counts[0] / counts[1], _LONGEST)
    while counts[0] * counts[1] < area:
        axis = int(counts[0] / counts[1] > ratio) if all(free) else free.index(True)
        counts = [count + (together or n == axis) for n, count in enumerate(counts)]
    if is_open:
        # A pavilion's roof stays as it is, and its one closed block grows out behind it.
        width, depth = (min(count, REACH) for count in counts)
        left = (main.x0 + main.x1 - width) // 2
        edges = left, left + width, main.y1 - depth, main.y1
        return centred((placed(main, edges), *before[1:])), None
    resize(draft, *counts)
    return (centred(draft.blocks), None) if draft.blocks != before else None

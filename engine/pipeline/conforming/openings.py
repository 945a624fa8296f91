"""The slots that a part made of blocks needs filled in one way, whatever was sampled there."""

from dataclasses import replace

import numpy as np

from ...brief.block_parts import BlockPart, parts_among
from ...brief.document import Brief
from ...brief.ground import Ground, ground_of
from ...brief.roles import OVERHANG
from ...massing.blocks import unmirrored
from ...procedural.colonnades import arch
from ...slots.legality import Legality
from ...slots.order import SlotOrder
from ...slots.states import ARCHES, DOORS, LEGAL, Slot
from .rows import party_walls


def _by(order: SlotOrder, roles: tuple[int, ...], ground: Ground, step: int) -> np.ndarray:
    """The slots of these roles that have some ground behind (-1) or ahead of (1) them."""
    slots, window = np.flatnonzero(np.isin(order.roles, roles)), order.cells.window
    x, y, _ = order.cells_beside(slots, step)
    return (
        slots[[(u + window.x, v + window.y) in ground for u, v in zip(x.tolist(), y.tolist(), strict=True)]]
        if len(slots)
        else slots
    )


def _posts(order: SlotOrder, ground: Ground) -> np.ndarray:
    corners = {(2 * x + dx, 2 * y + dy) for x, y in ground for dx in (-1, 1) for dy in (-1, 1)}
    slots = np.flatnonzero(order.roles == Slot.POST)
    return slots[np.array([(x, y) in corners for x, y, _ in order.points[slots].tolist()], bool)]


def _asked(order: SlotOrder, brief: Brief, kind: str) -> list[tuple[Brief, list[BlockPart]]]:
    asks = [ask for ask in brief.get("parts", ()) if ask["kind"] == kind]
    parts = parts_among(tuple(unmirrored(order.massing.blocks)), kind) if asks else []
    return [(ask, [each for each in parts if ask.get("side") in (None, *each.sides)]) for ask in asks]


def _colonnades(order: SlotOrder, states: np.ndarray, brief: Brief) -> None:
    sides = (Slot.PORCH_SIDE, Slot.ARCADE)
    arched = _asked(order, brief, "arcade")
    plain = [(ask, places) for ask, places in _asked(order, brief, "columns") if ask.get("count") != 0]
    for place in (
        each
        for ask, places in (*plain, *arched)
        if ask["kind"] == "columns" or ask.get("count") == 0
        for each in places
    ):
        own = _by(order, sides, place.ground, -1)
        states[own[ARCHES[states[own]]]] = Slot.EMPTY
        states[_by(order, (Slot.LINTEL,), place.ground, -1)] = Slot.BEAM
        states[_posts(order, place.ground)] = Slot.COLUMN
    for ask, places in arched:
        spare = [each for each in places if not any(each in others[:1] for _, others in plain)] or places
        for place in spare[: ask.get("count")]:
            arch(order, states, _by(order, sides, place.ground, -1))


def _gateways(order: SlotOrder, states: np.ndarray) -> None:
    """A passage with no arch at its ends would be a room with two walls missing."""
    if any(block.kind == "arch" for block in order.massing.blocks):
        for gateway in parts_among(tuple(unmirrored(order.massing.blocks)), "gateway"):
            if not ARCHES[states[ends := _by(order, (Slot.ARCADE,), gateway.ground, -1)]].all():
                arch(order, states, ends)


def _overhangs(order: SlotOrder, states: np.ndarray) -> None:
    if ground := ground_of(*(block for block in order.massing.blocks if block.name.startswith(OVERHANG))):
        states[_by(order, (Slot.PORCH_SIDE, Slot.ARCADE), ground, -1)] = Slot.EMPTY
        states[_posts(order, ground)] = Slot.EMPTY


def _terrace_doors(order: SlotOrder, states: np.ndarray, brief: Brief) -> None:
    for ask, terraces in _asked(order, brief, "terrace"):
        for number, terrace in enumerate(terraces):
            doorways = _by(order, (Slot.DOORWAY,), terrace.ground, 1)
            doorways = doorways[order.points[doorways, 2] == 2 * terrace.level + 1]
            if number >= ask.get("count", len(terraces)):
                states[doorways[DOORS[states[doorways]]]] = Slot.WINDOW
            elif len(doorways) and not DOORS[states[doorways]].any():
                states[doorways[len(doorways) // 2]] = Slot.DOOR


def _party_walls(order: SlotOrder, states: np.ndarray) -> None:
    """A partition that would now shut a room off gets a door."""
    walls = party_walls(replace(order.massing, cells=order.cells))
    if not walls.any():
        return
    inner = np.flatnonzero(np.isin(order.roles, (Slot.PARTITION, Slot.GUARD, Slot.STAIR_SIDE)))
    x, y, storey = np.minimum(order.cells_beside(inner, -1), order.cells_beside(inner, 1))
    is_party = walls[order.turns[inner] % 2, x, y, storey] & LEGAL[order.roles[inner], Slot.WALL]
    others = inner[~is_party & (order.roles[inner] == Slot.PARTITION)]
    sampled, states[others], states[inner[is_party]] = states[others], Slot.EMPTY, Slot.WALL
    legality = Legality(order, states)
    for slot, state in zip(others.tolist(), sampled.tolist(), strict=True):
        states[slot] = state if legality.mask(slot)[state] else Slot.DOOR
        legality.record(slot, states[slot])


def conform_slots(order: SlotOrder, states: np.ndarray, brief: Brief) -> None:
    """In place."""
    _colonnades(order, states, brief)
    _gateways(order, states)
    _overhangs(order, states)
    _terrace_doors(order, states, brief)
    _party_walls(order, states)

"""Purposes for rooms that already stand, as those of an older building do."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, cycle, islice
from math import log
from random import Random

import numpy as np

from ..building.file import Building
from ..editing.context import EditContext
from ..massing.blocks import ENTRANCES
from ..massing.purposes import PURPOSES
from ..restyling.dressing import redressed
from ..slots.order import SlotOrder
from ..slots.rooms import with_rooms
from ..slots.states import DOORS, IS_FACADE, WINDOWS, Slot
from . import Room, rooms_in
from .allocation import without
from .areas import behind, flight_of
from .planning import Planner
from .programme import Floor
from .programmes import FLAT, IN_A_FLAT
from .replanning import request_of

_DARK, _WAY_THROUGH, _APART, _TOO_BAD = 6, 20, 3, 6  # costs


class _Standing:
    """What the pieces say of each room."""

    def __init__(self, order: SlotOrder, states: np.ndarray) -> None:
        room, window = order.cells.room, order.cells.window
        self.lit = set(room[order.cells_beside(np.flatnonzero(IS_FACADE[order.roles] & WINDOWS[states]), -1)].tolist())
        doors = np.flatnonzero((order.roles == Slot.PARTITION) & DOORS[states])
        self.links: dict[int, set[int]] = defaultdict(set)
        for one, other in zip(*(room[order.cells_beside(doors, step)].tolist() for step in (-1, 1)), strict=True):
            self.links[one].add(other)
            self.links[other].add(one)
        ways = order.massing.access
        self.entered = {int(room[*at, 0]) for way in ways if way.kind in ENTRANCES for at in behind(way, window)}
        stairs = [(way, storey) for way in ways if way.kind not in ENTRANCES for storey in way.storeys]
        self.arrivals = self.entered | {int(room[*flight_of(way, n, window)[-1], n]) for way, n in stairs}

    def _reached(self, shut: set[int]) -> set[int]:
        reached, waiting = set(), list(self.arrivals)
        while waiting:
            if (number := waiting.pop()) not in reached:
                reached.add(number)
                waiting += () if number in shut else self.links[number]
        return reached

    def is_way_through(self, number: int, private: set[int]) -> bool:
        return number in self.arrivals or self._reached(private | {number}) != self._reached(private)


def _assign(
    rooms: list[Room],
    floor: Floor,
    spare: tuple[str, ...],
    standing: _Standing,
    cell_area: float,
    kinds: dict[int, str],
) -> None:
    """To the rooms of one storey that have none, in `kinds`."""
    waiting = [room for room in rooms if room.number not in kinds]
    private = {room.number for room in rooms if room.number in kinds and PURPOSES[kinds[room.number]].is_private}

    def cost(kind: str, room: Room) -> float:
        purpose, area = PURPOSES[kind], len(room.cells) * cell_area
        partners = {room.number for room in rooms if kinds.get(room.number) == purpose.beside}
        misfit = log(area / purpose.areas[1]) ** 2 + _DARK * (purpose.daylight and room.number not in standing.lit)
        misfit += _APART * bool(partners and not partners & standing.links[room.number])
        return misfit + _WAY_THROUGH * (purpose.is_private and standing.is_way_through(room.number, private))

    for room in [room for room in waiting if room.number in standing.arrivals]:
        width, depth = np.ptp(room.cells, axis=0) + 1
        is_broad = min(width, depth) > 1 and 1.3 * len(room.cells) > width * depth and len(room.cells) > 4
        if floor.hub or room.number in standing.entered or not is_broad:
            kinds[room.number] = floor.hub or ("hall" if room.number in standing.entered else "corridor")
            waiting.remove(room)
    for kind in chain(floor.needs, floor.extras, islice(cycle(floor.repeats), 2 * len(waiting))):
        if waiting and (best := min((cost(kind, room), room) for room in waiting))[0] < _TOO_BAD:
            kinds[best[1].number] = kind
            private |= {best[1].number} if PURPOSES[kind].is_private else set()
            waiting.remove(best[1])
    for room in waiting:
        kinds[room.number] = min(spare, key=lambda kind: cost(kind, room))


def give_purposes(building: Building) -> Building:
    """Each room that has no purpose gets one that suits it and the building's type. No piece changes."""
    context = EditContext(building)
    order = SlotOrder(with_rooms(context.massing, context.pieces))
    planner = Planner(order, building.grid, request_of(building), Random(0), context.origin.tolist())
    standing, programme = _Standing(order, context.occupancy.states_in(order)), planner.programme
    rooms, kinds = rooms_in(order.cells), dict(order.cells.room_kinds)
    for storey in sorted({room.storey for room in rooms}):
        own = [room for room in rooms if room.storey == storey]
        floor = programme.upper if storey else (not rooms[-1].storey and programme.single) or programme.ground
        if FLAT in floor.repeats and IN_A_FLAT.single:
            floor = Floor(repeats=IN_A_FLAT.single.needs)
        if len(rooms) == 1 and programme.tiny:
            floor = programme.tiny
        floor = without(floor, [kinds.get(room.number, "") for room in own], False)
        _assign(own, floor, programme.spare, standing, planner.cell_area / programme.scale, kinds)
    massing = replace(order.massing, cells=replace(order.cells, room_kinds=kinds))
    return redressed(context.building_of(building.pieces, massing))

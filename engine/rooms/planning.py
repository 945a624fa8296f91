"""A building's rooms, planned by rule once its massing, stairs and entrances are known."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

import numpy as np

from ..brief.document import Brief
from ..building.grid import Grid
from ..building_types import TYPES
from ..massing.blocks import ENTRANCES
from ..massing.cells import HALL
from ..massing.purposes import PUBLIC
from ..slots.order import SlotOrder
from ..slots.rooms import numbered
from ..slots.states import IS_INNER
from .allocation import Asks, Share, Shortage, allocate, without
from .areas import Area, Doors, areas_of, cell_sizes
from .board import Board, each_of
from .layout import FloorPlanner, Wants
from .partitions import partition
from .placing import KINDS, Setting
from .programme import Floor, Programme
from .programmes import FLAT, IN_A_FLAT, programme_of, styled

_OUTBUILDING, _TURRET = 4, 9  # cells, at most


@dataclass(frozen=True)
class Request:
    building_type: str | None
    style: str | None = None
    asks: Asks = field(default_factory=dict)
    divides_halls: bool = False  # as a last resort: its partitions are only a storey high


class Plan(NamedTuple):
    order: SlotOrder  # whose cells have the rooms
    states: np.ndarray  # with the inner slots decided
    shortage: Shortage


def asks_of(brief: Brief | None) -> Asks:
    asks: dict[str, int | None] = {}
    for room in (brief or {}).get("rooms", ()):
        asks[room["kind"]] = room.get("count", asks.get(room["kind"]))
    return asks


def entrances_of(order: SlotOrder) -> Doors:
    return Doors([way for way in order.massing.access if way.kind in ENTRANCES])


def outer_slots(order: SlotOrder) -> np.ndarray:
    """The open slots that a plan leaves to the façades."""
    return order.open[~IS_INNER[order.roles[order.open]]]


class Planner:
    def __init__(self, order: SlotOrder, grid: Grid, request: Request, rng: Random, origin: Sequence[float]) -> None:
        self.order, self.request, self.rng = order, request, rng
        self.programme = styled(programme_of(request.building_type), request.style)
        self.sizes, self.board = cell_sizes(order.cells.window, grid, origin), Board(*order.cells.window.plan)
        self.cell_area = float(np.median(np.outer(*self.sizes)[order.cells.indoor > 0])) if order.walkable.any() else 1
        self._planners: dict[tuple[Area, bool], FloorPlanner] = {}
        kind = TYPES.get(request.building_type or "")
        self._is_stacked = bool(kind and kind.stacked)
        is_low = not (order.cells.use[..., 1] == HALL).any()
        self._divides_halls = request.divides_halls or (is_low and any(count != 0 for count in request.asks.values()))
        self.dwellings: dict[int, int] = {}  # by the room's number

    def share(self, storey: int, area: Area, floor: Floor, programme: Programme) -> Share:
        if area.tall and self._divides_halls:
            area, floor = area._replace(tall=0, lofty=area.tall), Floor(hub=programme.tall, open=0.5)
        is_open = bool(floor.open and not area.tall and not area.hosts)
        hall = floor.hub if is_open else "hall"
        floor = without(floor, [programme.tall] * bool(area.tall), False)
        if (area, is_open) not in self._planners:
            setting = Setting(self.board, self.cell_area, programme.scale, programme.lobby)
            self._planners[area, is_open] = FloorPlanner(setting, area, self.rng, is_open)
        planner = self._planners[area, is_open]
        vestibule = planner.vestibule() if is_open and programme.vestibule and hall != "hall" else 0
        return Share(storey, planner, Wants(floor, hall, programme.tall, programme.spare, vestibule=vestibule))

    def floor_for(
        self, storey: int, area: Area, programme: Programme, is_main: bool, alone: bool, is_whole: bool = True
    ) -> Floor:
        """`is_main` is for the largest floor of its storey, and `alone` for one with no living space above it.

        One that is not `is_whole` is an addition to a floor that stands.
        """
        size = (area.cells | sum(area.flights)).bit_count()
        if storey and is_whole and size <= _TURRET and (self._is_stacked or area.towers == area.cells):
            kind = programme.turret[(storey - 1) % len(programme.turret)]
            stores = ("store room",) * (size == _TURRET and kind != "store room")
            return Floor((kind,), stores) if KINDS[kind].is_private else Floor(extras=stores, hub=kind, open=0.6)
        if not storey and not is_main and not area.flights and size <= _OUTBUILDING:
            return Floor(hub="store room", open=1)
        floor = programme.upper if storey else (alone and programme.single) or programme.ground
        if not storey and is_main and is_whole and size <= programme.tiny_cells and programme.tiny:
            floor = programme.tiny if alone else without(programme.tiny, ["bedroom"], True)
        return floor if is_main else floor._replace(needs=(), extras=())

    def shares(self, areas: Sequence[tuple[int, Area]]) -> list[Share]:
        """Of one building, or one house of a row."""
        largest: dict[int, int] = {}
        for storey, area in areas:
            largest[storey] = max(largest.get(storey, 0), area.cells, key=int.bit_count)
        alone = not any(storey and area.cells & ~area.towers for storey, area in areas)
        floors = (self.floor_for(n, area, self.programme, area.cells == largest[n], alone) for n, area in areas)
        return self.with_flats(
            self.share(*each, floor, self.programme) for each, floor in zip(areas, floors, strict=True)
        )

    def with_flats(self, shares: Iterable[Share]) -> list[Share]:
        """Each flat becomes a floor of its own, and what is left is cut down to the rooms that all of them share."""
        result, programme = [], styled(IN_A_FLAT, self.request.style)
        for share in shares:
            if FLAT not in share.wants.floor.repeats:
                result.append(share)
                continue
            rooms, whole = share.layout.rooms, share.planner.area
            common = [room for room in rooms if KINDS[room.kind].passage == PUBLIC]
            result.append(replace(share, common=common))
            ways = self.board.around(sum(room.cells for room in common) & whole.cells | whole.hosts)
            for room in (room for room in rooms if room not in common):
                area = whole.part(room.cells)
                area = area._replace(entrances=self._front_door(area, ways))
                floor = self.floor_for(0, area, programme, is_main=True, alone=True)
                result.append(replace(self.share(share.storey, area, floor, programme), dwelling=len(result)))
        return result

    def _front_door(self, flat: Area, ways: int) -> int:
        """The cell by the corridor that the most rooms can open off."""
        around = self.board.around

        def merit(cell: int) -> tuple[int, ...]:
            return not cell & flat.narrow, (around(cell) & flat.cells).bit_count(), not cell & flat.lit

        return max(each_of(flat.cells & ways or flat.cells), key=merit)

    def with_rooms(self, shares: Sequence[Share], room: np.ndarray, kinds: dict[int, str]) -> SlotOrder:
        """The shares' rooms are numbered on from those that there are."""
        cells = self.order.cells
        number, flat = max(int(cells.room.max()), *kinds, 0), room.reshape(-1, room.shape[2])
        indices: dict[int, list[int]] = {}
        for share in shares:
            for kind, own in share.layout.rooms if share.common is None else share.common:
                number += 1
                if own not in indices:
                    indices[own] = [cell.bit_length() - 1 for cell in each_of(own)]
                flat[indices[own], share.storey], kinds[number] = number, kind
                self.dwellings[number] = share.dwelling
        return self.order.with_cells(numbered(cells, room, kinds))


def _houses(areas: Sequence[tuple[int, Area]], in_a_row: bool) -> list[list[tuple[int, Area]]]:
    """In a row, each floor belongs to the ground floor beneath it."""
    grounds = [area.cells for storey, area in areas if not storey]
    if not in_a_row or not grounds:
        return [list(areas)]
    homes = [max(grounds, key=lambda ground: (ground & area.cells).bit_count()) for _, area in areas]
    return [[each for each, home in zip(areas, homes, strict=True) if home == ground] for ground in grounds]


def planned(
    order: SlotOrder,
    grid: Grid,
    request: Request,
    rng: Random,
    doors: Doors | None = None,
    party_walls: np.ndarray | None = None,
) -> Plan:
    """In a row of houses, with `party_walls`, each house has the rooms that are asked for."""
    planner, doors = Planner(order, grid, request, rng, order.massing.origin), doors or entrances_of(order)
    areas = list(areas_of(order, planner.sizes, doors, order.walkable, walls=party_walls))
    shares, shortages = [], [Shortage()]
    for house in _houses(areas, party_walls is not None and bool(party_walls.any())):
        own = planner.shares(house)
        shortages.append(allocate(own, request.asks))
        shares += own
    order = planner.with_rooms(shares, np.zeros_like(order.cells.room), {})
    states = order.roles.copy()
    partition(
        order, states, np.flatnonzero(IS_INNER[order.roles]), planner.sizes, doors, planner.dwellings, party_walls
    )
    return Plan(order, states, max(shortages, key=lambda each: (len(each.unplaced), len(each.lacking), each.crowding)))

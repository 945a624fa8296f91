"""Rooms after an edit: those that it leaves standing stay, and the rest of each floor is planned."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np

from ..brief.reading import brief_for
from ..brief.wishes import type_to_build
from ..building.file import Building
from ..building.grid import Grid
from ..errors import MansardError
from ..graph import components
from ..massing import Access, Cells
from ..massing.blocks import ENTRANCES
from ..massing.cells import ROOM
from ..massing.purposes import PRIVATE, PUBLIC, PURPOSES
from ..pipeline.conforming.rows import party_walls
from ..restyling.dressing import type_of
from ..slots.order import SlotOrder
from ..slots.states import DOORS, IS_INNER, Slot
from .allocation import Asks, Share, allocate, without
from .areas import Area, areas_of, flight_of
from .partitions import partition
from .planning import Planner, Request, asks_of, entrances_of

_WAYS, _ALCOVE = ("corridor", "stair"), 2


def request_of(building: Building) -> Request:
    """What a building that stands was planned for. One with no brief goes by its prompt."""
    try:
        brief = brief_for(building.prompt or "", building.brief)
    except MansardError:  # no prompt, or a caption that is too long
        brief = {}
    return Request(type_of(building) or type_to_build(brief), brief.get("style", building.kit), asks_of(brief))


def intrudes(cells: Cells, way: Access) -> bool:
    """Whether a stair or entrance would be in a room that should be no way through, such as a bedroom.

    In a building that has a hall, an entrance intrudes on any room that is not public.
    """
    window = cells.window
    places = (
        [(*window.cell(way.x, way.y), 0)]
        if way.kind in ENTRANCES
        else [(*place, storey) for storey in way.storeys for place in flight_of(way, storey, window)]
    )
    kinds = (cells.room_kinds.get(int(cells.room[place])) for place in places)
    passages = [PURPOSES[kind].passage for kind in kinds if kind]
    if way.kind in ENTRANCES and "hall" in cells.room_kinds.values():
        return max(passages, default=PUBLIC) > PUBLIC
    return PRIVATE in passages


class _Replanning:
    def __init__(self, order: SlotOrder, states: np.ndarray, filled: np.ndarray) -> None:
        self.order, self.states, self.cells = order, states, order.cells
        self.inner = inner = np.flatnonzero(IS_INNER[order.roles])
        shape = order.cells.window.shape
        self.ends = np.array([np.ravel_multi_index(order.cells_beside(inner, step), shape) for step in (-1, 1)])
        self.is_open, self.is_partition = filled[inner], order.roles[inner] == Slot.PARTITION
        self.room, self.party_walls = self._numbers(), party_walls(replace(order.massing, cells=order.cells))

    def _numbers(self) -> np.ndarray:
        """Flat. Cells that no open slot can part are one room, whatever their numbers were."""
        cells, window = self.cells, self.cells.window
        room = (cells.room * (cells.use == ROOM)).ravel()
        joined = self.ends[:, self.is_partition & ~self.is_open & (self.states[self.inner] == Slot.EMPTY)]
        labels = components(room.size, *joined)
        number = np.zeros_like(room)
        np.maximum.at(number, labels, room)
        unknown = np.flatnonzero((number == 0) & (np.bincount(labels, minlength=room.size) > 1))
        number[unknown] = max(int(room.max()), *cells.room_kinds, 0) + 1 + np.arange(len(unknown))
        room = np.where(room > 0, room, number[labels])
        # A cell or two more make an alcove, and no room of their own.
        ends = self.ends[:, self.is_partition & self.is_open]
        labels = components(room.size, *ends[:, (room[ends] == 0).all(axis=0)])
        number = np.zeros_like(room)
        np.maximum.at(number, labels[ends], room[ends[::-1]])
        room = np.where((room == 0) & (np.bincount(labels)[labels] <= _ALCOVE), number[labels], room)
        room = room.reshape(window.shape)
        for way in (way for way in self.order.massing.access if way.kind not in ENTRANCES):
            for storey in way.storeys:
                flight = (*np.transpose(flight_of(way, storey, window)), storey)
                landing = room[flight][self.order.walkable[flight]].max(initial=0)
                room[flight] = np.where(self.order.walkable[flight] & (room[flight] > 0), room[flight], landing)
        return room.ravel()

    def unwalled(self) -> np.ndarray:
        """The rooms of which the edit has taken every partition."""
        numbers = self.room[self.ends]
        parts = self.is_partition & (numbers[0] != numbers[1])
        return np.setdiff1d(numbers[:, parts & self.is_open], numbers[:, parts & ~self.is_open])

    def hosts(self, room: np.ndarray) -> np.ndarray:
        """The standing cells that new ones can be reached from: those of the most public rooms, on each storey."""
        passable = self.is_partition & (self.is_open | DOORS[self.states[self.inner]])
        ends = self.ends[:, passable & ((room[self.ends] == 0).sum(axis=0) == 1)].ravel()
        ends, hosts = ends[room[ends] > 0], np.zeros(room.size, bool)
        kinds = [self.cells.room_kinds.get(number) for number in room[ends].tolist()]
        passages = np.array([PURPOSES[kind].passage if kind else 0 for kind in kinds])
        storeys = ends % self.cells.window.height
        for storey in np.unique(storeys):
            own = storeys == storey
            hosts[ends[own & (passages <= max(passages[own].min(), 1.5))]] = True
        return hosts.reshape(self.cells.window.shape)

    def in_the_way(self) -> np.ndarray:
        """On each storey whose new cells could only be reached through private rooms: the largest of those."""
        kinds, by_storey = self.cells.room_kinds, {}
        numbers = np.unique(self.room[self.hosts(self.room).ravel()]).tolist()
        for number in sorted(numbers, key=lambda number: (self.room == number).sum()):
            if number in kinds and PURPOSES[kinds[number]].is_private:
                by_storey[np.argmax(self.room == number) % self.cells.window.height] = number
        return np.array(list(by_storey.values()), int)

    def shares(self, planner: Planner, room: np.ndarray) -> list[Share]:
        """Each floor gets what its type has and it still lacks."""
        cells, order, grid = self.cells, self.order, room.reshape(self.cells.window.shape)
        walls = self.party_walls.copy()
        standing = ~self.is_open & (self.states[self.inner] != Slot.EMPTY)
        walls.reshape(2, -1)[order.turns[self.inner[standing]] % 2, self.ends[:, standing].min(axis=0)] = True
        areas = list(areas_of(order, planner.sizes, entrances_of(order), grid == 0, self.hosts(room), walls))
        alone = not order.walkable[..., 1:].any()

        def share(storey: int, area: Area) -> Share:
            there = [cells.room_kinds.get(number, "") for number in np.unique(grid[..., storey]).tolist()]
            floor = planner.floor_for(storey, area, planner.programme, True, alone, is_whole=not area.hosts)
            # An addition is too far from the kitchen for the dining room.
            apart = [kind for kind, purpose in PURPOSES.items() if area.hosts and purpose.beside in there]
            return planner.share(storey, area, without(floor, there + apart, False), planner.programme)

        return planner.with_flats(share(*each) for each in areas)


def replanned(
    order: SlotOrder,
    states: np.ndarray,
    filled: np.ndarray,
    building: Building,
    grid: Grid,
    origin: np.ndarray,
    seed: int,
    another_take: bool = False,
) -> tuple[SlotOrder, np.ndarray]:
    """Decide, in `states`, the inner slots that an edit of `building` has `filled`, a mask of the order's slots.

    Cells that have no room get one. For `another_take`, rooms that have lost all their partitions are laid out anew.
    So is a bedroom that would be the only way into new cells.
    Returns the order with its rooms, and the mask with any further slots that a new layout has built in.
    """
    work, kinds = _Replanning(order, states, filled), dict(order.cells.room_kinds)
    request = request_of(building)
    planner = Planner(order, grid, request, Random(seed), origin.tolist())
    room, shares, opened = work.room, None, work.is_open
    if len(gone := work.unwalled() if another_take else work.in_the_way()):
        lost = Counter(kind for number in gone.tolist() if (kind := kinds.get(number, "")) and kind not in _WAYS)
        # Another take has the same rooms again, so that a brief's counts still hold.
        counted = {kind: 0 for kind, count in request.asks.items() if count is not None}
        asks: Asks = counted | lost if another_take else dict.fromkeys(lost)
        cleared = room * ~np.isin(room, gone)
        if not allocate(trial := work.shares(planner, cleared), asks).unplaced:
            room, shares = cleared, trial
            opened = opened | (np.isin(work.room[work.ends], gone).any(axis=0) & (states[work.inner] == Slot.EMPTY))
    if shares is None:
        shares = work.shares(planner, room) if (room[order.walkable.ravel()] == 0).any() else []
    planner.order = order.with_cells(replace(order.cells, room=room.reshape(order.cells.room.shape)))
    order = planner.with_rooms(shares, planner.order.cells.room.copy(), kinds)
    if opened.any():
        partition(
            order, states, work.inner[opened], planner.sizes, entrances_of(order), planner.dwellings, work.party_walls
        )
    if not (building.massing and building.massing.cells.room_kinds):
        order = order.with_cells(replace(order.cells, room_kinds={}))
    filled = filled.copy()
    filled[work.inner[opened]] = True
    return order, filled

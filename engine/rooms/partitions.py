"""From rooms to the states of the inner slots: walls between them, and the doors that reach them all."""

from collections import Counter
from collections.abc import Mapping
from heapq import heappop, heappush

import numpy as np

from ..catalogue.outlines import DOORWAY
from ..catalogue.stairs import STAIRS
from ..graph import components
from ..massing.cells import ROOM
from ..massing.purposes import PUBLIC, PURPOSES, Purpose
from ..slots.order import SlotOrder
from ..slots.states import DOORS, Slot
from .areas import Doors, behind, flight_of

_UNKNOWN = Purpose("", (0, 0, 0), 2)
_INTO_A_FLAT, _OUT_OF_A_FLAT, _TOO_NARROW, _PARTY_WALL = 20, 40, 1000, 5000  # costs of a door


def _arrivals(order: SlotOrder, doors: Doors) -> list[tuple[int, int, int]]:
    """The cells in which one comes onto a floor. A ladder is not relied on."""
    window, stairs = order.cells.window, [way for way in order.massing.access if way.kind in STAIRS]
    places = [(*place, 0) for way in doors.entrances for place in behind(way, window)]
    return places + [(*flight_of(way, storey, window)[-1], storey) for way in stairs for storey in way.storeys[1:]]


def partition(
    order: SlotOrder,
    states: np.ndarray,
    slots: np.ndarray,
    sizes: tuple[np.ndarray, np.ndarray],
    doors: Doors,
    dwellings: Mapping[int, int],
    party_walls: np.ndarray | None = None,
) -> None:
    """Decide some inner `slots` in place, by the rooms of the order's cells. The other slots stand as they are."""
    cells, shape = order.cells, order.cells.window.shape
    near, far = (order.cells_beside(slots, step) for step in (-1, 1))
    same, roles = cells.room[near] == cells.room[far], order.roles[slots]
    is_public = np.isin(
        cells.room[near], [n for n, kind in cells.room_kinds.items() if PURPOSES[kind].passage == PUBLIC]
    )
    overlooks = (roles == Slot.GUARD) & (same | (is_public & (cells.use[far] != ROOM)))
    states[slots] = np.where(overlooks, Slot.RAILING, np.where(same, Slot.EMPTY, Slot.WALL))

    # A space is what can be walked through without a door.
    between = np.flatnonzero(order.roles == Slot.PARTITION)
    ends = np.array([np.ravel_multi_index(order.cells_beside(between, step), shape) for step in (-1, 1)])
    spaces = components(cells.room.size, *ends[:, states[between] == Slot.EMPTY])
    is_door, is_free = DOORS[states[between]], np.isin(between, slots)
    usable = (spaces[ends[0]] != spaces[ends[1]]) & (is_door | is_free)
    between, ends, is_door = between[usable], ends[:, usable], is_door[usable]
    x, y, storey = np.unravel_index(ends.min(axis=0), shape)
    axis = order.turns[between] % 2
    costs = _TOO_NARROW * (np.where(axis, sizes[0][x], sizes[1][y]) < DOORWAY[1])
    if party_walls is not None:
        costs = costs + _PARTY_WALL * party_walls[axis, x, y, storey]

    walls: dict[int, dict[int, list[tuple[int, int, int]]]] = {}  # by the two spaces: cost, slot, and the second's cell
    for slot, cost, first, second, one, other in zip(
        between.tolist(),
        np.where(is_door, -_PARTY_WALL, costs).tolist(),
        *ends.tolist(),
        *spaces[ends].tolist(),
        strict=True,
    ):
        walls.setdefault(one, {}).setdefault(other, []).append((cost, slot, second))
        walls.setdefault(other, {}).setdefault(one, []).append((cost, slot, first))
    numbers = dict(zip(walls, cells.room.ravel()[list(walls)].tolist(), strict=True))
    graph = _Graph(
        walls,
        {space: PURPOSES.get(cells.room_kinds.get(number, ""), _UNKNOWN) for space, number in numbers.items()},
        {space: dwellings.get(number, 0) for space, number in numbers.items()},
    )
    graph.reach_all([int(spaces[np.ravel_multi_index(place, shape)]) for place in _arrivals(order, doors)])
    graph.add_short_cuts(np.bincount(spaces))
    states[[slot for slot in graph.doors.values() if states[slot] == Slot.WALL]] = Slot.DOOR


class _Graph:
    """Spaces, and the walls between them in which a door stands or may stand."""

    def __init__(
        self,
        walls: dict[int, dict[int, list[tuple[int, int, int]]]],
        purposes: dict[int, Purpose],
        dwellings: dict[int, int],
    ) -> None:
        self.walls, self.purposes, self.dwellings = walls, purposes, dwellings
        self.doors: dict[frozenset[int], int] = {}
        self._doors_at: Counter[int] = Counter()

    def _open(self, one: int, other: int) -> None:
        """Where it leaves the most wall free for furniture."""
        if (pair := frozenset((one, other))) not in self.doors:
            _, slot, cell = min(self.walls[one][other], key=lambda wall: (wall[0], -self._doors_at[wall[2]]))
            self.doors[pair] = slot
            self._doors_at[cell] += 1

    def _cost(self, one: int, other: int) -> float:
        source, target = self.purposes[one], self.purposes[other]
        cost = min(self.walls[one][other])[0] + (source.beside != target.name) * source.passage
        if self.dwellings[one] != self.dwellings[other]:
            cost += _OUT_OF_A_FLAT if self.dwellings[one] else _INTO_A_FLAT + target.passage / 10
        return cost + target.passage / 1000

    def reach_all(self, arrivals: list[int]) -> None:
        """By Prim's algorithm, so each room opens off the most public one that it can."""
        reached: set[int] = set()
        # A floor that has no way onto it is joined up all the same.
        for starts in (
            arrivals,
            *([space] for space in sorted(self.walls, key=lambda each: self.purposes[each].passage)),
        ):
            waiting = [(-np.inf, -1, space) for space in sorted(set(starts) - reached) if space in self.walls]
            while waiting:
                _, source, space = heappop(waiting)
                if space not in reached:
                    reached.add(space)
                    if source >= 0:
                        self._open(source, space)
                    for other in self.walls[space].keys() - reached:
                        heappush(waiting, (self._cost(space, other), space, other))

    def add_short_cuts(self, sizes: np.ndarray) -> None:
        """Between kitchen and dining room, and from a hall or corridor to each other one and to each shared room."""
        for one, others in self.walls.items():
            source = self.purposes[one]
            for other, walls in others.items():
                target = self.purposes[other]
                shared = source.passage == PUBLIC and (target.passage == PUBLIC or (target.hearth and sizes[other] > 1))
                within = self.dwellings[one] == self.dwellings[other] and min(walls)[0] <= 0
                if within and (shared or (source.beside and source.beside == target.name)):
                    self._open(one, other)

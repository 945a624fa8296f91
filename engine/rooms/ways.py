"""The hall and corridors of a floor: they join its doors and stairs, and reach as far as its rooms need."""

from math import log
from random import Random
from typing import NamedTuple

from .areas import Area
from .board import Board, each_of, moved, union

_NEAR_STAIR = 7  # cells of path, within which a stair stands in the entrance hall


class Reach(NamedTuple):
    """How far a room may extend from a corridor, in cells: away from it, and past its end."""

    deep: int
    aside: int


class Ways:
    def __init__(self, board: Board, area: Area, hall_cells: float) -> None:
        """`hall_cells` is how large the entrance hall would like to be."""
        self.board, self.area = board, area
        anchors = area.entrances | union(area.flights)
        self.garage = area.garage & ~anchors & ~area.tall
        # A stair that lands outside a tall hall takes its other cells out of that.
        self.tall = area.tall & ~union([each for each in area.flights if each & area.cells & ~area.tall])
        self.floor = area.cells & ~self.tall & ~self.garage
        # A corridor leaves the windows to the rooms, and else keeps to the courtyard or the back.
        self._costs = {
            cell: 1
            + 0.5 * bool(cell & area.lit)
            - 0.3 * bool(cell & area.inward & area.lit)
            + 3 * bool(cell & area.narrow)
            for cell in each_of(self.floor)
        }
        self.hall = self._entrance_hall(hall_cells)
        self.least = self._joined()

    def _path(self, start: int, goal: int) -> int:
        return self.board.path(start, goal, self.floor, self._costs) & self.floor

    def _entrance_hall(self, wanted: float) -> int:
        board, area = self.board, self.area
        if not (doors := area.entrances & self.floor):
            return 0
        hall = doors & -doors
        for door in each_of(doors):
            hall |= door | self._path(door, hall)
        paths = [self._path(hall, each & self.floor) | each & self.floor for each in area.flights]
        if (nearest := min(filter(None, paths), key=int.bit_count, default=0)).bit_count() <= _NEAR_STAIR:
            hall |= nearest if board.flood(hall, hall | nearest) & nearest else 0

        def misfit(box: int) -> float:
            whole = box | hall
            ragged = board.corners(whole).bit_count()
            return 3 * log(whole.bit_count() / wanted) ** 2 + 0.2 * ragged + 0.3 * (whole & area.lit).bit_count()

        sizes = [
            (w, d) for w in range(1, 5) for d in range(1, 5) if w * d <= 1.5 * wanted and max(w, d) <= 2 * min(w, d)
        ]
        boxes = [box for size in sizes for box in board.boxes(*size, self.floor, doors)]
        return hall | min([0, *boxes], key=misfit)

    def _joined(self) -> int:
        """The hall and every landing, with the shortest paths between them."""
        board, area = self.board, self.area
        ways, standing = self.hall, self.tall | area.hosts
        if ways and standing and not board.around(ways) & standing:
            ways |= self._path(ways, standing)
        waiting = union(area.flights) & self.floor
        if not ways | standing:
            ways = (waiting or self.floor) & -(waiting or self.floor)
        while waiting := waiting & ~ways:
            path = self._path(ways | standing & board.around(self.floor), waiting)
            ways |= path or waiting & -waiting
        return ways

    def _served(self, ways: int, reach: Reach) -> int:
        free, served = self.floor & ~ways, ways
        for step in self.board.steps:
            ray = ways | self.tall | self.area.hosts
            for _ in range(reach.deep):
                served |= (ray := moved(ray, step) & free)
        for _ in range(reach.aside):
            served |= self.board.around(served) & free
        return served

    def reaching(self, reach: Reach, rng: Random) -> int:
        """With straight runs added, the most useful first, until rooms of this reach could take up the floor."""
        board, ways = self.board, self.least
        while unserved := self.floor & ~self._served(ways, reach):
            best, added, near = 0.0, 0, unserved
            for _ in range(reach.deep + reach.aside + 3):
                near = board.around(near) & self.floor
            for step in board.steps:
                for start in each_of(moved(ways | self.tall | self.area.hosts, step) & near & ~ways):
                    run, cell, cost = 0, start, 2 + rng.random()
                    while cell & self.floor & ~ways:
                        run, cost = run | cell, cost + self._costs[cell] ** 2
                        # Of the cells that it takes, none becomes a room.
                        gain = (self._served(ways | run, reach) & unserved).bit_count() - 0.5 * (
                            run & unserved
                        ).bit_count()
                        if gain / cost > best:
                            best, added = gain / cost, run
                        cell = moved(cell, step)
            if not (added := (added or self._path(unserved, ways | self.tall | self.area.hosts)) & ~ways):
                break
            ways |= added
        return ways

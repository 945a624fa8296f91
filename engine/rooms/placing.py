"""One try at a floor: each room in turn takes the best rectangle that is left."""

from functools import cache
from math import inf, log
from random import Random
from typing import NamedTuple

from ..massing.purposes import PRIVATE, PUBLIC, PURPOSES, Purpose
from .areas import Area
from .board import Board, each_of, union
from .programmes import FLAT

KINDS = {**PURPOSES, FLAT: Purpose(FLAT, (34, 75, 115), PRIVATE, daylight=True)}

_LONGEST = 6  # cells
_SHORTLIST = 4
_FLAT_WINDOWS = 3  # cells by an outer wall, that a flat should have
_LARGE, _STRIP = 3.5, 3.0  # cells; and the cost of so large a room being only one wide
_ROUNDABOUT = 4.0  # the cost of a room that does not open off an open floor
_SIZE = 3.5  # the cost of a room that is e times too large or too small
_DARK, _APART, _LEFT_OVER = 25.0, 12.0, 1.5  # costs: of no window, of not being beside its partner, and of a cell


class Placed(NamedTuple):
    kind: str
    cells: int


class Setting(NamedTuple):
    board: Board
    cell_area: float  # square metres
    scale: float
    lobby: float

    def areas(self, kind: str) -> tuple[float, float, float]:
        """In cells. A grand building has no grander bathrooms or cells than its scale's root."""
        least, usual, most = KINDS[kind].areas
        scale = self.scale ** (0.5 if usual <= 10 else 1)
        return least / self.cell_area, usual * scale / self.cell_area, max(most * scale / self.cell_area, 1)


@cache
def _shapes(least: float, most: float) -> list[tuple[int, int, float]]:
    """Width, depth, and the cost of being long and thin."""
    sizes = [(w, d) for w in range(1, _LONGEST + 1) for d in range(1, _LONGEST + 1) if w * d >= least]
    most = max(most, min((w * d for w, d in sizes), default=0))
    return [(w, d, 1.2 * max(max(w, d) / min(w, d) - 2, 0)) for w, d in sizes if w * d <= most]


class Placing:
    def __init__(self, setting: Setting, area: Area, rooms: list[Placed], rng: Random, jitter: float) -> None:
        """`rooms` are those that are fixed."""
        self.setting, self.board, self.area, self.rng, self.jitter = setting, setting.board, area, rng, jitter
        self.rooms: list[Placed] = []
        self.free, self.cost = area.cells, 0.0
        self.hub: Placed | None = None  # an open floor's: the cells that it must keep; it gets all that are left too
        # By the cost of passing through: the cells beside such a room.
        self._beside = {PUBLIC: self.board.around(area.hosts)}
        rows = [self.board.place(cell)[1] for cell in each_of(area.cells)]
        self._middle, self._span = (min(rows) + max(rows)) / 2, max(rows) - min(rows) + 1
        self._has_dark = bool(area.cells & ~area.lit)
        for room in rooms:
            self.add(room)

    def add(self, room: Placed, is_hub: bool = False) -> None:
        self.free &= ~room.cells
        if is_hub:
            self.hub = room
            return
        self.rooms.append(room)
        if not (purpose := KINDS[room.kind]).is_private:
            near = self.board.around(room.cells & self.area.cells)
            self._beside[purpose.passage] = self._beside.get(purpose.passage, 0) | near
            self._beside = dict(sorted(self._beside.items()))

    def _partners(self, purpose: Purpose) -> int:
        """The cells of which it should hold one."""
        cells = sum(room.cells for room in self.rooms if room.kind == purpose.beside)
        return self.board.around(cells) if cells and not (self.hub and self.hub.kind == purpose.beside) else 0

    def _cost_to_the_hub(self, new: Placed, hub: Placed, firm: bool) -> float:
        """It stays in one piece, with any window that it needs. Only for a `firm` room may one open off another."""
        board, area, rooms = self.board, self.area, [*self.rooms, new]
        left = (self.free & ~new.cells | hub.cells) & area.cells
        is_dark = KINDS[hub.kind].daylight and area.lit and not left & area.lit
        if not left or is_dark or board.flood(left & -left, left) != left:
            return inf
        beside = board.around(left & ~area.narrow)
        shared = union(room.cells for room in rooms if room.cells & beside and not KINDS[room.kind].is_private)
        beyond = [room.cells for room in rooms if not room.cells & beside]
        if not all(firm and cells & board.around(shared) for cells in beyond):
            return inf
        return 0.35 * board.corners(left).bit_count() + _ROUNDABOUT * len(beyond)

    def _aftermath(self, box: int, purpose: Purpose, firm: bool) -> float:
        """The cost to the rooms that are still to come."""
        if self.hub:
            return self._cost_to_the_hub(Placed(purpose.name, box), self.hub, firm)
        around, rest = self.board.around, self.free & ~box
        reached = union(self._beside.values()) | (0 if purpose.is_private else around(box))
        for _ in range(2):
            reached = around(reached & rest)
        return _LEFT_OVER * (rest & ~reached).bit_count()

    def _cost(self, box: int, depth: int, purpose: Purpose, partners: int, firm: bool) -> float:
        """Of a place for a room, its size and shape apart; infinite where it cannot go."""
        area, wide, lit = self.area, box & ~self.area.narrow, (box & self.area.lit).bit_count()
        is_dark, is_apart = purpose.daylight and not lit, partners and not partners & box
        passage = PUBLIC if self.hub else next((cost for cost, near in self._beside.items() if near & wide), inf)
        if not wide or passage == inf or ((is_dark or is_apart) and not firm):
            return inf
        cost = _DARK * is_dark + _APART * bool(is_apart)
        cost += 0 if partners & box else passage * (1.5 if purpose.is_private else 0.8)
        # A room that hugs the walls leaves the rest in one piece.
        cost += 0.12 * (self.board.around(box) & self.free & ~box).bit_count() + (box & area.lofty).bit_count()
        if purpose.name == FLAT:
            cost += 2 * max(_FLAT_WINDOWS - lit, 0)
        elif not purpose.daylight and self._has_dark:
            cost += 0.4 * lit
        forward = (self.board.place(box)[1] - (depth - 1) / 2 - self._middle) / self._span
        cost += 0.6 * abs(purpose.side) - 1.2 * purpose.side * forward
        if in_a_tower := box & area.towers:
            cost += 1.5 * (in_a_tower != box) + 2 * bool(purpose.beside)
        return cost + 6 * bool(purpose.is_private and box & area.exits)

    def place(
        self, kind: str, size: float, firm: bool = False, pivot: int = 0, at_most: float = inf, worst: float = inf
    ) -> bool:
        """About `size` cells, and over the `pivot` if there is one. A `firm` room goes where it is badly off, too.

        It takes `at_most` so many cells, and no place that costs more than the `worst`.
        """
        purpose, board, free, found = KINDS[kind], self.board, self.free, []
        least, usual, most = self.setting.areas(kind)
        size, partners = min(max(size, least, 1), most), self._partners(purpose)
        holding = pivot or (free if firm else board.corners(free))
        for width, depth, thin in _shapes(least, most):
            thin += _STRIP * (usual > _LARGE and min(width, depth) == 1)
            for box in board.boxes(width, depth, free, holding) if width * depth <= at_most else ():
                if (cost := thin + self._cost(box, depth, purpose, partners, firm)) < inf:
                    # It aims for its share of the space, and is judged by its usual size.
                    count = (box & ~self.area.narrow).bit_count()
                    aimed, judged = _SIZE * log(count / size) ** 2, _SIZE * log(count / max(usual, 1)) ** 2
                    found.append((cost + aimed + self.jitter * self.rng.random(), cost + judged, box))
        found = sorted(each for each in found if each[1] < worst)
        best, chosen, looked = inf, None, 0
        for noisy, cost, box in found:
            if (after := self._aftermath(box, purpose, firm)) + noisy < best:
                best, chosen = after + noisy, (cost, box)
            if (looked := looked + (after < inf)) >= _SHORTLIST * (3 if self.hub else 1):
                break
        if chosen:
            self.cost += chosen[0]
            self.add(Placed(kind, chosen[1]))
        return chosen is not None

    def finish(self) -> list[Placed]:
        """What is left over goes to the hub, or else to the room beside it that suffers least."""
        rooms, around = self.rooms, self.board.around
        if self.hub:
            return [Placed(self.hub.kind, self.hub.cells | self.free), *rooms]

        def harm(room: Placed, cell: int) -> float:
            excess = (room.cells.bit_count() + 1) / self.setting.areas(room.kind)[2]
            shared = (around(cell) & room.cells & self.area.cells).bit_count()
            return excess - shared + 1.5 * (room.kind in ("corridor", "stair", "bathroom")) if shared else inf

        while self.free:
            before = self.free
            for cell in each_of(before):
                cost, index = min(((harm(room, cell), n) for n, room in enumerate(rooms)), default=(inf, 0))
                if cost < inf:
                    rooms[index] = Placed(rooms[index].kind, rooms[index].cells | cell)
                    self.free ^= cell
                    self.cost += _LEFT_OVER * (not cell & self.area.narrow) + max(cost, 0)
            if self.free == before:
                self.add(Placed("corridor", self.board.flood(before & -before, before)))
        return rooms

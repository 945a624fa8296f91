"""Where a volume still needs a stair, a ladder or an entrance, and where one may go."""

from collections.abc import Iterable

import numpy as np

from ..graph import regions
from ..piece_classes import DIRECTIONS
from ..soundness.walking import TOWER_TILES
from . import Access
from .volume import CENTRE, Volume, beside

# The cells that a flight takes up.
STAIR_LENGTHS = {"stair": 1, "long_stair": 2}


def _all_along(cells: np.ndarray, turn: int, length: int) -> np.ndarray:
    return cells if length == 1 else cells & beside(_all_along(cells, turn, length - 1), turn)


def _stair_fits(free: np.ndarray, turn: int, length: int = 1) -> np.ndarray:
    """A flight needs a landing at each end, and a way back past it on one side."""
    run = beside(_all_along(free, turn, length + 2), turn + 2)
    return run & (beside(run, turn + 1) | beside(run, turn + 3))


def _can_spare(floor: np.ndarray) -> np.ndarray:
    """Cells whose neighbours stay joined without them."""
    sides = [beside(floor, turn) for turn in range(4)]
    links = [sides[turn] & sides[turn - 1] & beside(sides[turn], turn - 1) for turn in range(4)]
    return np.sum(sides, axis=0) - np.sum(links, axis=0) <= 1


class Circulation:
    """Grids here are (x, y, storey). A floor is a joined area of one storey."""

    def __init__(self, volume: Volume, access: Iterable[Access] = ()) -> None:
        storey = np.arange(max(volume.indoor.max(), 1))
        self.inside = (volume.indoor[..., None] > storey) & (volume.undercroft[..., None] <= storey)
        self._grounded = self.inside[..., 0]
        self._floors = regions(self.inside)
        sizes = np.bincount(self._floors[self.inside], minlength=self.inside.size)[self._floors]
        supported = self.inside & self._grounded[..., None]
        self._roomy = self._whole_floors(_stair_fits(supported, 0) | _stair_fits(supported, 1))
        # Upper storeys that nothing could reach, such as a turret's, stay hollow.
        usable = ~self.inside | self._roomy | ((sizes > 1) & (sizes <= TOWER_TILES + 1))
        usable[..., 0] = True
        self.floored = self.inside & np.logical_and.accumulate(usable, axis=2)
        self.blocked = np.zeros_like(self.inside)  # by a flight, or by the hole above one
        self._reserved = np.zeros_like(self.inside)
        self._served = ~self.floored
        self._open_ground = regions(~self._grounded) == 0
        self.placed: list[tuple[Access, range]] = []  # each with the storeys that it joins
        for item in access:
            self.add(item)

    def _whole_floors(self, cells: np.ndarray) -> np.ndarray:
        marked = np.zeros(self.inside.size + 1, bool)
        marked[self._floors[cells]] = True
        return marked[self._floors] & self.inside

    def _storeys_joined(self, kind: str, x: int, y: int) -> range:
        waiting = ~self._served[x, y]
        if kind in STAIR_LENGTHS:
            return range(np.flatnonzero(waiting & self._roomy[x, y]).max(initial=0) + 1)
        if kind == "ladder":
            top = np.flatnonzero(waiting).max(initial=0)
            return range(np.flatnonzero(~waiting[:top]).max(initial=0), top + 1)
        return range(1)

    def add(self, access: Access) -> None:
        x, y = access.x + CENTRE, access.y + CENTRE
        dx, dy = DIRECTIONS[access.turn]
        storeys = self._storeys_joined(access.kind, x, y)
        self.placed.append((access, storeys))
        reached = np.zeros_like(self.inside)
        if access.kind in ("door", "gate"):
            reached[x, y, 0] = True
        else:
            reached[x, y, storeys[1:]] = True
            length = STAIR_LENGTHS.get(access.kind, 0)
            for step in range(max(length, 1)):
                self.blocked[x + step * dx, y + step * dy, storeys if length else storeys[1:]] = True
            for step in range(-1, length + 1) if length else (0, 1):
                self._reserved[x + step * dx, y + step * dy, storeys] = True
        self._served |= self._whole_floors(reached)

    def options(self) -> list[Access]:
        """The places for the next thing needed: stairs, ladders, then entrances. Empty once nothing is."""
        upstairs = np.arange(self.inside.shape[2]) > 0
        for wanted, find in (
            (upstairs & self._roomy, self._stairs),
            (upstairs, self._ladders),
            (~upstairs, self._entrances),
        ):
            while (waiting := np.argwhere((wanted & ~self._served).transpose(2, 0, 1))).size:
                storey, x, y = waiting[-1]
                floor = self._floors[..., storey] == self._floors[x, y, storey]
                if found := find(floor, storey):
                    return found
                # Nothing fits. The check reports the floor as out of reach.
                self._served[floor, storey] = True
        return []

    @staticmethod
    def _listed(kind: str, places: list[np.ndarray]) -> list[Access]:
        return [Access(kind, x - CENTRE, y - CENTRE, turn) for turn, x, y in np.argwhere(places).tolist()]

    def _shaft_sites(self, floor: np.ndarray, storeys: slice) -> np.ndarray:
        spare = _can_spare(self.floored[..., storeys] & ~self.blocked[..., storeys])
        return floor & (spare & ~self._reserved[..., storeys]).all(axis=2)

    def _stairs(self, floor: np.ndarray, top: int) -> list[Access]:
        sites = self._shaft_sites(floor, slice(top + 1))
        free = floor & self._grounded & ~self.blocked.any(axis=2)
        fits = [sites & _stair_fits(free, turn) for turn in range(4)]
        by_wall = [fits[turn] & ~(beside(floor, turn + 1) & beside(floor, turn + 3)) for turn in range(4)]
        # Two cells that can each be spared may not both be, unless they lie along an outer wall.
        built = self.inside.any(axis=2)
        outer = [sites & ~(beside(built, turn + 1) & beside(built, turn + 3)) for turn in range(4)]
        long = [_all_along(outer[turn], turn, 2) & _stair_fits(free, turn, 2) for turn in range(4)]
        return self._listed("stair", by_wall) + self._listed("long_stair", long) or self._listed("stair", fits)

    def _ladders(self, floor: np.ndarray, top: int) -> list[Access]:
        base = self._storeys_joined("ladder", *np.argwhere(floor)[0]).start
        free = floor & self.floored[..., base] & ~self.blocked[..., base:].any(axis=2)
        sites = self._shaft_sites(free, slice(base + 1, top + 1))
        return self._listed("ladder", [sites & beside(free, turn) for turn in range(4)])

    def _entrances(self, floor: np.ndarray, _storey: int) -> list[Access]:
        free = floor & ~self.blocked[..., 0]
        doors = [free & beside(self._open_ground, turn) for turn in range(4)]
        gates = [doors[turn] & beside(doors[turn], turn + 1) for turn in range(4)]
        return self._listed("door", doors) + self._listed("gate", gates)

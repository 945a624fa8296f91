"""Where a volume still needs a stair, a ladder or an entrance, and where one may go."""

from collections.abc import Callable, Iterable
from copy import copy

import numpy as np

from ..catalogue import DIRECTIONS
from ..graph import regions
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

    def __init__(
        self,
        volume: Volume,
        access: Iterable[Access] = (),
        fits: Callable[["Circulation", Access, range], bool] | None = None,
        walls: np.ndarray | None = None,
    ) -> None:
        """In a building that partly stands, `fits` says whether a way, joining some storeys, is clear of it.

        Its `walls` may part a floor, and then each part needs a way of its own.
        """
        self._fits = fits
        storey = np.arange(max(volume.indoor.max(), 1))
        self.inside = (volume.indoor[..., None] > storey) & (volume.undercroft[..., None] <= storey)
        self._grounded = self.inside[..., 0]
        self._floors = regions(self.inside)
        sizes = np.bincount(self._floors[self.inside], minlength=self.inside.size)[self._floors]
        supported = self.inside & self._grounded[..., None]
        self.roomy = self._whole_floors(_stair_fits(supported, 0) | _stair_fits(supported, 1))
        # Upper storeys that nothing could reach, such as a turret's, stay hollow.
        usable = ~self.inside | self.roomy | ((sizes > 1) & (sizes <= TOWER_TILES + 1))
        usable[..., 0] = True
        self.floored = self.inside & np.logical_and.accumulate(usable, axis=2)
        if walls is not None:
            self._floors = regions(self.inside, walls[..., : len(storey)])
        self.blocked = np.zeros_like(self.inside)  # by a flight, or by the hole above one
        self._reserved = np.zeros_like(self.inside)
        self._served = ~self.floored
        self.open_ground = regions(~self._grounded) == 0
        self.placed: list[tuple[Access, range]] = []  # each with the storeys that it joins
        for item in access:
            self.add(item)

    def _whole_floors(self, cells: np.ndarray) -> np.ndarray:
        marked = np.zeros(self.inside.size + 1, bool)
        marked[self._floors[cells]] = True
        return marked[self._floors] & self.inside

    def _storeys_joined(self, access: Access) -> range:
        if access.top:
            return range(access.bottom, access.top + 1)
        kind, x, y = access.kind, access.x + CENTRE, access.y + CENTRE
        waiting = ~self._served[x, y]
        if kind in STAIR_LENGTHS:
            return range(np.flatnonzero(waiting & self.roomy[x, y]).max(initial=0) + 1)
        if kind == "ladder":
            top = np.flatnonzero(waiting).max(initial=0)
            return range(np.flatnonzero(~waiting[:top]).max(initial=0), top + 1)
        return range(1)

    def add(self, access: Access) -> None:
        x, y = access.x + CENTRE, access.y + CENTRE
        dx, dy = DIRECTIONS[access.turn]
        storeys = self._storeys_joined(access)
        self.placed.append((access, storeys))
        reached = np.zeros_like(self.inside)
        if access.kind in ("door", "gate"):
            reached[x, y, 0] = True
        else:
            reached[x, y, storeys[1:]] = True
            length = STAIR_LENGTHS.get(access.kind, 0)
            reached &= ~self.roomy | (length > 0)
            for step in range(max(length, 1)):
                self.blocked[x + step * dx, y + step * dy, storeys if length else storeys[1:]] = True
            for step in range(-1, length + 1) if length else (0, 1):
                self._reserved[x + step * dx, y + step * dy, storeys] = True
        self._served |= self._whole_floors(reached)

    def plus(self, access: Access) -> "Circulation":
        more = copy(self)
        more.blocked, more._reserved, more._served = self.blocked.copy(), self._reserved.copy(), self._served.copy()
        more.placed = self.placed[:]
        more.add(access)
        return more

    def options(self) -> list[Access]:
        """The places for the next thing needed: stairs, ladders, then entrances. Empty once nothing is."""
        upstairs = np.arange(self.inside.shape[2]) > 0
        for wanted, find in (
            (upstairs & self.roomy, self._stairs),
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

    def _listed(self, kind: str, places: list[np.ndarray], *joined: int) -> list[Access]:
        ways = [Access(kind, x - CENTRE, y - CENTRE, turn, *joined) for turn, x, y in np.argwhere(places).tolist()]
        return [way for way in ways if not self._fits or self._fits(self, way, self._storeys_joined(way))]

    def _shaft_sites(self, floor: np.ndarray, storeys: slice) -> np.ndarray:
        spare = _can_spare(self.floored[..., storeys] & ~self.blocked[..., storeys])
        return floor & (spare & ~self._reserved[..., storeys]).all(axis=2)

    def _stairs(self, floor: np.ndarray, top: int) -> list[Access]:
        """From the ground, or where floors that stand are in the way, from as low as can be."""
        shafts = (self._stairs_from(bottom, floor, top) for bottom in range(top if self._fits else 1))
        return next(filter(None, shafts), [])

    def _stairs_from(self, bottom: int, floor: np.ndarray, top: int) -> list[Access]:
        joined = (bottom, top) if bottom else ()
        sites = self._shaft_sites(floor, slice(bottom, top + 1))
        free = floor & self.floored[..., bottom] & ~self.blocked[..., bottom:].any(axis=2)
        fits = [sites & _stair_fits(free, turn) for turn in range(4)]
        by_wall = [fits[turn] & ~(beside(floor, turn + 1) & beside(floor, turn + 3)) for turn in range(4)]
        # Two cells that can each be spared may not both be, unless they lie along an outer wall.
        built = self.inside.any(axis=2)
        outer = [sites & ~(beside(built, turn + 1) & beside(built, turn + 3)) for turn in range(4)]
        long = [_all_along(outer[turn], turn, 2) & _stair_fits(free, turn, 2) for turn in range(4)]
        handsome = self._listed("stair", by_wall, *joined) + self._listed("long_stair", long, *joined)
        return handsome or self._listed("stair", fits, *joined)

    def _ladders(self, floor: np.ndarray, top: int) -> list[Access]:
        base = self._storeys_joined(Access._make(("ladder", *np.argwhere(floor)[0] - CENTRE, 0, 0, 0))).start
        free = floor & self.floored[..., base] & ~self.blocked[..., base:].any(axis=2)
        sites = self._shaft_sites(free, slice(base + 1, top + 1))
        return self._listed("ladder", [sites & beside(free, turn) for turn in range(4)])

    def _entrances(self, floor: np.ndarray, _storey: int) -> list[Access]:
        free = floor & ~self.blocked[..., 0]
        doors = [free & beside(self.open_ground, turn) for turn in range(4)]
        # A gate clears the side between its two cells, where a ladder may stand.
        spare = ~self._reserved[..., 0] | ~self.blocked[..., 1:2].any(axis=2)
        gates = [doors[turn] & spare & beside(doors[turn] & spare, turn + 1) for turn in range(4)]
        from_a_yard = [free & ~beside(self._grounded, turn) for turn in range(4)]
        return self._listed("door", doors) + self._listed("gate", gates) or self._listed("door", from_a_yard)

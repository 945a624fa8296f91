"""Where a massing still needs a stair or an entrance, and where one may go."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

import numpy as np

from ..building.grid import Grid
from ..catalogue.stairs import STAIRS
from ..graph import regions
from ..soundness.walking import TOWER_TILES
from . import Massing
from .blocks import ENTRANCES, Access
from .cells import HALL, NEIGHBOUR, ROOM
from .corners import stair_limits
from .cramped import cramped
from .window import beside

LADDER, TOWER_STAIR = "ladder", "spiral"
ACCESS_KINDS = (*STAIRS, LADDER, *ENTRANCES)
LEVEL_GROUND = 25  # file units from the floor, within which a door needs no steps


def _all_along(cells: np.ndarray, turn: int, length: int) -> np.ndarray:
    return cells if length == 1 else cells & beside(_all_along(cells, turn, length - 1), turn)


def _straight_fits(free: np.ndarray, turn: int, length: int = 1) -> np.ndarray:
    """A straight stair needs a landing at each end, and a way back past it on one side."""
    run = beside(_all_along(free, turn, length + 2), turn + 2)
    return run & (beside(run, turn + 1) | beside(run, turn + 3))


def can_spare(floor: np.ndarray) -> np.ndarray:
    """Cells whose neighbours stay joined without them."""
    sides = [beside(floor, turn) for turn in range(4)]
    links = [sides[turn] & sides[turn - 1] & beside(sides[turn], turn - 1) for turn in range(4)]
    return np.sum(sides, axis=0) - np.sum(links, axis=0) <= 1


def shaft(way: Access) -> tuple[range, range]:
    """The cells ahead, and the storeys, that a stair or ladder leaves no floor to stand on in."""
    if way.kind in STAIRS:
        return range(len(STAIRS[way.kind].flights)), way.storeys
    return range(way.kind == LADDER), way.storeys[1:]


def landings(way: Access) -> tuple[int, ...]:
    """The cells ahead that have to stay clear."""
    return (-1, STAIRS[way.kind].head) if way.kind in STAIRS else (0, 1) if way.kind == LADDER else (0,)


class Circulation:
    """Grids here are (x, y, storey). A floor is a joined area of one storey."""

    def __init__(
        self,
        massing: Massing,
        fits: Callable[["Circulation", Access], bool] | None = None,
        walls: np.ndarray | None = None,
        official: bool = False,
        grid: Grid | None = None,
    ) -> None:
        """In a building that partly stands, `fits` says whether a way is clear of it.

        Its `walls` may part a floor, and then each part needs a way of its own.
        An `official` building has only straight stairs, and ladders where those do not fit.
        With a `grid`, ways keep out of the cells that are too narrow or too slanted for them.
        """
        self._massing, self._fits, self._official, self.window = massing, fits, official, massing.cells.window
        cells = massing.cells
        self._height = max(int(cells.indoor.max()), 1)
        rooms = cells.use[..., : self._height] == ROOM
        self._floors = regions(rooms)
        supported = rooms & rooms[..., :1]
        self.roomy = self._whole_floors(_straight_fits(supported, 0) | _straight_fits(supported, 1))
        towers = self.window.covered_by(block for block in massing.blocks if block.kind == "tower")
        self._in_tower = ~self._whole_floors(rooms & ~towers[..., None])

        self._narrowed, self._bent, self._entered = stair_limits(() if official else massing.blocks, self.window)
        self._cramped = cramped(massing, grid)
        self._bent |= self._cramped.flights

        # Upper storeys that nothing could reach, such as a turret's, stay hollow.
        sizes = np.bincount(self._floors[rooms], minlength=rooms.size)[self._floors]
        usable = ~rooms | self.roomy | ((sizes > 1) & (sizes <= TOWER_TILES + 1 if official else True))
        usable[..., 0] = True
        self.floored = rooms & np.logical_and.accumulate(usable, axis=2)
        if walls is not None:
            self._floors = regions(rooms, walls[..., : self._height])

        self.blocked = np.zeros_like(rooms)  # by a flight, or by the hole above one
        self._reserved = np.zeros_like(rooms)
        self._served = ~self.floored
        self.stranded = np.zeros_like(rooms)  # floors that no stair could be found for
        self._outdoors = ~rooms[..., 0] & (cells.use[..., 0] != NEIGHBOUR) & (np.abs(cells.ground) <= LEVEL_GROUND)
        self.open_ground = self._outdoors & (regions(~rooms[..., 0]) == 0)
        self.placed: list[Access] = []
        for way in massing.access:
            self.add(way)

    def massing(self) -> Massing:
        """With the ways so far, and no floor in its hollow storeys."""
        cells, floored = self._massing.cells, self.floored
        if not (self._fits or self._official):
            # In a new building, a tower or a cramped part is hollow from the first floor that no stair could reach.
            lost = self.stranded & (self._in_tower | self._cramped.stairs.any()) & (np.arange(self._height) > 0)
            floored = floored & ~np.logical_or.accumulate(lost, axis=2)
        ways = tuple(way for way in self.placed if (floored == self.floored)[*self.window.cell(way.x, way.y), way.top])
        if (hollow := (cells.use[..., : self._height] == ROOM) & ~floored).any():
            use = cells.use.copy()
            use[..., : self._height][hollow] = HALL
            cells = replace(cells, use=use)
        return replace(self._massing, cells=cells, access=ways)

    def _whole_floors(self, cells: np.ndarray) -> np.ndarray:
        marked = np.zeros(cells.size + 1, bool)
        marked[self._floors[cells]] = True
        return marked[self._floors] & (self._floors >= 0)

    def as_needed(self, way: Access) -> Access:
        """A straight stair from the ground, or a ladder, up to the highest floor over it that lacks one."""
        x, y = self.window.cell(way.x, way.y)
        waiting = ~self._served[x, y] & (self.roomy[x, y] | (way.kind == LADDER))
        top = int(np.flatnonzero(waiting).max(initial=0))
        return way._replace(bottom=self._served_below(x, y, top) if way.kind == LADDER else 0, top=top)

    def _served_below(self, x: int, y: int, top: int) -> int:
        return int(np.flatnonzero(self._served[x, y, :top] & self.floored[x, y, :top]).max(initial=0))

    def add(self, way: Access) -> None:
        self.placed.append(way)
        reached, (steps, storeys) = np.zeros_like(self.floored), shaft(way)
        for step in steps:
            self.blocked[*self.window.cell(way.x, way.y, way.turn, step), storeys] = True
        for step in (*steps, *landings(way)):
            self._reserved[*self.window.cell(way.x, way.y, way.turn, step), way.storeys] = True
        reached[*self.window.cell(way.x, way.y), way.storeys[way.kind not in ENTRANCES :]] = True
        if way.kind == LADDER:
            reached &= ~self.roomy
        self._served |= self._whole_floors(reached)

    def plus(self, way: Access) -> "Circulation":
        more = copy(self)
        for name in ("blocked", "_reserved", "_served", "stranded", "placed"):
            setattr(more, name, copy(getattr(self, name)))
        more.add(way)
        return more

    def options(self) -> list[Access]:
        """The places for the next thing needed: the main stairs, lesser ones, then entrances. Empty once nothing is."""
        upstairs = np.arange(self._height) > 0
        main = self.roomy & (self._official | ~self._in_tower)
        lesser = self._ladders if self._official else self._lesser_stairs
        for wanted, find in ((upstairs & main, self._main_stairs), (upstairs, lesser), (~upstairs, self._entrances)):
            while (waiting := np.argwhere((wanted & ~self._served).transpose(2, 0, 1))).size:
                storey, x, y = waiting[-1].tolist()
                floor = self._floors[..., storey] == self._floors[x, y, storey]
                if found := find(floor, storey):
                    return found
                # Nothing fits. The check reports the floor as out of reach.
                self._served[floor, storey] = self.stranded[floor, storey] = True
        return []

    def _listed(self, kind: str, places: list[np.ndarray], bottom: int = 0, top: int = 0) -> list[Access]:
        left, back = self.window[:2]
        ways = [Access(kind, x + left, y + back, turn, bottom, top) for turn, x, y in np.argwhere(places).tolist()]
        return [way for way in ways if not self._fits or self._fits(self, way)]

    def _shaft_sites(self, floor: np.ndarray, storeys: slice) -> np.ndarray:
        free = self.floored[..., storeys] & ~self.blocked[..., storeys]
        return floor & ~self._bent & (free & can_spare(free) & ~self._reserved[..., storeys]).all(axis=2)

    def _main_stairs(self, floor: np.ndarray, top: int) -> list[Access]:
        """From the ground, or where something is in the way, from as low as can be."""
        kinds = [
            kind
            for kind, stair in STAIRS.items()
            if (stair.official if self._official else not stair.steep and kind != TOWER_STAIR)
        ]
        return next(filter(None, (self._stairs(kinds, floor, bottom, top) for bottom in range(top))), [])

    def _lesser_stairs(self, floor: np.ndarray, top: int) -> list[Access]:
        """From the highest floor beneath that can be reached, or else from as near to it as can be."""
        x, y = np.argwhere(floor)[0]
        kinds = [TOWER_STAIR] if self._in_tower[x, y, top] else [kind for kind in STAIRS if STAIRS[kind].returns]
        best = self._served_below(x, y, top)
        bottoms = (*range(best, -1, -1), *range(best + 1, top))
        return next(filter(None, (self._stairs(kinds, floor, bottom, top) for bottom in bottoms)), [])

    def _stairs(self, kinds: list[str], floor: np.ndarray, bottom: int, top: int) -> list[Access]:
        """Those along a wall, if there are any."""
        storeys = slice(bottom, top + 1)
        sites = self._shaft_sites(floor, storeys)
        free = floor & (self.floored & ~self.blocked)[..., storeys].all(axis=2) & ~self._cramped.landings
        built = self.floored.any(axis=2)

        def by_a_wall(within: np.ndarray, turn: int) -> np.ndarray:
            return sites & ~(beside(within, turn + 1) & beside(within, turn + 3))

        def places(kind: str, turn: int, handsome: bool) -> np.ndarray:
            stair = STAIRS[kind]
            if stair.returns:
                suited = (self._narrowed | (kind in kinds)) if kind == TOWER_STAIR else ~self._narrowed
                suited = suited & ~self._cramped.stairs
                return sites & suited & beside(free, turn + 2) & self._entered[turn] & ~(beside(floor, turn) & handsome)
            length = len(stair.flights)
            # Two cells that can each be spared may not both be, unless they lie along an outer wall.
            cells = by_a_wall(built, turn) if length > 1 else by_a_wall(floor, turn) if handsome else sites
            return _all_along(cells & ~self._narrowed, turn, length) & _straight_fits(free, turn, length)

        offered = dict.fromkeys(kinds + [TOWER_STAIR] * bool(self._narrowed.any()))
        for handsome in (True, False):
            grids = {kind: [places(kind, turn, handsome) for turn in range(4)] for kind in offered}
            if found := [way for kind in offered for way in self._listed(kind, grids[kind], bottom, top)]:
                return found
        return []

    def _ladders(self, floor: np.ndarray, top: int) -> list[Access]:
        x, y = np.argwhere(floor)[0]
        base = self._served_below(x, y, top)
        free = floor & self.floored[..., base] & ~self.blocked[..., base:].any(axis=2)
        sites = self._shaft_sites(free, slice(base + 1, top + 1))
        return self._listed(LADDER, [sites & beside(free, turn) for turn in range(4)], base, top)

    def _entrances(self, floor: np.ndarray, _storey: int) -> list[Access]:
        free = floor & ~self.blocked[..., 0]
        wide = ~self._cramped.doors
        doors = [free & wide[turn] & beside(self.open_ground, turn) for turn in range(4)]
        # A gate clears the side between its two cells, where a ladder may stand.
        spare = ~self._reserved[..., 0] | ~self.blocked[..., 1:2].any(axis=2)
        gates = [doors[turn] & spare & beside(doors[turn] & spare, turn + 1) for turn in range(4)]
        from_a_yard = [free & wide[turn] & beside(self._outdoors, turn) for turn in range(4)]
        return self._listed("door", doors) + self._listed("gate", gates) or self._listed("door", from_a_yard)

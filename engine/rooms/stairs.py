"""The way in: an entrance on the street, and the main stair near it."""

from dataclasses import replace

import numpy as np

from ..building.grid import Grid
from ..massing import FRONT, Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.cells import ROOM
from ..massing.circulation import Circulation, shaft
from ..massing.window import beside
from .areas import behind, flight_of

_OTHER_KIND, _OTHER_PLACE, _OFF_CENTRE = 1.5, 0.3, 0.6  # in cells of walking
_NEAR = 10.0  # metres


class FromTheStreet(Circulation):
    """Where it can, it offers only entrances that face the street or a gateway, and stairs that leave those free."""

    def _suits(self, way: Access) -> bool:
        cells, main = self._massing.cells, self._massing.blocks[0]
        if way.kind in ENTRANCES:
            return way.turn == FRONT or bool(cells.indoor[self.window.cell(way.x, way.y, way.turn, 1)])
        places = [self.window.cell(way.x, way.y, way.turn, step) for step in shaft(way)[0]]
        middle = (main.x0 + main.x1 - 1) / 2 - self.window.x
        return bool(way.bottom) or not any(abs(x - middle) < 1 and cells.use[x, y + 1, 0] != ROOM for x, y in places)

    def options(self) -> list[Access]:
        options = super().options()
        return list(filter(self._suits, options)) or options

    def further_stairs(self) -> list[Access]:
        """The places for one from the ground that no floor needs. Towers have their own."""
        floors = self.roomy & ~self._in_tower
        tops = {top for top in self._massing.cells.indoor[floors[..., 0]].tolist() if top > 1}
        return [way for top in sorted(tops) for way in self._stairs(["switchback"], floors[..., top - 1], 0, top - 1)]


def _steps_from(start: np.ndarray, floor: np.ndarray) -> np.ndarray:
    steps, reached = np.full(floor.shape, floor.size), start
    for count in range(floor.size):
        steps[reached & (steps > count)] = count
        grown = floor & (reached | np.any([beside(reached, turn) for turn in range(4)], axis=0))
        if (grown == reached).all():
            break
        reached = grown
    return steps


def _moved(massing: Massing, grid: Grid, steps: np.ndarray) -> Massing:
    """The main stair's foot is a short walk from the door, and its head is central, which saves corridors.

    The other stairs stay where they can. If any floor would lose its stair, nothing moves.
    """
    window, doors = massing.cells.window, tuple(way for way in massing.access if way.kind in ENTRANCES)
    main, *_ = stairs = [way for way in massing.access if way not in doors]
    middle = np.argwhere(massing.cells.use[..., 1] == ROOM).mean(axis=0)

    def awkwardness(way: Access) -> float:
        foot, head = (flight_of(way, storey, window)[-1] for storey in (0, way.top))
        change = _OTHER_KIND * (way.kind != main.kind) + _OTHER_PLACE * (way != main)
        return max(steps[foot], 0.5) + _OFF_CENTRE * np.abs(head - middle).sum() + change

    circulation = Circulation(replace(massing, access=doors), grid=grid)
    options = [way for way in circulation.options() if (way.bottom, way.top) == (0, main.top)]
    if main not in options or (best := min(options, key=awkwardness)) == main:
        return massing
    circulation.add(best)
    while options := circulation.options():
        circulation.add(min(options, key=lambda way: min(_apart(way, other) for other in stairs)))
    if circulation.stranded.any() or len(circulation.placed) > len(massing.access):
        return massing
    return replace(massing, access=(*circulation.placed[len(doors) :], *doors))


def with_stair_near(massing: Massing, grid: Grid) -> Massing:
    """The main stair moves toward the entrance. Where it has to stay far off, a second is added if one fits."""
    cells, window = massing.cells, massing.cells.window
    entered = [place for way in massing.access if way.kind in ENTRANCES for place in behind(way, window)]
    if not entered or not any(way.top and not way.bottom for way in massing.access):
        return massing
    start = np.zeros(window.plan, bool)
    start[*np.transpose(entered)] = True
    steps = _steps_from(start, cells.use[..., 0] == ROOM)

    def walk(way: Access) -> float:
        return grid.bay * steps[flight_of(way, 0, window)[-1]]

    massing = _moved(massing, grid, steps)
    if min((walk(way) for way in massing.access if way.top and not way.bottom), default=0) <= _NEAR:
        return massing
    near = [way for way in FromTheStreet(massing, grid=grid).further_stairs() if walk(way) <= _NEAR]
    return (
        replace(massing, access=(*massing.access, min(near, key=lambda way: (-way.top, walk(way)))))
        if near
        else massing
    )


def _apart(one: Access, other: Access) -> float:
    return abs(one.x - other.x) + abs(one.y - other.y) + (one != other) / 2

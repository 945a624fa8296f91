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

_OTHER_KIND, _OWN_PLACE, _OFF_CENTRE = 1.5, 0.3, 0.6  # in cells of walking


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


def _steps_from(start: np.ndarray, floor: np.ndarray) -> np.ndarray:
    steps, reached = np.full(floor.shape, floor.size), start
    for count in range(floor.size):
        steps[reached & (steps > count)] = count
        grown = floor & (reached | np.any([beside(reached, turn) for turn in range(4)], axis=0))
        if (grown == reached).all():
            break
        reached = grown
    return steps


def with_stair_near(massing: Massing, grid: Grid) -> Massing:
    """Its foot is a short walk from the door, and its head is central, so that little floor goes to corridors.

    The other stairs stay where they can. If any floor would lose its stair, nothing moves.
    """
    cells, window = massing.cells, massing.cells.window
    doors = tuple(way for way in massing.access if way.kind in ENTRANCES)
    stairs = [way for way in massing.access if way.kind not in ENTRANCES]
    if not doors or not stairs or stairs[0].bottom:
        return massing
    main, start = stairs[0], np.zeros(window.plan, bool)
    start[*np.transpose([place for way in doors for place in behind(way, window)])] = True
    steps = _steps_from(start, cells.use[..., 0] == ROOM)
    middle = np.argwhere(cells.use[..., 1] == ROOM).mean(axis=0)

    def awkwardness(way: Access) -> float:
        foot, head = (flight_of(way, storey, window)[-1] for storey in (0, way.top))
        off_centre = np.abs(head - middle).sum()
        return (
            max(steps[foot], 0.5)
            + _OFF_CENTRE * off_centre
            + _OTHER_KIND * (way.kind != main.kind)
            - _OWN_PLACE * (way == main)
        )

    circulation = Circulation(replace(massing, access=doors), grid=grid)
    options = [way for way in circulation.options() if (way.bottom, way.top) == (main.bottom, main.top)]
    if main not in options or (best := min(options, key=awkwardness)) == main:
        return massing
    circulation.add(best)
    while options := circulation.options():
        circulation.add(min(options, key=lambda way: min(_apart(way, other) for other in stairs)))
    if circulation.stranded.any() or len(circulation.placed) > len(massing.access):
        return massing
    return replace(massing, access=(*circulation.placed[len(doors) :], *doors))


def _apart(one: Access, other: Access) -> float:
    return abs(one.x - other.x) + abs(one.y - other.y) + (one != other) / 2

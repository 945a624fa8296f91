"""The rooms of a lower storey: where the land falls a whole storey below the floor, with a door of their own."""

from copy import copy
from typing import NamedTuple

import numpy as np

from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import DIRECTIONS
from ..catalogue.groundworks import CELLAR
from ..graph import regions
from .footprint import rim_of, within_cells
from .land import Land
from .platform import Platform, items_named
from .polygons import Segments
from .router import Router

_CLEAR = 0.05  # metres between the land and a cellar's floor
_LONGEST_FLIGHT = 14  # risers
_NARROWEST = 2.0  # metres, of the bay that holds its door
_SHARES = np.stack(np.meshgrid(*[np.linspace(0, 1, 7)] * 2), -1).reshape(-1, 2)


class Cellars(NamedTuple):
    items: Pieces = NO_PIECES  # floors, walls toward the hill, and steps
    walled: np.ndarray = np.zeros(0, int)  # the sides of the platform's rim that are theirs
    doors: np.ndarray = np.zeros(0, int)  # those of them that have a door
    plans: tuple[Segments, ...] = ()  # the ground that their steps take


def cellars_under(platform: Platform, land: Land, router: Router) -> Cellars:
    """The land is never cut, so each has only the cells that are clear of it. Its steps yield to the `router`'s."""
    columns = platform.floored & ~platform.unsquare
    heights = land.heights(within_cells(platform.vertices, _SHARES)[columns]).max(axis=1)
    columns[columns] = heights < platform.height - CELLAR - _CLEAR
    if not columns.any():
        return Cellars()
    down = [0, 0, round(float(platform.grid.to_units(np.full(3, platform.height - CELLAR))[2]) - platform.level, 1)]
    router, areas, (x, y, turns) = copy(router), regions(columns), platform.rim.T
    router.steps, router.plans = NO_PIECES, router.plans.copy()
    taken, doors = len(router.plans), []
    bays = platform.grid.cell_sizes(items_named("steps", platform.ports, turns))[:, 1]
    for area in np.unique(areas[columns]).tolist():
        sides = np.flatnonzero(columns[x, y] & (areas[x, y] == area) & (bays >= _NARROWEST))
        ways = router.best(platform.ports[sides] + down, turns[sides]) if len(sides) else []
        options = [(way.cost, side, way) for way, side in zip(ways, sides, strict=True) if way]
        if options and (best := min(options, key=lambda each: each[:2]))[0] <= _LONGEST_FLIGHT:
            router.take(best[2])
            doors.append(best[1])
        else:
            columns &= areas != area
    cells, inner = np.argwhere(columns), np.argwhere(rim_of(columns) & ~rim_of(platform.deck))
    floors = items_named("cellar_floor", platform.positions(cells) + down)
    backs = items_named("plinth_wall", platform.positions(inner[:, :2] + DIRECTIONS[inner[:, 2]] / 2), inner[:, 2])
    return Cellars(
        floors + backs + router.steps, np.flatnonzero(columns[x, y]), np.array(doors, int), (*router.plans[taken:],)
    )

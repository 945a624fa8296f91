"""Floor tiles, and which of them are rooms."""

from functools import cache

import numpy as np

from ..building.contact import point_keys
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, IS_SLAB, IS_STAIR, Tag, turned
from ..graph import components
from .air import Air
from .surfaces import UP, Surfaces

# From a tile's centre to the middles of its four sides.
SIDES = np.pad(DIRECTIONS, ((0, 0), (0, 1))) * CELL // 2
_TALLEST_PORCH = 4  # storeys


@cache
def _cells_taken(piece_class: int, turn: int) -> np.ndarray:
    """The middle of each cell's worth of a piece's plan."""
    counts = np.append(-(-2 * HALF_EXTENTS[piece_class, :2] // CELL), 1)
    return turned((2 * np.indices(counts.tolist()).reshape(3, -1).T + 1 - counts) * CELL // 2, turn)


def matches(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of indices that chain equal points together."""
    keys = point_keys(points)
    order = np.argsort(keys, kind="stable")
    equal = np.flatnonzero(np.diff(keys[order]) == 0)
    return order[equal], order[equal + 1]


def _spanned(surfaces: Surfaces, air: Air, centres: np.ndarray) -> np.ndarray:
    """(tiles, sides) that a beam or arch spans: a storey up, or higher where no floor comes between."""
    heights = CELL * np.arange(1, _TALLEST_PORCH + 1)
    spans = np.stack([surfaces.has(Tag.BEAM | Tag.ARCH, centres[:, None] + SIDES + UP * z) for z in heights])
    for spanned, height in zip(spans[1:], heights[1:].tolist(), strict=True):
        some = spanned.any(axis=1)
        spanned[some] &= air.is_clear(centres[some], height)[:, None]
    return spans.any(axis=0)


class Tiles:
    """Slabs, grouped into spaces: stretches of tiles, all covered or all not, with no wall or door between them.

    A covered space is a room unless it is a porch. An uncovered one is a room that lost its roof if most of its
    sides are walls with nothing covered behind them, which is not so of a courtyard or a terrace.
    """

    def __init__(self, surfaces: Surfaces, air: Air) -> None:
        self.members = np.flatnonzero(IS_SLAB[surfaces.classes])
        self.centres = centres = surfaces.positions[self.members]
        self.covered = air.is_covered(centres)
        self.aired = air.is_outside(centres)
        _, flights = surfaces.spread(IS_STAIR[surfaces.classes], _cells_taken)
        under_flights = flights[:, None] - UP * [[100], [200], [300]]
        self.under_stair = np.isin(point_keys(centres), point_keys(under_flights))

        sides = centres[:, None] + SIDES
        walled = surfaces.has(Tag.WALL | Tag.DOOR, sides + UP * 50) & surfaces.has(
            Tag.WALL | Tag.DOOR, sides + UP * 350
        )
        first, second = matches(sides.reshape(-1, 3))
        alike = self.covered[first // 4] == self.covered[second // 4]
        # Tiles on one storey, walls or no walls between them.
        self.storey = components(len(centres), first[alike] // 4, second[alike] // 4)
        joined = alike & ~walled.ravel()[first]
        self.space = components(len(centres), first[joined] // 4, second[joined] // 4)
        rim = np.ones(walled.shape, bool)
        rim.flat[first[joined]] = rim.flat[second[joined]] = False

        def in_space(flags: np.ndarray) -> np.ndarray:
            return np.bincount(self.space, (flags & rim).sum(axis=1), len(centres))[self.space]

        ends = np.roll(SIDES, 1, axis=0)
        meant_open = (
            surfaces.has(Tag.RAIL, sides + UP * 50)
            | _spanned(surfaces, air, centres)
            | surfaces.has(Tag.COLUMN, sides + ends + UP * 200)
            | surfaces.has(Tag.COLUMN, sides - ends + UP * 200)
        )
        perimeter, walls = in_space(rim), in_space(walled)
        is_arcade = (walls < perimeter) & (in_space(~walled & ~meant_open) == 0)
        is_canopy = walls * 3 <= perimeter
        is_porch = self.aired & (is_arcade | is_canopy)
        lost_roof = in_space(walled & ~air.is_covered(sides + SIDES)) * 2 > perimeter
        self.is_room = np.where(self.covered, ~is_porch, lost_roof) & air.is_clear(centres, CELL) & ~self.under_stair

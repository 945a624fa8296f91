"""Placing the plinths, posts, terraces, steps and rails that join a building to its land."""

from functools import cached_property

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, HALF_EXTENTS, class_mask
from ..shaping import stances_of
from .cellars import Cellars, cellars_under
from .habits import POSTS, underpinning
from .land import Land, Site
from .platform import Platform, items_named
from .polygons import Segments
from .router import Router
from .ways_in import heads_at, open_sides, ways_in

_GAP = 0.02  # metres under a wall, that nothing need fill
_ACROSS = np.array([[-0.1], [0.3]])
_RAILED_FROM, _SKIRTED_TO = 0.75, 0.7
_FOOTINGS = {"buttress": "buttress_footing", "buttressed_wall": "buttress_footing", "bay_window": "bay_footing"}


class Groundworks:
    def __init__(self, building: Building, site: Site, land: Land) -> None:
        self.building, self.land, self.platform = building, land, Platform(building, site)
        platform = self.platform
        self._walls = items_named("plinth_wall", platform.ports, platform.rim[:, 2])
        self._points = self._along(self._walls)[:, 1]
        self._drops = self._deepest(self._walls)
        self.kind = POSTS if platform.is_raised else underpinning(building, self._drops.max(initial=0))

    def _along(self, items: Pieces) -> np.ndarray:
        """(items, 2, 5) points just behind and just before each, from end to end."""
        shares, halves = np.linspace(-1, 1, 5), HALF_EXTENTS[items.classes, 1] / CELL
        stances = zip(stances_of(self.building, items), halves, strict=True)
        return np.reshape(
            [each.at(_ACROSS + 1j * shares * (each.bay * half + 0.15)) for each, half in stances], (-1, 2, 5)
        )

    def _deepest(self, items: Pieces) -> np.ndarray:
        """The metres down to the land, under or just before each."""
        return self.platform.height - self.land.heights(self._along(items)).min(axis=(1, 2))

    def _over_a_gap(self, items: Pieces) -> Pieces:
        return items[self._deepest(items) > _GAP]

    @cached_property
    def ways(self) -> tuple[Router, list[int]]:
        return ways_in(self.platform, self.land, self.kind == POSTS)

    @cached_property
    def _cellars(self) -> Cellars:
        return cellars_under(self.platform, self.land, self.ways[0]) if self.kind == "cellar_wall" else Cellars()

    @property
    def plans(self) -> list[Segments]:
        """The ground that all its steps take."""
        return [*self.ways[0].plans, *self._cellars.plans]

    def _underpinning(self) -> Pieces:
        """A wall that is low, or behind steps, is plain."""
        platform, walls, deepest = self.platform, self._walls, self._drops
        is_plain = (deepest < _SKIRTED_TO) & (self.kind != "battered_wall")
        for plan in self.plans if self.kind in ("cellar_wall", "arcaded_wall") else ():
            is_plain |= plan.contains(self._points[:, 1:4]).any(axis=1)
        if platform.site.neighbours and self.kind != POSTS:
            is_plain |= platform.site.clearances(self._points[:, 2], buildings_only=True) < 1
        classes = np.where(is_plain, walls.classes, CLASS_INDEX[self.kind])
        lit = self._cellars.walled
        classes[lit[~is_plain[lit]]], classes[self._cellars.doors] = (
            CLASS_INDEX["cellar_window"],
            CLASS_INDEX["cellar_door"],
        )
        return Pieces.upright(classes, walls.positions, walls.turns)[deepest > _GAP]

    def _posts(self) -> Pieces:
        platform = self.platform
        return self._over_a_gap(items_named("land_post", platform.corners(platform.deck | platform.floored)))

    def _footings(self) -> Pieces:
        pieces, level, footings = self.building.pieces, self.platform.level, NO_PIECES
        for name, footing in _FOOTINGS.items():
            own = pieces[class_mask(name)[pieces.classes] & (pieces.positions[:, 2] < level + CELL)]
            footings += items_named(footing, own.positions * [1, 1, 0] + [0, 0, level], own.turns)
        return self._over_a_gap(footings)

    def _rails(self) -> Pieces:
        """At each open side over a drop, and across a door that leads nowhere."""
        platform, (router, stranded) = self.platform, self.ways

        def by(items: Pieces) -> np.ndarray:
            gaps = np.abs(platform.ports[:, None, :2] - items.positions[:, :2]).sum(axis=2)
            return ((gaps < HALF_EXTENTS[items.classes, 1] + 1) & (items.turns == platform.rim[:, 2:])).any(axis=1)

        unguarded = (open_sides(platform) & ~by(router.steps)) | by(self.building.pieces[np.array(stranded, int)])
        sides = np.flatnonzero(unguarded & (self._drops > _RAILED_FROM))
        return items_named("terrace_rail", heads_at(platform, sides), platform.rim[sides, 2])

    def items(self) -> Pieces:
        platform = self.platform
        works = self._underpinning() + self._footings() + (self._posts() if self.kind == POSTS else NO_PIECES)
        paving = items_named("terrace_paving", platform.positions(np.argwhere(platform.paved)))
        # On level land a court keeps its own ground.
        paving = paving if len(works) or len(self._over_a_gap(paving)) else NO_PIECES
        return works + paving + self._cellars.items + self.ways[0].steps + self._rails()

"""Finding room for steps that end on ground that can be walked."""

from typing import NamedTuple

import numpy as np

from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, STANDS_OUT, class_mask
from ..catalogue.groundworks import STEPS_NAMED, Steps, steps_named
from ..shaping import stances_of
from .drops import Flight, Stance, flight_of
from .land import Land
from .platform import Platform
from .polygons import Segments, as_complex

IS_STEPS = class_mask(*STEPS_NAMED)

_STEEPEST = np.tan(np.radians(38))  # of land that can be walked
_LEVEL = 0.03  # metres under the platform, that need no steps
_LONGEST_RAMP = 20  # risers
_ASIDE = 5  # risers that turning along the wall counts as
_CAUSEWAYS = [name for name, entry in STEPS_NAMED.items() if entry.reach]  # for where nothing else will do
_OUTWARD = as_complex(DIRECTIONS)


class Way(NamedTuple):
    cost: float
    steps: Pieces  # one item, or none where the land is level with the door
    plan: np.ndarray  # the ring round all that it needs


def _is_walkable(land: Land, point: np.ndarray) -> bool:
    return bool(np.abs(land.slopes(point)).max() <= _STEEPEST)


def _plan_of(flight: Flight, stance: Stance) -> np.ndarray:
    low, high = flight.low + 0.02j, flight.high - 0.02j
    return stance.at(np.array([low, complex(high.real, low.imag), high, complex(low.real, high.imag)]))


def is_level(platform: Platform, land: Land, stance: Stance) -> bool:
    """Whether someone can walk straight in from the land."""
    before = stance.at(platform.grid.wall / 2 + np.array([[0.1], [0.6]]) + 1j * np.array([-0.35, 0, 0.35]))
    return bool(land.heights(before).min() > platform.height - _LEVEL) and _is_walkable(land, before[1])


def reaches_land(entry: Steps, stance: Stance, land: Land, face: float) -> Flight | None:
    flight = flight_of(entry, stance, land, face)
    arrives = flight.risers < entry.most and _is_walkable(land, stance.at(flight.foot + 0.3 * flight.heading))
    return flight if arrives else None


class Router:
    """It remembers the room that the ways so far have taken."""

    def __init__(self, platform: Platform, land: Land, timber: bool) -> None:
        self._platform, self._land, self._timber = platform, land, timber
        self._deck, self.plans = platform.outline(platform.deck | platform.floored, square=True), list[Segments]()
        pieces = platform.building.pieces
        piers = pieces[STANDS_OUT[pieces.classes] & (pieces.positions[:, 2] < platform.level + CELL)]
        self._piers = as_complex(platform.grid.centres(piers)) + 0.6 * _OUTWARD[piers.turns]
        self.steps = NO_PIECES

    def _has_room(self, flight: Flight, stance: Stance, square: Stance) -> bool:
        own = flight._replace(low=flight.low + 0.1 + 0.1j, high=flight.high - 0.1 - 0.1j).samples()
        if self._deck.contains(square.at(own)).any() or any(each.contains(stance.at(own)).any() for each in self.plans):
            return False
        site, in_the_way = self._platform.site, Segments.of([_plan_of(flight, square)]).contains(self._piers).any()
        # Its foot may give on a road.
        built = stance.at(own[((own - flight.foot) / flight.heading).real < 0])
        is_clear = site.clearances(stance.at(own), buildings_only=True).min() > 0
        return is_clear and site.clearances(built).min(initial=1) > 0 and not in_the_way

    def best(
        self, positions: np.ndarray, turns: np.ndarray, wide: bool = False, wheeled: bool = False
    ) -> list[Way | None]:
        """For each of some places on the platform's rim, at the height of their floor."""
        names = [steps_named(wide, way, self._timber) for way in (0, 1, -1)] + ["wide_" * wide + "ramp"] * wheeled
        items = Pieces.upright(np.full(len(turns), CLASS_INDEX[names[0]]), positions, turns)
        squares, face = as_complex(self._platform.grid.centres(items)), self._platform.grid.wall / 2
        found: list[Way | None] = []
        for number, stance in enumerate(stances_of(self._platform.building, items)):
            ways, square = list[Way](), stance._replace(point=squares[number], outward=_OUTWARD[turns[number]])
            for name in names + _CAUSEWAYS * (not wide):
                if ways and name == _CAUSEWAYS[0]:
                    break
                index, entry = CLASS_INDEX[name], STEPS_NAMED[name]
                if (flight := reaches_land(entry, stance, self._land, face)) and self._has_room(flight, stance, square):
                    cost: float = flight.risers + _ASIDE * abs(entry.way)
                    cost = (0 if flight.risers <= _LONGEST_RAMP else np.inf) if entry.is_ramp else cost + wheeled
                    item = Pieces.upright(np.array([index]), positions[[number]], turns[[number]])
                    ways.append(Way(cost, item, _plan_of(flight, stance)))
            if is_level(self._platform, self._land, stance):
                ways = [Way(0, NO_PIECES, stance.at(face + np.array([-0.6j, 1 - 0.6j, 1 + 0.6j, 0.6j])))]
            found.append(min((way for way in ways if way.cost < np.inf), key=lambda way: way.cost, default=None))
        return found

    def take(self, way: Way) -> None:
        self.plans.append(Segments.of([way.plan]))
        self.steps += way.steps

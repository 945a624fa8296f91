"""Steps from each door and porch to the land, wherever a flight has room and ends on ground that can be walked."""

from typing import NamedTuple

import numpy as np

from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, IS_DOOR, SPANS, Tag, class_mask
from ..catalogue.groundworks import STEPS_NAMED, Steps, steps_named
from ..graph import regions
from ..massing import FRONT
from ..shaping import stances_of
from .drops import MOST_RISERS, Flight, Stance, flight_of
from .land import Land
from .platform import Platform
from .polygons import Segments, as_complex

IS_STEPS = class_mask(*STEPS_NAMED)
BARRIERS = Tag.WALL | Tag.RAIL | Tag.ROOF

_STEEPEST = np.tan(np.radians(38))  # of land that can be walked
_LEVEL = 0.03  # metres under the platform, that need no steps
_LESSER_FLIGHT, _LONGEST_RAMP = 12, 9  # risers
# What counts against a flight, in risers: turning aside, and each turn of the building away from its front.
_ASIDE, _OFF_THE_FRONT = 5, 8
_FOR_WHEELS = class_mask("garage_door", "barn_door", "wide_barn_door", "hangar_door")
_PROJECTS = class_mask("buttress", "buttressed_wall", "bay_window")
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
    arrives = flight.risers < MOST_RISERS and _is_walkable(land, stance.at(flight.foot + 0.3 * flight.heading))
    return flight if arrives else None


class Router:
    """It remembers the room that the ways so far have taken."""

    def __init__(self, platform: Platform, land: Land, timber: bool) -> None:
        self._platform, self._land, self._timber = platform, land, timber
        self._deck, self._taken = platform.outline(platform.deck | platform.floored, square=True), list[Segments]()
        pieces = platform.building.pieces
        piers = pieces[_PROJECTS[pieces.classes] & (pieces.positions[:, 2] < platform.level + CELL)]
        self._piers = as_complex(platform.grid.centres(piers)) + 0.6 * _OUTWARD[piers.turns]
        self.steps = NO_PIECES

    def _has_room(self, flight: Flight, stance: Stance, square: Stance) -> bool:
        own = flight._replace(low=flight.low + 0.1 + 0.1j, high=flight.high - 0.1 - 0.1j).samples()
        if self._deck.contains(square.at(own)).any() or any(
            each.contains(stance.at(own)).any() for each in self._taken
        ):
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
            ways, square = [], stance._replace(point=squares[number], outward=_OUTWARD[turns[number]])
            for name in names:
                index, entry = CLASS_INDEX[name], STEPS_NAMED[name]
                if (flight := reaches_land(entry, stance, self._land, face)) and self._has_room(flight, stance, square):
                    cost = flight.risers + _ASIDE * abs(entry.way)
                    cost = (0 if flight.risers <= _LONGEST_RAMP else np.inf) if entry.is_ramp else cost + wheeled
                    item = Pieces.upright(np.array([index]), positions[[number]], turns[[number]])
                    ways.append(Way(cost, item, _plan_of(flight, stance)))
            if is_level(self._platform, self._land, stance):
                ways = [Way(0, NO_PIECES, stance.at(face + np.array([-0.6j, 1 - 0.6j, 1 + 0.6j, 0.6j])))]
            found.append(min((way for way in ways if way.cost < np.inf), key=lambda way: way.cost, default=None))
        return found

    def take(self, way: Way) -> None:
        self._taken.append(Segments.of([way.plan]))
        self.steps += way.steps

    @property
    def plans(self) -> list[Segments]:
        return self._taken


def outer_doors(platform: Platform) -> np.ndarray:
    """The indices of the pieces that are doors on the platform's rim. Those at the front come first."""
    pieces = platform.building.pieces
    doors = np.flatnonzero(
        IS_DOOR[pieces.classes] & pieces.is_square & (pieces.positions[:, 2] < platform.level + CELL)
    )
    gaps = np.abs(pieces.positions[doors, None, :2] - platform.ports[:, :2]).sum(axis=2)
    doors = doors[((gaps <= CELL / 2 + 1) & (pieces.turns[doors, None] == platform.rim[:, 2])).any(axis=1)]
    return doors[np.lexsort((pieces.classes[doors] == CLASS_INDEX["door"], pieces.turns[doors] != FRONT))]


def heads_at(platform: Platform, sides: np.ndarray) -> np.ndarray:
    """Where steps would start from some sides of the rim: the top of a floor, or of a terrace."""
    heads, grid = platform.ports[sides], platform.grid
    heads[:, 2] = np.where(
        platform.paved[*platform.rim[sides, :2].T],
        platform.level,
        grid.to_units(grid.to_metres(heads) + grid.slab / 2)[:, 2].round(),
    )
    return heads


def open_sides(platform: Platform) -> np.ndarray:
    """A mask of the rim's sides that have neither a door nor a barrier."""
    return ~platform.has(BARRIERS | Tag.DOOR, platform.ports)


def ways_in(platform: Platform, land: Land, timber: bool) -> tuple[Router, list[int]]:
    """With the doors that no steps could be found for. Only the first way into a building may be a long one."""
    router, pieces, stranded = Router(platform, land, timber), platform.building.pieces, []
    wholes, entered = regions(platform.deck), set[int]()

    def taken(way: Way | None, side: int) -> bool:
        whole = int(wholes[*platform.rim[side, :2]])
        if found := way is not None and (way.cost <= _LESSER_FLIGHT + _ASIDE or whole not in entered):
            router.take(way)  # type: ignore[arg-type]
            entered.add(whole)
        return found

    # A porch or a terrace that a door gives on comes before a lesser door.
    areas, is_open = regions(platform.deck, platform.parted_by(BARRIERS | Tag.DOOR)), open_sides(platform)
    doors = pieces.positions[IS_DOOR[pieces.classes] & (pieces.positions[:, 2] < platform.level + CELL)]
    for area in np.unique(areas[*platform.rim[is_open, :2].T]).tolist():
        sides = np.flatnonzero(is_open & (areas[*platform.rim[:, :2].T] == area))
        turns, ways = platform.rim[sides, 2], router.best(heads_at(platform, sides), platform.rim[sides, 2])
        to_a_door = np.abs(platform.ports[sides, None, :2] - doors[:, :2]).sum(axis=2).min(axis=1, initial=1e6) / CELL
        costs = [way.cost if way else np.inf for way in ways] + _OFF_THE_FRONT * (turns != FRONT) + 2 * to_a_door
        if way := ways[best := int(costs.argmin())]:
            entered.discard(int(wholes[*platform.rim[sides[best], :2]]))
            taken(way, sides[best])
    for door in outer_doors(platform).tolist():
        side = int(np.abs(platform.ports[:, :2] - pieces.positions[door, :2]).sum(axis=1).argmin())
        head, index = (
            np.append(pieces.positions[door, :2], heads_at(platform, np.array([side]))[0, 2]),
            pieces.classes[door],
        )
        if not taken(
            router.best(head[None], pieces.turns[[door]], bool(SPANS[index] > 1), bool(_FOR_WHEELS[index]))[0], side
        ):
            stranded.append(door)
    return router, stranded

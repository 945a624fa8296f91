"""Options for a part that is asked for in a place that its kind does not go to by itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ..brief.document import Brief
from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import ENTRIES
from ..massing import FRONT
from .faces import ALONG, UP
from .on_land import OnApproach, in_courtyard, under_canopy
from .on_roofs import OnDeck, OnRidge, OnTowers
from .on_walls import OFF_THE_LAND
from .options import OVER_OPENING, SHRINKING, Option
from .plot import Plot, Request, Rule, Spot
from .space import ROOM, Item
from .stations import STATIONS


def _at_corners(plot: Plot, request: Request) -> Iterator[Spot]:
    """On the land, off each corner of the plan."""
    for gap, scale, (x, y) in product((0.5, 2.0), request.scales, ((1, 1), (0, 1), (1, 0), (0, 0))):
        reach = np.abs(ROOM[CLASS_INDEX[request.name], :2]).max() * scale + gap
        point = plot.bounds[[x, y, 0], [0, 1, 2]] + reach * np.array([2 * x - 1, 2 * y - 1, 0])
        yield Spot([Item(request.name, plot.on_land(point), FRONT, scale)], group=(x, y))


def _flanking(plot: Plot, request: Request) -> Iterator[Spot]:
    """On the wall, as a pair."""
    _, (_, half), (low, high) = ROOM[CLASS_INDEX[request.name]]
    for door, scale, more in product(range(len(plot.doors[:1])), request.scales, (0, 0.7, 1.5, 3)):
        foot, turn = plot.doors.foot[door], plot.doors.turn[door]
        offset = max(plot.doors.width[door] / 2 - 0.3, 1.2) + half * scale + more
        height = max(2.1 - (low + high) / 2 * scale, 0.7 - low * scale)
        points = [foot + way * offset * ALONG[turn] + UP * height for way in (-1, 1)]
        if all(plot.is_backed(request.name, point, turn, scale) for point in points):
            yield Spot([Item(request.name, point, turn, scale) for point in points], OFF_THE_LAND | OVER_OPENING, 0)


def _overhead(plot: Plot, request: Request) -> Iterator[Spot]:
    low = ROOM[CLASS_INDEX[request.name], 2, 0]
    for door, scale, more in product(range(len(plot.doors[:1])), request.scales, (0.2, 1.0, 2.0, -0.4)):
        point = plot.doors.foot[door] + UP * (plot.doors.rise[door] + more - low * scale)
        if plot.is_backed(request.name, point, plot.doors.turn[door], scale):
            yield Spot([Item(request.name, point, plot.doors.turn[door], scale)], OFF_THE_LAND | OVER_OPENING, 0)


# By a part's place or side, and then by the place of its class.
_RULES: dict[str, dict[str, tuple[Rule, ...]]] = {
    "flanking": {"side": (_flanking,), "floor": (OnApproach((0.6, 2.5, 5.0), (2.4, 3.6, 5.2)),)},
    "overhead": {"side": (_overhead,)},
    "beneath": {"floor": (under_canopy,)},
    "courtyard": {"floor": (in_courtyard,)},
    "tower": dict.fromkeys(("floor", "cell"), (OnTowers(),)),
    "corner": {"floor": (_at_corners,)},
    "top": {"floor": (OnDeck(), OnTowers(), OnRidge("middle"))},
}
_IN_THE_WAY = STATIONS["way"][0].rule
# Their own rules know better.
_ALREADY_THERE = ("marquee", "portcullis", "airlock", "lantern")


def with_places(options: Sequence[Option], part: Brief) -> list[Option]:
    """A place comes before the kind's own options, and a side after them."""
    found: dict[str, list[Option]] = {"place": [], "side": []}
    said = [(key, *each) for key in found for each in _RULES.get(part.get(key, ""), {}).items()]
    for key, place, rules in said:
        suited = (each for each in options if ENTRIES[each.name].place == place and ENTRIES[each.name].rigid)
        is_there = any(each.fitted or each.rule == _IN_THE_WAY for each in options[:1])
        if (first := next(suited, None)) and not is_there and part["kind"] not in _ALREADY_THERE:
            count = {"flanking": 2, "overhead": 1, "courtyard": 1, "tower": 1, "corner": 4}.get(part[key], first.count)
            scales = tuple(first.scales[0] * each for each in SHRINKING)
            found[key] += [
                replace(first, rule=rule, scales=scales, count=count, per_bay=0, spacing=0, also=False)
                for rule in rules
            ]
    if part.get("side") == "corner" and all(ENTRIES[each.name].place == "floor" for each in options[:1]):
        is_aloft = any(isinstance(each.rule, OnDeck) for each in options[:1])
        return [*options[:is_aloft], *found["side"], *options[is_aloft:]]
    return [*found["place"], *options, *found["side"]]

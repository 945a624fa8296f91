"""Floors, balconies and stairs. A tile has its top at z = 0; all else is walked on half a slab above that."""

import numpy as np

from ....engine.catalogue import DIRECTIONS
from ....engine.own_kits.entries import Entry
from ....engine.own_kits.words import is_masonry
from .choices import Choices
from .parts import Part, Parts, X, Y, Z, measures_of

_LONGEST_FLIGHT = 0.62  # of a cell, which leaves the rest for a landing


def tile(choices: Choices, entry: Entry) -> Part:
    """No thicker than the building's slabs."""
    part, thickness = choices.part(entry), -measures_of(entry).box[2] * choices.kit.scale
    if thickness > 2 * choices.slab:
        return part.cut(-Z, choices.slab).with_caps()
    return part.scaled(z=choices.slab / thickness) if thickness > choices.slab + 0.01 else part


def floor(choices: Choices, entry: Entry, outer_sides: tuple[bool, ...]) -> Part:
    """It stops within the outer walls, or its edge would show through them."""
    part = tile(choices, entry)
    for way in DIRECTIONS[list(outer_sides)]:
        part = part.cut(np.append(way, 0), choices.bay / 2 - choices.inset)
    return part


def slab(choices: Choices, entry: Entry, outer_sides: tuple[bool, ...]) -> list[Part]:
    return [floor(choices, entry, outer_sides).moved(z=choices.slab / 2)]


def balcony(choices: Choices) -> Parts:
    """Half a cell deep, about the middle of that."""
    if not (choices.floor and (entry := choices.one(choices.kit.having("railing")))):
        return None
    half, rail = choices.bay / 2, choices.part(entry)
    parts = [tile(choices, choices.floor).cut(-X, 0).with_caps(), rail.moved(half)]
    parts += [rail.moved(half).turned(turn).cut(-X, 0) for turn in (1, 3)]
    return [each.moved(-half / 2, z=choices.slab / 2) for each in parts]


def _flight_entry(choices: Choices) -> Entry | None:
    flights = choices.kit.having("sloped_ladder")
    return choices.one([each for each in flights if not is_masonry(each.family)] or flights)


def _flight(choices: Choices, entry: Entry, rise: float, run: float, width: float, upper: bool = False) -> Part:
    """The lower or the `upper` part of a stair, which rises so far from x = 0."""
    own, scale = measures_of(entry), choices.kit.scale
    share = min(rise / (own.rise * scale), 1)
    length = own.gap[0] * scale * share
    part = choices.part(entry)
    if upper and share <= 0.55:
        part = part.moved(-length, z=-rise).cut(-X, 0)
    if share < 0.95 and not (upper and 0.45 < share <= 0.55):
        part = part.cut(X, length)
    return part.with_caps().scaled(run / length, width / (own.extent[1] * scale), rise / (own.rise * scale * share))


def straight(choices: Choices, rise: float, upper: bool) -> Parts:
    """Across one cell. One that is much narrower than that stands beside another."""
    if not (entry := _flight_entry(choices)):
        return None
    own, clear = measures_of(entry).extent[1] * choices.kit.scale, choices.bay - 2 * choices.inset
    count = max(round(clear / own - 0.2), 1)
    part = _flight(choices, entry, rise, choices.bay, clear / count, upper)
    return [
        part.moved(-choices.bay / 2, clear * ((number + 0.5) / count - 0.5), choices.slab / 2)
        for number in range(count)
    ]


def switchback(choices: Choices, rise: float, is_top: bool) -> Parts:
    """Up along +y, across a landing, and back along -y."""
    if not (choices.floor and (entry := _flight_entry(choices))):
        return None
    half, own = choices.bay / 2, measures_of(entry)
    run = min(own.gap[0] * rise / 2 / own.rise, _LONGEST_FLIGHT * choices.bay)
    width = half - choices.inset
    flight = _flight(choices, entry, rise / 2, run, width).moved(y=width / 2)
    landing = floor(choices, choices.floor, (True, True, False, True)).cut(-X, half - run).with_caps()
    parts = [flight.moved(-half), landing.moved(z=rise / 2), flight.turned(2).moved(run - half, z=rise / 2)]
    if is_top and (rail := choices.one(choices.kit.having("railing"))):
        parts.append(choices.part(rail).turned(2).moved(-half, z=rise).between(Y, 0, width))
    return [each.moved(z=choices.slab / 2) for each in parts]

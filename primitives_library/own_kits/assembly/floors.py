"""Floors, balconies and stairs. A tile has its top at z = 0; all else is walked on half a slab above that."""

from math import ceil

import numpy as np

from ....engine.catalogue import DIRECTIONS
from ....engine.own_kits.entries import Entry
from ....engine.own_kits.words import is_masonry
from .choices import Choices
from .parts import Part, Parts, X, Y, Z, measures_of

_RISER = 0.19  # metres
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


def _treads(choices: Choices, rise: float, run: float, width: float) -> Parts:
    """Strips of its floor, for a building that keeps to a kit with no stair."""
    if not (choices.floor and choices.kit.only):
        return None
    count = ceil(rise / _RISER)
    strip = tile(choices, choices.floor).between(X, 0, run / count).between(Y, -width / 2, width / 2).with_caps()
    return [strip.moved(run * step / count, z=rise * (step + 1) / count) for step in range(count)]


def _flight(choices: Choices, rise: float, run: float, width: float, upper: bool = False) -> Parts:
    """The lower or the `upper` part of a stair, which rises so far from x = 0."""
    if not (entry := _flight_entry(choices)):
        return _treads(choices, rise, run, width)
    own, scale, part = measures_of(entry), choices.kit.scale, choices.part(entry)
    share = min(rise / (own.rise * scale), 1)
    length = own.gap[0] * scale * share
    if upper and 0.45 < share <= 0.55:
        part = part.moved(-length, z=-rise).cut(-X, 0)
    elif share < 0.95:
        part = part.cut(X, length)
    # One that is much narrower than its place stands beside another.
    count = max(round(width / (own.extent[1] * scale) - 0.2), 1)
    part = part.with_caps().scaled(
        run / length, width / count / (own.extent[1] * scale), rise / (own.rise * scale * share)
    )
    return [part.moved(y=width * ((number + 0.5) / count - 0.5)) for number in range(count)]


def straight(choices: Choices, rise: float, upper: bool) -> Parts:
    """Across one cell."""
    flight = _flight(choices, rise, choices.bay, choices.bay - 2 * choices.inset, upper)
    return flight and [each.moved(-choices.bay / 2, z=choices.slab / 2) for each in flight]


def switchback(choices: Choices, rise: float, is_top: bool) -> Parts:
    """Up along +y, across a landing, and back along -y."""
    half, run, width = choices.bay / 2, _LONGEST_FLIGHT * choices.bay, choices.bay / 2 - choices.inset
    if entry := _flight_entry(choices):
        run = min(measures_of(entry).gap[0] * rise / 2 / measures_of(entry).rise, run)
    if not (choices.floor and (flight := _flight(choices, rise / 2, run, width))):
        return None
    landing = floor(choices, choices.floor, (True, True, False, True)).cut(-X, half - run).with_caps()
    parts = [*(each.moved(-half, width / 2) for each in flight), landing.moved(z=rise / 2)]
    parts += [each.turned(2).moved(run - half, -width / 2, rise / 2) for each in flight]
    if is_top and (rail := choices.one(choices.kit.having("railing"))):
        parts.append(choices.part(rail).turned(2).moved(-half, z=rise).between(Y, 0, width))
    return [each.moved(z=choices.slab / 2) for each in parts]

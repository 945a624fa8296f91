"""Placing one part of a brief, by its kind's options."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, islice

import numpy as np

from ..brief.document import Brief, least_of, wants
from ..building_types import TYPES
from ..catalogue.dressing import ENTRIES, RAISING
from ..catalogue.props import is_countable
from ..conditions import fallen
from ..own_kits.supplies import can_supply
from .finding import extent_of, whereabouts
from .kinds import KINDS
from .last_resorts import last_resorts
from .on_others import trunk_under
from .options import ALL, Option
from .places import with_places
from .plot import ACROSS_VIEW, Plot, Request, Spot
from .podium import raise_podium
from .prominence import is_in_sight, keep_in_sight, scales_for
from .space import as_pieces

_MOST_TRIES, _MOST_TESTED, _MOST_LOOKED_AT = 3 * ALL, 300, 80
_EVERYWHERE = 3  # times as many


def _spots(plot: Plot, option: Option, part: Brief) -> Iterator[Spot]:
    """Those on the side and storey that are asked for. On a ruin, those on what still stands come first."""
    side, storey = part.get("side"), part.get("storey")
    seed = zlib.crc32(f"{plot.building.seed} {option.name}".encode())
    extent = extent_of(plot.pieces) if side or storey else None

    def is_where_asked(spot: Spot) -> bool:
        if extent is None:
            return True
        name, point, turn, *_ = spot.items[0]
        sides, level = whereabouts(name, plot.grid.to_units(point), turn, extent)
        return side in (None, *sides) and storey in (None, level)

    request = Request(option.name, scales_for(plot, option, part), seed, side)
    spots = filter(is_where_asked, islice(option.rule(plot, request), _MOST_TRIES))
    if not part.get("usual") and plot.is_ruin and (first := list(islice(spots, _MOST_TESTED))):
        gone = fallen(plot.building, as_pieces([spot.items[0] for spot in first], plot.grid))
        yield from compress(first, ~gone)
    yield from spots


def _nearest(option: Option, offsets: np.ndarray) -> float:
    """Towering things are spaced as the viewer sees them, so that none hides another."""
    return float((np.abs(offsets @ ACROSS_VIEW) if option.towering else np.linalg.norm(offsets, axis=1)).min())


def _place_some(plot: Plot, option: Option, part: Brief, count: int, spacing: float) -> int:
    """Returns how many found room."""
    others = [item.point for item in plot.items if item.name == option.name] if spacing else []
    entry, is_asked = ENTRIES[option.name], not part.get("usual")
    stands, placed, groups = entry.rigid and entry.place == "floor", 0, set()
    # What is asked for goes where it shows and hides nothing else, if it can. A habit may never hide it.
    is_free = stands or (entry.rigid and entry.place == "side" and not option.fitted)
    is_free &= part.get("side") not in ("left", "back") and part.get("place") not in ("beneath", "overhead")
    for is_choosy in (True, False) if is_asked and is_free else (False,):
        for items, despite, group in islice(_spots(plot, option, part), _MOST_LOOKED_AT if is_choosy else None):
            first = items[0]
            if group in groups or (others and _nearest(option, np.subtract(others, first.point)) < spacing):
                continue
            hiding = not is_choosy if is_asked else not entry.rigid or option.fitted
            if (not is_choosy or group is not None or is_in_sight(plot, first)) and plot.put(items, despite, hiding):
                others += [first.point] * bool(spacing)
                groups |= {group} - {None}
                if is_asked and entry.rigid and not placed:
                    keep_in_sight(plot, first)
                twins = sum(item.name == first.name for item in items) if entry.rigid else 1
                if (placed := placed + twins * max(ENTRIES[first.name].counts, 1)) >= count:
                    return placed * bool(entry.counts)
    return placed * bool(entry.counts)


def _exactly(plot: Plot, options: Sequence[Option], part: Brief, count: int) -> int:
    """What is counted in one item, as sails are, takes the class of that count. Spacing gives way to the count."""
    if whole := [option for option in options if ENTRIES[option.name].counts > 2]:
        return _as_usual(plot, [each for each in whole if ENTRIES[each.name].counts == count] or whole, part, 1)
    placed = 0
    for spaced in (True, False):
        for option in options:
            if placed < count and ENTRIES[option.name].counts:
                placed += _place_some(plot, option, part, count - placed, option.spacing * spaced)
    return placed


def _as_usual(plot: Plot, options: Sequence[Option], part: Brief, density: float) -> int:
    placed, least = 0, least_of(part | {"side": None}) if "amount" in part else 1
    for option in options:
        if option.also or placed < least:
            usual = option.count + option.per_bay * len(plot.walls)
            usual *= _EVERYWHERE if part.get("extent") in ("everywhere", "around") else 1
            count = 1 if usual < 1.5 else ALL if option.count == ALL else max(1, round(usual * (0.5 + density / 2)))
            count = max(count, least) if option.also or not placed else least - placed
            placed += _place_some(plot, option, part, min(count, ALL), option.spacing)
    return placed


def place(plot: Plot, part: Brief, suited: Collection[str | None], density: float) -> None:
    """`suited` holds the building's type and style. What has no room where it was asked for goes elsewhere."""
    if plot.raised_by and part["kind"] in ("steps", *RAISING):
        if not any(ENTRIES[item.name].kind == "podium" for item in plot.items):
            raise_podium(plot, wants(plot.building.brief or {}, "podium") or part["kind"] == "podium")
        return
    suited = {*suited, *(TYPES[name].main_type for name in suited if name in TYPES)}
    options = [each for each in KINDS[part["kind"]] if not each.only or any(name in suited for name in each.only)]
    options = with_places(options, part)
    options += [] if part.get("usual") else last_resorts(part["kind"])
    options = [each for each in options if can_supply(plot.building, each.name)]

    def placed(wanted: Brief) -> int:
        count = wanted.get("count")
        if count == 1 and not is_countable(wanted["kind"]):
            count = None
        return (
            _exactly(plot, options, wanted, count)
            if count
            else _as_usual(plot, options, wanted, density if wanted.get("usual") else max(density, 1))
        )

    if not placed(part) and part.keys() & {"side", "storey"}:
        placed(part | {"side": None, "storey": None})
    if part["kind"] == "great tree" and plot.items and plot.items[-1].name == "great_crown":
        plot.items += trunk_under(plot, plot.items[-1])

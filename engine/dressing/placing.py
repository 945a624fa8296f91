"""Putting up one part of a brief, by its kind's options."""

import zlib
from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from ..brief.document import Brief
from ..catalogue import CLASS_INDEX
from .finding import extent_of, whereabouts
from .kinds import ALL, ENTRIES, KINDS, Option
from .plot import Plot, Wish
from .space import ROOM, Taken, boxes_of_items

_SIZES = {"small": 0.75, "large": 1.3}
_MOST_TRIES = 3 * ALL


def _scales(plot: Plot, option: Option, size: str | None) -> tuple[float, ...]:
    scale = min(plot.growth, 1.5) if option.grows else 1.0
    if option.towering:
        height = np.ptp(plot.bounds[:, 2]) * option.towering
        scale = float(np.clip(height / ROOM[CLASS_INDEX[option.name], 2, 1], 0.8, 1.8))
    factors = (_SIZES[size], 1) if size in _SIZES and ENTRIES[option.name].rigid else (1,)
    return tuple(round(factor * scale * each, 2) for factor in factors for each in option.scales)


def _put_up(plot: Plot, option: Option, part: Brief, count: int, spacing: float) -> int:
    """Returns how many found room."""
    seed = zlib.crc32(f"{plot.building.seed} {option.name}".encode())
    side, storey, extent, placed = part.get("side"), part.get("storey"), extent_of(plot.pieces), 0
    others = [item.point for item in plot.items if item.name == option.name] if spacing else []
    for items, despite in islice(
        option.rule(plot, Wish(option.name, _scales(plot, option, part.get("size")), seed, side)), _MOST_TRIES
    ):
        first = items[0]
        if others and np.linalg.norm(np.subtract(others, first.point), axis=1).min() < spacing:
            continue
        if side or storey:
            sides, level = whereabouts(first.name, plot.grid.to_units(first.point), first.turn, extent)
            if side not in (None, *sides) or storey not in (None, level):
                continue
        if plot.space.is_free(boxes := boxes_of_items(items, plot.face), despite).all():
            plot.space.take(boxes, Taken.DRESSING)
            plot.items += items
            others += [first.point] * bool(spacing)
            if (placed := placed + ENTRIES[first.name].counts) >= count:
                break
    return placed


def _exactly(plot: Plot, options: Sequence[Option], part: Brief, count: int) -> int:
    """What is counted in one item, as sails are, takes the class of that count. Spacing gives way to the count."""
    if whole := [option for option in options if ENTRIES[option.name].counts > 1]:
        return _put_up(plot, next((each for each in whole if ENTRIES[each.name].counts == count), whole[0]), part, 1, 0)
    placed = 0
    for spaced in (True, False):
        for option in options:
            if placed < count:
                placed += _put_up(plot, option, part, count - placed, option.spacing * spaced)
    return placed


def _as_usual(plot: Plot, options: Sequence[Option], part: Brief, density: float) -> int:
    placed = 0
    for option in options:
        if option.also or not placed:
            usual = option.count + option.per_bay * len(plot.walls)
            count = 1 if usual < 1.5 else ALL if option.count == ALL else max(1, round(usual * (0.5 + density / 2)))
            placed += _put_up(plot, option, part, min(count, ALL), option.spacing)
    return placed


def place(plot: Plot, part: Brief, suited: Collection[str | None], density: float) -> int:
    """`suited` holds the building's type and style. What has no room where it was asked for goes elsewhere."""
    options = [each for each in KINDS[part["kind"]] if not each.only or any(name in suited for name in each.only)]
    for attempt in (part, {key: value for key, value in part.items() if key not in ("side", "storey")}):
        count = part.get("count")
        if placed := _exactly(plot, options, attempt, count) if count else _as_usual(plot, options, attempt, density):
            return placed
        if not part.keys() & {"side", "storey"}:
            break
    return 0

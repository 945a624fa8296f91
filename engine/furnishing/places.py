"""The places that a group might take in a room."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, sqrt
from typing import Any, NamedTuple

import numpy as np

from ..catalogue.furniture import Furniture
from .boxes import COS, HALF_HEIGHT, HALF_WIDTH, SIN, X, Y, Z, boxes, centres_of, encloses
from .grouping import Group
from .plans import Plan
from .survey import UNDER_JOISTS

_MOST_ALONG_WALLS, _MOST_IN_THE_MIDDLE = 220, 260
_OUT_OF_A_CURVE = (0, 0.02, 0.06, 0.15, 0.3)
_FROM_A_WALL = 1.3  # metres, within which a window or a neighbour belongs to it
_INTO_AN_APSE = 8  # quarters of a metre
_FROM_CORNERS = (0.122, 0.212, 0.262)  # past a partition or an outer wall, and its skirting


class Placed(NamedTuple):
    name: str
    at: complex
    way: complex
    level: float
    scale: tuple[float, float, float] = (1, 1, 1)


class Places(NamedTuple):
    at: np.ndarray  # of the group's first member
    way: np.ndarray
    off_centre: np.ndarray  # from 0 in the middle of its wall or room, to 1 at the end


class Stand(NamedTuple):
    """A group that has its place."""

    group: Group
    at: complex
    way: complex
    items: list[Placed]


@lru_cache(maxsize=4096)
def _usual_offsets(length: float, is_slanted: bool, half: float, step: float) -> np.ndarray:
    """From the middle of a wall, along it and out from it."""
    spare = length / 2 - half
    if length < 1.3 and (is_slanted or spare < 0):
        return 1j * np.array(_OUT_OF_A_CURVE)
    if spare < 0:
        return np.array([0.15j, 0.3j])
    corners = [side * (spare - gap) for side in (-1, 1) for gap in _FROM_CORNERS if gap < spare]
    return np.concatenate([step * np.arange(-int(spare / step), int(spare / step) + 1), corners]) + 0j


@lru_cache(maxsize=1)
def _walls_of(plan: Plan) -> tuple[float, list[tuple[complex, complex, float, list[float]]]]:
    """The step between places; and each run's middle, way and length, and how far along it the windows are."""
    runs, windows, walls = plan.runs.tolist(), centres_of(plan.daylight).tolist(), []
    for start, end in runs:
        middle, along = (start + end) / 2, (end - start) / abs(end - start)
        offsets = [(window - middle) / along for window in windows]
        own = [offset.real for offset in offsets if -0.1 < offset.imag < _FROM_A_WALL]
        walls.append((middle, along, abs(end - start), own))
    return max(0.15, sum(abs(end - start) for start, end in runs) / _MOST_ALONG_WALLS), walls


def _along_walls(plan: Plan, group: Group, stands: list[Stand]) -> Places:
    """At even steps, in the corners, before each window, and next to what stands there."""
    half, (step, runs) = group.members[0].reach.imag, _walls_of(plan)
    marks = [(each.at, each.group.members[0].reach.imag + half + 0.003) for each in stands[-8:]]
    parts: list[Any] = [np.zeros(0, complex)]
    walls, counts = [], []
    for middle, along, length, windows in runs:
        usual, spare, beside = _usual_offsets(length, bool(along.real * along.imag), half, step), length / 2 - half, []
        if not usual.item(-1).imag:
            beside += windows
            for point, gap in marks:
                if -0.1 < (near := (point - middle) / along).imag < _FROM_A_WALL:
                    beside += near.real - gap, near.real + gap
            beside = [offset for offset in beside if abs(offset) < spare]
        parts += [usual, beside] if beside else [usual]
        walls.append((middle, along, max(spare, 0.01)))
        counts.append(len(usual) + len(beside))
    offsets, (middles, alongs, spares) = (
        np.concatenate(parts),
        np.array(walls, complex).reshape(-1, 3).T.repeat(counts, 1),
    )
    shares = np.minimum(abs(offsets.real) / spares.real, 1)
    return Places(middles + alongs * (offsets + 1j * group.back), 1j * alongs, shares)


def _on_the_axis(plan: Plan, group: Group, walls: Places) -> Places:
    """For what rows will face: squarely at a wall, or on a middle line of the room, as in an apse."""
    (low, high), axis = plan.bounds, _axis_of(plan)
    is_square = abs(((walls.way / axis) ** 2).imag) < 0.01
    way, steps = np.repeat(axis * np.array([1, 1j, -1, -1j]), _INTO_AN_APSE), np.tile(np.arange(_INTO_AN_APSE), 4)
    reach = (abs(way.real) * (high - low).real + abs(way.imag) * (high - low).imag) / 2
    at = (low + high) / 2 + way * (group.back + 0.25 * (steps + 1) - reach)
    inside = encloses(plan.outline, at) & (not is_square.all())
    free = Places(at[inside], way[inside], np.zeros(inside.sum()))
    return Places(*(np.append(each[is_square], other) for each, other in zip(walls, free, strict=True)))


@lru_cache(maxsize=1)
def _axis_of(plan: Plan) -> complex:
    """The way across its longest wall."""
    ways = plan.outline[:, 1] - plan.outline[:, 0]
    longest = complex(ways[abs(ways).round(2).argmax()])
    return 1j * longest / abs(longest) if abs(longest) > 2 else 1 + 0j


@lru_cache(maxsize=8)
def _in_the_middle(plan: Plan, group: Group) -> Places:
    """Lengthwise first."""
    (low, high), way = plan.bounds, _axis_of(plan)
    step, half = max(0.2, sqrt(plan.area / _MOST_IN_THE_MIDDLE)), (high - low) / 2
    x, y = (np.arange(-int(each / step), int(each / step) + 1) * step for each in (half.real, half.imag))
    offsets = (x[:, None] + 1j * y).ravel()
    if "chimney" in group.likes:
        offsets = np.append(offsets, plan.chimneys - low - half)
    offsets = offsets[encloses(plan.outline, low + half + offsets)]
    way *= 1j if group.members[0].reach.real > group.members[0].reach.imag else 1
    share = abs(offsets) / abs(half)
    return Places(
        np.tile(low + half + offsets, 2), np.repeat([way, 1j * way], len(offsets)), np.append(share, share + 0.4)
    )


@lru_cache(maxsize=1)
def _under_the_ceiling(plan: Plan) -> Places:
    """In the middle of a cell, or between two that have a ceiling."""
    (low, high), middles = plan.bounds, plan.ceiling
    is_square = not np.count_nonzero(plan.solids[:, COS] * plan.solids[:, SIN]) and len(plan.bearing)
    if 1 < len(middles) < 40 and is_square:
        gaps = abs(middles[:, None] - middles)
        middles = np.append(middles, ((middles[:, None] + middles) / 2)[np.triu((gaps > 0) & (gaps < 1.2 * plan.bay))])
    return Places(middles, np.ones(len(middles), complex), abs(middles - (low + high) / 2) / abs(high - low) * 2)


def places_for(plan: Plan, group: Group, stands: list[Stand]) -> Places:
    if group.place != "wall":
        return _in_the_middle(plan, group) if group.place == "middle" else _under_the_ceiling(plan)
    places = _along_walls(plan, group, stands)
    return _on_the_axis(plan, group, places) if "far" in group.likes else places


def at_windows(plan: Plan, entry: Furniture) -> Iterator[tuple[Placed, np.ndarray]]:
    """Curtains are stretched to each window. A blind is narrower, and keeps its height. Each comes with its box."""
    depth, width, height = entry.size
    for box in plan.drapes.tolist():
        at, way, half = complex(box[X], box[Y]), complex(box[COS], box[SIN]), box[HALF_WIDTH]
        low, high = box[Z] - box[HALF_HEIGHT], min(box[Z] + box[HALF_HEIGHT], plan.height - UNDER_JOISTS)
        if height < 1:
            low, half = high - height, half - 0.04
        scale = (1, round(2 * half / width, 2), round((high - low) / height, 2))
        yield Placed(entry.name, at, way, low, scale), boxes(at, way, depth / 2, half, low, high)


def in_rows(plan: Plan, group: Group, focus: Stand | None, spacing: float) -> list[Places]:
    """A few lattices to choose from. Those that face the focus start from it."""
    low, high = plan.bounds
    ends = np.array([each.at + side * each.reach for each in group.members for side in (-1, 1)])
    pitch = complex(np.ptp(ends.real) + group.gaps[0], np.ptp(ends.imag) + group.gaps[1])
    if not group.aisle:
        pitch *= spacing
    rows, files = (np.arange(ceil(abs(high - low) / each)) for each in (pitch.real, pitch.imag))
    if group.aisle and focus:
        first = max(
            each.at.real + each.reach.real
            for each in focus.group.members
            if each.entry.size[2] > 0.1 and each.at.imag**2 < 1
        )
        ahead = first + max(focus.group.front, 0.5) + group.members[0].reach.real + 0.05 + rows * pitch.real
        aside = group.aisle / 2 + group.members[0].reach.imag + files * pitch.imag
        across = [np.append(aside, -aside), np.append(files, -files[1:]) * pitch.imag][: 1 + (plan.area < 45)]
        lattices = [(focus.at + focus.way * (ahead[:, None] + 1j * each).ravel(), -focus.way) for each in across]
    else:
        way, x, y = _axis_of(plan), np.append(rows, -rows[1:]), np.append(files, -files[1:])
        grids = (
            ((x + dx)[:, None] * pitch.real + 1j * (y + dy) * pitch.imag).ravel() for dx in (0, 0.5) for dy in (0, 0.5)
        )
        middle = complex(ends.real.min() + ends.real.max(), ends.imag.min() + ends.imag.max()) / 2
        lattices = [
            ((low + high) / 2 + each * (grid - middle), each)
            for grid in grids
            for each in (way, 1j * way)[: 1 + (plan.area < 45)]
        ]
    found = []
    for at, way in lattices:
        at = at[(at.real > low.real) & (at.real < high.real) & (at.imag > low.imag) & (at.imag < high.imag)]
        at = at[encloses(plan.outline, at)]
        found.append(
            Places(at, np.full(len(at), way), abs(at - (focus.at if focus and group.aisle else (low + high) / 2)))
        )
    return found

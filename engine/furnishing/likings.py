"""How well a group likes each of some places. A point is about as much as it matters to be seen from the door.

Places are the last axis of every array, since NumPy is slow along a short one.
"""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt

import numpy as np

from ..catalogue.furniture import ENTRIES
from .boxes import COS, SIN, centres_of
from .grouping import Group
from .places import Places, Stand
from .plans import Plan

_TAKEN_IN = 30  # square metres, that one look from a door covers
_UNDER_A_CHIMNEY = 1.6  # metres in plan


def _nearest(points: np.ndarray, others: np.ndarray | list[complex], most: float) -> np.ndarray:
    return np.asarray(abs(points - np.asarray(others, complex)[:, None]).min(axis=0, initial=most))


@lru_cache(maxsize=1)
def _eyes(plan: Plan) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """(eyes, 1): where people who come in are, the ways that they face, and the ways that they look."""
    ways = plan.ways[:4]
    inward = (ways[:, COS] + 1j * ways[:, SIN])[:, None]
    eyes = centres_of(ways)[:, None] - 0.35 * inward
    gaze = sum(plan.bounds) / 2 - eyes + inward
    return eyes, inward, gaze / (abs(gaze) + 1e-9)


def _is_round_a_corner(plan: Plan, eyes: np.ndarray, sights: np.ndarray) -> np.ndarray | bool:
    """For (eyes, places) lines of sight."""
    if len(plan.outline) <= 4:
        return False
    starts, ends = (plan.outline.T[..., None, None] - eyes) * (1 / (sights + 1e-9))
    crosses = starts.imag * ends.imag < 0
    starts, ends = starts[crosses], ends[crosses]
    share = starts.real + (ends.real - starts.real) * starts.imag / (starts.imag - ends.imag)
    crosses[crosses] = (share > 0.05) & (share < 1)
    return np.asarray(crosses.any(axis=0))


def hiding(plan: Plan, places: Places, stands: list[Stand]) -> np.ndarray:
    """How much a tall thing would hide of the room, and of the first thing in it, from those who come in."""
    eyes, inward, _ = _eyes(plan)
    offsets = places.at - eyes
    hidden = np.maximum(2.4 - abs(offsets), 0) * ((offsets * inward.conj()).real > 0.5)
    for first in stands[:1]:
        along = offsets / (first.at - eyes + 1e-9)
        hidden += np.maximum(1.2 - abs(along.imag * (first.at - eyes)), 0) * 2 * (abs(along.real - 0.45) < 0.45)
    return np.asarray(hidden.max(axis=0, initial=0))


def _view(plan: Plan, _group: Group, places: Places, _stands: list[Stand]) -> np.ndarray:
    """Seen by someone who comes in, and turned toward them."""
    eyes, _, gaze = _eyes(plan)
    distance = abs(sight := places.at - eyes) + 1e-9
    ahead, facing = (sight * gaze.conj()).real / distance, (sight * places.way.conj()).real / distance
    seen = 2 * np.minimum(ahead, 0.88) - 0.7 * facing + 0.5 * np.minimum(distance, 2.4)
    seen -= 0.15 * np.minimum(np.maximum(distance, 4), 12) + 1.5 * _is_round_a_corner(plan, eyes, sight)
    return np.asarray(seen.sum(axis=0) / max(len(eyes), 1))


def _far(plan: Plan, _group: Group, places: Places, _stands: list[Stand]) -> np.ndarray:
    """At the end of the room's longest view, away from its doors."""
    low, high = plan.bounds
    offset, size = (places.at - (low + high) / 2) / places.way, abs(high - low)
    faces_a_door = (-places.way * _eyes(plan)[1].conj()).real.max(axis=0, initial=0)
    return (
        6 * (-offset.real - abs(offset.imag)) / size
        + 1.2 * faces_a_door
        + 3 * _nearest(places.at, centres_of(plan.ways), size) / size
    )


def _chimney(plan: Plan, _group: Group, places: Places, _stands: list[Stand]) -> np.ndarray:
    distance = _nearest(places.at, plan.chimneys, np.inf)
    return np.where(distance < _UNDER_A_CHIMNEY, -3 * distance, -np.inf)


def _joined(_plan: Plan, group: Group, places: Places, stands: list[Stand]) -> np.ndarray:
    """Side by side with others of about its depth."""
    own, best = group.members[0].reach, np.zeros(len(places.at))
    for each in stands[-8:]:
        if each.group.place == "wall" and abs(each.group.members[0].reach.real - own.real) < 0.02:
            gap = abs(places.at - each.at) - own.imag - each.group.members[0].reach.imag
            best = np.maximum(best, np.where(gap < 0.02, 1.5, 0.6 - 0.3 * gap))
    return best + 0.3 * places.off_centre


def _facing(_plan: Plan, _group: Group, places: Places, stands: list[Stand]) -> np.ndarray:
    """The last group that was placed."""
    if not stands:
        return 0 * places.off_centre
    offset = (places.at - stands[-1].at) / stands[-1].way
    return np.asarray(-2 * (places.way / stands[-1].way).real - 0.5 * abs(offset.imag) - 0.2 * abs(offset.real - 3))


def _apart(plan: Plan, group: Group, places: Places, stands: list[Stand]) -> np.ndarray:
    first, items = group.first, (item for each in stands for item in each.items)
    alike = [each.at for each in items if each.name == first.name or (first.light and ENTRIES[each.name].light)]
    return 3 * _nearest(places.at, alike, most := sqrt(plan.area)) / most


LIKINGS: dict[str, Callable[[Plan, Group, Places, list[Stand]], np.ndarray]] = {
    "view": _view,
    "glimpse": lambda plan, *rest: 0.4 * min(1, _TAKEN_IN / plan.area) * _view(plan, *rest),
    "far": _far,
    "chimney": _chimney,
    "joined": _joined,
    "facing": _facing,
    "apart": _apart,
    "centre": lambda _, group, places, __: -(0.5 if group.place == "wall" else 2) * places.off_centre,
    "corner": lambda _, __, places, ___: 0.9 * places.off_centre**2,
    "window": lambda plan, _, places, __: -0.6 * _nearest(places.at, centres_of(plan.daylight), 1),
    "blank": lambda plan, _, places, __: 0.8 * _nearest(places.at, centres_of(plan.daylight), 1.4),
    "flue": lambda plan, _, places, __: -1.5 * _nearest(places.at, plan.chimneys, 2.5),
}

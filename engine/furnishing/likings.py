"""How well a group likes each of some places. A point is about as much as it matters to be seen from the door."""

from collections.abc import Callable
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
    return np.asarray(abs(points[:, None] - np.asarray(others, complex)).min(axis=1, initial=most))


def _eyes(plan: Plan) -> tuple[np.ndarray, np.ndarray]:
    """Where people who come in are, and the ways that they face."""
    ways = plan.ways[:4]
    inward = ways[:, COS] + 1j * ways[:, SIN]
    return centres_of(ways) - 0.35 * inward, inward


def _is_round_a_corner(plan: Plan, eyes: np.ndarray, sights: np.ndarray) -> np.ndarray | bool:
    """For (places, eyes) lines of sight."""
    if len(plan.outline) <= 4:
        return False
    starts, ends = ((plan.outline[:, end] - eyes[:, None]) / (sights[..., None] + 1e-9) for end in (0, 1))
    crosses = starts.imag * ends.imag < 0
    share = starts.real + (ends - starts).real * starts.imag / np.where(crosses, (starts - ends).imag, 1)
    return np.asarray((crosses & (share > 0.05) & (share < 1)).any(axis=2))


def hiding(plan: Plan, places: Places, stands: list[Stand]) -> np.ndarray:
    """How much a tall thing would hide of the room, and of the first thing in it, from those who come in."""
    eyes, inward = _eyes(plan)
    offsets = places.at[:, None] - eyes
    hidden = (2.4 - abs(offsets)).clip(min=0) * ((offsets * inward.conj()).real > 0.5)
    for first in stands[:1]:
        along = offsets / (first.at - eyes + 1e-9)
        hidden += (1.2 - abs(along.imag * (first.at - eyes))).clip(min=0) * 2 * (abs(along.real - 0.45) < 0.45)
    return np.asarray(hidden.max(axis=1, initial=0))


def _view(plan: Plan, _group: Group, places: Places, _stands: list[Stand]) -> np.ndarray:
    """Seen by someone who comes in, and turned toward them."""
    eyes, inward = _eyes(plan)
    gaze, sight = sum(plan.bounds) / 2 - eyes + inward, places.at[:, None] - eyes
    distance = abs(sight) + 1e-9
    ahead, facing = ((sight / distance * way.conj()).real for way in (gaze / (abs(gaze) + 1e-9), places.way[:, None]))
    seen = 2 * ahead.clip(max=0.88) - 0.7 * facing + 0.5 * distance.clip(max=2.4) - 0.15 * distance.clip(4, 12)
    seen -= 1.5 * _is_round_a_corner(plan, eyes, sight)
    return np.asarray(seen.sum(axis=1) / max(len(eyes), 1))


def _far(plan: Plan, _group: Group, places: Places, _stands: list[Stand]) -> np.ndarray:
    """At the end of the room's longest view, away from its doors."""
    low, high = plan.bounds
    offset, size = (places.at - (low + high) / 2) / places.way, abs(high - low)
    faces_a_door = (-places.way[:, None] * _eyes(plan)[1].conj()).real.max(axis=1, initial=0)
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

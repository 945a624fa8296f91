"""Furniture, placed by rule. A room's depends only on that room, so an edit elsewhere leaves it as it is."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from typing import Any
from zlib import crc32

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX
from ..conditions import strengths_of
from ..looks.style import Style
from ..looks.styles import STYLES
from ..own_kits.supplies import in_stock
from ..rooms import rooms_of
from ..steps import finish
from .arranging import Arrangement, Taste
from .boxes import boxes, joined
from .obstacles import IS_FURNITURE, near
from .places import Placed
from .plans import Located, Plan, planning
from .recipes import Recipe, lamps_of
from .sets import set_of
from .settings import ROOMS, room_settings, with_room_settings
from .type_recipes import recipe_of

__all__ = ["BUDGET", "IS_FURNITURE", "furnished", "furnishing"]

# Items in a building, at a density of 1. A house has a budget of triangles too.
BUDGET, _HOUSE_BUDGET = 1600, 150
_HOUSES = ("house", "cottage", "cabin", "bungalow")
_SLACK = 1.4  # by which a building may grow or shrink before the budget is shared out anew
_SPARSER = {"abandoned": 0.5, "ruined": 0.65}  # what each takes of the density, at full strength


def style_of(building: Building) -> Style:
    """The one that it was painted in, so that a swap of kits moves no furniture at the next edit."""
    names = building.look.get("finishes", {}).get("kit"), building.kit, (building.brief or {}).get("style"), "plaster"
    return next(STYLES[name] for name in names if name in STYLES)


def _usual_count(area: float) -> float:
    return min(1.2 * area, 7 + 0.4 * area)


def _share(building: Building, rooms: list[Located], built_type: str | None) -> float:
    """Of its usual furniture, that each room may have."""
    usual = sum(_usual_count(each.plan.area) for each in rooms)
    budget = max(_HOUSE_BUDGET, usual / 2) if built_type in _HOUSES else BUDGET
    fair = min(1, max(round(min(budget, BUDGET) / usual, 3), 0.001))
    stored = building.look.get("furniture_share", fair)
    return float(stored if fair / _SLACK < stored < fair * _SLACK else fair)


def plan_around(located: Located, things: list[dict[str, Any]]) -> Plan:
    """With these standing in it, as the look stores them."""
    plan, rows = located.plan, (each["box"] for each in things)
    own = joined([boxes(complex(x, y), np.exp(1j * np.radians(yaw)).round(6), *rest) for x, y, yaw, *rest in rows])
    own = near(own, plan.outline, located.origin, located.floor, plan.height)
    return replace(plan, solids=joined([plan.solids, own]))


def as_items(building: Building, placed: list[tuple[Located, Placed]]) -> Pieces:
    plan = np.array([room.origin + item.at for room, item in placed], complex)
    levels = [room.floor + item.level for room, item in placed]
    positions = building.grid.to_units(np.column_stack([plan.real, plan.imag, levels])).round(1) + 0.0
    rotations = np.outer(np.angle([item.way for _, item in placed], deg=True).round(2), [0, 0, 1]) + 0.0
    rotations[rotations == -180] = 180
    classes = np.array([CLASS_INDEX[item.name] for _, item in placed], int)
    scales = np.array([item.scale for _, item in placed], float).reshape(-1, 3)
    return Pieces(classes, positions, rotations, (positions[:, 2] // CELL).astype(int), scales)


def _without_lost_rooms(building: Building) -> Building:
    """A new room may come to have a lost one's number."""
    standing = {str(room.number) for room in rooms_of(building)}
    for number in building.look.get(ROOMS, {}).keys() - standing:
        building = with_room_settings(building, number, **dict.fromkeys(room_settings(building, number)))
    return building


@lru_cache(maxsize=2048)
def _arranged(plan: Plan, taste: Taste, recipe: Recipe, kind: str, *standing: str) -> tuple[Placed, ...]:
    """Remembered, since most rooms are like others, or as they were before an edit."""
    return tuple(Arrangement(plan, taste).follow(recipe, lamps_of(kind), Counter(standing)))


def furnishing(building: Building, built_type: str | None) -> Generator[None, None, Building]:
    """With new furniture in place of all that it had, a room at a step. A look that has no "furniture" gets none."""
    from ..site.cellar_rooms import cellar_plans  # it imports this package

    building = replace(building, dressing=building.dressing[~IS_FURNITURE[building.dressing.classes]])
    look, style = building.look, style_of(building)
    if not (look.get("furniture") or look.get(ROOMS)):
        return building
    plans = (yield from planning(building, style)) + cellar_plans(building)
    yield
    if not (rooms := [each for each in plans if each.room.kind]):
        return building
    share, placed = _share(building, rooms, built_type), []
    decay = max(strength * strengths_of(building).get(name, 0) for name, strength in _SPARSER.items())
    is_bedsit = not any(each.room.kind in ("bedroom", "kitchen") for each in rooms)
    for located in rooms:
        kind, own = located.room.kind, room_settings(building, located.room.number)
        if not (density := own.get("density", look.get("furniture", 0)) * (1 - decay)):
            continue
        things, take = own.get("around", []), own.get("take", 0)
        plan = plan_around(located, things) if things else located.plan
        recipe = recipe_of(kind, built_type, plan.area, located.room.number, is_bedsit)
        taste = Taste(
            seed=(abs(building.seed or 0), take, crc32(kind.encode())),
            set=set_of(style.name),
            density=density * share**0.5,
            most=max(2, int(_usual_count(plan.area) * share * density)) if share < 1 else BUDGET,
            whim=0.9 if take else 0.25,
        )
        placed += [
            (located, item) for item in _arranged(plan, taste, recipe, kind, *(each["class"] for each in things))
        ]
        yield
    look = _without_lost_rooms(building).look | {"furniture_share": share}
    return in_stock(replace(building, dressing=building.dressing + as_items(building, placed), look=look))


def furnished(building: Building, built_type: str | None) -> Building:
    return finish(furnishing(building, built_type))

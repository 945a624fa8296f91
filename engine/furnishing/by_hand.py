"""Furnishing around what the artist has placed, and placing single items among what stands."""

from typing import Any

import numpy as np

from ..building.file import Building
from ..building.grid import Grid
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CLASS_NAMES
from ..catalogue.furniture import ENTRIES
from . import as_items, furnished, plan_around, style_of
from .arranging import Arrangement, Taste
from .boxes import HALF_DEPTH, HALF_HEIGHT, HALF_WIDTH, X, Y, Z, encloses
from .groups import alone
from .obstacles import IS_FURNITURE, boxes_of_furniture
from .plans import Located, plans_of
from .settings import ROOMS, room_settings, with_room_settings

_SUNK = 0.1  # metres into its floor, that a thing may be and still belong to its room


def is_in(room: Located, points: np.ndarray) -> np.ndarray:
    """Of (n, 3) points in the grid's metres."""
    inside = (points[:, 2] > room.floor - _SUNK) & (points[:, 2] < room.floor + room.plan.height)
    inside[inside] = encloses(room.plan.outline, points[inside] @ [1, 1j, 0] - room.origin)
    return inside


def furniture_in(room: Located, items: Pieces, grid: Grid) -> np.ndarray:
    """A mask of the items."""
    return np.asarray(IS_FURNITURE[items.classes] & is_in(room, grid.to_metres(items.positions)))


def rooms_holding(building: Building, items: Pieces) -> np.ndarray:
    """The number of each item's room, or 0 if it is no furniture or is in none."""
    numbers = np.zeros(len(items), int)
    for room in plans_of(building, style_of(building)) if IS_FURNITURE[items.classes].any() else ():
        numbers[furniture_in(room, items, building.grid)] = room.room.number
    return numbers


def described(items: Pieces, grid: Grid) -> list[dict[str, Any]]:
    """As a look stores what a room was furnished around."""
    rows = boxes_of_furniture(items, grid)
    heights = rows[:, Z, None] + rows[:, HALF_HEIGHT, None] * [-1, 1]
    numbers = np.column_stack([rows[:, [X, Y]], items.rotations[:, 2], rows[:, [HALF_DEPTH, HALF_WIDTH]], heights])
    pairs = zip(items.classes.tolist(), numbers.round(3).tolist(), strict=True)
    return [{"class": CLASS_NAMES[index], "box": box} for index, box in pairs]


def keeping_clear(building: Building, built_type: str | None, by_hand: Pieces, before: Pieces) -> Building:
    """Each room that has furniture which it lacked `before` is furnished again, around what was placed `by_hand`.

    The other rooms stay as they are, whatever has been moved in them.
    """
    by_hand, items, grid = by_hand[IS_FURNITURE[by_hand.classes]], building.dressing, building.grid
    if not len(by_hand) and not any("around" in each for each in building.look.get(ROOMS, {}).values()):
        return building
    fresh, changed = items[IS_FURNITURE[items.classes] & (items.found_in(before) < 0)], building
    for room in plans_of(building, style_of(building)) if len(fresh) else ():
        if furniture_in(room, fresh, grid).any():
            props = [each for each in room_settings(building, room.room.number).get("around", ()) if not each["class"]]
            around = described(by_hand[furniture_in(room, by_hand, grid)], grid) + props
            changed = with_room_settings(changed, room.room.number, around=around or None)
    return building if changed.look == building.look else furnished(changed, built_type)


def placed_among(
    building: Building, room: Located, names: list[str], standing: Pieces, seed: int, old: Pieces = NO_PIECES
) -> Pieces:
    """Those of these classes that find a place, clear of what is `standing` and not where the `old` ones are."""
    grid = building.grid
    plan = plan_around(room, described(standing[furniture_in(room, standing, grid)], grid))
    arrangement = Arrangement(plan, Taste((seed,), whim=0.9))
    shunned = grid.to_metres(old.positions) @ [1, 1j, 0] - room.origin
    for name in names:
        own = shunned[np.array(CLASS_NAMES)[old.classes] == name]
        any(arrangement.add(group, shunning=own) for group in alone(name))
    return as_items(building, [(room, item) for item in arrangement.placed])


def rearranged(building: Building, chosen: np.ndarray, seed: int) -> Pieces:
    """Its dressing, with each chosen item of furniture in another place in its room, if there is one."""
    items, kept, moved = building.dressing, np.ones(len(chosen), bool), NO_PIECES
    for room in plans_of(building, style_of(building)):
        own = np.flatnonzero(chosen & furniture_in(room, items, building.grid)).tolist()
        for index in sorted(own, key=lambda index: -np.prod(ENTRIES[CLASS_NAMES[items.classes[index]]].size)):
            kept[index], old = False, items[np.array([index])]
            new = placed_among(building, room, [CLASS_NAMES[old.classes[0]]], items[kept] + moved, seed, old)
            kept[index], moved = not len(new), moved + new
    return items[kept] + moved

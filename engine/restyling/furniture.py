"""What the artist does to the furniture of single rooms. Each returns the building, with its pieces as they were."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CLASS_INDEX
from ..catalogue.furniture import ENTRIES
from ..errors import MansardError
from ..furnishing import style_of
from ..furnishing.by_hand import described, furniture_in, is_in, placed_among
from ..furnishing.plans import Located, plans_of
from ..furnishing.settings import checked_furniture, room_settings, with_room_settings
from .dressing import redressed, ruled_dressing, with_dressing

NO_PROPS = np.zeros((0, 2, 3))
_MOST_TAKES, _MOST_ADDED = 6, 100


def _rooms(building: Building, numbers: Collection[int]) -> list[Located]:
    rooms = plans_of(building, style_of(building), set(numbers))
    if missing := set(numbers) - {each.room.number for each in rooms}:
        raise MansardError(f"The building has no room {min(missing)} with a floor to furnish")
    return rooms


def _within(rooms: list[Located], items: Pieces, building: Building) -> np.ndarray:
    return np.any([np.zeros(len(items), bool), *(furniture_in(room, items, building.grid) for room in rooms)], axis=0)


def refurnished(
    building: Building,
    numbers: Collection[int],
    density: float | None = None,
    locked: Pieces = NO_PIECES,
    props: np.ndarray = NO_PROPS,
) -> Building:
    """Another take on these rooms, or the same at another `density`. What the artist moved, added or `locked` stays.

    New furniture also keeps clear of `props`: the (n, 2, 3) low and high corners of their own things, in metres.
    """
    rooms, ruled, before = _rooms(building, numbers), ruled_dressing(building), building.dressing
    # The rules forget what was deleted here, so that it comes back, and what is locked becomes the artist's.
    is_forgotten = _within(rooms, ruled, building) & ((ruled.found_in(before) < 0) | (ruled.found_in(locked) >= 0))
    building = replace(building, ruled_dressing=ruled[~is_forgotten])
    by_hand = before[before.found_in(ruled[~is_forgotten]) < 0]
    for room in rooms:
        number, own = room.room.number, props[is_in(room, props.mean(axis=1))]
        boxes = np.column_stack([own.mean(axis=1) * [1, 1, 0], np.ptp(own, axis=1)[:, :2] / 2, own[..., 2]]).round(3)
        around = described(by_hand[furniture_in(room, by_hand, building.grid)], building.grid)
        around += [{"class": "", "box": box} for box in boxes.tolist()]
        usual = room_settings(building, number).get("density") or (None if building.look.get("furniture") else 1.0)
        building = with_room_settings(
            building, number, around=around or None, density=usual if density is None else checked_furniture(density)
        )
    for _ in range(_MOST_TAKES):
        for number in numbers if density is None else ():
            building = with_room_settings(building, number, take=room_settings(building, number).get("take", 0) + 1)
        take = redressed(building)
        if density is not None or not take.dressing.same_set_as(before):
            break
    return take


def emptied(building: Building, numbers: Collection[int], locked: Pieces = NO_PIECES) -> Building:
    """They stay empty through edits. What the artist moved, added or `locked` stays."""
    return refurnished(building, numbers, 0, locked)


def _checked(names: Sequence[str]) -> list[int]:
    if unknown := [name for name in names if name not in ENTRIES]:
        raise MansardError(f"There is no furniture called {unknown[0]!r:.40}")
    return [CLASS_INDEX[name] for name in names]


def with_added(building: Building, number: int, name: str, count: int = 1, seed: int = 0) -> Building:
    """They are the artist's, and stay when the room is furnished anew."""
    _checked([name])
    if not 1 <= count <= _MOST_ADDED:
        raise MansardError(f"From 1 to {_MOST_ADDED} items can be added at once")
    (room,) = _rooms(building, [number])
    added = placed_among(building, room, [name] * count, building.dressing, seed)
    if len(added) < count:
        kind, thing = room.room.kind or "room", name.replace("_", " ")
        raise MansardError(f"The {kind} has space for {f'only {len(added)}' if len(added) else 'no'} more: {thing}")
    return with_dressing(building, building.dressing + added)


def without(building: Building, names: Sequence[str], numbers: Collection[int] | None = None) -> Building:
    """Less the furniture of these classes, in some rooms or in all."""
    items = building.dressing
    going = np.isin(items.classes, _checked(names))
    if numbers is not None:
        going &= _within(_rooms(building, numbers), items, building)
    return with_dressing(building, items[~going])

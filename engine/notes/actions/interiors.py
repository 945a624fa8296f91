"""Orders for rooms and their furniture."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ...brief.facts import counted
from ...brief.ground import bounds_of, ground_of, sides_of
from ...building.file import Building
from ...catalogue import CLASS_INDEX, IS_SLAB, class_mask
from ...catalogue.furniture import FURNITURE
from ...errors import MansardError
from ...furnishing import IS_FURNITURE
from ...furnishing.by_hand import rooms_holding
from ...furnishing.settings import MAX_FURNITURE, room_settings
from ...restyling import furniture
from ...restyling.dressing import ruled_dressing, with_dressing, with_furniture
from ...rooms import PURPOSES, Room, rooms_of
from ...rooms.selecting import repurpose, rooms_chosen
from ..things import BLOCKS, TOP, UPPER, Thing
from .blocks import blocks_meant
from .kinds import named
from .work import Needless, Work

_WAYS = ("corridor", "stair")
_VITAL = ("hall", "kitchen", "bedroom", "bathroom", "shop floor", "bar", "nave", "classroom", "stable")
_SPARE, _DENSITY_STEP = "store room", 0.5


def is_indoors(work: Work, thing: Thing) -> bool:
    """A bench or a clock may be dressing or furniture, and its place decides."""
    if thing.kind in ("room", "furniture"):
        return thing.name != "nave" or thing.kind == "furniture"
    classes = work.items.classes[work.selection]
    is_in_a_room = bool(len(classes)) and (IS_FURNITURE | IS_SLAB)[classes].all() and bool(_selected(work))
    is_in_a_room = thing.host.kind == "room" if thing.host and thing.host.kind else is_in_a_room
    return is_in_a_room and (thing.kind == "dressing" or bool(_classes(thing)))


def _classes(thing: Thing) -> list[str]:
    """The one that it names first, and then the rest of that sort: a bunk bed is a bed, and an armchair a chair."""
    own = [entry.name for entry in FURNITURE if thing.name in (each.replace("-", " ") for each in entry.phrases)]
    sorts = (thing.name, f"arm{thing.name}")
    sort = [entry.name for entry in FURNITURE if thing.name and entry.name.split("_")[-1] in sorts]
    return list(dict.fromkeys(own + sort))


def _selected(work: Work) -> list[Room]:
    return rooms_chosen(work.building, work.items[work.selection]) if work.selection.any() else []


def _rooms(work: Work, thing: Thing) -> list[Room]:
    """That it is, or is in. Raises MansardError if there is none."""
    if thing.kind != "room" and thing.host and thing.host.kind == "room":
        return _rooms(work, thing.host)
    rooms, purpose = rooms_of(work.building), thing.name * (thing.kind == "room")
    if not rooms:
        raise MansardError("It has no planned rooms. Give it purposes first")
    if thing.new:
        return [room for room in rooms if room not in rooms_of((work.before or work).building)]
    if not thing.every and (
        chosen := [room for room in _selected(work) if thing.pointed or purpose in ("", room.kind)]
    ):
        return chosen
    if thing.pointed and not purpose and thing.kind == "room":
        raise MansardError("Select the room's floor first, or name the room")
    top, whole = max(room.storey for room in rooms), bounds_of(cell for room in rooms for cell in room.cells)
    storeys = {0: range(top + 1), TOP: [top], UPPER: range(1, top + 1)}.get(thing.storey, [thing.storey - 1])
    rooms = [room for room in rooms if purpose in ("", room.kind) and room.storey in storeys]
    rooms = [room for room in rooms if set(thing.sides) <= sides_of(room.cells, whole)]
    if thing.host and thing.host.kind in BLOCKS:
        rooms = [room for room in rooms if ground_of(*blocks_meant(work, thing.host)) >= set(room.cells)]
    if not rooms:
        raise MansardError(f"It has no {named(thing._replace(kind='room', name=purpose))}")
    rooms.sort(key=lambda room: -len(room.cells) * (-1 if dict(thing.marks).get("pick") == "least" else 1))
    if thing.kind == "room" and purpose and not (thing.plural or thing.every) and len(rooms) > 1:
        work.remarks.extend([f"of {len(rooms)}, took the {purpose} as the largest"] * (not thing.count))
        return rooms[: thing.count or 1]
    return rooms[: thing.count] if thing.kind == "room" else rooms


def _in(rooms: list[Room], work: Work) -> str:
    kinds = Counter(room.kind or "room" for room in rooms)
    if len(rooms) == len(rooms_of(work.building)) or len(kinds) > 2:
        return counted(len(rooms), "room")
    return " and ".join(f"the {kind}" if count == 1 else counted(count, kind) for kind, count in kinds.items())


def _count(building: Building) -> int:
    return int(IS_FURNITURE[building.dressing.classes].sum())


def repurposed(work: Work, thing: Thing, purpose: str) -> tuple[Work, str]:
    if purpose not in PURPOSES:
        raise MansardError(f"Say what the room is to be: {', '.join(PURPOSES)}")
    if (
        thing.kind != "room"
        and not work.selection.any()
        and not thing.storey
        and not thing.host
        and thing.kind not in BLOCKS
    ):
        return _with_room(work, Thing("room", purpose), 1)
    thing = Thing("room", host=thing, plural=True) if thing.kind in BLOCKS else thing
    rooms = _rooms(work, thing)
    rooms = [room for room in rooms if room.kind not in _WAYS] or rooms
    if not (rooms := [room for room in rooms if room.kind != purpose]):
        raise Needless(f"It is a {purpose} already")
    return work.gaining(repurpose(work.building, rooms, purpose)), f"{_in(rooms, work)}: now {purpose}"


def _with_room(work: Work, thing: Thing, count: int) -> tuple[Work, str]:
    """In place of those that can best be spared."""
    rooms = [room for room in _rooms(work, thing._replace(name="", count=None)) if room.kind != thing.name]
    kinds = Counter(room.kind for room in rooms_of(work.building))
    spare = [room for room in rooms if room.kind not in _WAYS and (kinds[room.kind] > 1 or room.kind not in _VITAL)]
    spare = rooms if _selected(work) else spare
    if len(spare) < count:
        raise MansardError(f"No room can be spared for a {thing.name}. Say which is to become one")
    upstairs = PURPOSES[thing.name].upstairs
    spare.sort(
        key=lambda room: (
            room.kind not in ("", _SPARE),
            room.kind == "living room",
            (room.storey > 0) != upstairs,
            -kinds[room.kind],
        )
    )
    return work.gaining(
        repurpose(work.building, spare[:count], thing.name)
    ), f"{_in(spare[:count], work)}: now {thing.name}"


def _denser(work: Work, thing: Thing, change: float) -> tuple[Work, str]:
    building, rooms = work.building, _rooms(work, thing)
    usual = building.look.get("furniture", 0)
    density = max(room_settings(building, room.number).get("density", usual) for room in rooms)
    while density != (density := float(np.clip(density + change if density else 2 * change, 0, MAX_FURNITURE))):
        is_whole = len(rooms) == len(rooms_of(building)) and "furnished_rooms" not in building.look
        after = (
            with_furniture(building, density)
            if is_whole
            else furniture.refurnished(building, [room.number for room in rooms], density)
        )
        if (gain := _count(after) - _count(building)) * change > 0:
            return work.with_look(
                after
            ), f"{counted(abs(gain), 'item')} {'more' if gain > 0 else 'less'} in {_in(rooms, work)}"
    raise Needless("There is no room for more furniture" if change > 0 else "It has no furniture")


def _clearings(building: Building, room: Room, names: list[str]) -> Iterator[tuple[Building, str]]:
    """Without one, two, four and so on of the other things that the rules stood there, and a word for those."""
    items = building.dressing
    standing = class_mask(*(each.name for each in FURNITURE if each.mount == "floor" and each.name not in names))
    spare = standing[items.classes] & (rooms_holding(building, items) == room.number)
    spare &= items.found_in(ruled_dressing(building)) >= 0
    # The rules place what matters most first.
    rows = np.flatnonzero(spare)[::-1]
    for count in (each for each in (1, 2, 4, 8) if each < 2 * len(rows)):
        left = items[np.setdiff1d(np.arange(len(items)), rows[:count])]
        yield with_dressing(building, left), counted(len(items) - len(left), "other item")


def added(work: Work, thing: Thing, how: str) -> tuple[Work, str]:
    if thing.kind == "room":
        if not thing.name:
            raise MansardError("For another room, add a wing or a storey")
        have = [room for room in rooms_of(work.building) if room.kind == thing.name]
        lacking = (thing.count or 1) - len(have) * (how == "exactly")
        if not lacking:
            raise Needless(f"It has {counted(len(have), thing.name)} already")
        return _with_room(work, thing, lacking) if lacking > 0 else removed(work, thing._replace(count=-lacking))
    if not (names := _classes(thing)):
        return _denser(work, thing, _DENSITY_STEP)
    building, rooms, count = work.building, _rooms(work, thing), thing.count or 1 + thing.plural
    holders = rooms_holding(
        building, building.dressing[np.isin(building.dressing.classes, [CLASS_INDEX[n] for n in names])]
    )
    rooms.sort(key=lambda room: (room.kind in _WAYS, room.number not in holders, room.kind != "living room"))
    in_each = bool(thing.host and thing.host.kind == "room" and (thing.host.plural or thing.host.every))
    furnished = []
    for room in rooms[: None if in_each else 8]:
        for name, many in ((name, many) for many in dict.fromkeys((count, thing.count or 1)) for name in names[:3]):
            with suppress(MansardError):
                building = furniture.with_added(building, room.number, name, many, work.seed)
                furnished.append(room)
                break
        if furnished and not in_each:
            break
    if furnished:
        gain = _count(building) - _count(work.building)
        return work.gaining(building), f"added {counted(gain, thing.name)} in {_in(furnished, work)}"
    count = thing.count or 1
    for cleared, lost in _clearings(building, rooms[0], names):
        for name in names[:3]:
            with suppress(MansardError):
                after = work.gaining(furniture.with_added(cleared, rooms[0].number, name, count, work.seed))
                return after, f"added {counted(count, thing.name)} in {_in(rooms[:1], work)}, in place of {lost}"
    raise MansardError(f"There is no space for {counted(count, thing.name)} in {_in(rooms, work)}")


def thinned(work: Work, thing: Thing, count: float | None) -> tuple[Work, str]:
    if thing.kind != "room" and not _classes(thing):
        return _denser(work, thing, -_DENSITY_STEP)
    return removed(work, thing._replace(count=int(count or 1)), half=count is None and thing.kind != "room")


def removed(work: Work, thing: Thing, half: bool = False) -> tuple[Work, str]:
    if thing.kind == "room" and thing.name:
        return repurposed(work, thing, _SPARE)
    building, rooms, names = work.building, _rooms(work, thing), _classes(thing)
    items, numbers = building.dressing, [room.number for room in rooms]
    going = np.isin(rooms_holding(building, items), numbers)
    going &= np.isin(items.classes, [CLASS_INDEX[name] for name in names]) if names else True
    if (chosen := going & work.of_dressing(work.selection)).any() and (thing.pointed or (names and not thing.plural)):
        going = chosen
    elif not names:
        building = furniture.emptied(building, numbers)
        going = np.isin(rooms_holding(building, building.dressing), numbers)
    going &= np.cumsum(going) <= (max(going.sum() // 2, 1) if half else thing.count or len(going))
    building = with_dressing(building, building.dressing[~going])
    if not (loss := _count(work.building) - _count(building)):
        raise MansardError(f"There is no {thing.name or 'furniture'} in {_in(rooms, work)}")
    return work.with_look(building), f"removed {counted(loss, thing.name or 'item')} from {_in(rooms, work)}"


def redone(work: Work, thing: Thing) -> tuple[Work, str]:
    rooms = _rooms(work, thing)
    after = furniture.refurnished(work.building, [room.number for room in rooms])
    if after.dressing.same_set_as(work.building.dressing):
        raise MansardError(f"There is no other way to furnish {_in(rooms, work)}")
    return work.with_look(after), f"furnished {_in(rooms, work)} anew"

"""A building's rooms and their purposes. `planning` lays them out."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..errors import MansardError
from ..massing.cells import ROOM, Cells
from ..massing.purposes import PURPOSES, Purpose

if TYPE_CHECKING:
    from ..building.file import Building

__all__ = ["PURPOSES", "Purpose", "Room", "over_a_hearth", "rooms_in", "rooms_of", "with_purpose"]


class Room(NamedTuple):
    """What walls and doors enclose on one storey. A stair's cells belong to the room that it lands in."""

    number: int
    kind: str  # a key of PURPOSES, or "" if it has no purpose
    storey: int  # 0 is the ground
    cells: tuple[tuple[int, int], ...]  # (x, y), numbered as the massing's blocks and stairs are


def rooms_in(cells: Cells) -> list[Room]:
    """From the ground up, and then by number."""
    x, y, storeys = np.nonzero((cells.use == ROOM) & (cells.room > 0))
    found: dict[tuple[int, int], list[tuple[int, int]]] = {}
    places = zip((x + cells.window.x).tolist(), (y + cells.window.y).tolist(), strict=True)
    for storey, number, place in zip(storeys.tolist(), cells.room[x, y, storeys].tolist(), places, strict=True):
        found.setdefault((storey, number), []).append(place)
    return [
        Room(number, cells.room_kinds.get(number, ""), storey, tuple(own))
        for (storey, number), own in sorted(found.items())
    ]


def rooms_of(building: "Building") -> list[Room]:
    return rooms_in(building.massing.cells) if building.massing else []


def with_purpose(building: "Building", number: int, kind: str) -> "Building":
    """Only the purpose changes: the caller dresses the building anew."""
    if kind not in PURPOSES:
        raise MansardError(f"A room cannot be a {kind!r:.40}. It may be: {', '.join(PURPOSES)}")
    massing = building.massing
    if not massing or number < 1 or number not in massing.cells.room:
        raise MansardError(f"The building has no room {number}")
    cells = replace(massing.cells, room_kinds={**massing.cells.room_kinds, number: kind})
    return replace(building, massing=replace(massing, cells=cells))


def over_a_hearth(cells: Cells, columns: tuple[np.ndarray, ...]) -> np.ndarray:
    """For some columns: 2 if one has a room that most wants a chimney, 1 if it has another that may have one."""
    wish = np.zeros(max(int(cells.room.max()), *cells.room_kinds, 0) + 1, int)
    for number, kind in cells.room_kinds.items():
        wish[number] = PURPOSES[kind].hearth * (1 + (not PURPOSES[kind].beside))
    return wish[cells.room[columns]].max(axis=-1)

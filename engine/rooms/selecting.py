"""Which rooms a selection means, and changing what they are for."""

from collections.abc import Iterable

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, IS_DRESSING, PLACES, Tag, tagged
from ..errors import MansardError
from ..furnishing.by_hand import rooms_holding
from . import PURPOSES, Room, rooms_of, with_purpose

_OFF_A_WALL, _OFF_A_SLAB = CELL / 4, CELL / 8


def rooms_beside(building: Building, items: Pieces) -> np.ndarray:
    """(items, 2) numbers, or 0: of the room that each is in or is the floor of, or those on a wall's two sides."""
    if not building.massing:
        return np.zeros((len(items), 2), int)
    cells, is_side = building.massing.cells, PLACES[items.classes] == "side"
    off = np.pad(DIRECTIONS[items.turns], ((0, 0), (0, 1))) * _OFF_A_WALL * is_side[:, None]
    points = items.positions[:, None] - building.massing.origin + np.stack([-off, off], axis=1)
    index = np.floor((points + np.array([CELL / 2, CELL / 2, _OFF_A_SLAB])) / CELL).astype(int)
    index -= [cells.window.x, cells.window.y, 0]
    within = ((index >= 0) & (index < cells.window.shape)).all(axis=2)
    within &= (~IS_DRESSING | tagged(Tag.LEAF))[items.classes, None]
    return cells.room[*np.moveaxis(index * within[..., None], 2, 0)] * within + rooms_holding(building, items)[:, None]


def rooms_chosen(building: Building, items: Pieces) -> list[Room]:
    """That some of its pieces or furniture stand for. A partition or door alone means the more private of its two."""
    rooms, pairs = {room.number: room for room in rooms_of(building)}, rooms_beside(building, items).tolist()
    sides = [[rooms[number] for number in set(pair) if number in rooms] for pair in pairs]

    def privacy(room: Room) -> tuple[float, int]:
        return PURPOSES[room.kind].passage if room.kind else 0, -len(room.cells)

    chosen = {each[0] for each in sides if len(each) == 1} or {max(each, key=privacy) for each in sides if each}
    return sorted(chosen, key=lambda room: (room.storey, room.number))


def repurpose(building: Building, rooms: int | Room | Iterable[int | Room], kind: str) -> Building:
    """With another purpose for some rooms, or their numbers, and the furniture and doors that go with it."""
    # Here, since restyling asks this module which rooms are chosen.
    from ..restyling.dressing import redressed

    some = [rooms] if isinstance(rooms, int | Room) else list(rooms)
    if not some:
        raise MansardError("Choose a room first")
    for room in some:
        building = with_purpose(building, room.number if isinstance(room, Room) else room, kind)
    return redressed(building)

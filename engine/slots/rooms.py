"""Numbering the rooms that a building's walls make of its cells."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..building.pieces import Pieces
from ..graph import regions
from ..massing import Massing
from ..massing.cells import HALL, ROOM, Cells
from .occupancy import Occupancy
from .states import WALLS


def with_rooms(massing: Massing, pieces: Pieces) -> Massing:
    """`pieces` are about the massing's origin. A room keeps the number, and the purpose, that most of it had.

    One that has been walled off from another has that one's purpose.
    """
    cells = massing.cells
    rooms = cells.use == ROOM
    labels = regions(rooms, WALLS[Occupancy(pieces, cells.window).sides])[rooms]
    pairs, overlaps = np.unique(labels * (1 << 24) + cells.room[rooms], return_counts=True)
    numbers: dict[int, int] = {}
    taken, purposes = {0}, dict[int, str]()
    for label, old in (divmod(pair, 1 << 24) for pair in pairs[np.argsort(-overlaps, kind="stable")].tolist()):
        if old in cells.room_kinds:
            purposes.setdefault(label, cells.room_kinds[old])
        if label not in numbers and old not in taken:
            numbers[label] = old
            taken.add(old)
    distinct, which = np.unique(labels, return_inverse=True)
    unused = iter(range(max(int(cells.room.max()), *cells.room_kinds, 0) + 1, 1 << 24))
    room = np.zeros_like(cells.room)
    numbers = {label: numbers.get(label) or next(unused) for label in distinct.tolist()}
    room[rooms] = np.array(list(numbers.values()), int)[which]
    kinds = {
        number: kind
        for label, number in numbers.items()
        if (kind := cells.room_kinds.get(number) or purposes.get(label))
    }
    return replace(massing, cells=numbered(cells, room, kinds))


def numbered(cells: Cells, room: np.ndarray, kinds: Mapping[int, str]) -> Cells:
    """`room` numbers the cells that have a floor. Those over a tall room take its number."""
    room = room * (cells.use == ROOM)
    for storey in np.flatnonzero((cells.use[..., 1:] == HALL).any(axis=(0, 1))) + 1:
        room[..., storey] += room[..., storey - 1] * (cells.use[..., storey] == HALL)
    return replace(cells, room=room, room_kinds=kinds)

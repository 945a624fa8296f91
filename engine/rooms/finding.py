"""The rooms that a building's walls really make."""

from collections import Counter

import numpy as np

from ..building.file import Building
from ..slots.rooms import with_rooms
from . import Room, rooms_in


def standing_rooms(building: Building) -> list[Room]:
    """Found afresh from the pieces. Two that have lost the wall between them are one, with the larger's purpose."""
    if not (massing := building.massing):
        return []
    return rooms_in(with_rooms(massing, building.pieces.moved(-np.array(massing.origin))).cells)


def room_counts(building: Building) -> Counter[str]:
    return Counter(room.kind for room in standing_rooms(building))

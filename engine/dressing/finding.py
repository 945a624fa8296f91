"""What dressing stands, and where, from the items themselves."""

from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES, NET_EXTENTS
from ..catalogue.dressing import ENTRIES, NARROWER
from ..massing.blocks import SIDES
from .exterior import FILLS_SIDE
from .kinds import KINDS
from .space import IS_RULED, feet_of


class Found(NamedTuple):
    item: int  # its place in the building's dressing
    sides: frozenset[str]
    storey: int  # 1 is the lowest


def extent_of(pieces: Pieces) -> np.ndarray:
    """(2, 3) over the walls, or over all the pieces where there are none, in file units."""
    walls = pieces[FILLS_SIDE[pieces.classes]] if FILLS_SIDE[pieces.classes].any() else pieces
    half = walls.in_own_frame(NET_EXTENTS[walls.classes])
    return np.array([(walls.positions - half).min(axis=0), (walls.positions + half).max(axis=0)])


def whereabouts(name: str, foot: np.ndarray, turn: int, extent: np.ndarray) -> tuple[frozenset[str], int]:
    """An item on a wall is on the side that it faces. Any other is on the sides that it stands toward."""
    x, y, _ = (foot - extent[0]) / np.ptp(extent, axis=0).clip(min=1)
    if (place := ENTRIES[name].place) == "side":
        off_centre, on_top = abs((x if turn % 2 else y) - 0.5), foot[2] >= extent[1, 2] - CELL
        sides = {SIDES[turn]: True, "corner": off_centre > 0.25, "centre": off_centre <= 0.2, "top": on_top}
    else:
        sides = {"left": x < 0.4, "right": x > 0.6, "back": y < 0.4, "front": y > 0.6}
        is_within, is_aloft = 0 < x < 1 and 0 < y < 1, foot[2] > extent[0, 2] + CELL / 2
        toward = sum(sides.values())
        sides |= {"centre": toward == 0, "corner": toward == 2, "top": place == "cell" or (is_within and is_aloft)}
    storey = int((foot[2] - extent[0, 2] + 1) // CELL) + 1
    return frozenset(side for side, holds in sides.items() if holds), max(storey, 1)


def dressing_found(building: Building, kind: str) -> list[Found] | None:
    """One for each that a person would count; None for a kind that is no dressing."""
    if kind not in KINDS:
        return None
    dressing, kinds, found = building.dressing, (kind, *NARROWER.get(kind, ())), []
    if not len(dressing) or not len(building.pieces):
        return []
    extent, feet, turns = extent_of(building.pieces), feet_of(dressing), dressing.turns
    for n in np.flatnonzero(IS_RULED[dressing.classes]).tolist():
        if (entry := ENTRIES[CLASS_NAMES[dressing.classes[n]]]).kind in kinds:
            found += [Found(n, *whereabouts(entry.name, feet[n], turns[n], extent))] * entry.counts
    return found

"""The doors that leaves hang in, and the doorways that have none."""

import numpy as np

from ..building.file import Building
from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, IS_DOOR, IS_STAIR, PIECE_CLASSES, Tag, class_mask, tagged
from ..catalogue.leaves import LEAVES
from ..looks.sides import cells_at, offset, purposes_of

IS_LEAF, IS_INNER_DOOR = tagged(Tag.LEAF), class_mask("inner_door")
# By the class of a door: those of its first and second leaf, or -1. By that of a leaf: its door's.
LEAF_CLASSES, HOST_CLASS = np.full((len(PIECE_CLASSES), 2), -1), np.full(len(PIECE_CLASSES), -1)
PAIRED_FROM, HALF_WIDTH = np.full(len(PIECE_CLASSES), np.inf), np.zeros(len(PIECE_CLASSES))
for _leaf in LEAVES:
    _host, _own = CLASS_INDEX[_leaf.host], CLASS_INDEX[_leaf.name]
    LEAF_CLASSES[_host, int(_leaf.is_second)], HOST_CLASS[_own] = _own, _host
    PAIRED_FROM[_host], HALF_WIDTH[_host] = _leaf.paired_from, _leaf.half_width

# The rooms of each group open into one another with no door between.
_OPEN_PLANS = (
    {"hall", "corridor", "stair"},
    {"living room", "dining room"},
    {"kitchen", "dining room"},
    {"bar", "dining room"},
    {"hall", "nave"},
    {"shop floor"},
    {"library"},
    {"stable"},
)


def has_pair(doors: Pieces, grid: Grid) -> np.ndarray:
    return grid.fit(doors)[0][:, 2] >= PAIRED_FROM[doors.classes]


def purposes_beside(building: Building, doors: Pieces) -> list[tuple[str, ...]]:
    """Of the rooms behind and ahead of each."""
    behind, ahead = (purposes_of(building, cells_at(building, offset(doors, x))[1]).tolist() for x in (-0.5, 0.5))
    return list(zip(behind, ahead, strict=True))


def cased_openings(building: Building) -> np.ndarray:
    """A mask of the pieces: the inner doorways that are left open."""
    cased = IS_INNER_DOOR[building.pieces.classes]
    pairs = purposes_beside(building, doors := building.pieces[cased])
    if "hall" in (name for pair in pairs for name in pair):
        # A hall that has no stair and no outer door is a flat's, and has a front door.
        ways = building.pieces[(IS_STAIR | (IS_DOOR & ~IS_INNER_DOOR))[building.pieces.classes]]
        common = cells_at(building, np.vstack([offset(ways, -0.25, 0.01), offset(ways, 0, 0, 0.9)]))[1]
        own = [~np.isin(cells_at(building, offset(doors, x))[1], common) for x in (-0.5, 0.5)]
        pairs = [
            tuple("flat" if name == "hall" and is_own else name for name, is_own in zip(*both, strict=True))
            for both in zip(pairs, zip(*own, strict=True), strict=True)
        ]
    is_open = {pair: any(set(pair) <= group for group in _OPEN_PLANS) for pair in set(pairs)}
    cased[cased] = [is_open[pair] for pair in pairs]
    return cased


def hung_doors(building: Building) -> np.ndarray:
    """The indices of the pieces that take leaves."""
    return np.flatnonzero((LEAF_CLASSES[building.pieces.classes, 0] >= 0) & ~cased_openings(building))


def hosts_of(leaves: Pieces, pieces: Pieces) -> np.ndarray:
    """For each leaf, the index of its door, or -1. One that has been opened by hand is still near it."""
    hosts, wanted = np.full(len(leaves), -1), HOST_CLASS[leaves.classes]
    doors = np.flatnonzero(np.isin(pieces.classes, wanted))
    places = np.column_stack([pieces.classes[doors], pieces.positions[doors].round()]).tolist()
    at = dict(zip(map(tuple, places), doors.tolist(), strict=True))
    for number, place in enumerate(np.column_stack([wanted, leaves.positions.round()]).tolist()):
        hosts[number] = at.get(tuple(place), -1)
        if hosts[number] < 0 and len(own := doors[pieces.classes[doors] == place[0]]):
            gaps = np.linalg.norm(pieces.positions[own] - place[1:], axis=1)
            hosts[number] = own[gaps.argmin()] if gaps.min() < 0.9 * CELL else -1
    return hosts

"""The room that is taken round a building, as upright boxes in metres."""

from collections.abc import Callable
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    CLASS_INDEX,
    CLASS_NAMES,
    HALF_EXTENTS,
    NET_EXTENTS,
    PIECE_CLASSES,
    PLACES,
    class_mask,
    turned,
)
from ..catalogue.dressing import DRESSING

_HAIR = 0.015  # boxes may touch

# By class: whether it is placed by these rules, whether on a wall, and the (3, 2) room that it takes.
IS_RULED = class_mask(*(entry.name for entry in DRESSING))
_ON_WALL = IS_RULED & (PLACES == "side")
ROOM = np.zeros((len(PIECE_CLASSES), 3, 2))
ROOM[IS_RULED] = [entry.room for entry in DRESSING]


class Taken(IntFlag):
    BODY = auto()  # rooms, and the ceilings of porches
    ROOF = auto()
    EAVES = auto()
    SHELTER = auto()  # the air under a porch or an arch, and the land that a leaning wall spreads over
    FIXTURE = auto()  # a column, a balcony, a chimney
    PARAPET = auto()
    OPENING = auto()  # just outside a window or door
    WAY = auto()  # where people pass a door or a stair
    PATH = auto()  # on from a door to the street
    DRESSING = auto()
    VIEW = auto()  # from the street, of what was asked for


NOTHING = Taken(0)


class Item(NamedTuple):
    """An item of dressing, by the foot of its box."""

    name: str
    point: np.ndarray  # metres
    turn: int
    scale: float = 1.0
    cell: tuple[float, float, float] = (0, 0, 0)  # metres along its own axes, where its class's box needs them
    taller: float = 1.0  # than its scale alone would make it
    slight: bool = False  # its box is mostly air, which others may take


def boxes_of_items(items: list[Item], face: float) -> np.ndarray:
    """(n, 2, 3) low and high corners."""
    names, *columns = zip(*items, strict=True)
    classes, (feet, turns, scales, cells, *_) = np.array([CLASS_INDEX[name] for name in names]), map(np.array, columns)
    ends = (HALF_EXTENTS[classes] / CELL * cells)[..., None] * [[-1, 1], [-1, 1], [0, 2]]
    room = np.where(np.isinf(ROOM[classes]), ends, ROOM[classes])  # (n, 3, 2)
    # An item is scaled about the middle of its wall.
    room[:, 0, 1] += face * _ON_WALL[classes]
    room *= scales[:, None, None]
    room[:, 0, 0] += face * _ON_WALL[classes]
    return np.sort(turned(room.transpose(0, 2, 1), turns[:, None]), axis=1) + feet[:, None]


def _half_heights(classes: np.ndarray) -> np.ndarray:
    return np.outer(NET_EXTENTS[classes, 2], [0, 0, 1])


def feet_of(dressing: Pieces) -> np.ndarray:
    """In file units."""
    return dressing.positions - _half_heights(dressing.classes)


def as_pieces(items: list[Item], grid: Grid) -> Pieces:
    classes = np.array([CLASS_INDEX[item.name] for item in items], int)
    feet = grid.to_units(np.reshape([item.point for item in items], (-1, 3))).round() + 0.0
    pieces = Pieces.upright(classes, feet + _half_heights(classes), np.array([item.turn for item in items], int))
    pieces.scales[:] = np.reshape([round(item.scale, 2) for item in items], (-1, 1))
    pieces.scales[:, 2] = (pieces.scales[:, 2] * [item.taller for item in items]).round(2)
    return pieces


def items_of(dressing: Pieces, grid: Grid) -> list[Item]:
    """The inverse of `as_pieces`."""
    names = [CLASS_NAMES[index] for index in dressing.classes]
    columns = grid.to_metres(feet_of(dressing)), dressing.turns, dressing.scales.max(axis=1), grid.cell_sizes(dressing)
    return list(map(Item, names, *columns))


class Space:
    def __init__(self) -> None:
        self._low, self._high, self._by = np.zeros((3, 0)), np.zeros((3, 0)), np.zeros(0, int)
        self.bounds: Callable[[np.ndarray], np.ndarray] | None = None  # which boxes keep to the plot

    def take(self, boxes: np.ndarray, by: Taken) -> None:
        """Each box is two opposite corners."""
        self._low = np.hstack([self._low, boxes.min(axis=1).T + _HAIR])
        self._high = np.hstack([self._high, boxes.max(axis=1).T - _HAIR])
        self._by = np.append(self._by, np.full(len(boxes), by.value))

    def is_clear(self, boxes: np.ndarray, despite: Taken) -> np.ndarray:
        met = (boxes[:, 0, :, None] < self._high).all(axis=1) & (boxes[:, 1, :, None] > self._low).all(axis=1)
        return ~(met & (self._by & despite.value == 0)).any(axis=1)

    def is_free(self, boxes: np.ndarray, despite: Taken = NOTHING, hiding: bool = True) -> np.ndarray:
        """Clear, and on the plot."""
        free = self.is_clear(boxes, despite | Taken.VIEW * hiding)
        return free if self.bounds is None else free & self.bounds(boxes)

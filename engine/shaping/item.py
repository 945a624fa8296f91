"""A piece or an item of dressing, with the frame of its mesh."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, NET_EXTENTS, PIECE_CLASSES, Tag
from ..catalogue.piece_class import PieceClass
from .bend import Bend, Rows

REACH = 1.5  # metres that a mesh may reach beyond its box
BOX = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])  # its corners in plan, as a `Bend` lists them

_TURNS = DIRECTIONS.tolist()


def tidy(values: Iterable[float]) -> tuple[float, ...]:
    """To the millimetre, so that pieces in like places share a mesh."""
    return tuple(round(float(value), 3) + 0.0 for value in values)


class Item(NamedTuple):
    entry: PieceClass
    place: list[float]  # in cells
    column: tuple[int, int]
    turn: int
    centre: list[float]  # metres
    cell: list[float]  # that its mesh would be built for
    stretch: list[float]
    extents: list[float]  # half its box in cells, along its own axes; 0 along a thin one

    @property
    def half(self) -> list[float]:
        return [extent * size for extent, size in zip(self.extents, self.cell, strict=True)]

    @property
    def box(self) -> Rows:
        return tuple(map(tidy, BOX * self.half[:2]))

    @property
    def is_wall(self) -> bool:
        return bool(self.entry.tags & (Tag.WALL | Tag.DOOR)) and not self.extents[0]

    def cells_off(self, ahead: float, left: float) -> tuple[float, float]:
        """A place in plan, from cells along its own axes."""
        cos, sin = _TURNS[self.turn]
        return self.place[0] + ahead * cos - left * sin, self.place[1] + ahead * sin + left * cos

    def along(self, x: float, y: float) -> tuple[float, float]:
        """A vector of the building's, in the frame of the mesh."""
        cos, sin = _TURNS[self.turn]
        return (x * cos + y * sin) / self.stretch[0], (y * cos - x * sin) / self.stretch[1]

    def at(self, x: float, y: float) -> tuple[float, float]:
        return self.along(x - self.centre[0], y - self.centre[1])

    def up(self, z: float) -> float:
        return (z - self.centre[2]) / self.stretch[2]

    def built_for(self, bend: Bend, axis: int, size: float) -> Bend:
        """With its mesh built for a cell of another size along one axis."""
        cell = list(bend.cell or self.cell)
        cell[axis] = size
        return bend._replace(cell=tidy(cell))


def items_among(
    items: Pieces, which: np.ndarray, grid: Grid, places: np.ndarray, columns: np.ndarray
) -> Iterator[tuple[int, Item]]:
    """Those of a mask, with their indices. `places` and `columns` are a layout's, for all."""
    chosen = np.flatnonzero(which)
    some = items[chosen]
    extents = NET_EXTENTS[some.classes] / CELL
    rows = (places[chosen], columns[chosen], some.turns, grid.centres(some), *grid.fit(some), extents)
    for index, number, place, (x, y), *rest in zip(
        chosen.tolist(), some.classes.tolist(), *(row.tolist() for row in rows), strict=True
    ):
        yield index, Item(PIECE_CLASSES[number], place, (x, y), *rest)

"""Real size. Pieces lie on a lattice of 400 units a cell, and the grid gives each column, row and storey its metres."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..catalogue import CELL, IS_THIN
from ..validation import Malformed, validate
from .pieces import Pieces

# Meshes are built for cells whose sides are whole steps, and stretched the rest of the way.
SIZE_STEP = 0.2
SHORTEST_CELL, LONGEST_CELL = 0.5, 100.0
OUTER_WALL, SLAB = 0.3, 0.24
THICKEST_WALL = 1.2

_MOST_LINES = 1000
_FAR = 1e6  # cells
_PUSHES, _FARTHEST_PUSH = {"pushes?": [list]}, 100


def bilinear(table: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Between its entries, at (..., 2) places along its first two axes. Beyond it, its edge carries on."""
    last = np.array(table.shape[:2]) - 1
    places = places.clip(0, last)
    cells = np.minimum(places.astype(int), last - 1)
    x, y = cells[..., 0], cells[..., 1]
    u, v = ((places - cells)[..., axis].reshape(x.shape + (1,) * (table.ndim - 2)) for axis in (0, 1))
    return (table[x, y] * (1 - u) + table[x + 1, y] * u) * (1 - v) + (
        table[x, y + 1] * (1 - u) + table[x + 1, y + 1] * u
    ) * v


class Size(NamedTuple):
    """What a mesh is built for, in metres: a cell as the piece is turned in it, and two thicknesses."""

    run: float
    width: float
    rise: float
    wall: float = OUTER_WALL
    slab: float = SLAB


@dataclass(frozen=True)
class Grid:
    """Its lines run through the middle of walls and slabs. Cell (0, 0) has the centre of its floor at the origin.

    Beyond each list, its last size at that end repeats.
    """

    columns: tuple[float, ...]
    rows: tuple[float, ...]
    storeys: tuple[float, ...]
    first: tuple[int, int] = (0, 0)  # the cell that `columns` and `rows` begin with
    wall: float = OUTER_WALL
    slab: float = SLAB
    # The vertices that lie off their lines, to follow a slanted wall: the cell that each is the least corner of, and
    # how far it moves in x and y. Beyond their box, its edge carries on. Only bends heed them.
    pushes: tuple[tuple[int, int, float, float], ...] = ()

    @staticmethod
    def even(bay: float, storey: float, wall: float = OUTER_WALL) -> "Grid":
        return Grid((bay,), (bay,), (storey,), wall=wall)

    @cached_property
    def bay(self) -> float:
        """The usual width of a cell."""
        return float(np.median([*self.columns, *self.rows]))

    @cached_property
    def _usual_cell(self) -> np.ndarray:
        return (np.rint(np.array([self.bay, self.bay, np.median(self.storeys)]) / SIZE_STEP) * SIZE_STEP).round(4)

    @cached_property
    def _lines(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each axis, where its lines lie in file units and in metres."""
        lines = []
        starts = (self.first[0] - 0.5, self.first[1] - 0.5, 0)
        for sizes, start in zip((self.columns, self.rows, self.storeys), starts, strict=True):
            cells = start + np.array([-_FAR, *range(len(sizes) + 1), len(sizes) + _FAR])
            metres = np.array([-_FAR * sizes[0], 0, *np.cumsum(sizes), sum(sizes) + _FAR * sizes[-1]])
            lines.append((cells * CELL, metres - np.interp(0, cells, metres)))
        return lines

    def to_metres(self, points: np.ndarray) -> np.ndarray:
        """(..., 3) points in file units, along the file's axes."""
        return np.stack([np.interp(points[..., n], *line) for n, line in enumerate(self._lines)], axis=-1).round(6)

    def to_units(self, metres: np.ndarray) -> np.ndarray:
        return np.stack([np.interp(metres[..., n], *line[::-1]) for n, line in enumerate(self._lines)], axis=-1)

    @cached_property
    def _pushed(self) -> tuple[np.ndarray, np.ndarray]:
        """The first vertex of a table of its pushes, and that table."""
        rows = np.array(self.pushes)
        vertices = rows[:, :2].astype(int)
        first = vertices.min(axis=0)
        table = np.zeros((*(vertices.max(axis=0) - first + 1).clip(min=2), 2))
        table[*(vertices - first).T] = rows[:, 2:]
        return first, table

    def pushes_at(self, points: np.ndarray) -> np.ndarray:
        """(..., 2) metres, for points in file units."""
        if not self.pushes:
            return np.zeros((*points.shape[:-1], 2))
        first, table = self._pushed
        return bilinear(table, points[..., :2] / CELL + 0.5 - first)

    def _ends(self, pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
        halves = pieces.upright_half_extents()
        return pieces.positions - halves, pieces.positions + halves

    def centres(self, pieces: Pieces) -> np.ndarray:
        """In metres. A piece that spans unequal cells has its centre off the line between them."""
        low, high, middle = self.to_metres(np.array([*self._ends(pieces), pieces.positions]))
        return np.where(pieces.in_own_frame(IS_THIN[pieces.classes]), middle, (low + high) / 2)

    def positions(self, pieces: Pieces, centres: np.ndarray) -> np.ndarray:
        """The inverse of `centres`, for pieces of these classes and turns."""
        positions = self.to_units(centres)
        # Each round leaves a fraction of the error, which is the difference of two cells over their sum.
        for _ in range(30):
            error = self.to_units(centres) - self.to_units(self.centres(replace(pieces, positions=positions)))
            if not np.abs(error).max(initial=0) > 0.01:
                break
            positions = positions + error / 2
        return positions

    def cell_sizes(self, pieces: Pieces) -> np.ndarray:
        """(n, 3) metres to a cell where each piece stands, along its own axes."""
        low, high = ends = np.array(self._ends(pieces))
        first, last = self.to_metres(ends)
        return pieces.in_own_frame((last - first) / (high - low) * CELL).round(4)

    def fit(self, pieces: Pieces) -> tuple[np.ndarray, np.ndarray]:
        """(n, 3) each: the cell that a piece's mesh is built for, and the stretch that takes it to its real one."""
        real, thin = self.cell_sizes(pieces), IS_THIN[pieces.classes]
        steps = (np.rint(real / SIZE_STEP) * SIZE_STEP).round(4)
        # Across its thickness a piece fits no cell, so there it takes the usual size, and shares its mesh more widely.
        return np.where(thin, self._usual_cell, steps), np.where(thin, 1, real / steps)

    def size(self, cell: np.ndarray) -> Size:
        run, width, rise = cell.tolist()
        return Size(run, width, rise, self.wall, self.slab)

    def with_storey(self, level: int) -> "Grid":
        """With one more storey at this level, as high as the one that it pushes up."""
        storeys = self.storeys
        return replace(self, storeys=storeys[: level + 1] + storeys[level:]) if level < len(storeys) - 1 else self

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value != ()}

    @staticmethod
    def from_json(data: Any) -> "Grid":
        """Raises Malformed on anything but what `to_json` writes."""

        def numbers(key: str, values: Any, least: float, most: float) -> tuple[Any, ...]:
            if not isinstance(values, list) or not 0 < len(values) <= _MOST_LINES:
                raise Malformed(f'"{key}" must be a list of 1 to {_MOST_LINES:,} numbers')
            if wrong := [each for each in values if type(each) not in (int, float) or not least <= each <= most]:
                raise Malformed(f'"{key}" has {wrong[0]!r:.40}, which is not from {least:g} to {most:g}')
            return tuple(values)

        if not isinstance(data, dict):
            raise Malformed("it is not an object")
        columns, rows, storeys = (
            numbers(key, data.get(key), SHORTEST_CELL, LONGEST_CELL) for key in ("columns", "rows", "storeys")
        )
        first = numbers("first", data.get("first", [0, 0]), -_MOST_LINES, _MOST_LINES)
        if len(first) != 2 or any(type(each) is not int for each in first):
            raise Malformed('"first" must be two whole numbers')
        (wall,), (slab,) = (
            numbers(key, [data.get(key, usual)], 0.1, most)
            for key, usual, most in (("wall", OUTER_WALL, THICKEST_WALL), ("slab", SLAB, 0.6))
        )
        pushes = [
            numbers("pushes", row, -_FARTHEST_PUSH, _FARTHEST_PUSH) for row in validate(data, _PUSHES).get("pushes", [])
        ]
        if any(list(map(type, row[:2])) != [int, int] or len(row) != 4 for row in pushes):
            raise Malformed('each of "pushes" must be two whole numbers and two lengths')
        return Grid(columns, rows, storeys, (first[0], first[1]), wall, slab, tuple(pushes))


# That of the official files, and of any building that names no other.
OFFICIAL_GRID = Grid((4.0,), (4.0,), (4.0,), wall=0.34, slab=0.4)

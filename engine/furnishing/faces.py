"""Where the sides and middles of cells really lie, once a building is bent to its shape. In the grid's metres."""

from typing import NamedTuple

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS, NET_EXTENTS
from ..shaping import bends_of
from ..shaping.bend import NO_BEND, Bend
from .sides import STEPS, Bound, Cell

REACHED = 2.3  # metres above the floor, up to which a leaning wall matters to what stands
_ALONG_A_CURVE = 9


class Face(NamedTuple):
    points: list[complex]  # with the room to their left; of a leaning wall, where it is furthest in
    leans: bool
    overhead: float = 0.0  # how much further in it comes, from there to the ceiling


def _bent(bend: Bend, name: str, size: list[float], points: np.ndarray) -> np.ndarray:
    half = NET_EXTENTS[CLASS_INDEX[name]] / CELL * (bend.cell or size)
    return points if bend == NO_BEND else bend.curved(bend.rounded(bend.placed(points, half[:2])))


def _standing_in(building: Building, name: str, places: np.ndarray, turns: np.ndarray) -> Pieces:
    """A piece there would be bent as the real one is, and there may be no real one."""
    origin = building.massing.origin if building.massing else 0
    return Pieces.upright(np.full(len(turns), CLASS_INDEX[name]), places * CELL + origin, turns)


def _face(bend: Bend, size: list[float], stretch: float, thickness: float) -> Face:
    _, length, height = np.divide(bend.cell or size, 2)
    along = np.linspace(-length, length, _ALONG_A_CURVE if bend.corners else 2)
    lines = (np.column_stack(np.broadcast_arrays(-thickness, along, z - height)) for z in (0, REACHED, 2 * height))
    low, high, top = (_bent(bend, "wall", size, line) for line in lines)
    points = (high if (high - low)[:, 0].mean() < 0 else low) @ [1, 1j * stretch, 0]
    return Face(points.tolist(), bool(abs(high - low)[:, :2].max() > 0.01), round(max((high - top)[:, 0].max(), 0), 3))


def faces_of(building: Building, bounds: list[Bound]) -> list[Face]:
    cells, turns = np.array([cell for cell, _, _ in bounds]), np.array([turn for _, turn, _ in bounds])
    walls = _standing_in(building, "wall", cells + np.column_stack([DIRECTIONS[turns], np.ones(len(turns))]) / 2, turns)
    (bends, which), (sizes, stretches) = bends_of(building, walls), building.grid.fit(walls)
    known: dict[tuple[float, ...], Face] = {}
    found, rows = [], (which, building.grid.centres(walls) @ [1, 1j, 0], sizes, stretches[:, 1])
    for (_, turn, side), number, centre, size, stretch in zip(bounds, *(row.tolist() for row in rows), strict=True):
        if (key := (number, side.face, stretch, *size)) not in known:
            known[key] = _face(bends[number], size, stretch, side.face)
        way = complex(*STEPS[turn])
        found.append(known[key]._replace(points=[centre + point * way for point in known[key].points]))
    return found


def middles_of(building: Building, cells: list[Cell]) -> list[complex]:
    """Those of their ceilings."""
    slabs = _standing_in(building, "floor", np.add(cells, [0, 0, 1]), np.zeros(len(cells), int))
    (bends, which), (sizes, stretches) = bends_of(building, slabs), building.grid.fit(slabs)
    firsts = dict(zip(which.tolist(), sizes.tolist(), strict=True))
    shifts = np.zeros((len(bends), 3))
    for number, size in firsts.items():
        shifts[number] = _bent(bends[number], "floor", size, np.zeros((1, 3)))[0]
    return list((building.grid.centres(slabs) + shifts[which] * stretches) @ [1, 1j, 0])

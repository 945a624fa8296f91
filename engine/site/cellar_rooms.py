"""A building's cellars as rooms, read from its groundworks as they stand."""

from collections.abc import Iterator

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, CLASS_INDEX, DIRECTIONS
from ..catalogue.groundworks import CELLAR, CELLAR_DOOR, CELLAR_WINDOW, PROUD
from ..furnishing.faces import Face
from ..furnishing.plans import Located, Plan
from ..furnishing.sides import Side
from ..furnishing.survey import Survey
from ..graph import regions
from ..rooms import Room
from .polygons import as_complex

_FIRST_NUMBER = 30_000  # beyond those of the storeys' rooms
_OPENINGS = {"cellar_door": ("door", CELLAR_DOOR / 2), "cellar_window": ("window", CELLAR_WINDOW / 2)}


def _places(building: Building, name: str) -> np.ndarray:
    """In the massing's cells."""
    items = building.dressing
    origin = building.massing.origin if building.massing else (0, 0, 0)
    return ((items.positions[items.classes == CLASS_INDEX[name]] - origin) / CELL)[:, :2]


def cellar_rooms(building: Building) -> list[Room]:
    if not building.massing or not len(cells := np.rint(_places(building, "cellar_floor")).astype(int)):
        return []
    own = cells - cells.min(axis=0) + 1
    floored = np.zeros(own.max(axis=0) + 2, bool)
    floored[*own.T] = True
    areas = regions(floored)[*own.T]
    return [
        Room(number, "store room", -1, tuple(map(tuple, cells[areas == area].tolist())))
        for number, area in enumerate(np.unique(areas), _FIRST_NUMBER)
    ]


def _metres(building: Building, places: np.ndarray) -> np.ndarray:
    assert building.massing
    points = np.column_stack([places.real, places.imag, 0 * places.real]) * CELL + building.massing.origin
    return as_complex(building.grid.to_metres(points)) + as_complex(building.grid.pushes_at(points))


def _walls(building: Building, cells: set[complex]) -> Iterator[tuple[Side, int, np.ndarray]]:
    """Each with its turn, and the ends of its inner face."""
    face = building.grid.wall / 2 + PROUD
    openings = {at: kind for name, kind in _OPENINGS.items() for at in as_complex(_places(building, name).round(1))}
    for cell in sorted(cells, key=lambda each: (each.real, each.imag)):
        for turn, out in enumerate(as_complex(DIRECTIONS)):
            if cell + out not in cells:
                kind, half = openings.get(cell + out / 2, ("wall", 0))
                along = 1j * out * np.array([-1, 1])
                # It stops short of a wall across its end, and runs on where the room turns round it.
                beyond = [-1 if cell + way not in cells else cell + way + out in cells for way in along]
                ends = _metres(building, cell + (out + along) / 2) + face * (along * beyond - out)
                yield Side(kind, face, half, head=2.05, smooth=True), turn, ends  # type: ignore[arg-type]


def cellar_plans(building: Building) -> list[Located]:
    """For furnishing."""
    found = []
    for room in cellar_rooms(building):
        cells = as_complex(np.array(room.cells))
        middles, survey = _metres(building, cells), Survey()
        for side, turn, ends in _walls(building, set(cells.tolist())):
            survey.add(side, turn, Face((ends - middles[0]).round(3).tolist(), False))
        sizes = _metres(building, cells + 0.5 + 0.5j) - _metres(building, cells - 0.5 - 0.5j)
        area, ceiling = round(float(sizes.real @ sizes.imag), 1), (middles - middles[0]).round(3)
        plan = Plan(area, CELLAR, ceiling=ceiling, chimneys=ceiling[:0], **survey.parts())
        found.append(Located(room, plan, complex(middles[0]), cellar_level(building)))
    return found


def cellar_level(building: Building) -> float:
    """Of their floors, in the grid's metres."""
    items = building.dressing
    return float(building.grid.to_metres(items.positions[items.classes == CLASS_INDEX["cellar_floor"]])[:, 2].max())

"""A building's size in metres, and the grid that gives a massing its type's size."""

import numpy as np

from ..building.grid import Grid
from ..building_types.declaration import BuildingType
from ..catalogue import CELL
from ..massing import REACH, Massing

SIZES = ("small", "medium", "large")
WIDEST_CELL = 4.4
LONGEST_SIDE = 2 * REACH * WIDEST_CELL
STEEP, LOW = 58, 24  # degrees of pitch
_MOSTLY_OPEN = 5  # cells under a roof for each that is closed in


def _pushed_areas(corner: np.ndarray, plan: tuple[int, int], grid: Grid) -> np.ndarray:
    """Of each cell from a corner, as half the cross product of its diagonals."""
    points = corner + CELL * np.moveaxis(np.indices((plan[0] + 1, plan[1] + 1, 1))[..., 0], 0, -1)
    vertices = (grid.to_metres(points)[..., :2] + grid.pushes_at(points)) @ [1, 1j]
    return ((vertices[1:, 1:] - vertices[:-1, :-1]).conj() * (vertices[:-1, 1:] - vertices[1:, :-1])).imag / 2


def footprint(massing: Massing, grid: Grid) -> float:
    """Square metres, to the outer faces of the walls. Porches count only where they are nearly all of a building."""
    window, indoor, roofed = massing.cells.window, massing.cells.indoor > 0, massing.cells.storeys > 0
    indoor = roofed if roofed.sum() > _MOSTLY_OPEN * indoor.sum() else indoor
    lines = (np.arange(max(window.plan) + 1)[:, None] + [window.x - 0.5, window.y - 0.5, 0]) * CELL + massing.origin
    columns, rows, _ = np.diff(grid.to_metres(lines), axis=0).T
    columns, rows = columns[: window.width], rows[: window.depth]
    perimeter = np.diff(indoor, axis=0).sum(axis=0) @ rows + np.diff(indoor, axis=1).sum(axis=1) @ columns
    areas = _pushed_areas(lines[0], window.plan, grid) if grid.pushes else np.outer(columns, rows)
    return float(areas[indoor].sum() + perimeter * grid.wall / 2 + grid.wall**2 * indoor.any())


def size_of(area: float, kind: BuildingType) -> str:
    return SIZES[(area >= kind.medium[0]) + (area > kind.medium[1])]


def is_in_scale(area: float, kind: BuildingType) -> bool:
    return kind.covers[0] <= area <= kind.covers[1]


def grid_for(massing: Massing, kind: BuildingType, size: str | None, chances: tuple[float, float]) -> Grid:
    """One of the type's grids: if any can, one that keeps the massing in scale, and then of the size asked for."""
    height = kind.storey_heights[int(chances[0] * len(kind.storey_heights))]
    grids = [Grid.even(bay, height, kind.wall) for bay in kind.bays]
    areas = [footprint(massing, grid) for grid in grids]
    merits = [2 * is_in_scale(area, kind) + (size_of(area, kind) == size) for area in areas]
    best = [grid for grid, merit in zip(grids, merits, strict=True) if merit == max(merits)]
    return best[int(chances[1] * len(best))]


def is_near(built: float, asked: float) -> bool:
    """Of two lengths in metres."""
    return abs(built - asked) <= max(0.05 * asked, 0.3)

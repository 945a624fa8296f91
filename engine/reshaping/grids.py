"""An uneven grid, such as a blockout's, under blocks that grow and move."""

from dataclasses import replace

import numpy as np

from ..brief.ground import Rectangle
from ..building.grid import Grid
from ..massing import Block


def sizes_of(grid: Grid, axis: int, cells: range) -> np.ndarray:
    """Cells are numbered as the grid has them."""
    return np.take((grid.columns, grid.rows)[axis], np.array(cells) - grid.first[axis], mode="clip")


def with_sizes(grid: Grid, axis: int, first: int, sizes: np.ndarray) -> Grid:
    own = tuple(sizes.round(4).tolist())
    own, first = (own[:1], 0) if len(set(own)) == 1 else (own, first)
    if axis:
        return replace(grid, rows=own, first=(grid.first[0], first))
    return replace(grid, columns=own, first=(first, grid.first[1]))


def with_usual_cells_beyond(grid: Grid, bounds: Rectangle) -> Grid:
    """Or a wing that grew from a narrow last cell would be all of narrow ones."""
    for axis, cells in enumerate((range(*bounds[:2]), range(*bounds[2:]))):
        if np.ptp(sizes := sizes_of(grid, axis, cells)) > 0.1:
            usual = np.median(sizes[sizes >= np.mean(sizes)])
            grid = with_sizes(grid, axis, cells.start - 1, np.array([usual, *sizes, usual]))
    return grid


def _is_of(block: Block, x: int, y: int) -> bool:
    return block.x0 <= x <= block.x1 and block.y0 <= y <= block.y1


def with_slant_moved(grid: Grid, block: Block, dx: int, dy: int) -> Grid:
    """The vertices that follow a slanted outline go with a block, which is numbered as the grid is."""
    staying = {(x, y): push for x, y, *push in grid.pushes if not _is_of(block, x, y)}
    moved = {(x + dx, y + dy): push for x, y, *push in grid.pushes if _is_of(block, x, y)}
    return replace(grid, pushes=tuple((x, y, u, v) for (x, y), (u, v) in (staying | moved).items()))


def with_slant_pushed(grid: Grid, block: Block, turn: int, cells: int) -> Grid:
    """A face keeps its slant, and the walls at its ends carry straight on from where they were."""
    axis, sign = turn % 2, 1 if turn < 2 else -1
    line = (block.x1, block.y1, block.x0, block.y0)[turn]
    pushes = {(x, y): list(push) for x, y, *push in grid.pushes}
    for vertex in [each for each in pushes if each[axis] == line and _is_of(block, *each)]:
        outward, sideways = pushes[vertex][axis], pushes[vertex][1 - axis]
        pushes[vertex][axis] = 0
        for step in range(1, cells + 1) if cells > 0 else (cells,):
            own = pushes.setdefault((vertex[0] + sign * step * (1 - axis), vertex[1] + sign * step * axis), [0, 0])
            own[axis] = outward * (step == cells)
            own[1 - axis] = sideways if cells > 0 else own[1 - axis]
    return replace(grid, pushes=tuple((x, y, u, v) for (x, y), (u, v) in pushes.items() if u or v))

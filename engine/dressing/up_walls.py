"""Rules for what climbs a wall, with an item to each storey."""

from collections.abc import Iterator

import numpy as np

from ..catalogue import IS_DOOR
from ..catalogue.dressing import length_of
from .faces import ALONG, OUT, UP, Faces
from .on_walls import in_bay
from .plot import RIGHT_FIRST, Plot, Request, Spot, best_first
from .space import Taken


def _stacks(plot: Plot, request: Request, walls: Faces, lines: np.ndarray, starts: np.ndarray) -> Iterator[Faces]:
    """Those that share a row of `lines`, and go from one that `starts` to the eaves. The tallest come first."""
    _, labels, heights = np.unique(lines, axis=0, return_inverse=True, return_counts=True)
    labels, feet = labels.ravel(), np.flatnonzero(starts)
    from_door = np.linalg.norm(walls.foot[feet] - plot.entrance, axis=1).clip(max=5)
    costs = request.ranks(walls[feet], RIGHT_FIRST) - 0.5 * heights[labels[feet]] - 0.1 * from_door
    for foot in feet[best_first(costs + 0.9 * request.noise(walls.foot[feet]))]:
        stack = walls[labels == labels[foot]]
        stack = stack[np.argsort(stack.cell[:, 2])]
        if np.array_equal(stack.cell[:, 2], np.arange(walls.cell[foot, 2], plot.cells.indoor[*stack.cell[-1, :2]])):
            yield stack


def _by_column(walls: Faces) -> np.ndarray:
    return np.column_stack([walls.turn, walls.cell[:, :2]])


def up_pier(plot: Plot, request: Request, length: str, head: str) -> Iterator[Spot]:
    """A length to each storey, from a foot."""
    for stack in _stacks(plot, request, plot.walls, _by_column(plot.walls), plot.walls.cell[:, 2] == 0):
        _, points = stack.marked((0.5,))
        if plot.is_solid(points + 0.3 * ALONG[stack.turn] - 0.05 * OUT[stack.turn] + UP).all():
            names = [*[length] * (len(stack) - 1), head]
            items = [in_bay(name, stack, n, points[n]) for n, name in enumerate(names)]
            yield Spot([items[0]._replace(name=request.name), *items], Taken.EAVES | Taken.SHELTER)


def _flights(plot: Plot, request: Request, stacks: Iterator[Faces]) -> Iterator[Spot]:
    """One to each floor above the lowest. A single storey has one to its flat roof."""
    for stack in stacks:
        flights, land = max(len(stack) - 1, int(plot.cells.terrace[*stack.cell[0, :2]])), plot.on_land(stack.foot[0])
        items = [in_bay(length_of(request.name), stack, n, stack.foot[n]) for n in range(flights)]
        if not stack.cell[0, 2] and land[2] < stack.foot[0, 2] - 0.8 * stack.rise[0]:  # on stilts
            items.insert(0, in_bay(request.name, stack, 0, land))
        if items and not IS_DOOR[stack.classes].any():
            # The top landing's rail stands above its storey.
            items[-1] = items[-1]._replace(cell=(0, items[-1].cell[1], items[-1].cell[2] + 1.1))
            yield Spot([items[0]._replace(name=request.name), *items[1:]], Taken.OPENING | Taken.PATH | Taken.PARAPET)


def up_bay(plot: Plot, request: Request) -> Iterator[Spot]:
    """From the land to the top floor, going on past any setback."""
    walls = plot.walls[~plot.unsquare[*plot.walls.cell.T[:2]] & ~plot.walls.hidden]
    lines = np.column_stack([walls.turn, walls.cell[np.arange(len(walls)), 1 - walls.turn % 2]])
    return _flights(plot, request, _stacks(plot, request, walls, lines, walls.cell[:, 2] == 0))


def up_one_wall(plot: Plot, request: Request) -> Iterator[Spot]:
    """From the land or a flat roof, as far as the wall goes."""
    walls, cells = plot.walls[~plot.unsquare[*plot.walls.cell.T[:2]]], plot.cells
    storey, ahead = walls.cell[:, 2], tuple((walls.cell + OUT[walls.turn]).astype(int).T[:2])
    starts = (storey == cells.storeys[ahead]) & ((storey == 0) | cells.terrace[ahead] & ~plot.unsquare[ahead])
    return _flights(plot, request, _stacks(plot, request, walls, _by_column(walls), starts))

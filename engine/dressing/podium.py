"""The podium that a raised building stands on, and the stairs up to its doors."""

import numpy as np

from ..catalogue import STANDS_OUT
from ..massing import FRONT
from ..massing.cells import OUTSIDE, PORCH
from .faces import ALONG, OUT, UP
from .plot import Plot
from .space import Item, Taken

_PACES = np.arange(0.01, 40, 0.02)  # metres


def _way_out(plot: Plot, foot: np.ndarray, facing: int) -> tuple[np.ndarray, int] | None:
    """Where a door's porch ends, and toward which side. From a door in a passage, the way runs along that."""
    for turn in sorted(range(4), key=lambda turn: (turn != facing, turn != FRONT)):
        line = foot + OUT[facing] * plot.grid.bay / 2 * (turn != facing) + np.outer(_PACES, OUT[turn])
        uses = plot.cells.use[plot.cell_at(plot.indices(line + UP))]
        if uses[end := (uses != PORCH).argmax()] == OUTSIDE:
            return line[end], turn
    return None


def _stairs(plot: Plot, margin: float) -> list[Item]:
    """One for each way in. Doors behind one porch share the first's."""
    stairs: list[Item] = []
    # The grand one is the nearest to the middle of the front.
    doors = plot.doors[np.lexsort((np.abs(plot.doors.foot[:, 0] - plot.middle[0]), plot.doors.turn != FRONT))]
    for foot, facing in zip(doors.foot, doors.turn.tolist(), strict=True):
        if not (way := _way_out(plot, foot, facing)):
            continue
        start, turn = way
        is_wide = np.abs(np.ptp(plot.bounds, axis=0) @ ALONG[turn]) > 3.5 * plot.grid.bay
        is_grand = not stairs and is_wide and "units" not in (plot.building.brief or {})
        point = plot.on_land(start + OUT[turn] * margin)
        if all(
            np.linalg.norm(point - other.point) > (1.4 if other.name == "grand_stair" else 0.9) * plot.grid.bay
            for other in stairs
        ):
            cell = (0, plot.grid.bay, plot.grid.storeys[0])
            stairs.append(Item("grand_stair" if is_grand else "podium_stair", point, turn, cell=cell))
    return stairs


def raise_podium(plot: Plot, is_wide: bool) -> None:
    """A narrow one is only a plinth."""
    edge = plot.outline
    name, margin = ("podium", 1.3) if is_wide or STANDS_OUT[plot.pieces.classes].any() else ("high_plinth", 0.3)
    feet, (_, ends) = plot.on_land(edge.foot), edge.marked((0.5,))
    items = []
    for n, turn in enumerate(edge.turn.tolist()):
        cell = (0, edge.width[n], edge.rise[n])
        items.append(Item(f"{name}_length" if n else name, feet[n], turn, cell=cell))
        if ((edge.cell == edge.cell[n]).all(axis=1) & (edge.turn == (turn + 1) % 4)).any():
            items.append(Item(f"{name}_corner", plot.on_land(ends[n]), turn, cell=cell))
    if items:
        plot.put(items + _stairs(plot, margin), ~Taken(0))

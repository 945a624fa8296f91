"""Shapes that the square lattice lacks: round plans, curved roofs, any pitch, tapers and jetties.

Slots, checks and edits see the lattice. Each mesh is then bent by one continuous map, so what was closed stays closed.
"""

from typing import TYPE_CHECKING

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..massing import Massing
from .bend import NO_BEND, Bend
from .layout import Layout
from .roofs import Roofs, skin_of
from .shaper import Shaper

if TYPE_CHECKING:
    from ..building.file import Building


def bends_of(building: "Building", items: Pieces) -> tuple[list[Bend], np.ndarray]:
    """The distinct bends, and which of them each of some pieces or dressing has."""
    numbers, which = {NO_BEND: 0}, np.zeros(len(items), int)
    if building.massing and len(items):
        for index, bend in Shaper(Layout(building.massing, building.grid)).bends(items):
            which[index] = numbers.setdefault(bend, len(numbers))
    return list(numbers), which


def height_of(massing: Massing, grid: Grid) -> float:
    """Metres from the grid's zero to the top of the highest roof's tiles, or deck."""
    layout = Layout(massing, grid)
    cells, roofs = layout.cells, Roofs(layout)
    storey = layout.zs[1] - layout.zs[0]
    slope = storey / grid.bay * np.where(cells.ridge >= 0, 2, np.ptp(cells.corners, axis=2) / 2)
    size, plain = grid.size(np.array([grid.bay, grid.bay, storey])), (roofs.numbers < 0) & (cells.storeys > 0)
    tops = set(zip(cells.peak[plain].tolist(), slope[plain].tolist(), strict=True))
    lattice = (
        float(np.interp(peak / 2, range(len(layout.zs)), layout.zs)) + skin_of(size, each) for peak, each in tops
    )
    return float(max([0, *lattice, *(roof.top for roof in roofs.roofs)]))

"""Shapes that the square lattice lacks: round plans, curved roofs, any pitch, tapers and jetties.

Slots, checks and edits see the lattice. Each mesh is then bent by one continuous map, so what was closed stays closed.
"""

from typing import TYPE_CHECKING

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import DIRECTIONS
from ..massing import Massing
from ..site.drops import Stance
from ..site.land import Site, site_of
from .bend import NO_BEND, Bend
from .on_site import FOLLOWS_THE_SLOPE, REACHES_DOWN, meeting_the_land
from .roofs import roofs_of, skin_of
from .shaper import Shaper
from .slump import Slump

if TYPE_CHECKING:
    from ..building.file import Building


def bends_of(building: "Building", items: Pieces) -> tuple[list[Bend], np.ndarray]:
    """The distinct bends, and which of them each of some pieces or dressing has."""
    site, bends = site_of(building), dict[int, Bend]()
    if building.massing and len(items):
        roofs, brief = roofs_of(building.massing, building.grid), building.brief or {}
        layout = roofs.layout
        bends.update(Shaper(roofs, site).bends(items))
        if layout.blocks and any(said := (brief.get("stance", ""), brief.get("roof", {}).get("stance", ""))):
            bends = Slump(layout, height_of(building.massing, building.grid), *said).applied(items, bends)
    if site.land and len(
        outdoors := np.flatnonzero((REACHES_DOWN | FOLLOWS_THE_SLOPE)[items.classes] & items.is_square)
    ):
        stances = stances_of(building, items[outdoors])
        for index, fields in zip(
            outdoors.tolist(), meeting_the_land(items[outdoors], stances, site.land, building.grid), strict=True
        ):
            bends[index] = bends.get(index, NO_BEND)._replace(**fields)
    numbers, which = {NO_BEND: 0}, np.zeros(len(items), int)
    for index, bend in bends.items():
        which[index] = numbers.setdefault(bend, len(numbers))
    return list(numbers), which


def stances_of(building: "Building", items: Pieces) -> list[Stance]:
    """Where the middle of each really is, and which way it faces."""
    grid, outward = building.grid, DIRECTIONS[items.turns] @ [1, 1j]
    centres = grid.centres(items)
    points = centres[:, :2] @ [1, 1j]
    for index, item, bend in Shaper(roofs_of(building.massing, grid), Site()).moves(items) if building.massing else ():
        points[index] += complex(*np.multiply(bend.shift or 0, item.stretch)[:2]) * outward[index]
        outward[index] *= np.exp(1j * bend.yaw)
    return list(
        map(Stance, points.tolist(), outward.tolist(), centres[:, 2].tolist(), grid.cell_sizes(items)[:, 1].tolist())
    )


def height_of(massing: Massing, grid: Grid) -> float:
    """Metres from the grid's zero to the top of the highest roof's tiles, or deck."""
    roofs = roofs_of(massing, grid)
    layout, cells = roofs.layout, roofs.layout.cells
    storey = layout.zs[1] - layout.zs[0]
    slope = storey / grid.bay * np.where(cells.ridge >= 0, 2, np.ptp(cells.corners, axis=2) / 2)
    size, plain = grid.size(np.array([grid.bay, grid.bay, storey])), (roofs.numbers < 0) & (cells.storeys > 0)
    tops = set(zip(cells.peak[plain].tolist(), slope[plain].tolist(), strict=True))
    lattice = (
        float(np.interp(peak / 2, range(len(layout.zs)), layout.zs)) + skin_of(size, each) for peak, each in tops
    )
    return float(max([0, *lattice, *(roof.top for roof in roofs.roofs)]))

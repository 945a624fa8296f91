"""The cells that bare pieces enclose, or would once the missing ones were back: their uses, and the roof surface."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..graph import regions
from ..massing import MAX_STOREYS, Cells
from ..massing.cells import HALL, OUTSIDE, PORCH, ROOM
from ..massing.window import HEADROOM, heights_of
from ..slots.occupancy import Occupancy
from ..slots.states import DOORS, PARAPETS
from .evidence import Evidence, around, total
from .extent import Extent

_HALL_CELLS_TO_A_GAP = 8  # a floorless space of so many cells to each unguarded edge has lost guards, not floors


class InferredCells(NamedTuple):
    cells: Cells
    known: np.ndarray  # the columns whose roof or deck is settled; the others are left flat
    gables: np.ndarray | None = None  # (turn, x, y, end): heights in half storeys, left end first, or -1


def _porches(seen: Evidence, storey: int, built: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Porches spread from their colonnades, and rooms from their walls, until they meet."""
    walled, rim = seen.walled[..., storey], ~around(built)
    open_side = rim & ~walled & (seen.colonnade[..., storey] | PARAPETS[seen.sides[..., storey]])
    porch = built & allowed & open_side.any(axis=0)
    holds_in = (rim & walled) | (seen.outer_walls & seen.outward)[..., storey]
    rooms = built & ~porch & (~allowed | holds_in.any(axis=0))
    # A wall higher up, over a step in the roof, shows where one is missing; but not round a cell that a façade faces.
    faced = (seen.outer_walls & ~seen.outward)[..., storey].any(axis=0)
    walled = walled | (seen.walled[..., storey:].any(axis=3) & (around(seen.ceiling) != seen.ceiling) & ~faced)
    while porch.any():
        free = built & ~porch & ~rooms
        more_porch, more_rooms = (free & (around(cells) & ~walled).any(axis=0) for cells in (porch, rooms))
        if not more_porch.any():
            break
        porch, rooms = porch | (more_porch & ~more_rooms), rooms | more_rooms
    return porch


def _tall_porches(seen: Evidence, storey: int, below: np.ndarray) -> np.ndarray:
    """The porches of the storey beneath whose columns rise on through this one, which has no floor there."""
    under_cover = below & (seen.ceiling > storey) & ~seen.slabs[..., storey]
    return under_cover & (total(regions(under_cover), seen.colonnade[..., storey] & under_cover) > 0)


def _halls(seen: Evidence, storey: int, indoors: np.ndarray, retry_bias: int) -> np.ndarray:
    """The floorless spaces that never had a floor: no door, stair or floor leads into them."""
    sides, floored = seen.sides[..., storey], indoors & seen.slabs[..., storey]
    void = indoors & ~floored & ~seen.in_shaft[..., storey]
    # Where a tower's stair came down through a hall, so did the tower's floors.
    lost = seen.lost_flights[..., storey]
    tower = void & (seen.floor_above(storey) | lost)
    void &= ~(tower & (total(regions(tower), lost) > 0))
    labels, guarded = regions(void), seen.walled[..., storey] | PARAPETS[sides]
    entered = total(labels, DOORS[sides] | seen.landings[..., storey]) > 0
    unguarded = total(labels, around(floored) & ~guarded)
    apart = (unguarded * _HALL_CELLS_TO_A_GAP <= total(labels, void)) | (retry_bias < 0)
    if retry_bias > 0:  # a tower may have lost all its lower floors, and its stair with them
        apart &= 2 * total(labels, void & seen.floor_above(storey)) <= total(labels, void)
    return void & ~entered & apart


def infer_cells(occupancy: Occupancy, retry_bias: int = 0) -> InferredCells:
    """Where the pieces leave doubt, a `retry_bias` of 1 assumes more building, and -1 as little as will do."""
    seen, empty = Evidence(occupancy), Cells.empty(occupancy.window)
    built = porches = seen.in_reach
    use, terraces = empty.use.copy(), np.zeros_like(built)
    for storey in range(min(MAX_STOREYS, occupancy.window.height - HEADROOM)):
        built, new_terraces = Extent(seen, storey, built, retry_bias).built_and_terraces()
        terraces |= new_terraces
        tall = _tall_porches(seen, storey, porches & (storey > 0))
        built |= tall
        if not built.any():
            break
        porches = _porches(seen, storey, built, porches) | tall
        use[built, storey], use[porches, storey] = ROOM, PORCH
        if storey:
            halls = _halls(seen, storey, built & ~porches & (seen.base <= storey), retry_bias)
            # The storey over an arch always has a floor.
            use[halls & (use[..., storey - 1] != PORCH), storey] = HALL
        use[seen.base > storey, storey] = OUTSIDE

    storeys = heights_of(use > 0)
    roofed, deck = seen.roofed & (storeys > 0), ~seen.roofed & ((seen.top_slab >= storeys) | terraces)
    level = np.where(deck & (storeys > 0), np.maximum(seen.top_slab, storeys), storeys)
    corners = np.where(roofed[..., None], seen.corners, 2 * level[..., None])
    cells = replace(empty, use=use, corners=corners, ridge=np.where(roofed, seen.ridge, -1))
    return InferredCells(cells, roofed | deck | (storeys == 0), seen.gables(storeys))

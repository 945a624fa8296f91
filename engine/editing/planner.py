"""The massing network's part in an edit: roofs for columns that have none, and stairs and doors that are lacking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from ..brief.traits import Traits
from ..building.grid import Grid
from ..graph import regions
from ..massing import Access, Block, Cells, Massing
from ..massing.cells import HALL
from ..massing.circulation import Circulation, shaft
from ..massing.outline import OPEN_ROOF, blocks_for, describing
from ..massing.roofs import one_piece_fits
from ..networks.massing import MassingNetwork, MassingSampler
from ..networks.sampling import Sampler
from ..rooms.replanning import intrudes
from ..slots.occupancy import Occupancy
from ..slots.states import SLABS
from ..steps import finish
from .access import barriers, cuts_a_floor, is_clear, large_enough
from .inference import InferredCells

# Each corner's offset in a grid of vertices.
_CORNERS = ((1, 1), (0, 1), (0, 0), (1, 0))
_TURRET_CELLS = 6


@cache
def _shapes() -> np.ndarray:
    """The corner heights, above the eaves, of every piece of roofing."""
    corners = np.indices((9,) * 4).reshape(4, -1).T
    return corners[one_piece_fits(corners)]


def _meet_neighbours(cells: Cells, known: np.ndarray, gables: np.ndarray) -> Cells:
    """Bend new roofing to the heights of old roofing and gables where they meet."""
    corners, ridge, (width, depth) = cells.corners.copy(), cells.ridge.copy(), cells.window.plan
    for storeys in np.unique(cells.storeys[~known]):
        level, shapes = cells.storeys == storeys, _shapes() + 2 * storeys
        # The height that each vertex is held to, or -1; and that grid as each corner of the cells sees it.
        heights = np.full((width + 1, depth + 1), -1)
        views = [heights[x : x + width, y : y + depth] for x, y in _CORNERS]
        for corner, view in enumerate(views):
            gabled = np.maximum(gables[corner, ..., 0], gables[corner - 3, ..., 1])
            np.maximum(view, np.where(level, np.where(known, corners[..., corner], gabled), -1), out=view)
        for x, y in np.argwhere(level & ~known).tolist():
            fixed, own = np.array([view[x, y] for view in views]), corners[x, y]
            if ((fixed >= 0) & (fixed != own)).any():
                misfit = np.where(fixed >= 0, 10 * np.abs(shapes - fixed), np.abs(shapes - own)).sum(axis=1)
                own[:], ridge[x, y] = shapes[misfit.argmin()], -1
                for view, height in zip(views, own, strict=True):
                    view[x, y] = height
    return replace(cells, corners=corners, ridge=ridge)


def _with_hollow_turrets(massing: Massing, stranded: np.ndarray, occupancy: Occupancy) -> Massing:
    """A small upper floor that no stair can reach, and of which nothing stands, is left out."""
    labels, use = regions(stranded), massing.cells.use.copy()
    for label in np.unique(labels[..., 1:][stranded[..., 1:]]):
        floor = np.nonzero(labels == label)
        if len(floor[0]) <= _TURRET_CELLS and not SLABS[occupancy.grid(up=-1)[floor]].any():
            use[floor] = HALL
    return replace(massing, cells=replace(massing.cells, use=use))


@dataclass(frozen=True)
class Planner:
    network: MassingNetwork
    wishes: Traits
    sampler: Sampler
    rng: np.random.Generator

    def read(self, blocks: Sequence[Block]) -> MassingSampler:
        return finish(MassingSampler(self.network, self.wishes, self.sampler, self.rng, blocks).shape())

    def roofed(self, inferred: InferredCells, earlier: tuple[Block, ...], blocks: Sequence[Block] = ()) -> Massing:
        """Roof the columns that are not known: as `blocks` would, or by default in keeping with their neighbours."""
        cells, known, gables = inferred
        chosen = tuple(blocks or blocks_for(*inferred))
        if any(block.roof == OPEN_ROOF for block in chosen):
            chosen = self.read(chosen).blocks
        cells = cells.with_columns(~known, Cells.of(chosen, cells.window), "corners", "ridge")
        if gables is not None:
            cells = _meet_neighbours(cells, known, gables)
        return Massing(describing(cells, chosen if blocks else earlier or chosen), cells)

    def with_access(
        self,
        massing: Massing,
        occupancy: Occupancy,
        origin: np.ndarray,
        grid: Grid,
        hollow: bool,
        tactful: bool = False,
    ) -> Massing:
        """With the stairs and entrances that it lacks, clear of what stands. If `hollow`, turrets may go without.

        If `tactful`, none is in a bedroom or other private room.
        """
        barred, window = barriers(occupancy, massing.access), occupancy.window
        usable = cache(partial(large_enough, window, origin, grid))

        def fits(circulation: Circulation, way: Access) -> bool:
            if tactful and intrudes(massing.cells, way):
                return False
            cells = (window.cell(way.x, way.y, way.turn, step) for step in {0, *shaft(way)[0]})
            if not all(usable(way.kind, way.turn)[cell] for cell in cells) or not is_clear(occupancy, way):
                return False
            return not cuts_a_floor(occupancy, barred, circulation.floored & ~circulation.blocked, way)

        circulation = Circulation(massing, fits, barred)
        served = (
            finish(self.read(massing.blocks).access(circulation)) if circulation.options() else circulation.massing()
        )
        if not hollow:
            return served
        circulation = Circulation(served, fits, barred)
        circulation.options()
        return _with_hollow_turrets(served, circulation.stranded, occupancy)

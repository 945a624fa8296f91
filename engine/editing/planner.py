"""The massing network's part in an edit: roofs for columns that have none, and stairs and doors that are lacking."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..brief.traits import Traits
from ..massing import Access, Block, Massing
from ..massing.circulation import Circulation
from ..massing.outline import OPEN_ROOF, blocks_for, massing_of_volume
from ..massing.volume import GRID, Volume, one_piece_fits
from ..networks.massing import MassingNetwork, MassingSampler
from ..networks.sampling import Sampler
from ..steps import finish
from .standing import Standing
from .survey import Survey
from .ways import barriers, cuts_a_floor, is_clear

# Each corner's offset in a grid of vertices.
_CORNERS = ((1, 1), (0, 1), (0, 0), (1, 0))


@cache
def _shapes() -> np.ndarray:
    """The corner heights, above the eaves, of every piece of roofing."""
    corners = np.indices((9,) * 4).reshape(4, -1).T
    return corners[one_piece_fits(corners)]


def _meet_neighbours(volume: Volume, known: np.ndarray, gables: np.ndarray) -> None:
    """Bend new roofing to the heights of old roofing and gables where they meet."""
    for storeys in np.unique(volume.storeys[~known]):
        level, shapes = volume.storeys == storeys, _shapes() + 2 * storeys
        heights = np.full((GRID + 1, GRID + 1), -1)
        views = [heights[x : x + GRID, y : y + GRID] for x, y in _CORNERS]
        for corner, view in enumerate(views):
            gabled = np.maximum(gables[corner, ..., 0], gables[corner - 3, ..., 1])
            np.maximum(view, np.where(level, np.where(known, volume.corners[..., corner], gabled), -1), out=view)
        for x, y in np.argwhere(level & ~known).tolist():
            fixed, own = np.array([view[x, y] for view in views]), volume.corners[x, y]
            if ((fixed >= 0) & (fixed != own)).any():
                misfit = np.where(fixed >= 0, 10 * np.abs(shapes - fixed), np.abs(shapes - own)).sum(axis=1)
                own[:], volume.ridge[x, y] = shapes[misfit.argmin()], -1
                for view, height in zip(views, own, strict=True):
                    view[x, y] = height


@dataclass(frozen=True)
class Planner:
    network: MassingNetwork
    wishes: Traits
    sampler: Sampler
    rng: np.random.Generator

    def read(self, blocks: Sequence[Block]) -> MassingSampler:
        return finish(MassingSampler(self.network, self.wishes, self.sampler, self.rng, blocks).shape())

    def roofed(self, survey: Survey, blocks: Sequence[Block] = ()) -> Massing:
        """Roof the columns that are not known: as `blocks` would, or by default in keeping with their neighbours."""
        volume, known = deepcopy(survey.volume), survey.known
        chosen = tuple(blocks or blocks_for(*survey))
        if any(block.roof == OPEN_ROOF for block in chosen):
            chosen = self.read(chosen).blocks
        roofs = Volume(chosen)
        volume.corners[~known], volume.ridge[~known] = roofs.corners[~known], roofs.ridge[~known]
        if survey.gables is not None:
            _meet_neighbours(volume, known, survey.gables)
        return massing_of_volume(volume, chosen)

    def with_ways(self, massing: Massing, ways: tuple[Access, ...], standing: Standing) -> Massing:
        def fits(circulation: Circulation, access: Access, storeys: range) -> bool:
            free = circulation.floored & ~circulation.blocked
            return is_clear(standing, access, storeys) and not cuts_a_floor(standing, free, access, storeys)

        circulation = Circulation(Volume.of(massing), ways, fits, barriers(standing))
        if circulation.options():
            ways = finish(self.read(massing.blocks).access(circulation))
        return replace(massing, access=ways)

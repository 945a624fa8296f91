"""From columns of cells back to blocks, which are what the massing network reads."""

from collections.abc import Iterator

import numpy as np

from . import ROOFS, Block, Massing
from .volume import CENTRE, GRID, Volume, cells_of, roof_of

# For a block whose roof the massing network is to choose: any, or any but flat.
OPEN_ROOF, PITCHED_ROOF = "", "pitched"

_TOWER_SIDE = 3


def cover(allowed: np.ndarray, wanted: np.ndarray) -> Iterator[tuple[int, int, int, int]]:
    """Overlapping rectangles within `allowed` that cover `wanted`, greedily. Overlap lets their roofs join."""
    padded = np.pad(allowed, 1)
    xs, ys = (np.flatnonzero(np.diff(padded, axis=axis).any(axis=1 - axis)) for axis in (0, 1))
    x0, x1, y0, y1 = (grid.ravel() for grid in np.meshgrid(xs, xs, ys, ys))

    def inside(mask: np.ndarray) -> np.ndarray:
        sums = np.pad(mask.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
        return sums[x1, y1] - sums[x0, y1] - sums[x1, y0] + sums[x0, y0]

    areas = (x1 - x0) * (y1 - y0)
    fits = (x0 < x1) & (y0 < y1) & (inside(allowed) == areas)
    x0, x1, y0, y1, areas = (values[fits] for values in (x0, x1, y0, y1, areas))
    wanted = wanted.copy()
    while wanted.any():
        best = np.lexsort((areas, inside(wanted)))[-1]
        wanted[x0[best] : x1[best], y0[best] : y1[best]] = False
        yield int(x0[best]), int(x1[best]), int(y0[best]), int(y1[best])


def _layers(kind: str, heights: np.ndarray) -> list[Block]:
    blocks = [
        Block(kind, "", height, x0 - CENTRE, x1 - CENTRE, y0 - CENTRE, y1 - CENTRE, OPEN_ROOF)
        for height in np.unique(heights[heights > 0]).tolist()
        for x0, x1, y0, y1 in cover(heights >= height, heights == height)
    ]
    return sorted(blocks, key=lambda block: -(block.x1 - block.x0) * (block.y1 - block.y0))


def _likeliest_roof(block: Block, volume: Volume, known: np.ndarray, gables: np.ndarray) -> str:
    area = cells_of(block)
    own = volume.storeys[area] == block.storeys
    seen, gabled = known[area] & own, (gables[:, *area, 0] >= 0) & own
    if not seen.any() and not gabled.any():
        return OPEN_ROOF

    def agreement(roof: str) -> int:
        rise, ridge = roof_of(roof, *own.shape)
        corners = 2 * block.storeys + rise
        score = 2 * np.count_nonzero(
            seen & (corners == volume.corners[area]).all(axis=-1) & (ridge == volume.ridge[area])
        )
        if "gabled" in roof and gabled.any():
            left_ends = np.moveaxis(corners, -1, 0)
            ends = np.stack([left_ends, np.roll(left_ends, 1, axis=0)], axis=-1)
            score += np.count_nonzero(gabled & (ends == gables[:, *area]).all(axis=-1))
        return int(score)

    return max(ROOFS, key=agreement)


def blocks_for(volume: Volume, known: np.ndarray, gables: np.ndarray | None = None) -> list[Block]:
    """Blocks that fill a volume, with the roofs that best fit its `known` columns and a survey's `gables`."""
    closed = _layers("body", volume.indoor)
    slim = [max(b.x1 - b.x0, b.y1 - b.y0) <= _TOWER_SIDE and b.storeys > closed[0].storeys for b in closed]
    blocks = [block._replace(kind="tower") if is_slim else block for block, is_slim in zip(closed, slim, strict=True)]
    gables = np.full((4, GRID, GRID, 2), -1) if gables is None else gables
    roofed = [
        block._replace(roof=_likeliest_roof(block, volume, known, gables))
        for block in blocks + _layers("porch", volume.porch)
    ]
    return roofed + [block._replace(roof="flat") for block in _layers("arch", volume.undercroft)]


def massing_of_volume(volume: Volume, likely: tuple[Block, ...] = ()) -> Massing:
    """A massing that gives exactly this volume: the `likely` blocks if they do, or else fitted ones."""
    if not Volume(likely).differs_from(volume).any():
        return Massing(likely)
    blocks = tuple(block._replace(roof=block.roof or "flat") for block in blocks_for(volume, volume.storeys > 0))
    return Massing(blocks, columns=volume.columns(volume.differs_from(Volume(blocks))))

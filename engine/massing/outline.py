"""From cells back to blocks, which are what the massing network reads."""

from collections.abc import Iterator, Sequence

import numpy as np

from .blocks import CLOSED_KINDS, MAIN_KINDS, ROOFS, Block, named
from .cells import HALL, PORCH, Cells
from .roofs import roof_of
from .window import Window, heights_of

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


def _layers(kind: str, heights: np.ndarray, window: Window, wanted: np.ndarray | bool) -> list[Block]:
    blocks = [
        Block(kind, "", height, *edges, OPEN_ROOF).moved(window.x, window.y)
        for height in np.unique(heights[heights > 0]).tolist()
        for edges in cover(heights >= height, (heights == height) & wanted)
    ]
    return sorted(blocks, key=lambda block: -block.area)


def _likeliest_roof(block: Block, cells: Cells, known: np.ndarray, gables: np.ndarray | None = None) -> str:
    gables = np.full((4, *cells.window.plan, 2), -1) if gables is None else gables
    area = cells.window.area(block)
    own = cells.storeys[area] == block.storeys
    seen, gabled = known[area] & own, (gables[:, *area, 0] >= 0) & own
    if not seen.any() and not gabled.any():
        return OPEN_ROOF

    def agreement(roof: str) -> int:
        """Two for each cell that this roof would give as it stands, and one for each gable that it would meet."""
        rise, ridge = roof_of(roof, *own.shape)
        corners = 2 * block.storeys + rise
        score = 2 * np.sum(seen & (corners == cells.corners[area]).all(axis=-1) & (ridge == cells.ridge[area]))
        if "gabled" in roof and gabled.any():
            left_ends = np.moveaxis(corners, -1, 0)
            ends = np.stack([left_ends, np.roll(left_ends, 1, axis=0)], axis=-1)
            score += np.sum(gabled & (ends == gables[:, *area]).all(axis=-1))
        return int(score)

    # Curved forms lie on the lattice as straight ones do, so a block keeps its own while that fits.
    return max([block.roof] * (block.roof in ROOFS) + list(ROOFS), key=agreement)


def blocks_for(
    cells: Cells, known: np.ndarray, gables: np.ndarray | None = None, wanted: np.ndarray | bool = True
) -> list[Block]:
    """Blocks for the `wanted` columns, with the roofs that best fit the `known` ones and the standing `gables`."""
    window = cells.window
    closed = _layers("body", cells.indoor, window, wanted)
    main = next(iter(_layers("body", cells.indoor, window, True)), None)

    def kind_of(block: Block) -> str:
        if max(block.x1 - block.x0, block.y1 - block.y0) <= _TOWER_SIDE and main and block.storeys > main.storeys:
            return "tower"
        return "hall" if np.mean(cells.use[*window.area(block), block.storeys - 1] == HALL) > 0.5 else "body"

    roofed = [
        block._replace(roof=_likeliest_roof(block, cells, known, gables))
        for block in [block._replace(kind=kind_of(block)) for block in closed]
        + _layers("porch", cells.porch, window, wanted)
    ]
    undercroft = heights_of(cells.use == PORCH) * (cells.indoor > 0)
    return roofed + [block._replace(roof="flat") for block in _layers("arch", undercroft, window, wanted)]


def _still_stands(block: Block, cells: Cells) -> bool:
    area = cells.window.area(block)
    if block.kind == "dormer":
        return bool((cells.peak[area] > 2 * block.storeys).any())
    built = (cells.inside | (cells.use == PORCH))[*area, block.base : block.storeys]
    if block.kind in CLOSED_KINDS:
        return bool(built.all() and cells.inside[*area, block.storeys - 1].any())
    return bool((built.all() or block.kind == "arch") and (cells.use[area] == PORCH).any())


def describing(cells: Cells, earlier: Sequence[Block] = ()) -> tuple[Block, ...]:
    """Named blocks for the cells: the `earlier` ones that still stand, and fitted ones for the rest."""
    earlier, everywhere = named(earlier), cells.storeys > 0
    kept = [block for block in earlier if _still_stands(block, cells)]
    made = Cells.of(kept, cells.window)
    reshaped = (made.inside != cells.inside).any(axis=2) | (made.storeys != cells.storeys)
    reroofed = ((made.corners != cells.corners).any(axis=2) | (made.ridge != cells.ridge)) & ~reshaped

    def with_its_roof(block: Block) -> Block:
        area = cells.window.area(block)
        changed = block.kind not in ("arch", "dormer") and (reroofed & (cells.storeys == block.storeys))[area].any()
        return block._replace(roof=_likeliest_roof(block, cells, everywhere)) if changed else block

    fitted = blocks_for(cells, everywhere, wanted=reshaped) if reshaped.any() else []
    pitch = next((block.pitch for block in earlier if block.kind in MAIN_KINDS), 0)
    fitted = [block._replace(roof=block.roof or "flat", pitch=pitch) for block in fitted]
    blocks = named([*map(with_its_roof, kept), *fitted], earlier)
    # One that takes over a name takes that place too, so that the main block stays first.
    places = {block.name: place for place, block in enumerate(earlier)}
    return tuple(sorted(blocks, key=lambda block: places.get(block.name, len(places))))

"""Round, octagonal and chamfered plans, and walls that lean."""

from functools import cache
from math import cos, inf, pi, sin, sqrt
from typing import NamedTuple

import numpy as np

from ..massing import Block
from ..massing.corners import corner_radius
from .bend import Rows
from .jetties import JETTY
from .layout import Layout
from .roofs import Roofs

_OCTAGON = sqrt(2) - 1  # half a side, for a radius of 1
_TAPER, _STEEPEST_TAPER = 0.36, 0.16  # of its half width, and of its height
_LEAST_STAIRWELL = 1.0  # of the storey that it climbs
STAIR_IN_A_QUARTER = 0.82  # of a cell: the width of the circle that fits in a quarter of one
_MOST_LEANING_CELLS = 250  # each piece of a leaning block needs a mesh of its own


@cache
def rim_of(shape: str, cells: int) -> Rows:
    """For a block so many cells across. Its bends lie between walls, so that they cross no window."""
    if shape == "chamfered" and cells > 2:
        return (0, 1, 0), (0.5, 0.5, 0.5), (1, 0, 1)
    if shape != "round" and cells != 2:
        straight = (
            (round(_OCTAGON * cells / 2 - cells % 2 / 2 + 0.01) + cells % 2 / 2) / cells if cells > 1 else _OCTAGON / 2
        )
        middle = (1 + _OCTAGON) / 2
        return (0, 1, 0), (straight, 1, _OCTAGON), (0.5, middle, middle), (1 - straight, _OCTAGON, 1), (1, 0, 1)
    sides = 2 if shape != "round" else min(max(2 * cells, 6), 12) if cells > 1 else 4
    return tuple(
        (n / sides, round(cos(n / sides * pi / 2), 5), round(sin(n / sides * pi / 2), 5)) for n in range(sides + 1)
    )


class Corner(NamedTuple):
    metres: tuple[float, float, float, float]  # as a `Bend` has it
    square_below: float  # the storey up to which it stays square, to meet a neighbour


class Round(NamedTuple):
    block: Block
    rim: Rows
    corners: list[Corner]
    eaves: float  # metres


class Lean(NamedTuple):
    block: Block
    levels: Rows  # as a `Bend` has them, about the block's middle
    first: int = 0  # the storey from which they apply


def _middle(block: Block) -> tuple[int, int]:
    return block.x0 + block.x1, block.y0 + block.y1


def _outermost(blocks: list[Block]) -> list[Block]:
    """Less those that lie within another, and go along with it."""
    kept: list[Block] = []
    for block in sorted(blocks, key=lambda block: -block.area):
        if not any(b.x0 <= block.x0 and block.x1 <= b.x1 and b.y0 <= block.y0 and block.y1 <= b.y1 for b in kept):
            kept.append(block)
    return kept


def _around(layout: Layout, block: Block, heights: np.ndarray) -> np.ndarray:
    """Of the columns along a block's sides, with 0 for its own and for those at its corners."""
    ring = heights[
        layout.window.area(block._replace(x0=block.x0 - 1, x1=block.x1 + 1, y0=block.y0 - 1, y1=block.y1 + 1))
    ].copy()
    ring[1:-1, 1:-1] = ring[:: len(ring) - 1, :: ring.shape[1] - 1] = 0
    return ring


def _round(layout: Layout, block: Block) -> Round:
    (x, y, half_width, half_depth), plan = layout.box_of(block), (block.x1 - block.x0, block.y1 - block.y0)
    radius = corner_radius(block)
    across, deep, reach = 2 * radius * half_width / plan[0], 2 * radius * half_depth / plan[1], int(radius + 0.5) + 1
    ring, corners = _around(layout, block, layout.cells.storeys), []
    # A tower that rises through it, off its middle, keeps its own shape.
    towers = [b for b in layout.blocks if b.storeys > block.storeys and _middle(b) != _middle(block)]
    ring[1:-1, 1:-1] = block.storeys * layout.window.covered_by(towers)[layout.window.area(block)]
    for right, front in ((1, 1), (-1, 1), (-1, -1), (1, -1)):
        neighbours = int(ring[::-right, ::-front][:reach, :reach].max())
        metres = x + right * (half_width - across), y + front * (half_depth - deep), right * across, front * deep
        corners.append(Corner(metres, inf if neighbours >= block.storeys else neighbours))
    return Round(block, rim_of(block.shape, min(plan)), corners, layout.zs[block.storeys])


def _lean(layout: Layout, roofs: Roofs, block: Block) -> Lean | None:
    halves, eaves = np.array(layout.box_of(block)[2:]), layout.zs[block.storeys]
    first = (int(_around(layout, block, layout.cells.peak).max()) + 1) // 2
    if first >= block.storeys or block.area * block.storeys > _MOST_LEANING_CELLS:
        return None
    foot = layout.zs[first]
    if block.profile == "jettied":
        top = max(block.storeys - 1, first, 1)
        return Lean(block, ((eaves, eaves, *(1 + JETTY / halves).tolist()),), top)
    inset = min(_TAPER * halves.min(), _STEEPEST_TAPER * (eaves - foot))
    # One that stands alone spreads at its foot too, which leaves more room for its stair.
    stairwell = layout.grid.bay * (STAIR_IN_A_QUARTER if corner_radius(block) % 1 == 0 < corner_radius(block) else 1)
    spare = max(1 - _LEAST_STAIRWELL * (eaves - layout.zs[block.storeys - 1]) / stairwell, 0) * halves.min()
    above = -min(inset * (0.6 if first else 0.5), spare)
    below = 0 if first else inset + above
    roof = roofs.numbers[layout.window.area(block)].max()
    if block.profile == "sloped" and not first and roof >= 0:
        below, above = halves.min() * (eaves - foot) / (roofs.roofs[roof].top - eaves), 0
    rows = ((z, z, *(1 + by / halves).tolist()) for z, by in ((foot, below), (eaves, above)))
    return Lean(block, tuple(rows))


def _numbered(layout: Layout, blocks: list[Block]) -> np.ndarray:
    """For each column, the tallest of these blocks that stands on it, or -1."""
    numbers = np.full(layout.window.plan, -1)
    for number, block in sorted(enumerate(blocks), key=lambda pair: pair[1].storeys):
        numbers[layout.window.area(block)] = number
    return numbers


def rounds_of(layout: Layout) -> tuple[list[Round], np.ndarray]:
    """With the number of each column's, or -1."""
    shaped = [block for block in layout.blocks if block.shape != "square" and block.kind not in ("arch", "dormer")]
    # A tower that stands off the middle of a round block has corners of its own.
    blocks = [
        block
        for middle in set(map(_middle, shaped))
        for block in _outermost([b for b in shaped if _middle(b) == middle and b.shape != "chamfered"])
    ]
    blocks = sorted(blocks) + [block for block in shaped if block.shape == "chamfered"]
    return [_round(layout, block) for block in blocks], _numbered(layout, blocks)


def leans_of(layout: Layout, roofs: Roofs) -> tuple[list[Lean], np.ndarray]:
    """With the number of each column's, or -1. The jetty of a square block is no lean."""
    blocks = [b for b in layout.blocks if b.profile != "plumb" and (b.profile, b.shape) != ("jettied", "square")]
    leans = [lean for block in _outermost(blocks) if (lean := _lean(layout, roofs, block))]
    return leans, _numbered(layout, [lean.block for lean in leans])

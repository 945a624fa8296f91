"""Rules for what takes its size from a block: a cab round a shaft, a stair up tiers, and flying buttresses."""

from collections.abc import Iterator

import numpy as np

from ..brief.roles import CORE, with_role
from ..massing import FRONT
from .plot import Plot, Request, Spot
from .space import Item, Taken

# The metres that their meshes are drawn for.
_SHAFT, _FLIGHT, _FLYER = 3.0, 4.0, (4.0, 8.0)
_WIDEST_SHAFT, _PIER_GAP = 5.5, 3.2


def round_the_top(plot: Plot, request: Request) -> Iterator[Spot]:
    block = max(plot.blocks, key=lambda each: each.storeys)
    low, high = plot.box_of(block)
    if (half := (high - low)[:2].max() / 2) <= _WIDEST_SHAFT and block.storeys > 2:
        scale = (half + plot.face) / _SHAFT
        point = np.append((low + high)[:2] / 2, high[2])
        yield Spot([Item(request.name, point, FRONT, scale, taller=1 / scale, slight=True)], ~Taken(0))


def up_the_tiers(plot: Plot, request: Request) -> Iterator[Spot]:
    """Over the front edge of each, to the foot of the highest."""
    tiers = sorted(with_role(tuple(plot.blocks), *CORE), key=lambda each: each.storeys)
    if len({each.storeys for each in tiers}) > 2:
        (_, first), (low, top) = plot.box_of(tiers[0]), plot.box_of(tiers[-2])
        head = np.array([(low[0] + top[0]) / 2, top[1] + plot.face, top[2]])
        rise = head[2] - plot.on_land(head)[2]
        run = (first[1] - top[1]) * rise / (top[2] - first[2])
        foot = plot.on_land(head + np.array([0, run, 0]))
        yield Spot([Item(request.name, foot, FRONT, run / _FLIGHT, taller=rise / run, slight=True)], ~Taken(0))


def along_a_nave(plot: Plot, request: Request) -> Iterator[Spot]:
    """Between the bays of the main block's sides, and over any aisle."""
    main, heights = plot.blocks[0], plot.cells.storeys
    (low, high), (xs, ys) = plot.box_of(main), plot.cells.window.area(main)
    for y, (turn, wall) in ((y, side) for y in range(ys.stop - 1, ys.start, -1) for side in ((0, high), (2, low))):
        beyond = (heights[xs.stop :] if turn == 0 else heights[: xs.start][::-1])[:, y - 1 : y + 1].max(axis=1)
        if beyond.max() < main.storeys and (aisle := int((beyond > 0).sum())) < 3:
            span = aisle * plot.grid.bay + _PIER_GAP
            point = np.array([wall[0] + (1 - turn) * span, plot.metres(np.array([0, y, 0]))[1], 0])
            scale, rise = span / _FLYER[0], 0.92 * (high[2] - low[2]) / _FLYER[1]
            item = Item(request.name, plot.on_land(point), turn, scale, taller=rise / scale, slight=True)
            yield Spot([item], ~Taken.WAY)

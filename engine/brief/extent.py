"""A building's width and depth in metres."""

import numpy as np

from ..building.grid import Grid
from ..massing import Massing
from ..shaping.layout import Layout
from ..shaping.roofs import roofs_of
from ..shaping.rounds import leans_of
from .ground import Ground, bounds_of


def extent_of(massing: Massing, grid: Grid, ground: Ground) -> tuple[float, float]:
    """Over the outer faces of the walls round some ground. A wall that leans counts at its foot."""
    layout, (x0, x1, y0, y1) = Layout(massing, grid), bounds_of(ground)
    x, y = layout.window[:2]
    corners = [(layout.xs[x0 - x], layout.ys[y0 - y]), (layout.xs[x1 - x], layout.ys[y1 - y])]
    if any(block.profile in ("tapered", "sloped") for block in layout.blocks):
        for lean in (each for each in leans_of(layout, roofs_of(massing, grid))[0] if not each.first):
            middle, halves = np.reshape(layout.box_of(lean.block), (2, 2))
            corners += [middle + side * halves * lean.levels[0][2:] for side in (-1, 1)]
    width, depth = np.ptp(corners, axis=0) + grid.wall
    return float(width), float(depth)

"""Upper storeys that overhang."""

import numpy as np

from ..graph import regions
from ..massing.window import beside
from .layout import Layout

JETTY = 0.45  # metres


def jetty_pushes(layout: Layout) -> np.ndarray:
    """(x, y, 2): how far each vertex of the lattice moves above the ground storey.

    A wall moves out as a whole or not at all: not over a terrace, or where it runs into a block with no jetty.
    """
    cells = layout.cells
    pushes = np.zeros((cells.window.width + 1, cells.window.depth + 1, 2))
    jettied = cells.window.covered_by(b for b in layout.blocks if (b.profile, b.shape) == ("jettied", "square"))
    shaped, upper = cells.window.covered_by(b for b in layout.blocks if b.shape != "square"), cells.indoor > 1
    for turn in range(4) if jettied.any() else ():
        axis, outward = turn % 2, turn < 2
        faces = upper & ~beside(upper, turn)
        held = ~jettied | beside(cells.terrace | (cells.storeys > 1), turn)
        for way in range(4):
            held |= beside(shaped, way) | beside(beside(shaped, way), way + 1)
        walls = regions(faces)
        for x, y in np.argwhere(faces & ~np.isin(walls, walls[faces & held])).tolist():
            ends = np.s_[x : x + 2, y + outward] if axis else np.s_[x + outward, y : y + 2]
            pushes[*ends, axis] = JETTY if outward else -JETTY
    return pushes

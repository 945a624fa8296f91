"""The paper's depth-first reordering of a building's pieces."""

import numpy as np

from .contact import touching_pairs
from .graph import depth_first
from .pieces import Pieces


def depth_first_order(pieces: Pieces) -> np.ndarray:
    """A permutation that walks touching pieces from the lower corner: level, then below, then above; near first.

    The result depends on the geometry alone, not on the order given. Each separate part starts at its own lower corner.
    """
    roots = np.lexsort((pieces.turns, pieces.classes, *pieces.positions.T))
    rank = np.argsort(roots)
    first, second = touching_pairs(pieces.positions, pieces.half_extents())
    sources, targets = np.concatenate([first, second]), np.concatenate([second, first])
    steps = pieces.positions[targets] - pieces.positions[sources]
    priority = np.lexsort((rank[targets], (steps**2).sum(axis=1), steps[:, 2] > 0, steps[:, 2] != 0))
    return depth_first(roots, sources[priority], targets[priority])

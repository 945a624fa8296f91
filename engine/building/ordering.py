"""The paper's reorderings of a building's pieces. Each separate part starts at its own lower corner."""

import numpy as np

from ..graph import traverse
from .contact import touching_pairs
from .pieces import Pieces

# Raw is the order of the file. RAR trains on shuffled pieces at first, and ends depth first. Sorted is ours.
ORDERS = ("dfs", "bfs", "raw", "rar", "sorted")


def sorted_order(pieces: Pieces) -> np.ndarray:
    """By z, then y, x, class and yaw."""
    return np.lexsort((pieces.turns, pieces.classes, *pieces.positions.T))


def _order(pieces: Pieces, rng: np.random.Generator | None, breadth_first: bool) -> np.ndarray:
    roots = sorted_order(pieces)
    rank = np.argsort(roots) if rng is None else rng.permutation(len(roots))
    first, second = touching_pairs(pieces.positions, pieces.half_extents())
    sources, targets = np.concatenate([first, second]), np.concatenate([second, first])
    steps = pieces.positions[targets] - pieces.positions[sources]
    priority = np.lexsort((rank[targets], (steps**2).sum(axis=1), steps[:, 2] > 0, steps[:, 2] != 0))
    return traverse(roots, sources[priority], targets[priority], breadth_first)


def depth_first_order(pieces: Pieces, rng: np.random.Generator | None = None) -> np.ndarray:
    """A permutation that walks touching pieces: level, then below, then above; near first.

    `rng` breaks ties at random. Without it the result depends on the geometry alone, not on the order given.
    """
    return _order(pieces, rng, False)


def breadth_first_order(pieces: Pieces, rng: np.random.Generator | None = None) -> np.ndarray:
    """As `depth_first_order`, but a piece's neighbours all come before theirs."""
    return _order(pieces, rng, True)


def in_order(pieces: Pieces, order: str, rng: np.random.Generator | None = None) -> np.ndarray:
    """The permutation in which a model of one of ORDERS writes these pieces."""
    if order == "raw":
        return np.arange(len(pieces))
    return sorted_order(pieces) if order == "sorted" else _order(pieces, rng, order == "bfs")

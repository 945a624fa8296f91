"""Roof edges that meet nothing."""

from collections import Counter
from functools import cache

import numpy as np

from ..catalogue import HALF_EXTENTS, IS_ROOF, PIECE_CLASSES, turned
from .surfaces import LATTICE, Surfaces


@cache
def _edge_points(piece_class: int, turn: int) -> np.ndarray:
    """Lattice points inside each outer edge, eaves excepted."""
    edges = Counter(
        tuple(sorted((polygon[i - 1], polygon[i])))
        for polygon in PIECE_CLASSES[piece_class].surface
        for i in range(len(polygon))
    )
    ends = np.array([edge for edge, uses in edges.items() if uses == 1])
    ends = ends[(ends[..., 2] > -HALF_EXTENTS[piece_class, 2]).any(axis=1)]
    points = np.concatenate([(ends[:, 0] * part + ends[:, 1] * (4 - part)) // 4 for part in (1, 2, 3)])
    return turned(points[(points % LATTICE == 0).all(axis=1)], turn)


def ragged_roofs(surfaces: Surfaces) -> np.ndarray:
    owners, points = surfaces.spread(IS_ROOF[surfaces.classes], _edge_points)
    return np.unique(owners[surfaces.count_at(points) < 2])

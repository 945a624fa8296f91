"""Exact distances from many points to a few hundred triangles."""

import numpy as np

from .partial_mesh import walls
from .shapes import dot, length, sides, unit

_PAIRS_AT_ONCE = 60_000


def nearest_triangles(points: np.ndarray, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's distance, and its triangle. With no triangles the distance is infinite."""
    distances, nearest = np.full(len(points), np.inf), np.zeros(len(points), int)
    if not len(corners):
        return distances, nearest
    edges = sides(corners)
    halves, directions = (length(edges).T / 2).astype(np.float32)[:, None], unit(edges)
    middles = np.concatenate([directions, -dot(directions, corners + edges / 2)[..., None]], axis=-1)
    planes = np.concatenate([walls(corners)[:, :4], middles], axis=1).transpose(1, 2, 0).astype(np.float32, order="C")
    lifted = np.column_stack([points, np.ones(len(points))]).astype(np.float32)
    block = _PAIRS_AT_ONCE // len(corners) + 1
    for start in range(0, len(points), block):
        rows = slice(start, start + block)
        places = lifted[rows] @ planes  # (plane, point, triangle)
        inward, height, past_end = places[:3], places[3], np.maximum(np.abs(places[4:]) - halves, 0)
        squares = height**2 + (inward**2 + past_end**2).min(axis=0) * (inward.min(axis=0) <= 0)
        distances[rows], nearest[rows] = np.sqrt(squares.min(axis=1)), squares.argmin(axis=1)
    return distances, nearest

"""Quadrics: sums of squared distances to planes. Channels come first: xx yy zz xy xz yz, then x y z, then 1."""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from .shapes import dot

_ROW, _COLUMN = [0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]


def outer(vectors: np.ndarray) -> np.ndarray:
    """(n, 3) vectors to (6, n) symmetric matrices."""
    return vectors.T[_ROW] * vectors.T[_COLUMN]


def of_planes(points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    depths = dot(points, normals)
    return np.vstack([outer(normals), normals.T * depths, depths**2])


def of_points(points: np.ndarray) -> np.ndarray:
    return np.vstack([np.ones((3, len(points))), np.zeros((3, len(points))), points.T, dot(points, points)])


def summed(groups: np.ndarray, channels: np.ndarray, count: int) -> np.ndarray:
    return np.array([np.bincount(groups, channel, count) for channel in channels])


def at_corners(corners: np.ndarray, channels: Iterable[np.ndarray], count: int) -> np.ndarray:
    """Summed by vertex, from the (3, n) corners of triangles and the channels that each corner brings."""
    return reduce(np.add, (summed(corner, own, count) for corner, own in zip(corners, channels, strict=True)))


def times(matrix: np.ndarray, vector: np.ndarray) -> np.ndarray:
    (xx, yy, zz, xy, xz, yz), (x, y, z) = matrix[:6], vector
    return np.array([xx * x + xy * y + xz * z, xy * x + yy * y + yz * z, xz * x + yz * y + zz * z])


def adjugate(matrix: np.ndarray, pull: np.ndarray | float = 0) -> tuple[np.ndarray, np.ndarray]:
    """With the determinant, after adding `pull` to the diagonal."""
    (xx, yy, zz), (xy, xz, yz) = matrix[:3] + pull, matrix[3:6]
    diagonal = [yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy]
    entries = np.array([*diagonal, xz * yz - xy * zz, xy * yz - xz * yy, xy * xz - xx * yz])
    return entries, xx * entries[0] + xy * entries[3] + xz * entries[4]


def solved(matrix: np.ndarray, vector: np.ndarray, pull: np.ndarray | float) -> np.ndarray:
    entries, determinant = adjugate(matrix, pull)
    return times(entries, vector) / determinant


def values(quadrics: np.ndarray, places: np.ndarray) -> np.ndarray:
    """At (3, n) places."""
    return np.einsum("in,in->n", places, times(quadrics, places) - 2 * quadrics[6:9]) + quadrics[9]

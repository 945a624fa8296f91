"""Merging pairs of triangles into quads, squarest first."""

from typing import NamedTuple

import numpy as np

from .shapes import Mesh, area_vectors, dot, unit


class Polygons(NamedTuple):
    quads: np.ndarray
    triangles: np.ndarray


def corner_angles(corners: np.ndarray) -> np.ndarray:
    """In degrees, for (n, sides, 3) polygons."""
    ahead, behind = (unit(np.roll(corners, shift, axis=1) - corners) for shift in (-1, 1))
    return np.degrees(np.arccos(dot(ahead, behind).clip(-1, 1)))


def merge_triangles(mesh: Mesh, largest_bend: float) -> Polygons:
    """Only into convex quads, across edges that bend by fewer degrees than given."""
    halves, ends = mesh.twins(), mesh.triangles.ravel()
    pairs = halves // 3
    # Each triangle's far corner, then the start of its half of the shared edge.
    quads = np.stack([ends[3 * pairs + (halves + 2) % 3], ends[halves]], axis=2).reshape(-1, 4)
    normals = unit(area_vectors(mesh.corners))[pairs]
    angles = corner_angles(mesh.vertices[quads])
    other_halves = area_vectors(mesh.vertices[quads[:, [(0, 1, 2), (2, 3, 0)]]])
    fit = dot(normals[:, 0], normals[:, 1]) > np.cos(np.radians(largest_bend))
    fit &= (dot(other_halves, normals) > 0).all(axis=1) & (angles.max(axis=1, initial=0) < 170)
    free, merged = np.ones(len(mesh.triangles), bool), []
    for pair in np.argsort(np.abs(angles - 90).sum(axis=1), kind="stable"):
        if fit[pair] and free[pairs[pair]].all():
            free[pairs[pair]] = False
            merged.append(pair)
    return Polygons(quads[merged], mesh.triangles[free])

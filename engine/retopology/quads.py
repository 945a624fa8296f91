"""Merging pairs of triangles into quads, squarest and flattest first."""

from typing import NamedTuple

import numpy as np

from .shapes import Mesh, Surface, area_vectors, dot, unit

_WIDEST_CORNER = 172  # degrees
_BEND_WEIGHT = 6


class Polygons(NamedTuple):
    """Each quad is cut from its first corner to its third, as Blender cuts it."""

    vertices: np.ndarray
    quads: np.ndarray
    triangles: np.ndarray
    quad_materials: np.ndarray
    triangle_materials: np.ndarray

    @property
    def mesh(self) -> Mesh:
        return Mesh(self.vertices, np.vstack([self.quads[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3), self.triangles]))

    def compacted(self) -> "Polygons":
        """Without vertices that no face uses."""
        used = np.bincount(self.mesh.triangles.ravel(), minlength=len(self.vertices)) > 0
        numbers = np.cumsum(used) - 1
        return self._replace(vertices=self.vertices[used], quads=numbers[self.quads], triangles=numbers[self.triangles])


def corner_angles(corners: np.ndarray) -> np.ndarray:
    """In degrees, for (n, sides, 3) polygons."""
    ahead, behind = (unit(np.roll(corners, shift, axis=1) - corners) for shift in (-1, 1))
    return np.degrees(np.arccos(dot(ahead, behind).clip(-1, 1)))


def _matching(pairs: list[list[int]], count: int) -> list[int]:
    """Pairs that share no triangle, the earlier by choice. Then one gives way wherever two can take its place."""
    taken, around = [-1] * count, [list[tuple[int, int]]() for _ in range(count)]
    for number, (a, b) in enumerate(pairs):
        around[a].append((number, b))
        around[b].append((number, a))
        if taken[a] < 0 and taken[b] < 0:
            taken[a] = taken[b] = number
    for number in sorted(set(taken) - {-1}, reverse=True):
        left, right = ([each for each in around[end] if taken[each[1]] < 0] for end in pairs[number])
        if swap := next(((one, other) for one in left for other in right if one[1] != other[1]), None):
            for better, _ in swap:
                taken[pairs[better][0]] = taken[pairs[better][1]] = better
    return sorted(set(taken) - {-1})


def merge_triangles(surface: Surface, largest_bend: float) -> Polygons:
    """Only into convex quads of one material, across edges that bend by fewer degrees than given."""
    mesh, materials = surface
    halves, ends = mesh.twins(), mesh.triangles.ravel()
    pairs = halves // 3
    # The end of each triangle's half of the shared edge, then its far corner.
    quads = np.stack([ends[3 * pairs + (halves + step) % 3] for step in (1, 2)], axis=2).reshape(-1, 4)
    normals = unit(area_vectors(mesh.corners))[pairs]
    angles = corner_angles(mesh.vertices[quads])
    bends = np.degrees(np.arccos(dot(normals[:, 0], normals[:, 1]).clip(-1, 1)))
    other_halves = area_vectors(mesh.vertices[quads[:, [(1, 2, 3), (3, 0, 1)]]])
    fit = (bends < largest_bend) & (materials[pairs[:, 0]] == materials[pairs[:, 1]])
    fit &= (dot(other_halves, normals) > 0).all(axis=1) & (angles.max(axis=1, initial=0) < _WIDEST_CORNER)
    order = np.flatnonzero(fit)[
        np.argsort((np.abs(angles - 90).sum(axis=1) + _BEND_WEIGHT * bends)[fit], kind="stable")
    ]
    merged, free = order[_matching(pairs[order].tolist(), len(materials))], np.ones(len(materials), bool)
    free[pairs[merged]] = False
    return Polygons(mesh.vertices, quads[merged], mesh.triangles[free], materials[pairs[merged, 0]], materials[free])

"""How close one mesh is to another, measured exactly, by Blender's own search tree rather than the weaver's."""

from functools import cached_property
from typing import Any, NamedTuple

import bpy  # noqa: F401 (mathutils exists only once bpy is loaded)
import numpy as np
from mathutils.bvhtree import BVHTree

from ...engine.retopology.shapes import Mesh, dot

_SAMPLES = 5000


class Closeness(NamedTuple):
    """Each is taken both ways. Distances are percentages of the reference's longest side, and not squared."""

    chamfer: float
    hausdorff: float
    normal_consistency: float


class Reference:
    """A mesh that others are compared with. Its tree is built once, on first use."""

    def __init__(self, mesh: Mesh) -> None:
        self._mesh = mesh

    @cached_property
    def _tree(self) -> Any:
        return BVHTree.FromPolygons(self._mesh.vertices.tolist(), self._mesh.triangles.tolist(), all_triangles=True)

    def _from(self, mesh: Mesh) -> np.ndarray:
        """For points on `mesh`: their distance from here, and how well the normals agree."""
        points, normals = mesh.sample(_SAMPLES)
        found = np.array([(gap, *normal) for _, normal, _, gap in map(self._tree.find_nearest, points.tolist())])
        return np.stack([found[:, 0], np.abs(dot(normals, found[:, 1:]))])

    def closeness(self, mesh: Mesh) -> Closeness:
        distances, agreements = np.hstack([self._from(mesh), Reference(mesh)._from(self._mesh)])
        distances *= 100 / np.ptp(self._mesh.vertices, axis=0).max()
        return Closeness(float(distances.mean()), float(distances.max()), float(agreements.mean()))

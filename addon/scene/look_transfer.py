"""Giving a new mesh the materials, UVs and colours of the surface that it lies on."""

from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from ..export.merging import mesh_of
from .evaluated import Instance
from .mesh_import import values_of

# A corner on a crease or a seam is as near to both sides, so it looks from this far toward its face's centre.
_INSET = 0.1
# A UV that is further than this share of its face's size from where the centre's map puts it lies across a seam.
_SEAM = 0.5


def _weights(triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(n, 1, 3), barycentric. A point may lie outside its triangle."""
    rest = (points - triangles[:, 0])[:, None] @ np.linalg.pinv(triangles[:, 1:] - triangles[:, :1])
    return np.concatenate([1 - rest.sum(axis=2, keepdims=True), rest], axis=2)


def _transfer(surface: Any, mesh: Any) -> None:
    vertices = values_of(surface.vertices, "co", 3).astype(float)
    triangles, loops = (values_of(surface.loop_triangles, name, 3, np.int32) for name in ("vertices", "loops"))
    tree: Any = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist(), all_triangles=True)

    def nearest(points: np.ndarray) -> np.ndarray:
        return np.array([tree.find_nearest(point)[2] for point in points.tolist()])

    corners = values_of(mesh.vertices, "co", 3)[values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0]]
    centres, starts = values_of(mesh.polygons, "center", 3), values_of(mesh.polygons, "loop_start", 1, np.int32)[:, 0]
    face_of = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(corners)))
    at_centres, at_corners = nearest(centres), nearest(corners + _INSET * (centres[face_of] - corners))

    def read(values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
        """At each corner, in the plane of the triangle chosen for it."""
        return (_weights(vertices[triangles[chosen]], corners) @ values[loops[chosen]])[:, 0]

    for material in surface.materials:
        mesh.materials.append(material)
    slots = values_of(surface.loop_triangles, "material_index", 1, np.int32)[at_centres]
    mesh.polygons.foreach_set("material_index", slots.ravel())
    for layer in surface.uv_layers:
        uvs = values_of(layer.uv, "vector", 2)
        own, central = read(uvs, at_corners), read(uvs, at_centres[face_of])
        sizes = np.linalg.norm(np.maximum.reduceat(central, starts) - np.minimum.reduceat(central, starts), axis=1)
        astray = np.linalg.norm(own - central, axis=1) > _SEAM * sizes[face_of]
        own[astray] = central[astray]
        mesh.uv_layers.new(name=layer.name).uv.foreach_set("vector", own.astype(np.float32).ravel())
    for layer in surface.color_attributes:
        colours = values_of(layer.data, "color", 4)
        around = colours[loops[at_corners]]
        own = read(colours, at_corners).clip(around.min(axis=1), around.max(axis=1)).astype(np.float32)
        mesh.color_attributes.new(layer.name, layer.data_type, layer.domain).data.foreach_set("color", own.ravel())
    if name := surface.attributes.default_color_name:
        mesh.attributes.default_color_name = mesh.attributes.active_color_name = name


def transfer_look(instances: Sequence[Instance], mesh: Any, into_its_frame: np.ndarray) -> None:
    """The instances hold `MeshArrays`."""
    if any(each.geometry.has_look for each in instances):
        surface = mesh_of([each._replace(matrix=into_its_frame @ each.matrix) for each in instances], "surface")
        try:
            _transfer(surface, mesh)
        finally:
            bpy.data.meshes.remove(surface)

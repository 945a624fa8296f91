"""Two faults that exporters leave in game kits, and that a path tracer shows as black patches."""

from typing import Any

import bmesh
import numpy as np

from ..scene.mesh_import import values_of

_APART = 2e-4  # of the mesh's size
_ASKEW, _MOST_ASKEW = 0.75, 0.15  # a cosine, and a share of the surface


def _part_twins(mesh: Any) -> bool:
    """Faces that lie back to back are moved a hair apart. Returns whether there were any."""
    centres, normals = (values_of(mesh.polygons, name, 3) for name in ("center", "normal"))
    size = float(np.ptp(centres, axis=0).max()) or 1.0
    _, places, counts = np.unique(np.rint(centres / size * 1e4), axis=0, return_inverse=True, return_counts=True)
    sums = np.zeros((len(counts), 3))
    np.add.at(sums, places.ravel(), normals)
    if not len(twins := np.flatnonzero(((counts == 2) & (np.abs(sums).max(axis=1) < 0.01))[places.ravel()])):
        return False
    builder: Any = bmesh.new()
    builder.from_mesh(mesh)
    builder.faces.ensure_lookup_table()
    faces = [builder.faces[index] for index in twins.tolist()]
    for face in faces:
        (copy,) = (
            each for each in bmesh.ops.duplicate(builder, geom=[face])["geom"] if isinstance(each, bmesh.types.BMFace)
        )
        bmesh.ops.translate(builder, verts=copy.verts[:], vec=face.normal * size * _APART)
    bmesh.ops.delete(builder, geom=faces, context="FACES")
    builder.to_mesh(mesh)
    builder.free()
    return True


def _has_askew_normals(mesh: Any) -> bool:
    sizes = values_of(mesh.polygons, "loop_total", 1, np.int32)[:, 0]
    own, areas = values_of(mesh.polygons, "normal", 3), values_of(mesh.polygons, "area", 1)[:, 0]
    cosines = (values_of(mesh.corner_normals, "vector", 3) * np.repeat(own, sizes, axis=0)).sum(axis=1)
    return bool(np.average(cosines < _ASKEW, weights=np.repeat(areas / sizes, sizes) + 1e-12) > _MOST_ASKEW)


def reshade(mesh: Any) -> None:
    """Flat, in place of any normals that it has stored."""
    if mesh.has_custom_normals:
        mesh.normals_split_custom_set(np.zeros((len(mesh.loops), 3)))
    mesh.shade_flat()


def repair(mesh: Any) -> None:
    is_askew = mesh.has_custom_normals and _has_askew_normals(mesh)
    if (_part_twins(mesh) and mesh.has_custom_normals) or is_askew:
        reshade(mesh)

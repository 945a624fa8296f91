"""Mesh operations that Blender and Manifold do for the data set and the benchmark."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from manifold3d import Manifold

from ...addon.scene.mesh_import import values_of
from ...engine.retopology.shapes import Mesh


def _arrays(data: Any) -> Mesh:
    triangles = values_of(data.loop_triangles, "vertices", 3, np.int32)
    return Mesh(values_of(data.vertices, "co", 3).astype(float), triangles.astype(int))


@contextmanager
def as_object(vertices: np.ndarray, faces: Iterable[np.ndarray]) -> Iterator[Any]:
    data = bpy.data.meshes.new("Scratch")
    data.from_pydata(vertices.tolist(), [], [face.tolist() for face in faces])
    holder = bpy.data.objects.new("Scratch", data)
    scene: Any = bpy.context.scene
    scene.collection.objects.link(holder)
    try:
        yield holder
    finally:
        bpy.data.batch_remove([holder, holder.data])


def triangulated(vertices: np.ndarray, polygons: Iterable[np.ndarray]) -> Mesh:
    with as_object(vertices, polygons) as holder:
        return _arrays(holder.data)


def evaluated(holder: Any) -> Mesh:
    return _arrays(holder.evaluated_get(bpy.context.evaluated_depsgraph_get()).data)


def modified(mesh: Mesh, **modifiers: dict[str, object]) -> Mesh:
    """Each keyword is a modifier's type, with its settings."""
    with as_object(*mesh) as holder:
        for kind, settings in modifiers.items():
            modifier = holder.modifiers.new(kind, kind)
            for name, value in settings.items():
                setattr(modifier, name, value)
        return evaluated(holder)


@contextmanager
def _edited(holder: Any) -> Iterator[tuple[Any, Any]]:
    import bmesh  # exists only once bpy is loaded

    editable = bmesh.new()
    editable.from_mesh(holder.data)
    yield bmesh.ops, editable
    editable.to_mesh(holder.data)
    editable.free()


def capped(mesh: Mesh) -> Mesh:
    """With its holes filled: artists leave out the faces that no one sees."""
    with as_object(*mesh) as holder:
        with _edited(holder) as (operators, editable):
            operators.holes_fill(editable, edges=editable.edges)
        return _arrays(holder.data)


def remeshed(mesh: Mesh, resolution: float, smoothing: int = 0) -> Mesh:
    """Blender's voxel remesh, as a sculptor uses it: dense, rounded, and with none of the old vertices."""
    size = float(np.ptp(mesh.vertices, axis=0).max())
    return modified(mesh, REMESH={"voxel_size": size / resolution}, SMOOTH={"iterations": smoothing, "factor": 0.9})


def boundary(shape: Manifold) -> Mesh:
    mesh = shape.to_mesh64()
    return Mesh(np.array(mesh.vert_properties)[:, :3], np.array(mesh.tri_verts, int))

"""Between Blender's objects and files, and the weaver's arrays."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.retopology.parts import Source
from ...engine.retopology.pipeline import Retopology
from ...engine.retopology.shapes import Cloud, Mesh, joined
from ..export.writers import scene_written_to
from .mesh_import import imported_meshes, triangles_of, values_of

REPORT_KEY = "mansard_retopology_report"


def _world_normals(shaped: Any) -> np.ndarray:
    """Blender's PLY importer keeps a point cloud's normals in an attribute."""
    data = shaped.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    normals = getattr(data, "attributes", {}).get("normal")
    if not normals or (normals.domain, normals.data_type) != ("POINT", "FLOAT_VECTOR"):
        raise MansardError(f"{shaped.name} has no faces, and its points have no vector attribute called “normal”")
    return values_of(normals.data, "vector", 3) @ np.array(shaped.matrix_world.inverted_safe())[:3, :3]


def source_of(objects: list[Any]) -> Source:
    """In world space, with modifiers applied: their faces, or if there are none, their points."""
    meshes = [Mesh(*triangles_of(each)) for each in objects]
    mesh = joined(meshes)
    if len(mesh.triangles) or not len(mesh.vertices):
        return mesh
    normals = [_world_normals(each) for each, own in zip(objects, meshes, strict=True) if len(own.vertices)]
    return Cloud(mesh.vertices, np.concatenate(normals))


def read_source(path: Path) -> Source:
    with imported_meshes(path) as objects:
        return source_of(objects)


def woven_object(result: Retopology, name: str, quads: bool) -> Any:
    data = bpy.data.meshes.new(name)
    data.from_pydata(result.mesh.vertices.tolist(), [], result.polygons(quads))
    woven = bpy.data.objects.new(name, data)
    woven[REPORT_KEY] = "\n".join(result.summary())
    return woven


def write_result(result: Retopology, path: Path, quads: bool) -> None:
    with scene_written_to(path) as scene:
        scene.collection.objects.link(woven_object(result, path.stem, quads))

"""Between Blender's objects and files, and the weaver's arrays."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.files import write_text
from ...engine.retopology.parts import Source
from ...engine.retopology.pipeline import Retopology
from ...engine.retopology.shapes import Cloud, Mesh, joined
from ..export.writers import scene_written_to
from .mesh_import import imported_meshes, triangles_of, values_of

REPORT_KEY = "mansard_retopology_report"

_FAR = 1000  # times a mesh's size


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


def _origin_for(vertices: np.ndarray) -> np.ndarray:
    """Blender's single precision would ruin a mesh in survey coordinates, so that gets an origin near it."""
    centre = vertices.mean(axis=0)
    is_far = np.abs(centre).max() > _FAR * np.ptp(vertices, axis=0).max()
    return centre.astype(np.float32).astype(float) * is_far


def woven_object(result: Retopology, name: str, quads: bool) -> Any:
    data = bpy.data.meshes.new(name)
    origin = _origin_for(result.mesh.vertices)
    data.from_pydata((result.mesh.vertices - origin).tolist(), [], result.polygons(quads))
    woven = bpy.data.objects.new(name, data)
    woven.location = origin.tolist()
    woven[REPORT_KEY] = "\n".join(result.summary())
    return woven


def write_result(result: Retopology, path: Path, quads: bool) -> None:
    if path.suffix.lower() == ".obj" and _origin_for(result.mesh.vertices).any():
        # OBJ has no origins, and Blender would add this one in single precision. Its y is up.
        lines = [f"v {x!r} {z!r} {-y!r}" for x, y, z in result.mesh.vertices.tolist()]
        lines += ["f " + " ".join(str(index + 1) for index in face) for face in result.polygons(quads)]
        write_text(path, "\n".join(lines) + "\n")
        return
    with scene_written_to(path) as scene:
        scene.collection.objects.link(woven_object(result, path.stem, quads))

"""Between Blender's objects and files, and the weaver's arrays."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.files import write_text
from ...engine.retopology.parts import Source
from ...engine.retopology.pipeline import Retopology
from ...engine.retopology.shapes import Cloud, Mesh
from ..export.merging import MeshArrays
from ..export.writers import scene_written_to
from .evaluated import Instance, instances_shown, transformed, triangles_of
from .look_transfer import transfer_look
from .mesh_import import objects_in, values_of

REPORT_KEY = "mansard_retopology_report"

_FAR = 1000  # times a mesh's size


def _points_and_normals(mesh: Any, _: object) -> np.ndarray:
    """Blender's PLY importer keeps a point cloud's normals in an attribute."""
    normals = mesh.attributes.get("normal")
    if not normals or (normals.domain, normals.data_type) != ("POINT", "FLOAT_VECTOR"):
        return np.zeros((0, 6))
    return np.hstack([values_of(mesh.vertices, "co", 3), values_of(normals.data, "vector", 3)])


def source_of(objects: list[Any]) -> Source:
    """What they show, in world space: faces, or if there are none, points."""
    mesh = Mesh(*triangles_of(*objects))
    if len(mesh.triangles) or not len(mesh.vertices):
        return mesh
    clouds = []
    for owner, rows, matrix in instances_shown(objects, _points_and_normals):
        if not len(rows):
            raise MansardError(f"{owner.name} has no faces, and its points have no vector attribute called “normal”")
        clouds.append((transformed(rows[:, :3], matrix), rows[:, 3:] @ np.linalg.pinv(matrix[:3, :3])))
    return Cloud(*map(np.concatenate, zip(*clouds, strict=True)))


def read_source(path: Path) -> Source:
    """In metres."""
    with objects_in(path) as (objects, metres):
        points, rest = source = source_of(objects)
    if not len(points):
        raise MansardError(f"{path} holds no mesh that is shown")
    return type(source)(points * metres, rest)


def _origin_for(vertices: np.ndarray) -> np.ndarray:
    """Blender's single precision would ruin a mesh in survey coordinates, so that gets an origin near it."""
    centre = vertices.mean(axis=0)
    is_far = np.abs(centre).max() > _FAR * np.ptp(vertices, axis=0).max()
    return centre.astype(np.float32).astype(float) * is_far


def result_object(result: Retopology, name: str, quads: bool, originals: list[Instance], frame: np.ndarray) -> Any:
    """It takes the look of the originals. `frame` leads from their world to the result's coordinates."""
    data = bpy.data.meshes.new(name)
    shift = np.eye(4)
    shift[:3, 3] = -(origin := _origin_for(result.mesh.vertices))
    data.from_pydata((result.mesh.vertices - origin).tolist(), [], result.polygons(quads))
    transfer_look(originals, data, shift @ frame)
    made = bpy.data.objects.new(name, data)
    made.location = origin.tolist()
    made[REPORT_KEY] = "\n".join(result.summary())
    return made


def write_result(result: Retopology, path: Path, quads: bool, original: Path | None = None) -> None:
    """With the look of what `read_source` read from the original."""
    if path.suffix.lower() == ".obj" and _origin_for(result.mesh.vertices).any():
        # OBJ has no origins, and Blender would add this one in single precision. Its y is up.
        lines = [f"v {x!r} {z!r} {-y!r}" for x, y, z in result.mesh.vertices.tolist()]
        lines += ["f " + " ".join(str(index + 1) for index in face) for face in result.polygons(quads)]
        write_text(path, "\n".join(lines) + "\n")
        return
    opened: Any = objects_in(original) if original else nullcontext(([], 1.0))
    with opened as (objects, metres):
        originals, frame = instances_shown(objects, MeshArrays), np.diag([metres] * 3 + [1])
        with scene_written_to(path) as scene:
            scene.collection.objects.link(result_object(result, path.stem, quads, originals, frame))

"""Between Blender's objects and files, and the weaver's arrays."""

from collections.abc import Generator
from contextlib import nullcontext
from math import radians
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils.kdtree import KDTree

from ...engine import steps
from ...engine.errors import MansardError
from ...engine.files import write_text
from ...engine.retopology.pipeline import Retopology
from ...engine.retopology.point_clouds import read_scan
from ...engine.retopology.shapes import Cloud, Mesh, size_of
from ...engine.retopology.sources import Source
from ..export.merging import MeshArrays
from ..export.writers import scene_written_to
from .baking import baking, unwrap
from .evaluated import Instance, Shape, instances_shown, joined_shapes, local_shape, transformed
from .look_transfer import transfer_look
from .mesh_import import objects_in, values_of
from .new_data import NewData, with_ids

REPORT_KEY = "mansard_retopology_report"

_FAR = 1000  # times a mesh's size
_SHARP = radians(50)
_REACH = 0.1  # how far a bake looks beyond the largest deviation, as a percentage of the longest side
_SMALLEST_MAP, _MOST_COLOURS = 16, 500_000


class Finish(NamedTuple):
    quads: bool
    texture_size: int


class Original(NamedTuple):
    """What some objects show, in world space."""

    source: Source
    materials: np.ndarray | None = None  # of each triangle, numbered as `mesh_of` numbers them
    colours: np.ndarray | None = None  # of each of a cloud's points, in sRGB

    def moved(self, matrix: np.ndarray) -> "Original":
        """By a turn, a shift and an even scale."""
        points, rest = self.source
        rest = rest if isinstance(self.source, Mesh) else rest @ matrix[:3, :3].T
        return self._replace(source=type(self.source)(transformed(points, matrix), rest))


def _triangles(mesh: Any, materials: tuple[Any, ...]) -> tuple[Shape, np.ndarray, tuple[Any, ...]]:
    slots = values_of(mesh.loop_triangles, "material_index", 1, np.int32)[:, 0]
    return local_shape(mesh, None), slots, materials or (None,)


def _points(mesh: Any, _: object) -> np.ndarray:
    """Places, normals and colours. Blender's PLY importer keeps a cloud's normals in an attribute."""
    normals, rows = mesh.attributes.get("normal"), np.zeros((len(mesh.vertices), 9))
    rows[:, :3], rows[:, 6:] = values_of(mesh.vertices, "co", 3), np.nan
    if normals and (normals.domain, normals.data_type) == ("POINT", "FLOAT_VECTOR"):
        rows[:, 3:6] = values_of(normals.data, "vector", 3)
    if colours := next((each for each in mesh.color_attributes if each.domain == "POINT"), None):
        rows[:, 6:] = values_of(colours.data, "color_srgb", 4)[:, :3]
    return rows


def original_of(objects: list[Any]) -> Original:
    """Faces, or if there are none, points."""
    known, shapes, numbers = dict[Any, int](), [], [np.zeros(0, int)]
    for _, (shape, slots, materials), matrix in instances_shown(objects, _triangles):
        triangles = shape.triangles[:, :: -1 if np.linalg.det(matrix) < 0 else 1]
        shapes.append(Shape(transformed(shape.vertices, matrix), triangles, shape.edges))
        if len(slots):
            numbers.append(np.take([known.setdefault(each, len(known)) for each in materials], slots, mode="clip"))
    mesh = Mesh(*joined_shapes(shapes)[:2])
    if len(mesh.triangles) or not len(mesh.vertices):
        return Original(mesh, np.concatenate(numbers))
    clouds = [
        (transformed(rows[:, :3], matrix), rows[:, 3:6] @ np.linalg.pinv(matrix[:3, :3]), rows[:, 6:])
        for _, rows, matrix in instances_shown(objects, _points)
    ]
    points, normals, colours = map(np.concatenate, zip(*clouds, strict=True))
    return Original(Cloud(points, normals), None, None if np.isnan(colours).any() else colours)


def read_original(path: Path) -> Original:
    """In metres."""
    if scan := read_scan(path):
        return Original(scan.cloud, None, scan.colours)
    with objects_in(path) as (objects, metres):
        original = original_of(objects)
    if not len(original.source[0]):
        raise MansardError(f"{path} holds no mesh that is shown")
    return original.moved(np.diag([metres] * 3 + [1]))


def _origin_for(vertices: np.ndarray) -> np.ndarray:
    """Blender's single precision would ruin a mesh in survey coordinates, so that gets an origin near it."""
    centre = vertices.mean(axis=0)
    is_far = np.abs(centre).max() > _FAR * np.ptp(vertices, axis=0).max()
    return centre.astype(np.float32).astype(float) * is_far


def _painted(dense: Mesh, original: Original, origin: np.ndarray) -> Instance:
    """The surface that was made of a cloud, with the colour of the nearest point at each vertex."""
    mesh: Any = bpy.data.meshes.new("Mansard")
    mesh.from_pydata(vertices := (dense.vertices - origin).tolist(), [], dense.triangles.tolist(), shade_flat=False)
    if original.colours is not None:
        rows = np.arange(0, len(original.colours), len(original.colours) // _MOST_COLOURS + 1)
        tree: Any = KDTree(len(rows))
        for row, point in zip(rows.tolist(), (original.source[0][rows] - origin).tolist(), strict=True):
            tree.insert(point, row)
        tree.balance()
        colours = np.insert(original.colours[[tree.find(vertex)[1] for vertex in vertices]], 3, 1, axis=1)
        layer = mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT")
        layer.data.foreach_set("color_srgb", colours.astype(np.float32).ravel())
    arrays = MeshArrays(mesh, ())
    bpy.data.meshes.remove(mesh)
    return Instance(None, arrays, np.eye(4))


def making_object(
    result: Retopology, original: Original, name: str, finish: Finish, objects: list[Any], frame: np.ndarray
) -> Generator[None, None, Any]:
    """It takes the look of the original's objects. `frame` leads from their world to the result's coordinates."""
    shift, new_data = np.eye(4), NewData()
    shift[:3, 3] = -(origin := _origin_for(result.mesh.vertices))
    try:
        if result.dense:
            instances, frame = [_painted(result.dense, original, origin)], np.eye(4)
        else:
            instances, frame = instances_shown(objects, MeshArrays), shift @ frame
        data: Any = bpy.data.meshes.new(name)
        data.from_pydata((result.mesh.vertices - origin).tolist(), [], result.polygons(finish.quads), shade_flat=False)
        data.set_sharp_from_angle(angle=_SHARP)
        if finish.texture_size:
            unwrap(data)
            reach, mesh_id = size_of(result.mesh.vertices) * (result.largest_deviation + _REACH) / 100, data.session_uid
            yield from baking(instances, data, frame, max(finish.texture_size, _SMALLEST_MAP), reach)
            (data,) = with_ids(bpy.data.meshes, [mesh_id])
        else:
            transfer_look(instances, data, frame)
        data.polygons.foreach_set("material_index", result.materials(finish.quads).astype(np.int32))
    except BaseException:  # Esc too
        new_data.remove()
        raise
    made = bpy.data.objects.new(name, data)
    made.location = origin.tolist()
    made[REPORT_KEY] = "\n".join(result.summary())
    return made


def write_result(result: Retopology, original: Original, source: Path, path: Path, finish: Finish) -> None:
    """With the look of what `read_original` read from the source."""
    if path.suffix.lower() == ".obj" and _origin_for(result.mesh.vertices).any():
        # OBJ has no origins, and Blender would add this one in single precision. Its y is up.
        lines = [f"v {x!r} {z!r} {-y!r}" for x, y, z in result.mesh.vertices.tolist()]
        lines += ["f " + " ".join(str(index + 1) for index in face) for face in result.polygons(finish.quads)]
        write_text(path, "\n".join(lines) + "\n")
        return
    opened: Any = nullcontext(([], 1.0)) if result.dense else objects_in(source)
    with opened as (objects, metres):
        new_data = NewData()
        made = steps.finish(making_object(result, original, path.stem, finish, objects, np.diag([metres] * 3 + [1])))
        try:
            with scene_written_to(path) as scene:
                scene.collection.objects.link(made)
        finally:
            new_data.remove()

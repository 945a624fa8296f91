"""Meshes from Blender's importers and from objects, as arrays."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ..export.blender_files import cause_of
from .new_data import temporary_scene

SHAPED_TYPES = ("MESH", "CURVE", "SURFACE", "META", "FONT")


def _disarm(block: Any) -> None:
    """Drivers and text modules are Python, which Blender runs if the artist has turned on Auto Run."""
    if isinstance(block, bpy.types.Text):
        block.use_module = False
    for holder in (block, getattr(block, "node_tree", None)):
        if animation := getattr(holder, "animation_data", None):
            for driver in animation.drivers[:]:
                animation.drivers.remove(driver)


def append_objects(filepath: str) -> dict[str, Any]:
    """Into the current scene. They are listed by their stored names: appending renames one whose name is taken."""
    libraries: Any = bpy.data.libraries
    before = {block.session_uid for block in bpy.data.user_map()}
    with libraries.load(filepath) as (source, target):
        names = source.objects[:]
        target.objects = names[:]
    for block in bpy.data.user_map():
        if block.session_uid not in before:
            _disarm(block)
    scene: Any = bpy.context.scene
    for appended in target.objects:
        scene.collection.objects.link(appended)
    scene.view_layers[0].update()
    return dict(zip(names, target.objects, strict=True))


_IMPORTERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys((".glb", ".gltf"), lambda path: bpy.ops.import_scene.gltf(filepath=path, merge_vertices=True)),
    **dict.fromkeys((".usd", ".usda", ".usdc", ".usdz"), lambda path: bpy.ops.wm.usd_import(filepath=path)),
    ".fbx": lambda path: bpy.ops.import_scene.fbx(filepath=path),
    ".obj": lambda path: bpy.ops.wm.obj_import(filepath=path),
    ".stl": lambda path: bpy.ops.wm.stl_import(filepath=path),
    ".ply": lambda path: bpy.ops.wm.ply_import(filepath=path),
    ".blend": append_objects,
}
MESH_SUFFIXES = tuple(_IMPORTERS)


def import_meshes(path: Path) -> list[Any]:
    """Import into the current scene, and return the objects that have a shape, in metres."""
    if path.suffix.lower() not in _IMPORTERS:
        raise MansardError(f"Cannot read {path}: its name must end in one of {' '.join(MESH_SUFFIXES)}")
    if not path.is_file():
        raise MansardError(f"Cannot read {path}: there is no such file")
    scene: Any = bpy.context.scene
    before = set(scene.objects)
    try:
        _IMPORTERS[path.suffix.lower()](str(path.resolve()))
    except (RuntimeError, OSError, AttributeError) as error:  # the last: a Blender built without that importer
        raise MansardError(f"Cannot read {path}: {cause_of(error)}") from error
    scene.view_layers[0].update()
    return [each for each in scene.objects if each not in before and each.type in SHAPED_TYPES]


@contextmanager
def imported_meshes(path: Path) -> Iterator[list[Any]]:
    """The file's objects in a scratch scene. They go with it, as does all else that is made meanwhile."""
    with temporary_scene():
        if not (objects := import_meshes(path)):
            raise MansardError(f"{path} holds no mesh")
        yield objects


def values_of(items: Any, attribute: str, width: int, kind: type = np.float32) -> np.ndarray:
    values: np.ndarray = np.empty((len(items), width), kind)
    items.foreach_get(attribute, values.ravel())
    return values


def shape_of(shaped: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Vertices in world space, triangles and edges, with modifiers applied."""
    evaluated = shaped.evaluated_get(bpy.context.evaluated_depsgraph_get())
    try:
        if (mesh := evaluated.to_mesh()) is None:
            return np.zeros((0, 3)), np.zeros((0, 3), int), np.zeros((0, 2), int)
        matrix = np.array(evaluated.matrix_world)
        triangles = values_of(mesh.loop_triangles, "vertices", 3, np.int32)
        return (
            values_of(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3],
            triangles[:, ::-1] if evaluated.matrix_world.is_negative else triangles,
            values_of(mesh.edges, "vertices", 2, np.int32),
        )
    finally:
        evaluated.to_mesh_clear()


def triangles_of(shaped: Any) -> tuple[np.ndarray, np.ndarray]:
    return shape_of(shaped)[:2]

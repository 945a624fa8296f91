"""Objects from mesh files and .blend files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ..export.blender_files import cause_of
from .new_data import temporary_scene

_SHAPED_TYPES = ("MESH", "CURVE", "SURFACE", "META", "FONT")


def has_shape(candidate: Any) -> bool:
    """Whether it is of a kind that can show faces, its own or those of instances."""
    instancing = candidate.instance_type == "COLLECTION" and candidate.instance_collection
    return candidate.type in _SHAPED_TYPES or bool(instancing) or any(m.type == "NODES" for m in candidate.modifiers)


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


def _import_usd(path: str) -> None:
    """Each instance as an object, or their prototypes would count as meshes of the scene too."""
    bpy.ops.wm.usd_import(filepath=path, support_scene_instancing=False)


_IMPORTERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys((".glb", ".gltf"), lambda path: bpy.ops.import_scene.gltf(filepath=path, merge_vertices=True)),
    **dict.fromkeys((".usd", ".usda", ".usdc", ".usdz"), _import_usd),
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
    return [each for each in scene.objects if each not in before and has_shape(each)]


def open_file(path: Path) -> Any:
    """Returns its current scene. It replaces the open file, so is for commands alone."""
    try:
        bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise MansardError(f"Cannot read {path}: {cause_of(error)}") from error
    return bpy.context.scene


@contextmanager
def objects_in(path: Path) -> Iterator[tuple[list[Any], float]]:
    """Those that have a shape, in the current scene for the while, and the metres in a unit. For commands alone.

    Only by opening a .blend file can one tell which of its scenes is current, and what that hides.
    """
    if path.suffix.lower() == ".blend":
        scene = open_file(path)
        try:
            if objects := scene.objects:
                yield list(filter(has_shape, objects)), scene.unit_settings.scale_length
                return
        finally:
            # Or its kit meshes and materials would be taken for ours.
            bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    with temporary_scene():
        yield import_meshes(path), 1.0


def values_of(items: Any, attribute: str, width: int, kind: type = np.float32) -> np.ndarray:
    values: np.ndarray = np.empty((len(items), width), kind)
    items.foreach_get(attribute, values.ravel())
    return values

"""Writing a building in Blender's formats, from a scratch scene that leaves the open file as it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..engine.building import Building
from ..engine.errors import MansardError
from ..engine.files import replacing
from .new_data import temporary_scene
from .placement import place
from .rendering import render


@contextmanager
def scratch_scene(building: Building, kit: str | None = None, low_detail: bool = False) -> Iterator[Any]:
    with temporary_scene() as scene:
        place(building, scene, kit, low_detail)
        yield scene


def _obj(scene: Any, path: Path) -> None:
    """OBJ cannot hold pictures, so they go beside it."""
    materials = {material for each in scene.objects if each.data for material in each.data.materials}
    images = {node.image for material in materials for node in material.node_tree.nodes if node.type == "TEX_IMAGE"}
    old_paths = {image: image.filepath_raw for image in images}
    try:
        for image in images:
            image.filepath_raw = str(path.with_name(f"{path.stem}_{bpy.path.clean_name(image.name)}.png"))
            image.save()
        bpy.ops.wm.obj_export(filepath=str(path), path_mode="STRIP")
    finally:
        for image, old_path in old_paths.items():
            image.filepath_raw = old_path


_WRITERS: dict[str, Callable[[Any, Path], object]] = {
    ".glb": lambda scene, path: bpy.ops.export_scene.gltf(
        filepath=str(path), use_active_scene=True, export_extras=True
    ),
    ".fbx": lambda scene, path: bpy.ops.export_scene.fbx(filepath=str(path), path_mode="COPY", embed_textures=True),
    ".usdc": lambda scene, path: bpy.ops.wm.usd_export(filepath=str(path)),
    ".obj": _obj,
    ".blend": lambda scene, path: bpy.data.libraries.write(str(path), {scene}, compress=True),
}


def export(building: Building, path: Path, kit: str | None = None, low_detail: bool = False) -> None:
    if not len(building.pieces):
        raise MansardError("The building has no pieces")
    suffix = path.suffix.lower()
    if suffix == ".usdc" and not bpy.app.build_options.usd:  # type: ignore[attr-defined]
        raise MansardError("This Blender was built without USD; choose another format")
    with replacing(path.resolve()) as scratch, scratch_scene(building, kit, low_detail) as scene:
        if suffix == ".png":
            render(scene, scratch)
        else:
            _WRITERS[suffix](scene, scratch)

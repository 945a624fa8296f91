"""Writing a building in Blender's formats, from a scratch scene that leaves the open file as it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix

from ...engine.building.file import Building, write_building
from ...engine.errors import MansardError
from ...primitives_library.export_options import ExportOptions, require_format
from ..render.picture import render
from ..scene.building import ROOT_KEY, SceneBuilding, read_scene, root_of
from ..scene.new_data import temporary_scene
from ..scene.packing import unpack
from ..scene.placement import place
from ..scene.views import above_storey, animate_rise, clear_rise, cut_away
from .blender_files import write_blend, written_by_blender
from .game import prepare


@contextmanager
def scratch_scene(building: Building, kit: str | None = None, low_detail: bool = False) -> Iterator[Any]:
    with temporary_scene() as scene:
        place(building, scene, kit, low_detail)
        yield scene


def _obj(scene: Any, path: Path) -> None:
    """OBJ cannot hold pictures, so they go beside it."""
    materials = {material for each in scene.objects for slot in each.material_slots if (material := slot.material)}
    nodes = [node for material in materials if material.node_tree for node in material.node_tree.nodes]
    images = {node.image for node in nodes if node.type == "TEX_IMAGE" and node.image and node.image.size[0]}
    scene.view_settings.view_transform, scene.render.dither_intensity = "Standard", 0
    old_paths = {image: image.filepath_raw for image in images}
    try:
        for image in images:
            target = str(path.with_name(f"{path.stem}_{bpy.path.clean_name(image.name)}.png"))
            # Not `save`, which would mark an artist's unsaved painting as saved.
            image.save_render(target, scene=scene)
            image.filepath_raw = target
        bpy.ops.wm.obj_export(filepath=str(path), path_mode="STRIP")
    finally:
        for image, old_path in old_paths.items():
            image.filepath_raw = old_path


_WRITERS: dict[str, Callable[[Any, Path], object]] = {
    ".glb": lambda scene, path: bpy.ops.export_scene.gltf(
        filepath=str(path), use_active_scene=True, export_extras=True, export_apply=True
    ),
    ".fbx": lambda scene, path: bpy.ops.export_scene.fbx(filepath=str(path), path_mode="COPY", embed_textures=True),
    ".usdc": lambda scene, path: bpy.ops.wm.usd_export(filepath=str(path)),
    ".obj": _obj,
    ".png": render,
    ".blend": lambda scene, path: write_blend(path, scene, compress=True),
}


@contextmanager
def scene_written_to(path: Path) -> Iterator[Any]:
    """A scratch scene to fill. The suffix picks the format."""
    suffix = path.suffix.lower()
    if suffix == ".usdc" and not bpy.app.build_options.usd:  # type: ignore[attr-defined]
        raise MansardError("This Blender was built without USD; choose another format")
    with written_by_blender(path) as scratch, temporary_scene() as scene:
        yield scene
        _WRITERS[suffix](scene, scratch)


def _copy(root: Any, scene: Any, alone: bool) -> list[Any]:
    """The building and all that hangs from it, in metres and with nothing cut away. One `alone` is at the origin.

    Returns the root of each building among the copies.
    """
    copies = {each: each.copy() for each in (root, *root.children_recursive)}
    for original, copy in copies.items():
        parent_inverse = original.matrix_parent_inverse.copy()
        copy.parent, copy.matrix_parent_inverse = copies.get(original.parent), parent_inverse
        scene.collection.objects.link(copy)
    clear_rise(list(copies.values()))
    for each in (roots := [copy for copy in copies.values() if ROOT_KEY in copy]):
        unpack(each)
        cut_away(each, 0)
    metres = root.users_scene[0].unit_settings.scale_length
    copies[root].animation_data_clear()
    placed = Matrix.Diagonal((*root.matrix_world.to_scale(), 1)) if alone else root.matrix_world
    copies[root].matrix_basis = Matrix.Scale(metres, 4) @ placed
    return roots


def _outermost(roots: list[Any]) -> list[Any]:
    """A building that hangs from another goes along with it."""

    def hangs(root: Any) -> bool:
        above = root_of(root.parent)
        return bool(above) and (above in roots or hangs(above))

    return [root for root in roots if not hangs(root)]


def export(source: Any, path: Path, options: ExportOptions) -> None:
    """`source` is a Building, or an object or a list of objects of buildings in a scene, with the artist's changes."""
    require_format(path, options)
    members = source if isinstance(source, list) else [] if isinstance(source, Building) else [source]
    originals = list(dict.fromkeys(map(root_of, members)))
    if originals and (options.kit or options.low_detail):
        raise MansardError("A building from a scene is exported as it stands; swap its kit first")
    buildings = [source] if isinstance(source, Building) else list(map(read_scene, originals))
    if not any(len(building.pieces) for building in buildings):
        raise MansardError("The building has no pieces")
    if path.suffix.lower() == ".json":
        if len(buildings) > 1:
            raise MansardError("A .json file holds one building. Select one, or use Add to Data Set")
        write_building(buildings[0], path)
        return
    name = bpy.path.clean_name(path.stem)[:32]
    if originals := _outermost(originals):
        bpy.context.view_layer.update()  # type: ignore[union-attr]
    with scene_written_to(path) as scene:
        roots = [copy for root in originals for copy in _copy(root, scene, len(originals) == 1)]
        for root in roots or (roots := [place(source, scene, options.kit, options.low_detail)]):
            if options.cut_away:
                standing = SceneBuilding(root)
                standing.remove(list(compress(standing.objects, above_storey(standing, options.cut_away))))
            if options.rise:
                animate_rise(root, options.rise)
            # The ending keeps Godot from taking a name such as "fort_col" for a request.
            root.name = f"{name}_pieces"
        prepare(roots, f"{name}_mesh", options.merged, options.lods, options.collision)

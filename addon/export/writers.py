"""Writing a building in Blender's formats, from a scratch scene that leaves the open file as it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import Any

import bpy

from ...engine.building.file import Building, write_building
from ...engine.errors import MansardError
from ...primitives_library.export_options import ExportOptions, require_format
from ..render.picture import render
from ..scene.building import SceneBuilding, read_scene, root_of
from ..scene.new_data import temporary_scene
from ..scene.placement import place
from ..scene.views import above_storey, animate_rise
from .blender_files import require_add_on, write_blend, written_by_blender
from .game import prepare
from .plain_meshes import drop_lost_pieces, link_materials_to_meshes
from .staging import Stage, home_of
from .tangents import without_ngons
from .textures import textures_beside


@contextmanager
def scratch_scene(building: Building, kit: str | None = None, low_detail: bool = False) -> Iterator[Any]:
    with temporary_scene() as scene:
        place(building, scene, kit, low_detail)
        yield scene


def _glb(scene: Any, path: Path) -> None:
    without_ngons(scene)
    bpy.ops.export_scene.gltf(
        filepath=str(path), use_active_scene=True, export_extras=True, export_apply=True, export_tangents=True
    )


def _obj(scene: Any, path: Path) -> None:
    with textures_beside(path, scene):
        bpy.ops.wm.obj_export(filepath=str(path), path_mode="RELATIVE")


def _usd(scene: Any, path: Path) -> None:
    # Left to itself, Blender puts the pictures of every file in one folder, by their names alone.
    keep: Any = {"export_textures_mode": "KEEP"} if bpy.app.version >= (4, 3) else {"export_textures": False}
    with textures_beside(path, scene):
        bpy.ops.wm.usd_export(filepath=str(path), relative_paths=True, **keep)


_ADD_ONS = {".glb": ("io_scene_gltf2", "glTF 2.0 format"), ".fbx": ("io_scene_fbx", "FBX format")}
_WRITERS: dict[str, Callable[[Any, Path], object]] = {
    ".glb": _glb,
    ".fbx": lambda scene, path: bpy.ops.export_scene.fbx(filepath=str(path), path_mode="COPY", embed_textures=True),
    ".usdc": _usd,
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
    if suffix in _ADD_ONS:
        require_add_on(*_ADD_ONS[suffix])
    with written_by_blender(path) as scratch, temporary_scene() as scene:
        yield scene
        _WRITERS[suffix](scene, scratch)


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
    if originals:  # before there is a new scene, which would have Blender build this one's graph again
        home_of(originals)[1].update()
    with scene_written_to(path) as scene:
        stage = Stage(scene)
        if originals:
            stage.add(originals, pieces_needed=bool(options.collision or options.cut_away or options.rise))
        else:
            stage.roots.append(place(source, scene, options.kit, options.low_detail))
        for root in stage.roots:
            if options.cut_away:
                standing = SceneBuilding(root)
                stage.remove(standing, list(compress(standing.objects, above_storey(standing, options.cut_away))))
            if options.rise:
                animate_rise(root, options.rise)
            # The ending keeps Godot from taking a name such as "fort_col" for a request.
            root.name = f"{name}_pieces"
        prepare(stage, f"{name}_mesh", options.merged, options.lods, options.collision)
        if path.suffix.lower() not in (".blend", ".png"):
            drop_lost_pieces(scene)
            link_materials_to_meshes(scene)

"""Writing a building in Blender's formats, from a scratch scene that leaves the open file as it was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import compress
from pathlib import Path
from typing import Any

import bpy

from ...engine.building.file import Building, write_building
from ...engine.drawings import write_plans
from ...engine.errors import MansardError
from ...engine.furnishing.sights import as_seen_from_outside
from ...primitives_library.export_options import ExportOptions, require_format
from ..render.picture import render
from ..scene.building import root_of, standing_all
from ..scene.lights import remove_lights
from ..scene.new_data import temporary_scene
from ..scene.placement import place, place_all
from ..scene.views import above_storey, animate_rise, lights_over
from .blender_files import require_add_on, write_blend, written_by_blender
from .engines import prepare_for_engine
from .engines.sidecars import write_sidecars
from .game import prepare
from .gltf import write_glb
from .plain_meshes import drop_lost_pieces, link_materials_to_meshes
from .staging import Stage, home_of
from .textures import textures_beside
from .usd import write_usd


@contextmanager
def scratch_scene(building: Building, kit: str | None = None, low_detail: bool = False) -> Iterator[Any]:
    with temporary_scene() as scene:
        place(building, scene, kit, low_detail)
        yield scene


def _fbx(scene: Any, path: Path) -> None:
    """In metres with no scale on any node, and with the smoothing that Unreal asks for."""
    bpy.ops.export_scene.fbx(
        filepath=str(path),
        path_mode="COPY",
        embed_textures=True,
        mesh_smooth_type="FACE",
        apply_scale_options="FBX_SCALE_UNITS",
        use_custom_props=True,
    )


def _obj(scene: Any, path: Path) -> None:
    with textures_beside(path, scene):
        bpy.ops.wm.obj_export(filepath=str(path), path_mode="RELATIVE")


_ADD_ONS = {".glb": ("io_scene_gltf2", "glTF 2.0 format"), ".fbx": ("io_scene_fbx", "FBX format")}
_WRITERS: dict[str, Callable[[Any, Path], object]] = {
    ".glb": write_glb,
    ".fbx": _fbx,
    ".usdc": write_usd,
    ".obj": _obj,
    ".png": render,
    ".blend": lambda scene, path: write_blend(path, scene, compress=True),
}


@contextmanager
def scene_written_to(path: Path, engine: str | None = None) -> Iterator[Any]:
    """A scratch scene to fill. The suffix picks the format."""
    suffix = path.suffix.lower()
    if suffix == ".usdc" and not bpy.app.build_options.usd:  # type: ignore[attr-defined]
        raise MansardError("This Blender was built without USD; choose another format")
    if suffix in _ADD_ONS:
        require_add_on(*_ADD_ONS[suffix])
    with written_by_blender(path) as scratch, temporary_scene() as scene:
        yield scene
        _WRITERS[suffix](scene, scratch)
        write_sidecars(scratch, path, engine)


def export(source: Any, path: Path, options: ExportOptions, beside: Callable[[Any], object] | None = None) -> None:
    """`source` is a Building, an object of a building in a scene with the artist's changes, or a list of either kind.

    `beside` adds to the scratch scene what belongs to no building, such as a road.
    """
    require_format(path, options)
    sources = source if isinstance(source, list) else [source]
    originals = list(dict.fromkeys(root_of(each) for each in sources if not isinstance(each, Building)))
    if originals and (options.kit or options.low_detail):
        raise MansardError("A building from a scene is exported as it stands; swap its kit first")
    buildings = [each.building for each in standing_all(originals, packed_too=True)] or sources
    if not any(len(building.pieces) for building in buildings):
        raise MansardError("The building has no pieces")
    if path.suffix.lower() == ".svg":
        if len(buildings) > 1:
            raise MansardError("A sheet of plans shows one building. Select only one")
        write_plans(buildings[0], path)
        return
    if path.suffix.lower() == ".json":
        if len(buildings) > 1:
            raise MansardError("A .json file holds one building. Select one, or use Add to Data Set")
        write_building(buildings[0], path)
        return
    name = bpy.path.clean_name(path.stem)[:32]
    if originals:  # before there is a new scene, which would have Blender build this one's graph again
        home_of(originals)[1].update()
    with scene_written_to(path, options.engine) as scene:
        stage = Stage(scene)
        if originals:
            stage.add(
                originals, pieces_needed=bool(options.engine or options.collision or options.cut_away or options.rise)
            )
        else:
            if path.suffix.lower() == ".png" and not options.cut_away:
                buildings = list(map(as_seen_from_outside, buildings))
            stage.roots += place_all(buildings, scene, options.kit, options.low_detail)
        if beside:
            beside(scene)
        for standing in standing_all(stage.roots) if options.cut_away else ():
            remove_lights(lights_over(standing, options.cut_away))
            stage.remove(standing, list(compress(standing.objects, above_storey(standing, options.cut_away))))
        for root in stage.roots if options.rise else ():
            animate_rise(root, options.rise)
        # The ending keeps Godot from taking a name such as "fort_col" for a request.
        stage.name_roots(f"{name}_pieces")
        if options.engine:
            prepare_for_engine(stage, name, options.engine, path.suffix.lower())
        prepare(stage, name, options.merged, options.lods, options.collision)
        if path.suffix.lower() not in (".blend", ".png"):
            drop_lost_pieces(scene)
            link_materials_to_meshes(scene)

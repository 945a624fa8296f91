"""Exporting in another process, through a .blend file: Blender's exporters take seconds, and cannot be stepped."""

from collections.abc import Generator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

from ...engine.errors import MansardError
from ...primitives_library.export_options import ExportOptions, require_format
from ..jobs.other_process import waiting_for
from ..scene.building import ROOT_KEY
from ..scene.evaluated import in_shown_collections
from ..scene.mesh_import import open_file
from ..scene.new_data import temporary_scene
from .blender_files import write_blend, written_by_blender
from .engines.sidecars import drop_sidecars, write_sidecars
from .staging import families_of, hidden_among, home_of

# Their results are in caches, which belong to the open file.
_SIMULATED = {"CLOTH", "SOFT_BODY", "PARTICLE_SYSTEM", "DYNAMIC_PAINT", "FLUID"}


def _needs_the_open_file(member: Any) -> bool:
    simulated = member.rigid_body or any(m.type in _SIMULATED or getattr(m, "bakes", ()) for m in member.modifiers)
    return bool(simulated or member.override_library)


def can_export_elsewhere(roots: list[Any]) -> bool:
    """A .blend file would lack unsaved painting, the state of a simulation, and the rest of an override's hierarchy."""
    painted = any(image.is_dirty and image.type != "RENDER_RESULT" for image in bpy.data.images)
    return not (painted or any(map(_needs_the_open_file, families_of(roots))))


def _hand_over(roots: list[Any], path: Path) -> None:
    (source, layer), members = home_of(roots), families_of(roots)
    hidden = hidden_among(members, layer)
    with written_by_blender(path) as scratch, temporary_scene() as scene:
        scene.unit_settings.scale_length, scene.frame_current = source.unit_settings.scale_length, source.frame_current
        scene.render.fps = source.render.fps
        scene.collection.children.link(left_out := bpy.data.collections.new("hidden"))
        left_out.hide_viewport = True
        for holder, some in ((scene.collection, set(members).difference(hidden)), (left_out, hidden)):
            for member in some:
                holder.objects.link(member)
        write_blend(scratch, scene, path_remap="ABSOLUTE")


def exporting_elsewhere(roots: list[Any], path: Path, options: ExportOptions) -> Generator[Any, None, None]:
    """Of the options, it takes those for a game. Closed early, it leaves nothing behind."""
    require_format(path, options)
    flags = ["--merged"] * options.merged + ["--lods"] * options.lods
    flags += [f"--collision={options.collision}"] * bool(options.collision)
    flags += [f"--engine={options.engine}"] * bool(options.engine)
    with TemporaryDirectory() as folder, written_by_blender(path) as scratch:
        _hand_over(roots, handed := Path(folder, "buildings.blend"))
        del roots
        yield
        if problems := (yield from waiting_for(["export", str(handed), f"--output={scratch}", *flags])):
            raise MansardError(problems[-1].replace(str(scratch), str(path)))
        drop_sidecars(scratch, options.engine)
        write_sidecars(scratch, path, options.engine)


def open_buildings(path: Path) -> list[Any]:
    """Those that a .blend file's current scene shows, or else all in it. For commands alone, as `open_file` is."""
    scene = open_file(path)
    if not (roots := [each for each in scene.objects if ROOT_KEY in each]):
        raise MansardError(f"{path} has no building in its current scene")
    in_view = in_shown_collections(bpy.context.view_layer)
    return sorted(in_view.intersection(roots) or roots, key=lambda root: root.name)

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
from ..scene.new_data import temporary_scene
from .blender_files import cause_of, write_blend, written_by_blender


def can_export_elsewhere() -> bool:
    """A .blend file would lack what has been painted and not saved."""
    return not any(image.is_dirty and image.type != "RENDER_RESULT" for image in bpy.data.images)


def _hand_over(roots: list[Any], path: Path) -> None:
    source: Any = bpy.context.scene
    with written_by_blender(path) as scratch, temporary_scene() as scene:
        scene.unit_settings.scale_length, scene.frame_current = source.unit_settings.scale_length, source.frame_current
        link = scene.collection.objects.link
        for member in dict.fromkeys(each for root in roots for each in (root, *root.children_recursive)):
            link(member)
        write_blend(scratch, scene, path_remap="ABSOLUTE")


def exporting_elsewhere(roots: list[Any], path: Path, options: ExportOptions) -> Generator[Any, None, None]:
    """Of the options, it takes those for a game. Closed early, it leaves nothing behind."""
    require_format(path, options)
    flags = ["--merged"] * options.merged + ["--lods"] * options.lods
    flags += [f"--collision={options.collision}"] * bool(options.collision)
    with TemporaryDirectory() as folder, written_by_blender(path) as scratch:
        _hand_over(roots, handed := Path(folder, "buildings.blend"))
        del roots
        yield
        failed, problems = yield from waiting_for(["export", str(handed), f"--output={scratch}", *flags])
        if failed:
            raise MansardError(problems[-1].replace(str(scratch), str(path)) if problems else "The exporter stopped")


def open_buildings(path: Path) -> list[Any]:
    """Those in a .blend file's current scene, by name. It replaces the open file, so is for commands alone."""
    try:
        bpy.ops.wm.open_mainfile(filepath=str(path.resolve()), load_ui=False, use_scripts=False)
    except RuntimeError as error:
        raise MansardError(f"Cannot read {path}: {cause_of(error)}") from error
    scene: Any = bpy.context.scene
    if not (roots := [each for each in scene.objects if ROOT_KEY in each]):
        raise MansardError(f"{path} has no building in its current scene")
    return sorted(roots, key=lambda root: root.name)

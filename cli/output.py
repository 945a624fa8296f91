"""Saving a building in the format that a path's suffix names. Only JSON does without Blender."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from sys import modules
from typing import Any

from ..engine.building.file import Building, kit_meant, write_building
from ..engine.errors import MansardError
from ..primitives_library.export_options import ExportOptions, require_format


def require_blender(what: str) -> None:
    if "bpy" not in modules and not find_spec("bpy"):
        raise MansardError(
            f'{what} needs Blender: use `blender -c mansard`, or run `pip install ".[blender]"` in the source folder'
        )


def require_writer(path: Path, options: ExportOptions) -> None:
    require_format(path, options)
    if path.suffix.lower() != ".json":
        require_blender(f"A {path.suffix.lower()} file")


def save(building: Any, path: Path | str, kit: Path | str | None = None, low_detail: bool = False, **more: Any) -> None:
    """`building` is a Building, or an object or list of objects from a scene. `more` are other `ExportOptions`."""
    path, options = Path(path), ExportOptions(kit, low_detail, **more)
    require_writer(path, options)
    if isinstance(building, Building) and path.suffix.lower() == ".json":
        write_building(replace(building, kit=kit_meant(kit) if kit else building.kit), path)
        return
    from ..addon.export.writers import export

    export(building, path, options)

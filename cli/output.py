"""Saving and restyling, for a building or one in a scene. Only a building's JSON and plans do without Blender."""

from collections.abc import Collection
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from sys import modules
from typing import Any

from ..engine.building.file import Building, is_kit_file, kit_meant, write_building
from ..engine.errors import MansardError
from ..engine.output_guard import guarded, protect
from ..engine.restyling import Restyling
from ..engine.restyling.furniture import refurnished
from ..engine.steps import finish
from ..primitives_library.export_options import ExportOptions, require_format
from ..primitives_library.own_kits.mapping import kit_files, read_kit
from .progress import showing_renders


def require_blender(what: str) -> None:
    if "bpy" not in modules and not find_spec("bpy"):
        raise MansardError(
            f'{what} needs Blender: use `blender -c mansard`, or run `pip install ".[blender]"` in the source folder'
        )


def require_writer(path: Path, options: ExportOptions) -> None:
    require_format(path, options)
    if path.suffix.lower() not in (".json", ".svg"):
        require_blender(f"A {path.suffix.lower()} file")


def in_kit(building: Building, kit: Path | str | None) -> Building:
    return replace(building, kit=kit_meant(kit)) if kit else building


def save(building: Any, path: Path | str, kit: Path | str | None = None, low_detail: bool = False, **more: Any) -> None:
    """`building` is a Building, or an object or list of objects from a scene. `more` are other `ExportOptions`."""
    path, options = Path(path), ExportOptions(kit, low_detail, **more)
    with guarded():
        require_writer(path, options)
        given = building if isinstance(building, list) else [building]
        for own in filter(is_kit_file, {in_kit(each, kit).kit or "" for each in given if isinstance(each, Building)}):
            protect([own] if path.suffix.lower() == ".json" else kit_files(read_kit(own)))
        if isinstance(building, Building) and path.suffix.lower() == ".json":
            write_building(in_kit(building, kit), path)
            return
        if isinstance(building, Building) and path.suffix.lower() == ".svg":
            from ..engine.drawings import write_plans

            write_plans(building, path)
            return
        from ..addon.export.writers import export

        with showing_renders():
            export(building, path, options)


def restyle(building: Any, chosen: Any = None, **wishes: Any) -> Building:
    """Returns it with the look that a `Restyling` gives it. Given an object of one in a scene, that is changed."""
    restyling = Restyling(**wishes)
    if isinstance(building, Building):
        return restyling.on(building, chosen)
    from ..addon.scene.building import read_scene, root_of
    from ..addon.scene.restyling import restyling as restyling_steps

    finish(restyling_steps([root := root_of(building)], lambda _: restyling, chosen=chosen))
    return read_scene(root)


def furnish_rooms(building: Any, numbers: Collection[int], density: float | None = None) -> Building:
    """Returns it with another take on these rooms, or with them at a `density`. One in a scene is changed."""
    if isinstance(building, Building):
        return refurnished(building, numbers, density)
    from ..addon.scene.building import read_scene, root_of
    from ..addon.scene.furnishing import furnishing

    finish(furnishing(root := root_of(building), lambda _: numbers, density))
    return read_scene(root)

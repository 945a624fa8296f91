"""Saving a building in the format that a path's suffix names."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from sys import modules

from ..engine.building import Building, write_building
from ..engine.errors import MansardError

SUFFIXES = (".json", ".glb", ".fbx", ".usdc", ".obj", ".blend", ".png")


def require_writer(path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise MansardError(f"Cannot write {path}: its name must end in one of {' '.join(SUFFIXES)}")
    if suffix != ".json" and "bpy" not in modules and not find_spec("bpy"):
        raise MansardError(
            f"A {suffix} file needs Blender: use `blender -c mansard`, "
            'or run `pip install ".[blender]"` in the source folder'
        )


def save(building: Building, path: Path | str, kit: str | None = None, low_detail: bool = False) -> None:
    path = Path(path)
    require_writer(path)
    if path.suffix.lower() == ".json":
        write_building(replace(building, kit=kit or building.kit), path)
    else:
        from ..addon.export import export

        export(building, path, kit, low_detail)

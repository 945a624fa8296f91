"""Saving a building in the format that a path's suffix names."""

from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from sys import modules
from typing import Any

from ..engine.building import Building, write_building
from ..engine.errors import MansardError
from ..primitives_library import KIT_NAMES
from ..primitives_library.mapping import read_kit

SUFFIXES = (".json", ".glb", ".fbx", ".usdc", ".obj", ".blend", ".png")
ENGINES = ("godot", "unreal")


@dataclass(frozen=True)
class ExportOptions:
    kit: Path | str | None = None
    low_detail: bool = False
    merged: bool = False
    lods: bool = False
    collision: str | None = None
    cut_away: int = 0  # the highest storey to keep
    rise: int = 0  # frames


def require_blender(what: str) -> None:
    if "bpy" not in modules and not find_spec("bpy"):
        raise MansardError(
            f'{what} needs Blender: use `blender -c mansard`, or run `pip install ".[blender]"` in the source folder'
        )


def require_kit(kit: Path | str | None) -> None:
    if kit and kit not in KIT_NAMES:
        if Path(kit).suffix.lower() != ".json":
            raise MansardError(
                f"There is no kit called {kit!r}; give a kit's .json file, or one of {', '.join(KIT_NAMES)}"
            )
        read_kit(kit)


def require_writer(path: Path, options: ExportOptions) -> None:
    suffix, for_a_game = path.suffix.lower(), options.merged or options.lods or options.collision
    if suffix not in SUFFIXES:
        raise MansardError(f"Cannot write {path}: its name must end in one of {' '.join(SUFFIXES)}")
    if options.collision not in (None, *ENGINES):
        raise MansardError(f"Collision is for one of {', '.join(ENGINES)}")
    if (for_a_game and suffix in (".json", ".png")) or (options.cut_away and suffix == ".json"):
        raise MansardError(f"A {suffix} file cannot hold merged meshes, levels of detail, collision or a cut-away")
    if options.rise and (suffix != ".blend" or for_a_game):
        raise MansardError("Only a .blend file of separate pieces can hold the rise")
    require_kit(options.kit)
    if suffix != ".json":
        require_blender(f"A {suffix} file")


def save(building: Any, path: Path | str, kit: Path | str | None = None, low_detail: bool = False, **more: Any) -> None:
    """`building` is a Building, or any object of one in a scene. `more` are the other `ExportOptions`."""
    path, options = Path(path), ExportOptions(kit, low_detail, **more)
    require_writer(path, options)
    if isinstance(building, Building) and path.suffix.lower() == ".json":
        write_building(replace(building, kit=str(kit) if kit in KIT_NAMES else building.kit), path)
        return
    from ..addon.export import export
    from ..addon.scene_building import read_scene, root_of

    if path.suffix.lower() == ".json":
        write_building(read_scene(building), path)
    else:
        export(building if isinstance(building, Building) else root_of(building), path, options)

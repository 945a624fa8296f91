"""How a building is to be written, and which formats can hold what."""

from dataclasses import dataclass
from pathlib import Path

from ..engine.building.file import is_kit_file, kit_meant
from ..engine.errors import MansardError
from . import KIT_NAMES
from .own_kits.mapping import read_kit

SUFFIXES = (".json", ".glb", ".fbx", ".usdc", ".obj", ".blend", ".png", ".svg")


@dataclass(frozen=True)
class Engine:
    """Its conventions, as its own documentation gives them."""

    suffix: str  # of the format in which it can switch levels of detail
    collider: str  # the name of one, from that of its mesh
    convex: bool = False  # each hull is a mesh of its own
    hides_colliders: bool = False  # it would draw them otherwise
    groups_levels: bool = False  # under an FBX LOD group
    mesh_prefix: str = ""


ENGINES = {
    "godot": Engine(".glb", "{name}_collision-colonly"),
    "unreal": Engine(".fbx", "UCX_{name}_{number:02}", convex=True, groups_levels=True, mesh_prefix="SM_"),
    "unity": Engine(".fbx", "{name}_collider", hides_colliders=True),
}
COLLISIONS = ("godot", "unreal")


@dataclass(frozen=True)
class ExportOptions:
    kit: Path | str | None = None
    low_detail: bool = False
    merged: bool = False
    lods: bool = False
    collision: str | None = None
    cut_away: int = 0  # the highest storey to keep
    rise: int = 0  # frames
    engine: str | None = None  # all that it needs, in place of `merged`, `lods` and `collision`


def require_kit(kit: Path | str | None) -> None:
    if kit and kit_meant(kit) not in KIT_NAMES:
        if not is_kit_file(kit):
            raise MansardError(
                f"There is no kit called {kit!r}; give a kit's .json file, or one of {', '.join(KIT_NAMES)}"
            )
        read_kit(kit)


def require_format(path: Path, options: ExportOptions) -> None:
    suffix, for_a_game = path.suffix.lower(), options.merged or options.lods or options.collision
    if suffix not in SUFFIXES:
        raise MansardError(f"Cannot write {path}: its name must end in one of {' '.join(SUFFIXES)}")
    if options.collision not in (None, *COLLISIONS):
        raise MansardError(f"Collision is for one of {', '.join(COLLISIONS)}")
    if options.engine not in (None, *ENGINES):
        raise MansardError(f"The engine is one of {', '.join(ENGINES)}")
    if options.engine and for_a_game:
        raise MansardError("An engine settles the merging, the levels of detail and the collision; leave those out")
    for_a_game = for_a_game or options.engine
    if (for_a_game and suffix in (".json", ".png", ".svg")) or (options.cut_away and suffix in (".json", ".svg")):
        raise MansardError(f"A {suffix} file cannot hold merged meshes, levels of detail, collision or a cut-away")
    if options.rise and (suffix != ".blend" or for_a_game):
        raise MansardError("Only a .blend file of separate pieces can hold the rise")
    require_kit(options.kit)

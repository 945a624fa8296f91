"""The key by which a kit's mesh is found again, and what that key says of the mesh."""

import json
import re
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...engine.building.grid import OFFICIAL_GRID, Size
from ...engine.conditions.damage import NO_DAMAGE, Damage
from ...engine.looks.finish import NO_FINISH, Finish
from ...engine.looks.variants import Variant
from ...engine.shaping.bend import NO_BEND, Bend
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.builders.mesh import Mesh
from .marks import ASSET_KEY

OFFICIAL_SIZE = OFFICIAL_GRID.size(np.full(3, OFFICIAL_GRID.bay))

_SIZED = re.compile(r"_(\d+)x(\d+)x(\d+)_(\d+)x(\d+)$")


class Origin(NamedTuple):
    """What a mesh of one of our kits was made as."""

    kit: Kit
    class_name: str
    variant: Variant
    size: Size
    bend: Bend = NO_BEND
    damage: Damage = NO_DAMAGE

    def mesh(self) -> Mesh:
        """Its arrays are shared, and must not be changed."""
        return _built(self._replace(kit=replace(self.kit, finish=self.kit.finish.uncoloured)))


@lru_cache(maxsize=1024)
def _built(origin: Origin) -> Mesh:
    """An export asks for each several times."""
    return origin.kit.mesh(*origin[1:])


def sized(key: str, size: Size) -> str:
    """In centimetres. A key that names no size is of the official one."""
    return key if size == OFFICIAL_SIZE else "{}_{}x{}x{}_{}x{}".format(key, *(round(100 * each) for each in size))


def _changed_fields(value: Any) -> dict[str, Any]:
    return {name: each for name, each in value._asdict().items() if each != value._field_defaults[name]}


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value


def _restored(kind: Any, fields: dict[str, Any]) -> Any:
    return kind(**{name: _tupled(each) for name, each in fields.items() if name in kind._fields})


def with_fields(key: str, finish: Finish = NO_FINISH, bend: Bend = NO_BEND, damage: Damage = NO_DAMAGE) -> str:
    """They follow a plus sign, as JSON."""
    rest = [_changed_fields(each) for each in (finish, bend, damage)]
    text = json.dumps(rest, separators=(",", ":"), default=lambda number: number.item())
    return f"{key}+{text}" if any(rest) else key


def fields_of(mesh: Any) -> tuple[Finish, Bend, Damage] | None:
    rest = str(mesh.get(ASSET_KEY, "")).partition("+")[2]
    try:
        finish, bend, damage = map(_restored, (Finish, Bend, Damage), json.loads(rest) if rest else [{}] * 3)
    except (AttributeError, TypeError, ValueError):  # a custom property is the artist's to edit
        return None
    return finish, bend, damage


def key_of(origin: Origin) -> str:
    """It holds no colour, so that buildings which differ only in that share their meshes."""
    kit, flags = origin.kit, [str(flag.name).lower() for flag in origin.variant]
    key = sized("_".join([kit.name, origin.class_name, *flags, *["lod"] * kit.low_detail]), origin.size)
    return with_fields(key, kit.finish.uncoloured, origin.bend, origin.damage)


def size_of(mesh: Any) -> Size | None:
    """The cell that a mesh was made for. That of an artist's own mesh cannot be told."""
    if mesh is None or ASSET_KEY not in mesh:
        return None
    found = _SIZED.search(str(mesh[ASSET_KEY]).partition("+")[0])
    return Size(*(int(each) / 100 for each in found.groups())) if found else OFFICIAL_SIZE


def origin_of(mesh: Any, class_name: str) -> Origin | None:
    """Its kit is not always the building's: a locked piece keeps the one it had."""
    if not (size := size_of(mesh)) or not (fields := fields_of(mesh)):
        return None
    key, (finish, bend, damage) = str(mesh[ASSET_KEY]).partition("+")[0], fields
    for name in KIT_NAMES:
        if f"{key}_".startswith(prefix := f"{name}_{class_name}_"):
            flags = f"{key}_"[len(prefix) - 1 :]
            variant = sum(flag for flag in Variant if f"_{str(flag.name).lower()}_" in flags)
            return Origin(Kit(name, "_lod_" in flags, finish), class_name, Variant(variant), size, bend, damage)
    return None

"""The key by which a kit's mesh is found again, and what that key says of the mesh."""

import re
from typing import Any, NamedTuple

import numpy as np

from ...engine.building.grid import OFFICIAL_GRID, Size
from ...engine.looks.finish import Finish
from ...engine.looks.variants import Variant
from ...primitives_library import KIT_NAMES, Kit
from .marks import ASSET_KEY

OFFICIAL_SIZE = OFFICIAL_GRID.size(np.full(3, OFFICIAL_GRID.bay))

_SIZED = re.compile(r"_(\d+)x(\d+)x(\d+)_(\d+)x(\d+)(?:\+[\w-]+)?$")


class Origin(NamedTuple):
    """What a mesh of one of our kits was made as."""

    kit: Kit
    class_name: str
    variant: Variant
    size: Size


def sized(key: str, size: Size) -> str:
    """In centimetres. A key that names no size is of the official one."""
    return key if size == OFFICIAL_SIZE else "{}_{}x{}x{}_{}x{}".format(key, *(round(100 * each) for each in size))


def key_of(origin: Origin) -> str:
    """A finish follows a plus sign, so that no building shares the meshes of one of another colour."""
    kit, flags = origin.kit, [str(flag.name).lower() for flag in origin.variant]
    key = sized("_".join([kit.name, origin.class_name, *flags, *["lod"] * kit.low_detail]), origin.size)
    return f"{key}+{'-'.join(kit.finish[:9])}" if any(kit.finish) else key


def size_of(mesh: Any) -> Size | None:
    """The cell that a mesh was made for. That of an artist's own mesh cannot be told."""
    if mesh is None or ASSET_KEY not in mesh:
        return None
    found = _SIZED.search(str(mesh[ASSET_KEY]))
    return Size(*(int(each) / 100 for each in found.groups())) if found else OFFICIAL_SIZE


def origin_of(mesh: Any, class_name: str) -> Origin | None:
    """Its kit is not always the building's: a locked piece keeps the one it had."""
    if size := size_of(mesh):
        key, _, finished = str(mesh[ASSET_KEY]).partition("+")
        key, finish = f"{key}_", Finish(*finished.split("-")[:9])
        for name in KIT_NAMES:
            if key.startswith(prefix := f"{name}_{class_name}_"):
                flags = key[len(prefix) - 1 :]
                variant = sum(flag for flag in Variant if f"_{str(flag.name).lower()}_" in flags)
                return Origin(Kit(name, "_lod_" in flags, finish), class_name, Variant(variant), size)
    return None

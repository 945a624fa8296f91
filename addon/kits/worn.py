"""What a piece wears. Buildings of any colour share a mesh, and each object's own slots hold what differs."""

import json
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .hinges import HINGE_KEY, MOTION_KEYS, hinge_of, off_hinge, on_hinge
from .marks import ASSET_KEY

# On a mesh of our kits: for each slot in order, its role and the key of the material that it was made with.
ROLES_KEY = "mansard_roles"
# On an object: a digest of what we gave it, which tells that from what the artist has given it since.
GIVEN_KEY = "mansard_given"


class Worn(NamedTuple):
    mesh: Any
    own: tuple[tuple[int, Any], ...] = ()  # the slots that are linked to the object, each with its material

    @property
    def materials(self) -> list[Any]:
        """Those that show."""
        own = dict(self.own)
        return [own.get(slot, each) for slot, each in enumerate(self.mesh.materials)]

    @property
    def digest(self) -> int:
        keys = [self.mesh.get(ASSET_KEY), *((slot, each and each.get(ASSET_KEY)) for slot, each in self.own)]
        return zlib.crc32(repr(keys).encode()) >> 1


def roles_of(mesh: Any) -> dict[str, str]:
    try:
        return dict(json.loads(mesh.get(ROLES_KEY, "{}")))
    except (TypeError, ValueError):  # a custom property is the artist's to edit
        return {}


def showing(mesh: Any, materials: Sequence[Any]) -> Worn:
    """A mesh with these in its slots."""
    pairs = enumerate(zip(mesh.materials, materials, strict=False))
    return Worn(mesh, tuple((slot, wanted) for slot, (its, wanted) in pairs if wanted != its))


def _linked(holder: Any) -> tuple[tuple[int, Any], ...]:
    return tuple((number, slot.material) for number, slot in enumerate(holder.material_slots) if slot.link == "OBJECT")


def is_relinked(holder: Any) -> bool:
    """Whether the artist has given it another mesh, or a slot of its own, since we dressed it."""
    return (
        GIVEN_KEY in holder and holder.type == "MESH" and holder[GIVEN_KEY] != Worn(holder.data, _linked(holder)).digest
    )


def worn_by(holder: Any) -> Worn:
    """Of a mesh object, less any slot that the artist has linked to it."""
    worn = Worn(holder.data, _linked(holder))
    return worn if not worn.own or holder.get(GIVEN_KEY) == worn.digest else Worn(worn.mesh)


def has_artists_slots(holder: Any) -> bool:
    return _linked(holder) != worn_by(holder).own


def _rehang(leaf: Any, mesh: Any) -> None:
    """From the hinge of the mesh that it has to that of another, as far open as it is."""
    old, new = hinge_of(leaf.data), hinge_of(mesh)
    if leaf.data.get(HINGE_KEY) != mesh.get(HINGE_KEY):
        # Blender takes a nested list by columns.
        leaf.matrix_basis = on_hinge(off_hinge(np.array(leaf.matrix_basis), old), new).T.tolist()


def wear(holder: Any, worn: Worn) -> Any:
    """Returns the object."""
    for slot in holder.material_slots:
        if slot.link == "OBJECT":
            slot.material = None
            slot.link = "DATA"
    if holder.data != worn.mesh:
        _rehang(holder, worn.mesh)
        holder.data = worn.mesh
    for key in MOTION_KEYS if MOTION_KEYS[0] in worn.mesh else ():
        holder[key] = worn.mesh.get(key, 0)
    for number, material in worn.own:
        holder.material_slots[number].link = "OBJECT"
        holder.material_slots[number].material = material
    holder[GIVEN_KEY] = worn.digest
    return holder

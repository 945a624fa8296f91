"""Meshes as every exporter reads them alike: with their own materials, and none empty."""

from collections.abc import Iterable
from typing import Any

import bpy

from ..scene.piece_objects import CLASS_KEY


def with_materials(mesh: Any, materials: Iterable[Any]) -> Any:
    """A copy."""
    copy = mesh.copy()
    for slot, material in enumerate(materials):
        copy.materials[slot] = material
    return copy


def set_mesh(holder: Any, mesh: Any) -> None:
    """With the mesh's own materials."""
    holder.data = mesh
    for slot in holder.material_slots:
        if slot.link != "DATA":
            slot.link = "DATA"


def drop_lost_pieces(scene: Any) -> None:
    """Those that a ruin has lost have no vertices, which a mesh in a glTF file may not."""
    parents = {each.parent for each in scene.objects}
    lost = [each for each in scene.objects if each.type == "MESH" and not each.data.vertices]
    bpy.data.batch_remove([each for each in lost if CLASS_KEY in each and each not in parents])


def link_materials_to_meshes(scene: Any) -> None:
    """Pieces of one colour share a copy of their mesh. The FBX exporter would write one for each piece."""
    copies: dict[tuple[Any, ...], Any] = {}
    for each in scene.objects:
        if each.type == "MESH" and any(slot.link == "OBJECT" for slot in each.material_slots):
            if (look := (each.data, *(slot.material for slot in each.material_slots))) not in copies:
                copies[look] = with_materials(each.data, look[1:])
            set_mesh(each, copies[look])

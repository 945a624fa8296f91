"""Meshes as every exporter reads them alike: with their own materials, and none empty."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np

from ..scene.mesh_import import values_of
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


def materials_in(scene: Any) -> set[Any]:
    return {slot.material for each in scene.objects for slot in each.material_slots} - {None}


def _with_each_once(mesh: Any, materials: tuple[Any, ...]) -> Any:
    """A copy."""
    copy = with_materials(mesh, materials)
    if len(distinct := list(dict.fromkeys(materials))) < len(materials):
        slots = values_of(mesh.polygons, "material_index", 1, np.int32)[:, 0]
        copy.materials.clear()
        for material in distinct:
            copy.materials.append(material)
        numbers = np.array(list(map(distinct.index, materials)), np.int32)
        copy.polygons.foreach_set("material_index", numbers.take(slots, mode="clip"))
    return copy


def link_materials_to_meshes(scene: Any) -> None:
    """Pieces of one colour share a copy of their mesh. The FBX exporter would write one for each piece.

    It also miscounts a material that is in two slots, and each slot is a draw call.
    """
    copies: dict[tuple[Any, ...], Any] = {}
    for each in [each for each in scene.objects if each.type == "MESH"]:
        materials = tuple(slot.material for slot in each.material_slots)
        if len(set(materials)) < len(materials) or any(slot.link == "OBJECT" for slot in each.material_slots):
            if (look := (each.data, materials)) not in copies:
                copies[look] = _with_each_once(*look)
            set_mesh(each, copies[look])

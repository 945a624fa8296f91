"""Many objects as one mesh."""

from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np

from ..scene.mesh_import import values_of


def merged_object(objects: Iterable[Any], name: str) -> Any:
    """A new object at the origin of the current scene, with modifiers applied. The objects stay as they are."""
    scene: Any = bpy.context.scene
    graph = bpy.context.evaluated_depsgraph_get()
    parts = [bpy.data.objects.new(name, bpy.data.meshes.new(name))]
    for source in objects:
        plain = source.type == "MESH" and not source.modifiers and all(s.link == "DATA" for s in source.material_slots)
        mesh: Any = source.data if plain else bpy.data.meshes.new_from_object(source.evaluated_get(graph))
        for number, slot in enumerate(() if plain else source.material_slots[: len(mesh.materials)]):
            mesh.materials[number] = slot.material
        if source.matrix_world.is_negative:
            mesh = mesh.copy()
            mesh.transform(source.matrix_world)
            mesh.flip_normals()
        parts.append(bpy.data.objects.new("part", mesh))
        if not source.matrix_world.is_negative:
            parts[-1].matrix_world = source.matrix_world
    for part in parts:
        scene.collection.objects.link(part)
    scene.view_layers[0].update()
    with bpy.context.temp_override(active_object=parts[0], selected_editable_objects=parts):
        bpy.ops.object.join()
    merged: Any = parts[0].data
    # The empty mesh that took the others in brought a slot of its own.
    if merged.materials and not merged.materials[0] and values_of(merged.polygons, "material_index", 1, np.int32).all():
        merged.materials.pop(index=0)
    if merged.uv_layers:
        # Joining into a mesh that had no UVs can leave none of them active, and OBJ then writes none.
        merged.uv_layers.active_index, merged.uv_layers[0].active_render = 0, True
    return parts[0]

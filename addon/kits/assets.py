"""A kit's meshes as Blender data, made once for each file and then shared."""

import json
from collections.abc import Generator, Mapping
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish
from ...primitives_library.builders.mesh import Mesh
from .hinges import note_hinge
from .keys import Origin, key_of
from .marks import ASSET_KEY, Inspector, existing, mark
from .materials import kit_material
from .worn import ROLES_KEY, Worn, roles_of, showing

_BLUNT = np.radians(32)


def making_worn(origin: Origin, inspector: Inspector) -> Generator[None, None, Worn]:
    """The file's own mesh and materials, where it has ones that the artist has not changed."""
    key, source = key_of(origin), None
    if mesh := existing(bpy.data.meshes, key, inspector):
        roles = tuple(roles_of(mesh))
    else:
        roles = (source := origin.mesh()).materials
    del mesh  # it would not survive an undo
    for role in roles:
        yield from kit_material(origin.kit, role, inspector)
    materials = [finish(kit_material(origin.kit, role, inspector)) for role in roles]
    if source or not (mesh := existing(bpy.data.meshes, key, inspector)):
        mark(mesh := new_mesh(key, source or origin.mesh(), materials), key, inspector)
    return showing(mesh, materials)


def shade_round(mesh: Any) -> None:
    mesh.shade_smooth()
    mesh.set_sharp_from_angle(angle=_BLUNT)


def new_mesh(key: str, source: Mesh, materials: list[Any]) -> Any:
    mesh: Any = bpy.data.meshes.new(key.partition("+")[0])
    mesh.vertices.add(len(source.vertices))
    mesh.loops.add(len(source.corners))
    mesh.polygons.add(len(source.face_sizes))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(source.face_sizes) - source.face_sizes).astype(np.int32))
    mesh.uv_layers.new(name="UVMap", do_init=False).uv.foreach_set("vector", source.uvs.astype(np.float32).ravel())
    # Attributes are copied whole, where the elements' properties are set one at a time.
    if len(source.corners):
        mesh.attributes["position"].data.foreach_set("vector", source.vertices.astype(np.float32).ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", source.corners.astype(np.int32))
        slots = mesh.attributes.new("material_index", "INT", "FACE")
        slots.data.foreach_set("value", source.face_materials.astype(np.int32))
    for material in materials:
        mesh.materials.append(material)
    keys = (each and each.get(ASSET_KEY) for each in materials)
    mesh[ROLES_KEY] = json.dumps(dict(zip(source.materials, keys, strict=False)))
    note_hinge(mesh, source)
    mesh.shade_flat()
    mesh.update(calc_edges=True)
    if source.smooth:
        shade_round(mesh)
    return mesh


def built_mesh(origin: Origin, given: Mapping[str, Any] | None = None) -> bpy.types.Mesh:
    """A new one with no mark, whatever the file has. It takes the materials that are `given` for its roles."""
    source, inspector, given = origin.mesh(), Inspector(), given or {}
    materials = [
        given[role] if role in given else finish(kit_material(origin.kit, role, inspector)) for role in source.materials
    ]
    return new_mesh(key_of(origin), source, materials)

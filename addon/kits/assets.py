"""A kit's meshes as Blender data, made once for each file and then shared."""

from collections.abc import Generator
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish
from .keys import Origin, key_of
from .marks import Inspector, existing, mark
from .materials import kit_material


def make_kit_mesh(origin: Origin, inspector: Inspector) -> Generator[None, None, Any]:
    """The file's own, if it has one that the artist has not changed."""
    return existing(bpy.data.meshes, key_of(origin), inspector) or (yield from _building(origin, inspector))


def _building(origin: Origin, inspector: Inspector) -> Generator[None, None, Any]:
    kit, key = origin.kit, key_of(origin)
    source = kit.mesh(*origin[1:])
    for name in source.materials:
        yield
        yield from kit_material(kit, name, inspector)
    yield
    mesh = bpy.data.meshes.new(key.partition("+")[0])
    mesh.vertices.add(len(source.vertices))
    mesh.vertices.foreach_set("co", source.vertices.astype(np.float32).ravel())
    mesh.loops.add(len(source.corners))
    mesh.loops.foreach_set("vertex_index", source.corners.astype(np.int32))
    mesh.polygons.add(len(source.face_sizes))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(source.face_sizes) - source.face_sizes).astype(np.int32))
    mesh.polygons.foreach_set("material_index", source.face_materials.astype(np.int32))
    uv_layer: Any = mesh.uv_layers.new(name="UVMap")
    uv_layer.data.foreach_set("uv", source.uvs.astype(np.float32).ravel())
    for name in source.materials:
        mesh.materials.append(finish(kit_material(kit, name, inspector)))
    mesh.shade_flat()
    mesh.update(calc_edges=True)
    if source.smooth:
        mesh.shade_smooth()
        mesh.set_sharp_from_angle(angle=np.radians(32))
    mark(mesh, key, inspector)
    return mesh


def built_mesh(origin: Origin) -> bpy.types.Mesh:
    """A new one, whatever the file has."""
    return finish(_building(origin, Inspector()))

"""Bending an own kit's mesh as ours are bent, with all of its UV maps and colours."""

from typing import Any

import bmesh
import bpy
import numpy as np

from ...engine.shaping.bend import NO_BEND
from ...engine.steps import finish
from ...primitives_library.builders import built
from ...primitives_library.builders.mesh import MIRROR
from ...primitives_library.builders.shoulders import shoulder
from .assets import new_mesh, shade_round
from .keys import Origin
from .marks import Inspector
from .materials import kit_material


def _points(builder: Any) -> np.ndarray:
    return np.array([each.co for each in builder.verts]).reshape(-1, 3)


def _move(builder: Any, points: np.ndarray) -> None:
    for vertex, point in zip(builder.verts, points.tolist(), strict=True):
        vertex.co = point


def _add_shoulder(builder: Any, mesh: Any, stand_in: Origin, wall: Any) -> None:
    source, inspector = shoulder(wall).finish(), Inspector()
    part, first = new_mesh("shoulder", source, []), len(builder.faces)
    if mesh.uv_layers and part.uv_layers:
        part.uv_layers[0].name = mesh.uv_layers[0].name
    builder.from_mesh(part)
    bpy.data.meshes.remove(part)
    if not mesh.materials:
        mesh.materials.append(None)
    for face, number in zip(list(builder.faces)[first:], source.face_materials.tolist(), strict=True):
        face.material_index = len(mesh.materials) + number
    for role in source.materials:
        mesh.materials.append(finish(kit_material(stand_in.kit, role, inspector)))


def _half_box(stand_in: Origin) -> np.ndarray:
    return built(stand_in.kit.style, *stand_in[1:5]).box_size[:2] / 2


def bent_points(points: np.ndarray, stand_in: Origin) -> np.ndarray:
    if (bend := stand_in.bend) == NO_BEND:
        return points
    return np.asarray(bend.curved(bend.rounded(bend.placed(points * MIRROR, _half_box(stand_in)))) * MIRROR)


def bend_mesh(mesh: Any, stand_in: Origin) -> None:
    """In place, by the bend of the piece of ours that it stands for. It was fitted to that bend's cell."""
    bend = stand_in.bend
    builder: Any = bmesh.new()
    builder.from_mesh(mesh)
    _move(builder, bend.placed(_points(builder) * MIRROR, _half_box(stand_in)) * MIRROR)
    for *normal, distance in bend.creases():
        facing, whole = np.multiply(normal, MIRROR), [*builder.verts, *builder.edges, *builder.faces]
        bmesh.ops.bisect_plane(builder, geom=whole, dist=1e-5, plane_co=[*facing * distance], plane_no=[*facing])
    _move(builder, bend.curved(bend.rounded(_points(builder) * MIRROR)) * MIRROR)
    if bend.shoulder:
        _add_shoulder(builder, mesh, stand_in, built(stand_in.kit.style, *stand_in[1:5]))
    builder.to_mesh(mesh)
    builder.free()
    if bend.is_curved and not mesh.has_custom_normals:
        shade_round(mesh)

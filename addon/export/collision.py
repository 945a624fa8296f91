"""Convex collision hulls for staged buildings, cut and repeated as their pieces are."""

from collections.abc import Iterator
from itertools import compress
from typing import Any

import bmesh
import bpy
import numpy as np

from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES, Tag
from ...primitives_library.collision import fewer_hulls, hulls_of
from ...primitives_library.export_options import Engine
from ..kits.keys import origin_of, size_of
from ..kits.looks import looks_of, stand_in_of
from ..kits.marks import has_the_vertices_of_0_1
from ..scene.building import SceneBuilding
from ..scene.evaluated import Shape, local_shape, transformed
from ..scene.piece_objects import CLASS_KEY
from .first_release import doorway_hulls
from .staging import Stage

# The modifiers that change where a player can walk. A bevel or a subdivision would only wear a hull away.
_SHAPING = ("BOOLEAN", "ARRAY", "MIRROR")
_SKIN = 0.02  # metres


def solid(name: str, hulls: list[np.ndarray]) -> Any:
    """A mesh of them all."""
    builder = bmesh.new()
    for hull in hulls:
        corners: Any = [builder.verts.new(corner) for corner in hull.tolist()]
        made = bmesh.ops.convex_hull(builder, input=corners)
        for unused in {*made["geom_interior"], *made["geom_unused"]}:
            builder.verts.remove(unused)
    mesh = bpy.data.meshes.new(name)
    builder.to_mesh(mesh)
    builder.free()
    return mesh


def add_colliders(scene: Any, engine: Engine, name: str, hulls: list[np.ndarray], mesh: Any = None) -> list[Any]:
    """Those that the engine wants for the mesh of this name. A `mesh` of all the hulls is shared."""
    added = []
    for number, some in enumerate([[hull] for hull in hulls] if engine.convex else [hulls], 1):
        label = engine.collider.format(name=name, number=number)
        added.append(bpy.data.objects.new(label, mesh or solid(label, some)))
        scene.collection.objects.link(added[-1])
    return added


def _convex_parts(mesh: Shape) -> list[np.ndarray]:
    """The solid itself if it is still convex, or else a thin plate beneath each of its triangles."""
    vertices, corners = mesh.vertices.astype(float), mesh.vertices[mesh.triangles].astype(float)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    sizes = np.linalg.norm(normals, axis=1)
    corners, normals = corners[sizes > 1e-6], normals[sizes > 1e-6] / sizes[sizes > 1e-6, None]
    if (vertices @ normals.T - (corners[:, 0] * normals).sum(axis=1) < 1e-3).all():
        return [vertices] * bool(len(corners))
    return list(np.concatenate([corners, corners - _SKIN * normals[:, None]], axis=1))


def own_hulls(standing: SceneBuilding) -> Iterator[list[np.ndarray]]:
    """For each piece, those of the mesh that it wears, or if that is not ours, of its stand-in."""
    looks, which = looks_of(stand_in_of(standing.kit), standing.building)
    for piece, look in zip(standing.objects, which.tolist(), strict=True):
        mesh, name = piece.data if piece.type == "MESH" else None, piece[CLASS_KEY]
        origin, entry = origin_of(mesh, name), PIECE_CLASSES[CLASS_INDEX[name]]
        if origin and Tag.DOOR in entry.tags and has_the_vertices_of_0_1(mesh):
            yield doorway_hulls(mesh, entry.span)
        else:
            own: Any = looks[look]
            origin = origin or own._replace(size=size_of(mesh) or own.size)
            yield hulls_of(origin.kit, name, origin.size, origin.variant, origin.bend, origin.damage)


def collision_hulls(stage: Stage, standing: SceneBuilding, chosen: np.ndarray | None = None) -> list[np.ndarray]:
    """In the stage's frame, of all its objects or those of a mask."""
    hulls, wearing, places = [], [], list[np.ndarray]()
    rows = zip(standing.objects, standing.matrices, own_hulls(standing), strict=True)
    for piece, matrix, own in rows if chosen is None else compress(rows, chosen):
        original = stage.originals.get(piece)
        if original and any(each.type in _SHAPING and each.show_viewport for each in original.modifiers):
            # The piece's pose may be partly in its mesh, after Apply Transforms.
            in_mesh = np.linalg.pinv(place := np.array(standing.placed(piece))) @ matrix
            wearing += [(original, solid("hull", [transformed(hull, in_mesh)])) for hull in own]
            places += [place] * (len(wearing) - len(places))
        else:
            hulls += [transformed(hull, matrix) for hull in own]
    for shown, matrix in zip(stage.evaluate(wearing, _SHAPING, local_shape), places, strict=True):
        hulls += [transformed(part, matrix @ each.matrix) for each in shown for part in _convex_parts(each.geometry)]
    return [transformed(hull, np.array(standing.root.matrix_world)) for hull in fewer_hulls(hulls)]

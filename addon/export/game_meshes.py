"""A piece's mesh as a game wants it, lighter or with its door open, in the piece's own kit and materials."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import bmesh
import numpy as np

from ...engine.catalogue import CLASS_INDEX, IS_DOOR
from ...engine.looks.variants import Variant
from ...primitives_library.builders.mesh import Mesh
from ..kits.assets import built_mesh
from ..kits.keys import Origin, origin_of
from ..kits.marks import has_the_vertices_of_0_1, is_intact
from ..scene.mesh_import import values_of
from ..scene.piece_objects import CLASS_KEY
from . import first_release
from .plain_meshes import with_materials
from .staging import Stage

Materials = tuple[Any, ...]
# From a mesh, the materials that it is worn with, and what it began as.
Change = Callable[[Any, Materials, Origin], Any]


def _face_keys(mesh: Mesh) -> list[bytes]:
    return [face.tobytes() for face in np.split(mesh.vertices[mesh.corners].round(5), np.cumsum(mesh.face_sizes)[:-1])]


def _leaf(mesh: Any, origin: Origin) -> list[bool] | None:
    """For each face of a door. There is no telling if it was remodelled."""
    if has_the_vertices_of_0_1(mesh):
        return first_release.leaf_faces(mesh).tolist()
    shut, staying = origin.mesh(), set(_face_keys(origin._replace(variant=origin.variant | Variant.OPEN).mesh()))
    if not np.array_equal(values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0], shut.corners):
        return None
    return [key not in staying for key in _face_keys(shut)]


def opened(mesh: Any, materials: Materials, origin: Origin) -> Any:
    """The door less its leaf, which keeps whatever the artist has done to the rest."""
    if Variant.OPEN in origin.variant or not (is_leaf := _leaf(mesh, origin)):
        return None
    builder = bmesh.new()
    builder.from_mesh(copy := with_materials(mesh, materials))
    leaf: Any = list(compress(builder.faces, is_leaf))
    bmesh.ops.delete(builder, geom=leaf, context="FACES")
    builder.to_mesh(copy)
    builder.free()
    return copy


def _has_only_other_materials(mesh: Any, source: Mesh) -> bool:
    def same(items: Any, name: str, expected: np.ndarray, kind: type = np.float32) -> bool:
        found = values_of(items, name, expected[0].size, kind).ravel()
        return found.size == expected.size and np.allclose(found, expected.ravel())

    return len(source.vertices) > 0 and (
        not (mesh.color_attributes or mesh.shape_keys or len(mesh.uv_layers) != 1)
        and same(mesh.vertices, "co", source.vertices)
        and same(mesh.polygons, "material_index", source.face_materials, np.int32)
        and same(mesh.uv_layers[0].uv, "vector", source.uvs)
    )


def _roles(mesh: Any, origin: Origin) -> Sequence[str]:
    """What each material slot is for, or nothing if the mesh holds other work than materials."""
    if has_the_vertices_of_0_1(mesh):
        return first_release.material_roles(mesh, origin) if is_intact(mesh) else ()
    source = origin.mesh()
    return source.materials if _has_only_other_materials(mesh, source) else ()


def lighter(open_doors: bool) -> Change:
    """A mesh that was modelled or painted on stays as it is, since the light one has no place for that work."""

    def change(mesh: Any, materials: Materials, origin: Origin) -> Any:
        if origin.kit.low_detail or not (roles := _roles(mesh, origin)):
            return None
        variant = origin.variant | Variant.OPEN * (open_doors and bool(IS_DOOR[CLASS_INDEX[origin.class_name]]))
        light = origin._replace(kit=replace(origin.kit, low_detail=True), variant=Variant(variant))
        return built_mesh(light, dict(zip(roles, materials, strict=False)))

    return change


def changed(stage: Stage, pieces: Iterable[Any], change: Change) -> dict[Any, Any]:
    """A new mesh for each piece that can have one. Those that looked alike share it."""
    made: dict[tuple[Any, Materials, str], Any] = {}
    meshes = {}
    for piece in (each for each in pieces if each.type == "MESH"):
        mesh, materials, class_name = look = *stage.worn_by(piece), piece[CLASS_KEY]
        if look not in made:
            origin = origin_of(mesh, class_name)
            made[look] = origin and change(mesh, materials, origin)
        if made[look]:
            meshes[piece] = made[look]
    return meshes

"""A piece's mesh as a game wants it, lighter or with its door open, in the piece's own kit and materials."""

from collections.abc import Callable, Iterable
from typing import Any

import bmesh
import numpy as np

from ...engine.catalogue import CLASS_INDEX, IS_DOOR
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.builders.mesh import Mesh
from ...primitives_library.variants import Variant
from ..kits.assets import kit_mesh
from ..kits.marks import ASSET_KEY
from ..scene.mesh_import import values_of
from ..scene.piece_objects import CLASS_KEY
from .staging import Stage

Materials = tuple[Any, ...]
# From a mesh, the materials that it is worn with, and the kit, class and variant that it began as.
Change = Callable[[Any, Materials, Kit, str, Variant], Any]


def _origin(mesh: Any, class_name: str) -> tuple[Kit, str, Variant] | None:
    """Not always the building's kit: a locked piece keeps the one it had."""
    key = f"{mesh.get(ASSET_KEY)}_"
    for name in KIT_NAMES:
        if key.startswith(prefix := f"{name}_{class_name}_"):
            flags = key[len(prefix) - 1 :]
            variant = sum(flag for flag in Variant if f"_{str(flag.name).lower()}_" in flags)
            return Kit(name, "_lod_" in flags), class_name, Variant(variant)
    return None


def _painted(mesh: Any, materials: Iterable[Any]) -> Any:
    copy = mesh.copy()
    for slot, material in enumerate(materials):
        copy.materials[slot] = material
    return copy


def _face_keys(mesh: Mesh) -> list[bytes]:
    return [face.tobytes() for face in np.split(mesh.vertices[mesh.corners].round(5), np.cumsum(mesh.face_sizes)[:-1])]


def opened(mesh: Any, materials: Materials, kit: Kit, class_name: str, variant: Variant) -> Any:
    """The door less its leaf, which keeps whatever the artist has done to the rest."""
    shut, staying = kit.mesh(class_name, variant), set(_face_keys(kit.mesh(class_name, variant | Variant.OPEN)))
    if not np.array_equal(values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0], shut.corners):
        return None  # remodelled: there is no telling which faces are the leaf
    builder = bmesh.new()
    builder.from_mesh(copy := _painted(mesh, materials))
    leaf: Any = [face for face, key in zip(builder.faces, _face_keys(shut), strict=True) if key not in staying]
    bmesh.ops.delete(builder, geom=leaf, context="FACES")
    builder.to_mesh(copy)
    builder.free()
    return copy


def _has_only_other_materials(mesh: Any, source: Mesh) -> bool:
    def same(items: Any, name: str, expected: np.ndarray, kind: type = np.float32) -> bool:
        found = values_of(items, name, expected[0].size, kind).ravel()
        return found.size == expected.size and np.allclose(found, expected.ravel())

    return (
        not (mesh.color_attributes or mesh.shape_keys or len(mesh.uv_layers) != 1)
        and same(mesh.vertices, "co", source.vertices)
        and same(mesh.polygons, "material_index", source.face_materials, np.int32)
        and same(mesh.uv_layers[0].uv, "vector", source.uvs)
    )


def lighter(open_doors: bool) -> Change:
    """A mesh that was modelled or painted on stays as it is, since the light one has no place for that work."""

    def change(mesh: Any, materials: Materials, kit: Kit, class_name: str, variant: Variant) -> Any:
        if kit.low_detail or not _has_only_other_materials(mesh, source := kit.mesh(class_name, variant)):
            return None
        light, worn = Kit(kit.name, low_detail=True), dict(zip(source.materials, materials, strict=False))
        variant |= Variant.OPEN * (open_doors and bool(IS_DOOR[CLASS_INDEX[class_name]]))
        result = kit_mesh(light, class_name, variant)
        names = light.mesh(class_name, variant).materials
        return _painted(result, [worn.get(name, own) for name, own in zip(names, result.materials, strict=False)])

    return change


def changed(stage: Stage, pieces: Iterable[Any], change: Change) -> dict[Any, Any]:
    """A new mesh for each piece that can have one. Those that looked alike share it."""
    made: dict[tuple[Any, Materials, str], Any] = {}
    meshes = {}
    for piece in (each for each in pieces if each.type == "MESH"):
        mesh, materials, class_name = look = *stage.worn_by(piece), piece[CLASS_KEY]
        if look not in made:
            made[look] = change(mesh, materials, *origin) if (origin := _origin(mesh, class_name)) else None
        if made[look]:
            meshes[piece] = made[look]
    return meshes

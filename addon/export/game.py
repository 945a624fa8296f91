"""Readying a building in a scratch scene for a game: one mesh, levels of detail, and collision."""

from itertools import compress
from typing import Any

import bmesh
import bpy
import numpy as np

from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_NAMES
from ...engine.soundness.air import Air
from ...engine.soundness.surfaces import Surfaces
from ...engine.steps import finish
from ...primitives_library.collision import fewer_hulls, hulls_of
from ..kits.looks import with_detail
from ..scene.building import SceneBuilding
from ..scene.editing import dressing
from ..scene.mesh_import import SHAPED_TYPES
from .merging import merged_object


def _seen_from_outside(pieces: Pieces) -> np.ndarray:
    seen = np.ones(len(pieces), bool)
    if pieces.is_square.any():
        surfaces = Surfaces(pieces)
        around = surfaces.positions[:, None] + 100 * np.vstack([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
        around[..., 2] = around[..., 2].clip(min=0)
        seen[surfaces.indices] = Air(surfaces).is_outside(around).any(axis=1)
    return seen


def _solid(name: str, hulls: list[np.ndarray]) -> Any:
    builder = bmesh.new()
    for hull in hulls:
        bmesh.ops.convex_hull(builder, input=[builder.verts.new(corner) for corner in hull.tolist()])
    mesh = bpy.data.meshes.new(name)
    builder.to_mesh(mesh)
    builder.free()
    solid = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(solid)  # type: ignore[union-attr]
    return solid


def _collision_hulls(standing: SceneBuilding) -> list[np.ndarray]:
    placed = zip(standing.building.pieces.classes.tolist(), standing.matrices, strict=True)
    hulls = [
        hull @ matrix[:3, :3].T + matrix[:3, 3] for index, matrix in placed for hull in hulls_of(CLASS_NAMES[index])
    ]
    world = np.array(standing.root.matrix_world)
    return [hull @ world[:3, :3].T + world[:3, 3] for hull in fewer_hulls(hulls)]


def prepare(roots: list[Any], name: str, merged: bool, lods: bool, collision: str | None) -> None:
    """The current scene holds these buildings alone."""
    if not (merged or lods or collision):
        return
    scene: Any = bpy.context.scene
    scene.view_layers[0].update()
    standings, sources = list(map(SceneBuilding, roots)), scene.objects[:]
    hulls = [hull for each in standings for hull in _collision_hulls(each)] if collision else []
    if collision:
        finish(dressing(standings, [each.kit for each in standings], locked_too=True, open_doors=True))
    # Unreal ties collision to one mesh, by its name.
    if merged or lods or collision == "unreal":
        shaped = [each for each in sources if each.type in SHAPED_TYPES]
        levels = [merged_object(shaped, f"{name}_LOD0" if lods else name)]
        if lods:
            light = [with_detail(each.kit, True) for each in standings]
            finish(dressing(standings, light, locked_too=True, open_doors=bool(collision)))
            shell = [
                piece
                for each in standings
                for piece in compress(each.objects, _seen_from_outside(each.building.pieces))
            ]
            levels += [merged_object(shaped, f"{name}_LOD1"), merged_object(shell, f"{name}_LOD2")]
        bpy.data.batch_remove(sources)
        name = levels[0].name
        if lods:
            group = bpy.data.objects.new(name.removesuffix("_LOD0"), None)
            group["fbx_type"] = "LodGroup"
            scene.collection.objects.link(group)
            for level in levels:
                level.parent = group
    if collision == "godot":
        _solid(f"{name}_collision-colonly", hulls)
    elif collision == "unreal":
        for number, hull in enumerate(hulls, 1):
            _solid(f"UCX_{name}_{number:02}", [hull])

"""Readying staged buildings for a game: one mesh, levels of detail, and collision."""

from itertools import compress
from typing import Any

import bpy
import numpy as np

from ...engine.catalogue import CELL, CLASS_INDEX, IS_DOOR
from ...engine.doors import IS_LEAF
from ...engine.soundness.air import Air
from ...engine.soundness.surfaces import Surfaces
from ..scene.building import SceneBuilding, root_of
from ..scene.evaluated import transformed
from ..scene.piece_objects import CLASS_KEY
from .collision import collision_hulls, solid
from .game_meshes import changed, lighter, opened
from .merging import merged_mesh
from .staging import Stage, families_of


def _seen_from_outside(standing: SceneBuilding, props: list[Any]) -> list[Any]:
    """Its pieces that outside air touches, its dressing, and the props with a corner in it."""
    pieces = standing.building.pieces
    if not pieces.is_square.any():
        return standing.objects + props
    seen, surfaces = np.ones(len(pieces), bool), Surfaces(pieces)
    around = surfaces.positions[:, None] + 100 * np.vstack([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
    around[..., 2] = around[..., 2].clip(min=0)
    seen[surfaces.indices] = (air := Air(surfaces)).is_outside(around).any(axis=1)
    boxes = [transformed(np.array(each.bound_box), np.array(each.matrix_world)) for each in props]
    corners = (standing.in_file_frame(np.reshape(boxes, (-1, 8, 3))) - surfaces.origin).round().astype(int)
    corners = corners.clip(surfaces.positions.min(axis=0) - CELL, surfaces.positions.max(axis=0) + CELL)
    corners[..., 2] = corners[..., 2].clip(min=0)
    dressing = standing.objects[len(pieces) :]
    return [*compress(standing.objects, seen), *dressing, *compress(props, air.is_outside(corners).any(axis=1))]


def _add(stage: Stage, name: str, mesh: Any) -> Any:
    stage.scene.collection.objects.link(added := bpy.data.objects.new(name, mesh))
    return added


def _loosened_leaves(stage: Stage) -> set[Any]:
    """Door leaves, with what hangs from them. They stay where they are, and no longer hang from the building."""
    objects = stage.scene.objects
    leaves = [each for each in objects if each.get(CLASS_KEY) in CLASS_INDEX and IS_LEAF[CLASS_INDEX[each[CLASS_KEY]]]]
    leaves = [each for each in leaves if each.type != "MESH" or each.data.vertices or each.children]
    for leaf in leaves:
        pose = leaf.matrix_world.copy()
        leaf.parent, leaf.matrix_basis = None, pose
    stage.scene.view_layers[0].update()
    return set(families_of(leaves))


def prepare(stage: Stage, name: str, merged: bool, lods: bool, collision: str | None) -> None:
    if not (merged or lods or collision):
        return
    stage.scene.view_layers[0].update()
    standings = list(map(SceneBuilding, stage.roots)) if lods or collision else []
    pieces = [piece for each in standings for piece in each.objects]
    light = changed(stage, pieces, lighter(bool(collision))) if lods else {}
    hulls = [hull for each in standings for hull in collision_hulls(stage, each)] if collision else []
    if collision:
        doors = [door for each in standings for door in compress(each.objects, IS_DOOR[each.items.classes])]
        stage.dress(changed(stage, doors, opened))
    # Unreal ties collision to one mesh, by its name.
    if merged or lods or collision == "unreal":
        whole = f"{name}_LOD0" if lods else name
        leaves = _loosened_leaves(stage)

        def fixed() -> list[Any]:
            return [each for each in stage.scene.objects if each not in leaves]

        meshes = {whole: merged_mesh(fixed(), whole)}
        if lods:
            stage.dress({piece: mesh for piece, mesh in light.items() if piece not in leaves})
            meshes[f"{name}_LOD1"] = merged_mesh(fixed(), f"{name}_LOD1")
            props = [each for each in fixed() if each.type == "MESH" and CLASS_KEY not in each]
            shell = [
                seen
                for each in standings
                for seen in _seen_from_outside(each, [prop for prop in props if root_of(prop) == each.root])
                if seen not in leaves
            ]
            meshes[f"{name}_LOD2"] = merged_mesh(shell, f"{name}_LOD2")
        bpy.data.batch_remove(fixed())
        levels = [_add(stage, label, mesh) for label, mesh in meshes.items()]
        name = levels[0].name
        if lods:
            group = _add(stage, name.removesuffix("_LOD0"), None)
            group["fbx_type"] = "LodGroup"
            for level in levels:
                level.parent = group
    if collision == "godot":
        _add(stage, label := f"{name}_collision-colonly", solid(label, hulls))
    elif collision == "unreal":
        for number, hull in enumerate(hulls, 1):
            _add(stage, label := f"UCX_{name}_{number:02}", solid(label, [hull]))

"""Readying staged buildings for a game, option by option: one mesh, levels of detail, and collision."""

from itertools import compress
from typing import Any

import bpy

from ...engine.catalogue import CLASS_INDEX, IS_DOOR
from ...engine.doors import IS_LEAF
from ...primitives_library.export_options import ENGINES
from ..scene.building import SceneBuilding
from ..scene.piece_objects import CLASS_KEY
from .collision import add_colliders, collision_hulls
from .game_meshes import changed, lighter, opened
from .levels import LEVEL_KEY
from .merging import merged_mesh
from .outside import seen_from_outside
from .staging import Stage, families_of


def _add(stage: Stage, name: str, mesh: Any) -> Any:
    stage.scene.collection.objects.link(added := bpy.data.objects.new(name, mesh))
    return added


def _loosened_leaves(stage: Stage, roots: list[Any]) -> set[Any]:
    """Door leaves, with what hangs from them. They stay where they are, and no longer hang from the building."""
    pieces = (each for each in families_of(roots) if each.get(CLASS_KEY) in CLASS_INDEX)
    leaves = [each for each in pieces if IS_LEAF[CLASS_INDEX[each[CLASS_KEY]]]]
    leaves = [each for each in leaves if each.type != "MESH" or each.data.vertices or each.children]
    for leaf in leaves:
        pose = leaf.matrix_world.copy()
        leaf.parent, leaf.matrix_basis = None, pose
    stage.scene.view_layers[0].update()
    return set(families_of(leaves))


def _prepare(stage: Stage, roots: list[Any], name: str, merged: bool, lods: bool, collision: str | None) -> None:
    standings = list(map(SceneBuilding, roots)) if lods or collision else []
    pieces = [piece for each in standings for piece in each.objects]
    light = changed(stage, pieces, lighter(bool(collision))) if lods else {}
    hulls = [hull for each in standings for hull in collision_hulls(stage, each)] if collision else []
    if collision:
        doors = [door for each in standings for door in compress(each.objects, IS_DOOR[each.items.classes])]
        stage.dress(changed(stage, doors, opened))
    # Unreal ties collision to one mesh, by its name.
    if merged or lods or collision == "unreal":
        whole = f"{name}_LOD0" if lods else name
        leaves = _loosened_leaves(stage, roots)
        meshes = {whole: merged_mesh(families_of(roots), whole)}
        if lods:
            stage.dress({piece: mesh for piece, mesh in light.items() if piece not in leaves})
            fixed = families_of(roots)
            meshes[f"{name}_LOD1"] = merged_mesh(fixed, f"{name}_LOD1")
            props = [each for each in fixed if each.type == "MESH" and CLASS_KEY not in each]
            seen = {seen for each in standings for seen in seen_from_outside(each, props)}
            meshes[f"{name}_LOD2"] = merged_mesh(seen - leaves, f"{name}_LOD2")
        bpy.data.batch_remove(families_of(roots))
        levels = [_add(stage, label, mesh) for label, mesh in meshes.items()]
        if lods:
            group = _add(stage, name, None)
            group["fbx_type"] = "LodGroup"
            for number, level in enumerate(levels):
                level.parent, level[LEVEL_KEY] = group, number
        name = levels[0].name
    if collision:
        add_colliders(stage.scene, ENGINES[collision], name, hulls)


def prepare(stage: Stage, stem: str, merged: bool, lods: bool, collision: str | None) -> None:
    """Each of several buildings has levels and collision of its own, so that it can be culled."""
    if not (merged or lods or collision):
        return
    stage.scene.view_layers[0].update()
    tops = [root for root in stage.roots if root.parent is None]
    if len(tops) == 1 or (merged and not lods):
        _prepare(stage, stage.roots, f"{stem}_mesh", merged, lods, collision)
        return
    families = [[each for each in families_of([top]) if each in stage.roots] for top in tops]
    for number, roots in enumerate(families, 1):
        _prepare(stage, roots, f"{stem}_{number:02}_mesh", merged, lods, collision)

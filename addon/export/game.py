"""Readying staged buildings for a game, option by option: one mesh, levels of detail, and collision."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import bpy
import numpy as np

from ...engine.catalogue import CLASS_INDEX, IS_DOOR
from ...engine.doors import IS_LEAF
from ...primitives_library.export_options import ENGINES
from ..scene.building import SceneBuilding, standing_all
from ..scene.evaluated import Instance, by_owner, instances_shown
from ..scene.piece_objects import CLASS_KEY
from .collision import add_colliders, collision_hulls
from .game_meshes import changed, lighter, opened
from .levels import LEVEL_KEY
from .merging import MeshArrays, mesh_of
from .outside import seen_from_outside
from .staging import Families, Stage

Meshes = dict[Any, Any]
Standings = dict[str, list[SceneBuilding]]


def _add(stage: Stage, name: str, mesh: Any) -> Any:
    stage.scene.collection.objects.link(added := bpy.data.objects.new(name, mesh))
    return added


def _leaves_among(members: list[Any], families: Families) -> list[Any]:
    leaves = (each for each in members if each.get(CLASS_KEY) in CLASS_INDEX and IS_LEAF[CLASS_INDEX[each[CLASS_KEY]]])
    return [each for each in leaves if each.type != "MESH" or each.data.vertices or len(families.of([each])) > 1]


def _levels(
    stage: Stage, groups: dict[str, list[Any]], standings: Standings, light: Meshes | None
) -> dict[str, Meshes]:
    """For each group of buildings, its meshes by name. Door leaves are left out, with what hangs from them."""

    def shown_now() -> tuple[dict[str, list[Any]], dict[Any, list[Instance]]]:
        families = Families()
        moving = set(families.of(_leaves_among(families.of(stage.roots), families)))
        fixed = {name: [each for each in families.of(roots) if each not in moving] for name, roots in groups.items()}
        return fixed, by_owner(instances_shown((each for own in fixed.values() for each in own), MeshArrays))

    def merged(name: str, members: Iterable[Any]) -> Meshes:
        return {name: mesh_of([each for member in members for each in shown.get(member, ())], name)}

    fixed, shown = shown_now()
    levels = {name: merged(name if light is None else f"{name}_LOD0", members) for name, members in fixed.items()}
    if light is not None:
        stage.dress({piece: light[piece] for members in fixed.values() for piece in members if piece in light})
        fixed, shown = shown_now()
        for name, members in fixed.items():
            props = [each for each in members if each.type == "MESH" and CLASS_KEY not in each]
            seen = {seen for each in standings[name] for seen in seen_from_outside(each, props)}
            levels[name] |= merged(f"{name}_LOD1", members) | merged(f"{name}_LOD2", filter(seen.__contains__, members))
    return levels


def _keep_only_leaves(stage: Stage) -> None:
    """They stay where they are, with what hangs from them."""
    families = Families()
    leaves = _leaves_among(members := families.of(stage.roots), families)
    for leaf, pose in [(leaf, leaf.matrix_world.copy()) for leaf in leaves]:
        leaf.parent, leaf.matrix_basis = None, pose
    bpy.data.batch_remove(set(members).difference(families.of(leaves)))


def _add_levels(stage: Stage, name: str, meshes: Meshes) -> str:
    """Returns the name of the first."""
    levels = [_add(stage, label, mesh) for label, mesh in meshes.items()]
    if len(levels) > 1:
        group = _add(stage, name, None)
        group["fbx_type"] = "LodGroup"
        for number, level in enumerate(levels):
            level.parent, level[LEVEL_KEY] = group, number
    return str(levels[0].name)


def _groups(roots: list[Any], stem: str, together: bool) -> dict[str, list[Any]]:
    """Each of several buildings has levels and collision of its own, so that it can be culled."""
    tops, families, staged = [root for root in roots if root.parent is None], Families(), set(roots)
    if len(tops) == 1 or together:
        return {f"{stem}_mesh": roots}
    return {
        f"{stem}_{number:02}_mesh": [each for each in families.of([top]) if each in staged]
        for number, top in enumerate(tops, 1)
    }


def prepare(stage: Stage, stem: str, merged: bool, lods: bool, collision: str | None) -> None:
    """All buildings go through each stage together, since Blender evaluates the whole scene after any change."""
    if not (merged or lods or collision):
        return
    stage.scene.view_layers[0].update()
    groups, every = (
        _groups(stage.roots, stem, merged and not lods),
        standing_all(stage.roots) if lods or collision else [],
    )
    by_root = {each.root: each for each in every}
    standings = {name: [by_root[root] for root in roots if root in by_root] for name, roots in groups.items()}
    light = (
        changed(stage, [piece for each in every for piece in each.objects], lighter(bool(collision))) if lods else None
    )
    hulls, names = dict[str, list[np.ndarray]](), {name: name for name in groups}
    if collision:
        hulls = {
            name: [hull for each in own for hull in collision_hulls(stage, each)] for name, own in standings.items()
        }
        doors = [door for each in every for door in compress(each.objects, IS_DOOR[each.items.classes])]
        stage.dress(changed(stage, doors, opened))
    # Unreal ties collision to one mesh, by its name.
    if merged or lods or collision == "unreal":
        levels = _levels(stage, groups, standings, light)
        _keep_only_leaves(stage)
        names = {name: _add_levels(stage, name, meshes) for name, meshes in levels.items()}
    for name, own in hulls.items():
        add_colliders(stage.scene, ENGINES[str(collision)], names[name], own)

"""Staged buildings as a game engine wants them. Each becomes a node of its own, so that it can be culled."""

from itertools import compress
from typing import Any

import bpy

from ....engine.catalogue import IS_DOOR
from ....engine.restyling.dressing import type_of
from ....primitives_library.export_options import ENGINES
from ...scene.building import SceneBuilding
from ...scene.evaluated import by_owner, instances_shown
from ...scene.piece_objects import CLASS_KEY
from ..game_meshes import changed, lighter, opened
from ..merging import MeshArrays
from ..staging import Stage, families_of
from .nodes import Nodes
from .palette import Palette
from .parts import Sides, parts_of

_LONGEST_STEM, _LONGEST_TYPE = 20, 10  # letters, since Blender 4 cuts a name at 63


def _names(stem: str, standings: list[SceneBuilding]) -> list[str]:
    if len(standings) == 1:
        return [stem[:_LONGEST_STEM]]
    kinds = (bpy.path.clean_name((type_of(each.building) or "building")[:_LONGEST_TYPE]) for each in standings)
    return [f"{stem[: _LONGEST_STEM - _LONGEST_TYPE]}_{number:02}_{kind}" for number, kind in enumerate(kinds, 1)]


def prepare_for_engine(stage: Stage, stem: str, engine: str, suffix: str) -> None:
    """The far level is left out of a format in which the engine could not switch to it."""
    scene, convention = stage.scene, ENGINES[engine]
    scene.view_layers[0].update()
    standings, children = list(map(SceneBuilding, stage.roots)), dict[Any, list[Any]]()
    for each in (each for each in scene.objects if each not in stage.roots):
        children.setdefault(each.parent, []).append(each)
    palette, sides, everything = Palette(), Sides(), families_of(stage.roots)
    buildings = [
        Nodes(stage, standing, parts_of(standing, children), name, convention, palette)
        for standing, name in zip(standings, _names(stem, standings), strict=True)
    ]
    doors = [door for each in standings for door in compress(each.objects, IS_DOOR[each.items.classes])]
    outer = [piece for each in buildings for piece in each.parts.outer + each.parts.outer_doors]
    switches = suffix in (convention.suffix, ".usdc")
    light = changed(stage, [each for each in outer if switches and CLASS_KEY in each], lighter(True))
    stage.dress(changed(stage, doors, opened))

    near = by_owner(instances_shown(scene.objects, MeshArrays))
    shared: dict[Any, Any] = {}
    for building in buildings:
        building.add_near_level(near, sides, shared)
    if switches:
        stage.dress(light)
        far = by_owner(instances_shown(outer, MeshArrays))
        for building in buildings:
            # An FBX file cannot hide the doors, so they would be drawn twice.
            building.add_far_level(far, sides, with_doors=suffix != ".fbx")
    palette.paint()
    kept = {each for building in buildings for each in building.parts.loose}
    bpy.data.batch_remove([each for each in everything if each not in kept])

"""Which buildings the selected blockouts are to become. Each remembers the one that filled it."""

from collections.abc import Iterable, Sequence
from hashlib import blake2s
from math import degrees
from typing import Any, NamedTuple

import bpy

from ...engine.brief.document import Brief
from ...engine.errors import MansardError
from ...engine.site.blockout import Blockout
from ...engine.site.building import measure_mesh
from ...engine.site.outlines import groups_of, mesh_outline, neighbours_of
from ..scene.building import ROOT_KEY, root_of
from ..scene.evaluated import Shape, cutters, joined_shapes, shapes_of
from ..scene.ground import outlines_in
from ..scene.instancer import INSTANCER_KEY
from ..scene.mesh_import import has_shape
from ..scene.piece_objects import CLASS_KEY
from ..scene.record import recorded

NO_BLOCKOUT = "Select a mesh or a closed curve to fill"
# On a blockout, its building. On that, the shape that it was last filled from.
BUILDING_KEY, SHAPE_KEY = "mansard_building", "mansard_blockout"


class ScenePlot(NamedTuple):
    """It holds only the ids of Blender's data."""

    name: str
    objects: list[int]
    blockout: Blockout
    digest: str
    root: int | None  # of the building that it updates
    keeps_prompt: bool  # and its seed


def is_blockout(candidate: Any) -> bool:
    instanced = candidate.instance_collection.all_objects if candidate.instance_collection else ()
    ours = CLASS_KEY in candidate or INSTANCER_KEY in candidate or any(ROOT_KEY in each for each in instanced)
    return has_shape(candidate) and not ours and candidate != bpy.context.scene.mansard_ground  # type: ignore[union-attr]


def has_blockout(root: Any) -> bool:
    return root is not None and SHAPE_KEY in root


def blockouts_of(roots: Iterable[Any]) -> list[Any]:
    roots = set(roots)
    return [each for each in bpy.context.view_layer.objects if each and each.get(BUILDING_KEY) in roots]  # type: ignore[union-attr]


def _shapes_even_if_hidden(objects: Sequence[Any]) -> dict[Any, Shape]:
    hidden = [each for each in objects if each.hide_get()]
    try:
        for each in hidden:
            each.hide_set(False)
        return shapes_of(objects)
    finally:
        for each in hidden:
            each.hide_set(True)


def _heirs(groups: list[list[Any]], roots: set[Any]) -> dict[int, Any]:
    """The building of each group that has one. A copy of a blockout claims it too, so the nearest group has it."""
    heirs: dict[int, Any] = {}
    for root in sorted(roots, key=lambda each: each.name):
        claims = [
            ((each.matrix_world.translation - root.matrix_world.translation).length, number)
            for number, group in enumerate(groups)
            for each in group
            if each.get(BUILDING_KEY) == root and number not in heirs
        ]
        heirs |= {min(claims)[1]: root} if claims else {}
    return heirs


def _digest(shape: Shape) -> str:
    return blake2s(shape.vertices.round(3).tobytes(), digest_size=8).hexdigest()


def _selection(scene: Any) -> tuple[set[Any], set[Any], set[Any]]:
    """The selected blockouts; with none, the selected buildings that have one; and the buildings of both."""
    chosen = bpy.context.selected_objects or ()
    selected = set(filter(is_blockout, chosen))
    selected -= cutters(selected)
    roots = set() if selected else set(filter(has_blockout, map(root_of, chosen)))
    filled = filter(has_blockout, (each.get(BUILDING_KEY) for each in selected))
    return selected, roots, roots | {root for root in filled if root.name in scene.objects}


def selected_plots(scene: Any, brief: Brief, metres: float) -> tuple[list[ScenePlot], list[str]]:
    """With what is wrong with each of the others. Only if no blockout has changed are buildings to take the `brief`."""
    selected, roots, claimed = _selection(scene)
    if not (objects := sorted({*selected, *blockouts_of(claimed)}, key=lambda each: each.name)):
        raise MansardError(NO_BLOCKOUT)
    shown = _shapes_even_if_hidden(objects)
    shapes = [shown.get(each) or joined_shapes([]) for each in objects]
    shapes = [shape._replace(vertices=shape.vertices * metres) for shape in shapes]
    groups = groups_of(outlines := [mesh_outline(*shape) for shape in shapes])
    members = [[objects[index] for index in group] for group in groups]
    heirs, wholes = _heirs(members, claimed), [joined_shapes([shapes[index] for index in group]) for group in groups]
    neighbours = neighbours_of(outlines + outlines_in(scene, metres, without=heirs.values()), groups)
    wanted = [n for n, own in enumerate(members) if not selected.isdisjoint(own) or heirs.get(n) in roots]
    has_changed = any(n not in heirs or heirs[n][SHAPE_KEY] != _digest(wholes[n]) for n in wanted)
    plots, faults = [], []
    for number in wanted:
        name, root = members[number][0].name, heirs.get(number)
        largest = objects[max(groups[number], key=lambda index: outlines[index].area)]
        facing, keeps = -degrees(largest.matrix_world.to_euler().z), root is not None and has_changed
        own, storeys = (recorded(root).brief or {}) if keeps else brief, scene.mansard.storeys or None
        try:
            blockout = measure_mesh(*wholes[number], own, storeys, facing, neighbours[number])
        except MansardError as error:
            faults.append(f"{name}: {error}")
        else:
            ids = [each.session_uid for each in members[number]]
            plots.append(ScenePlot(name, ids, blockout, _digest(wholes[number]), root and root.session_uid, keeps))
    return plots, faults

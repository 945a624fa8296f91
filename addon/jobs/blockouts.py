"""Objects as blockouts. Each remembers the building that filled it, so that filling it again updates that one."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from hashlib import blake2s
from math import degrees, radians
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.brief.document import Brief
from ...engine.errors import MansardError
from ...engine.pipeline.generation import MAX_SEED
from ...engine.pipeline.results import EditSteps, Verdict
from ...engine.site.blockout import Blockout
from ...engine.site.building import filling, measure_mesh, usual_grid
from ...engine.site.ground import Ground
from ...engine.site.outlines import Outline, groups_of, mesh_outline, neighbours_of
from ...engine.site.plot import Neighbour
from ...engine.site.refilling import carried_over
from ...engine.steps import relay
from ..scene.building import ROOT_KEY, SceneBuilding, root_of, select
from ..scene.editing import edit_in_scene
from ..scene.evaluated import Shape, cutters, joined_shapes, shapes_of
from ..scene.ground import chosen_ground, outlines_in
from ..scene.instancer import INSTANCER_KEY
from ..scene.mesh_import import has_shape
from ..scene.new_data import with_ids
from ..scene.piece_objects import CLASS_KEY, MIRROR
from ..scene.placement import scale_for
from ..scene.record import recorded
from ..scene.shape_files import shapes_in
from ..ui.brief_fields import understood
from .generation import all_or_nothing, options_of, rise

NO_BLOCKOUT = "Select a mesh or a closed curve to fill"
# On a blockout, its building. On that, the shape that it was last filled from.
BUILDING_KEY, _SHAPE_KEY = "mansard_building", "mansard_blockout"


class Mesh(NamedTuple):
    """One building's share of a file's blockouts, in metres."""

    name: str
    shape: Shape
    neighbours: list[Neighbour]


class _Plot(NamedTuple):
    """It holds only the ids of Blender's data."""

    name: str
    objects: list[int]
    blockout: Blockout
    digest: str
    root: int | None  # of the building that it updates
    is_reshaped: bool  # then that keeps its own prompt and seed


def is_blockout(candidate: Any) -> bool:
    instanced = candidate.instance_collection.all_objects if candidate.instance_collection else ()
    ours = CLASS_KEY in candidate or INSTANCER_KEY in candidate or any(ROOT_KEY in each for each in instanced)
    return has_shape(candidate) and not ours and candidate != bpy.context.scene.mansard_ground  # type: ignore[union-attr]


def has_blockout(root: Any) -> bool:
    return root is not None and _SHAPE_KEY in root


def blockouts_of(roots: Iterable[Any]) -> list[Any]:
    roots = set(roots)
    return [each for each in bpy.context.view_layer.objects if each and each.get(BUILDING_KEY) in roots]  # type: ignore[union-attr]


def read_blockouts(path: Path, apart: bool) -> list[Mesh]:
    """All that a file shows as one shape, or grouped `apart` as in a scene."""
    if not (shown := shapes_in(path)):
        raise MansardError(f"{path} holds no mesh that is shown")
    names, shapes = list(shown), list(shown.values())
    if not apart:
        return [Mesh(str(path), joined_shapes(shapes), [])]
    groups = groups_of(outlines := [mesh_outline(*shape) for shape in shapes])
    return [
        Mesh(names[group[0]], joined_shapes([shapes[index] for index in group]), neighbours)
        for group, neighbours in zip(groups, neighbours_of(outlines, groups), strict=True)
    ]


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


def _selected_plots(scene: Any, brief: Brief, metres: float) -> tuple[list[_Plot], list[str]]:
    """With what is wrong with each of the others."""
    chosen = bpy.context.selected_objects or ()
    selected = set(filter(is_blockout, chosen))
    selected -= cutters(selected)
    roots = {root_of(each) for each in chosen if not selected and has_blockout(root_of(each))}
    claimed = roots | {
        root for each in selected if has_blockout(root := each.get(BUILDING_KEY)) and root.name in scene.objects
    }
    if not (objects := sorted({*selected, *blockouts_of(claimed)}, key=lambda each: each.name)):
        raise MansardError(NO_BLOCKOUT)
    shown, nothing = _shapes_even_if_hidden(objects), joined_shapes([])
    shapes = [
        shape._replace(vertices=shape.vertices * metres) for shape in (shown.get(each, nothing) for each in objects)
    ]
    groups = groups_of(outlines := [mesh_outline(*shape) for shape in shapes])
    heirs = _heirs([[objects[index] for index in group] for group in groups], claimed)
    outlines: list[Outline] = outlines + outlines_in(scene, metres, without=heirs.values())  # type: ignore[no-redef]
    plots, faults = [], []
    for number, (group, neighbours) in enumerate(zip(groups, neighbours_of(outlines, groups), strict=True)):
        members, root = [objects[index] for index in group], heirs.get(number)
        if selected.isdisjoint(members) and root not in roots:
            continue
        largest = objects[max(group, key=lambda index: outlines[index].area)]
        shape, facing = (
            joined_shapes([shapes[index] for index in group]),
            -degrees(largest.matrix_world.to_euler().z),
        )
        digest = blake2s(shape.vertices.round(3).tobytes(), digest_size=8).hexdigest()
        is_reshaped = root is not None and root[_SHAPE_KEY] != digest
        own = (recorded(root).brief or {}) if is_reshaped else brief
        try:
            blockout = measure_mesh(*shape, own, scene.mansard.storeys or None, facing, neighbours)
        except MansardError as error:
            faults.append(f"{members[0].name}: {error}")
            continue
        ids = [each.session_uid for each in members]
        plots.append(_Plot(members[0].name, ids, blockout, digest, root and root.session_uid, is_reshaped))
    return plots, faults


def matrix_of(location: Sequence[float], yaw: float, scale: float) -> Any:
    turn = Matrix.Rotation(-radians(yaw), 4, "Z") @ Matrix.Scale(scale, 4)
    return Matrix.Translation((MIRROR * scale * location).tolist()) @ turn


def _refill(plot: _Plot, seed: int, scale: float, ground: Ground | None) -> Generator[float, None, Verdict]:
    poses = []

    def start(standing: SceneBuilding) -> EditSteps:
        old, frame, (prompt, options) = standing.building, standing.frame, options_of(bpy.context.scene)
        if plot.is_reshaped:
            prompt, options = old.prompt or "", options | {"brief": old.brief}
        own_seed = (old.seed or 0) if plot.is_reshaped else seed
        steps = filling(plot.blockout, prompt, own_seed, ground, **options)
        before = np.array(standing.root.matrix_world) @ frame

        def refilling() -> EditSteps:
            new = (yield from relay(steps, lambda progress: progress.fraction)).building
            after = np.array(matrix_of(new.location, new.yaw, scale))
            poses.append(after @ np.linalg.inv(frame))
            shift = (np.linalg.inv(after) @ before)[:3, 3] * MIRROR * [1, 1, 0]
            same_look = (new.brief, own_seed) == (old.brief, old.seed)
            return carried_over(old, replace(new, kit=old.kit) if same_look else new, shift, same_look)

        return refilling()

    edit, _ = yield from edit_in_scene(with_ids(bpy.data.objects, [plot.root])[0], start)
    with_ids(bpy.data.objects, [plot.root])[0].matrix_world = Matrix(poses[0].tolist())
    return edit


def fill_selected(watched: bool) -> Generator[float, None, tuple[list[Verdict], list[str]]]:
    """A building for each selected blockout, which is then hidden. Returns what is wrong with those that have none."""
    scene: Any = bpy.context.scene
    settings, brief = scene.mansard, understood(scene).brief
    scale = scale_for(usual_grid(brief), settings.cell_size, scene.unit_settings.scale_length)
    (plots, faults), ground, first = (
        _selected_plots(scene, brief, 1 / scale),
        chosen_ground(scene, 1 / scale),
        settings.seed,
    )
    del scene, settings

    results, filled = list[Verdict](), list[tuple[_Plot, int]]()
    with all_or_nothing() as placements:
        # Updates come last, since Esc takes back only what is new.
        for number, plot in enumerate(sorted(plots, key=lambda each: each.root is not None)):
            seed, blockout = (first + number) % (MAX_SEED + 1), plot.blockout
            under = ground if ground and ground.is_under(blockout.location) else None
            pose = matrix_of(blockout.location, blockout.yaw, scale)
            steps = (
                _refill(plot, seed, scale, under)
                if plot.root
                else rise(placements, watched, seed, blockout, pose, under)
            )
            try:
                results.append((yield from relay(steps, lambda share, done=number: (done + share) / len(plots))))  # type: ignore[misc]
            except MansardError as error:
                if not plot.root:
                    raise
                faults.append(f"{plot.name}: {error}")
                continue
            filled.append((plot, plot.root or placements[-1].root.session_uid))
        if not results:
            raise MansardError("; ".join(faults))
    roots = with_ids(bpy.data.objects, [root for _, root in filled])
    for (plot, _), root in zip(filled, roots, strict=True):
        root[_SHAPE_KEY] = plot.digest
        for each in with_ids(bpy.data.objects, plot.objects):
            each[BUILDING_KEY], each.hide_render = root, True
            each.hide_set(True)
    if all(result.report.sound for result in results):
        select(roots)
    return results, faults


def show_blockouts(roots: Iterable[Any]) -> int:
    """Those of some buildings, selected and as wire, to be changed and filled again."""
    blockouts = blockouts_of(roots)
    for each in blockouts:
        each.hide_set(False)
        each.display_type, each.show_in_front = "WIRE", True
    select(blockouts)
    return len(blockouts)

"""Filling blockouts, and filling them again."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from math import radians
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.pipeline.generation import MAX_SEED
from ...engine.pipeline.results import EditSteps, Verdict
from ...engine.site.building import filling, usual_grid
from ...engine.site.ground import Ground
from ...engine.site.outlines import groups_of, mesh_outline, neighbours_of
from ...engine.site.plot import Neighbour
from ...engine.site.refilling import carried_over
from ...engine.steps import relay
from ..scene.building import SceneBuilding, select
from ..scene.editing import edit_in_scene
from ..scene.evaluated import Shape, joined_shapes
from ..scene.ground import chosen_ground
from ..scene.new_data import with_ids
from ..scene.piece_objects import MIRROR
from ..scene.placement import scale_for
from ..scene.shape_files import shapes_in
from ..ui.brief_fields import understood
from .generation import all_or_nothing, options_of, rise
from .plots import BUILDING_KEY, SHAPE_KEY, ScenePlot, blockouts_of, selected_plots


class Mesh(NamedTuple):
    """One building's share of a file's blockouts, in metres."""

    name: str
    shape: Shape
    neighbours: list[Neighbour]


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


def _matrix_of(location: Sequence[float], yaw: float, scale: float) -> Any:
    turn = Matrix.Rotation(-radians(yaw), 4, "Z") @ Matrix.Scale(scale, 4)
    return Matrix.Translation((MIRROR * scale * location).tolist()) @ turn


def _refill(
    plot: ScenePlot, root: int, seed: int, scale: float, ground: Ground | None
) -> Generator[float, None, Verdict]:
    poses = []

    def start(standing: SceneBuilding) -> EditSteps:
        old, frame, (prompt, options) = standing.building, standing.frame, options_of(bpy.context.scene)
        if plot.keeps_prompt:
            prompt, options = old.prompt or "", options | {"brief": old.brief}
        own_seed = (old.seed or 0) if plot.keeps_prompt else seed
        steps = filling(plot.blockout, prompt, own_seed, ground, **options)
        before = np.array(standing.root.matrix_world) @ frame

        def refilling() -> EditSteps:
            new = (yield from relay(steps, lambda progress: progress.fraction)).building
            after = np.array(_matrix_of(new.location, new.yaw, scale))
            poses.append(after @ np.linalg.inv(frame))
            shift = (np.linalg.inv(after) @ before)[:3, 3] * MIRROR * [1, 1, 0]
            same_look = (new.brief, own_seed) == (old.brief, old.seed)
            return carried_over(old, replace(new, kit=old.kit) if same_look else new, shift, same_look)

        return refilling()

    edit, _ = yield from edit_in_scene(with_ids(bpy.data.objects, [root])[0], start)
    with_ids(bpy.data.objects, [root])[0].matrix_world = Matrix(poses[0].tolist())
    return edit


def fill_selected(watched: bool) -> Generator[float, None, tuple[list[Verdict], list[str]]]:
    """A building for each selected blockout, which is then hidden. Returns what is wrong with those that have none."""
    scene: Any = bpy.context.scene
    settings, brief = scene.mansard, understood(scene).brief
    scale = scale_for(usual_grid(brief), settings.cell_size, scene.unit_settings.scale_length)
    plots, faults = selected_plots(scene, brief, 1 / scale)
    ground, first = chosen_ground(scene, 1 / scale), settings.seed
    del scene, settings

    results, filled = list[Verdict](), list[tuple[ScenePlot, int]]()
    with all_or_nothing() as placements:
        # Updates come last, since Esc takes back only what is new.
        for number, plot in enumerate(sorted(plots, key=lambda each: each.root is not None)):
            seed, blockout = (first + number) % (MAX_SEED + 1), plot.blockout
            under = ground if ground and ground.is_under(blockout.location) else None
            pose = _matrix_of(blockout.location, blockout.yaw, scale)
            steps = (
                _refill(plot, plot.root, seed, scale, under)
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
        root[SHAPE_KEY] = plot.digest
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

"""Objects as blockouts."""

from collections.abc import Generator, Sequence
from math import degrees, radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.graph import components
from ...engine.pipeline.blockout import measure_blockout, usual_size
from ...engine.pipeline.generation import MAX_SEED
from ...engine.pipeline.results import Result
from ...engine.steps import relay
from ..scene.building import ROOT_KEY, select
from ..scene.evaluated import Shape, cutters, joined_shapes, shapes_of
from ..scene.instancer import INSTANCER_KEY
from ..scene.mesh_import import has_shape, objects_in
from ..scene.piece_objects import CLASS_KEY, MIRROR
from ..scene.placement import scale_for
from ..ui.brief_fields import understood
from .generation import all_or_nothing, rise

NO_BLOCKOUT = "Select a mesh or a closed curve to fill"

_TOUCHING = 0.8  # metres of overlap that do not join two blockouts


def is_blockout(candidate: Any) -> bool:
    instanced = candidate.instance_collection.all_objects if candidate.instance_collection else ()
    ours = CLASS_KEY in candidate or INSTANCER_KEY in candidate or any(ROOT_KEY in each for each in instanced)
    return has_shape(candidate) and not ours


def _overlap(first: np.ndarray, second: np.ndarray, slack: float) -> bool:
    """Whether two sets of points overlap in plan, as seen along many directions."""
    angles = np.linspace(0, np.pi, 32, endpoint=False)
    a, b = (points[:, :2] @ [np.cos(angles), np.sin(angles)] for points in (first, second))
    return bool((np.minimum(a.max(axis=0), b.max(axis=0)) - np.maximum(a.min(axis=0), b.min(axis=0))).min() > slack)


def _groups(shapes: Sequence[Shape], slack: float) -> list[list[int]]:
    """Objects that overlap or are stacked make one building. Those that only touch make a terrace of several."""
    pairs = [(i, j) for i in range(len(shapes)) for j in range(i) if _overlap(shapes[i][0], shapes[j][0], slack)]
    labels = components(len(shapes), *np.array(pairs, int).reshape(-1, 2).T)
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]


def read_blockouts(path: Path, apart: bool) -> list[Shape]:
    """All that a file shows as one shape in metres, or grouped `apart` as in a scene."""
    with objects_in(path) as (objects, metres):
        shown = sorted(shapes_of(objects).items(), key=lambda item: item[0].name)
    if not (shapes := [shape._replace(vertices=shape.vertices * metres) for _, shape in shown]):
        raise MansardError(f"{path} holds no mesh that is shown")
    groups = _groups(shapes, _TOUCHING) if apart else [list(range(len(shapes)))]
    return [joined_shapes([shapes[index] for index in group]) for group in groups]


def fill_selected(watched: bool) -> Generator[float, None, list[Result]]:
    """A building for each selected blockout, which is then hidden."""
    scene: Any = bpy.context.scene
    settings = scene.mansard
    selected = set(filter(is_blockout, bpy.context.selected_objects or ()))
    if not (objects := sorted(selected - cutters(selected), key=lambda each: each.name)):
        raise MansardError(NO_BLOCKOUT)
    shown = shapes_of(objects)
    if empty := [each.name for each in objects if each not in shown]:
        raise MansardError(f"{empty[0]}: the blockout has no vertices")
    shapes = [shown[each] for each in objects]
    storeys, usual = usual_size(understood(scene).brief, settings.storeys)
    scale = scale_for(usual, settings.cell_size, scene.unit_settings.scale_length)
    plots = []
    for group in _groups(shapes, _TOUCHING * scale):
        vertices, triangles, edges = joined_shapes([shapes[index] for index in group])
        facing = -degrees(objects[group[0]].matrix_world.to_euler().z)
        try:
            blockout = measure_blockout(vertices / scale * MIRROR, triangles, edges, storeys, usual, facing)
        except MansardError as error:
            raise MansardError(f"{objects[group[0]].name}: {error}") from error
        turn = Matrix.Rotation(-radians(blockout.yaw), 4, "Z") @ Matrix.Scale(scale, 4)
        plots.append((blockout, Matrix.Translation((MIRROR * scale * blockout.location).tolist()) @ turn))
    seed, used = settings.seed, {each.session_uid for each in objects}
    del scene, settings, objects, selected, shown

    results = []
    with all_or_nothing() as placements:
        for number, (blockout, matrix) in enumerate(plots):
            steps = rise(placements, watched, (seed + number) % (MAX_SEED + 1), blockout, matrix)
            results.append((yield from relay(steps, lambda share, done=number: (done + share) / len(plots))))  # type: ignore[misc]
        roots = [placement.root for placement in placements]
    for each in bpy.context.view_layer.objects:  # type: ignore[union-attr]
        if each.session_uid in used:
            each.hide_set(True)
            each.hide_render = True
    if all(result.report.sound for result in results):
        select(roots)
    return results

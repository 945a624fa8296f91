"""Fitting the buildings of a scene to its ground."""

from collections.abc import Generator
from contextlib import suppress
from typing import Any

import bpy

from ...engine.errors import MansardError
from ...engine.pipeline.results import Edit, EditSteps
from ...engine.site.ground import Ground, NoGround
from ...engine.steps import relay
from ..scene.building import SceneBuilding, editable
from ..scene.editing import edit_in_scene
from ..scene.ground import NO_GROUND, fitting_at, ground_of, has_ground, pose_in_world
from ..scene.levelling import add_pad, remove_pad
from ..scene.new_data import with_ids


def fitting_in_scene(root: Any, ground: Ground) -> Generator[float, None, tuple[Edit, list[str]]]:
    """The ground is in the scene's units."""

    def start(standing: SceneBuilding) -> EditSteps:
        building = standing.building
        return fitting_at(
            building, pose_in_world(standing.root) @ standing.frame, ground, standing.locked[: len(building.pieces)]
        )

    return edit_in_scene(root, start)


def _level(roots: list[Any]) -> None:
    """All the pads go by the ground as it is without them."""
    scene: Any = bpy.context.scene
    standings = [editable(root) for root in roots]
    for root in roots:
        remove_pad(scene.mansard_ground, root)
    ground = ground_of(scene.mansard_ground, 1.0)
    for standing in standings:
        with suppress(NoGround):  # fitting it will say so
            add_pad(scene.mansard_ground, ground, standing)


def fitting_all(roots: list[Any], level: bool) -> Generator[float, None, tuple[int, list[str]]]:
    """To the scene's ground, which is first levelled if so asked. Returns how many were fitted, and what is wrong."""
    if not has_ground(bpy.context.scene):
        raise MansardError(NO_GROUND)
    if level:
        _level(roots)
    ground = ground_of(bpy.context.scene.mansard_ground, 1.0)  # type: ignore[union-attr]
    names, faults, fitted = {each.session_uid: each.name for each in roots}, [], 0
    del roots
    for number, (root, name) in enumerate(names.items()):
        try:
            steps = fitting_in_scene(with_ids(bpy.data.objects, [root])[0], ground)
            edit, _ = yield from relay(steps, lambda share, done=number: (done + share) / len(names))  # type: ignore[misc]
        except MansardError as error:
            if len(names) == 1:
                raise
            faults.append(f"skipped {name}: {error}")
        else:
            fitted += 1
            faults += [f"in {name}, {fault.message}" for fault in edit.report.faults[:1]]
    return fitted, faults

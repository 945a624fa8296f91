"""Fitting the buildings of a scene to its ground."""

from collections.abc import Generator
from typing import Any

from ...engine.pipeline.results import Edit, EditSteps
from ...engine.site.ground import Ground
from ..scene.building import SceneBuilding
from ..scene.editing import edit_in_scene
from ..scene.ground import fitting_at, pose_in_world


def fitting_in_scene(root: Any, ground: Ground) -> Generator[float, None, tuple[Edit, list[str]]]:
    """The ground is in the scene's units."""

    def start(standing: SceneBuilding) -> EditSteps:
        building = standing.building
        return fitting_at(
            building, pose_in_world(standing.root) @ standing.frame, ground, standing.locked[: len(building.pieces)]
        )

    return edit_in_scene(root, start)

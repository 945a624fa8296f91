"""Objects as the ground, and the buildings of a scene on it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.errors import MansardError
from ...engine.pipeline.results import EditSteps
from ...engine.site.fitting import fitting_to_ground
from ...engine.site.ground import Ground
from ...engine.site.outlines import Outline, building_outline
from ...engine.site.polygons import as_complex
from .building import BOUNDS_KEY, ROOT_KEY, root_of
from .evaluated import Shape, joined_shapes, shapes_of, transformed
from .mesh_import import has_shape
from .piece_objects import MIRROR
from .record import recorded
from .shape_files import shapes_in

NO_GROUND = "Choose a mesh as the Ground first"

_AROUND = 40.0  # metres of ground that are read round a building


def can_be_ground(candidate: Any) -> bool:
    return has_shape(candidate) and root_of(candidate) is None


def _ground(shapes: Iterable[Shape], metres: float, name: object) -> Ground:
    vertices, triangles, _ = joined_shapes(list(shapes))
    if not len(triangles):
        raise MansardError(f"The ground, {name}, has no face that is shown")
    return Ground(vertices * metres, triangles)


def ground_of(terrain: Any, metres: float | None = None) -> Ground:
    """As the scene shows it, with its modifiers. `metres` are those in a unit, if not the scene's."""
    return _ground(shapes_of([terrain]).values(), metres or bpy.context.scene.unit_settings.scale_length, terrain.name)  # type: ignore[union-attr]


def read_ground(path: Path | str) -> Ground:
    """All that a file shows. For commands alone, since a .blend file is opened."""
    return _ground(shapes_in(Path(path)).values(), 1, path)


def has_ground(scene: Any) -> bool:
    """The panel still holds an object that has been deleted."""
    terrain = scene.mansard_ground
    return terrain is not None and scene.objects.get(terrain.name) == terrain


def chosen_ground(scene: Any, metres: float | None = None) -> Ground | None:
    return ground_of(scene.mansard_ground, metres) if has_ground(scene) else None


def pose_in_world(root: Any) -> np.ndarray:
    """`matrix_world` is stale until the scene is next evaluated."""
    return np.array(root.matrix_world if root.parent or root.constraints else root.matrix_basis)


def seen_from(ground: Ground, matrix: np.ndarray, building: Building) -> Ground:
    """The part that is near a building, in its own frame, however that is turned, scaled or mirrored."""
    centres = building.grid.centres(building.pieces) * MIRROR
    reach = np.abs(centres[:, :2]).max() + _AROUND
    corners = transformed(reach * np.array([(-1, -1, 0), (1, -1, 0), (-1, 1, 0), (1, 1, 0)]), matrix)
    near = ground.near(corners[:, :2])
    return Ground(transformed(near.vertices, np.linalg.inv(matrix)), near.triangles)


def fitting_at(building: Building, matrix: np.ndarray, ground: Ground, locked: Any = None) -> EditSteps:
    """For a building whose frame is `matrix` in the ground's. Its location rises by as much as that frame has to."""
    local, (x, y, z) = replace(building, location=(0, 0, 0), yaw=0), building.location
    edit = yield from fitting_to_ground(local, seen_from(ground, matrix, building), locked=locked)
    return replace(
        edit, building=replace(edit.building, location=(x, y, z + edit.building.location[2]), yaw=building.yaw)
    )


def outlines_in(scene: Any, metres: float, without: Iterable[Any] = ()) -> list[Outline]:
    """Of its buildings, with so many metres to a unit."""
    found, skipped = [], set(without)
    for root in (each for each in scene.objects if ROOT_KEY in each and BOUNDS_KEY in each and each not in skipped):
        own, matrix = building_outline(recorded(root)), np.diag([metres] * 3 + [1]) @ pose_in_world(root)
        points = (transformed(np.column_stack([ring.real, -ring.imag, 0 * ring.real]), matrix) for ring in own.rings)
        rings = [as_complex(ring).conj()[:: 1 if np.linalg.det(matrix[:2, :2]) > 0 else -1] for ring in points]
        found.append(Outline(rings, matrix[2, 3], matrix[2, 3] + own.eaves * matrix[2, 2]))
    return found

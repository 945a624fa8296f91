"""Furnishing and emptying the rooms of a building in a scene."""

from collections.abc import Callable, Collection, Generator
from typing import Any

import numpy as np

from ...engine.furnishing import IS_FURNITURE
from ...engine.restyling.furniture import refurnished
from .building import SceneBuilding, editable
from .changing import change_to, changing
from .evaluated import transformed
from .piece_objects import CLASS_KEY, MIRROR

_LARGEST_PROP = 8  # metres; anything larger, such as terrain, is in no room


def _props(standing: SceneBuilding) -> np.ndarray:
    """(n, 2, 3) corners, in the grid's metres, of the artist's own meshes in its scene."""
    scene = next(iter(standing.root.users_scene), None)
    own = [each for each in (scene.objects if scene else ()) if each.type == "MESH" and CLASS_KEY not in each]
    inverse = np.linalg.pinv(np.array(standing.root.matrix_world) @ standing.frame)
    corners = [
        transformed(np.array(each.bound_box), inverse @ np.array(each.matrix_world))
        for each in own
        if not each.hide_viewport
    ]
    points = np.reshape(corners, (-1, 8, 3)) * MIRROR
    boxes = np.stack([points.min(axis=1), points.max(axis=1)], axis=1)
    return boxes[np.ptp(boxes, axis=1).max(axis=1, initial=0) < _LARGEST_PROP]


def furnishing(
    root: Any, rooms_in: Callable[[SceneBuilding], Collection[int]], density: float | None = None
) -> Generator[None, None, tuple[int, int, int]]:
    """As `refurnished`. Returns how many items are new, how many went, and how many of those were set aside."""
    standing = editable(root)
    del root
    before, first = standing.building, len(standing.building.pieces)
    locked = before.dressing[standing.locked[first:] & IS_FURNITURE[before.dressing.classes]]
    after = refurnished(before, rooms_in(standing), density, locked, _props(standing))
    change = change_to(standing, after, standing.kit)
    change = change._replace(restyled=np.zeros_like(change.restyled))
    (changed,) = yield from changing([standing], lambda _: change)
    added = int((change.sources < 0).sum())
    return added, len(before.dressing) + added - len(after.dressing), changed.set_aside

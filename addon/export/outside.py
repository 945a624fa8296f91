"""What can be seen of a building from outside it."""

from itertools import compress
from typing import Any

import numpy as np

from ...engine.catalogue import CELL, IS_DRESSING, Tag, tagged
from ...engine.soundness.air import Air
from ...engine.soundness.surfaces import Surfaces
from ..scene.building import SceneBuilding
from ..scene.evaluated import transformed

_ABOUT = CELL // 4 * np.vstack([np.eye(3, dtype=int), -np.eye(3, dtype=int)])
_ALWAYS_SEEN = IS_DRESSING & ~tagged(Tag.FURNITURE | Tag.LEAF)


def seen_from_outside(standing: SceneBuilding, props: list[Any]) -> list[Any]:
    """Its pieces and doors that outside air touches, its dressing, and the props with a corner in that air."""
    pieces, items = standing.building.pieces, standing.items
    if not pieces.is_square.any():
        return standing.objects + props
    surfaces = Surfaces(pieces)
    air, low, high = Air(surfaces), surfaces.positions.min(axis=0) - CELL, surfaces.positions.max(axis=0) + CELL

    def any_outside(points: np.ndarray) -> np.ndarray:
        points = (points - surfaces.origin).round().astype(int).clip(low, high)
        points[..., 2] = points[..., 2].clip(min=0)
        return air.is_outside(points).any(axis=1)

    seen = any_outside(items.positions[:, None] + _ABOUT) | ~items.is_square | _ALWAYS_SEEN[items.classes]
    seen &= ~tagged(Tag.FURNITURE)[items.classes]
    boxes = [transformed(np.array(each.bound_box), np.array(each.matrix_world)) for each in props]
    corners = standing.in_file_frame(np.reshape(boxes, (-1, 8, 3)))
    return [*compress(standing.objects, seen), *compress(props, any_outside(corners))]

"""Collision for a class whose builder gives none."""

import numpy as np

from ...engine.catalogue import Tag
from .masonry import fitted, wall_hulls
from .mesh import corners_of
from .spec import Spec


def surface_hulls(spec: Spec) -> list[np.ndarray]:
    """The class's surface, as thick as a wall or a slab."""
    if Tag.LADDER in spec.entry.tags or not spec.entry.surface:
        return []
    if Tag.DOOR in spec.entry.tags:
        return wall_hulls(spec, fitted(spec, spec.style.gate if spec.entry.span > 1 else spec.style.door), spec.face)
    thickness = spec.half * spec.is_thin if spec.is_thin.any() else (0, 0, spec.size.slab / 2)
    offsets = corners_of(*((-half, half) for half in thickness))
    scale = np.divide(spec.half, spec.entry.half_extents) * ~spec.is_thin
    return [np.unique(((polygon * scale)[:, None] + offsets).reshape(-1, 3), axis=0) for polygon in spec.entry.surface]

"""Convex collision shapes for each piece class, with doorways left open and stairs as ramps."""

from functools import lru_cache

import numpy as np

from ..engine.building.grid import Size
from ..engine.conditions.damage import NO_DAMAGE, Damage
from ..engine.shaping.bend import NO_BEND, Bend
from . import HOUSE_CELL, Kit
from .bending import bent_hulls
from .builders import built
from .builders.mesh import corners_of


@lru_cache(maxsize=4096)
def hulls_of(
    kit: Kit,
    class_name: str,
    size: Size = HOUSE_CELL,
    variant: int = 0,
    bend: Bend = NO_BEND,
    damage: Damage = NO_DAMAGE,
) -> list[np.ndarray]:
    """The corners of each convex part, in metres and Blender's frame, about the centre of the class's box."""
    return bent_hulls(built(kit.style, class_name, variant, size, bend, damage))


def _joined(boxes: np.ndarray, axis: int) -> np.ndarray:
    """Of (n, 2, 3) boxes: those that follow each other along an axis, with one cross-section, become one."""
    sections = np.delete(boxes, axis, axis=2).reshape(-1, 4)
    order = np.lexsort((boxes[:, 0, axis], *sections.T))
    boxes, sections = boxes[order], sections[order]
    starts = np.flatnonzero(
        np.append(True, (sections[1:] != sections[:-1]).any(axis=1) | (boxes[1:, 0, axis] > boxes[:-1, 1, axis]))
    )
    return np.stack([boxes[starts, 0], np.maximum.reduceat(boxes[:, 1], starts)], axis=1)


def fewer_hulls(hulls: list[np.ndarray]) -> list[np.ndarray]:
    """The same solid, with rows of upright boxes merged."""
    hulls = [hull.round(3) for hull in hulls]
    is_box = [len(hull) == 8 and ((hull == hull.min(0)) | (hull == hull.max(0))).all() for hull in hulls]
    boxes = np.array([(hull.min(0), hull.max(0)) for hull, boxed in zip(hulls, is_box, strict=True) if boxed])
    for axis in range(3 if len(boxes) else 0):
        boxes = _joined(boxes, axis)
    return [corners_of(*box.T) for box in boxes] + [
        hull for hull, boxed in zip(hulls, is_box, strict=True) if not boxed
    ]

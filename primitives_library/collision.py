"""Convex collision shapes for each piece class, with doorways left open and stairs as ramps."""

from functools import lru_cache

import numpy as np

from ..engine.building.grid import Size
from ..engine.catalogue import CLASS_INDEX, IS_DRESSING, PLACES
from ..engine.conditions.damage import NO_DAMAGE, Damage
from ..engine.shaping.bend import NO_BEND, Bend
from . import HOUSE_CELL, Kit
from .bending import bent_hulls
from .builders import built
from .builders.mesh import corners_of

_STANDS = (PLACES == "floor") & IS_DRESSING
# Metres. A navigation mesh leads over a ledge of such a height, and a character that cannot jump stops at it.
_LEDGE = 0.06, 0.3


def _bevelled(hull: np.ndarray, foot: float) -> np.ndarray:
    """A low one spreads at its foot into a ramp."""
    height = hull[:, 2].max() - foot
    if not _LEDGE[0] < height < _LEDGE[1]:
        return hull
    skirt = corners_of((-1.5 * height, 1.5 * height), (-1.5 * height, 1.5 * height), (0, 0))[::2]
    return np.vstack([hull, (hull[hull[:, 2] < foot + 0.01, None] + skirt).reshape(-1, 3)])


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
    if bend.trimmed:  # in the middle of a round floor a stair's ramps stay whole, since cutting would steepen them
        bend = bend._replace(corners=tuple(corner for corner in bend.corners if np.hypot(corner[0], corner[1]) > 0.01))
    builder = built(kit.style, class_name, variant, size, bend, damage)
    if builder.hulls and _STANDS[CLASS_INDEX[class_name]]:
        foot = min(hull[:, 2].min() for hull in builder.hulls)
        builder.hulls = [_bevelled(hull, foot) for hull in builder.hulls]
    return bent_hulls(builder)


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

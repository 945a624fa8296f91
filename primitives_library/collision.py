"""Convex collision shapes for each piece class, with doorways left open and stairs as ramps."""

from functools import lru_cache

import numpy as np

from ..engine.building.grid import Size
from ..engine.catalogue import Tag
from ..engine.conditions.damage import NO_DAMAGE, Damage
from ..engine.shaping.bend import NO_BEND, Bend
from . import HOUSE_CELL, Kit
from .builders import built
from .builders.masonry import fitted, wall_hulls
from .builders.mesh import corners_of
from .builders.spec import Spec


def _from_catalogue(spec: Spec) -> list[np.ndarray]:
    """The class's surface, as thick as a wall or a slab."""
    if Tag.LADDER in spec.entry.tags:
        return []
    if Tag.DOOR in spec.entry.tags:
        return wall_hulls(spec, fitted(spec, spec.style.gate if spec.entry.span > 1 else spec.style.door), spec.face)
    thickness = spec.half * spec.is_thin if spec.is_thin.any() else (0, 0, spec.size.slab / 2)
    offsets = corners_of(*((-half, half) for half in thickness))
    scale = np.divide(spec.half, spec.entry.half_extents) * ~spec.is_thin
    return [np.unique(((polygon * scale)[:, None] + offsets).reshape(-1, 3), axis=0) for polygon in spec.entry.surface]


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
    mesh = built(kit.style, class_name, variant, size, bend, damage)
    if not mesh.hulls:
        mesh.turn, mesh.rise = 0, 0
        mesh.collide(*_from_catalogue(mesh.spec))
    return mesh.hulls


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

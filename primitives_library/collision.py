"""Convex collision shapes for each piece class, with doorways left open and stairs as ramps."""

from functools import cache
from itertools import product

import numpy as np

from ..engine.catalogue import CLASS_INDEX, HALF_EXTENTS, IS_ROOF, IS_STAIR, PIECE_CLASSES

_THICKNESS = 0.2
# Game engines stop walking at about 45 degrees, so a steep flight's ramp starts this far out on its landing.
_RAMP_LEAD = 0.5

Span = tuple[float, float]


def _box(x: Span, y: Span, z: Span) -> np.ndarray:
    return np.array(list(product(x, y, z)), float)


def _doorway(half_length: float, half_width: float) -> list[np.ndarray]:
    x = (-_THICKNESS, _THICKNESS)
    jambs = [_box(x, span, (-2, 2)) for span in ((-half_length, -half_width), (half_width, half_length))]
    return [*jambs, _box(x, (-half_width, half_width), (1.1, 2))]


_SPECIAL = {
    "door": _doorway(2, 0.8),
    "wide_door": _doorway(4, 1.55),
    "straight_ladder": [],
    "railing": [_box((-0.1, 0.1), (-2, 2), (-0.5, 0.75))],
    "inverted_right_angle_wall": [_box((-0.3, 0.3), (-2, -1.65), (-2, 2)), _box((-0.2, 0.2), (-1.65, 2), (1.35, 2))],
    "balcony": [
        _box((-1, 0.65), (-1.7, 1.7), (-1.02, -0.8)),
        _box((0.5, 0.65), (-1.7, 1.7), (-0.8, 0.25)),
        *(_box((-1, 0.5), span, (-0.8, 0.25)) for span in ((-1.7, -1.55), (1.55, 1.7))),
    ],
}


@cache
def hulls_of(class_name: str) -> list[np.ndarray]:
    """The corners of each convex part, in metres and Blender's frame, about the piece's centre."""
    index = CLASS_INDEX[class_name]
    halves = HALF_EXTENTS[index] / 100
    if class_name in _SPECIAL:
        hulls = _SPECIAL[class_name]
    elif IS_STAIR[index]:
        run, _, rise = halves
        ends = ((-run - _RAMP_LEAD * (rise == run), -rise), (run, rise))
        hulls = [np.array([(x, y, z + lift) for x, z in ends for y in (-2, 2) for lift in (-_THICKNESS, _THICKNESS)])]
    elif IS_ROOF[index] or len(PIECE_CLASSES[index].surface[0]) == 3:
        across = np.array([0, 0, _THICKNESS] if IS_ROOF[index] else [_THICKNESS, 0, 0])
        polygons = [np.array(polygon) / 100 for polygon in PIECE_CLASSES[index].surface]
        hulls = [np.vstack([polygon - across, polygon + across]) for polygon in polygons]
    else:
        hulls = [_box(*((-half, half) for half in halves))]
    return [hull * [1, -1, 1] for hull in hulls]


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
    return [_box(*box.T) for box in boxes] + [hull for hull, boxed in zip(hulls, is_box, strict=True) if not boxed]

"""Dropping the faces of an item of furniture that nobody sees."""

from itertools import compress

import numpy as np

from ..mesh import Solid, corners_of

_FLUSH = 0.0005
_LARGE = 1.2  # metres, every way
_BULKY = 0.36  # metres: the length of what is part of the furniture, and does not just stand on it
_LEAST_FACE = 0.09  # square metres, in low detail


def _bounds(solids: list[Solid]) -> np.ndarray:
    """(solids, 2, 3)."""
    points, starts = (
        np.concatenate([each.points for each in solids]),
        np.cumsum([0, *(len(each.points) for each in solids[:-1])]),
    )
    return np.stack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)], axis=1)


def bulk_of(solids: list[Solid]) -> np.ndarray:
    """The corners of a box round an item, less the small things on top of it. A large, tall one narrows as it does."""
    bounds = _bounds(solids)
    bulky = (np.ptp(bounds, axis=1).max(axis=1) >= _BULKY) | (bounds[:, 0, 2] < 0.1)
    box = corners_of(*zip(bounds[bulky, 0].min(axis=0), bounds[bulky, 1].max(axis=0), strict=True))
    if np.ptp(box, axis=0).min() < _LARGE:
        return box
    highest = bounds[bulky][bounds[bulky, 1, 2].argmax()]
    return np.vstack([np.minimum(box, (np.inf, np.inf, box[:, 2].max() / 2)), corners_of(*highest.T)])


def trimmed(solids: list[Solid], stands: bool, detailed: bool) -> list[Solid]:
    """Less the faces on the floor or within a box. Low detail also loses small faces, and those that look down."""
    bounds, counts = _bounds(solids), [len(solid.faces) for solid in solids]
    owners = np.repeat(np.arange(len(solids)), counts)
    sizes = np.array([len(face) for solid in solids for face in solid.faces])
    points = np.concatenate([solid.points[[corner for face in solid.faces for corner in face]] for solid in solids])
    starts, following = np.cumsum(sizes) - sizes, np.arange(1, len(points) + 1)
    following[starts + sizes - 1] = starts
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    normals = np.add.reduceat(np.cross(points, points[following]), starts) / 2
    areas = np.linalg.norm(normals, axis=1)

    on_bounds = np.isclose(points[:, None], bounds[owners.repeat(sizes)]).any(axis=1).all(axis=1)
    boxes = np.flatnonzero((np.equal(counts, 6)) & (np.bincount(owners.repeat(sizes), on_bounds) == 24))
    within = ((low[:, None] > bounds[boxes, 0] - _FLUSH) & (high[:, None] < bounds[boxes, 1] + _FLUSH)).all(axis=2)
    looks_down = normals[:, 2] < -0.99 * areas
    hidden = (within & (owners[:, None] != boxes)).any(axis=1) | (areas < 1e-7)
    # Nobody looks up at what is lower than a table.
    hidden |= looks_down & stands & (high[:, 2] < (0.8 if detailed else np.inf))
    if not detailed:
        hidden |= areas < min(_LEAST_FACE, areas[~hidden].max() / 3)
    seen = np.split(~hidden, np.cumsum(counts)[:-1])
    return [
        solid._replace(faces=list(compress(solid.faces, own)))
        for solid, own in zip(solids, seen, strict=True)
        if own.any()
    ]

"""What may be retopologised: a mesh or a point cloud, within limits."""

import numpy as np

from ..errors import MansardError
from .shapes import Cloud, Mesh, length, unit

Source = Mesh | Cloud

MAX_ELEMENTS = 4_000_000
NO_AREA = "The input has no area, so there is no surface to remesh"

_LARGEST_COORDINATE = 1e30
_FEWEST_POINTS = 500


def checked(source: Source) -> Source:
    """A cloud's normals are of unit length, or there are none. Raises MansardError for what cannot be remeshed."""
    points, second = np.asarray(source[0], float), np.asarray(source[1])
    what, count = ("triangles", len(second)) if isinstance(source, Mesh) else ("points", len(points))
    if not count:
        raise MansardError(f"There is nothing to retopologise: the input has no {what}")
    if count > MAX_ELEMENTS:
        raise MansardError(f"The input has {count:,} {what}, over the limit of {MAX_ELEMENTS:,}; thin it first")
    if points.shape[1:] != (3,) or second.shape[1:] != (3,):
        raise MansardError("Points, normals and triangles must come in rows of three")
    if not (np.isfinite(points).all() and np.isfinite(second).all()):
        raise MansardError("The input has coordinates that are not finite numbers")
    if np.abs(points).max(initial=0) > _LARGEST_COORDINATE:
        raise MansardError("The input has coordinates too large to work with; scale it down")
    if isinstance(source, Mesh):
        if second.dtype.kind not in "iu" or second.min() < 0 or second.max() >= len(points):
            raise MansardError("The input has triangles whose vertices do not exist")
        return Mesh(points, second.astype(np.int64)).only()
    if count < _FEWEST_POINTS:
        raise MansardError(f"A point cloud needs at least {_FEWEST_POINTS} points")
    if len(second) not in (0, count):
        raise MansardError("A point cloud needs a normal for each point, or none at all")
    has_normal = length(second) > 0
    return Cloud(points, unit(second)).only(has_normal) if has_normal.sum() > 0.9 * count else Cloud(points)

"""The level pad that a building would be given, if the artist lets the ground be changed."""

import numpy as np

from ..building.file import Building
from .footprint import corners_of
from .ground import Ground, NoGround
from .land import Site
from .platform import Platform
from .polygons import as_pairs
from .siting import points_under

_APRON = 1.5  # metres of level ground round it


def pad_for(building: Building, ground: Ground) -> tuple[np.ndarray, float]:
    """(n, 4, 3) quads along the file's axes, and how far beyond them the ground has to be level.

    The ground is in the building's own frame. Only its vertices move, so the margin takes in every face under a wall.
    """
    platform = Platform(building, Site())
    under = as_pairs(points_under(platform).conj())
    if np.isnan(heights := ground.heights(under)).all():
        raise NoGround
    corners = ground.vertices[ground.triangles[np.unique(ground.hits(under).triangles)], :2]
    longest = float(np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).max())
    quads = as_pairs(corners_of(platform.vertices)[platform.deck | platform.floored])
    return np.insert(quads, 2, np.nanmedian(heights), axis=2), _APRON + longest

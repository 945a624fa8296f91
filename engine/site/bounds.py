"""The room that a building's dressing may take: its own side of each boundary, clear of its steps."""

from collections.abc import Callable, Sequence

import numpy as np

from ..building.file import Building
from .groundworks import Groundworks
from .land import site_of
from .platform import Platform
from .polygons import Segments, as_complex

_SHARES = np.indices((4, 4)).reshape(2, -1).T / 3
_SLACK = 0.05  # metres
_OVER_THE_STEPS = 1.0  # metres above the floor, from which a thing on a wall is in nobody's way


def allowed(platform: Platform, steps: Sequence[Segments], boxes: np.ndarray) -> np.ndarray:
    """Whether each of (n, 2, 3) boxes, by two corners in metres, is nearer to the building than to any neighbour."""
    grid, site = platform.grid, platform.site
    low, high = boxes.min(axis=1), boxes.max(axis=1)
    moved = low[:, :2] + grid.pushes_at(grid.to_units((low + high) / 2))
    points = as_complex(moved[:, None] + (high - low)[:, None, :2] * _SHARES)
    free = np.ones(len(boxes), bool)
    for plan in steps:
        free &= ~plan.contains(points).any(axis=1) | (low[:, 2] > platform.height + _OVER_THE_STEPS)
    if site.neighbours:
        own = platform.outline(platform.floored).distances(points) - grid.wall / 2
        free &= (site.clearances(points, buildings_only=True) > own.clip(min=0) - _SLACK).all(axis=1)
        free &= (site.clearances(points) > -_SLACK).all(axis=1) | (low[:, 2] > platform.height + 2)
    return free


def bounds_of(building: Building) -> Callable[[np.ndarray], np.ndarray] | None:
    """`allowed` for a building, unless it has no site."""
    if not (site := site_of(building)):
        return None
    works = Groundworks(building, site, site.land) if site.land else None
    platform, steps = (works.platform, works.ways[0].plans) if works else (Platform(building, site), [])
    return lambda boxes: allowed(platform, steps, boxes)

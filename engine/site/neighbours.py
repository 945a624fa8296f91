"""Party walls: keeping clear of the neighbours, and which sides are blind."""

from collections.abc import Sequence

import numpy as np

from ..massing import FRONT
from ..massing.window import beside
from .footprint import Footprint, cells_at_vertices, rim_of
from .land import Site
from .polygons import Segments

_BLIND_GAP = 1.0  # metres to a neighbour, within which a wall has no openings
_ROOF_ALLOWANCE = 2.5  # over a neighbour's eaves
_NEAR, _TOUCHING = 0.6, 0.004


def _gaps_ahead(site: Site, walls: Segments, face: float, shares: Sequence[float]) -> np.ndarray:
    """(neighbours, walls, shares): from points on each wall's face, straight out to each neighbour."""
    outward = walls.outward[:, None].repeat(len(shares), axis=1)
    points = walls.along(shares) + face * outward
    return np.reshape([outline.ahead(points, outward) for outline in site.outlines], (-1, *points.shape))


def kept_clear(footprint: Footprint, outline: Segments, site: Site, face: float) -> Footprint:
    """With each wall drawn back that would stand in a neighbour, or beyond its own outline close to one."""
    x, y, turn = np.nonzero(rim_of(footprint.covered))
    # The vertices at the ends of each side of a cell.
    ends = [(x + np.array([1, 0, 0, 1])[n % 4], y + np.array([1, 1, 0, 0])[n % 4]) for n in (turn - 1, turn)]
    meeting, shares = cells_at_vertices(footprint.covered), np.linspace(0, 1, 13)
    for _ in range(6):
        walls = footprint.walls
        # At a convex corner the face runs on past the end of the wall.
        past = [walls.vectors / np.abs(walls.vectors) * face * (2 - meeting[end]).clip(-1, 1) for end in ends]
        points = Segments(walls.starts - past[0], walls.ends + past[1]).along(shares) + face * walls.outward[:, None]
        clearances = site.clearances(points, buildings_only=True)
        depths = np.maximum(-clearances, np.where(clearances < _NEAR, outline.distances(points), 0))
        if depths.max() < _TOUCHING:
            break
        # Each end gives way as far as the half of the wall that is nearer to it has to.
        moves = np.zeros((4, *meeting.shape), complex)
        for end, half in zip(ends, (depths[:, :7], depths[:, 6:]), strict=True):
            needed = -walls.outward * half.max(axis=1).clip(min=0) * (depths.max(axis=1) >= _TOUCHING)
            further = np.abs(needed) > np.abs(moves[turn, *end])
            moves[turn[further], end[0][further], end[1][further]] = needed[further]
        footprint = Footprint(footprint.xs, footprint.ys, footprint.covered, (footprint.pushes + moves.sum(0)).round(3))
    return footprint


def heights_next_door(footprint: Footprint, site: Site, face: float) -> np.ndarray:
    """For each column beside a party wall, the metres up to which that is blind. One wall is always left for a door."""
    rim, found = rim_of(footprint.covered), np.zeros(footprint.covered.shape)
    gaps = _gaps_ahead(site, footprint.walls, face, (0.2, 0.5, 0.8)).min(axis=2)
    heights = np.array([each.height and each.height + _ROOF_ALLOWANCE for each in site.neighbours])
    blind = np.zeros(rim.shape)
    blind[rim] = np.max((gaps < _BLIND_GAP) * heights.clip(max=1e6)[:, None], axis=0, initial=0)
    if blind[rim].all():
        blind[..., FRONT] = 0
    for turn in range(4):
        found = np.maximum(found, beside(blind[..., turn], turn + 2))
    return found

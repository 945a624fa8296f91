"""Triangles seen from one side, as pixels: for measuring meshes, and for pictures of them."""

from typing import NamedTuple

import numpy as np

_HAIR = 1e-4  # pixels, by which a triangle is grown so that none falls between two


class Raster(NamedTuple):
    """Each is (across, up)."""

    depths: np.ndarray  # of what is nearest to the eye, which is the greatest; -inf where there is nothing
    triangles: np.ndarray  # its index, or -1

    @property
    def filled(self) -> np.ndarray:
        return self.triangles >= 0


def _runs(firsts: np.ndarray, lasts: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
    """Each whole number within each range and below `size`, with the index of its range."""
    firsts = np.ceil(firsts - _HAIR).clip(0, size).astype(int)
    counts = (np.floor(lasts + _HAIR).clip(-1, size - 1).astype(int) + 1 - firsts).clip(min=0)
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) - (counts.cumsum() - counts - firsts)[which]


def raster(points: np.ndarray, low: np.ndarray, high: np.ndarray, size: int, farthest: float = -np.inf) -> Raster:
    """Of (n, 3, 3) corners, as across, up and toward the eye, in a window from `low` to `high`."""
    points = points.astype(float)
    points[..., :2] = (points[..., :2] - low) / np.maximum(np.subtract(high, low), 1e-9) * size - 0.5
    normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
    facing = np.flatnonzero(np.abs(normals[:, 2]) > 1e-6)
    points, slopes = points[facing], -normals[facing, :2] / normals[facing, 2:]

    own, rows = _runs(points[..., 1].min(axis=1), points[..., 1].max(axis=1), size)
    starts, ends = points[own, :, :2], np.roll(points[own, :, :2], 1, axis=1)
    rises = ends[..., 1] - starts[..., 1]
    shares = (rows[:, None] - starts[..., 1]) / np.where(rises == 0, np.inf, rises)
    crosses = (np.minimum(starts, ends)[..., 1] - _HAIR <= rows[:, None]) & (
        rows[:, None] <= np.maximum(starts, ends)[..., 1] + _HAIR
    )
    crossings = starts[..., 0] + shares.clip(0, 1) * (ends - starts)[..., 0]
    line, columns = _runs(
        np.where(crosses, crossings, size).min(axis=1), np.where(crosses, crossings, -1).max(axis=1), size
    )

    first = points[own, 0]
    at_column_0 = first[:, 2] + slopes[own, 1] * (rows - first[:, 1]) - slopes[own, 0] * first[:, 0]
    depth, pixel = at_column_0[line] + slopes[own, 0][line] * columns, columns * size + rows[line]
    depth[depth <= farthest] = -np.inf
    depths, triangles = np.full(size * size, -np.inf), np.full(size * size, -1)
    np.maximum.at(depths, pixel, depth)
    nearest = np.flatnonzero((depth == depths[pixel]) & np.isfinite(depth))
    triangles[pixel[nearest]] = facing[own[line[nearest]]]
    return Raster(depths.reshape(size, size), triangles.reshape(size, size))

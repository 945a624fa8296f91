"""Triangles seen from one side, as pixels: for measuring meshes, and for pictures of them."""

from typing import NamedTuple

import numpy as np

_AT_ONCE = 1_500_000  # pixels of the triangles' boxes


class Raster(NamedTuple):
    """Each is (across, up)."""

    depths: np.ndarray  # of what is nearest to the eye, which is the greatest; -inf where there is nothing
    triangles: np.ndarray  # its index, or -1

    @property
    def filled(self) -> np.ndarray:
        return self.triangles >= 0


def _fragments(points: np.ndarray, lows: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, ...]:
    """The triangle, column, row and depth of each pixel's centre that one of them covers."""
    counts = sizes.prod(axis=1)
    which = np.repeat(np.arange(len(points)), counts)
    row, column = np.divmod(np.arange(len(which)) - np.repeat(counts.cumsum() - counts, counts), sizes[which, 0])
    column, row = column + lows[which, 0], row + lows[which, 1]
    x, y = points[which, :, 0] - column[:, None], points[which, :, 1] - row[:, None]
    weights = x[:, [1, 2, 0]] * y[:, [2, 0, 1]] - x[:, [2, 0, 1]] * y[:, [1, 2, 0]]
    areas = weights.sum(axis=1, keepdims=True)
    weights = weights / np.where(areas == 0, 1, areas)
    inside = (weights > -1e-6).all(axis=1) & (np.abs(areas[:, 0]) > 1e-9)
    return which[inside], column[inside], row[inside], (weights * points[which, :, 2]).sum(axis=1)[inside]


def raster(points: np.ndarray, low: np.ndarray, high: np.ndarray, size: int, farthest: float = -np.inf) -> Raster:
    """Of (n, 3, 3) corners, as across, up and toward the eye, in a window from `low` to `high`."""
    points = points.astype(float)
    points[..., :2] = (points[..., :2] - low) / np.maximum(np.subtract(high, low), 1e-9) * size - 0.5
    lows = np.ceil(points[..., :2].min(axis=1)).clip(0, size).astype(int)
    sizes = (np.floor(points[..., :2].max(axis=1)).clip(-1, size - 1).astype(int) + 1 - lows).clip(min=0)
    seen = np.flatnonzero(sizes.all(axis=1))
    depths, triangles = np.full((size, size), -np.inf), np.full((size, size), -1)
    batches = sizes[seen].prod(axis=1).cumsum() // _AT_ONCE
    for some in np.split(seen, np.flatnonzero(np.diff(batches)) + 1):
        which, column, row, depth = _fragments(points[some], lows[some], sizes[some])
        order = np.flatnonzero(depth > np.maximum(depths[column, row], farthest))
        order = order[depth[order].argsort()]
        depths[column[order], row[order]], triangles[column[order], row[order]] = depth[order], some[which[order]]
    return Raster(depths, triangles)

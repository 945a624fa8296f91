"""Any mesh, as heights over points in plan."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..building.file import MAX_LOCATION
from ..errors import MansardError

_MOST_PAIRS = 40_000_000  # of a point and a triangle that it may lie in
_SEAM = 1e-9  # so that a point on an edge falls through neither of its triangles


class NoGround(MansardError):
    def __init__(self) -> None:
        super().__init__("There is no ground under the building. Move it over the ground's mesh")


class Hits(NamedTuple):
    """Where upright lines through some points meet a mesh."""

    points: np.ndarray
    triangles: np.ndarray
    heights: np.ndarray


def spans(starts: np.ndarray, stops: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All the members of some ranges, each with the number of its range."""
    counts = (stops - starts).clip(min=0)
    if counts.sum() > _MOST_PAIRS:
        raise MansardError("The mesh has too many large faces on top of each other")
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts - starts)[owners]


def checked_mesh(name: str, vertices: Any, *faces: tuple[Any, int]) -> list[np.ndarray]:
    """As arrays. Each of `faces` is some rows of vertex numbers, and the length of a row."""
    try:
        points = np.asarray(vertices, float).reshape(-1, 3)
        rows = [np.asarray(each, int).reshape(-1, length) for each, length in faces]
    except (ValueError, TypeError) as error:
        raise MansardError(f"The {name} is not a mesh of vertices and triangles: {error}") from error
    if any(each.size and not 0 <= each.min() <= each.max() < len(points) for each in rows):
        raise MansardError(f"The {name} is not a mesh of vertices and triangles: a face has a vertex that is missing")
    if not (np.abs(points) < MAX_LOCATION).all():
        raise MansardError(
            f"The {name} has a vertex that is not a finite number within {MAX_LOCATION:,} m of the origin"
        )
    return [points, *rows]


class Ground:
    """A mesh in metres, with z up. It need not be closed or joined. Where it has layers, the highest is the ground."""

    def __init__(self, vertices: Any, triangles: Any) -> None:
        self.vertices, self.triangles = checked_mesh("ground", vertices, (triangles, 3))
        if not len(self.triangles):
            raise MansardError("The ground has no faces")

    @cached_property
    def _bounds(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For x and y, each triangle's least and greatest."""
        corners = (np.ascontiguousarray(self.vertices[:, axis])[self.triangles.T] for axis in (0, 1))
        return [(each.min(axis=0), each.max(axis=0)) for each in corners]

    def _reaching(self, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        (left, right), (near, far) = self._bounds
        across = np.flatnonzero((right >= low[0]) & (left <= high[0]))
        return across[(far[across] >= low[1]) & (near[across] <= high[1])]

    def near(self, points: np.ndarray) -> "Ground":
        """The triangles that reach the box round some (n, 2) points."""
        if not len(triangles := self.triangles[self._reaching(points.min(axis=0), points.max(axis=0))]):
            raise NoGround
        used, renumbered = np.unique(triangles, return_inverse=True)
        return Ground(self.vertices[used], renumbered)

    def is_under(self, location: tuple[float, ...]) -> bool:
        """For a building's location, which is along the file's axes."""
        return bool(np.isfinite(self.heights([(location[0], -location[1])])).all())

    def _candidates(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a point and a triangle whose box is near it. The points are sorted into a grid, about one a cell."""
        low, size = points.min(axis=0), np.ptp(points, axis=0).clip(min=1e-6)
        side, near = int(np.sqrt(len(points))) + 1, self._reaching(low, low + size)

        def cells(values: np.ndarray, axis: int) -> np.ndarray:
            return ((values - low[axis]) / size[axis] * side).clip(0, side - 1).astype(int)

        keys = cells(points[:, 0], 0) * side + cells(points[:, 1], 1)
        order = np.argsort(keys, kind="stable")
        firsts = np.searchsorted(keys[order], np.arange(side * side + 1))
        (x0, x1), (y0, y1) = ([cells(end[near], axis) for end in self._bounds[axis]] for axis in (0, 1))
        owners, columns = spans(x0, x1 + 1)
        strips, members = spans(firsts[columns * side + y0[owners]], firsts[columns * side + y1[owners] + 1])
        return order[members], near[owners[strips]]

    def hits(self, points: np.ndarray) -> Hits:
        """For (n, 2) points, from the lowest hit to the highest."""
        which, faces = self._candidates(points) if len(points) else (np.zeros(0, int),) * 2
        first, second, third = (self.vertices[self.triangles[faces, corner]] for corner in range(3))
        (ax, ay, az), (bx, by, bz), (px, py) = (second - first).T, (third - first).T, (points[which] - first[:, :2]).T
        area = ax * by - ay * bx
        area[np.abs(area) < 1e-12] = np.nan
        u, v = (px * by - py * bx) / area, (ax * py - ay * px) / area
        heights = first[:, 2] + u * az + v * bz
        hit = np.flatnonzero((u >= -_SEAM) & (v >= -_SEAM) & (u + v <= 1 + _SEAM))
        hit = hit[np.argsort(heights[hit], kind="stable")]
        return Hits(which[hit], faces[hit], heights[hit])

    def heights(self, points: Any) -> np.ndarray:
        """Over (..., 2) points, and NaN beyond the mesh."""
        points = np.asarray(points, float)[..., :2]
        hits, heights = self.hits(points.reshape(-1, 2)), np.full(points.shape[:-1], np.nan)
        heights.reshape(-1)[hits.points] = hits.heights
        return heights

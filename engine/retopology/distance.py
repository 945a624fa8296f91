"""Exact distances from points to triangles, and the search for the nearest triangle of a mesh."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .shapes import Cloud, Mesh, cross, dot, least_of_runs, length, runs, unit

_LONGEST_WALK = 12
_HOME, _SHUN = 4, 4  # in usual distances
_PAIRS_AT_ONCE = 1 << 21


class Flat(NamedTuple):
    """Triangles laid in their own planes, with corners at (0, 0), (base, 0) and (apex_x, apex_y)."""

    frames: np.ndarray  # (..., 3, 4): from a point, with a 1 appended, to its x, y and height
    base: np.ndarray
    apex_x: np.ndarray
    apex_y: np.ndarray

    @classmethod
    def of(cls, corners: np.ndarray) -> "Flat":
        origin = corners[..., 0, :]
        first, second = corners[..., 1, :] - origin, corners[..., 2, :] - origin
        # The nudges give a triangle with no area a frame all the same.
        x = unit(first + np.array([1e-13, 0, 0]))
        normal = unit(cross(x, second + np.array([1e-13, 2e-13, 3e-13])))
        axes = np.stack([x, y := cross(normal, x), normal], axis=-2)
        frames = np.concatenate([axes, -dot(axes, origin[..., None, :])[..., None]], axis=-1)
        parts = frames, np.maximum(length(first), 1e-9), dot(second, x), np.maximum(dot(second, y), 1e-9)
        return cls(*(part.astype(np.float32) for part in parts))

    @property
    def normals(self) -> np.ndarray:
        return self.frames[..., 2, :3]

    def take(self, chosen: np.ndarray) -> "Flat":
        return Flat(*(part.take(chosen, axis=0) for part in self))

    def place(self, points: np.ndarray) -> np.ndarray:
        """(3, n): x, y and height, for one point to each triangle."""
        return np.einsum("nij,nj->in", self.frames, lifted(points), order="C")


def lifted(points: np.ndarray) -> np.ndarray:
    return np.concatenate([points, np.ones_like(points[..., :1])], axis=-1, dtype=np.float32)


def barycentric(x: np.ndarray, y: np.ndarray, *shape: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`shape` is the rest of a `Flat`, here and below."""
    base, apex_x, apex_y = shape
    third = y / apex_y
    second = (x - third * apex_x) / base
    return 1 - second - third, second, third


def _to_sides(x: np.ndarray, y: np.ndarray, *shape: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """For each side: the squared distance within the plane, and how far along it the nearest point is."""
    base, apex_x, apex_y = shape
    squares, shares = [], []
    for px, py, dx, dy in ((x, y, base, 0), (x - base, y, apex_x - base, apex_y), (x, y, apex_x, apex_y)):
        shares.append(share := ((px * dx + py * dy) / (dx * dx + dy * dy)).clip(0, 1))
        squares.append((px - share * dx) ** 2 + (py - share * dy) ** 2)
    return squares, shares


def squared_distances(x: np.ndarray, y: np.ndarray, height: np.ndarray, *shape: np.ndarray) -> np.ndarray:
    (a, b, c), (u, v, w) = _to_sides(x, y, *shape)[0], barycentric(x, y, *shape)
    return height * height + np.minimum(np.minimum(a, b), c) * (np.minimum(np.minimum(u, v), w) < 0)


def nearest_weights(flat: Flat, points: np.ndarray) -> np.ndarray:
    """(n, 3), barycentric: of each triangle's nearest point to its own one of `points`."""
    x, y, _ = flat.place(points)
    weights = np.array(barycentric(x, y, *flat[1:]))
    out = np.flatnonzero(weights.min(axis=0) < 0)
    squares, (a, b, c) = _to_sides(x[out], y[out], *flat.take(out)[1:])
    on_sides = np.array([(1 - a, a, 0 * a), (0 * b, 1 - b, b), (1 - c, 0 * c, c)])
    weights[:, out] = on_sides[np.argmin(squares, axis=0), :, np.arange(len(out))].T
    return weights.T


class Locator:
    """Finds nearest triangles by walking from a guess. Points with normals may shun the far side of a thin wall."""

    def __init__(self, mesh: Mesh, usual: float = 0, shuns: bool = False) -> None:
        """`usual` is the distance to expect."""
        self.mesh, self.flat = mesh, Flat.of(mesh.corners)
        self._home, self._shun = _HOME * usual, _SHUN * usual if shuns else 0
        self._around = np.argsort(mesh.triangles.ravel(), kind="stable") // 3
        self._valences = np.bincount(mesh.triangles.ravel(), minlength=len(mesh.vertices))
        self._firsts = np.cumsum(self._valences) - self._valences

    def face_at(self, vertices: np.ndarray) -> np.ndarray:
        return self._around[self._firsts[vertices]]

    def nearest_corners(self, points: np.ndarray, faces: np.ndarray) -> np.ndarray:
        return self.mesh.triangles[faces, nearest_weights(self.flat.take(faces), points).argmax(axis=1)]

    def _distances(self, cloud: Cloud, rows: np.ndarray, faces: np.ndarray) -> np.ndarray:
        flat = self.flat.take(faces)
        distances = np.sqrt(squared_distances(*flat.place(cloud.points.take(rows, axis=0)), *flat[1:]))
        if self._shun:
            distances += self._shun * np.maximum(-dot(flat.normals, cloud.normals.take(rows, axis=0)), 0)
        return distances

    def _improve(
        self, cloud: Cloud, rows: np.ndarray, offered: np.ndarray, faces: np.ndarray, distances: np.ndarray
    ) -> np.ndarray:
        """Move points to the best face on offer to them, in place, and say which moved."""
        found = self._distances(cloud, rows, offered)
        best = least_of_runs(found, rows)
        best = best[found[best] < distances[rows[best]]]
        faces[rows[best]], distances[rows[best]] = offered[best], found[best]
        return rows[best]

    def best_of(self, cloud: Cloud, offered: np.ndarray) -> np.ndarray:
        """For each point, the nearest in its row of faces."""
        rows = np.arange(len(offered))
        distances = self._distances(cloud, np.repeat(rows, offered.shape[1]), offered.ravel())
        return offered[rows, distances.reshape(offered.shape).argmin(axis=1)]

    def walk(self, cloud: Cloud, guesses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each point's face and distance. A point may stop short, and then its distance is overstated."""
        faces, rows = guesses.copy(), np.arange(len(guesses))
        distances = self._distances(cloud, rows, faces)
        for _ in range(_LONGEST_WALK):
            heights = dot(self.flat.frames[faces[rows], 2], lifted(cloud.points.take(rows, axis=0)))
            # A point that lies over its face is at home, unless it is far off.
            if not len(rows := rows[distances[rows] > np.minimum(1.02 * np.abs(heights), self._home) + 1e-7]):
                break
            pivots = self.nearest_corners(cloud.points[rows], faces[rows])
            run, place = runs(self._valences[pivots])
            rows = self._improve(cloud, rows[run], self._around[self._firsts[pivots][run] + place], faces, distances)
        return faces, distances

    @cached_property
    def _spheres(self) -> np.ndarray:
        """(5, faces), for one product to say which bounding spheres a ball meets."""
        a, b, c = self.mesh.corners.astype(np.float32).swapaxes(0, 1)
        centres = (a + b + c) / 3
        radii = np.max([length(corner - centres) for corner in (a, b, c)], axis=0) + 5e-4  # with room for rounding
        return np.vstack([-2 * centres.T, dot(centres, centres) - radii**2, -2 * radii])

    def search(self, cloud: Cloud, rows: np.ndarray, faces: np.ndarray, distances: np.ndarray) -> None:
        """Put these points right, in place, by trying every face whose plane and bounding sphere are near enough."""
        spheres, count = self._spheres, len(self.mesh.triangles)
        for some in np.array_split(np.sort(rows), len(rows) * count // _PAIRS_AT_ONCE + 1):
            points, reach = lifted(cloud.points[some]), distances[some, None]
            near = np.hstack([points, reach]) @ spheres < reach**2 - dot(points[:, :3], points[:, :3])[:, None]
            which, offered = np.divmod(np.flatnonzero(near), count)
            close = np.abs(dot(self.flat.frames[offered, 2], points[which])) < reach[which, 0]
            if close.any():
                self._improve(cloud, some[which[close]], offered[close], faces, distances)

    def settle(self, cloud: Cloud, guesses: np.ndarray, batch: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
        """Walk, then search for the furthest points, until the furthest of all has been searched for."""
        faces, distances = self.walk(cloud, guesses)
        searched = np.zeros(len(faces), bool)
        for _ in range(rounds):
            if searched[distances.argmax()]:
                break
            worst = np.argpartition(-distances * ~searched, min(batch, len(faces) - 1))[:batch]
            self.search(cloud, worst, faces, distances)
            searched[worst] = True
        return faces, distances

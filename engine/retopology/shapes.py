"""Triangle meshes and oriented point clouds, as arrays."""

from typing import NamedTuple

import numpy as np

from ..graph import components

_GOLDEN = (5**0.5 - 1) / 2
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", a, b)


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Several times as quick as NumPy's on a few rows."""
    return a.take(_NEXT, -1) * b.take(_LAST, -1) - a.take(_LAST, -1) * b.take(_NEXT, -1)


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (length(vectors)[..., None] + 1e-20)


def sides(corners: np.ndarray) -> np.ndarray:
    """(..., 3, 3) corners to the vector from each to the next."""
    return corners.take(_NEXT, -2) - corners


def area_vectors(corners: np.ndarray) -> np.ndarray:
    return cross(corners[..., 1, :] - corners[..., 0, :], corners[..., 2, :] - corners[..., 0, :]) / 2


def interior_weights(rows: int) -> np.ndarray:
    """Barycentric weights of points spread over a triangle, in so many rows."""
    steps = np.array([(a, b, rows - 1 - a - b) for a in range(rows) for b in range(rows - a)])
    return (steps + 0.4) / (rows + 0.2)


def bounds(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and the highest corner. NumPy is far quicker along rows."""
    columns = np.ascontiguousarray(points.T)
    return columns.min(axis=1), columns.max(axis=1)


def sums(groups: np.ndarray, rows: np.ndarray, count: int) -> np.ndarray:
    """Add up the rows of each group."""
    return np.stack([np.bincount(groups, column, count) for column in rows.T], axis=1)


def members(labels: np.ndarray) -> list[np.ndarray]:
    """The indices that share each label."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)


class Cloud(NamedTuple):
    points: np.ndarray
    normals: np.ndarray

    def only(self, chosen: np.ndarray) -> "Cloud":
        return Cloud(self.points[chosen], self.normals[chosen])


NO_POINTS = Cloud(np.empty((0, 3)), np.empty((0, 3)))


class Mesh(NamedTuple):
    vertices: np.ndarray
    triangles: np.ndarray

    @property
    def corners(self) -> np.ndarray:
        return self.vertices.take(self.triangles, axis=0)

    @property
    def area(self) -> float:
        return float(length(area_vectors(self.corners)).sum())

    @property
    def volume(self) -> float:
        corners = self.corners - self.vertices.mean(axis=0)
        return float(dot(area_vectors(corners), corners[:, 0]).sum() / 3)

    def half_edges(self) -> tuple[np.ndarray, np.ndarray]:
        """Starts and ends. Half-edge n belongs to triangle n // 3."""
        return self.triangles.ravel(), self.triangles[:, _NEXT].ravel()

    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """Each half-edge's edge, and how many triangles share each edge."""
        starts, ends = self.half_edges()
        keys = np.minimum(starts, ends).astype(np.int64) * len(self.vertices) + np.maximum(starts, ends)
        return np.unique(keys, return_inverse=True, return_counts=True)[1:]

    def twins(self) -> np.ndarray:
        """(pairs, 2): the half-edges of each edge that exactly two triangles share."""
        edge, shared = self.edges()
        paired = np.flatnonzero(shared[edge] == 2)
        return paired[np.argsort(edge[paired], kind="stable")].reshape(-1, 2)

    def only(self, chosen: np.ndarray | slice = slice(None)) -> "Mesh":
        """These triangles, and the vertices that they use."""
        triangles, used = self.triangles[chosen], np.zeros(len(self.vertices), bool)
        used[triangles] = True
        return Mesh(self.vertices[used], (np.cumsum(used) - 1)[triangles])

    def merged(self, labels: np.ndarray) -> "Mesh":
        """Vertices of one label become the first of them, and triangles that collapse are dropped."""
        _, first, group = np.unique(labels, return_index=True, return_inverse=True)
        triangles = group[self.triangles]
        a, b, c = triangles.T
        return Mesh(self.vertices[first], triangles).only((a != b) & (b != c) & (c != a))

    def welded(self) -> "Mesh":
        """Join vertices that coincide to a millionth of the size, as those along an exported seam do."""
        offsets = self.vertices - bounds(self.vertices)[0]
        steps = np.rint(offsets / (offsets.max() or 1) * 1e6).astype(np.int64)
        return self.merged(steps @ (1 << 40, 1 << 20, 1))

    def components(self) -> list["Mesh"]:
        labels = components(len(self.vertices), *self.half_edges())
        # Each is renumbered within its own vertices, so that a thousand pieces cost no more than one.
        numbers, groups = np.empty(len(labels), int), {labels[group[0]]: group for group in members(labels)}
        for group in groups.values():
            numbers[group] = np.arange(len(group))
        owners = labels[self.triangles[:, 0]]
        return [
            Mesh(self.vertices[groups[owners[faces[0]]]], numbers[self.triangles[faces]]) for faces in members(owners)
        ]

    def sample(self, count: int) -> Cloud:
        """Points spread evenly by area."""
        corners = self.corners
        vectors = area_vectors(corners)
        areas = length(vectors)
        ends = np.cumsum(areas)
        places = (np.arange(count) + 0.5) * (ends[-1] / count)
        faces = np.searchsorted(ends, places)
        out = np.sqrt(((ends[faces] - places) / areas[faces]).clip(0, 1))[:, None]
        across = (np.arange(count) * _GOLDEN % 1)[:, None]
        a, b, c = (corners[:, n].take(faces, axis=0) for n in range(3))
        return Cloud(a + out * (b - a + across * (c - b)), unit(vectors).take(faces, axis=0))

    def border(self, spacing: float) -> Cloud:
        """Points along the open edges, whose normals point off the surface's rim."""
        edge, shared = self.edges()
        lone = np.flatnonzero(shared[edge] == 1)
        starts, ends = (self.vertices[end[lone]] for end in self.half_edges())
        outward = unit(cross(ends - starts, area_vectors(self.vertices[self.triangles[lone // 3]])))
        counts = np.ceil(length(ends - starts) / spacing).astype(int)
        which = np.repeat(np.arange(len(lone)), counts)
        along = (np.cumsum(counts)[which] - np.arange(len(which)) - 0.5) / counts[which]
        return Cloud(starts[which] + along[:, None] * (ends - starts)[which], outward[which])


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))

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


def runs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For runs of these lengths, laid end to end: each element's run, and its place in it."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def least_of_runs(values: np.ndarray, run: np.ndarray) -> np.ndarray:
    """The index of the least value in each run that has any."""
    starts = np.diff(run, prepend=-1) > 0
    least = np.flatnonzero(values == np.minimum.reduceat(values, np.flatnonzero(starts))[np.cumsum(starts) - 1])
    return least[np.diff(run[least], prepend=-1) > 0]


def following(half_edges: np.ndarray, steps: int = 1) -> np.ndarray:
    """Round their triangles."""
    first = half_edges // 3 * 3
    return first + np.array([0, 1, 2, 0, 1])[half_edges - first + steps]


def edge_keys(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """One number for an edge, whichever way it runs."""
    return np.minimum(starts, ends).astype(np.int64) << 32 | np.maximum(starts, ends)


def size_of(points: np.ndarray) -> float:
    """The longest side."""
    return float(np.ptp(bounds(points), axis=0).max())


def place_keys(points: np.ndarray) -> np.ndarray:
    """The same for points that coincide to a millionth of the size."""
    offsets = points - bounds(points)[0]
    return np.rint(offsets / (offsets.max() or 1) * 1e6).astype(np.int64) @ (1 << 40, 1 << 20, 1)


class Cloud(NamedTuple):
    points: np.ndarray
    normals: np.ndarray = np.empty((0, 3))  # may be left out

    def only(self, chosen: np.ndarray) -> "Cloud":
        return Cloud(self.points[chosen], self.normals[chosen] if len(self.normals) else self.normals)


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
        return np.unique(edge_keys(*self.half_edges()), return_inverse=True, return_counts=True)[1:]

    def twins(self) -> np.ndarray:
        """(pairs, 2): the half-edges of each edge that exactly two triangles share."""
        keys = edge_keys(*self.half_edges())
        order = np.argsort(keys, kind="stable")
        same = np.pad(np.diff(keys[order]) == 0, 1)
        first = np.flatnonzero(same[1:-1] & ~same[:-2] & ~same[2:])
        return np.column_stack([order[first], order[first + 1]])

    def opposites(self) -> np.ndarray:
        """Each half-edge's twin, or -1 on a rim."""
        twins, opposites = self.twins(), np.full(self.triangles.size, -1)
        opposites[twins] = twins[:, ::-1]
        return opposites

    def fans(self, twins: np.ndarray) -> np.ndarray:
        """Label the corners by the fan that they are in, joined across these twins. Half-edge n starts at corner n."""
        return components(self.triangles.size, twins.ravel(), following(twins[:, ::-1].ravel()))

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
        """Join vertices that coincide, as those along an exported seam do."""
        return self.merged(place_keys(self.vertices))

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

    def at(self, faces: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Points, by their faces and barycentric weights."""
        return np.einsum("nc,nci->ni", weights, self.vertices.take(self.triangles.take(faces, axis=0), axis=0))

    def scatter(self, count: int, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Points spread evenly over the triangles by their shares, and the triangle of each."""
        ends = np.cumsum(shares)
        places = (np.arange(count) + 0.5) * (ends[-1] / count)
        faces = np.searchsorted(ends, places)
        out = np.sqrt(((ends[faces] - places) / shares[faces]).clip(0, 1))[:, None]
        across = (np.arange(count) * _GOLDEN % 1)[:, None]
        a, b, c = self.vertices.take(self.triangles[faces].T, axis=0)
        return a + out * (b - a + across * (c - b)), faces

    def sample(self, count: int) -> Cloud:
        """Points spread evenly by area."""
        vectors = area_vectors(self.corners)
        points, faces = self.scatter(count, length(vectors))
        return Cloud(points, unit(vectors[faces]))


def joined(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(triangles))


class Surface(NamedTuple):
    """A mesh whose triangles each have a material. Edges between two materials are kept."""

    mesh: Mesh
    materials: np.ndarray

    def only(self, chosen: np.ndarray) -> "Surface":
        return Surface(self.mesh.only(chosen), self.materials[chosen])

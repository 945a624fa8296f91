"""A mesh in the making, which can tell whether one more triangle would keep it manifold and clear of itself."""

import numpy as np

from .fans import Edge, Face, rotations
from .shapes import area_vectors, cross, dot, sides, unit

# In voxels. Faces that look the same way and lie closer than this cover the same surface twice.
_LAYER = 1.5
_ALIKE = 0.5
_MARGIN = 5e-4


def canonical(face: Face) -> Face:
    return min(rotations(face))


def walls(corners: np.ndarray) -> np.ndarray:
    """(..., 5, 4): five planes that face into a triangle, from its three sides, from below and from above."""
    normal = unit(area_vectors(corners))[..., None, :]
    normals = np.concatenate([unit(cross(normal, sides(corners))), normal, -normal], axis=-2)
    return np.concatenate([normals, -dot(normals, corners.take([0, 1, 2, 0, 0], -2))[..., None]], axis=-1)


def enters(corners: np.ndarray, planes: np.ndarray, thickness: np.ndarray | float, margin: np.ndarray | float) -> np.ndarray:
    """For pairs of triangles: does a side of one pass through the other, shrunk by `margin` and thickened?"""
    starts = planes[..., :3] @ corners.swapaxes(-1, -2) + planes[..., 3:]  # (pairs, plane, side)
    starts[:, :3] -= margin
    starts[:, 3:] += thickness
    changes = starts.take([1, 2, 0], -1) - starts
    changes[changes == 0] = 1e-30
    crossings = -starts / changes
    first = np.where(changes > 0, crossings, 0).max(axis=1)
    last = np.where(changes < 0, crossings, 1).min(axis=1)
    return (first < last).any(axis=1)


class Fabric:
    def __init__(self, points: np.ndarray) -> None:
        self.points = points.astype(float)
        # rings[a][b] is c for each face (a, b, c).
        self.rings: list[dict[int, int]] = [{} for _ in points]
        self.used, self.enclosed = np.zeros((2, len(points)), bool)
        # Directed as the missing triangle would have them.
        self.open_edges: dict[Edge, None] = {}
        self.faces: dict[Face, int] = {}
        # A manifold mesh of low genus has about two faces for each vertex.
        capacity = 3 * len(points) + 8
        self._free = list(range(capacity))[::-1]
        self._corners, self._walls = np.zeros((capacity, 3, 3)), np.zeros((capacity, 5, 4))
        self._bounds = np.full((6, capacity), np.inf)  # the lowest corner, and the highest negated

    def has(self, edge: Edge) -> bool:
        return edge[1] in self.rings[edge[0]]

    def normal(self, edge: Edge) -> np.ndarray:
        """Of the face that has this edge."""
        return self._walls[self.faces[canonical((*edge, self.rings[edge[0]][edge[1]]))], 3, :3]

    def before(self, vertex: int) -> set[int]:
        """The vertices from which an open edge leads here."""
        return self.rings[vertex].keys() - self.rings[vertex].values()

    def after(self, vertex: int) -> set[int]:
        return set(self.rings[vertex].values()) - self.rings[vertex].keys()

    def rim(self, gate: Edge) -> list[Edge]:
        """The open edges that are connected to this one."""
        edges, seen = [gate], {gate[0]}
        for _, end in edges:
            if end not in seen:
                seen.add(end)
                edges += [(end, following) for following in self.after(end)]
        return edges

    def faces_at(self, vertex: int) -> list[Face]:
        return [canonical((vertex, *rest)) for rest in self.rings[vertex].items()]

    def fans_at(self, vertex: int) -> list[list[Face]]:
        """The runs of faces around a vertex that is not enclosed."""
        ring, fans = self.rings[vertex], []
        for spoke in self.before(vertex):
            fans.append(fan := list[Face]())
            while spoke in ring:
                fan.append((vertex, spoke, spoke := ring[spoke]))
        return fans

    def add(self, face: Face) -> None:
        slot = self.faces[canonical(face)] = self._free.pop()
        corners = self._corners[slot] = self.points.take(face, axis=0)
        self._walls[slot] = walls(corners)
        self._bounds[:3, slot], self._bounds[3:, slot] = corners.min(axis=0), -corners.max(axis=0)
        for a, b, c in rotations(face):
            self.rings[a][b] = c
        self._refresh(face)

    def remove(self, face: Face) -> None:
        self._free.append(self.faces.pop(canonical(face)))
        self._bounds[:, self._free[-1]] = np.inf
        for a, b, _ in rotations(face):
            del self.rings[a][b]
        self._refresh(face)

    def _refresh(self, face: Face) -> None:
        for a, b, _ in rotations(face):
            ring = self.rings[a]
            self.used[a], self.enclosed[a] = bool(ring), bool(ring) and ring.keys() == set(ring.values())
            for edge, twin in (((a, b), (b, a)), ((b, a), (a, b))):
                if self.has(twin) and not self.has(edge):
                    self.open_edges[edge] = None
                else:
                    self.open_edges.pop(edge, None)

    def stays_manifold(self, face: Face) -> bool:
        """No edge is used twice one way, and no fan closes around a vertex that has another fan."""
        for a, b, c in rotations(face):
            ring = self.rings[a]
            if b in ring or self.enclosed[a]:
                return False
            fan = 0
            while c in ring and fan < len(ring):
                c, fan = ring[c], fan + 1
            if c == b and (fan < len(ring) or fan == 1):
                return False
        return bool(self._free)

    def clashes(self, face: Face, layered: bool = True) -> bool:
        """Would it pierce another face, or with `layered`, lie over one?"""
        corners = self.points.take(face, axis=0)
        reach = np.concatenate([corners.max(axis=0), -corners.min(axis=0)]) + _LAYER
        near = np.flatnonzero((self._bounds < reach[:, None]).all(axis=0))
        near = near[near != self.faces.get(canonical(face), -1)]
        if not len(near):
            return False
        own, others = walls(corners), self._walls[near]
        thickness = np.where(layered & (others[:, 3, :3] @ own[3, :3] > _ALIKE), _LAYER, 1e-6)[:, None, None]
        margin = np.where(thickness == _LAYER, 0.02, _MARGIN)
        return bool(
            enters(self._corners[near], own, thickness, margin).any() or enters(corners, others, thickness, margin).any()
        )

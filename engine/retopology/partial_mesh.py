"""A partial mesh, which can tell whether one more triangle would keep it manifold and clear of itself."""

import numpy as np

from .fans import Edge, Face, rotations
from .shapes import area_vectors, cross, dot, sides, unit

# In voxels. Faces that look the same way and lie closer than this cover the same surface twice.
_LAYER = 1.5
_ALIKE = 0.5
_FOLLOWING = np.array([1, 2, 0])
# How far a triangle's walls move out: to find what cuts it, and what lies over it. Its neighbours only touch it.
_GROWTH = np.array([[-5e-4] * 3 + [1e-6] * 2, [-0.02] * 3 + [_LAYER] * 2])[..., None]


def canonical(face: Face) -> Face:
    return min(rotations(face))


def walls(corners: np.ndarray) -> np.ndarray:
    """(..., 5, 4): five planes that face into a triangle, from its three sides, from below and from above."""
    normal = unit(area_vectors(corners))[..., None, :]
    normals = np.concatenate([unit(cross(normal, sides(corners))), normal, -normal], axis=-2)
    return np.concatenate([normals, -dot(normals, corners.take([0, 1, 2, 0, 0], -2))[..., None]], axis=-1)


def lifted(corners: np.ndarray) -> np.ndarray:
    """(..., 4, 3), so that `walls(one) @ lifted(other)` gives how far inside each wall the other's corners are."""
    return np.concatenate([corners.swapaxes(-1, -2), np.ones_like(corners[..., :1, :])], axis=-2)


def enters(places: np.ndarray) -> np.ndarray:
    """From (pairs, wall, corner) distances: is some stretch of a side inside all five walls at once?"""
    places = np.ascontiguousarray(places.transpose(1, 2, 0))  # short axes reduce faster when they come first
    changes = places.take(_FOLLOWING, 1) - places
    changes[changes == 0] = 1e-30
    crossings = -places / changes
    first = np.where(changes > 0, crossings, 0).max(axis=0)
    last = np.where(changes < 0, crossings, 1).min(axis=0)
    return (first < last).any(axis=0)


class PartialMesh:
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
        self._corners, self._walls = np.zeros((capacity, 4, 3)), np.zeros((capacity, 5, 4))
        self._bounds = np.full((6, capacity), np.inf)  # the lowest corner, and the highest negated
        self._slots: dict[int, Face] = {}
        # Refinement asks about the same triangles again and again.
        self._shapes: dict[Face, tuple[np.ndarray, np.ndarray, np.ndarray]] = {}
        self._clashes: dict[tuple[Face, bool], Face] = {}

    def _shape(self, face: Face) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        if face not in self._shapes:
            corners = self.points.take(face, axis=0)
            self._shapes[face] = lifted(corners), walls(corners), np.hstack([corners, -corners]).min(axis=0)
        return self._shapes[face]

    def has(self, edge: Edge) -> bool:
        return edge[1] in self.rings[edge[0]]

    def face_with(self, edge: Edge) -> Face:
        return canonical((*edge, self.rings[edge[0]][edge[1]]))

    def normal(self, edge: Edge) -> np.ndarray:
        return self._walls[self.faces[self.face_with(edge)], 3, :3]

    def before(self, vertex: int) -> set[int]:
        """The vertices from which an open edge leads here."""
        return self.rings[vertex].keys() - self.rings[vertex].values()

    def after(self, vertex: int) -> set[int]:
        return set(self.rings[vertex].values()) - self.rings[vertex].keys()

    def faces_at(self, vertex: int) -> list[Face]:
        return [canonical((vertex, *rest)) for rest in self.rings[vertex].items()]

    def add(self, face: Face) -> None:
        face, slot = canonical(face), self._free.pop()
        self.faces[face], self._slots[slot] = slot, face
        self._corners[slot], self._walls[slot], self._bounds[:, slot] = self._shape(face)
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

    def clash(self, face: Face, layered: bool = False) -> Face | None:
        """A face that this one cuts or is cut by, or with `layered`, lies over."""
        face = canonical(face)
        if (known := self._clashes.get((face, layered))) in self.faces:
            return known
        corners, own, bounds = self._shape(face)
        near = np.flatnonzero((self._bounds < (_LAYER - bounds[[3, 4, 5, 0, 1, 2]])[:, None]).all(axis=0))
        near = near[near != self.faces.get(face, -1)]
        others = self._walls.take(near, axis=0)
        alike = others[:, 3, :3] @ own[3, :3] > (_ALIKE if layered else 2)
        places = np.concatenate([own @ self._corners.take(near, axis=0), others @ corners])
        places += _GROWTH.take(np.concatenate([alike, alike]), axis=0)
        if not (hits := np.flatnonzero(enters(places))).size:
            return None
        known = self._clashes[face, layered] = self._slots[near[hits[0] % len(near)]]
        return known

    def unpinch(self) -> None:
        """Wherever two holes meet at a vertex, take out all but its largest fan."""
        while pinched := [start for start, _ in self.open_edges if len(self.before(start)) > 1]:
            ring, fans = self.rings[pinched[0]], []
            for spoke in self.before(pinched[0]):
                fans.append(fan := list[Face]())
                while spoke in ring:
                    fan.append((pinched[0], spoke, spoke := ring[spoke]))
            for face in min(fans, key=len):
                self.remove(face)

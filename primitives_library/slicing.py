"""Cutting a mesh's faces, or a convex hull, along planes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from .builders.mesh import Mesh

Plane = tuple[float, float, float, float]  # a unit normal, and its distance from the origin
Corner = tuple[int, float, float]  # a vertex, and its UV

_ON_PLANE = 1e-3
_DIRECTIONS = np.random.default_rng(0).normal(size=(3, 400))


def sides_of(points: np.ndarray, plane: Plane) -> np.ndarray:
    distances = points @ plane[:3] - plane[3]
    return distances * (np.abs(distances) > _ON_PLANE)


class Cut:
    """One plane through a mesh. Faces that share an edge share the vertex that splits it."""

    def __init__(self, vertices: np.ndarray, sides: np.ndarray) -> None:
        self.points, self._sides = vertices.tolist(), sides.tolist()
        self._made: dict[tuple[int, int], int] = {}

    def _crossing(self, start: Corner, end: Corner) -> Corner:
        start, end = sorted((start, end))
        before, after = self._sides[start[0]], self._sides[end[0]]
        if not (before and after):
            return end if before else start
        share = before / (before - after)
        if (edge := (start[0], end[0])) not in self._made:
            self._made[edge] = len(self.points)
            self.points.append(
                [a + (b - a) * share for a, b in zip(*(self.points[each] for each in edge), strict=True)]
            )
        return self._made[edge], start[1] + (end[1] - start[1]) * share, start[2] + (end[2] - start[2]) * share

    def parts(self, face: list[Corner]) -> Iterator[list[Corner]]:
        """A concave face may fall into more than two."""
        for sign in (1, -1):
            kept = [self._sides[corner[0]] * sign > 0 for corner in face]
            first = next(n for n in range(len(face)) if kept[n] and not kept[n - 1])
            chains: list[list[Corner]] = []
            for n in range(first - len(face), first):
                if kept[n]:
                    if not kept[n - 1] if n > -len(face) else not kept[-1]:
                        chains.append([self._crossing(face[n % len(face) - 1], face[n])])
                    chains[-1].append(face[n])
                    if not kept[n + 1]:
                        chains[-1].append(self._crossing(face[n], face[n + 1]))
            yield from self._closed(chains) if len(chains) > 1 else chains

    def _closed(self, chains: list[list[Corner]]) -> Iterator[list[Corner]]:
        """Along the cut, every other stretch between the chains' ends lies within the face."""
        ends = np.array([self.points[chain[end][0]] for chain in chains for end in (0, -1)])
        along = ends[:, np.ptp(ends, axis=0).argmax()]
        starts, stops = (np.argsort(along[end::2], kind="stable").tolist() for end in (0, 1))
        following = dict(zip(stops, starts, strict=True))
        while following:
            number, face = next(iter(following)), []
            while number in following:
                face += chains[number]
                number = following.pop(number)
            yield [corner for n, corner in enumerate(face) if corner[0] != face[n - 1][0]]


def sliced(mesh: Mesh, planes: Sequence[Plane]) -> Mesh:
    for plane in planes:
        sides, starts = sides_of(mesh.vertices, plane), np.cumsum(mesh.face_sizes) - mesh.face_sizes
        if not sides.min(initial=0) < 0 < sides.max():
            continue
        crossed = np.logical_or.reduceat(sides[mesh.corners] < 0, starts) & np.logical_or.reduceat(
            sides[mesh.corners] > 0, starts
        )
        if not crossed.any():
            continue
        cut, whole = Cut(mesh.vertices, sides), np.repeat(~crossed, mesh.face_sizes)
        corners = iter(zip(mesh.corners[~whole].tolist(), *mesh.uvs[~whole].T.tolist(), strict=True))
        parts = [list(cut.parts([next(corners) for _ in range(size)])) for size in mesh.face_sizes[crossed].tolist()]
        rows = np.array([corner for faces in parts for face in faces for corner in face])
        mesh = replace(
            mesh,
            vertices=np.array(cut.points),
            corners=np.append(mesh.corners[whole], rows[:, 0].astype(int)),
            uvs=np.vstack([mesh.uvs[whole], rows[:, 1:]]),
            face_sizes=np.append(mesh.face_sizes[~crossed], [len(face) for faces in parts for face in faces]),
            face_materials=np.append(
                mesh.face_materials[~crossed], mesh.face_materials[crossed].repeat(list(map(len, parts)))
            ),
        )
    return mesh


def sliced_hulls(hulls: list[np.ndarray], planes: Sequence[Plane]) -> list[np.ndarray]:
    def halves(hull: np.ndarray, plane: Plane) -> list[np.ndarray]:
        sides = sides_of(hull, plane)
        if not sides.min() < -0.05 < 0.05 < sides.max():
            return [hull]
        ahead, behind = sides[sides > 0, None, None], sides[None, sides < 0, None]
        cuts = ((hull[None, sides < 0] * ahead - hull[sides > 0, None] * behind) / (ahead - behind)).reshape(-1, 3)
        # Most of those lie inside. A corner is the furthest point in some direction.
        parts = (np.vstack([hull[sides * sign >= 0], cuts]) for sign in (1, -1))
        return [part[np.unique((part @ _DIRECTIONS).argmax(axis=0))] for part in parts]

    for plane in planes:
        hulls = [half for hull in hulls for half in halves(hull, plane)]
    return hulls

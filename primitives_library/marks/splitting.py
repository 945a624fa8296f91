"""Splitting a solid along a plane into two closed ones."""

from collections.abc import Sequence

import numpy as np

from ..builders.mesh import Solid
from ..slicing import Corner, Cut, Plane, sides_of


def _caps(faces: list[list[int]]) -> list[list[int]]:
    """The loops of edges that only one face has."""
    edges = {(face[n - 1], face[n]) for face in faces for n in range(len(face))}
    following: dict[int, list[int]] = {}
    for start, end in sorted(edge for edge in edges if edge[::-1] not in edges):
        following.setdefault(end, []).append(start)
    loops = []
    for first in following:
        loop, at = [], first
        while following.get(at):
            loop.append(at)
            at = following[at].pop()
        loops += [loop] * (len(loop) > 2)
    return loops


def _closed(solid: Solid, points: np.ndarray, parts: list[list[Corner]]) -> Solid:
    used = {corner[0]: corner[1:] for part in parts for corner in part}
    numbers = {vertex: number for number, vertex in enumerate(used)}
    faces = [[numbers[corner[0]] for corner in part] for part in parts]
    uvs = None if solid.uvs is None else np.array(list(used.values()))
    return Solid(points[list(used)], faces + _caps(faces), solid.material, uvs)


def separated(solid: Solid) -> list[Solid]:
    """A cut across an opening may leave two parts that no longer touch."""
    groups: list[tuple[set[int], list[Sequence[int]]]] = []
    for face in solid.faces:
        joined = [group for group in groups if not group[0].isdisjoint(face)]
        groups = [group for group in groups if group[0].isdisjoint(face)]
        groups.append((set(face).union(*(g[0] for g in joined)), [face, *(each for g in joined for each in g[1])]))
    if len(groups) == 1:
        return [solid]
    return [_closed(solid, solid.points, [_corners(solid, face) for face in faces]) for _, faces in groups]


def _corners(solid: Solid, face: Sequence[int]) -> list[Corner]:
    if solid.uvs is None:
        return [(vertex, 0, 0) for vertex in face]
    return [(vertex, u, v) for vertex, (u, v) in zip(face, solid.uvs[list(face)].tolist(), strict=True)]


def split(solid: Solid, plane: Plane) -> tuple[Solid | None, Solid | None]:
    """What lies behind the plane, and what lies before it."""
    distances = sides_of(solid.points, plane)
    sides = distances.tolist()
    if max(sides) <= 0 or min(sides) >= 0:
        return (solid, None) if max(sides) <= 0 else (None, solid)
    cut = Cut(solid.points, distances)
    halves: tuple[list[list[Corner]], ...] = ([], [])
    for face in solid.faces:
        own, corners = [sides[vertex] for vertex in face], _corners(solid, face)
        if min(own) < 0 < max(own):
            for part in cut.parts(corners):
                halves[any(vertex < len(sides) and sides[vertex] > 0 for vertex, _, _ in part)].append(part)
        elif any(own):
            halves[max(own) > 0].append(corners)
    points = np.array(cut.points)
    behind, before = (_closed(solid, points, parts) if parts else None for parts in halves)
    return behind, before

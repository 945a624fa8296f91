"""Meshes as arrays, and a builder of closed solids.

The builder works in metres along the building file's axes. `finish` mirrors y, for Blender's right-handed frame.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...engine.catalogue import turned
from ...engine.retopology.shapes import cross

# A texture repeats once in a cell, so it runs on from piece to piece.
TEXTURE_METRES = 4.0

Point = Sequence[float] | np.ndarray
Span = tuple[float, float]
Outline = Sequence[tuple[float, float]]
Projection = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Mesh:
    vertices: np.ndarray  # (n, 3)
    corners: np.ndarray  # each face's vertices, face after face
    face_sizes: np.ndarray
    uvs: np.ndarray  # (corners, 2)
    face_materials: np.ndarray  # indices into `materials`
    materials: tuple[str, ...]


class MeshBuilder:
    def __init__(self) -> None:
        self._vertices: list[np.ndarray] = []
        self._given_uvs: list[np.ndarray] = []
        self._faces: list[tuple[list[int], str]] = []
        self._count = 0
        # Each solid is turned by so many quarters, and raised, as it is added.
        self.turn, self.rise = 0, 0.0

    def loft(self, rings: Sequence[np.ndarray] | np.ndarray, material: str, uv: Projection | None = None) -> None:
        """A solid through rings of equally many points, capped at both ends."""
        points = np.array(rings, float)
        centred = points - points.mean(axis=1, keepdims=True)
        if cross(centred, np.roll(centred, -1, axis=1)).sum(axis=(0, 1)) @ (points[-1] - points[0]).mean(axis=0) < 0:
            points = points[:, ::-1]
        count, size = points.shape[:2]
        first, last = self._count, self._count + (count - 1) * size
        faces = [list(range(first + size - 1, first - 1, -1)), list(range(last, last + size))]
        faces += [
            [r + i, r + (i + 1) % size, r + size + (i + 1) % size, r + size + i]
            for r in range(first, last, size)
            for i in range(size)
        ]
        self._faces += [(face, material) for face in faces]
        points = points.reshape(-1, 3)
        self._given_uvs.append(uv(points) if uv else np.full((len(points), 2), np.nan))
        self._vertices.append(turned(points, self.turn) + np.array([0, 0, self.rise]))
        self._count += len(points)

    def plate(self, outline: Outline | np.ndarray, x: Span, material: str) -> None:
        """An outline in (y, z), extruded along x."""
        self.loft([np.array([(depth, y, z) for y, z in outline]) for depth in x], material)

    def box(self, x: Span, y: Span, z: Span, material: str) -> None:
        self.plate([(y[0], z[0]), (y[1], z[0]), (y[1], z[1]), (y[0], z[1])], x, material)

    def bar(self, start: Point, end: Point, half_width: float, half_height: float, material: str) -> None:
        """A leaning or level bar between two points, cut plumb at both ends."""
        across = np.array([start[1] - end[1], end[0] - start[0], 0])
        across = across * half_width / np.linalg.norm(across)
        section = np.array([-across, across, across, -across]) + np.outer([-1, -1, 1, 1], [0, 0, half_height])
        self.loft([section + start, section + end], material)

    def lathe(self, x: float, y: float, profile: Outline, sides: int, material: str) -> None:
        """An upright solid from (radius, z) pairs."""
        angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
        self.loft(
            [np.stack([x + r * np.cos(angles), y + r * np.sin(angles), np.full(sides, z)], axis=1) for r, z in profile],
            material,
        )

    def finish(self) -> Mesh:
        vertices = np.concatenate(self._vertices) * [1, -1, 1]
        sizes = np.array([len(face) for face, _ in self._faces])
        corners = np.array([corner for face, _ in self._faces for corner in reversed(face)])
        starts, points = np.cumsum(sizes) - sizes, vertices[corners]
        following = np.arange(1, len(corners) + 1)
        following[starts + sizes - 1] = starts
        normals = np.add.reduceat(cross(points, points[following]), starts)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-12)

        # Project each face flat, with u level.
        level = np.abs(normals[:, 2:]) > 0.99
        across = cross(np.where(level, [1.0, 0, 0], [0, 0, 1.0]), normals)
        across /= np.linalg.norm(across, axis=1, keepdims=True).clip(min=1e-12)
        axes = np.repeat(np.stack([across, cross(normals, across)], axis=1), sizes, axis=0)
        given = np.concatenate(self._given_uvs)[corners]
        uvs = np.where(np.isnan(given), np.einsum("nij,nj->ni", axes, points), given) / TEXTURE_METRES + 0.5

        materials, face_materials = np.unique([material for _, material in self._faces], return_inverse=True)
        return Mesh(vertices, corners, sizes, uvs, face_materials, tuple(materials.tolist()))

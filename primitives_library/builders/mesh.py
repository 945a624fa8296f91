"""Meshes as arrays, and a builder of closed solids.

The builder works in metres along the building file's axes. It mirrors y, for Blender's right-handed frame.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...engine.catalogue import turned
from ...engine.retopology.shapes import cross
from .spec import Spec
from .uvs import projected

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


def corners_of(x: Span, y: Span, z: Span) -> np.ndarray:
    return np.array(list(product(x, y, z)), float)


class MeshBuilder:
    def __init__(self, spec: Spec, squash: np.ndarray) -> None:
        self.spec, self._squash = spec, squash
        self.hulls: list[np.ndarray] = []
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
        self._vertices.append(self._placed(points))
        self._count += len(points)

    def _placed(self, points: np.ndarray) -> np.ndarray:
        return (turned(points, self.turn) + np.array([0, 0, self.rise])) * self._squash * [1, -1, 1]

    def collide(self, *hulls: np.ndarray) -> None:
        """Give the corners of convex collision shapes. With none, they come from the class's catalogue entry."""
        self.hulls += [self._placed(hull) for hull in hulls]

    def plate(self, outline: Outline | np.ndarray, x: Span, material: str) -> None:
        """An outline in (y, z), extruded along x."""
        self.loft([np.array([(depth, y, z) for y, z in outline]) for depth in x], material)

    def box(self, x: Span, y: Span, z: Span, material: str) -> None:
        self.plate([(y[0], z[0]), (y[1], z[0]), (y[1], z[1]), (y[0], z[1])], x, material)

    def prism(self, plan: Outline | np.ndarray, z: tuple[np.ndarray | float, float], material: str) -> None:
        """An outline in (x, y), extruded upward. Its underside may have a height for each point."""
        self.loft([np.column_stack([plan, np.broadcast_to(height, len(plan))]) for height in z], material)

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
        vertices = np.concatenate(self._vertices)
        sizes = np.array([len(face) for face, _ in self._faces])
        corners = np.array([corner for face, _ in self._faces for corner in reversed(face)])
        starts, points = np.cumsum(sizes) - sizes, vertices[corners]
        following = np.arange(1, len(corners) + 1)
        following[starts + sizes - 1] = starts
        normals = np.add.reduceat(cross(points, points[following]), starts)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-12)

        # A face that lies wholly in the next cell is textured as that cell's piece would have it.
        box = 2 * np.array(self.spec.half) * self._squash * ~self.spec.is_thin
        low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
        beyond = ((low > box / 2 - 1e-6) * 1 - (high < 1e-6 - box / 2)) * [1, 1, 0]
        points = points - np.repeat(beyond * box, sizes, axis=0)

        roles, face_materials = np.unique([material for _, material in self._faces], return_inverse=True)
        uvs, normals = np.concatenate(self._given_uvs)[corners], np.repeat(normals, sizes, axis=0)
        for number, role in enumerate(roles.tolist()):
            own = np.repeat(face_materials == number, sizes) & np.isnan(uvs[:, 0])
            uvs[own] = projected(self.spec.style.material(role), points[own], normals[own], box)
        return Mesh(vertices, corners, sizes, uvs, face_materials, tuple(roles.tolist()))

"""Meshes as arrays, and a builder of closed solids.

The builder works in metres along the building file's axes. It mirrors y, for Blender's right-handed frame.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from typing import Literal, NamedTuple

import numpy as np

from ...engine.catalogue import turned
from ...engine.looks.variants import Variant
from ...engine.retopology.shapes import cross
from .spec import Spec
from .unseen import Unseen, seen_faces
from .uvs import projected, shift_of

Point = Sequence[float] | np.ndarray
Span = tuple[float, float]
Outline = Sequence[tuple[float, float]]
Projection = Callable[[np.ndarray], np.ndarray]


MIRROR = np.array([1, -1, 1])


class Hinge(NamedTuple):
    """How a door's leaf moves: it swings by degrees about z, slides by metres along y, or rolls up to a share of it."""

    foot: tuple[float, ...]
    motion: Literal["swing", "slide", "roll"]
    amount: float
    up: tuple[float, ...] = (0.0, 0.0, 1.0)

    @property
    def matrix(self) -> np.ndarray:
        """From the leaf's own frame, which has the hinge as its z axis, to its door's."""
        across = cross(np.array([0, 1.0, 0]), np.array(self.up))
        across /= np.linalg.norm(across)
        return np.vstack(
            [np.column_stack([across, cross(np.array(self.up), across), self.up, self.foot]), (0, 0, 0, 1)]
        )


@dataclass(frozen=True)
class Mesh:
    vertices: np.ndarray  # (n, 3)
    corners: np.ndarray  # each face's vertices, face after face
    face_sizes: np.ndarray
    uvs: np.ndarray  # (corners, 2)
    face_materials: np.ndarray  # indices into `materials`
    materials: tuple[str, ...]
    smooth: bool = False  # across its blunt edges
    hinge: Hinge | None = None  # of a leaf, whose vertices lie about that


NO_MESH = Mesh(np.zeros((0, 3)), np.zeros(0, int), np.zeros(0, int), np.zeros((0, 2)), np.zeros(0, int), ())


class Solid(NamedTuple):
    points: np.ndarray  # (n, 3), with the builder's turn and rise applied
    faces: Sequence[Sequence[int]]  # wound outward
    material: str
    uvs: np.ndarray | None = None  # (n, 2); by default each face is laid flat
    ring: int = 0  # of a loft, the points in each ring
    unseen: int = 0


@cache
def _loft_faces(count: int, size: int) -> tuple[tuple[int, ...], ...]:
    last = (count - 1) * size
    sides = (
        (r + i, r + (i + 1) % size, r + size + (i + 1) % size, r + size + i)
        for r in range(0, last, size)
        for i in range(size)
    )
    return tuple(range(size - 1, -1, -1)), tuple(range(last, last + size)), *sides


def _winds_backward(rings: list[list[list[float]]]) -> bool:
    """Whether they turn clockwise about the way from the first to the last. NumPy is slower on so few points."""
    turn_x = turn_y = turn_z = 0.0
    for ring in rings:
        (x0, y0, z0), px, py, pz = ring[0], 0.0, 0.0, 0.0
        for x, y, z in ring[1:]:
            x, y, z = x - x0, y - y0, z - z0
            turn_x, turn_y, turn_z = turn_x + py * z - pz * y, turn_y + pz * x - px * z, turn_z + px * y - py * x
            px, py, pz = x, y, z
    pairs = zip(rings[0], rings[-1], strict=True)
    return sum(turn_x * (b[0] - a[0]) + turn_y * (b[1] - a[1]) + turn_z * (b[2] - a[2]) for a, b in pairs) < 0


def corners_of(x: Span, y: Span, z: Span) -> np.ndarray:
    return np.array(list(product(x, y, z)), float)


def _compacted(indices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As `np.unique` with its inverse, and with no sorting."""
    is_used = np.bincount(indices) > 0
    return np.flatnonzero(is_used), (is_used.cumsum() - 1)[indices]


class MeshBuilder:
    _unseen = Unseen.NONE

    def __init__(self, spec: Spec, squash: np.ndarray | float = 1.0) -> None:
        self.spec, self._scale = spec, squash * MIRROR
        self.solids: list[Solid] = []
        self.hulls: list[np.ndarray] = []  # in the frame of the solids
        # Each solid is turned by so many quarters, and raised, as it is added.
        self.turn, self.rise = 0, 0.0
        self.smooth = False
        self.is_solid = True  # with no hulls of its own, it takes them from its class
        self.hinge: Hinge | None = None
        self.backs: dict[str, str] = {}  # for a material, the one that its faces toward -x take

    @property
    def box_size(self) -> np.ndarray:
        """Of the finished piece's box, and 0 along its thin axes."""
        return 2 * np.abs(self._scale) * self.spec.half * ~self.spec.is_thin

    def loft(self, rings: Sequence[np.ndarray] | np.ndarray, material: str, uv: Projection | None = None) -> None:
        """A solid through rings of equally many points, capped at both ends."""
        points = np.array(rings, float)
        count, size = points.shape[:2]
        if _winds_backward(points.tolist()):
            points = points[:, ::-1]
        points = points.reshape(-1, 3)
        uvs, unseen = uv(points) if uv else None, self._unseen.turned(self.turn) if self._unseen else 0
        self.solids.append(Solid(self._placed(points), _loft_faces(count, size), material, uvs, size, unseen))

    @contextmanager
    def hiding(self, unseen: Unseen) -> Iterator[None]:
        """These faces of the solids that are added meanwhile lie against something else."""
        before, self._unseen = self._unseen, self._unseen | unseen
        yield
        self._unseen = before

    def _placed(self, points: np.ndarray) -> np.ndarray:
        points = turned(points, self.turn) if self.turn else points
        return points + np.array([0, 0, self.rise]) if self.rise else points

    def collide(self, *hulls: np.ndarray) -> None:
        """Give the corners of convex collision shapes. With none, they come from the class's catalogue entry."""
        self.hulls += [self._placed(hull) for hull in hulls]

    def finished_points(self, points: np.ndarray) -> np.ndarray:
        return points * self._scale

    def finished_hulls(self) -> list[np.ndarray]:
        return list(map(self.finished_points, self.hulls))

    def plate(self, outline: Outline | np.ndarray, x: Span, material: str) -> None:
        """An outline in (y, z), extruded along x."""
        rows = outline.tolist() if isinstance(outline, np.ndarray) else outline
        self.loft(np.array([[(depth, y, z) for y, z in rows] for depth in x], float), material)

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
        angles, (radii, heights) = (np.arange(sides) + 0.5) * 2 * np.pi / sides, np.array(profile, float).T[..., None]
        rings = np.empty((len(radii), sides, 3))
        rings[..., 0], rings[..., 1], rings[..., 2] = x + radii * np.cos(angles), y + radii * np.sin(angles), heights
        self.loft(rings, material)

    def _uvs(
        self, roles: list[str], which: np.ndarray, corners: np.ndarray, points: np.ndarray, normals: np.ndarray
    ) -> np.ndarray:
        """Of each corner, which is of `roles[which]`."""
        materials, variant = list(map(self.spec.style.material, roles)), self.spec.variant
        # Textures run on across a seam either way round, and a mirror image hides their repeat.
        uvs = projected(materials, which, points, normals, self.box_size) * [-1 if Variant.OTHER in variant else 1, 1]
        if "wall" in roles and Variant.SHIFTED in variant:
            uvs[which == roles.index("wall"), 0] += shift_of(materials[roles.index("wall")])
        if any(s.uvs is not None for s in self.solids):
            given = [np.full((len(s.points), 2), np.nan) if s.uvs is None else s.uvs for s in self.solids]
            own = np.concatenate(given)[corners]
            uvs = np.where(np.isnan(own[:, :1]), uvs, own)
        return uvs

    def finish(self, closed: bool = True) -> Mesh:
        """Unless its solids are to stay `closed`, they lose their unseen faces."""
        if not (solids := self.solids):
            return NO_MESH
        vertices, counts = (
            np.concatenate([solid.points for solid in solids]) * self._scale,
            [len(s.faces) for s in solids],
        )
        firsts = np.cumsum([0, *(len(solid.points) for solid in solids[:-1])]).repeat(counts)
        faces = [face for solid in solids for face in solid.faces]
        sizes, corners = np.fromiter(map(len, faces), int), np.fromiter(chain.from_iterable(map(reversed, faces)), int)
        corners += firsts.repeat(sizes)
        starts, points = np.cumsum(sizes) - sizes, vertices[corners]
        following = np.arange(1, len(corners) + 1)
        following[starts + sizes - 1] = starts
        normals = np.add.reduceat(cross(points, points[following]), starts)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-12)

        # A face that lies wholly in the next cell is textured as that cell's piece would have it.
        box = self.box_size
        low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
        beyond = ((low > box / 2 - 1e-6) * 1 - (high < 1e-6 - box / 2)) * [1, 1, 0]
        points = points - np.repeat(beyond * box, sizes, axis=0)

        roles = sorted({role for s in solids for role in (s.material, self.backs.get(s.material, s.material))})
        sides = [(roles.index(s.material), roles.index(self.backs.get(s.material, s.material))) for s in solids]
        fronts, backs = np.array(sides).repeat(counts, axis=0).T
        face_materials = np.where(normals[:, 0] < -0.9, backs, fronts)
        uvs = self._uvs(roles, face_materials.repeat(sizes), corners, points, normals.repeat(sizes, axis=0))
        if not closed and (unseen := np.array([solid.unseen for solid in solids])).any():
            seen = seen_faces(unseen, counts, low, high, normals)
            used, corners = _compacted(corners[seen.repeat(sizes)])
            vertices, uvs = vertices[used], uvs[seen.repeat(sizes)]
            sizes, face_materials = sizes[seen], face_materials[seen]
        shown, face_materials = _compacted(face_materials)
        return Mesh(vertices, corners, sizes, uvs, face_materials, tuple(roles[n] for n in shown.tolist()), self.smooth)

"""A builder with a frame of its own, and the round and slanting solids that dressing is made of."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, wraps
from itertools import pairwise
from math import atan2, degrees, hypot

import numpy as np
from numpy.typing import ArrayLike

from ....engine.catalogue.dressing import ENTRIES
from ....engine.dressing.manners import manner_of
from ....engine.retopology.shapes import cross
from ....engine.shaping.roofs import skin_of
from ..mesh import MeshBuilder, Outline, Point, Projection, Span, corners_of
from ..spec import Spec
from ..unseen import Unseen


@cache
def circle(sides: int) -> np.ndarray:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.column_stack([np.cos(angles), np.sin(angles)])


def arc(radius: float, start: float, end: float, points: int) -> np.ndarray:
    """Between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, points))
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def spread(start: float, end: float, step: float) -> list[float]:
    """The middles of equal parts that are about a step long."""
    return np.linspace(start, end, 2 * max(1, round(abs(end - start) / step)) + 1)[1::2].tolist()


def _rotation(turn: float, first: int, second: int) -> np.ndarray:
    matrix, angle = np.eye(3), np.radians(turn)
    matrix[first, first] = matrix[second, second] = np.cos(angle)
    matrix[first, second], matrix[second, first] = np.sin(angle), -np.sin(angle)
    return matrix


class Sketch(MeshBuilder):
    """Seen from +x, +y is to the left."""

    def __init__(self, mesh: MeshBuilder, axes: np.ndarray, origin: np.ndarray) -> None:
        self.spec, self._mesh, self._axes, self._origin = mesh.spec, mesh, axes, origin
        self.fine, self.manner = mesh.spec.style.detailed, manner_of(mesh.spec.style.name)
        self.back = -1.4 * mesh.spec.face  # within the wall, at any scale that an item is given

    @property
    def paint(self) -> str:
        """The role that is named after its kind, and takes a part's colour."""
        return ENTRIES[self.spec.entry.name].kind.replace(" ", "_")

    def on_slope(self) -> tuple["Sketch", float, float]:
        """For what lies in a roof piece's box: a frame on its tiles, and half their length and width."""
        run, half, rise = self.spec.half
        slope = self.at(z=rise + skin_of(self.spec.size, rise / run), pitch=degrees(atan2(rise, run)))
        return slope, hypot(run, rise), half

    def at(
        self,
        x: float = 0,
        y: float = 0,
        z: float = 0,
        yaw: float = 0,
        pitch: float = 0,
        roll: float = 0,
        scale: float = 1,
    ) -> "Sketch":
        """A frame within this one. In degrees: roll lifts +y, pitch lifts +x, and yaw turns +x toward +y."""
        axes = scale * self._axes
        for angle, plane in ((yaw, (0, 1)), (pitch, (0, 2)), (roll, (1, 2))):
            axes = _rotation(angle, *plane) @ axes if angle else axes
        return Sketch(self._mesh, axes, np.array([x, y, z]) @ self._axes + self._origin)

    def loft(self, rings: ArrayLike, material: str, uv: Projection | None = None) -> None:
        self._mesh.loft(np.asarray(rings, float) @ self._axes + self._origin, material, uv)

    def collide(self, *hulls: np.ndarray) -> None:
        self._mesh.collide(*(hull @ self._axes + self._origin for hull in hulls))

    @contextmanager
    def hiding(self, unseen: Unseen) -> Iterator[None]:
        """Its sides are those of the mesh, not of this frame."""
        with self._mesh.hiding(unseen):
            yield

    def sides(self, count: int) -> int:
        share = (0.7 if self.spec.style.spare else 1) if self.fine else 0.5
        return count if share == 1 else max(4, int(count * share))

    def block(self, x: Span | float, y: Span | float, z: Span, material: str = "", solid: bool = False) -> None:
        """A box; one number is a half width. A `solid` one collides, as does one with no material, which is unseen."""
        across, along = (each if isinstance(each, tuple) else (-each, each) for each in (x, y))
        if material:
            self.box(across, along, z, material)
        if solid or not material:
            self.collide(corners_of(across, along, z))

    def turned(self, profile: Outline, material: str, sides: int = 12, solid: bool = False) -> None:
        """Upright, from (radius, z) pairs."""
        self.lathe(0, 0, profile, self.sides(sides), material)
        if solid:
            ends = (profile[0], profile[-1])
            self.collide(
                np.vstack([np.column_stack([circle(8) * max(r, profile[0][0] / 2), np.full(8, z)]) for r, z in ends])
            )

    def ball(self, centre: Point, radius: float, material: str, sides: int = 6) -> None:
        profile = arc(radius, -70, 70, 4 if self.fine else 3) + np.array([0, centre[2]])
        self.lathe(centre[0], centre[1], profile.tolist(), self.sides(sides), material)

    def disc(self, radius: float, x: Span, material: str, sides: int = 16) -> None:
        """About the x axis."""
        self.plate(radius * circle(self.sides(sides)), x, material)

    def ring(self, radii: Span, x: Span, material: str, sides: int = 16) -> None:
        """About the x axis."""
        points = self.sides(sides) // 2 + 1
        for start in (0, 180):
            self.plate(
                np.vstack([arc(radii[1], start, start + 180, points), arc(radii[0], start + 180, start, points)]),
                x,
                material,
            )

    def profile(self, outline: Outline | np.ndarray, y: Span | float, material: str) -> None:
        """An outline in (x, z), extruded along y."""
        self.loft(
            [np.array([(x, side, z) for x, z in outline]) for side in (y if isinstance(y, tuple) else (-y, y))],
            material,
        )

    def rod(
        self, start: Point, end: Point, radius: float, material: str, sides: int = 4, tip: float | None = None
    ) -> None:
        """Between any two points. `tip` is its radius at the end, where that differs."""
        way = np.subtract(end, start, dtype=float)
        across = cross(way, np.array([1.0, 0, 0] if abs(way[2]) > 0.99 * np.linalg.norm(way) else [0, 0, 1.0]))
        axes = np.array([across, cross(way, across)])
        section = circle(self.sides(sides)) @ (axes / np.linalg.norm(axes, axis=1, keepdims=True))
        # Rods that cross in one plane differ by a hair, so that their faces do not coincide.
        radius *= 1 + 0.04 * np.sin(7 * way[0] + 13 * way[1] + 29 * way[2])
        self.loft([section * radius + start, section * (radius if tip is None else tip) + end], material)

    def rods(self, points: Sequence[Point] | np.ndarray, radius: float, material: str, sides: int = 4) -> None:
        for start, end in pairwise(points):
            self.rod(start, end, radius, material, sides)

    def stroke(self, points: Outline | np.ndarray, width: float, x: Span, material: str) -> None:
        """A flat band along a line in (y, z), with mitred bends."""
        line = np.array(points, float)
        ways = np.diff(line, axis=0)
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        before, after = np.vstack([ways[:1], ways]), np.vstack([ways, ways[-1:]])
        if np.allclose(line[0], line[-1]):
            before[0], after[-1] = ways[-1], ways[0]
        else:
            line[[0, -1]] += ways[[0, -1]] * [[-width / 2], [width / 2]]
        mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True)).clip(min=0.5)
        offsets = mitres[:, ::-1] * [-width / 2, width / 2]
        self.plate(np.vstack([line + offsets, (line - offsets)[::-1]]), x, material)


def sketched(draw: Callable[[Sketch], None]) -> Callable[[MeshBuilder, Spec], None]:
    """Makes a builder of a function that draws from the foot of the class's box, and the face of its wall."""

    @wraps(draw)
    def builder(mesh: MeshBuilder, spec: Spec) -> None:
        origin = [spec.face * (spec.entry.place == "side"), 0, -spec.half[2] * (not spec.is_thin[2])]
        draw(Sketch(mesh, np.eye(3), np.array(origin)))

    return builder

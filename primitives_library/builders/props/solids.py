"""Shapes that many props share."""

from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from itertools import pairwise, product
from typing import Any

import numpy as np

from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from ..mesh import MeshBuilder, Point, Span, corners_of
from ..spec import Spec

SIDES = (-1, 1)
CORNERS = tuple(product(SIDES, SIDES))
BRIGHT = ("signal_red", "signal_yellow", "signal_blue", "chalk", "coach_green")


def solid(draw: Callable[[Sketch], None]) -> Callable[[MeshBuilder, Spec], None]:
    """As `sketched`, with the box round all of it as its collision."""

    @wraps(draw)
    def builder(mesh: MeshBuilder, spec: Spec) -> None:
        sketched(draw)(mesh, spec)
        points = np.vstack([each.points for each in mesh.solids])
        mesh.collide(corners_of(*zip(points.min(axis=0), points.max(axis=0), strict=True)))

    return builder


def wobble(*keys: float) -> float:
    """From -1 to 1, and always the same for the same keys."""
    return float(np.sin(43758.5 * np.sin(np.dot(keys, (12.9898, 78.233, 37.719)[: len(keys)]) + 1)))


def detail(s: Sketch, things: Any) -> Any:
    """None of them in low detail."""
    return things if s.fine else ()


def around(s: Sketch, count: int, radius: float = 0, first: float = 0) -> Iterator[Sketch]:
    """Frames on a circle, each facing out."""
    return (s.at(yaw=first + 360 * n / count).at(radius) for n in range(count))


def lump(s: Sketch, centre: Point, radii: Point, material: str, rough: float = 0.16, sides: int = 7) -> None:
    """An uneven ball."""
    rings = [
        np.column_stack([circle(s.sides(sides)) * across, np.full(s.sides(sides), up)])
        for across, up in arc(1, -68, 68, 5 if s.fine else 3)
    ]
    noise = np.sin(997 * np.sin(np.dot(rings, (12.9, 78.2, 37.7)) + np.dot(centre, (3.1, 5.7, 9.3))))
    s.loft(np.multiply(rings, radii) * (1 + rough * noise[..., None]) + centre, material)


def sphere(s: Sketch, radius: float, material: str, start: float = -84, sides: int = 16) -> None:
    """About the frame's origin, from a latitude upward."""
    s.turned(arc(radius, start, 84, 9 if s.fine else 4).tolist(), material, sides)


def drum(s: Sketch, radius: float, z: Span, material: str, sides: int = 12, solid: bool = False) -> None:
    s.turned([(radius, z[0]), (radius, z[1])], material, sides, solid)


def hoop(s: Sketch, radii: Span, z: Span, material: str, sides: int = 16) -> None:
    """A level ring."""
    s.at(pitch=90).ring(radii, z, material, sides)


def spike(s: Sketch, root: Point, tip: Point, radius: float, material: str, sides: int = 5) -> None:
    s.rod(root, tip, radius, material, sides, tip=0.01)


def limb(s: Sketch, points: Sequence[Point], radii: Span, material: str, sides: int = 6) -> None:
    """A bent rod that tapers. Each length runs on into the next, so that the bends are closed."""
    sizes = np.linspace(*radii, len(points))
    for (start, end), (thick, thin) in zip(pairwise(np.array(points, float)), pairwise(sizes), strict=True):
        s.rod(start, end + (end - start) * 0.4 * thin / np.linalg.norm(end - start), thick, material, sides, thin)


def sagging(start: Point, end: Point, sag: float, count: int = 6) -> np.ndarray:
    shares = np.linspace(0, 1, count + 1)
    return np.linspace(start, end, count + 1) - np.outer(4 * sag * shares * (1 - shares), (0, 0, 1))


def legs(s: Sketch, x: float, y: float, z: Span, half: float, material: str) -> None:
    for across, along in CORNERS:
        s.at(across * x, along * y).block(half, half, z, material)


def lattice(s: Sketch, halves: Span, height: float, radius: float, material: str, bays: int = 0) -> None:
    """A braced square mast, whose half width goes from the first to the second."""
    levels = np.linspace((halves[0], 0), (halves[1], height), 1 + (bays or max(1, round(height / sum(halves)))))
    for side in around(s, 4):
        side.rod((halves[0], halves[0], 0), (halves[1], halves[1], height), radius, material)
        for number, ((wide, low), (narrow, high)) in enumerate(detail(s, pairwise(levels))):
            way = SIDES[number % 2]
            side.rod((wide, way * wide, low), (narrow, -way * narrow, high), 0.6 * radius, material, 3)


def rungs(s: Sketch, height: float, material: str, half: float = 0.28, stout: float = 0.04) -> None:
    for side in SIDES:
        s.at(y=side * half).block(stout, stout, (0, height), material)
    for z in spread(0.1, height, 0.36 if s.fine else 1.2):
        s.block(0.7 * stout, half, (z - 0.7 * stout, z + 0.7 * stout), material)


def spoked(s: Sketch, radius: float, material: str, spokes: int = 4, rim: float = 0.07) -> None:
    """A wheel about the x axis."""
    s.ring((radius - rim, radius), (-0.6 * rim, 0.6 * rim), material, 14)
    for n in range(spokes if s.fine else 2):
        s.at(roll=180 * n / spokes).block(rim * (0.3 + 0.02 * n), radius - rim / 2, (-0.4 * rim, 0.4 * rim), material)


def flame(s: Sketch, size: float) -> None:
    s = s.at(scale=size)
    s.turned([(0.3, 0), (0.42, 0.25), (0.22, 0.65), (0.02, 1.2)], "flame", 6)
    for tongue in detail(s, around(s, 3, 0.25, 20)):
        tongue.at(pitch=-14).turned([(0.2, 0), (0.24, 0.2), (0.02, 0.75)], "embers", 4)


def stripes(s: Sketch, half: float, z: Span, x: Span, materials: Sequence[str], step: float = 0.4) -> None:
    """A band along y, of slanting stripes on the first material."""
    s.block(x, half, z, materials[0])
    slant = min(0.6 * (z[1] - z[0]), step)
    for y in detail(s, spread(-half, half - slant, 2 * step)):
        outline = [
            (y - step / 2, z[0]),
            (y + step / 2, z[0]),
            (y + step / 2 + slant, z[1]),
            (y - step / 2 + slant, z[1]),
        ]
        s.plate(np.array(outline) + np.outer([1, 1, -1, -1], (0, 0.005)), (x[0] - 0.008, x[1] + 0.008), materials[1])


def gabled(s: Sketch, x: float, y: float, eaves: float, rise: float, material: str) -> None:
    """A small roof, with its ridge along y."""
    outline = [
        (-x, eaves),
        (0, eaves + rise),
        (x, eaves),
        (x, eaves + 0.1),
        (0, eaves + rise + 0.13),
        (-x, eaves + 0.1),
    ]
    s.profile(outline, y, material)


def blot(s: Sketch, radii: Span, x: Span, material: str, key: float = 0, points: int = 12) -> None:
    """A patch with an uneven edge, facing +x."""
    reach = [1 + 0.28 * wobble(key, n) for n in range(points)]
    s.plate(circle(points) * radii * np.array(reach)[:, None], x, material)


def puddle(s: Sketch, radii: Span, z: float, material: str) -> None:
    """A level sheet with a wavy edge."""
    points = circle(s.sides(20))
    angles = np.arctan2(*points.T)
    s.prism(points * radii * (1 + 0.06 * np.sin(3 * angles) + 0.04 * np.cos(5 * angles))[:, None], (0, z), material)

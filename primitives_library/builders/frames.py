"""Members that lie in a wall's plane, or run along its face. +x is outdoors."""

import numpy as np

from ...engine.looks.variants import Variant
from .masonry import Hole
from .mesh import MeshBuilder, Outline, Projection, Span
from .unseen import Unseen

_TILT = 0.0007


def whole(mesh: MeshBuilder, hole: Hole, grow: float = 0.0) -> np.ndarray:
    """A hole's outline, from one foot over the head to the other."""
    half = hole.outline(grow, mesh.spec.style.detailed)
    return np.vstack([half if hole.arch else half[:-1], half[-2::-1] * [-1, 1]])


def rim(mesh: MeshBuilder, hole: Hole, grow: Span, x: Span, material: str) -> None:
    """A frame up the sides and over the head, between two distances from the hole's edge."""
    inner, outer = (whole(mesh, hole, amount) for amount in grow)
    mesh.plate(np.vstack([inner, outer[::-1]]), x, material)


def strut(mesh: MeshBuilder, line: Outline | np.ndarray, half_width: float, x: Span, material: str) -> None:
    """A member along (y, z) points, with its grain running the same way."""
    points = np.asarray(line, float)
    ways = np.vstack([points[1:], points[-1]]) - np.vstack([points[0], points[:-1]])
    ways /= np.hypot(*ways.T)[:, None]
    across = ways[:, ::-1] * [-half_width, half_width]
    outline, (dy, dz) = np.vstack([points - across, (points + across)[::-1]]), ways[len(ways) // 2]
    grain = np.array([(1, 0), (-dz, dy), (dy, dz)])
    rings = [np.column_stack([np.full(len(outline), depth), outline]) for depth in x]
    mesh.loft(rings, material, lambda corners: corners @ grain)


def stone(mesh: MeshBuilder, outline: Outline | np.ndarray, x: Span, material: str) -> None:
    """A (y, z) outline whose face is drawn in all round, like a dressed block's."""
    back = np.asarray(outline, float)
    toward = back.mean(axis=0) - back
    front = back + toward * (0.022 / np.hypot(*toward.T).clip(min=0.05))[:, None]
    rings = [np.column_stack([np.full(len(back), depth), ring]) for depth, ring in zip(x, (back, front), strict=True)]
    with mesh.hiding(Unseen.BACK):
        mesh.loft(rings, material)


def moulding(
    mesh: MeshBuilder, section: Outline, material: str, y: Span | None = None, uv: Projection | None = None
) -> None:
    """An (x, z) section along the outer face, by default all the way. It is mitred round a corner that it reaches."""
    length = mesh.spec.half[1]
    (start, end), (x, z) = y or (-length, length), np.transpose(section)
    path = [(x, start), (x, end)]
    if end >= length and Variant.CORNER in mesh.spec.variant:
        path[1:] = [(x, length + x), (0, length + x)]
    # Its ends differ in height by a hair, so that two that cross in an inner corner share no plane.
    rings = [np.broadcast_arrays(*plan, z + _TILT * (n > 0)) for n, plan in enumerate(path)]
    joints = Unseen.CAPS if mesh.spec.style.spare and end - start >= 2 * length else Unseen.NONE
    with mesh.hiding(joints | Unseen.BACK if len(path) == 2 and x.min() < mesh.spec.face else joints):
        mesh.loft(np.swapaxes(rings, 1, 2), material, uv)


def beside(mesh: MeshBuilder, hole: Hole | None, z: Span, margin: float = 0.0) -> list[Span]:
    """The stretches of a level band that a hole leaves."""
    length = mesh.spec.half[1]
    if hole is None or hole.bottom >= z[1] or hole.top <= z[0]:
        return [(-length, length)]
    width = hole.widest_above(z[0]) + margin
    return [(-length, -width), (width, length)] if width < length else []


def band(mesh: MeshBuilder, section: Outline, material: str, hole: Hole | None = None) -> None:
    """A moulding that stops at a hole."""
    heights = [z for _, z in section]
    for y in beside(mesh, hole, (min(heights), max(heights)), 0.004):
        moulding(mesh, section, material, y)


def rectangle(x: Span, z: Span) -> Outline:
    return [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]


def spaced(length: float, pitch: float) -> np.ndarray:
    """The middles of the equal parts, of about this size, between -length and length."""
    count = max(1, round(2 * length / pitch))
    return np.linspace(-length, length, 2 * count + 1)[1::2]

"""Walls of wood: the frame of a half-timbered one, and logs."""

import numpy as np

from ...engine.looks.variants import Variant
from .articulation import turns_corner
from .frames import beside, moulding, spaced, strut
from .masonry import Hole, band_of
from .mesh import MeshBuilder, Outline
from .spec import Spec
from .unseen import Unseen
from .uvs import along

LOG_DEPTH = 0.07  # how far behind a wall's face its logs meet

_HALF_WIDTH = 0.07


def timber(
    mesh: MeshBuilder, start: tuple[float, float], end: tuple[float, float], layer: float, bow: float = 0
) -> None:
    """Between two (y, z) points, and bowed up by a share of its length.

    Timbers that cross lie on different layers, a few millimetres apart.
    """
    way = np.subtract(end, start)
    if np.hypot(*way) < 2 * _HALF_WIDTH:
        return
    shares = np.linspace(0, 1, 4 - mesh.spec.style.spare if bow else 2)[:, None]
    line = start + shares * way + 4 * bow * shares * (1 - shares) * way[::-1] * [-1, 1] * np.sign(way[0])
    depth = mesh.spec.face + 0.018 + 0.005 * layer
    strut(mesh, line, _HALF_WIDTH, (-depth, depth), "trim")


def framing(mesh: MeshBuilder, spec: Spec, foot: float, hole: Hole | None) -> None:
    head, end, kind = band_of(spec), spec.half[1] - spec.face + 0.02, spec.style.framing
    rail = spec.floor + min(spec.style.window.sill * spec.growth**0.5, 0.4 * (head - spec.floor)) - 0.085
    # An odd offset, so that the post's side is never flush with the end of a sill.
    inner = hole.widest_above(hole.bottom) + _HALF_WIDTH + 0.013 if hole else 0.0
    low, bow = max(foot, spec.floor) + 0.09, 0.16 * (kind == "curved")
    is_window = hole is not None and hole.bottom > rail
    for y in beside(mesh, hole, (foot, low + 0.04), 0.005):
        line = [(max(y[0], -end), (foot + low + 0.04) / 2), (min(y[1], end), (foot + low + 0.04) / 2)]
        if line[1][0] - line[0][0] > 0.05:
            strut(mesh, line, (low + 0.04 - foot) / 2, (-spec.face - 0.024, spec.face + 0.024), "trim")
    if kind == "railed" and (hole is None or hole.top < head - 0.7):
        timber(mesh, (-end, head - 0.42), (end, head - 0.42), 1)
    for side in (-1, 1) if inner + 0.1 < end else ():
        near, far = side * inner, side * end
        timber(mesh, (0 if is_window else near, rail), (far, rail), 1)
        if hole and kind != "railed":
            timber(mesh, (near, low), (near, head), 2)
            if end - inner > 0.4:
                timber(mesh, (far, rail + 0.04), (near, head - 0.06), 0, bow)
            if is_window:
                timber(mesh, (side * 0.05, rail - 0.05), (near, low), 0.3 * side)
        elif not hole and kind != "railed" and end > 0.6:
            timber(mesh, (far, rail + 0.04), (side * 0.07, head - 0.06), 0.2 * side, bow)
            if Variant.OTHER in spec.variant:
                timber(mesh, (side * 0.07, rail + 0.04), (far, head - 0.06), 0.2 * side - 1, bow)
            timber(mesh, (far / 2, low), (far / 2, rail), 2)
    if not hole:
        timber(mesh, (0, low), (0, head), 2)


def log_section(spec: Spec, middle: float, radius: float) -> Outline:
    """The side of a log that shows, in (x, z)."""
    angles, back = np.radians([-75, -38, 0, 38, 75]), spec.face - LOG_DEPTH
    x, z = back - 0.035 + 0.135 * np.cos(angles), middle + 1.03 * radius * np.sin(angles)
    return list(zip(x.tolist(), z.tolist(), strict=True))


def log_courses(spec: Spec) -> tuple[np.ndarray, float]:
    """The heights of their middles, and their radius."""
    middles = spaced(spec.half[2], (spec.style.material("wall").unit or (0, 0.3))[1])
    return middles, spec.half[2] / len(middles)


def log_uvs(spec: Spec, points: np.ndarray) -> np.ndarray:
    """A board of the texture to each log."""
    material = spec.style.material("wall")
    level = along(material, 0, points[:, 1] - points[:, 0], 0)
    return np.column_stack([level, along(material, 1, points[:, 2], 2 * spec.half[2])])


def logs(mesh: MeshBuilder, spec: Spec, foot: float, hole: Hole | None) -> None:
    """At a corner they cross, and their ends stand out."""
    (middles, radius), length, mesh.smooth = log_courses(spec), spec.half[1], True
    turns = np.arange(10) * np.pi / 5
    axis, ring = spec.face - 0.11, np.column_stack([0.135 * np.cos(turns), 0.98 * radius * np.sin(turns)])
    for middle in middles[middles > foot - radius / 2]:
        for y in beside(mesh, hole, (middle - radius, middle + radius), 0.01):
            with mesh.hiding(Unseen.NONE if hole else Unseen.CAPS):
                moulding(mesh, log_section(spec, middle, radius), "wall", y, lambda points: log_uvs(spec, points))
        # Eaves come down over the top ones.
        if not turns_corner(spec) or (Variant.TOP in spec.variant and middle > spec.half[2] - 0.7):
            continue
        ends = (spec.face - 0.05, spec.face + 0.27 + 0.04 * np.sin(9 * middle))
        mesh.loft(np.array([[(axis + a, length + end, middle + z) for a, z in ring] for end in ends]), "log_ends")
        mesh.loft(
            np.array([[(end, length + axis + a, middle - radius + z) for a, z in ring] for end in ends]), "log_ends"
        )

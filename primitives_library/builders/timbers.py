"""The frame of a half-timbered wall."""

import numpy as np

from ...engine.looks.variants import Variant
from .masonry import Hole, band_of
from .mesh import MeshBuilder
from .spec import Spec

_HALF_WIDTH = 0.06


def timber(mesh: MeshBuilder, start: tuple[float, float], end: tuple[float, float], layer: int) -> None:
    """Between two (y, z) points. Timbers that cross lie on different layers, a few millimetres apart."""
    along = np.subtract(end, start)
    if (length := np.hypot(*along)) < 2 * _HALF_WIDTH:
        return
    across = along[::-1] * [-1, 1] * _HALF_WIDTH / length
    depth = mesh.spec.face + 0.015 + 0.006 * layer
    mesh.plate([start - across, end - across, end + across, start + across], (-depth, depth), "trim")


def framing(mesh: MeshBuilder, spec: Spec, foot: float, hole: Hole | None) -> None:
    head, end, braces = band_of(spec), spec.half[1] - spec.face + 0.02, spec.style.framing != "railed"
    rail = spec.floor + min(spec.style.window.sill * spec.growth**0.5, 0.4 * (head - spec.floor)) - 0.075
    # An odd offset, so that the post's side is never flush with the end of a sill.
    inner = hole.half_width + _HALF_WIDTH + 0.013 if hole else 0.0
    low = max(foot, spec.floor) + 0.05
    for side in (-1, 1) if inner + 0.1 < end else ():
        near, far = side * inner, side * end
        is_window = hole is not None and hole.bottom > rail
        timber(mesh, (0 if is_window else near, rail), (far, rail), 1)
        if hole:
            timber(mesh, (near, foot), (near, head), 2)
            if braces and is_window and end - inner > 0.4:
                timber(mesh, (near, low), (far, rail - 0.04), 0)
        elif braces and end > 0.6:
            timber(mesh, (far, rail + 0.04), (side * 0.07, head - 0.05), 0)
            if Variant.OTHER in spec.variant:
                timber(mesh, (side * 0.07, rail + 0.04), (far, head - 0.05), -1)
            timber(mesh, (far / 2, foot), (far / 2, rail), 2)
    if not hole:
        timber(mesh, (0, foot), (0, head), 2)

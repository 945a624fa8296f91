"""The bars, leads and tracery in a window. They run on into the wall, which hides their ends."""

from itertools import cycle, pairwise

import numpy as np

from ...engine.looks.variants import Variant
from .frames import strut, whole
from .masonry import Hole
from .mesh import MeshBuilder, Span
from .unseen import Unseen


def grid(
    mesh: MeshBuilder, hole: Hole, bottom: float, panes: tuple[int, int], half: float = 0.016, glass: float = 0.008
) -> None:
    """Spare bars are strips that lie on the `glass`, which is half so thick."""
    width, is_flat = hole.widest_above(bottom), mesh.spec.style.spare
    deep, edges = (glass + 0.005, Unseen.EDGES) if is_flat else (0.03, Unseen.NONE)
    for y in np.linspace(-width, width, panes[0] + 1)[1:-1]:
        with mesh.hiding(Unseen.TOP | Unseen.BOTTOM | edges):
            mesh.box((-deep, deep), (y - half, y + half), (bottom, hole.top_at(y)), "joinery")
    arched = hole.arch > 0.3
    heights = np.linspace(bottom, hole.top - hole.arch * arched, panes[1] + (not arched))
    for z in heights[1:] if arched else heights[1:-1]:
        with mesh.hiding(Unseen.ENDS | edges):
            mesh.box((-0.8 * deep, 0.8 * deep), (-width, width), (z - 0.9 * half, z + 0.9 * half), "joinery")


def blinds(mesh: MeshBuilder, half_width: float, z: Span, count: int) -> None:
    """Behind some panes of some pieces, drawn to several heights, so that a wall of glass is not of one colour."""
    drops = (0.9, 0.45, 0.9, 0.7) if Variant.OTHER in mesh.spec.variant else (0, 0.25, 0, 0)
    for y, drop in zip(pairwise(np.linspace(-half_width, half_width, count + 1)), cycle(drops)):
        if drop:
            mesh.box((-0.028, -0.018), y, (z[1] - drop * (z[1] - z[0]), z[1]), "blind")


def _diagonals(mesh: MeshBuilder, hole: Hole, pitch: float, steep: float, half: float, material: str) -> None:
    width, height = hole.widest_above(hole.bottom), hole.top - hole.bottom
    pitch *= (1, 1, 1.4, 1.8)[mesh.spec.style.coarse]
    step = steep * 2 * width / max(2, round(2 * width / max(pitch, height / 5)))
    for side in (-1, 1):
        for middle in np.arange(step / 2 - steep * width, height + steep * width, step):
            y = np.clip([-middle / steep, (height - middle) / steep], -width, width)
            if y[1] - y[0] > 0.06:
                section = np.array([(-0.014, -half), (0.017 + 0.003 * side, 0), (-0.014, half)]) * [
                    1,
                    np.hypot(1, steep),
                ]
                section[:, 0] -= 0.002 * (side > 0)
                level = hole.bottom + middle
                with mesh.hiding(Unseen.CAPS):
                    mesh.loft(
                        np.array([[(x, side * end, level + steep * end + z) for x, z in section] for end in y]),
                        material,
                    )


def _tracery(mesh: MeshBuilder, hole: Hole) -> None:
    """Two lights, under a ring."""
    width, spring = hole.half_width, hole.top - hole.arch
    light = Hole(width / 2, spring - 0.2, spring + 0.3 * hole.arch, 0.3 * hole.arch + 0.12, pointed=True)
    mesh.box((-0.07, 0.07), (-0.03, 0.03), (hole.bottom, spring - 0.1), "joinery")
    for side in (-1, 1):
        depth = 0.06 + 0.003 * side
        strut(mesh, whole(mesh, light)[1:-1:2] + np.array([side * width / 2, 0]), 0.026, (-depth, depth), "joinery")
    turns, radius = np.linspace(0, 2 * np.pi, 9), min(0.42 * width, 0.28 * hole.arch)
    ring = np.column_stack([radius * np.sin(turns), spring + 0.5 * hole.arch - radius * np.cos(turns)])
    for half, depth in ((ring[:5], 0.05), (ring[4:], 0.053)):
        strut(mesh, half, 0.024, (-depth, depth), "joinery")
    for z in np.linspace(hole.bottom, spring, 4)[1:-1]:
        with mesh.hiding(Unseen.ENDS):
            mesh.box((-0.015, 0.015), (-width, width), (z - 0.008, z + 0.008), "metal")


def glaze(mesh: MeshBuilder, hole: Hole, kind: str) -> None:
    width, bottom = hole.half_width, hole.bottom + 0.015
    with mesh.hiding(Unseen.ENDS | Unseen.BOTTOM):
        mesh.box((-0.035, 0.035), (-width, width), (bottom - 0.02, bottom + 0.045), "joinery")
    if kind == "tracery" and hole.arch > 0.3:
        _tracery(mesh, hole)
    elif kind == "lattice":
        _diagonals(mesh, hole, 0.22, 1, 0.032, "joinery")
    elif kind in ("leaded", "tracery"):
        _diagonals(mesh, hole, 0.34, 1.4, 0.012, "metal")
        grid(mesh, hole._replace(arch=0), bottom, (2, 1), 0.028)
    else:
        grid(mesh, hole, bottom, hole.panes, 0.025 if kind == "plain" else 0.016)
    if kind == "sash":
        middle = (bottom + hole.top) / 2
        with mesh.hiding(Unseen.ENDS):
            mesh.box((-0.037, 0.05), (-width, width), (middle - 0.028, middle + 0.028), "joinery")

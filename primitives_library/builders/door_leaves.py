"""Shut doors: one leaf, or two in a wide opening."""

from itertools import pairwise

import numpy as np

from .frames import rim, strut, whole
from .glazing_bars import grid
from .masonry import Hole
from .mesh import MeshBuilder
from .unseen import Unseen

_WIDEST_LEAF = 1.25


def _glazed(mesh: MeshBuilder, hole: Hole, kick: float, panes: tuple[int, int], material: str, is_pair: bool) -> None:
    rim(mesh, hole, (-0.075, 0.001), (-0.04, 0.04), "joinery")
    if is_pair:
        mesh.box((-0.037, 0.037), (-0.06, 0.06), (hole.bottom + 0.002, hole.top_at(0.06) - 0.002), "joinery")
    mesh.box((-0.034, 0.034), (-hole.half_width, hole.half_width), (hole.bottom + 0.003, hole.bottom + kick), material)
    grid(mesh, hole, hole.bottom + kick, panes, glass=0.023)


def _ledged(mesh: MeshBuilder, hole: Hole, is_pair: bool) -> None:
    width, floor = hole.half_width, hole.bottom
    for y in np.linspace(-width, width, 2 * round(width / (0.4 if mesh.spec.style.spare else 0.19)) + 1)[1:-1]:
        if not (is_pair and abs(y) < 0.01):
            with mesh.hiding(Unseen.TOP | Unseen.BOTTOM | Unseen.ENDS):
                mesh.box((-0.022, 0.022), (y - 0.004, y + 0.004), (floor + 0.005, hole.top_at(y) - 0.002), "metal")
    for z in (floor + 0.35, hole.top - hole.arch - 0.25):
        for side, tip in ((-1, 0.2), (1, 0.2)) if is_pair else ((-1, -0.5 * width),):
            # A strap hinge, which ends in a spear's point.
            edge = [(width, 0.035), (tip + 0.13, 0.02), (tip + 0.1, 0.06)]
            outline = [*edge, (tip, 0), *((y, -up) for y, up in edge[::-1])]
            with mesh.hiding(Unseen.EDGES if mesh.spec.style.spare else Unseen.NONE):
                mesh.plate([(side * y, z + up) for y, up in outline], (-0.028, 0.028), "metal")


def _panelled(mesh: MeshBuilder, hole: Hole, is_pair: bool, material: str) -> None:
    width, floor, head = hole.half_width, hole.bottom, hole.top - hole.arch - 0.13 * (not hole.arch) - 0.02
    for left, right in pairwise(
        np.linspace(0.07 - width, width - 0.07, 5 if is_pair else 2 if material == "inner_door" else 3)
    ):
        y, out = np.array([left + 0.05, right - 0.05, right - 0.05, left + 0.05]), np.array([1, -1, -1, 1])
        for low, high in ((floor + 0.22, floor + 0.85), (floor + 1.03, head)):
            z, up = np.array([low, low, high, high]), np.array([1, 1, -1, -1])
            # Raised, with a bevel, from both faces.
            steps = ((-0.036, 0.025), (0, -0.02), (0.036, 0.025))
            mesh.loft([np.column_stack([np.full(4, x), y + by * out, z + by * up]) for x, by in steps], material)


def _sliding(mesh: MeshBuilder, hole: Hole) -> None:
    """Two halves that interlock."""
    width, floor, top = hole.half_width, hole.bottom, hole.top
    seam = [(-0.13, floor + 0.004), (-0.13, floor + 0.85), (0.13, floor + 1.1), (0.13, top)]
    mesh.plate([*seam, *((y + 0.035, z) for y, z in seam[::-1])], (-0.03, 0.03), "metal")
    mesh.box((-0.025, 0.025), (-width, width), (floor + 0.3, floor + 0.45), "accent")
    mesh.box((-0.027, 0.027), (-0.7 * width, -0.05), (floor + 1.5, floor + 1.68), "glow")


def leaves(
    mesh: MeshBuilder, hole: Hole, kind: str, material: str = "door", is_pair: bool | None = None, flush: bool = False
) -> None:
    """One that is `flush` has no handles, so that it can slide into the wall."""
    width, floor = hole.half_width, hole.bottom
    mesh.plate(whole(mesh, hole), (-0.02, 0.02), "glass" if kind in ("glazed", "latticed") else material)
    if not mesh.spec.style.detailed:
        return
    if kind == "sliding":
        _sliding(mesh, hole)
        return
    is_pair = 2 * width > _WIDEST_LEAF if is_pair is None else is_pair
    turns = np.linspace(0.3, 2 * np.pi - 0.3, 7)
    for y in () if flush else (-0.12, 0.12) if is_pair else (width - 0.14,):
        if kind == "ledged" and material == "door":
            ring = np.column_stack([y + 0.06 * np.sin(turns), floor + 0.98 + 0.06 * np.cos(turns)])
            strut(mesh, ring, 0.011, (-0.045, 0.045), "metal")
        mesh.box(
            (-0.075, 0.075), (y - 0.015, y + 0.015), (floor + 0.95 + 0.07 * (kind == "ledged"), floor + 1.1), "metal"
        )
    if kind == "glazed":
        divided = mesh.spec.style.leaf != "glazed"
        _glazed(mesh, hole, 0.25, (max(1 + divided, 2 * round(width / 1.1)), 3 if divided else 1), material, is_pair)
    elif kind == "latticed":
        _glazed(mesh, hole, 0.8, (2 * round(width / 0.2), 6), material, is_pair)
    elif is_pair:
        mesh.box((-0.026, 0.026), (-0.008, 0.008), (floor + 0.003, hole.top_at(0.008) - 0.002), "metal")
    if kind == "ledged":
        _ledged(mesh, hole, is_pair)
    elif kind == "panelled":
        _panelled(mesh, hole, is_pair, material)
    elif kind == "flush" and material == "door":
        mesh.box((-0.024, 0.024), (-width, width), (floor + 0.004, floor + 0.25), "metal")

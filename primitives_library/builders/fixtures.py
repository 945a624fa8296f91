"""Slabs, stairs, railings, balconies, columns and beams."""

import numpy as np

from ..styles import Style
from ..variants import Variant
from .masonry import course, post
from .mesh import MeshBuilder

_SLAB_TOP = 0.2
_WHOLE = (-2.0, 2.0)
_BALUSTER = [(0.075, 0), (0.05, 0.12), (0.1, 0.32), (0.045, 0.75), (0.075, 1)]


def foundation(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    mesh.box(_WHOLE, _WHOLE, (-_SLAB_TOP, _SLAB_TOP), "paving")


def floor(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    mesh.box(_WHOLE, _WHOLE, (-_SLAB_TOP, 0.1), "ceiling")
    mesh.box(_WHOLE, _WHOLE, (0.1, _SLAB_TOP), "deck" if Variant.TOP in variant else "boards")


def _balustrade(
    mesh: MeshBuilder, style: Style, kind: str, start: tuple[float, ...], end: tuple[float, ...], height: float
) -> None:
    """Between two points at its foot, ends left open."""
    material = {"balusters": "trim", "bars": "trim" if style.framed else "metal", "glass": "metal"}[kind]
    stout = 0.11 if kind == "balusters" else 0.055 if style.framed else 0.03
    foot, up = np.array([start, end], float), np.array([0, 0, height])
    mesh.bar(foot[0] + up, foot[1] + up, stout, 0.05, material)
    if kind == "glass" or not style.detailed:
        mesh.bar(foot[0] + up / 2, foot[1] + up / 2, 0.012, height / 2 - 0.01, "glass" if kind == "glass" else material)
        return
    count = round(float(np.linalg.norm(foot[1] - foot[0])) / (0.36 if stout > 0.05 else 0.2))
    for x, y, z in np.linspace(foot[0], foot[1], 2 * count + 1)[1::2]:
        profile = _BALUSTER if kind == "balusters" else [(stout * 0.8, 0), (stout * 0.8, 1)]
        mesh.lathe(
            x, y, [(radius, z + share * height) for radius, share in profile], 6 if kind == "balusters" else 4, material
        )


def railing(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    course(mesh, (-0.5, -0.22), "trim", -0.02)
    stout = {"balusters": 0.135, "bars": 0.09, "glass": 0.04}[style.railing]
    _balustrade(mesh, style, style.railing, (0, stout - 2, -0.23), (0, 2 - stout, -0.23), 0.85)
    for y in _WHOLE:
        post(mesh, y, stout, (-0.22, 0.74), "metal" if style.railing == "glass" else "trim")


def balcony(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    front, side, level = 0.55, 1.6, -0.82
    mesh.box((-0.9, front + 0.1), (-side - 0.1, side + 0.1), (-1.02, level), "trim")
    kind = "glass" if style.railing == "glass" else "bars"
    _balustrade(mesh, style, kind, (front, 0.05 - side, level), (front, side - 0.05, level), 1.0)
    for y in (-side, side):
        _balustrade(mesh, style, kind, (-0.85, y, level), (front - 0.05, y, level), 1.0)
        mesh.lathe(front, y, [(0.09, level), (0.09, level + 1.1)], 4, "trim" if style.framed else "metal")
        if style.detailed and kind != "glass":
            bracket = [(-0.9, -1.02), (0.3, -1.02), (0.3, -1.14), (-0.5, -1.35), (-0.9, -1.8)]
            mesh.loft([np.array([(x, y * 0.9 + half, z) for x, z in bracket]) for half in (-0.1, 0.1)], "trim")


def stair(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    steps, side = round(rise * 8), 1.8
    xs, zs = np.linspace(-2, 2, steps + 1), np.linspace(-rise, rise, steps + 1) + _SLAB_TOP
    treads = [
        (x, z - 0.05) for step in range(steps) for x, z in ((xs[step], zs[step + 1]), (xs[step + 1], zs[step + 1]))
    ]
    section = [(-2, zs[0] - 0.35), *treads, (2, zs[-1] - 0.35)]
    mesh.loft([np.array([(x, y, z) for x, z in section]) for y in (-side, side)], "ceiling")
    for step in range(steps):
        mesh.box(
            (xs[step] - 0.03, xs[step + 1]),
            (-side - 0.01, side + 0.01),
            (zs[step + 1] - 0.05, zs[step + 1] + 0.002),
            "boards",
        )
    for y in (0.1 - side, side - 0.1):
        _balustrade(mesh, style, "glass" if style.railing == "glass" else "bars", (-2, y, zs[0]), (2, y, zs[-1]), 1.05)


def straight_ladder(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    """Just clear of the edge of the floor that it leads to, which lies toward +x."""
    for y in (-0.4, 0.4):
        mesh.box((-0.32, -0.2), (y - 0.04, y + 0.04), (-1.8, 2.2), "wood")
    for z in np.linspace(-1.47, 2.07, 12):
        mesh.box((-0.29, -0.23), (-0.4, 0.4), (z - 0.03, z + 0.03), "wood")


def rectangular_column(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    foot = -2.2 if Variant.GROUND in variant else -1.98
    mesh.lathe(0, 0, [(0.46, foot), (0.46, -1.55)], 4, "plinth" if Variant.GROUND in variant else "trim")
    if style.round_columns and style.detailed:
        mesh.lathe(
            0, 0, [(0.31, -1.55), (0.31, -1.45), (0.25, -1.38), (0.2, 1.15), (0.24, 1.2), (0.3, 1.35)], 14, "trim"
        )
    else:
        mesh.lathe(0, 0, [(0.26, -1.55), (0.26, 1.35)], 4, "trim")
    mesh.lathe(0, 0, [(0.44, 1.35), (0.44, 1.52)], 4, "trim")
    mesh.lathe(0, 0, [(0.22, 1.52), (0.22, 1.99)], 4, "trim")


def beam(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    """It hangs below the slab's line, as a lintel, so as not to rise through a roof."""
    mesh.turn = 1
    course(mesh, (-0.48, 0.012), "trim", 0.035)

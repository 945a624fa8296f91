"""Walls of every shape: plain, pierced, low, triangular and arched."""

import numpy as np

from ..styles import Opening, Style
from ..variants import Variant
from . import openings
from .masonry import HALF_THICKNESS, course, half_outline, post
from .mesh import MeshBuilder, Outline

_FACES = (-HALF_THICKNESS, HALF_THICKNESS)
_BAND = 1.76  # where the string course starts
_PLINTH = -1.35
_FOOTING = -2.2  # the foundation's underside


def _timber(mesh: MeshBuilder, start: tuple[float, float], end: tuple[float, float], layer: int) -> None:
    """Timbers that cross lie on different layers, a few millimetres apart."""
    along = np.subtract(end, start)
    across = along[::-1] * [-1, 1] * 0.085 / np.hypot(*along)
    depth = HALF_THICKNESS + 0.018 + 0.007 * layer
    mesh.plate([start - across, end - across, end + across, start + across], (-depth, depth), "trim")


def _framing(
    mesh: MeshBuilder, foot: float, opening: Opening | None, half_length: float, variant: Variant, braces: bool
) -> None:
    inner = opening.half_width + 0.08 if opening else 0.0
    for side in (-1, 1):
        near, far = side * inner, side * (half_length - 0.15)
        _timber(mesh, (near, -0.68), (far, -0.68), 1)
        if opening:
            _timber(mesh, (near + side * 0.02, foot), (near + side * 0.02, _BAND), 2)
            if braces and opening.bottom > -1 and foot < _PLINTH:
                _timber(mesh, (near, foot + 0.06), (far, -0.74), 0)
        elif braces:
            _timber(mesh, (far, -0.62), (side * 0.1, _BAND - 0.06), 0)
            if Variant.OTHER in variant:
                _timber(mesh, (side * 0.1, -0.62), (far, _BAND - 0.06), -1)
            _timber(mesh, (side, foot), (side, -0.7), 2)
    if not opening:
        _timber(mesh, (0, foot), (0, _BAND), 2)


def _storey(
    mesh: MeshBuilder, style: Style, variant: Variant, opening: Opening | None = None, half_length: float = 2.0
) -> None:
    hole = openings.outline_of(style, opening) if opening else None
    ground = Variant.GROUND in variant
    material = "plinth" if ground and style.rusticated else "wall"
    posts = (style.pilaster, "trim") if style.pilaster else None
    if not style.detailed:
        course(mesh, (_FOOTING if ground else -2, 2), material, half_length=half_length, hole=hole, posts=posts)
        return
    foot = _PLINTH if ground else -2
    if ground:
        course(mesh, (_FOOTING, _PLINTH), "plinth", 0.065, half_length=half_length, hole=hole)
    course(mesh, (foot, _BAND), material, half_length=half_length, hole=hole, posts=posts)
    if Variant.TOP in variant and not style.pilaster:
        course(mesh, (_BAND, 1.88), "trim", 0.085, half_length=half_length)
        course(mesh, (1.88, 2), "trim", 0.13, half_length=half_length)
    else:
        course(mesh, (_BAND, 2), "trim", 0.045, half_length=half_length, posts=(0.05, "trim") if posts else None)
    if style.framed:
        _framing(mesh, foot + 0.003, opening, half_length, variant, style.braces)


def wall(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    _storey(mesh, style, variant)
    if style.arrow_slits and style.detailed and Variant.OTHER in variant and Variant.GROUND not in variant:
        mesh.box((0, 0.2), (-0.3, 0.3), (-0.75, 0.95), "trim")
        mesh.box((0, 0.205), (-0.06, 0.06), (-0.55, 0.75), "metal")
        mesh.box((0, 0.21), (-0.2, 0.2), (0.2, 0.3), "metal")


def window_wall(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    opening = style.ground_window if Variant.GROUND in variant else style.window
    _storey(mesh, style, variant, opening)
    hood = Variant.FIRST in variant and style.hoods and Variant.TOP not in variant
    openings.window(mesh, style, opening, hood, planted=Variant.OTHER in variant)


def door(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    _storey(mesh, style, variant, style.door)
    openings.door(
        mesh,
        style,
        style.door,
        glazed=Variant.OUTSIDE in variant and style.surround < 0.2,
        shut=Variant.OPEN not in variant,
    )


def wide_door(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    _storey(mesh, style, variant, style.gate, half_length=4)
    openings.door(mesh, style, style.gate, glazed=style.railing == "glass", shut=Variant.OPEN not in variant)
    if not style.detailed:
        return
    width = style.gate.half_width + style.surround
    mesh.box((0.1, 0.95), (-width - 0.2, width + 0.2), (_FOOTING, -1.97), "plinth")
    for y in (-width - 0.7, width + 0.7):
        mesh.box((0.1, 0.45), (y - 0.025, y + 0.025), (0.66, 0.71), "metal")
        mesh.lathe(0.42, y, [(0.09, 0.12), (0.16, 0.5)], 4, "joinery")
        mesh.lathe(0.42, y, [(0.21, 0.5), (0.03, 0.68)], 4, "metal")


def low_wall(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    """Battlements, unless something rests on it."""
    if Variant.BEARING in variant:
        course(mesh, (-1, 1), "wall")
        return
    proud = 0.24
    half = HALF_THICKNESS + proud
    course(mesh, (-1, 0.1), "wall", proud)
    for y in (-2.0, 2.0):
        post(mesh, y, half, (0.1, 0.9), "wall")
        post(mesh, y, half + 0.05, (0.9, 1.02), "trim")
    for y in (-2 / 3, 2 / 3):
        mesh.box((-0.1, half), (y - half, y + half), (0.1, 0.9), "wall")
        mesh.box((-0.15, half + 0.05), (y - half - 0.05, y + half + 0.05), (0.9, 1.02), "trim")
    for y in np.arange(-5, 6, 2) / 3 if style.detailed else ():
        corbel = [(0.1, -1.55), (0.24, -1.55), (half - 0.02, -1.25), (half - 0.02, -1), (0.1, -1)]
        mesh.loft([np.array([(x, y + side, z) for x, z in corbel]) for side in (-0.12, 0.12)], "trim")


def _gable(mesh: MeshBuilder, style: Style, corners: Outline, apex_y: float, coped: bool = True) -> None:
    """A triangle under a coping, which stands proud of the roof and hides its edge."""
    (_, bottom), (_, top) = corners[0], corners[2]
    mesh.plate(corners, _FACES, "wall")
    for foot_y in {-2.0, 2.0} - {apex_y} if coped else ():
        slope, outward = (top - bottom) / abs(apex_y - foot_y), np.sign(foot_y)
        thickness = 0.22 + 0.09 * slope
        start, end = np.array([0, foot_y, bottom + thickness - 0.04]), np.array([0, apex_y, top + thickness - 0.04])
        mesh.bar(start, end, 0.27, thickness, "trim")
        # The coping runs on past the wall to cover the eaves, inside the next one if there is another below.
        mesh.bar(start + 0.5 * np.array([0, outward, -slope]), start, 0.26, thickness - 0.01, "trim")
    if apex_y:
        mesh.box((-0.16, 0.16), (2, 2.16), (bottom + 0.01, top - 0.16), "wall")
    if style.framed and style.detailed:
        for y in (-1, 0, 1, 1.9) if apex_y else (0,):
            _timber(mesh, (y, bottom), (y, bottom + (top - bottom) * (y + 2) / (apex_y + 2)), 2)
        if top - bottom > 2:
            _timber(mesh, (apex_y / 2 - 1, 0), (apex_y / 2 + 1, 0), 1)


def right_angle_wall(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    _gable(mesh, style, [(-2, -rise), (2, -rise), (2, rise)], 2, coped=Variant.ROOFED_OVER not in variant)


def triangular_wall(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    _gable(mesh, style, [(-2, -2), (2, -2), (0, 2)], 0)


def inverted_right_angle_wall(mesh: MeshBuilder, style: Style, variant: Variant) -> None:
    """Half an arch on its pier; two make a whole one."""
    arch, segments = Opening(3.66, -2, 1.35, arch=2.2), 10 if style.detailed else 4
    inner, middle, outer = (half_outline(arch, grow, segments)[1:] * [-1, 1] + [2, 0] for grow in (-0.02, 0, 0.28))
    mesh.plate([*middle, (2, _BAND), (-2 + HALF_THICKNESS, _BAND), (-2 + HALF_THICKNESS, middle[0, 1])], _FACES, "wall")
    mesh.plate(np.vstack([inner, outer[::-1]]), (-0.25, 0.25), "trim")
    post(mesh, -2, HALF_THICKNESS, (-0.85, _BAND), "wall")
    post(mesh, -2, 0.46, (-1.03, -0.84), "trim")
    post(mesh, -2, 0.39, (_FOOTING, -1.03), "plinth")
    course(mesh, (_BAND, 2), "trim", 0.045)

"""Outer walls with a lesser or a taller window than the style's own. +x is outdoors."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .frames import whole
from .glazing import lights
from .masonry import Hole, band_of
from .mesh import MeshBuilder
from .spec import Spec
from .walls import storey

_PAST = 1.0  # how far a hole is carried on beyond its piece, clear of any course


def small(mesh: MeshBuilder, spec: Spec) -> None:
    usual = spec.style.window
    width, height = min(0.72 * usual.width, 1.0), float(np.clip(0.6 * usual.height, 0.65, 0.9))
    arch = min(usual.arch * width / usual.width, height / 2)
    if hole := storey(
        mesh, spec, replace(usual, horseshoe=False, width=width, height=height, sill=1.2, arch=arch, panes=(2, 2))
    ):
        openings.window(mesh, spec, hole)


def slit(mesh: MeshBuilder, spec: Spec) -> None:
    """An arrow loop, in dressed stones that are long and short by turns."""
    if not (hole := storey(mesh, spec, Opening(0.26, 1.15, 0.9))):
        return
    width, face = hole.half_width - 0.008, spec.face + 0.03
    mesh.box((-0.008, 0.008), (-hole.half_width, hole.half_width), (hole.bottom, hole.top), "glass")
    if not spec.style.detailed:
        return
    levels = np.linspace(hole.bottom + 0.008, hole.top - 0.008, 5)
    for number, z in enumerate(pairwise(levels)):
        for side in (-1, 1):
            mesh.box((-face, face), (side * width, side * (width + 0.13 + 0.1 * (number % 2))), z, "trim")
    for z in ((levels[0] - 0.16, levels[0]), (levels[-1], min(levels[-1] + 0.2, band_of(spec)))):
        mesh.box((-face, face), (-width - 0.18, width + 0.18), z, "trim")


def embrasure(mesh: MeshBuilder, spec: Spec) -> None:
    """A level slit under a heavy brow."""
    if not (hole := storey(mesh, spec, Opening(1.7, 0.36, 1.2))):
        return
    width, face = hole.half_width, spec.face
    mesh.box((-0.008, 0.008), (-width, width), (hole.bottom, hole.top), "glass")
    if spec.style.detailed:
        openings.rim(mesh, hole, (-0.008, 0.12), (0.02, face + 0.04), "trim")
        mesh.box((0.03, face + 0.05), (-width, width), (hole.bottom, hole.bottom + 0.02), "dark_frame")
        mesh.box((0.01, face + 0.06), (-width - 0.14, width + 0.14), (hole.bottom - 0.12, hole.bottom + 0.008), "trim")
        mesh.box((0, face + 0.15), (-width - 0.2, width + 0.2), (hole.top + 0.1, hole.top + 0.28), "trim")


def barred(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := storey(mesh, spec, Opening(1.0, 1.05, 1.05, panes=(1, 1)))):
        return
    width, face = hole.half_width, spec.face
    mesh.box((-0.008, 0.008), (-width, width), (hole.bottom, hole.top), "glass")
    if spec.style.detailed:
        openings.rim(mesh, hole, (-0.008, 0.12), (-face - 0.05, face + 0.05), "trim")
        mesh.box((0.02, face + 0.14), (-width - 0.16, width + 0.16), (hole.bottom - 0.1, hole.bottom + 0.008), "trim")
        for z in (hole.bottom + 0.18, hole.top - 0.18):
            mesh.box((0.03, face + 0.1), (-width - 0.1, width + 0.1), (z - 0.025, z + 0.025), "bars")
    for y in np.linspace(-width, width, 7 if spec.style.detailed else 5)[1:-1]:
        mesh.box((face + 0.06, face + 0.11), (y - 0.024, y + 0.024), (hole.bottom, hole.top + 0.1), "bars")


def _tall(mesh: MeshBuilder, spec: Spec, pointed: bool) -> None:
    """One window through as many storeys as there are of these, one on another."""
    style, face, (_, length, height) = spec.style, spec.face, spec.half
    up, down = Variant.JOINS_UP in spec.variant, Variant.JOINS_DOWN in spec.variant
    width, room = min(0.4 * length, length - face - 0.2), band_of(spec) - spec.floor
    if width < 0.15 or room < 1.2:
        storey(mesh, spec)
        return
    bottom = -height if down else spec.floor + (0.42 if up else 0.24) * room
    top = height if up else band_of(spec) - style.surround - (0.14 if down else 0.05) * room
    curved = not up and (pointed or style.surround > 0)
    arch = min(width * (1.6 if pointed else 1), 0.6 * (top - bottom)) * curved
    hole = Hole(width, bottom, top, arch, pointed)
    storey(mesh, spec, hole._replace(bottom=bottom - _PAST * down, top=top + _PAST * up))
    lights(mesh, hole, (2, max(1, round((top - arch - bottom) / 0.7))), 0.035)
    if not style.detailed:
        return
    jamb, x = max(style.surround, 0.05), (-face - 0.085, face + 0.085)
    if up:
        for side in (-1, 1):
            mesh.box(x, (side * (width - 0.008), side * (width + jamb)), (bottom, top), "trim")
    else:
        openings.rim(mesh, hole, (-0.008, jamb), x, "trim")
    if not down:
        reach = width + jamb + 0.05
        mesh.box((-face - 0.1, face + 0.14), (-reach, reach), (bottom - 0.12, bottom + 0.012), "trim")
    if arch > 0.3:
        # Tracery: the mullion branches into the heads of two lights.
        head = Hole(width / 2, top - arch - 0.01, top - arch / 2, arch / 2, pointed)
        inner, outer = (whole(mesh, head, grow) for grow in (-0.03, 0.02))
        for side in (-1, 1):
            depth = 0.04 + 0.003 * side
            mesh.plate(np.vstack([inner, outer[::-1]]) + np.array([side * width / 2, 0]), (-depth, depth), "joinery")


def tall(mesh: MeshBuilder, spec: Spec) -> None:
    _tall(mesh, spec, spec.style.window.pointed)


def lancet(mesh: MeshBuilder, spec: Spec) -> None:
    _tall(mesh, spec, pointed=True)

"""Walls that are mostly glass. +x is outdoors."""

import numpy as np

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .frames import whole
from .glazing_bars import blinds
from .masonry import Hole, band_of, course, fitted, post, wall_hulls
from .mesh import MeshBuilder
from .spec import Spec
from .walls import storey

DOOR = Opening(1.5, 2.15)


def lights(mesh: MeshBuilder, hole: Hole, panes: tuple[int, int], bar: float = 0.025, role: str = "joinery") -> None:
    """Glass in a hole, with bars of this half width between so many panes, across and up to the head's curve."""
    width, spring = hole.half_width, hole.top - hole.arch
    mesh.plate(whole(mesh, hole), (-0.008, 0.008), "glass")
    if not mesh.spec.style.detailed:
        return
    for y in np.linspace(bar - 0.004 - width, width - bar + 0.004, panes[0] + 1):
        mesh.box((-0.05, 0.05), (y - bar, y + bar), (hole.bottom, spring), role)
    for z in np.linspace(hole.bottom + 0.6 * bar + 0.001, spring - 0.6 * bar - 0.001, panes[1] + 1):
        mesh.box((-0.03, 0.03), (-width, width), (z - 0.6 * bar, z + 0.6 * bar), role)


def ribbon(mesh: MeshBuilder, spec: Spec) -> None:
    """Its frame covers the posts at its ends, so that a row of them reads as one band."""
    face, length, room = spec.face, spec.half[1], band_of(spec) - spec.floor
    if length < face + 0.2 or room < 1.2 or spec.style.material("wall").relief == "curtain":
        storey(mesh, spec)
        return
    hole = Hole(length - face - 0.02, spec.floor + 0.36 * room, spec.floor + 0.84 * room)
    storey(mesh, spec, hole)
    lights(mesh, hole, (max(1, round(2 * length / 1.0)), 1))
    for y in (-length, length):
        post(mesh, y, face + 0.06, (hole.bottom + 0.003, hole.top - 0.003), "dark_frame")
    if spec.style.detailed:
        for z in ((hole.bottom - 0.06, hole.bottom + 0.008), (hole.top - 0.008, hole.top + 0.05)):
            mesh.box((0.02, face + 0.085), (-length, length), z, "trim")


def _glass_wall(mesh: MeshBuilder, spec: Spec, door: Hole | None = None) -> None:
    """Glass from floor to ceiling, on slender mullions."""
    _, length, height = spec.half
    ground = Variant.GROUND in spec.variant
    if not door and not ground and spec.style.material("wall").relief == "curtain":
        storey(mesh, spec)
        return
    low, high = spec.floor + min(0.3, height / 4), spec.ceiling - 0.06
    course(mesh, (spec.foot, low), "plinth" if ground else "trim", spec.face + 0.02 if ground else 0.1, door)
    course(mesh, (high, height), "trim", 0.1)
    for y in (-length, length):
        post(mesh, y, 0.07, (low, high), "joinery")
    mesh.collide(*wall_hulls(spec, door, spec.face if ground else 0.1))
    if not door:
        panes = max(1, round(2 * length / 1.0)), max(1, round(height / 0.8))
        lights(mesh, Hole(length - 0.05, low - 0.005, high + 0.005), panes)
        if spec.style.detailed and not ground:
            blinds(mesh, length - 0.07, (low, high), panes[0])
        return
    for side in (-1, 1):
        mesh.box((-0.008, 0.008), (side * (door.half_width + 0.01), side * (length - 0.05)), (low, high), "glass")
    mesh.box((-0.008, 0.008), (-door.half_width - 0.01, door.half_width + 0.01), (door.top + 0.01, high), "glass")
    openings.rim(mesh, door, (-0.005, 0.08), (-0.09, 0.09), "joinery")


def curtain_wall(mesh: MeshBuilder, spec: Spec) -> None:
    _glass_wall(mesh, spec)


def door(mesh: MeshBuilder, spec: Spec) -> None:
    """A glazed door in a curtain wall."""
    _glass_wall(mesh, spec, hole := fitted(spec, DOOR))
    if hole and Variant.OPEN not in spec.variant:
        openings.leaves(mesh, hole, "glazed")


def industrial(mesh: MeshBuilder, spec: Spec) -> None:
    """Many small panes in steel, under a segmental head where the style has trim."""
    surround, face = spec.style.surround, spec.face
    if not (hole := storey(mesh, spec, Opening(1.25 * spec.half[1] / spec.growth, 1.5, 0.85, 0.18 * (surround > 0)))):
        return
    width = hole.half_width
    panes = max(2, round(2 * width / 0.45)), max(2, round((hole.top - hole.bottom) / 0.55))
    lights(mesh, hole, panes, 0.022)
    if spec.style.detailed:
        openings.rim(mesh, hole, (-0.008, max(surround, 0.04)), (-face - 0.03, face + 0.04), "trim")
        mesh.box((0.02, face + 0.1), (-width - 0.15, width + 0.15), (hole.bottom - 0.1, hole.bottom + 0.012), "trim")

"""Outer walls: plain, pierced, low and arched. +x is outdoors."""

import numpy as np

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .masonry import CORNICE_PROUD, PLINTH_PROUD, Hole, band_of, course, fitted, post, wall_hulls
from .mesh import MeshBuilder, corners_of
from .spec import Spec, footing
from .timbers import framing

_STRING_PROUD = 0.03


def storey(mesh: MeshBuilder, spec: Spec, opening: Opening | None = None) -> Hole | None:
    """A storey of wall, with its plinth, cornice, timbers and collision. Returns the hole that it cut."""
    style, face, top, band = spec.style, spec.face, spec.half[2], band_of(spec)
    hole = fitted(spec, opening) if opening else None
    mesh.collide(*wall_hulls(spec, hole, face))
    ground = Variant.GROUND in spec.variant
    material = "wall"
    posts = (0.035, "trim") if style.framed else None
    if not style.detailed or band < spec.floor + 0.2:
        course(mesh, (spec.foot, top), material, face, hole, posts)
        return hole
    foot = spec.floor + max(0.15 * (spec.size.rise - 1), 0.05) if ground else -top
    if ground:
        course(mesh, (spec.foot, foot), "plinth", face + PLINTH_PROUD, hole)
    course(mesh, (foot, band), material, face, hole, posts)
    if Variant.TOP in spec.variant and not style.framed:
        course(mesh, (band, (band + top) / 2), "trim", face + 0.55 * CORNICE_PROUD)
        course(mesh, ((band + top) / 2, top), "trim", face + CORNICE_PROUD)
    else:
        course(mesh, (band, top), "trim", face + _STRING_PROUD, posts=(0.03, "trim") if posts else None)
    if style.framed:
        framing(mesh, spec, foot + 0.003, hole)
    return hole


def wall(mesh: MeshBuilder, spec: Spec) -> None:
    storey(mesh, spec)
    wanted = spec.style.arrow_slits and Variant.OTHER in spec.variant and Variant.GROUND not in spec.variant
    if wanted and spec.style.detailed and spec.half[1] > 0.6 and band_of(spec) > spec.floor + 2.1:
        low, face = spec.floor + 0.9, spec.face
        mesh.box((0, face + 0.02), (-0.22, 0.22), (low, low + 1.2), "trim")
        mesh.box((0, face + 0.025), (-0.04, 0.04), (low + 0.14, low + 1.06), "metal")
        mesh.box((0, face + 0.03), (-0.14, 0.14), (low + 0.68, low + 0.75), "metal")


def window_of(spec: Spec) -> Opening:
    return (Variant.GROUND in spec.variant and spec.style.ground_window) or spec.style.window


def window_wall(mesh: MeshBuilder, spec: Spec) -> None:
    style, variant = spec.style, spec.variant
    if hole := storey(mesh, spec, (Variant.GROUND in variant and style.ground_window) or style.window):
        pediment = Variant.FIRST in variant and style.hood == "pediment" and Variant.TOP not in variant
        openings.window(mesh, spec, hole, pediment, planted=Variant.OTHER in variant)


def door(mesh: MeshBuilder, spec: Spec) -> None:
    if hole := storey(mesh, spec, spec.style.door):
        french = Variant.OUTSIDE in spec.variant and spec.style.french_doors
        openings.door(mesh, spec, hole, "glazed" if french else spec.style.leaf)


def wide_door(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := storey(mesh, spec, spec.style.gate)):
        return
    openings.door(mesh, spec, hole, spec.style.leaf)
    beside, x, z = hole.half_width + spec.style.surround + 0.4, spec.face + 0.18, spec.floor + 1.85 * spec.growth
    has_lanterns = spec.style.detailed and spec.style.leaf != "glazed" and beside + 0.2 < spec.half[1] - spec.face
    for y in (-beside, beside) if has_lanterns else ():
        mesh.box((0, x + 0.02), (y - 0.015, y + 0.015), (z + 0.34, z + 0.37), "metal")
        mesh.lathe(x, y, [(0.06, z), (0.1, z + 0.24)], 4, "joinery")
        mesh.lathe(x, y, [(0.14, z + 0.24), (0.02, z + 0.35)], 4, "metal")


def low_wall(mesh: MeshBuilder, spec: Spec) -> None:
    """Battlements, unless something rests on it."""
    face, length, height = spec.half
    if Variant.BEARING in spec.variant:
        course(mesh, (-height, height), "wall", face)
        return
    half = face + min(0.13, length / 4)
    crenel = spec.floor + min(0.9, 1.4 * height)
    top = crenel + min(0.8, 0.8 * height)
    course(mesh, (-height, crenel), "wall", half)
    for y in (-length, length):
        post(mesh, y, half, (crenel, top), "wall")
        post(mesh, y, half + 0.03, (top, top + 0.08), "trim")
    count = max(1, round(length / (1.7 * half)))
    for y in np.linspace(-length, length, count + 1)[1:-1]:
        mesh.box((-0.05, half), (y - half, y + half), (crenel, top), "wall")
        mesh.box((-0.08, half + 0.03), (y - half - 0.03, y + half + 0.03), (top, top + 0.08), "trim")
    corbel = [(face - 0.05, -0.36), (face + 0.035, -0.36), (half - 0.015, -0.18), (half - 0.015, 0), (face - 0.05, 0)]
    for y in np.linspace(-length, length, 4 * count + 1)[1::2] if spec.style.detailed else ():
        mesh.loft([np.array([(x, y + side, z - height) for x, z in corbel]) for side in (-0.08, 0.08)], "trim")


def inverted_right_angle_wall(mesh: MeshBuilder, spec: Spec) -> None:
    """Half an arch on its pier; two make a whole one."""
    (face, length, height), band = spec.half, band_of(spec)
    pier, rim = min(face + 0.08, length), min(0.18 * spec.growth, height / 5)
    crown = band - rim - 0.03
    arch = Hole(2 * length - pier, spec.floor, crown, min(0.28 * abs(crown - spec.floor) + 0.01, 2 * length))
    inner, middle, outer = (
        arch.outline(grow, spec.style.detailed)[1:] * [-1, 1] + [length, 0] for grow in (-0.015, 0, rim)
    )
    spring, land = crown - arch.arch, -height - footing(spec.size.slab)
    mesh.plate([*middle, (length, band), (face - length, band), (face - length, spring)], (-face, face), "wall")
    mesh.plate(np.vstack([inner, outer[::-1]]), (-face - 0.05, face + 0.05), "trim")
    post(mesh, -length, face, (spring, band), "wall")
    post(mesh, -length, pier + 0.07, (spring - 0.12, spring + 0.01), "trim")
    post(mesh, -length, pier + 0.025, (land, spring - 0.12), "plinth")
    course(mesh, (band, height), "trim", face + _STRING_PROUD)
    mesh.collide(
        corners_of((-pier, pier), (-length - pier, pier - length), (-height, height)),
        corners_of((-face, face), (pier - length, length), (crown, height)),
    )

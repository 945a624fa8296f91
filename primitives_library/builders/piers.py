"""Buttresses, stilts, arches on piers, and the plain parapet. +x is outdoors."""

import numpy as np

from ...engine.looks.variants import Variant
from .masonry import Hole, band_of, course, post
from .mesh import MeshBuilder, Outline, corners_of
from .railings import RAIL_HEIGHT, coped_wall
from .spec import Spec, footing
from .walls import storey


def profiled(mesh: MeshBuilder, outline: Outline, y: tuple[float, float], material: str) -> None:
    """An outline in (x, z), extruded along y."""
    mesh.loft([np.array([(x, side, z) for x, z in outline]) for side in y], material)


def buttress(mesh: MeshBuilder, spec: Spec) -> None:
    """It steps back above the ground storey, and slopes into the wall at its top."""
    face, height, scale = spec.face, spec.half[2], spec.size.rise / 4
    half, deep, slim = 0.24 * scale + 0.05, face + 0.95 * scale, face + 0.6 * scale
    lowest, up = Variant.JOINS_DOWN not in spec.variant, Variant.JOINS_UP in spec.variant
    stages = [(deep, (0.2 if up else -0.3) * height, slim)] * lowest + [(slim, 0.35 * height, face - 0.02)] * (not up)
    outline = [(0, spec.foot), (deep if lowest else slim, spec.foot)]
    for out, z, back in stages:
        slope = [(out, z), (back, z + 1.2 * (out - back))]
        outline += slope
        if spec.style.detailed:
            cope = [(out + 0.06, z - 0.1), (out + 0.06, z + 0.02), (back, slope[1][1] + 0.09), (back, z - 0.1)]
            profiled(mesh, cope, (-half - 0.04, half + 0.04), "trim")
    outline += [(slim, height), (0, height)] if up else [(0, outline[-1][1])]
    profiled(mesh, outline, (-half, half), "wall")
    if lowest and spec.style.detailed:
        mesh.box(
            (0.01, deep + 0.06), (-half - 0.06, half + 0.06), (spec.foot - 0.002, spec.foot + 0.6 * scale), "plinth"
        )
    mesh.collide(corners_of((0, deep if lowest else slim), (-half, half), (-height, height if up else 0.4 * height)))


def buttressed_wall(mesh: MeshBuilder, spec: Spec) -> None:
    storey(mesh, spec)
    buttress(mesh, spec)


def stilt(mesh: MeshBuilder, spec: Spec) -> None:
    """It stands with the floor that it bears toward +x and +y, and is braced both ways."""
    height, land = spec.half[2], -spec.half[2] - footing(spec.size.slab)
    material, half = ("metal", 0.15) if spec.style.column in ("steel", "strut") else ("timber", 0.13)
    mesh.box((-half, half), (-half, half), (land + 0.01, height - 0.002), material)
    mesh.collide(corners_of((-half, half), (-half, half), (-height, height)))
    if not spec.style.detailed:
        return
    mesh.lathe(0, 0, [(0.55, land), (0.5, land + 0.15), (0.25, land + 0.4)], 4, "plinth")
    for mesh.turn in (0, 1):
        reach = min(spec.size.run, spec.size.width) / 2
        mesh.bar((0, 0, -0.1 * height), (0.9 * reach, 0, height - 0.15), 0.055, 0.09, material)
        mesh.bar((0, 0, height - 0.13), (2 * reach, 0, height - 0.13), 0.09 + 0.004 * mesh.turn, 0.12, material)


def parapet(mesh: MeshBuilder, spec: Spec) -> None:
    """As high as a railing, and in a style whose railings are parapets the very same, so that the two meet level."""
    face, length, height = spec.half
    coped_wall(mesh, spec)
    mesh.collide(corners_of((-face, face), (-length, length), (-height, spec.floor + RAIL_HEIGHT)))


def arch(mesh: MeshBuilder, spec: Spec) -> None:
    """One bay of an arcade, on a pier at each end."""
    style, (face, length, height), band = spec.style, spec.half, band_of(spec)
    pier, rim = min(face + 0.06, length / 2), min(0.14 * spec.growth, height / 5)
    width, crown, pointed = length - pier, band - rim - 0.03, style.window.pointed or style.door.pointed
    hole = Hole(
        width, spec.floor, crown, min(1.3 * width if pointed else width, 0.44 * abs(crown - spec.floor)), pointed
    )
    inner, middle, outer = (hole.outline(grow, style.detailed)[1:] for grow in (-0.015, 0, rim))
    spring = crown - hole.arch
    for side in (-1, 1):
        spandrel = np.array([*middle, (0, band), (length - face, band), (length - face, spring)])
        mesh.plate(spandrel * [side, 1], (-face, face), "wall")
        post(mesh, side * length, pier + 0.02, (spec.foot, spring if style.detailed else band), "wall")
        if style.detailed:
            post(mesh, side * length, face, (spring, band), "wall")
            mesh.plate(np.vstack([inner, outer[::-1]]) * [side, 1], (-face - 0.03, face + 0.03), "trim")
            post(mesh, side * length, pier + 0.07, (spring - 0.12, spring + 0.01), "trim")
            post(mesh, side * length, pier + 0.06, (spec.foot - 0.004, spec.floor + 0.25), "plinth")
        mesh.collide(corners_of((-pier, pier), (side * width, side * (length + pier)), (-height, height)))
    course(mesh, (band, height), "trim", face + 0.03)
    mesh.collide(corners_of((-face, face), (-width, width), (crown, height)))

"""The lights of a lit building."""

import numpy as np

from .mesh import MeshBuilder
from .spec import Spec
from .unseen import Unseen


def _is_electric(spec: Spec) -> bool:
    return spec.style.material("wall").family in ("concrete", "metal", "glass")


def string_lights(mesh: MeshBuilder, spec: Spec) -> None:
    """Along a wall: a swag of bulbs, or a neon tube."""
    length, x, size = spec.half[1], spec.face + 0.16, spec.growth**0.7
    if _is_electric(spec) or not spec.style.detailed:
        half, role = (0.06 * size, "glow") if _is_electric(spec) else (0.03 * size, "lit_lamp")
        with mesh.hiding(Unseen.BACK):
            mesh.box((0, x), (0.1 - length, length - 0.1), (-half, half), role)
        return
    ys = np.linspace(-1, 1, 11)
    wire = np.column_stack([x - 0.14 * ys**8, ys * length, 0.25 * size * (ys**2 - 1)])
    mesh.loft(wire[:, None] + 0.012 * np.array([(1, 0, 0), (0, 0, 1), (-1, 0, 0)]), "iron")
    for out, y, z in wire[1::2]:
        mesh.lathe(out, y, [(0.03, z - 0.2 * size), (0.08 * size, z - 0.12 * size), (0.02, z + 0.005)], 4, "lit_lamp")


def standing_lamp(mesh: MeshBuilder, spec: Spec) -> None:
    """A globe on a post, or a brazier."""
    foot, size, electric = -spec.half[2], spec.half[2] / 1.05, _is_electric(spec)
    stem = (
        [(0.16, 0), (0.05, 0.2), (0.04, 1.7), (0.1, 1.75)]
        if electric
        else [(0.3, 0), (0.08, 0.25), (0.08, 0.85), (0.42, 1.15)]
    )
    light = (
        [(0.09, 1.74), (0.27, 1.9), (0.27, 2.12), (0.08, 2.28)]
        if electric
        else [(0.3, 1.1), (0.36, 1.4), (0.15, 1.75), (0.01, 2.15)]
    )
    for profile, material in ((stem, "iron"), (light, "lit_lamp")):
        profile, sides = (
            (profile, 7)
            if spec.style.detailed
            else (profile[1:3] if material != "iron" else [(0.06, 0), (0.06, profile[-1][1] + 0.3)], 4)
        )
        mesh.lathe(0, 0, [(radius * size, foot + z * size) for radius, z in profile], sides, material)


def wall_lamp(mesh: MeshBuilder, spec: Spec) -> None:
    """On a grid line. A lantern on a bracket, or a tube on walls of concrete, metal or glass."""
    face, size, z = spec.face, spec.growth**0.7, -0.1
    if _is_electric(spec):
        mesh.box((0, face + 0.1), (-0.1, 0.1), (z - 0.55 * size, z + 0.55 * size), "iron")
        mesh.box((face, face + 0.17), (-0.07, 0.07), (z - 0.5 * size, z + 0.5 * size), "lit_lamp")
        return
    x, top = face + 0.3 * size, z + 0.3 * size
    mesh.box((0, x + 0.03), (-0.02, 0.02), (top + 0.1 * size, top + 0.14 * size), "iron")
    mesh.lathe(x, 0, [(0.11 * size, z - 0.12 * size), (0.18 * size, top)], 4, "lit_lamp")
    if not spec.style.detailed:
        return
    mesh.lathe(x, 0, [(0.22 * size, top), (0.03, top + 0.13 * size)], 4, "iron")
    mesh.lathe(x, 0, [(0.04, z - 0.18 * size), (0.125 * size, z - 0.12 * size)], 4, "iron")

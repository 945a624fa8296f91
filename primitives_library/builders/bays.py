"""A canted bay window; upstairs, an oriel. One on another, they make one bay. +x is outdoors."""

from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from .linings import has_casings
from .masonry import Hole, band_of
from .mesh import MeshBuilder
from .spec import Spec
from .walls import storey


def bay_window(mesh: MeshBuilder, spec: Spec) -> None:
    face, (_, length, height), room, detailed = spec.face, spec.half, band_of(spec) - spec.floor, spec.style.detailed
    up, down, ground = (flag in spec.variant for flag in (Variant.JOINS_UP, Variant.JOINS_DOWN, Variant.GROUND))
    width = min(length - face - 0.12, 1.4)
    if width < 0.4 or room < 1.8:
        storey(mesh, spec)
        return
    sill, head = spec.floor + 0.24 * room, spec.floor + 0.76 * room
    storey(mesh, spec, Hole(width - 0.1, sill - 0.01, head + 0.01))
    reach = face + 0.62 * width

    def plan(grow: float = 0.0) -> np.ndarray:
        side = [(0.05, width + grow), (face, width + grow), (reach + grow, 0.55 * width + grow / 2)]
        return np.vstack([side, np.multiply(side[::-1], [1, -1])])

    def tapering(z: float, tip: float, material: str) -> None:
        rings = ((plan(0.1 * (tip > z)), z), (plan() * [0.16, 0.6], tip))
        mesh.loft([np.column_stack([ring, np.full(6, level)]) for ring, level in rings], material)

    foot, top = spec.foot if ground or down else spec.floor - 0.1, height if up else head + 0.2
    mesh.prism(plan(), (foot, sill), "wall")
    mesh.prism(plan(), (head, top), "wall" if up else "trim")
    mesh.collide(np.vstack([np.column_stack([plan(), np.full(6, z)]) for z in (foot, top)]))
    if not up:
        tapering(top, min(top + 0.55, height + 0.1), "roof")
    if not ground and not down:
        tapering(foot, foot - 0.5, "trim")
    for board in ((sill, sill + 0.016), (head - 0.012, head)) if has_casings(spec) else ():
        mesh.prism(plan(-0.07) - np.outer([1, 0, 0, 0, 0, 1], [face + 0.08, 0]), board, "woodwork")
    corners = plan(-0.06)[1:5]
    middle, half = (sill + head) / 2, (head - sill) / 2
    for start, end in pairwise(corners):
        mesh.bar((*start, middle), (*end, middle), 0.008, half, "glass")
        for z in (sill + 0.04, sill + 1.35 * half, head - 0.04) if detailed else ():
            mesh.bar((*start, z), (*end, z), 0.028, 0.025, "joinery")
    if detailed and ground:
        mesh.prism(plan(0.035), (foot - 0.002, spec.floor + 0.3), "plinth")
    if detailed:
        mesh.prism(plan(0.05), (sill - 0.07, sill + 0.012), "trim")
        mesh.prism(plan(0.06), (head + 0.1, head + 0.19), "trim")
        for x, y in (*corners, (corners[1, 0], 0)):
            mesh.lathe(x, y, [(0.075 if y else 0.045, sill), (0.075 if y else 0.045, head)], 4, "joinery")

"""Roof pieces, made of facets that rise toward +x in courses of tiles."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from ..textures import units_in_texture
from .masonry import CORNICE_PROUD
from .mesh import MeshBuilder, Span
from .spec import Spec
from .uvs import along

_LIP = 0.035
_COURSE = 0.3  # of a roofing that has no units
_LOWEST_EAVE = 0.6  # below the wall's top, so as not to hang before the windows


def lift_of(spec: Spec, slope: float) -> float:
    """How far the tiles lie above the piece's ideal surface: enough to clear the top of a wall, and its cornice."""
    return max(spec.size.slab / 2 + (spec.face - 0.01) * slope, (spec.face + CORNICE_PROUD + 0.005) * slope)


def overhang_of(spec: Spec, slope: float) -> float:
    """From the grid line."""
    return max(min(spec.face + spec.style.overhang, _LOWEST_EAVE / slope), spec.face + CORNICE_PROUD + 0.02)


def facet(mesh: MeshBuilder, spec: Spec, rise: float, sides: Callable[[float], Span], turn: int = 0) -> None:
    """`sides` gives its two edges at each x, with both in halves of the piece."""
    run, length = spec.half[turn % 2], spec.half[1 - turn % 2]
    slope, eave, roofing = rise / run, Variant.EAVE in spec.variant, spec.style.material("roof")
    start, widest = -run - overhang_of(spec, slope) * eave, length + (overhang_of(spec, rise / length) + 0.06) * eave
    lift, mesh.turn = lift_of(spec, slope), turn
    courses = 2 * max(1, round(math.hypot(run, rise) / (roofing.unit[1] if roofing.unit else _COURSE)))

    def tiled(points: np.ndarray) -> np.ndarray:
        rows = points[:, 0] / run * courses / 2
        up = rows / units_in_texture(roofing)[1] if roofing.unit else along(roofing, 1, rows * _COURSE, 0)
        return np.column_stack([along(roofing, 0, points[:, 1], 2 * length), up])

    def strip(section: list[tuple[float, float]], material: str) -> None:
        rings = [
            [(x, np.clip(sides(x / run)[side] * length, -widest, widest), x * slope + above) for x, above in section]
            for side in (0, 1)
        ]
        mesh.loft(np.array(rings), material, tiled if material == "roof" else None)

    if not spec.style.detailed:
        strip([(start, 0), (run, 0), (run, lift), (start, lift)], "roof")
        return
    # Well below the tiles, or a distant viewport's depth buffer would let the boards show through.
    boards = 0.03
    strip([(start, 0), (run, 0), (run, boards), (start, boards)], "trim")
    if eave:
        front, back = start - 0.05, start - 0.02
        strip([(front, 0.01), (back, 0.01), (back, lift - 0.04), (front, lift - 0.04)], "trim")
    pitch = 2 * run / courses
    edges = np.arange(-math.ceil((-run - start) / pitch), courses + 1) * pitch - run
    for low, high in pairwise(edges.clip(min=start - 0.02 * eave)):
        strip([(low, boards), (high, boards), (high, lift), (low, lift + _LIP)], "roof")


def _chimney(mesh: MeshBuilder, spec: Spec, ridge: float) -> None:
    run, _, rise = spec.half
    near, far, top = run - 0.8, run - 0.25, ridge + 0.7
    plan = np.array([(near, -0.42), (far, -0.42), (far, 0.42), (near, 0.42)])
    mesh.prism(plan, (plan[:, 0] * rise / run + 0.04, top), "plinth" if spec.style.framed else "wall")
    mesh.box((near - 0.06, far + 0.06), (-0.48, 0.48), (top, top + 0.12), "plinth")
    for y in (-0.2, 0.2):
        mesh.lathe((near + far) / 2, y, [(0.12, top + 0.12), (0.09, top + 0.48)], 8, "roof")


def sloped(mesh: MeshBuilder, spec: Spec) -> None:
    run, length, rise = spec.half
    facet(mesh, spec, rise, lambda x: (-1, 1))
    if Variant.RIDGE in spec.variant and spec.style.detailed:
        top = rise + lift_of(spec, rise / run)
        section = [(0.003, -0.1), (0.003, 0.09), (-0.07, 0.07), (-0.13, -0.04), (-0.13, -0.13 * rise / run - 0.05)]
        ends = (0.002 - length, length - 0.002)
        mesh.loft([np.array([(run + x, y, top + z) for x, z in section]) for y in ends], "roof")
        if Variant.CHIMNEY in spec.variant and spec.style.chimneys and min(run, length) > 0.6:
            _chimney(mesh, spec, top)


def convex(mesh: MeshBuilder, spec: Spec) -> None:
    run, length, rise = spec.half
    spire = Variant.SPIRE in spec.variant
    if spire:
        mesh.rise, rise = rise * (spec.style.spire - 1), rise * spec.style.spire
    facet(mesh, spec, rise, lambda x: (x, 1), turn=2)
    facet(mesh, spec, rise, lambda x: (-1, -x), turn=3)
    if not spec.style.detailed:
        return
    mesh.turn, steepest = 0, rise / min(run, length)
    past = min((overhang_of(spec, rise / half) + 0.03) / half for half in (run, length))
    up, corner = np.array([0, 0, lift_of(spec, steepest)]), np.array([run, length, -rise])
    mesh.bar(
        up + corner * (1 + past * (Variant.EAVE in spec.variant)), up - corner, 0.09, 0.06 + 0.06 * steepest, "roof"
    )
    if spire:
        # A quarter of the finial.
        quarter = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
        profile = ((0.22, -0.1), (0.06, 0.35), (0.14, 0.5), (0.01, 1.1))
        mesh.loft([quarter * radius + up - corner + (0, 0, z) for radius, z in profile], "metal")


def concave(mesh: MeshBuilder, spec: Spec) -> None:
    facet(mesh, spec, spec.half[2], lambda x: (-1, x), turn=2)
    facet(mesh, spec, spec.half[2], lambda x: (-x, 1), turn=3)

"""Roof pieces, made of facets that rise toward +x in courses of tiles."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..styles import Style
from ..variants import Variant
from .mesh import MeshBuilder, Span

_COURSES = 10
_LIP = 0.06


def _lift(slope: float) -> float:
    """How far the tiles lie above the piece's ideal surface: enough to clear the top of a wall."""
    return 0.2 + 0.16 * slope


def _overhang(style: Style, slope: float) -> float:
    """Steep eaves are cut shorter, so as not to hang before the windows."""
    return min(style.overhang, 0.7 / slope)


def _facet(
    mesh: MeshBuilder, style: Style, run: float, rise: float, sides: Callable[[float], Span], eave: bool, turn: int = 0
) -> None:
    slope = rise / run
    start = -run - _overhang(style, slope) * eave
    lift, mesh.turn = _lift(slope), turn

    def strip(section: list[tuple[float, float]], material: str) -> None:
        rings = [np.array([(x, sides(x)[side], x * slope + above) for x, above in section]) for side in (0, 1)]
        mesh.loft(rings, material, (lambda points: points[:, [1, 0]] * [1, 2 / run]) if material == "roof" else None)

    if not style.detailed:
        strip([(start, 0), (run, 0), (run, lift), (start, lift)], "roof")
        return
    # Well below the tiles, or a distant viewport's depth buffer would let the boards show through.
    boards = 0.03
    strip([(start, 0), (run, 0), (run, boards), (start, boards)], "trim")
    if eave:
        strip(
            [(start - 0.08, 0.01), (start - 0.02, 0.01), (start - 0.02, lift - 0.1), (start - 0.08, lift - 0.1)], "trim"
        )
    eaves = np.linspace(start - 0.02, -run, math.ceil((-run - start) / 0.5) + 1)[:-1]
    edges = eaves.tolist() + np.linspace(-run, run, _COURSES + 1).tolist()
    for low, high in pairwise(edges):
        strip([(low, boards), (high, boards), (high, lift), (low, lift + _LIP)], "roof")


def sloped(mesh: MeshBuilder, style: Style, variant: Variant, run: float = 2.0, rise: float = 2.0) -> None:
    _facet(mesh, style, run, rise, lambda x: (-2, 2), Variant.EAVE in variant)
    if Variant.RIDGE in variant and style.detailed:
        top = rise + _lift(rise / run)
        section = [
            (run + 0.003, top - 0.3),
            (run + 0.003, top + 0.14),
            (run - 0.1, top + 0.11),
            (run - 0.22, top - 0.06),
            (run - 0.22, top - 0.22 * rise / run - 0.05),
        ]
        mesh.loft([np.array([(x, y, z) for x, z in section]) for y in (-1.998, 1.998)], "roof")
        if Variant.CHIMNEY in variant and style.chimneys:
            mesh.box((0.5, 1.5), (-0.75, 0.75), (0.7, top + 1.1), "plinth" if style.framed else "wall")
            mesh.box((0.4, 1.6), (-0.85, 0.85), (top + 1.1, top + 1.3), "plinth")
            for y in (-0.35, 0.35):
                mesh.lathe(1, y, [(0.19, top + 1.3), (0.14, top + 1.8)], 8, "roof")


def convex(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    eave, spire = Variant.EAVE in variant, Variant.SPIRE in variant
    if spire:
        mesh.rise, rise = rise * (style.spire - 1), rise * style.spire
    _facet(mesh, style, 2, rise, lambda x: (x, 2), eave, turn=2)
    _facet(mesh, style, 2, rise, lambda x: (-2, -x), eave, turn=3)
    if style.detailed:
        end, lift = 2 + (_overhang(style, rise / 2) + 0.03) * eave, _lift(rise / 2)
        mesh.turn = 0
        mesh.bar((end, end, lift - end * rise / 2), (-2, -2, lift + rise), 0.13, 0.1 + 0.05 * rise, "roof")
        if spire:
            # A quarter of the finial.
            quarter = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)])
            mesh.loft(
                [
                    quarter * radius + (-2, -2, lift + rise + z)
                    for radius, z in ((0.3, -0.1), (0.08, 0.5), (0.2, 0.7), (0.01, 1.6))
                ],
                "metal",
            )


def concave(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    _facet(mesh, style, 2, rise, lambda x: (-2, x), eave=False, turn=2)
    _facet(mesh, style, 2, rise, lambda x: (-x, 2), eave=False, turn=3)

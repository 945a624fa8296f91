"""Roof pieces, made of facets that rise toward +x in courses of tiles."""

from collections.abc import Callable

import numpy as np

from .mesh import MeshBuilder, Span
from .styles import Style
from .variants import Variant

_COURSES = 10
_OVERHANG = 0.4
_LIP = 0.06


def _lift(slope: float) -> float:
    """How far the tiles lie above the piece's ideal surface: enough to clear the top of a wall."""
    return 0.2 + 0.16 * slope


def _facet(mesh: MeshBuilder, style: Style, run: float, rise: float, sides: Callable[[float], Span], eave: bool, turn: int = 0) -> None:
    slope, start = rise / run, -run - _OVERHANG * eave
    lift, mesh.turn = _lift(slope), turn

    def strip(section: list[tuple[float, float]], material: str) -> None:
        rings = [np.array([(x, sides(x)[side], x * slope + above) for x, above in section]) for side in (0, 1)]
        mesh.loft(rings, material, (lambda points: points[:, [1, 0]] * [1, 2 / run]) if material == "roof" else None)

    if not style.detailed:
        strip([(start, 0), (run, 0), (run, lift), (start, lift)], "roof")
        return
    boards = lift - 0.08
    strip([(start, 0), (run, 0), (run, boards), (start, boards)], "trim")
    edges = [start - 0.05] * eave + np.linspace(-run, run, _COURSES + 1).tolist()
    for low, high in zip(edges, edges[1:], strict=False):
        strip([(low, boards), (high, boards), (high, lift), (low, lift + _LIP)], "roof")


def sloped(mesh: MeshBuilder, style: Style, variant: Variant, run: float = 2.0, rise: float = 2.0) -> None:
    _facet(mesh, style, run, rise, lambda x: (-2, 2), Variant.EAVE in variant)
    if Variant.RIDGE in variant and style.detailed:
        top = rise + _lift(rise / run)
        section = [(run, top - 0.3), (run, top + 0.14), (run - 0.1, top + 0.11), (run - 0.22, top - 0.06), (run - 0.22, top - 0.22 * rise / run - 0.05)]
        mesh.loft([np.array([(x, y, z) for x, z in section]) for y in (-1.998, 1.998)], "roof")


def convex(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    eave = Variant.EAVE in variant
    _facet(mesh, style, 2, rise, lambda x: (x, 2), eave, turn=2)
    _facet(mesh, style, 2, rise, lambda x: (-2, -x), eave, turn=3)
    if style.detailed:
        end, lift = 2 + (_OVERHANG + 0.03) * eave, _lift(rise / 2)
        mesh.turn = 0
        mesh.bar((end, end, lift - end * rise / 2), (-2, -2, lift + rise), 0.13, 0.15, "roof")


def concave(mesh: MeshBuilder, style: Style, variant: Variant, rise: float = 2.0) -> None:
    _facet(mesh, style, 2, rise, lambda x: (-2, x), eave=False, turn=2)
    _facet(mesh, style, 2, rise, lambda x: (-x, 2), eave=False, turn=3)

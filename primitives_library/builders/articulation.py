"""What a style lays on an outer wall: plinth, string course, cornice, pilasters and quoins. +x is outdoors."""

from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from .brackets import brackets
from .frames import band, moulding, rectangle
from .masonry import CORNICE_PROUD, PLINTH_PROUD, Hole, band_of
from .mesh import MeshBuilder, Outline
from .spec import Spec

_SUNK = 0.02  # the x at which a moulding starts, well inside the wall


def _proud(spec: Spec, steps: Outline) -> Outline:
    """A section from (projection, z) points, bottom first."""
    return [(_SUNK, steps[0][1]), *((spec.face + out, z) for out, z in steps), (_SUNK, steps[-1][1])]


def turns_corner(spec: Spec) -> bool:
    return Variant.CORNER in spec.variant and not spec.is_curved


def plinth(mesh: MeshBuilder, spec: Spec, top: float, hole: Hole | None) -> None:
    band(mesh, _proud(spec, [(PLINTH_PROUD, spec.foot), (PLINTH_PROUD, top - 0.04), (0.005, top)]), "plinth", hole)
    if hole and spec.foot + 0.02 < hole.bottom < top:
        width = hole.half_width + 0.004
        mesh.box((-spec.face - 0.003, spec.face + 0.044), (-width, width), (spec.foot, hole.bottom + 0.003), "plinth")


def string_course(mesh: MeshBuilder, spec: Spec, hole: Hole | None) -> None:
    low, top = band_of(spec), spec.half[2] - 0.002
    match spec.style.string:
        case "band":
            steps = [(0.03, low), (0.03, top - 0.09), (0.1, top - 0.05), (0.1, top - 0.02), (0.02, top)]
            band(mesh, _proud(spec, steps), "trim", hole)
        case "slab":
            band(mesh, _proud(spec, [(0.2, low), (0.2, top + 0.1)]), "trim", hole)
        case "glow":
            _glowing_band(mesh, spec, low, hole)


def _glowing_band(mesh: MeshBuilder, spec: Spec, low: float, hole: Hole | None) -> None:
    band(mesh, _proud(spec, [(0.005, low - 0.06), (0.06, low), (0.06, low + 0.155)]), "trim", hole)
    band(mesh, rectangle((spec.face + 0.06, spec.face + 0.075), (low + 0.02, low + 0.09)), "glow", hole)


def cornice(mesh: MeshBuilder, spec: Spec, hole: Hole | None) -> None:
    """Under eaves it is only a frieze, and the roof brings the brackets."""
    kind, top, face = spec.style.cornice, spec.half[2] - 0.003, spec.face
    if hole and hole.top > top - 0.1:
        kind = ""
    if Variant.EAVE in spec.variant:
        if kind in ("moulded", "dentils", "brackets"):
            steps = [(0.025, top - 0.36), (0.025, top - 0.22), (CORNICE_PROUD, top - 0.16), (CORNICE_PROUD, top)]
            band(mesh, _proud(spec, steps), "trim", hole)
        elif spec.style.string == "glow":
            _glowing_band(mesh, spec, top - 0.45, hole)
        return
    if spec.style.string == "glow":
        _glowing_band(mesh, spec, top - 0.16 - 0.2 * bool(kind), hole)
    if kind and spec.style.hood == "striped":
        band(mesh, _proud(spec, [(0.015, top - 0.5), (0.015, top - 0.33)]), "accent", hole)
    if kind == "slab":
        reach = float(np.clip(spec.style.overhang, 0.2, 0.6))
        reach += 0.35 * (spec.style.bays == "fins")
        # It stays under the floor of a room that bridges over it.
        band(mesh, _proud(spec, [(reach, top - 0.2), (reach, top + spec.size.slab / 2 - 0.009)]), "trim")
    elif kind:
        reach = 0.32 if kind in ("moulded", "dentils", "brackets", "bracket sets") else 0.15
        steps = [(0.03, top - 0.3), (0.03, top - 0.13), (reach - 0.07, top - 0.12), (reach, top - 0.04), (reach, top)]
        band(mesh, _proud(spec, steps[2 * (reach < 0.2) :]), "trim", hole)
        material = "timber" if kind == "beams" else "trim"
        clear = hole.half_width if hole and hole.top > top - 0.58 else 0.0
        brackets(mesh, spec.half[1], reach, lambda out: (face + out, 0 * out + top - 0.12), material, clear)


def stripe(mesh: MeshBuilder, spec: Spec, hole: Hole | None) -> None:
    low = spec.floor + 0.17 * spec.size.rise
    band(mesh, rectangle((_SUNK, spec.face + 0.04), (low, low + 0.11 * spec.size.rise)), "accent", hole)


def _between_bays(spec: Spec, foot: float, head: float) -> list[tuple[float, Outline, str]]:
    """Each part's half width, its steps from the bottom up, and its material."""
    ground, top, land = Variant.GROUND in spec.variant, spec.half[2] - 0.004, spec.foot + 0.002
    match spec.style.bays:
        case "pilasters":
            return [
                (0.2, [(0.09, foot), (0.09, head)], "trim"),
                (0.25, [(0.14, land), (0.14, foot + 0.16), (0.095, foot + 0.22)], "trim"),
                (0.26, [(0.095, head - 0.2), (0.16, head - 0.1), (0.16, head - 0.002)], "trim"),
            ]
        case "piers":
            return [(0.26, [(0.12, land), (0.12, head)], "wall")]
        case "shafts":
            out, shoulder = 0.3 if ground else 0.17, head - 0.55
            weathering = [(out + 0.025, shoulder), (out + 0.025, shoulder + 0.06), (0.005, head - 0.003)]
            return [(0.17, [(out, land), (out, shoulder)], "wall"), (0.19, weathering, "trim")]
        case "fins":
            return [(0.135, [(0.5, land), (0.5, head if Variant.EAVE in spec.variant else top)], "trim")]
        case "ribs":
            splay = [(0.5, land), (0.5, foot), (0.16, foot + 0.75)] if ground else [(0.16, land)]
            return [(0.17, [*splay, (0.16, head - 0.3), (0.08, head - 0.1), (0.065, head + 0.1)], "trim")]
        case "conduits":
            return [(0.11, [(0.1, land), (0.1, head)], "trim")]
    return []


def bays(mesh: MeshBuilder, spec: Spec, foot: float, hole: Hole | None) -> None:
    """Half of each stands at either end of the piece."""
    length = spec.half[1]
    # Eaves come down over the top of a wall.
    head = band_of(spec) - (0.2 if Variant.TOP in spec.variant and spec.style.bays != "fins" else 0)
    parts = _between_bays(spec, foot, head)
    if spec.is_curved or head < foot + 1.2 or (hole.half_width if hole else 0) + 0.28 > length:
        return
    for number, (half, steps, material) in enumerate(parts, 1):
        hair = 0.0004 * number  # so that no two ends share a plane, where the next piece has no other half
        for y in ((hair - length, half - length), (length - half, length + hair)):
            moulding(mesh, _proud(spec, steps), material, y)


def quoins(mesh: MeshBuilder, spec: Spec, foot: float, head: float, hole: Hole | None) -> None:
    """Long and short by turns, on both faces of the corner."""
    out, end = spec.face + 0.028, spec.half[1] + spec.face + 0.028
    short = 2 * spec.face
    long = min(short + 0.24, end - (hole.half_width + 0.01 if hole else 0))
    levels = np.linspace(foot, head, 2 * max(1, round((head - foot) / 0.7)) + 1)
    for number, (low, high) in enumerate(pairwise(levels)):
        deep, wide = (short + 0.2, short) if number % 2 else (short, long)
        plans = [np.array(rectangle((out - deep, out - back), (end - wide, end - back))) for back in (0.024, 0, 0.004)]
        heights = (low + 0.004, low + 0.03, high - 0.008)
        mesh.loft([np.column_stack([plan, np.full(4, z)]) for plan, z in zip(plans, heights, strict=True)], "trim")


def corner_board(mesh: MeshBuilder, spec: Spec, foot: float, head: float) -> None:
    out, end = spec.face + 0.022, spec.half[1] + spec.face + 0.022
    mesh.box((out - 0.16, out), (end - 0.16, end), (foot, head), "trim")

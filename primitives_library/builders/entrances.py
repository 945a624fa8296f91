"""The main entrance: the style's door, in a portal of the style's kind. +x is outdoors."""

from dataclasses import replace

import numpy as np

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .masonry import Hole, band_of
from .mesh import MeshBuilder
from .piers import profiled
from .spec import Spec
from .walls import door_of, storey


def _orders(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    """Arches within arches, each standing further out. Under eaves they keep low and shallow."""
    head, deeper = (band_of(spec), 0.02) if Variant.TOP in spec.variant else (spec.half[2] + 0.1, 0.08)
    room = min(spec.half[1] - spec.face - hole.half_width, head - hole.top)
    step = min(0.15 * spec.growth, room / 3)
    for order in range(3):
        grow = (step * order + 0.03, step * (order + 1) + 0.04)
        x = (0.01 + 0.01 * order, spec.face + 0.1 + deeper * order)
        openings.rim(mesh, hole._replace(bottom=spec.foot + 0.002 * order), grow, x, "trim")


def _doorcase(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    """Pilasters under an entablature, and a pediment where no eaves are in its way."""
    face, inner = spec.face, hole.half_width + spec.style.surround + 0.03
    outer, head = inner + 0.2 * spec.growth, hole.top + spec.style.surround + 0.02
    for side in (-1, 1):
        mesh.box((0, face + 0.16), (side * inner, side * outer), (spec.foot, head), "trim")
        for z in ((spec.foot - 0.002, spec.floor + 0.3), (head - 0.12, head - 0.002)):
            mesh.box((0.01, face + 0.2), (side * (inner - 0.03), side * (outer + 0.03)), z, "trim")
    mesh.box((0, face + 0.19), (-outer, outer), (head, head + 0.16), "trim")
    reach, rise = outer + 0.12, 0.0 if Variant.TOP in spec.variant else 0.36 * outer
    top = [(reach, 0.08), (0, 0.08 + rise), (-reach, 0.08)]
    mesh.plate([(y, head + 0.16 + z) for y, z in ((-reach, 0), (reach, 0), *top)], (0, face + 0.36), "trim")


def _canopy(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    """A flat slab on two fins."""
    reach, head = min(hole.half_width + 0.45, spec.half[1] - 0.05), hole.top + 0.12
    mesh.box((0, spec.face + 1.0), (-reach, reach), (head, head + 0.16), "trim")
    for side in (-1, 1):
        mesh.box((0, spec.face + 0.45), (side * (reach - 0.16), side * (reach - 0.04)), (spec.foot, head), "trim")


def _hood(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    """A little gabled roof on brackets."""
    face, reach, eave = spec.face, min(hole.half_width + 0.5, spec.half[1] - 0.05), hole.top + 0.02
    rise, out = 0.62 * reach, spec.face + 0.8
    for material, lift, thick, past in (("timber", 0, 0.08, -0.04), ("roof", 0.08, 0.07, 0)):
        under = np.array([(-reach - past, eave), (0, eave + rise), (reach + past, eave)]) + np.array([0, lift])
        mesh.plate(np.vstack([under, under[::-1] + np.array([0, thick])]), (0, out + past), material)
    for side in (-1, 1):
        y = side * (reach - 0.22)
        mesh.box((0, out - 0.08), (y - 0.045, y + 0.045), (eave + 0.03, eave + 0.13), "timber")
        brace = [
            (face - 0.02, eave - 0.7),
            (out - 0.15, eave + 0.04),
            (out - 0.28, eave + 0.04),
            (face - 0.02, eave - 0.55),
        ]
        profiled(mesh, brace, (y - 0.035, y + 0.035), "timber")


def opening_of(spec: Spec) -> Opening:
    return replace(door_of(spec), width=1.15 * door_of(spec).width)


def main_door(mesh: MeshBuilder, spec: Spec) -> None:
    style = spec.style
    if not (hole := storey(mesh, spec, opening_of(spec))):
        return
    plain = not style.detailed or band_of(spec) < hole.top + 0.1 or spec.half[1] < hole.half_width + 0.5
    plain |= spec.lean > 0  # its leaf rises as it opens, and would strike a portal
    openings.door(mesh, spec, hole, style.leaf, hooded=plain and not spec.lean)
    if plain:
        return
    sheltered = Variant.SHELTERED in spec.variant
    if hole.arch > 0.35:
        _orders(mesh, spec, hole)
    elif style.hood in ("pediment", "cornice"):
        _doorcase(mesh, spec, hole)
    elif style.leaf in ("glazed", "flush", "sliding") and not sheltered:
        _canopy(mesh, spec, hole)
    elif not sheltered and Variant.TOP not in spec.variant and style.ridge != "horned":
        _hood(mesh, spec, hole)
    else:
        openings.rim(mesh, hole, (style.surround / 2, style.surround + 0.1), (0.02, spec.face + 0.1), "timber")
    if Variant.GROUND in spec.variant and not sheltered:
        reach = hole.half_width + 0.457
        for number, (out, top) in enumerate(((0.7, spec.floor - 0.005), (1.05, (spec.floor + spec.foot) / 2))):
            wider = reach + 0.25 * number
            mesh.box((0.01 * number, spec.face + out), (-wider, wider), (spec.foot - 0.004 * number, top), "paving")

"""What fills a hole in a wall: windows and doors, with their trim. +x is outdoors."""

import numpy as np

from ...engine.looks.variants import Variant
from . import linings, surrounds
from .door_leaves import leaves
from .frames import rim, whole
from .glazing_bars import glaze
from .masonry import JAMB, Hole
from .mesh import MeshBuilder
from .spec import Spec
from .unseen import Unseen

__all__ = ["door", "leaves", "rim", "whole", "window"]

_BURIED = Unseen.ENDS | Unseen.TOP | Unseen.BOTTOM  # the faces of what fills a hole, that lie in the wall


def _window_box(mesh: MeshBuilder, face: float, half_width: float, sill: float) -> None:
    mesh.box((face + 0.07, face + 0.29), (-half_width, half_width), (sill - 0.19, sill - 0.01), "wood")
    for number, y in enumerate(np.linspace(0.1 - half_width, half_width - 0.1, 5)):
        top = sill + 0.13 + 0.03 * (number * 2 % 3)
        mesh.lathe(face + 0.19, y, [(0.06, sill - 0.03), (0.12, sill + 0.05), (0.05, top)], 5, "leaves")
        mesh.lathe(face + 0.23, y + 0.02, [(0.02, top - 0.07), (0.055, top - 0.01), (0.02, top + 0.03)], 5, "flowers")


def _is_hatch(spec: Spec, hole: Hole) -> bool:
    return spec.style.glazing == "port" and not hole.arch


def window(mesh: MeshBuilder, spec: Spec, hole: Hole, pediment: bool = False, planted: bool = False) -> None:
    style, face = spec.style, spec.face
    # The wall hides the corners of the pane.
    widest = hole.widest_above(hole.bottom)
    with mesh.hiding(_BURIED):
        mesh.box((-0.008, 0.008), (-widest, widest), (hole.bottom, hole.top), "glass")
    if not style.detailed:
        return
    if _is_hatch(spec, hole):
        surrounds.chamfered_frame(mesh, spec, hole, is_door=False)
        return
    if style.glazing in ("casement", "sash", "plain"):
        with mesh.hiding(_BURIED):
            rim(mesh, hole, (-0.05, 0.01), (-0.04, 0.04), "joinery")
    glaze(mesh, hole, style.glazing)
    linings.casing(mesh, spec, hole, is_window=True)
    surrounds.surround(mesh, spec, hole)
    surrounds.hood(mesh, spec, hole, pediment)
    surrounds.sill(mesh, spec, hole)
    width, sill = hole.half_width + style.surround, hole.bottom
    reach = width + 0.9 * hole.half_width
    if style.shutters and not hole.arch and reach < spec.half[1] - face - 0.04:
        for side in (-1, 1):
            mesh.box((0, face + 0.06), (side * (width + 0.015), side * reach), (sill + 0.03, hole.top), "shutter")
    if style.shutters and planted:
        _window_box(mesh, face, hole.half_width, sill)


def door(mesh: MeshBuilder, spec: Spec, hole: Hole, kind: str, hooded: bool = True) -> None:
    if Variant.OPEN not in spec.variant:
        leaves(mesh, hole, kind)
    if not spec.style.detailed:
        return
    rim(mesh, hole, (-JAMB, 0.01), (-0.055, 0.055), "joinery" if kind == "glazed" else "door")
    if _is_hatch(spec, hole):
        surrounds.chamfered_frame(mesh, spec, hole, is_door=True)
        return
    surrounds.surround(mesh, spec, hole)
    linings.casing(mesh, spec, hole, is_window=False)
    if hooded:
        surrounds.hood(mesh, spec, hole, is_grand=False)

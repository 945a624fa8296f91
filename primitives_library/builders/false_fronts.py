"""A square front that hides a gable. +x is outdoors."""

import numpy as np

from ...engine.catalogue import CELL
from ...engine.catalogue.fittings import STAND_OFF
from ...engine.looks.variants import Variant
from .mesh import MeshBuilder, corners_of
from .piers import profiled
from .spec import Spec

# How far its top row rises past its box, to hide the tiles: at the ends, and in the middle.
_SHOULDER, _CREST = 0.3, 0.85


def false_front(mesh: MeshBuilder, spec: Spec) -> None:
    """The outer half of an end bay is a step lower than the rest."""
    (_, length, height), line = spec.half, STAND_OFF / CELL * spec.size.run
    back, face, up = line - spec.face - 0.03, line + spec.face + 0.1, Variant.JOINS_UP in spec.variant
    joins = {-1: Variant.JOINS_RIGHT in spec.variant, 1: Variant.JOINS_LEFT in spec.variant}
    mesh.collide(corners_of((back, face), (-length, length), (-height, height)))
    for side, joined in joins.items():
        end = side * (length + (spec.face + 0.1) * (not joined))
        top = height if up else height + (_CREST if joined else _SHOULDER)
        mesh.box((back, face), (0, end), (-height, top), "wall")
        if not spec.style.detailed:
            continue
        if not joined:
            mesh.box((back - 0.02, face + 0.03), (side * (length - 0.02), end + 0.02 * side), (-height, top), "trim")
        if Variant.JOINS_DOWN not in spec.variant:
            mesh.box((line, face + 0.07), (0, end + 0.05 * side * (not joined)), (-0.06 - height, 0.1 - height), "trim")
        if up:
            continue
        start = -0.14 * side * (joined and not joins[-side])
        mesh.box((back - 0.04, face + 0.32), (start, end + 0.14 * side * (not joined)), (top, top + 0.12), "trim")
        mesh.box((line, face + 0.05), (start / 4, end), (top - 0.3, top - 0.001), "trim")
        for y in np.linspace(0, side * length, 5)[1::2]:
            bracket = [(face, top - 0.45), (face + 0.09, top - 0.45), (face + 0.27, top), (face, top)]
            profiled(mesh, bracket, (y - 0.05, y + 0.05), "trim")

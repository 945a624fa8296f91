"""One bay of a balcony that runs all round a tower. +x is outdoors."""

import numpy as np

from ...engine.catalogue import CELL
from ...engine.catalogue.fittings import STAND_OFF
from ...engine.looks.variants import Variant
from .mesh import MeshBuilder
from .piers import profiled
from .railings import balustrade, newel
from .spec import Spec

_DEPTH = 1.15


def ring_balcony(mesh: MeshBuilder, spec: Spec) -> None:
    """It is mitred at an end where it does not run straight on."""
    (_, length, height), line = spec.half, -STAND_OFF / CELL * spec.size.run
    back, front = line + spec.face - 0.05, line + spec.face + _DEPTH
    level, under = spec.floor - 0.02, -height - 0.08
    mitres = np.array([-(Variant.JOINS_RIGHT not in spec.variant), Variant.JOINS_LEFT not in spec.variant], int)

    def ends(x: float) -> np.ndarray:
        return np.array([-length, length]) + mitres * (x - line)

    plan = np.array([(x, y) for x, way in ((back, -1), (front, 1)) for y in ends(x)[::way]])
    mesh.prism(plan, (under, level), "trim")
    mesh.collide(np.array([(x, y, z) for x, y in plan for z in (under, level)]))
    right, left = ends(rail := front - 0.08)
    balustrade(mesh, (rail, right + 0.03, level), (rail, left - 0.03, level))
    newel(mesh, rail, left, level, level)
    bracket = [(back, under), (front - 0.12, under), (front - 0.12, under - 0.12), (back + 0.3, under - 0.35)]
    for y in np.linspace(-length, length, 7)[1::2] if spec.style.detailed else ():
        profiled(mesh, [*bracket, (back, under - 0.9)], (y - 0.07, y + 0.07), "trim")

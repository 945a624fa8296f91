"""What is fitted to a window: awnings, shutters and flower boxes."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ....engine.catalogue.dressing import ENTRIES
from .. import built
from ..unseen import Unseen
from .sketch import Sketch, sketched, spread


def _pane(s: Sketch) -> tuple[float, float, float]:
    """Half the width of its host's glass, and the heights of its sill and its shoulders."""
    spec = s.spec
    host = built(replace(spec.style, detailed=False), ENTRIES[spec.entry.name].host, spec.variant, spec.size)
    if not (glass := [solid.points for solid in host.solids if solid.material == "glass"]):
        return 0.1, 0.8 * spec.half[2], 1.2 * spec.half[2]
    _, across, up = np.concatenate(glass).T
    shoulders = up[across > 0.7 * across.max()].max()
    return across.max(), up.min() + spec.half[2], shoulders + spec.half[2]


def canvas(s: Sketch, line: list[tuple[float, float]], half: float, paint: str, striped: bool = True) -> None:
    """Cloth along a line in (x, z) that ends at its front edge, with a valance."""
    (front, edge), stripes = line[-1], 2 * round(half / 0.3) + 1 if s.fine and striped else 1
    section = [*line, (front, edge - 0.13), *((x - 0.02, z - 0.025) for x, z in reversed(line))]
    for number, (left, right) in enumerate(pairwise(np.linspace(-half, half, stripes + 1).tolist())):
        material = "chalk" if number % 2 else paint
        s.profile(section, (left, right), material)
        if stripes > 1:
            step = (right - left) / 4
            lappet = [(left, edge - 0.1), (left + step, edge - 0.2), (right - step, edge - 0.2), (right, edge - 0.1)]
            s.plate(lappet, (front - 0.012, front + 0.004), material)


@sketched
def awning(s: Sketch) -> None:
    half = max(s.spec.half[1] - 0.22, 0.1)
    canvas(s, [(-0.02, 0.03), (0.6, -0.07), (1.27, -0.26)], half, "awning", s.manner not in ("eastern", "future"))
    s.block((s.back, 0.04), half - 0.01, (-0.05, 0.035), "awning")
    for y in (0.02 - half, half - 0.02) if s.fine else ():
        s.profile([(-0.02, 0), (0.6, -0.1), (1.24, -0.29), (-0.02, -0.29)], (y - 0.008, y + 0.008), "awning")


@sketched
def shutters(s: Sketch) -> None:
    half, sill, high = _pane(s)
    inner = half + s.spec.style.surround + 0.01
    outer = inner + max(min(0.95 * half, s.spec.half[1] - inner - 0.3), 0.12)
    low = sill + 0.02
    for side in (-1, 1):
        with s.hiding(Unseen.BACK):
            s.block((-0.02 if s.fine else 0.02, 0.075), (side * inner, side * outer), (low, high), "shutter")
        for z in (low + 0.12, (low + high) / 2, high - 0.12) if s.fine else ():
            ledge = "metal" if s.manner in ("rustic", "western") else "shutter"
            with s.hiding(Unseen.BACK | (Unseen.EDGES if s.spec.style.spare else Unseen.ENDS)):
                s.block((0.06, 0.092), (side * (inner + 0.01), side * (outer - 0.01)), (z - 0.03, z + 0.03), ledge)


def blooms(s: Sketch, half: float) -> None:
    """A row of plants, from the level of their soil."""
    if not s.fine:
        s.block(0.1, half, (0, 0.16), "flowers")
    for number, y in enumerate(spread(-half, half, 0.32) if s.fine else ()):
        s.lathe(0, y, [(0.09, -0.03), (0.19, 0.06), (0.07, 0.17)], 5, "leaves")
        for x, along, z in ((0.08, -0.05, 0.1), (0.0, 0.07, 0.16 + 0.03 * (number % 2))):
            s.lathe(x, y + along, [(0.09, z), (0.04, z + 0.08)], 4, "flowers")


@sketched
def flower_box(s: Sketch) -> None:
    half, sill, _ = _pane(s)
    half, top = min(half + 0.05, 0.62), sill - 0.06
    if not s.fine:
        s.block((-0.02, 0.32), half, (top - 0.15, top + 0.12), "flowers")
        return
    s.profile([(-0.02, top - 0.2), (0.3, top - 0.2), (0.34, top), (-0.02, top)], half, "wood")
    blooms(s.at(0.22, z=top), half)

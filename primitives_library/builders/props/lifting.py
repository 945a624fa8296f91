"""Cranes, hoists, conveyors, scaffolding and ladders."""

from itertools import pairwise

import numpy as np

from ..dressing.sketch import Sketch, sketched, spread
from ..dressing.walkways import rail
from .solids import SIDES, detail, drum, lattice, rungs, spoked


def _load(s: Sketch, drop: float, size: float = 0.45) -> None:
    """A crate on a rope from the frame's origin."""
    s.block(0.03, 0.03, (-drop, 0), "soot")
    for side in SIDES:
        s.rod((0, 0, -drop), (0, size * side, -drop - 0.45), 0.025, "soot", 3)
    s.block(size, size, (-drop - 0.45 - 1.7 * size, -drop - 0.45), "crates")


@sketched
def hoist(s: Sketch) -> None:
    s.block((s.back, 1.75), 0.13, (-0.13, 0.13), s.paint)
    s.rod((-0.05, 0, -0.95), (1.0, 0, -0.05), 0.09, s.paint)
    s.at(1.45, z=-0.35, yaw=90).disc(0.26, (-0.06, 0.06), "iron", 10)
    _load(s.at(1.45, z=-0.4), 0.6, 0.36)


@sketched
def jib_crane(s: Sketch) -> None:
    if s.manner in ("rustic", "western", "eastern"):
        for yaw in (0, 90):
            s.at(yaw=yaw).block(1.5, 0.16, (0, 0.3 + yaw / 9000), "dark_oak")
        s.block(0.2, 0.2, (0, 6.0), s.paint, solid=True)
        s.rod((0, 1.2, 4.6), (0, -3.6, 7.4), 0.19, s.paint)
        s.rod((0, 0, 2.6), (0, -2.2, 6.5), 0.13, "dark_oak")
        for side in SIDES:
            spoked(s.at(0.55 * side, 0.5, 1.7), 1.4, "dark_oak", rim=0.16)
    else:
        lattice(s, (1.1, 0.7), 3.4, 0.11, s.paint)
        s.block(1.0, (-1.0, 1.7), (3.4, 5.0), s.paint)
        s.block(1.02, (-1.02, -0.2), (4.1, 4.75), "dark_pane")
        lattice(s.at(0, -0.8, 3.8, roll=37), (0.38, 0.15), 4.7, 0.08, s.paint)
        s.rods([(0, 1.5, 5.0), (0, 0.6, 6.4), (0, -3.6, 7.5)], 0.045, "soot")
        s.block(1.1, 1.1, (0, 5))
    _load(s.at(0, -3.5, 7.3), 2.8, 0.55)


@sketched
def tower_crane(s: Sketch) -> None:
    s.block(1.3, 1.3, (0, 0.6), "grey_concrete", solid=True)
    lattice(s, (0.55, 0.55), 17, 0.1, s.paint, 12)
    lattice(s.at(z=17), (0.55, 0.06), 3, 0.09, s.paint, 2)
    lattice(s.at(0, -3.6, 17.2, roll=-90), (0.38, 0.3), 14.5, 0.08, s.paint, 12)
    s.block(0.6, (-3.7, -2.3), (15.9, 17.0), "grey_concrete")
    s.block((0.55, 1.5), 0.6, (15.4, 16.7), "chalk")
    s.rods([(0, -3.4, 17.6), (0, 0, 20), (0, 8, 17.5)], 0.05, "soot")
    _load(s.at(0, 7, 16.9), 0.8, 0.5)
    s.block(0.55, 0.55, (0, 17))


@sketched
def gantry_crane(s: Sketch) -> None:
    for side in SIDES:
        leg = s.at(y=3.6 * side)
        for way in SIDES:
            leg.rod((1.5 * way, 0, 0.3), (0.25 * way, 0, 7.2), 0.25, s.paint)
        leg.block(1.9, 0.3, (0, 0.5), "iron", solid=True)
        leg.block(0.95, 0.12, (3.4, 3.7), s.paint)
    s.block(0.45, 4.7, (7.0, 7.9), s.paint)
    s.block(0.7, (-1.7, -0.3), (6.4, 8.2), "steel")
    _load(s.at(0, -1, 6.4), 1.8, 0.7)


@sketched
def headframe(s: Sketch) -> None:
    lattice(s, (1.5, 0.9), 8.5, 0.18, s.paint, 4)
    s.block(1.3, 1.3, (8.4, 8.65), s.paint)
    s.block(1.2, 1.2, (0, 0.12), "soot")
    for side in SIDES:
        s.rod((1.3 * side, 4.6, 0), (0.9 * side, 0.9, 8.3), 0.18, s.paint)
        spoked(s.at(0.4 * side, 0, 9.9), 1.3, "iron", rim=0.15)
        s.rods([(0.4 * side, -1.25, 0), (0.4 * side, -1.25, 9.9)], 0.04, "soot")
        s.rod((0.4 * side, 1.1, 10.5), (0.4 * side, 4.2, 0.6), 0.04, "soot")
    s.block(0.7, 0.12, (8.6, 10), s.paint)
    s.at(0, 4.2, 0.6).disc(0.6, (-0.8, 0.8), "iron", 10)


@sketched
def conveyor(s: Sketch) -> None:
    belt = s.at(0, -4, 0.6, roll=28)
    belt.block(0.5, (0, 9), (0, 0.2), "soot")
    for side in SIDES:
        belt.at(0.56 * side).block(0.07, (-0.1, 9.1), (-0.2, 0.35), s.paint)
        for y in (-1.0, 3.2):
            s.rod((0.95 * side, y, 0), (0.5 * side, y, 0.5 + (y + 4) * 0.53), 0.1, "steel")
    for y in detail(s, spread(0.5, 8.8, 1.4)):
        belt.at(y=y).block(0.3, 0.33, (0.2, 0.7), "crates")
    s.at(y=-4).turned([(0.6, 0), (0.6, 0.8), (1.3, 1.8)], "steel", 4, solid=True)


@sketched
def scaffolding(s: Sketch) -> None:
    """One bay of one storey."""
    half, top = s.spec.half[1] - 0.06, 2 * s.spec.half[2]
    poles = "wood" if s.manner in ("rustic", "western", "eastern") else s.paint
    for x in (0.4, 1.3):
        for side in SIDES:
            s.at(x, side * half).block(0.05, 0.05, (0, top), s.paint)
        s.at(x).block(0.04, half, (top - 0.25, top - 0.17), poles)
    s.block((0.35, 1.35), half, (top - 0.17, top - 0.09), "new_planks", solid=True)
    s.at(1.3).block(0.04, half, (0.9, 0.98), poles)
    s.rod((1.37, -half, 0.1), (1.37, half, top - 0.3), 0.05, poles)
    s.block((s.back, 0.4), (half - 0.03, half + 0.03), (top - 0.8, top - 0.74), poles)


@sketched
def ladder_up(s: Sketch) -> None:
    """One storey of a fixed ladder."""
    top, s = 2 * s.spec.half[2], s.at(y=s.spec.half[1] - 0.5)
    rungs(s.at(0.45), top, s.paint, 0.3, 0.05)
    for side in SIDES:
        s.at(y=0.3 * side).block((s.back, 0.45), 0.03, (top / 2, top / 2 + 0.06), s.paint)


@sketched
def leaning_ladder(s: Sketch) -> None:
    rungs(s.at(0.9, pitch=15), 3.4, s.paint, 0.3, 0.05)


@sketched
def winding_stair(s: Sketch) -> None:
    """One storey of it, which is one turn."""
    top, newel = 2 * s.spec.half[2], s.at(1.35)
    drum(newel, 0.12, (0, top), s.paint, 8, solid=True)
    angles = np.linspace(180, 540, 15)
    for n, yaw in enumerate(angles[1:], 1):
        z = top * n / 14
        newel.at(yaw=yaw).prism([(0, -0.06), (1.2, -0.3), (1.2, 0.3), (0, 0.06)], (z - 0.09, z), s.paint)
    line = np.column_stack(
        [1.17 * np.cos(np.radians(angles)), 1.17 * np.sin(np.radians(angles)), np.linspace(0, top, 15)]
    )
    for start, end in pairwise(line[1:-1]):
        rail(newel, start, end, s.paint, 0.5)
    s.block((s.back, 0.4), 0.45, (top - 0.1, top - 0.005), s.paint)

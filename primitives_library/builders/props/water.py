"""Pools, piers, bridges and boats. Each brings the water that it needs."""

import numpy as np

from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from ..dressing.walkways import rail
from .solids import SIDES, detail, drum, hoop, lump, puddle, solid, wobble


@sketched
def pool(s: Sketch) -> None:
    s.block((-2.7, 2.0), 3.7, (0, 0.12), "chalk", solid=True)
    s.block(1.6, 3.3, (0.1, 0.135), s.paint)
    for y in detail(s, (-2.6, -2.1)):
        s.rods([(1.85, y, 0.1), (1.8, y, 0.75), (1.45, y, 0.75), (1.4, y, 0.1)], 0.03, "zinc")
    for y in detail(s, (-1.3, 1.3) * (s.manner in ("plain", "future"))):
        outline = [(-0.9, 0.12), (0.5, 0.12), (0.95, 0.7), (0.85, 0.75), (0.4, 0.38), (-0.9, 0.38)]
        s.at(-2.15, y).plate(outline, (-0.3, 0.3), "cargo_case")


@sketched
def raised_pool(s: Sketch) -> None:
    """With sides of glass, so that its water shows over a parapet."""
    s.block(1.9, 3.4, (0, 0.7), "chalk", solid=True)
    s.block(1.75, 3.25, (0.7, 1.6), s.paint)
    for side in SIDES:
        s.at(y=3.3 * side).block(1.85, 0.1, (0.7, 1.66), "chalk")
    s.block((-1.9, -1.7), 3.2, (0.7, 1.66), "chalk")


@sketched
def pond(s: Sketch) -> None:
    puddle(s, (1.7, 2.5), 0.06, s.paint)
    for n, (x, y) in enumerate(circle(s.sides(16))):
        size = 0.3 + 0.1 * wobble(n)
        lump(s, (1.75 * x, 2.55 * y, 0.1), (size, 1.2 * size, 0.22), "gravestones", sides=5)
    for n in detail(s, range(5)):
        drum(s.at(0.9 * wobble(n, 1), 1.5 * wobble(n, 2)), 0.22, (0.05, 0.07 + 0.003 * n), "young_ivy", 7)


@solid
def hot_tub(s: Sketch) -> None:
    hoop(s, (1.0, 1.18), (0, 0.95), s.paint)
    drum(s, 1.05, (0, 0.82), "pool", 16)
    for z in detail(s, (0.2, 0.7)):
        hoop(s, (1.15, 1.2), (z, z + 0.06), "iron")
    s.block((1.15, 1.6), 0.45, (0, 0.4), s.paint)


def _hull(s: Sketch, material: str) -> None:
    """A rowing boat along y, open at the top."""
    stations = ((-1.8, 0.42, 0.62), (-0.9, 0.66, 0.55), (0.3, 0.68, 0.55), (1.3, 0.42, 0.64), (2.0, 0.04, 0.8))
    section = ((-1, 1), (-0.6, 0), (0.6, 0), (1, 1), (0.86, 1), (0.5, 0.3), (-0.5, 0.3), (-0.86, 1))
    s.loft([np.array([(x * half, y, z * top) for x, z in section]) for y, half, top in stations], material)
    s.profile([(-0.4, 0.6), (-0.24, 0.02), (0.24, 0.02), (0.4, 0.6)], (-1.83, -1.76), material)
    for y, half in ((-1.1, 0.55), (0, 0.62), (1.0, 0.45)):
        s.at(y=y).block(half, 0.14, (0.42, 0.47), "cut_wood")
    for side in detail(s, SIDES):
        s.rod((0.2 * side, -1.3, 0.55), (0.4 * side, 1.1, 0.72), 0.035, "cut_wood")


@solid
def boat(s: Sketch) -> None:
    _hull(s, s.paint)


@sketched
def pier(s: Sketch) -> None:
    puddle(s.at(4.3), (3.5, 3.6), 0.04, "lake")
    for n, x in enumerate(spread(0, 6.4, 0.4 if s.fine else 3.2)):
        half = 0.185 if s.fine else 1.6
        s.block((x - half, x + half), 0.95 + 0.05 * wobble(n), (0.42, 0.5), s.paint)
    s.block((0, 6.4), 0.95, (0.3, 0.5))
    for side in SIDES:
        s.at(y=0.7 * side).block((0, 6.4), 0.07, (0.28, 0.42), "dark_oak")
        for x in (0.3, 2.3, 4.3, 6.2):
            drum(s.at(x, side), 0.13, (0, 1.15), "dark_oak", 6)
    s.block((-0.4, 0), 0.9, (0, 0.25), s.paint, solid=True)


@sketched
def moat(s: Sketch) -> None:
    half = s.spec.half[1]
    # Each length runs on under the next, so that the corners are filled.
    s.plate([(-half - 2.6, 0), (half, 0), (half, 0.06), (-half - 2.6, 0.03)], (0, 2.6), s.paint)
    s.block((-0.2, 0.02), half, (0, 0.22), "gravestones")


@sketched
def footbridge(s: Sketch) -> None:
    puddle(s, (1.3, 3.6), 0.04, "lake")
    line = arc(4, 58, 122, 7) - (0, 3.39)
    s.profile([*(line + np.array([0, 0.14])), *line[::-1]], 0.95, s.paint)
    s.collide(np.array([(x, y, z + 0.14) for x, z in line for y in (-0.95, 0.95)]))
    for side in SIDES:
        s.rods([(x, 0.88 * side, z + 1.05) for x, z in line], 0.06, s.paint)
        for x, z in line:
            s.at(x, 0.88 * side).block(0.05, 0.05, (z, z + 1.15), s.paint)


@sketched
def drawbridge(s: Sketch) -> None:
    """Let down over a ditch."""
    s.block((0.9, 3.7), 3.6, (0, 0.03), "lake")
    for y in spread(-1.5, 1.5, 0.5):
        s.at(y=y).block((0, 4.3), 0.235, (0.03, 0.16), s.paint)
    for x in (0.6, 3.9):
        s.at(x).block(0.09, 1.52, (0.1, 0.175), "iron")
    for side in SIDES:
        s.rod((4.0, 1.45 * side, 0.15), (0, 1.45 * side, 3.9), 0.06, "iron")


@sketched
def mooring_poles(s: Sketch) -> None:
    puddle(s, (1.7, 3.0), 0.04, "lake")
    for y in (-1.8, 0, 1.8):
        pole = s.at(-0.5, y, roll=2 * y)
        for n in range(7):
            drum(pole, 0.14, (0.5 * n, 0.5 * n + 0.5), (s.paint, "chalk")[n % 2], 7)
        pole.ball((0, 0, 3.6), 0.18, "gilt")


@sketched
def lifebuoy(s: Sketch) -> None:
    s.ring((0.26, 0.48), (0, 0.16), s.paint)
    s.block((s.back, 0.05), 0.03, (0.24, 0.3), "iron")
    for n in range(4):
        s.at(roll=45 + 90 * n).block((-0.01, 0.17), (0.25, 0.49), (-0.08, 0.08), "chalk")


@solid
def anchor(s: Sketch) -> None:
    s = s.at(z=0.1, pitch=10)
    s.block(0.08, 0.09, (0, 2.0), s.paint)
    s.block(0.07, 0.6, (1.6, 1.75), s.paint)
    s.at(z=2.15).ring((0.12, 0.22), (-0.05, 0.05), s.paint, 10)
    s.stroke(arc(0.9, 195, 345, 7) + np.array([0, 0.92]), 0.17, (-0.07, 0.07), s.paint)
    for side in SIDES:
        s.plate([(0.62 * side, 0.62), (1.06 * side, 0.5), (0.95 * side, 1.05)], (-0.09, 0.09), s.paint)


@solid
def surfboards(s: Sketch) -> None:
    outline = np.array([(0.14, 0), (0.28, 0.8), (0.26, 1.6), (0.1, 2.2), (0, 2.35)])
    for y, material in zip((-0.7, 0, 0.7), (s.paint, "signal_yellow", "pool"), strict=True):
        board = s.at(y=y, pitch=9, roll=4 * y)
        board.plate(np.vstack([outline, outline[-2::-1] * (-1, 1)]), (-0.035, 0.035), material)
        board.block(0.042, 0.035, (0.05, 2.2), "chalk")


@sketched
def access_ramp(s: Sketch) -> None:
    """Long and low, with a rail on each side."""
    top = s.spec.size.slab / 2
    s.profile([(0, -0.02), (3.6, -0.02), (3.6, 0.03), (0, top + 0.02)], 1.0, s.paint)
    for side in SIDES:
        rail(s, (0.1, 1.05 * side, top), (3.5, 1.05 * side, 0), "signal_yellow", 0.85)

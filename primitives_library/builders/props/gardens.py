"""Beds, crops, rocks and what stands in a garden or a farmyard."""

import numpy as np

from ..dressing.sketch import Sketch, sketched, spread
from .plants import shrubs
from .solids import CORNERS, SIDES, around, detail, drum, flame, gabled, hoop, legs, limb, lump, solid, spike, wobble


def _bed(s: Sketch, x: float, y: float, edge: str) -> None:
    s.block(x, y, (0, 0.16), edge)
    s.block(x - 0.12, y - 0.12, (0.1, 0.19), "soil")


@sketched
def flower_bed(s: Sketch) -> None:
    _bed(s, 1.0, 2.0, "gravestones")
    for row, x in enumerate((-0.45, 0.42)):
        for n, y in enumerate(spread(-1.8, 1.8, 0.6 if s.fine else 1.8)):
            lump(s, (x, y, 0.4), (0.36, 0.34, 0.32 - 0.1 * row), "leaves", sides=5)
            for bloom in around(s.at(x, y, 0.68 - 0.1 * row), 3 if s.fine else 1, 0.17, 50 * n):
                bloom.ball((0, 0, 0), 0.14, (s.paint, "signal_yellow", s.paint, "chalk")[(n + row) % 4], 5)


@sketched
def vegetable_patch(s: Sketch) -> None:
    _bed(s, 1.6, 2.3, "wood")
    for row, x in enumerate((1.05, 0.35, -0.35)):
        for y in spread(-2.1, 2.1, 0.6 if s.fine else 1.4):
            lump(s, (x, y, 0.33), (0.24, 0.24, 0.2), (s.paint, "ivy", s.paint)[row], sides=5)
    for y in spread(-2.1, 2.1, 0.85):
        s.at(-1.05, y).turned([(0.3, 0.19), (0.2, 0.9), (0.04, 1.35)], "ivy", 5)
        s.at(-1.05, y).block(0.02, 0.02, (1.2, 1.65), "cut_wood")
        s.ball((-0.82, y + 0.05, 0.65), 0.09, "signal_red", 5)


@sketched
def roof_garden(s: Sketch) -> None:
    s.block(1.2, 1.2, (0, 0.4), "wood", solid=True)
    s.block(1.1, 1.1, (0.3, 0.44), "grass")
    shrubs(s.at(0.55, z=0.4, scale=0.8), 1.0, s.paint)
    drum(s.at(-0.4, 0.3), 0.08, (0.4, 1.8), "bark", 5)
    lump(s, (-0.4, 0.3, 2.2), (0.75, 0.75, 0.75), s.paint)
    for y in detail(s, (-0.85, -0.55)):
        s.ball((-0.3 + y / 2, y, 0.6), 0.2, "flowers", 5)


@sketched
def pumpkins(s: Sketch) -> None:
    for x, y, size in ((0, 0.1, 1.0), (0.35, -0.7, 0.7), (0.3, 0.85, 0.6), (-0.3, -0.65, 0.8)):
        one = s.at(x, y, scale=size)
        for lobe in around(one, 6 if s.fine else 2, 0.17):
            lobe.ball((0, 0, 0.3), 0.31, s.paint, 6)
        one.rod((0, 0, 0.5), (0.05, 0.04, 0.78), 0.05, "ivy")


@solid
def rocks(s: Sketch) -> None:
    for x, y, size in ((-0.2, 0.2, 1.15), (0.4, -1.1, 0.75), (0.6, 1.2, 0.6), (1.0, 0.1, 0.4)):
        lump(s, (x, y, 0.72 * size), (size, 1.05 * size, 0.75 * size), s.paint, 0.2, 6)


@sketched
def pergola(s: Sketch) -> None:
    for x, y in CORNERS:
        s.at(1.2 * x, 1.8 * y).block(0.1, 0.1, (0, 2.5), s.paint, solid=True)
    for x in SIDES:
        s.at(1.2 * x).block(0.06, 2.2, (2.45, 2.65), s.paint)
    for rafter in spread(-2.2, 2.2, 0.5):
        s.at(y=rafter).block(1.55, 0.045, (2.63, 2.78), s.paint)
    for n, vine in enumerate(detail(s, ((-1, -1.6), (-0.8, 0.3), (1.1, 1.6), (-0.5, 1.5), (1.1, -1.7)))):
        lump(s, (*vine, 2.85), (0.5, 0.55, 0.2), ("ivy", "young_ivy")[n % 2])
    s.block(0.4, 0.9, (0.7, 0.76), "wood")
    legs(s, 0.3, 0.75, (0, 0.7), 0.04, "wood")


@sketched
def scarecrow(s: Sketch) -> None:
    s.block(0.05, 0.05, (0, 2.1), "dark_oak", solid=True)
    s = s.at(roll=3)
    s.turned([(0.36, 0.9), (0.26, 1.4), (0.32, 1.95), (0.1, 2.08)], s.paint, 6)
    s.rod((0, -0.85, 1.85), (0, 0.85, 1.92), 0.12, s.paint, 5)
    for side in SIDES:
        spike(s, (0, 1.1 * side, 1.85), (0, 0.6 * side, 1.9), 0.14, "straw")
        s.rod((0, 0.15 * side, 1.0), (0.05, 0.2 * side, 0.35), 0.11, "signal_blue", 5)
    s.ball((0, 0, 2.27), 0.22, "sandbags")
    s.turned([(0.48, 2.38), (0.2, 2.47), (0.04, 2.85)], "dark_oak", 8)


@solid
def beehives(s: Sketch) -> None:
    s.block(0.36, 1.25, (0.4, 0.48), "wood")
    legs(s, 0.26, 1.1, (0, 0.4), 0.05, "wood")
    for y in (-0.82, 0, 0.82):
        coils = [
            (r * swell, 0.48 + 0.17 * n + z)
            for n, r in enumerate((0.34, 0.33, 0.27, 0.16))
            for swell, z in ((0.88, 0), (1, 0.08))
        ]
        s.at(y=y).turned([*coils, (0.03, 1.18)], s.paint, 8)
        s.at(y=y).block((0.25, 0.34), 0.06, (0.5, 0.6), "soot")


def fire(s: Sketch, stones: str) -> None:
    for n, stone in enumerate(around(s, 8 if s.fine else 4, 0.68)):
        lump(stone, (0, 0, 0.1 + 0.002 * n), (0.2, 0.25, 0.16), stones, sides=5)
    for log in around(s, 4, 0, 20):
        log.rod((0.5, 0, 0.05), (0, 0.05, 0.4), 0.08, "dark_oak", 5)
    flame(s.at(z=0.15), 0.8)


@sketched
def campfire(s: Sketch) -> None:
    fire(s, s.paint)
    s.rod((-1.4, -0.7, 0.18), (-1.3, 0.8, 0.18), 0.2, "bark", 7)


@solid
def cauldron(s: Sketch) -> None:
    fire(s.at(scale=0.95), "gravestones")
    s.turned([(0.25, 0.4), (0.62, 0.6), (0.7, 0.95), (0.55, 1.25), (0.64, 1.33)], s.paint, 12)
    drum(s, 0.52, (1.3, 1.35), "potion")
    for leg in around(s, 3, 0, 60):
        leg.rod((1.05, 0, 0), (-0.1, 0, 2.5), 0.05, "dark_oak")
    s.rods([(0, -0.6, 1.3), (0, 0, 2.2), (0, 0.6, 1.3)], 0.025, "iron")


@solid
def water_trough(s: Sketch) -> None:
    s.profile([(-0.28, 0.1), (0.28, 0.1), (0.4, 0.65), (-0.4, 0.65)], 1.15, s.paint)
    s.block(0.32, 1.07, (0.6, 0.66), "pool_water")
    for side in SIDES:
        s.at(y=0.8 * side).block(0.42, 0.07, (0, 0.3), "dark_oak")


@solid
def hitching_post(s: Sketch) -> None:
    for y in (-1.2, 0, 1.2):
        drum(s.at(y=y), 0.1, (0, 1.15), s.paint, 6)
    s.rod((0, -1.5, 1.05), (0, 1.5, 1.05), 0.085, s.paint, 6)


@sketched
def corral(s: Sketch) -> None:
    s.block(2.4, 2.9, (0, 0.03), "cut_wood")
    for turn, side in enumerate(around(s, 4)):
        x, half = ((2.4, 2.9), (2.9, 2.4))[turn % 2]
        for y in np.linspace(-half, half, 5)[1:]:
            drum(side.at(x, y), 0.09, (0, 1.4), s.paint, 5)
        for z in (0.45, 0.85, 1.22):
            side.at(x).block(0.04, half, (z - 0.055, z + 0.055), s.paint)
        side.at(x).block(0.06, half, (0, 1.3))
    s.at(-1.3, 1.5, yaw=20).block(0.35, 0.6, (0, 0.55), "hay_bales")


@solid
def outhouse(s: Sketch) -> None:
    s.profile([(-0.6, 0), (0.6, 0), (0.6, 2.25), (-0.6, 2.0)], 0.62, s.paint)
    s.at(z=2.16, pitch=12).block(0.85, 0.8, (-0.03, 0.06), "corrugated_roofing")
    s.block((0.59, 0.64), 0.4, (0.1, 1.95), "dark_oak")
    s.at(z=1.6).disc(0.11, (0.63, 0.65), "cut_wood", 8)


@solid
def oven(s: Sketch) -> None:
    s.block(1.05, 1.05, (0, 0.8), "plinth")
    s.turned([(1.0, 0.8), (0.95, 1.3), (0.65, 1.8), (0.25, 2.05), (0.2, 2.7), (0.26, 2.75)], s.paint, 12)
    mouth = np.array([(-0.5, 0), (0.5, 0), (0.5, 0.45), (0.28, 0.75), (-0.28, 0.75), (-0.5, 0.45)])
    s.at(z=0.8).plate(mouth, (0.4, 1.02), "red_brick")
    s.at(z=0.82).plate(0.74 * mouth, (1.0, 1.035), "embers")


@sketched
def well(s: Sketch) -> None:
    hoop(s, (0.62, 0.9), (0, 0.9), s.paint, 12)
    drum(s, 0.7, (0, 0.62), "dark_pane", solid=True)
    for side in SIDES:
        s.at(y=0.8 * side).block(0.08, 0.07, (0.85, 2.45), "dark_oak")
    s.rod((0, -1.05, 1.7), (0, 0.85, 1.7), 0.08, "wood", 6)
    gabled(s, 0.95, 1.1, 2.05, 0.65, "shingles")
    s.block(0.015, 0.015, (1.3, 1.7), "straw")
    s.turned([(0.13, 1.02), (0.17, 1.32)], "wood", 7)


@solid
def sack_pile(s: Sketch) -> None:
    for n, (x, y, z) in enumerate(((0, -0.55, 0), (0.05, 0.1, 0), (0, 0.72, 0), (-0.05, -0.2, 0.62))):
        sack = s.at(x, y, z, roll=7 * wobble(n))
        sack.turned([(0.26, 0), (0.35, 0.25), (0.3, 0.62), (0.08, 0.8), (0.16, 0.92)], s.paint, 7)


@solid
def log_pile(s: Sketch) -> None:
    for row in range(3):
        for n, y in enumerate(spread(-1.2 + 0.3 * row, 1.2 - 0.3 * row, 0.6)):
            log, half = s.at(z=0.3 + 0.51 * row, yaw=90).at(y=y), 2.0 + 0.2 * wobble(n, row)
            log.disc(0.31, (-half, half), s.paint, 8)
            log.disc(0.26, (-half - 0.01, half + 0.01), "cut_wood", 8)


@sketched
def drying_nets(s: Sketch) -> None:
    for side in SIDES:
        limb(s, [(0, 1.5 * side, 0), (0, 1.45 * side, 2.4)], (0.07, 0.06), "grey_planks")
    s.rod((0, -1.7, 2.25), (0, 1.7, 2.25), 0.05, "grey_planks")
    for y in spread(-1.35, 1.35, 0.22 if s.fine else 0.7):
        s.rods([(0.04, y, 2.25), (0.15, y, 1.2), (0.5, 0.9 * y, 0.3)], 0.022, s.paint, 3)
    for z in spread(0.3, 2.25, 0.24 if s.fine else 0.7):
        x = float(np.interp(z, (0.3, 1.2, 2.25), (0.5, 0.15, 0.04)))
        s.rod((x, -1.28, z), (x, 1.28, z), 0.022, s.paint, 3)
    for y in (-0.9, -0.1, 0.8):
        s.ball((0.42, y, 0.55), 0.13, "cargo_case")

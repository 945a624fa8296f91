"""What stands on a pavement or a forecourt, or advertises a shop."""

import numpy as np

from ..dressing.font import write
from ..dressing.sketch import Sketch, arc, sketched
from .solids import CORNERS, SIDES, around, detail, drum, gabled, hoop, legs, solid, sphere, wobble
from .vehicles import saloon


@solid
def standing_notices(s: Sketch) -> None:
    for side in SIDES:
        s.at(y=0.95 * side).block(0.07, 0.07, (0, 2.3), "dark_oak")
    s.block(0.04, 0.9, (0.85, 2.1), s.paint)
    gabled(s, 0.4, 1.2, 2.15, 0.25, "shingles")
    for n in range(6):
        note = s.at(0, 0.56 * (n % 3 - 1), 1.18 + 0.58 * (n // 3), roll=9 * wobble(n))
        note.block((0.03, 0.05), 0.19, (-0.22, 0.22), ("chalk", "letters")[n % 2])


@sketched
def signpost(s: Sketch) -> None:
    s.block(0.07, 0.07, (0, 2.8), "dark_oak", solid=True)
    for n, yaw in enumerate((10, 165, -25)):
        s.at(z=2.5 - 0.4 * n, yaw=yaw).plate(
            [(-0.2, -0.14), (0.85, -0.14), (1.1, 0), (0.85, 0.14), (-0.2, 0.14)], (0.06, 0.11), s.paint
        )


@solid
def vending_machines(s: Sketch) -> None:
    for y, material in ((-0.55, s.paint), (0.55, "signal_blue")):
        one = s.at(y=y)
        one.block(0.4, 0.51, (0, 1.95), material)
        one.block((0.39, 0.415), (-0.2, 0.42), (0.75, 1.8), "shop_light")
        one.block((0.39, 0.415), 0.36, (0.2, 0.42), "soot")
        for row, column in detail(s, np.ndindex(3, 3)):
            can = one.at(0.41, 0.19 * column - 0.08, 0.85 + 0.32 * row)
            can.block(0.015, 0.06, (0, 0.2), ("signal_red", "signal_blue", "spray_green")[(row + column) % 3])


@solid
def booth(s: Sketch) -> None:
    s.block(0.8, 0.9, (0, 1.1), s.paint)
    s.block(0.72, 0.82, (1.1, 2.1), "dark_pane")
    legs(s, 0.73, 0.83, (1.1, 2.1), 0.07, "chalk")
    s.block((0.7, 1.05), 0.7, (1.05, 1.12), "chalk")
    s.block(0.92, 1.02, (2.1, 2.5), s.paint)
    s.block((0.9, 0.94), 0.75, (2.18, 2.42), "lamplight")
    s.turned([(1.4, 2.5), (0.05, 3.05)], "chalk", 4)


@solid
def phone_box(s: Sketch) -> None:
    s.block(0.44, 0.44, (0.3, 2.1), "dark_pane")
    legs(s, 0.43, 0.43, (0, 2.1), 0.07, s.paint)
    for z in (0, 0.7, 1.15, 1.6):
        s.block(0.47, 0.47, (z, z + (0.06 if z else 0.35)), s.paint)
    s.turned([(0.73, 2.05), (0.73, 2.4), (0.5, 2.6), (0.05, 2.68)], s.paint, 4)
    s.block(0.525, 0.35, (2.15, 2.3), "chalk")


@sketched
def bus_stop(s: Sketch) -> None:
    s.block(0.85, 1.7, (2.35, 2.5), s.paint)
    s.block((-0.72, -0.68), 1.55, (0.3, 2.35), "roof_glazing", solid=True)
    legs(s, 0.7, 1.58, (0, 2.35), 0.05, "steel")
    s.block((-0.65, -0.25), 1.2, (0.42, 0.5), "wood")
    s.at(0.7, -2.1).block(0.04, 0.04, (0, 2.8), "steel")
    s.at(0.74, -2.1, 2.7).disc(0.32, (0, 0.03), "signal_yellow", 12)


@sketched
def basketball_court(s: Sketch) -> None:
    s.block(3.0, 5.0, (0, 0.04), s.paint)
    flat = s.at(z=0.04, pitch=90)
    flat.stroke([(-4.8, -2.8), (4.8, -2.8), (4.8, 2.8), (-4.8, 2.8), (-4.8, -2.8)], 0.12, (-0.01, 0.01), "chalk")
    s.block(2.8, 0.06, (0.03, 0.052), "chalk")
    hoop(s, (0.8, 0.92), (0.03, 0.054), "chalk")
    for yaw in (90, 270):
        end = s.at(yaw=yaw)
        end.block((3.0, 4.7), 0.8, (0.03, 0.048), "signal_blue")
        end.at(4.85).block(0.07, 0.07, (0, 3.4), "steel", solid=True)
        end.at(4.72).block(0.04, 0.85, (2.8, 3.85), "chalk")
        hoop(end.at(4.4), (0.22, 0.29), (3.0, 3.06), "cargo_case", 10)


@sketched
def carport(s: Sketch) -> None:
    s.block(2.7, 1.75, (2.5, 2.72), s.paint)
    for x, y in CORNERS:
        s.at(2.4 * x, 1.55 * y).block(0.07, 0.07, (0, 2.5), "steel", solid=True)
    s.block((-2.7, 3.4), 1.7, (0, 0.03), "grey_concrete")
    saloon(s.at(1.0, z=0.03, yaw=90), "signal_blue")
    s.at(1.0).block(2.15, 0.87, (0, 1.4))


@sketched
def pole_sign(s: Sketch) -> None:
    s.block(0.45, 0.6, (0, 0.3), "grey_concrete")
    s.block(0.14, 0.14, (0.3, 5.2), "steel", solid=True)
    outline = np.array([(-1.75, -0.85), (1.6, -1.0), (1.9, 1.05), (-1.5, 0.8)])
    head = s.at(z=6.1)
    head.plate(outline, (-0.18, 0.18), "signal_yellow")
    head.plate(0.9 * outline, (-0.2, 0.2), s.paint)
    for yaw in (0, 180):
        write(head.at(yaw=yaw).at(0.2), 2.7, 1.3, "lamplight")
    s.at(z=4.3).plate(
        [(-1.3, -0.2), (0.7, -0.2), (0.7, -0.45), (1.4, 0), (0.7, 0.45), (0.7, 0.2), (-1.3, 0.2)],
        (-0.17, 0.17),
        "chalk",
    )


@sketched
def barber_pole(s: Sketch) -> None:
    pole = s.at(0.35)
    for n in range(6):
        drum(pole.at(z=0.2 * n - 0.6, roll=14), 0.17, (0, 0.2), (s.paint, "chalk", "signal_blue", "chalk")[n % 4], 8)
    for z in (-0.68, 0.68):
        pole.ball((0, 0, z), 0.19, "zinc", 8)
        s.block((s.back, 0.3), 0.04, (z - 0.04, z + 0.04), "zinc")


@sketched
def giant_doughnut(s: Sketch) -> None:
    s.block(0.35, 0.8, (-0.6, 0.6), "chalk")
    for n in range(12):
        piece = s.at(z=2.2, roll=30 * n)
        piece.rod((0, -0.42, 1.2), (0, 0.42, 1.2), 0.58, "crates", 8)
        piece.rod((0.2, -0.4, 1.2), (0.2, 0.4, 1.2), 0.5, s.paint, 8)
        piece.at(0.66, z=1.2 + 0.15 * wobble(n), roll=50 * n).block(
            0.04, 0.14, (0, 0.07), ("chalk", "signal_blue")[n % 2]
        )


@sketched
def giant_cone(s: Sketch) -> None:
    s.turned([(0.5, -0.6), (0.2, 0.1), (0.9, 2.4)], "crates", 12)
    sphere(s.at(z=2.75), 1.0, s.paint, -30, 12)
    sphere(s.at(z=3.7), 0.75, "chalk", -30, 12)
    s.ball((0, 0, 4.55), 0.22, "signal_red", 8)


@sketched
def giant_burger(s: Sketch) -> None:
    drum(s, 0.3, (-0.6, 0.8), "chalk", 8)
    layers = (
        (1.45, 0.45, s.paint),
        (1.55, 0.35, "bark"),
        (1.65, 0.1, "signal_yellow"),
        (1.5, 0.14, "signal_red"),
        (1.68, 0.12, "young_ivy"),
    )
    z = 0.8
    for radius, height, material in layers:
        drum(s, radius, (z, z := z + height), material, 14)
    s.turned((arc(1.5, 0, 85, 5) * (1, 0.6) + (0, z)).tolist(), s.paint, 14)


@sketched
def parasols(s: Sketch) -> None:
    s.block(0.035, 0.035, (0, 2.5), "chalk")
    for n, gore in enumerate(around(s, 8)):
        gore.loft(
            np.array([[(0, 0, z + 0.5), (1.3, -0.54, z), (1.3, 0.54, z)] for z in (2.05, 2.08)]),
            (s.paint, "chalk")[n % 2],
        )
    for side in SIDES:
        outline = [(1.1, 0), (-0.3, 0), (-0.8, 0.7), (-0.7, 0.75), (-0.2, 0.32), (1.1, 0.32)]
        s.at(y=0.7 * side).profile(outline, 0.3, "signal_blue")

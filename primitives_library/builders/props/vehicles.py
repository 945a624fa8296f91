"""What is parked beside a building. Each lies along y, with its front toward -y."""

from collections.abc import Sequence

import numpy as np

from ..dressing.sketch import Sketch, arc, sketched, spread
from .solids import CORNERS, SIDES, detail, drum, lump, rungs, solid, spoked


def tyres(s: Sketch, places: Sequence[float], half: float, radius: float) -> None:
    for y in places:
        axle = s.at(0, y, 0.95 * radius)
        axle.disc(radius, (-half, half), "soot", 12)
        if s.fine:
            axle.disc(0.55 * radius, (-half - 0.015, half + 0.015), "zinc", 8)


def _cabin(s: Sketch, foot: tuple[float, float], top: tuple[float, float], z: tuple[float, float], paint: str) -> None:
    s.plate([(foot[0], z[0]), (foot[1], z[0]), (top[1], z[1]), (top[0], z[1])], (-0.78, 0.78), "dark_pane")
    s.block(0.8, (top[0] - 0.04, top[1] + 0.04), (z[1] - 0.01, z[1] + 0.06), paint)
    for y in detail(s, [np.mean(top)]):
        s.at(y=y).block(0.795, 0.05, z, paint)


def _lamps(s: Sketch, nose: float, z: float) -> None:
    for side in detail(s, SIDES):
        s.at(0.6 * side, nose).block(0.15, 0.03, (z, z + 0.14), "letters")
    s.at(y=nose).block(0.9, 0.07, (0.32, 0.45), "zinc")


def saloon(s: Sketch, paint: str, wheels: bool = True) -> None:
    s.plate([(-2.15, 0.3), (2.15, 0.3), (2.15, 0.88), (-1.0, 0.92), (-2.15, 0.76)], (-0.87, 0.87), paint)
    _cabin(s, (-1.0, 1.6), (-0.4, 1.1), (0.88, 1.38), paint)
    _lamps(s, -2.15, 0.56)
    tyres(s, (-1.35, 1.3)[: 1 + wheels], 0.9, 0.35)


@solid
def car(s: Sketch) -> None:
    saloon(s, s.paint)


@solid
def police_car(s: Sketch) -> None:
    saloon(s, s.paint)
    s.block(0.885, (-0.85, 0.85), (0.36, 0.87), "chalk")
    for x, material in (((-0.55, 0), "signal_red"), ((0, 0.55), "signal_blue")):
        s.block(x, (0.1, 0.4), (1.44, 1.6), material)


def wreck(s: Sketch, paint: str) -> None:
    s = s.at(z=-0.08, roll=-4)
    saloon(s, paint, wheels=False)
    s.at(0, -1.0, 0.92, roll=-38).block(0.8, (-1.05, 0), (0, 0.04), "rust")
    for y, half in detail(s, ((0.3, 0.5), (1.7, 0.35), (-1.6, 0.25))):
        s.at(y=y).block(0.88, half, (0.4, 0.72 + 0.3 * half), "rust")


@solid
def wrecked_car(s: Sketch) -> None:
    wreck(s.at(z=0.04), s.paint)


@solid
def truck(s: Sketch) -> None:
    s.plate([(-2.5, 0.4), (0.35, 0.4), (0.35, 1.15), (-1.3, 1.15), (-2.5, 1.05)], (-0.92, 0.92), s.paint)
    _cabin(s, (-1.3, 0.3), (-0.9, 0.25), (1.13, 1.75), s.paint)
    s.block(0.9, (0.35, 2.55), (0.4, 0.75), "soot")
    for side in SIDES:
        s.at(0.88 * side).block(0.045, (0.38, 2.6), (0.45, 1.15), s.paint)
    s.block(0.84, (2.52, 2.59), (0.45, 1.14), s.paint)
    _lamps(s, -2.5, 0.75)
    tyres(s, (-1.65, 1.5), 0.97, 0.43)


@solid
def army_truck(s: Sketch) -> None:
    s.block(0.8, (-2.9, -1.6), (0.6, 1.5), s.paint)
    s.block(1.0, (-1.6, 2.8), (0.6, 1.55), s.paint)
    _cabin(s, (-1.6, -0.4), (-1.5, -0.4), (1.53, 2.15), s.paint)
    s.profile(
        [(-1.02, 1.5), (1.02, 1.5), (1.02, 2.4), (0.65, 2.75), (-0.65, 2.75), (-1.02, 2.4)], (-0.3, 2.85), "sandbags"
    )
    _lamps(s, -2.9, 1.0)
    tyres(s, (-2.1, 0.8, 1.95), 1.06, 0.52)


@solid
def bus(s: Sketch) -> None:
    s.profile(
        [(-1.15, 0.45), (1.15, 0.45), (1.15, 2.55), (0.85, 2.85), (-0.85, 2.85), (-1.15, 2.55)], (-3.2, 4.2), s.paint
    )
    s.block(0.95, (-4.3, -3.2), (0.45, 1.5), s.paint)
    s.block(1.0, (-3.22, 4.22), (1.7, 2.4), "dark_pane")
    s.block(1.165, (-3.1, 4.1), (1.3, 1.42), "soot")
    for y in spread(-3.0, 4.0, 1.0 if s.fine else 7):
        s.at(y=y).block(1.165, 0.41 if s.fine else 3.4, (1.7, 2.4), "dark_pane")
    _lamps(s, -4.3, 1.0)
    tyres(s, (-3.2, 2.5), 1.19, 0.5)


@solid
def fire_engine(s: Sketch) -> None:
    s.plate([(-3.4, 0.45), (3.4, 0.45), (3.4, 2.4), (-3.15, 2.4), (-3.4, 1.5)], (-1.1, 1.1), s.paint)
    s.plate([(-3.42, 1.55), (-1.9, 1.55), (-1.9, 2.2), (-3.24, 2.2)], (-1.115, 1.115), "dark_pane")
    s.block(1.12, 3.42, (0.95, 1.1), "chalk")
    for y in (-0.6, 0.9, 2.4):
        s.at(y=y).block(1.125, 0.62, (1.2, 2.2), "zinc")
    rungs(s.at(0, 3.2, 2.5, roll=84, yaw=0).at(yaw=90), 6.2, "chalk", 0.4, 0.07)
    s.block(0.7, (-2.9, -2.6), (2.4, 2.58), "signal_blue")
    tyres(s, (-2.2, 2.0), 1.15, 0.52)


@solid
def tractor(s: Sketch) -> None:
    s.block(0.42, (-1.7, 0.1), (0.65, 1.45), s.paint)
    s.block(0.55, (0.1, 1.3), (0.6, 1.15), s.paint)
    s.block(0.3, (0.9, 1.05), (1.15, 1.75), "soot")
    drum(s.at(0.2, -1.1), 0.06, (1.4, 2.3), "iron", 6)
    tyres(s, (-1.25,), 0.75, 0.42)
    for side in SIDES:
        tyres(s.at(0.78 * side), (0.8,), 0.22, 0.8)


@solid
def battle_tank(s: Sketch) -> None:
    s.plate([(-2.3, 0.4), (2.5, 0.4), (2.6, 1.4), (-1.7, 1.4), (-2.7, 0.95)], (-1.2, 1.2), s.paint)
    for side in SIDES:
        track = [(-2.0, 0), (2.1, 0), (2.7, 0.6), (2.5, 1.0), (-2.5, 1.0), (-2.75, 0.6)]
        s.plate(track, (1.0 * side, 1.5 * side), "iron")
        for y in detail(s, spread(-2.2, 2.3, 0.9)):
            s.at(0, y, 0.48).disc(0.38, (1.4 * side, 1.53 * side), s.paint, 8)
    s.at(y=0.2).turned([(1.1, 1.4), (1.05, 1.8), (0.75, 2.15), (0.3, 2.2), (0.3, 2.32)], s.paint, 10)
    s.rod((0, -0.6, 1.8), (0, -3.8, 2.0), 0.12, s.paint, 6)


@solid
def cart(s: Sketch) -> None:
    s.block(0.7, (-0.9, 1.5), (0.7, 0.8), s.paint)
    for side in SIDES:
        s.at(0.7 * side).block(0.035, (-0.92, 1.52), (0.75, 1.25), s.paint)
        spoked(s.at(0.85 * side, 0.4, 0.68), 0.68, "dark_oak", rim=0.1)
        s.rod((0.5 * side, -0.8, 0.72), (0.4 * side, -2.5, 0.05), 0.05, s.paint)
    lump(s, (0, 0.3, 1.2), (0.66, 1.15, 0.55), "hay_bales", 0.1)


@solid
def wagon(s: Sketch) -> None:
    s.block(0.75, 1.7, (0.75, 1.4), s.paint)
    s.profile([(0.78, 1.35), *(arc(0.9, 0, 180, s.sides(8)) + np.array([0, 1.85])), (-0.78, 1.35)], 1.6, "sails")
    s.at(z=1.95, yaw=90).disc(0.5, (-1.61, 1.61), "soot", 8)
    for x, y in CORNERS:
        spoked(s.at(0.9 * x, 1.1 * y, 0.6), 0.6, "dark_oak", rim=0.09)
    s.rod((0, -1.6, 0.8), (0, -3.2, 0.1), 0.05, s.paint)


@sketched
def mine_cart(s: Sketch) -> None:
    for y in spread(-3, 3, 0.6 if s.fine else 2):
        s.at(y=y).block(0.7, 0.1, (0, 0.08), "dark_oak")
    for side in SIDES:
        s.at(0.42 * side).block(0.04, 3, (0.08, 0.18), "zinc")
    for y in (-1.1, 0.9):
        tub = s.at(0, y, 0.18)
        tub.plate([(-0.6, 0.25), (0.6, 0.25), (0.82, 1.1), (-0.82, 1.1)], (-0.48, 0.48), s.paint)
        tyres(tub, (-0.4, 0.4), 0.5, 0.2)
        lump(tub, (0, 0, 1.1), (0.42, 0.68, 0.32), "ballast", 0.22)
        tub.block(0.5, 0.8, (0, 1.1))


@solid
def trolleys(s: Sketch) -> None:
    for x, y, yaw in ((0, -0.9, 10), (0.2, 0.8, -25)):
        one = s.at(x, y, yaw=yaw, scale=1.15)
        for z in (0.5, 0.66, 0.82, 0.98):
            one.rods(
                [(0.28, 0.42, z), (0.24, -0.45, z), (-0.24, -0.45, z), (-0.28, 0.42, z), (0.28, 0.42, z)],
                0.022,
                s.paint,
                3,
            )
        for side in SIDES:
            one.rods(
                [
                    (0.28 * side, 0.55, 1.1),
                    (0.26 * side, 0.35, 0.14),
                    (0.22 * side, -0.45, 0.14),
                    (0.24 * side, -0.45, 0.98),
                ],
                0.028,
                s.paint,
                3,
            )
        one.rod((-0.3, 0.55, 1.1), (0.3, 0.55, 1.1), 0.04, "signal_red")
        tyres(one, (-0.42, 0.35), 0.27, 0.07)


@sketched
def parking_lot(s: Sketch) -> None:
    s.block(2.8, 5.3, (0, 0.03), s.paint)
    for y in np.linspace(-5.1, 5.1, 5):
        s.at(y=y).block((-2.6, 2.0), 0.07, (0.02, 0.04), "chalk")
    for y, paint in ((-3.8, "signal_blue"), (1.3, "chalk"), (3.8, "signal_red")):
        saloon(s.at(-0.3, y, 0.03, yaw=-90), paint)
        s.at(-0.3, y).block(2.15, 0.87, (0, 1.4))


@sketched
def trailer_hitch(s: Sketch) -> None:
    """Against an end wall."""
    for side in SIDES:
        s.rod((-0.3, 0.8 * side, 0.45), (1.8, 0, 0.45), 0.08, s.paint)
        s.at(0.5, 0.22 * side).turned([(0.18, 0.5), (0.18, 1.0), (0.06, 1.15)], "chalk", 8)
    drum(s.at(1.6), 0.05, (0, 0.9), s.paint, 6)

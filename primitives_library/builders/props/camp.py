"""Weapons, tents and lookouts."""

import numpy as np

from ..dressing.sketch import Sketch, sketched, spread
from .solids import (
    CORNERS,
    SIDES,
    around,
    detail,
    lattice,
    legs,
    rungs,
    solid,
    spoked,
    wobble,
)


@solid
def cannon(s: Sketch) -> None:
    s = s.at(yaw=25)
    barrel = s.at(-0.7, z=0.85, pitch=-78)
    barrel.turned(
        [(0.1, -0.2), (0.3, 0), (0.27, 0.9), (0.19, 2.2), (0.25, 2.3), (0.24, 2.4), (0.13, 2.4), (0.13, 2.0)],
        s.paint,
        10,
    )
    s.profile([(-1.5, 0), (-1.2, 0), (0.5, 0.55), (0.5, 0.95), (-0.4, 0.8)], 0.3, "wood")
    for side in SIDES:
        spoked(s.at(0.15, 0.5 * side, 0.65, yaw=90), 0.65, "dark_oak", rim=0.11)


@solid
def gun_turret(s: Sketch) -> None:
    s.turned([(1.15, 0), (1.05, 0.4), (0.7, 0.5), (0.7, 0.8)], "steel", 12)
    head = s.at(z=0.8, yaw=35)
    head.profile([(-1.0, 0), (0.9, 0), (1.0, 0.4), (0.5, 1.0), (-0.9, 1.0)], 0.8, s.paint)
    for side in SIDES:
        barrel = head.at(0.6, 0.36 * side, 0.5, pitch=-76)
        barrel.turned([(0.2, 0), (0.2, 0.9), (0.11, 0.95), (0.11, 2.3), (0.17, 2.32), (0.17, 2.6)], "iron", 8)


@solid
def catapult(s: Sketch) -> None:
    for side in SIDES:
        frame = s.at(0.7 * side)
        frame.block(0.11, 1.8, (0.35, 0.6), s.paint)
        frame.rods([(0, -1.4, 0.5), (0, -0.4, 2.2), (0, 0.5, 0.5)], 0.12, s.paint)
        for y in (-1.3, 1.3):
            s.at(0.9 * side, y, 0.42).disc(0.42, (-0.07, 0.07), "dark_oak", 10)
    s.rod((-0.8, -0.4, 2.2), (0.8, -0.4, 2.2), 0.13, s.paint)
    s.rod((0, -0.6, 0.5), (0, 2.0, 2.5), 0.12, "dark_oak")
    s.at(0, 2.1, 2.5).turned([(0.2, 0), (0.45, 0.3)], "dark_oak", 8)
    s.ball((0, 2.1, 2.95), 0.33, "gravestones")


@solid
def tent(s: Sketch) -> None:
    outline = np.array([(-1.5, 0), (1.5, 0), (1.35, 0.9), (0, 2.3), (-1.35, 0.9)])
    s.plate(outline, (-1.7, 1.7), s.paint)
    s.plate([(-0.6, 0), (0.6, 0), (0, 1.9)], (1.69, 1.715), "soot")
    for x, y in detail(s, CORNERS):
        s.rod((1.6 * x, 1.35 * y, 0.9), (1.75 * x, 2.0 * y, 0), 0.02, "straw", 3)
    s.rods([(1.74, 0, 0), (1.74, 0, 2.55)], 0.045, "wood")


def _sheet(s: Sketch, x: float, y: float, sag: float, materials: tuple[str, ...]) -> None:
    """Slung from its corners, as a quilt of patches."""
    count = 6 if s.fine else 2
    u, v = np.meshgrid(*[np.linspace(-1, 1, count + 1)] * 2, indexing="ij")
    points = np.dstack([x * u, y * v, -sag * (2 - u**2 - v**2) / 2 + 0.06 * np.sin(9 * u + 7 * v)])
    for i, j in np.ndindex(count, count):
        quad = points[[i, i + 1, i + 1, i], [j, j, j + 1, j + 1]]
        s.loft([quad, quad + np.array([0, 0, 0.03])], materials[int(1.5 + 1.49 * wobble(i, j)) % len(materials)])


def _shelter(s: Sketch, x: float, y: float, materials: tuple[str, ...]) -> None:
    _sheet(s.at(z=2.45, pitch=-12), x, y, 0.35, materials)
    for across, along in CORNERS:
        s.at(0.97 * x * across, 0.97 * y * along).block(
            0.05, 0.05, (0, 2.6 - 0.21 * x * across), "grey_planks", solid=True
        )
    s.at(-0.5 * x, 0.4 * y).block(0.4, 0.5, (0, 0.8), "crates", solid=True)


@sketched
def tarp(s: Sketch) -> None:
    _shelter(s, 1.4, 1.8, (s.paint,))


@sketched
def camouflage_net(s: Sketch) -> None:
    _shelter(s, 2.1, 2.8, (s.paint, "moss", "sandbags"))


@sketched
def roof_tarp(s: Sketch) -> None:
    """Over one piece of a slope, and weighed down."""
    slope, run, half = s.on_slope()
    _sheet(slope.at(z=0.27), 0.85 * run, 0.92 * half, 0.06, (s.paint,))
    for side in SIDES:
        slope.at(y=0.75 * half * side).block(0.9 * run, 0.07, (0, 0.37), "grey_planks")


def _lookout(s: Sketch, height: float) -> None:
    lattice(s, (1.05 + 0.07 * height, 1.0), height, 0.12, s.paint)
    top = s.at(z=height)
    top.block(1.35, 1.35, (-0.1, 0.08), s.paint, solid=True)
    for side in around(top, 4, 1.28):
        side.block(
            0.04, (-1.24, 1.32), (0.08, 1.0), "corrugated_iron" if s.manner in ("plain", "future") else "grey_planks"
        )
    legs(top, 1.2, 1.2, (0, 2.2), 0.07, s.paint)
    top.turned(
        [(2.3, 2.15), (2.3, 2.22), (0.05, 3.0)],
        "corrugated_roofing" if s.manner in ("plain", "future") else "shingles",
        4,
    )
    rungs(s.at(1.55 + 0.07 * height, pitch=2 + 0.35 * height), height + 0.6, s.paint)


@sketched
def lookout(s: Sketch) -> None:
    _lookout(s, 6.0)


@sketched
def roof_lookout(s: Sketch) -> None:
    _lookout(s.at(z=-1.2, scale=0.85), 2.6)


@solid
def weapon_stand(s: Sketch) -> None:
    for side in SIDES:
        s.at(y=1.05 * side).rods([(0.4, 0, 0), (0, 0, 1.5), (-0.4, 0, 0)], 0.06, s.paint)
    s.rod((0, -1.2, 1.4), (0, 1.2, 1.4), 0.06, s.paint)
    for n, y in enumerate(spread(-0.9, 0.9, 0.36)):
        arm = s.at(0.4, y, pitch=13)
        arm.block(0.03, 0.03, (0, 2.1), "dark_oak")
        blade = (
            [(0, 1.7), (0.32, 1.55), (0.32, 2.15), (0, 2.0)]
            if n % 2
            else [(0, 2.0), (0.1, 2.2), (0, 2.65), (-0.1, 2.2)]
        )
        arm.plate(blade, (-0.015, 0.015), "zinc")
    s.at(0.55, 1.0, 0.42, pitch=15).disc(0.42, (0, 0.06), "signal_red", 12)


@solid
def target(s: Sketch) -> None:
    for x, y in ((0.3, -0.55), (0.3, 0.55), (-0.8, 0)):
        s.rod((x, y, 0), (-0.15, 0, 1.9), 0.05, "wood")
    face = s.at(0.1, z=1.2, pitch=12)
    for n, material in enumerate(("straw", "chalk", s.paint, "chalk", s.paint)):
        face.disc(0.75 - 0.145 * n, (0, 0.16 + 0.008 * n), material, 14)


@solid
def training_dummy(s: Sketch) -> None:
    s.turned([(0.45, 0), (0.4, 0.12), (0.08, 0.14), (0.08, 1.8)], "wood", 6)
    s.turned([(0.2, 0.8), (0.33, 1.0), (0.35, 1.55), (0.12, 1.7)], s.paint, 7)
    s.ball((0, 0, 1.92), 0.21, s.paint)
    s.rod((0, -0.8, 1.45), (0, 0.8, 1.45), 0.06, "wood")
    s.at(0.08, 0.72, 1.35).disc(0.32, (0, 0.05), "signal_red", 10)


@sketched
def shields(s: Sketch) -> None:
    half = s.spec.half[1]
    s.block((s.back, 0.16), half, (-0.05, 0.05), "dark_oak")
    for n, y in enumerate(spread(-half, half, 1.0)):
        shield = s.at(0.16, y)
        shield.disc(0.42, (0, 0.06), (s.paint, "signal_yellow", "signal_blue")[n % 3], 12)
        shield.at(roll=45 * n).block((0.05, 0.068), 0.4, (-0.08, 0.08), "chalk")
        shield.disc(0.11, (0.05, 0.13), "steel", 6)

"""Tanks, machines and what else serves a works."""

import numpy as np

from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from .solids import (
    SIDES,
    around,
    detail,
    drum,
    flame,
    lattice,
    legs,
    lump,
    rungs,
    sagging,
    solid,
    spoked,
    wobble,
)


def container(s: Sketch, paint: str) -> None:
    s.block(1.16, 3.0, (0, 2.55), paint)
    for y in detail(s, spread(-2.85, 2.85, 0.4)):
        s.at(y=y).block(1.21, 0.09, (0.14, 2.58), paint)
    legs(s, 1.15, 2.97, (0, 2.6), 0.08, paint)
    for x in detail(s, (-0.75, -0.25, 0.25, 0.75)):
        s.at(x).block(0.025, 3.04, (0.1, 2.45), "zinc")


@solid
def containers(s: Sketch) -> None:
    container(s.at(-1.28), "oil_drum")
    container(s.at(1.28, 0.4), s.paint)
    container(s.at(-1.1, -0.2, 2.6, yaw=3), "cargo_case")


@sketched
def storage_tank(s: Sketch) -> None:
    drum(s, 2.3, (0, 0.3), "grey_concrete", 18)
    s.turned([(2.15, 0.3), (2.15, 5.0), (1.5, 5.5), (0.3, 5.75), (0.3, 6.0)], s.paint, 18, solid=True)
    drum(s, 2.17, (3.7, 4.3), "signal_red", 18)
    rungs(s.at(yaw=35).at(2.22), 5.4, "iron")
    s.at(yaw=-40).rods([(2.0, 0, 1.2), (2.6, 0, 1.2), (2.6, 0, 0)], 0.16, "steel", 6)


@solid
def gas_tank(s: Sketch) -> None:
    ends = arc(0.72, -85, 0, 4)
    s.at(z=1.05, roll=90).turned([*(ends - (0, 1.1)), *(ends[::-1] * (1, -1) + (0, 1.1))], s.paint)
    drum(s, 0.22, (1.7, 2.0), "signal_red", 8)
    s.at(z=1.05, yaw=90).disc(0.735, (-0.2, 0.2), "signal_red", 12)
    for side in SIDES:
        s.at(y=0.85 * side).block(0.5, 0.12, (0, 0.55), "grey_concrete")


@solid
def vat(s: Sketch) -> None:
    drum(s, 1.25, (0, 0.4), "plinth")
    s.turned([(1.1, 0.4), (1.2, 1.0), (1.2, 1.9), (0.9, 2.5), (0.3, 3.0), (0.2, 3.8)], s.paint, 14)
    s.rods([(0, 0, 3.7), (0, 0.7, 4.0), (0, 1.45, 3.4), (0, 1.45, 0)], 0.13, s.paint, 6)
    for z in detail(s, (1.0, 1.85)):
        drum(s, 1.24, (z - 0.05, z + 0.05), "iron", 14)


@sketched
def cooling_tower(s: Sketch) -> None:
    shell = [(2.7 * (1 + ((z - 10.5) / 7.5) ** 2) ** 0.5, z) for z in np.linspace(1, 14, 9 if s.fine else 4)]
    s.turned([*shell, (2.75, 14), (2.55, 12.5)], s.paint, 24, solid=True)
    drum(s, 2.62, (12.4, 12.9), "soot", 24)
    drum(s, 4.0, (0, 1.0), "soot", 12)
    for leg in detail(s, around(s, 16, 4.3)):
        leg.rods([(0.15, -0.8, 0), (0, 0, 1.1), (0.15, 0.8, 0)], 0.12, s.paint, 3)


@sketched
def flare_stack(s: Sketch) -> None:
    lattice(s, (1.0, 0.35), 10.5, 0.09, "steel")
    for n in range(6):
        drum(s, 0.28, (2.2 * n, 2.2 * n + 2.2), (s.paint, "chalk")[n % 2], 8, solid=not n)
    flame(s.at(z=13.2), 1.8)


@solid
def generator(s: Sketch) -> None:
    s.block(0.7, 1.35, (0, 0.22), "iron")
    s.block(0.62, 1.25, (0.22, 1.5), s.paint)
    for z in detail(s, spread(0.45, 1.3, 0.17)):
        s.block(0.635, (0.1, 1.05), (z - 0.05, z + 0.05), "soot")
    s.block(0.64, (-1.0, -0.3), (0.8, 1.3), "steel")
    s.at(0.64, -0.8, 1.1).disc(0.08, (0, 0.02), "potion", 6)
    s.rods([(0, 0.7, 1.5), (0, 0.7, 2.2), (0, 0.95, 2.35)], 0.1, "iron", 6)


def _insulator(s: Sketch, height: float, material: str) -> None:
    s.turned([((0.07, 0.17)[n % 2], z) for n, z in enumerate(np.linspace(0, height, 9 if s.fine else 3))], material, 6)


@solid
def transformer(s: Sketch) -> None:
    s.block(1.15, 1.5, (0, 0.2), "grey_concrete")
    s.block(0.7, 1.15, (0.2, 2.1), s.paint)
    for y in spread(-1.05, 1.05, 0.26 if s.fine else 1):
        s.at(y=y).block(1.02, 0.05, (0.5, 1.85), s.paint)
    s.rod((-0.5, -0.9, 2.5), (-0.5, 0.9, 2.5), 0.33, s.paint, 8)
    for y in (-0.75, 0, 0.75):
        _insulator(s.at(0.25, y, 2.1), 1.15, "pots")
        s.rod((0.25, y, 3.2), (0, y, 4.4), 0.025, "soot", 3)
    s.rods([(0, -1.4, 0), (0, -1.4, 4.4), (0, 1.4, 4.4), (0, 1.4, 0)], 0.08, "zinc")
    s.plate([(-0.25, 1.0), (0.25, 1.0), (0, 1.45)], (1.0, 1.04), "signal_yellow")


@sketched
def power_pole(s: Sketch) -> None:
    """Two, with the wires between them."""
    for side in SIDES:
        pole = s.at(y=3 * side)
        pole.turned([(0.16, 0), (0.11, 7)], s.paint, 6, solid=True)
        pole.block(1.0, 0.07, (6.3, 6.46), s.paint)
        for x in (-0.85, 0.4, 0.85):
            drum(pole.at(x), 0.07, (6.46, 6.68), "chalk", 5)
    drum(s.at(0.4, -3), 0.3, (4.8, 5.7), "zinc", 8)
    for x in (-0.85, 0.4, 0.85):
        s.rods(sagging((x, -3, 6.68), (x, 3, 6.68), 0.6), 0.03, "soot", 3)


@sketched
def wind_turbine(s: Sketch) -> None:
    s.turned([(0.6, 0), (0.34, 0.4), (0.18, 10)], s.paint, 10, solid=True)
    hub = s.at(z=10.2, yaw=-20)
    hub.at(-0.9, pitch=-90).turned([(0.2, 0), (0.36, 0.3), (0.36, 1.4), (0.05, 2.0)], s.paint, 8)
    for n in range(3):
        hub.at(roll=15 + 120 * n).plate(
            [(-0.1, 0), (0.1, 0), (0.42, 0.9), (0.04, 3.8), (-0.1, 3.8)], (0.58, 0.68), s.paint
        )


@sketched
def windpump(s: Sketch) -> None:
    lattice(s, (1.0, 0.18), 7.2, 0.07, s.paint, 5)
    s.block(0.6, 0.6, (6.0, 6.08), "wood")
    s.block(0.7, 0.7, (0, 3))
    hub = s.at(z=7.5, yaw=-15)
    hub.rod((0.6, 0, 0), (-1.6, 0, 0), 0.08, s.paint)
    hub.profile([(-1.1, 0), (-2.3, -0.5), (-2.3, 0.5)], 0.025, "signal_red")
    spoked(hub.at(0.5), 1.1, s.paint, 3, 0.05)
    for n in range(s.sides(14)):
        hub.at(0.56, roll=360 * n / s.sides(14)).plate(
            [(-0.06, 0.45), (0.06, 0.45), (0.22, 1.5), (-0.22, 1.5)], (0, 0.03), "zinc"
        )


def cog(s: Sketch, radius: float, x: tuple[float, float], material: str) -> None:
    teeth = max(8, round(11 * radius))
    s.plate(circle(4 * teeth) * radius * np.resize([1, 1, 0.82, 0.82], 4 * teeth)[:, None], x, material)
    for n in detail(s, range(5)):
        s.at(roll=72 * n).at(z=0.48 * radius).disc(0.17 * radius, (x[1] - 0.01, x[1] + 0.008), "soot", 8)
    s.disc(0.16 * radius, (s.back, x[1] + 0.08), "iron", 8)


@sketched
def gears(s: Sketch) -> None:
    cog(s.at(0, 0.45, 0.1), 1.0, (0.25, 0.4), s.paint)
    cog(s.at(0, -0.85, -0.45), 0.55, (0.26, 0.41), "pipes")
    cog(s.at(0, -0.75, 0.7), 0.42, (0.24, 0.39), s.paint)


@sketched
def wall_fan(s: Sketch) -> None:
    s.block((s.back, 0.3), 0.8, (-0.8, 0.8), s.paint)
    s.disc(0.68, (0.29, 0.31), "soot")
    s.ring((0.66, 0.76), (0.29, 0.48), s.paint)
    for n in range(5):
        s.at(roll=72 * n).plate([(0, 0), (0.32, 0.5), (-0.08, 0.62)], (0.32, 0.36), "zinc")


@solid
def saw_bench(s: Sketch) -> None:
    s.block(0.55, 2.2, (0.75, 0.9), s.paint)
    legs(s, 0.42, 1.9, (0, 0.75), 0.08, s.paint)
    s.at(z=1.0).plate(circle(36) * np.resize([0.85, 0.72], 36)[:, None], (-0.02, 0.02), "zinc")
    log = s.at(0, 1.7, 1.2, yaw=90)
    log.disc(0.32, (-1.1, 1.1), "bark", 8)
    log.disc(0.27, (-1.11, 1.11), "cut_wood", 8)
    s.block(0.3, (-2.4, -0.9), (0.9, 1.05), "cut_wood")


def tyre_stack(s: Sketch, count: int, material: str) -> None:
    for n in range(count):
        tyre = s.at(0.05 * wobble(n, count), 0.05 * wobble(count, n), 0.28 * n)
        tyre.turned([(0.4, 0), (0.5, 0.07), (0.5, 0.21), (0.4, 0.28), (0.26, 0.28), (0.26, 0.05)], material, 10)


@solid
def tyre_stacks(s: Sketch) -> None:
    for x, y, count in ((0, 0, 5), (0.1, 1.05, 3), (0.2, -1.05, 4)):
        tyre_stack(s.at(x, y), count, s.paint)
    s.at(0.85, 0.4, 0.48, pitch=18).ring((0.26, 0.5), (-0.13, 0.13), s.paint, 12)


@solid
def dumpster(s: Sketch) -> None:
    s.profile([(-0.55, 0.15), (0.45, 0.15), (0.62, 1.15), (-0.55, 1.35)], 1.0, s.paint)
    s.at(z=1.28, pitch=-10).block(0.64, 1.04, (-0.03, 0.05), "soot")
    legs(s, 0.38, 0.85, (0, 0.15), 0.07, "iron")
    for x, y in ((0.3, 1.4), (-0.2, 1.55)):
        lump(s, (x, y, 0.32), (0.36, 0.36, 0.36), "soot")


@solid
def scrap_heap(s: Sketch) -> None:
    lump(s, (0, 0, 0.5), (1.2, 1.7, 0.55), s.paint, 0.2)
    for n in range(10 if s.fine else 3):
        sheet = s.at(0.8 * wobble(n), 1.2 * wobble(n, 1), 0.8, yaw=67 * n, pitch=25 + 15 * wobble(n, 2))
        sheet.block(0.7, (0.1, 0.45)[n % 2], (0, 0.07), ("corrugated_iron", "rust", "oil_drum", "steel")[n % 4])
    s.at(1.1, -0.7, 0.45, pitch=25).ring((0.24, 0.46), (-0.12, 0.12), "soot", 10)
    s.rod((0.5, 1.2, 0.6), (1.2, 1.6, 0.35), 0.3, "signal_red", 8)

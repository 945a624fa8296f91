"""Dishes, domes, and things that glow."""

import numpy as np

from ..dressing.font import write
from ..dressing.sketch import Sketch, arc, circle, sketched, spread
from .solids import around, detail, drum, hoop, limb, lump, sagging, solid, sphere, spike, wobble


def _dish(s: Sketch, foot: float) -> None:
    s.turned([(0.75, foot), (0.6, 0.3), (0.25, 0.5), (0.2, 1.9)], "steel", 8, solid=True)
    bowl = s.at(z=2.05, yaw=15, pitch=-52)
    bowl.turned([(0.2, -0.15), (0.95, 0.1), (1.6, 0.6), (1.54, 0.62), (0.9, 0.2), (0.05, 0.05)], s.paint, 18)
    drum(bowl, 0.12, (1.35, 1.65), "signal_red", 6)
    for x, y in circle(3):
        bowl.rod((1.45 * x, 1.45 * y, 0.55), (0, 0, 1.4), 0.04, "steel")


@sketched
def satellite_dish(s: Sketch) -> None:
    _dish(s, 0)


@sketched
def ridge_dish(s: Sketch) -> None:
    _dish(s.at(scale=0.55), -1.0)


@solid
def radome(s: Sketch) -> None:
    s.turned([(1.3, 0), (1.15, 1.3), (1.5, 1.35), (1.5, 1.5)], "steel", 10)
    rings = arc(1.9, -48, 80, 7 if s.fine else 4)
    for n in range(len(rings) - 1):
        s.at(z=2.9, yaw=15 * n).turned(rings[n : n + 2].tolist(), s.paint, 12)
    s.ball((0, 0, 4.85), 0.14, "embers")


@solid
def orb(s: Sketch) -> None:
    s.turned([(1.3, -0.1), (1.2, 0.35), (0.55, 0.6), (0.4, 1.2)], "steel", 10)
    sphere(s.at(z=2.35), 1.05, s.paint)
    for claw in around(s, 4, 0, 10):
        limb(claw, [(0.9, 0, 0.3), (1.5, 0, 1.5), (1.45, 0, 2.7), (0.9, 0, 3.6)], (0.2, 0.06), "steel", 4)


def _shard(s: Sketch, radius: float, height: float, material: str) -> None:
    s.turned([(0.02, 0), (radius, 0.3 * height), (0.85 * radius, 0.7 * height), (0.02, height)], material, 6)


@sketched
def crystal(s: Sketch) -> None:
    """It floats over its mount."""
    s.turned([(0.5, -0.7), (0.3, 0.3), (0.7, 0.6), (0.1, 0.62)], "gilt", 6)
    _shard(s.at(z=1.0), 0.75, 3.0, s.paint)
    for n, small in enumerate(around(s, 3, 1.15, 20)):
        _shard(small.at(z=1.4 + 0.4 * n), 0.2, 0.9, s.paint)


@solid
def crystals(s: Sketch) -> None:
    lump(s, (0, 0, 0.2), (1.1, 1.1, 0.35), "ballast")
    _shard(s.at(z=-0.1), 0.5, 3.0, s.paint)
    for n, small in enumerate(around(s, 5, 0.3)):
        _shard(small.at(pitch=-28 - 8 * wobble(n)), 0.3, 1.8 + 0.4 * wobble(n, 1), s.paint)


@sketched
def halo(s: Sketch) -> None:
    """Rings that float round a needle."""
    s.turned([(0.4, -0.7), (0.12, 0.6), (0.03, 4.0)], "steel", 6)
    for z, radius, tilt in ((1.0, 2.4, 8), (2.0, 1.7, -10), (2.9, 1.0, 6)):
        hoop(s.at(z=z, roll=tilt), (radius - 0.22, radius), (-0.09, 0.09), s.paint, 24)


@sketched
def tesla_coil(s: Sketch) -> None:
    s.turned([(0.8, -0.1), (0.7, 0.6), (0.3, 0.8)], "iron", 8, solid=True)
    s.turned([((0.3, 0.42)[n % 2], z) for n, z in enumerate(np.linspace(0.8, 3.2, 13 if s.fine else 2))], s.paint, 8)
    s.turned((arc(0.28, -90, 90, 5) + np.array([0.72, 3.45])).tolist(), "zinc", 14)
    sphere(s.at(z=4.1), 0.42, "light_strip", sides=10)
    for n, bolt in enumerate(detail(s, around(s.at(z=4.1), 4, 0.3, 30))):
        bolt.at(pitch=25 * wobble(n)).rods(
            [(0, 0, 0), (0.45, 0, 0.35), (0.6, 0, 0), (1.1, 0, 0.45)], 0.04, "light_strip", 3
        )


@solid
def energy_pylon(s: Sketch) -> None:
    s.turned([(0.95, 0), (0.85, 0.5), (0.55, 0.7)], "iron", 6)
    drum(s, 0.2, (0.7, 4.6), s.paint, 6)
    for fin in around(s, 3, 0, 60):
        fin.profile([(0.22, 0.6), (0.8, 0.4), (0.45, 3.6), (0.75, 5.0), (0.5, 5.9), (0.22, 4.0)], 0.12, "steel")
    sphere(s.at(z=5.1), 0.36, s.paint, sides=8)


@sketched
def lightning_rod(s: Sketch) -> None:
    s.turned([(0.25, -0.6), (0.09, 0.3), (0.06, 2.6), (0.01, 3.8)], s.paint, 6)
    for z, radius in ((1.2, 0.24), (2.2, 0.16)):
        s.ball((0, 0, z), radius, s.paint, 8)
    for prong in around(s, 4):
        spike(prong, (0, 0, 2.5), (0.5, 0, 3.2), 0.04, s.paint, 3)


@sketched
def beacon(s: Sketch) -> None:
    s.turned([(0.3, -0.4), (0.1, 0.1), (0.1, 1.4), (0.34, 1.5)], "steel", 8)
    s.turned([(0.3, 1.5), (0.32, 1.9), (0.12, 2.15)], s.paint, 8)


@sketched
def hologram(s: Sketch) -> None:
    s.turned([(0.6, -0.4), (0.55, 0.25), (0.3, 0.4)], "steel", 8)
    s.plate([(-0.2, 0.4), (0.2, 0.4), (1.9, 1.6), (-1.9, 1.6)], (-0.01, 0.01), "light_beam")
    s.block(0.015, 1.9, (1.6, 3.7), "light_beam")
    s.stroke([(-1.9, 1.6), (1.9, 1.6), (1.9, 3.7), (-1.9, 3.7), (-1.9, 1.6)], 0.09, (-0.03, 0.03), s.paint)
    write(s.at(0.03, z=2.65), 3.3, 1.5, s.paint)


@sketched
def screen(s: Sketch) -> None:
    s.block((s.back, 0.5), 2.1, (-1.25, 1.25), "soot")
    s.block((0.4, 0.52), 1.98, (-1.13, 1.13), s.paint)
    s.at(y=1.1, z=0.1).disc(0.7, (0.5, 0.535), "neon")
    s.plate(
        [(1.98, -1.13), (1.98, -0.6), (0.6, -0.3), (-0.5, -0.85), (-1.98, -0.55), (-1.98, -1.13)],
        (0.5, 0.545),
        "second_neon",
    )
    write(s.at(0.53, -0.75, 0.3), 2.1, 1.0, "lamplight")


@sketched
def logo(s: Sketch) -> None:
    s.disc(0.25, (s.back, 0.3), "steel", 6)
    s.ring((1.0, 1.28), (0.3, 0.45), s.paint, 6)
    for n in range(3):
        s.at(roll=120 * n).plate([(0, 0.08), (0.36, 0.45), (0, 1.0), (-0.36, 0.45)], (0.29, 0.46), s.paint)


@sketched
def light_strips(s: Sketch) -> None:
    s.block((s.back, 0.2), s.spec.half[1], (-0.09, 0.09), s.paint)


@sketched
def cooling_fins(s: Sketch) -> None:
    s.block(0.5, 1.3, (0, 0.5), "iron", solid=True)
    drum(s.at(z=1.2, roll=90), 0.3, (-1.2, 1.2), "embers", 8)
    for y in spread(-1.3, 1.3, 0.38):
        s.at(y=y).profile([(-1.0, 0.3), (1.0, 0.3), (0.7, 2.8), (-0.9, 3.2)], 0.05, s.paint)


@sketched
def habitat_pod(s: Sketch) -> None:
    """At the end of a tube from the wall."""
    tube = s.at(z=1.25)
    tube.disc(1.15, (-0.4, 3.4), s.paint, 12)
    for x in spread(0, 3.0, 0.75):
        tube.disc(1.25, (x - 0.08, x + 0.08), "steel", 12)
    s.block((0, 3.2), 1.1, (0, 2.4))
    pod = s.at(5.2)
    drum(pod, 2.5, (0, 1.3), s.paint, 16, solid=True)
    drum(pod, 2.53, (1.1, 1.4), "cargo_case", 16)
    sphere(pod.at(z=1.4), 2.48, s.paint, 0)
    for port in around(pod.at(z=1.4), 6):
        port.at(pitch=25).disc(0.45, (2.3, 2.52), "dark_pane", 10)


@solid
def pods(s: Sketch) -> None:
    for x, y, size in ((0, 0, 1.0), (0.4, 1.2, 0.7), (0.5, -1.15, 0.8)):
        egg = s.at(x, y, scale=size)
        egg.turned([(0.35, 0.1), (0.7, 0.7), (0.66, 1.4), (0.35, 2.1), (0.05, 2.3)], s.paint, 9)
        for vein in around(egg, 4, 0, 30):
            limb(vein, [(0.95, 0, 0), (0.62, 0, 0.3), (0.74, 0, 0.9), (0.55, 0, 1.75)], (0.14, 0.04), "soot", 4)


@sketched
def portal(s: Sketch) -> None:
    s.block(1.0, 2.0, (0, 0.25), "gravestones", solid=True)
    gate = s.at(z=2.1)
    gate.ring((1.55, 2.05), (-0.3, 0.3), "steel" if s.manner == "future" else "gravestones", 20)
    gate.disc(1.6, (-0.03, 0.03), s.paint, 20)
    for n in range(8):
        gate.at(roll=45 * n).block(0.33, 0.11, (1.68, 1.94), s.paint)


@sketched
def cables(s: Sketch) -> None:
    half = s.spec.half[1]
    for n, sag in enumerate((0.25, 0.55, 0.9)):
        x = 0.25 + 0.08 * n
        s.rods(sagging((x, -half, 0), (x, half, 0), sag, s.sides(6)), 0.04, s.paint, 3)
    s.block((s.back, 0.48), (half - 0.3, half), (-0.2, 0.15), "steel")

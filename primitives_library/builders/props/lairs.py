"""The grim things of a gaol or a lair."""

import numpy as np

from ..dressing.sketch import Sketch, arc, sketched
from .solids import (
    SIDES,
    around,
    detail,
    drum,
    hoop,
    legs,
    solid,
    spike,
)


@sketched
def gallows(s: Sketch) -> None:
    s.block(1.1, 1.5, (0.7, 0.85), s.paint, solid=True)
    legs(s, 0.95, 1.35, (0, 0.7), 0.09, s.paint)
    s.at(y=1.1).block(0.12, 0.12, (0.85, 4.2), s.paint)
    s.block(0.1, (-0.9, 1.3), (3.95, 4.15), s.paint)
    s.rod((0, 1.1, 3.1), (0, 0.2, 4.0), 0.08, s.paint)
    s.at(y=-0.6).block(0.035, 0.035, (3.0, 3.95), "straw")
    s.at(0, -0.6, 2.8).ring((0.15, 0.22), (-0.03, 0.03), "straw", 10)


@sketched
def gibbet(s: Sketch) -> None:
    s.block(0.11, 0.11, (0, 4.2), "dark_oak", solid=True)
    s.block(0.09, (-1.5, 0.2), (3.9, 4.08), "dark_oak")
    cage = s.at(0, -1.2, 1.5)
    drum(cage, 0.55, (0, 0.08), s.paint, 10)
    hoop(cage, (0.5, 0.56), (0.75, 0.83), s.paint, 10)
    for bar in around(cage, s.sides(8)):
        bar.rods([(0.52, 0, 0), (0.52, 0, 1.4), (0, 0, 1.9)], 0.035, s.paint, 3)
    cage.block(0.03, 0.03, (1.85, 2.4), s.paint)


def skull(s: Sketch, material: str) -> None:
    s.ball((0, 0, 0.08), 0.3, material, 8)
    s.block((0.02, 0.26), 0.15, (-0.3, 0), material)
    for side in SIDES:
        s.at(0.2, 0.115 * side, 0.06).disc(0.085, (0, 0.085), "soot", 6)
    for y in detail(s, (-0.07, 0, 0.07)):
        s.at(y=y).block((0.25, 0.268), 0.012, (-0.29, -0.15), "soot")


@sketched
def skull_poles(s: Sketch) -> None:
    for y, height in ((-0.55, 1.8), (0.1, 2.6), (0.7, 2.0)):
        spike(s, (0, y, 0), (0, y, height + 0.8), 0.09, "dark_oak")
        skull(s.at(0, y, height), s.paint)


@sketched
def wall_skull(s: Sketch) -> None:
    skull(s.at(0.15, scale=1.5), s.paint)
    for side in SIDES:
        s.rod((0.05, 0.7 * side, -0.6), (0.05, -0.7 * side, 0.45), 0.07, s.paint)


@solid
def coffins(s: Sketch) -> None:
    outline = np.array([(-0.2, 0), (0.2, 0), (0.38, 1.4), (0.22, 2.0), (-0.22, 2.0), (-0.38, 1.4)])
    for one in (
        s.at(-0.2, -0.75, 0.03, pitch=12),
        s.at(-0.2, 0.1, 0.03, pitch=10, roll=-3),
        s.at(1.3, 1.0, 0.2, pitch=90),
    ):
        one.plate(outline, (-0.2, 0.2), s.paint)
        one.block((0.19, 0.215), 0.04, (0.8, 1.7), "cut_wood")
        one.block((0.19, 0.22), 0.2, (1.35, 1.43), "cut_wood")


@sketched
def chains(s: Sketch) -> None:
    """With a hook at the end of each."""
    s.block((s.back, 0.45), 0.75, (-0.05, 0.05), "iron")
    for y, count in ((-0.55, 5), (0, 7), (0.55, 4)):
        for n in range(count):
            s.at(0.35, y, -0.15 - 0.22 * n, yaw=90 * n).ring((0.06, 0.14), (-0.03, 0.03), s.paint, 6)
        s.at(0.35, y, -0.3 - 0.22 * count).stroke(arc(0.17, 90, 350, 6), 0.06, (-0.03, 0.03), "zinc")


@sketched
def security_camera(s: Sketch) -> None:
    s.rods([(s.back, 0, -0.15), (0.4, 0, -0.15), (0.45, 0, 0.1)], 0.05, "steel")
    body = s.at(0.5, z=0.2, yaw=30, pitch=-18)
    body.block(0.42, 0.17, (-0.15, 0.15), s.paint)
    body.disc(0.12, (0.41, 0.48), "soot", 8)

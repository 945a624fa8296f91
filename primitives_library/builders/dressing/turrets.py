"""Small structures on a roof. Their bases go on down, to meet a ridge or a cone."""

from itertools import product

import numpy as np

from .emblems import dial
from .sketch import Sketch, arc, circle, sketched


def _cap(s: Sketch, half: float, height: float) -> None:
    """Over a square of this half width."""
    corner = half * 2**0.5
    s.block(half, half, (-0.1, 0), "trim")
    s.turned([(corner, 0), (0.45 * corner, 0.38 * height), (0.05, height)], "roof", 4)
    s.ball((0, 0, height), 0.11, "gilt")


@sketched
def clock_turret(s: Sketch) -> None:
    s.block(0.85, 0.85, (-0.9, 2.7), "wall")
    s.block(0.93, 0.93, (0.8, 0.95), "trim")
    _cap(s.at(z=2.75), 1.08, 1.5)
    for yaw in range(0, 360, 90):
        dial(s.at(yaw=yaw).at(0.87, z=1.8, scale=0.72))


def _bell(s: Sketch) -> None:
    s.turned([(0.35, 0), (0.25, 0.16), (0.2, 0.5), (0.09, 0.64)], "bell", 10)


@sketched
def bellcote(s: Sketch) -> None:
    s.block(0.35, 0.75, (-0.9, 0.8), "wall")
    s.block(0.41, 0.81, (0.78, 0.9), "trim")
    head = arc(0.46, 180, 0, s.sides(8)) + np.array([0, 1.75])
    s.plate(
        [(0.72, 0.9), (0.72, 2.3), (0, 2.95), (-0.72, 2.3), (-0.72, 0.9), (-0.46, 0.9), *head, (0.46, 0.9)],
        (-0.28, 0.28),
        "wall",
    )
    s.stroke([(0.82, 2.26), (0, 3.0), (-0.82, 2.26)], 0.12, (-0.42, 0.42), "roof")
    _bell(s.at(z=1.2))
    s.block(0.05, 0.5, (1.82, 1.93), "wood")


def _pavilion(s: Sketch, eaves: float, post: float) -> None:
    s.block(0.75, 0.75, (-0.9, 0.85), "cupola")
    s.block(0.83, 0.83, (0.82, 0.92), "cupola")
    for yaw in range(0, 360, 90):
        s.at(yaw=yaw).block((0.68 - post, 0.68), (0.68 - post, 0.68), (0.9, eaves - 0.05), "cupola")
    _cap(s.at(z=eaves), 0.95, 1.3)


@sketched
def bell_turret(s: Sketch) -> None:
    _pavilion(s, 2.35, 0.13)
    _bell(s.at(z=1.2, scale=1.3))
    s.block(0.04, 0.04, (2.0, 2.3), "iron")


@sketched
def cupola(s: Sketch) -> None:
    _pavilion(s, 2.1, 0.2)
    s.block(0.55, 0.55, (0.9, 2.0), "soot")
    for yaw, z in product(range(0, 360, 90), (1.0, 1.25, 1.5, 1.75)) if s.fine else ():
        s.at(yaw=yaw).profile([(0.54, z + 0.15), (0.65, z), (0.65, z + 0.05), (0.54, z + 0.2)], 0.49, "cupola")


@sketched
def lantern_room(s: Sketch) -> None:
    s, sides = s.at(z=-0.8), s.sides(12)
    s.turned([(1.6, -0.3), (1.6, 1.25), (1.75, 1.35), (1.75, 1.45)], "lantern_room", solid=True)
    s.turned([(1.48, 1.45), (1.48, 3.8)], "glass")
    s.turned([(0.3, 1.45), (0.3, 1.8), (0.75, 2.1), (0.9, 2.6), (0.75, 3.1), (0.25, 3.5)], "lamplight", 10)
    for x, y in 1.5 * circle(sides):
        s.rod((x, y, 1.44), (x, y, 3.81), 0.06, "lantern_room")
    if s.fine:
        s.at(z=2.6, pitch=90).ring((1.44, 1.54), (-0.03, 0.03), "lantern_room", 24)
    dome = [(1.84, 3.8), (1.84, 3.95), (1.55, 4.05), (1.25, 4.6), (0.7, 5.0), (0.22, 5.15), (0.2, 5.4)]
    s.turned(dome, "lantern_room")
    s.ball((0, 0, 5.55), 0.27, "lantern_room", 8)
    s.rod((0, 0, 5.7), (0, 0, 6.3), 0.04, "iron")

"""Statues, graves, fountains, pots, benches and decks."""

import numpy as np

from .sketch import Sketch, arc, sketched
from .walkways import rail
from .wares import patio_set
from .windows import blooms


@sketched
def planter(s: Sketch) -> None:
    s.block(0.24, 0.58, (0, 0.45), "wood", solid=True)
    blooms(s.at(z=0.45), 0.55)


def _figure(s: Sketch) -> None:
    """Robed, with a staff."""
    s.turned([(0.34, 0), (0.27, 0.5), (0.2, 1.05), (0.28, 1.42), (0.2, 1.53), (0.07, 1.6)], "statues", 8)
    s.ball((0.02, 0, 1.74), 0.15, "statues", 8)
    s.rods([(0, 0.25, 1.45), (0.08, 0.36, 1.12), (0.25, 0.1, 1.08)], 0.08, "statues", 5)
    s.rods([(0, -0.25, 1.45), (0.1, -0.42, 1.25), (0.26, -0.42, 1.55)], 0.08, "statues", 5)
    s.rod((0.27, -0.42, 0), (0.27, -0.42, 2.15), 0.03, "statues")


def _beast(s: Sketch) -> None:
    """A seated guardian lion."""
    s.profile([(-0.42, 0), (0.05, 0), (0.22, 0.45), (0.25, 0.85), (-0.05, 0.85), (-0.4, 0.35)], 0.22, "statues")
    s.ball((0.14, 0, 0.95), 0.32, "statues", 8)
    s.block((0.3, 0.52), 0.12, (0.8, 1.0), "statues")
    for y in (-0.16, 0.16):
        s.rod((0.34, y, 0), (0.18, y, 0.65), 0.11, "statues", 5)
    s.rod((-0.36, 0, 0.2), (-0.42, 0, 0.85), 0.12, "statues", 5, tip=0.03)


@sketched
def statue(s: Sketch) -> None:
    s.turned(
        [(0.76, 0), (0.76, 0.22), (0.6, 0.3), (0.6, 1.05), (0.72, 1.12), (0.72, 1.22)], "gravestones", 4, solid=True
    )
    (_beast if s.manner == "eastern" else _figure)(s.at(z=1.22))


@sketched
def gravestones(s: Sketch) -> None:
    for y, lean, is_cross in ((-0.85, 4, False), (0.05, -3, True), (0.9, -6, False)):
        stone = s.at(-0.6 + 0.1 * y, y, roll=lean, pitch=lean / 2)
        if is_cross:
            stone.block(0.07, 0.09, (-0.05, 1.45), "gravestones", solid=True)
            stone.block(0.06, 0.38, (0.95, 1.12), "gravestones")
        else:
            stone.plate(
                [(-0.3, -0.05), (0.3, -0.05), *(arc(0.3, 0, 180, s.sides(7)) + np.array([0, 0.7 + 0.1 * y]))],
                (-0.07, 0.07),
                "gravestones",
            )
            stone.block(0.07, 0.3, (0, 0.9))
        if s.fine:
            s.block((-0.5, 0.85), (y - 0.28, y + 0.28), (0, 0.09), "gravestones" if is_cross else "leaves")


@sketched
def fountain(s: Sketch) -> None:
    s.turned([(1.68, 0), (1.6, 0.4), (1.68, 0.45), (1.68, 0.55), (1.42, 0.55), (1.42, 0.2)], "fountain", 16, solid=True)
    s.turned([(1.43, 0.25), (1.43, 0.44)], "pool_water", 16)
    s.turned([(0.35, 0.3), (0.16, 0.7), (0.2, 1.1), (0.78, 1.35), (0.8, 1.42)], "fountain")
    s.turned([(0.7, 1.4), (0.7, 1.44)], "pool_water")
    s.turned([(0.14, 1.42), (0.09, 1.85), (0.36, 2.02), (0.08, 2.06), (0.12, 2.25), (0.02, 2.48)], "fountain", 8)
    for yaw in range(20, 360, 60) if s.fine else ():
        s.at(yaw=yaw).rods([(0.74, 0, 1.42), (0.95, 0, 1.15), (1.06, 0, 0.42)], 0.03, "pool_water")


@sketched
def pots(s: Sketch) -> None:
    material = "concrete_pot" if s.manner in ("plain", "future") else "pots"
    for y, scale in ((0.2, 1.0), (-0.33, 0.62)):
        s.at(0, y, scale=scale).turned([(0.17, 0), (0.29, 0.35), (0.25, 0.52), (0.3, 0.58)], material, 8, solid=True)
    s.at(0, 0.2).turned([(0.12, 0.56), (0.33, 0.85), (0.27, 1.25), (0.05, 1.58)], "leaves", 7)
    s.ball((0, -0.33, 0.5), 0.21, "flowers")


@sketched
def bench(s: Sketch) -> None:
    s.block((-0.2, 0.28), 0.84, (0.41, 0.46), "bench", solid=True)
    s.at(-0.2, z=0.45, pitch=10).block(0.022, 0.84, (0.14, 0.44), "bench")
    for y in (-0.7, 0.7):
        side = [
            (-0.26, 0),
            (-0.2, 0),
            (-0.15, 0.35),
            (0.18, 0.35),
            (0.2, 0),
            (0.26, 0),
            (0.25, 0.42),
            (-0.21, 0.42),
            (-0.29, 0.86),
            (-0.32, 0.86),
        ]
        s.profile(side, (y - 0.025, y + 0.025), "iron")


@sketched
def deck(s: Sketch) -> None:
    """Railed on its outer side and one end."""
    s.block(1.6, 2.2, (0, 0.12), "decking", solid=True)
    rail(s, (1.52, -2.12, 0.12), (1.52, 2.12, 0.12), "wood")
    rail(s, (-1.55, -2.12, 0.12), (1.52, -2.12, 0.12), "wood")
    patio_set(s.at(0.1, -0.6, 0.12))

"""Podiums, a bay at a time, and their stairs. Each is as high as its box."""

import numpy as np

from .sketch import Sketch, sketched


def _section(s: Sketch, margin: float, back: float) -> np.ndarray:
    """In (x, z). Its top falls a little, so that two that cross do not lie in one plane."""
    top = 2 * s.spec.half[2]
    face = [(0.14, 0), (0.14, 0.25), (0, 0.38), (0, top - 0.3), (0.12, top - 0.2), (0.12, top)]
    return np.array([(back, 0), *((margin + x - 0.12, z) for x, z in face), (back, top + 0.03)])


def _length(s: Sketch, margin: float) -> None:
    half = s.spec.half[1]
    s.profile(_section(s, margin, -2 * half), half, "podium")
    s.block((-2 * half, margin), half, (0, 2 * s.spec.half[2]))


def _corner(s: Sketch, margin: float) -> None:
    section = _section(s, margin, 0)[1:-1]
    s.loft([np.array([(0, 0, z), (x, 0, z), (x, x, z), (0, x, z)]) for x, z in section], "podium")
    s.block((0, margin), (0, margin), (0, 2 * s.spec.half[2]))


@sketched
def podium(s: Sketch) -> None:
    _length(s, 1.3)


@sketched
def podium_corner(s: Sketch) -> None:
    _corner(s, 1.3)


@sketched
def high_plinth(s: Sketch) -> None:
    _length(s, 0.3)


@sketched
def high_plinth_corner(s: Sketch) -> None:
    _corner(s, 0.3)


def _flight(s: Sketch, half: float, cheek: float) -> None:
    top, landing = 2 * s.spec.half[2] + s.spec.size.slab / 2 - 0.01, 0.7
    count = max(2, round(top / (0.2 if s.fine else 0.5)))
    run = min(1.7 * top, 4.3)
    treads = [(landing + run * (n + out) / count, top * (1 - (n + 1) / count)) for n in range(count) for out in (0, 1)]
    s.profile([(-1.3, 0), (-1.3, top), (landing, top), *treads[:-1]], half - cheek, "grand_stair")
    s.collide(
        np.array(
            [(x, y, z) for x, z in ((-1.3, 0), (-1.3, top), (landing, top), (landing + run, 0)) for y in (-half, half)]
        )
    )
    for side in (-1, 1):
        wall = [
            (-0.1, 0),
            (-0.1, top + 0.5),
            (landing, top + 0.5),
            (landing + run - 0.8, 0.9),
            (landing + run, 0.9),
            (landing + run, 0),
        ]
        s.profile(wall, (side * (half - cheek), side * half), "podium")


@sketched
def grand_stair(s: Sketch) -> None:
    _flight(s, s.spec.half[1], 0.6)


@sketched
def podium_stair(s: Sketch) -> None:
    _flight(s, 0.8 * s.spec.half[1], 0.25)

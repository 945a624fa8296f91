"""Silos, smokestacks and water tanks."""

from itertools import pairwise

import numpy as np

from .sketch import Sketch, arc, circle, sketched, spread


def _hoops(s: Sketch, levels: list[tuple[float, float]], material: str, sides: int, half: float = 0.04) -> None:
    """Each at a (radius, z)."""
    for radius, z in levels if s.fine else ():
        s.turned([(radius, z - half), (radius, z + half)], material, sides)


def _ladder(s: Sketch, low: float, high: float) -> None:
    for y in (-0.24, 0.24) if s.fine else ():
        s.block(0.025, (y - 0.025, y + 0.025), (low, high), "iron")
    for z in spread(low, high, 0.5) if s.fine else ():
        s.block(0.015, 0.23, (z - 0.02, z + 0.02), "iron")


@sketched
def silo(s: Sketch) -> None:
    s.turned([(2.13, 0), (2.13, 0.5)], "grey_concrete", 20)
    s.turned([(2.0, 0.5), (2.0, 9.8)], "silo", 20, solid=True)
    _hoops(s, [(2.04, z) for z in spread(0.5, 9.8, 1.15)], "steel", 20)
    s.turned([(2.12, 9.75), *(arc(2.1, 3, 82, 6) * [1, 0.88] + [0, 9.8]).tolist()], "zinc", 20)
    s.turned([(0.3, 11.55), (0.3, 11.75), (0.42, 11.77), (0.03, 12)], "steel", 8)
    _ladder(s.at(2.06), 0.5, 9.8)
    s.at(yaw=55).rods([(2.22, 0, 0), (2.22, 0, 10.2), (1.8, 0, 11.2), (0.9, 0, 11.45)], 0.13, "chalk", 6)


@sketched
def smokestack(s: Sketch) -> None:
    if s.manner == "future":
        s.turned([(1.22, 0), (1.22, 2.6), (0.85, 3.4), (0.75, 17.9), (0.55, 17.9), (0.55, 17)], "zinc", 12, solid=True)
        for z in (6, 11, 15.5):
            s.turned([(0.92, z), (0.92, z + 1.1)], "smokestack" if z > 15 else "steel", 12)
        return
    s.block(1.18, 1.18, (0, 2.6), "smokestack", solid=True)
    s.block(1.25, 1.25, (2.6, 2.85), "grey_concrete")
    s.turned([(1.08, 2.85), (0.68, 16.9)], "smokestack", 16, solid=True)
    s.turned([(0.69, 16.7), (0.88, 17.1), (0.88, 17.4), (0.72, 17.55), (0.72, 17.95)], "smokestack", 16)
    s.turned([(0.74, 17.7), (0.74, 18), (0.55, 18), (0.5, 17.96)], "soot", 16)
    _hoops(s, [(1.19 - 0.0285 * z, z) for z in (6, 9, 12)], "iron", 16, 0.06)
    _hoops(s, [(0.77, 15.2)], "chalk", 16, 0.3)


def _tank(s: Sketch, radius: float, stand: float) -> None:
    frame, top = "wood" if s.manner in ("rustic", "western") else "iron", stand + 1.75 * radius
    for yaw in range(0, 360, 90):
        side, spans = (
            s.at(yaw=yaw),
            [(0.88 * radius - 0.25 * radius * z / stand, z) for z in np.linspace(-0.1, stand, 2 + int(stand / 3))],
        )
        side.rod((spans[0][0], spans[0][0], -0.1), (spans[-1][0], spans[-1][0], stand), 0.08 * radius, frame)
        for (wide, low), (narrow, high) in pairwise(spans) if s.fine else ():
            for way in (-1, 1):
                side.rod(
                    (wide + 0.02 * way, way * wide, low + 0.15), (narrow + 0.02 * way, -way * narrow, high), 0.04, frame
                )
    s.turned([(radius, stand - 0.1), (radius, stand + 0.05)], frame, 14)
    s.turned([(0.9 * radius, stand), (0.86 * radius, top)], "water_tank", 14)
    _hoops(s, [(0.92 * radius, z) for z in spread(stand, top, 0.6 * radius)], "iron", 14)
    s.turned([(radius, top), (0.04, top + 0.55 * radius)], "steel", 14)
    s.collide(np.vstack([np.column_stack([0.9 * radius * circle(8), np.full(8, z)]) for z in (0, top)]))


@sketched
def water_tank(s: Sketch) -> None:
    _tank(s, 1.2, 1.7)


@sketched
def water_tower(s: Sketch) -> None:
    _tank(s, 1.7, 3.95)

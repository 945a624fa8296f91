"""Lanterns, neon and searchlights."""

from itertools import pairwise, product
from math import atan2, degrees, hypot

from .font import write, write_down
from .signs import legs
from .sketch import Sketch, sketched, spread


def _lamp(s: Sketch) -> None:
    """0.55 m high, from its foot."""
    if s.manner == "eastern":
        s.turned([(0.09, 0.04), (0.18, 0.14), (0.19, 0.3), (0.17, 0.42), (0.09, 0.5)], "paper_lantern", 10)
        s.turned([(0.095, 0), (0.095, 0.55)], "soot", 8)
    elif s.manner in ("plain", "future"):
        s.turned([(0.09, 0.1), (0.09, 0.45)], "glow", 8)
        s.turned([(0.19, 0.42), (0.05, 0.55)], "lantern", 8)
        s.turned([(0.1, 0), (0.1, 0.12)], "lantern", 8)
    else:
        s.turned([(0.1, 0.05), (0.17, 0.38)], "glow", 4)
        s.turned([(0.23, 0.37), (0.07, 0.5), (0.03, 0.56)], "lantern", 4)
        for yaw in range(45, 360, 90) if s.fine else ():
            s.at(yaw=yaw).rod((0.1, 0, 0.04), (0.175, 0, 0.38), 0.016, "lantern")
        if s.fine:
            s.turned([(0.05, 0), (0.13, 0.06)], "lantern", 4)


@sketched
def lantern(s: Sketch) -> None:
    _lamp(s.at(0.34, z=-0.32))
    s.block((s.back, 0.38), 0.015, (0.22, 0.26), "lantern")
    if s.fine:
        s.block((s.back, 0.07), 0.045, (-0.02, 0.33), "lantern")
        s.rod((0.05, 0, 0.02), (0.2, 0, 0.24), 0.014, "lantern")


@sketched
def lamp_post(s: Sketch) -> None:
    if s.manner != "eastern":
        s.turned([(0.17, 0), (0.15, 0.3), (0.07, 0.5), (0.045, 2.25), (0.09, 2.32)], "lantern", 8, solid=True)
        _lamp(s.at(z=2.3, scale=1.35))
        return
    s.turned(
        [(0.4, 0), (0.4, 0.18), (0.17, 0.3), (0.14, 0.95), (0.36, 1.1), (0.36, 1.2)], "stone_lantern", 6, solid=True
    )
    s.block(0.15, 0.15, (1.2, 1.56), "glow")
    for yaw in range(0, 360, 90) if s.fine else ():
        s.at(yaw=yaw).block((0.1, 0.19), (0.1, 0.19), (1.19, 1.57), "stone_lantern")
    s.turned([(0.62, 1.56), (0.6, 1.63), (0.28, 1.73), (0.08, 1.92), (0.14, 2.02), (0.02, 2.18)], "stone_lantern", 4)


def _tube_round(s: Sketch, half: float, high: float, material: str) -> None:
    corners = [(0, -high), (half, -high), (half, high), (-half, high), (-half, -high), (0, -high)]
    s.stroke(corners, 0.06, (-0.01, 0.04), material)


def _neon_panel(s: Sketch, half: float, high: float, letters: str, border: str) -> None:
    s.block((-0.1, 0), half, (-high, high), "soot")
    write(s, 2 * half - 0.4, 2 * high - 0.3, letters)
    if s.fine:
        _tube_round(s, half - 0.06, high - 0.06, border)


@sketched
def neon_board(s: Sketch) -> None:
    _neon_panel(s.at(0.3, z=0.425), 1.35, 0.425, "second_neon", "neon")
    s.block((s.back, 0.21), 0.9, (0.3, 0.55), "iron")


@sketched
def roof_neon(s: Sketch) -> None:
    _neon_panel(s.at(0.06, z=1.2), 1.75, 0.55, "neon", "second_neon")
    legs(s, 1.2, 1.5, 0.85, -0.5)


@sketched
def neon_blade(s: Sketch) -> None:
    s.block((0.3, 1.35), 0.09, (0, 3), "soot")
    for z in (0.4, 2.6):
        s.block((s.back, 0.35), 0.04, (z - 0.04, z + 0.04), "iron")
    s.block((1.3, 1.36), 0.05, (0.1, 2.9), "neon")
    for yaw in (90, -90):
        side = s.at(0.825, z=1.5, yaw=yaw).at(0.09)
        write_down(side, 0.7, 2.6, "neon")
        if s.fine:
            _tube_round(side, 0.46, 1.43, "second_neon")


@sketched
def neon_strip(s: Sketch) -> None:
    length = s.spec.half[1] - 0.4
    s.block((0.1, 0.17), length, (-0.04, 0.04), "neon")
    s.block((s.back, 0.11), length + 0.03, (-0.06, 0.06), "soot")


def _bulb(s: Sketch) -> None:
    s.block((-0.02, 0.05), 0.05, (-0.05, 0.05), "lamplight")


@sketched
def marquee(s: Sketch) -> None:
    plan = [(s.back, -3), (1.5, -3), (2.3, -1.9), (2.3, 1.9), (1.5, 3), (s.back, 3)]
    s.prism([(x - 0.08 * (x > 0), 0.97 * y) for x, y in plan], (0.15, 1.0), "chalk")
    for band in ((0, 0.22), (0.92, 1.15)):
        s.prism(plan, band, "marquee")
    write(s.at(2.22, z=0.57), 3.4, 0.58, "soot")
    for (x0, y0), (x1, y1) in pairwise([(0, -3), *plan[1:-1], (0, 3)]) if s.fine else ():
        length = hypot(x1 - x0, y1 - y0)
        side = s.at(x0, y0, yaw=degrees(atan2(x0 - x1, y1 - y0)))
        for y, z in product(spread(0, length, 0.32), (0.11, 1.03)):
            _bulb(side.at(0, y, z))


@sketched
def marquee_blade(s: Sketch) -> None:
    s.profile(
        [(s.back, 0), (1.1, 0), (1.45, 0.4), (1.45, 3.2), (1.0, 3.58), (0.2, 3.58), (0.2, 1.8), (s.back, 1.8)],
        0.12,
        "marquee",
    )
    for yaw in (90, -90):
        side = s.at(0.82, z=1.85, yaw=yaw).at(0.12)
        write_down(side, 0.7, 2.7, "lamplight")
        for y, z in product((-0.5, 0.5), spread(-1.4, 1.4, 0.35)) if s.fine else ():
            _bulb(side.at(0, y, z))


def _searchlight(s: Sketch) -> None:
    s.disc(0.3, (-0.3, 0.25), "watchlight", 12)
    s.at(pitch=-90).turned([(0.28, 0.15), (0.4, 0.38)], "watchlight")
    s.disc(0.34, (0.37, 0.4), "lamplight", 12)


@sketched
def watchlight(s: Sketch) -> None:
    s.turned([(0.3, -0.15), (0.3, 0.08), (0.07, 0.16), (0.07, 1.75)], "watchlight", 8)
    _searchlight(s.at(z=2.0, yaw=-25, pitch=-20))


@sketched
def wall_watchlight(s: Sketch) -> None:
    s.profile([(s.back, -0.5), (0.7, -0.36), (0.7, -0.2), (s.back, -0.2)], 0.06, "watchlight")
    _searchlight(s.at(0.68, z=0.02, pitch=-22))


@sketched
def light_mast(s: Sketch) -> None:
    s.turned([(0.2, 0), (0.08, 6.8)], "zinc", 8, solid=True)
    s.block(0.05, 0.6, (6.6, 6.72), "zinc")
    for y in (-0.45, 0.45):
        _searchlight(s.at(0, y, 7.0, pitch=-25))

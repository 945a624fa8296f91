"""Banners, flags, clocks, and what crowns a ridge or a spire."""

import numpy as np

from .signs import legs
from .sketch import Sketch, arc, sketched


@sketched
def banner(s: Sketch) -> None:
    tail = [(0.45, -2.28), (0, -1.9), (-0.45, -2.28)] if s.manner != "eastern" else [(0.45, -2.25), (-0.45, -2.25)]
    s.plate([(-0.45, 0), (0.45, 0), *tail], (0.17, 0.19), "banner")
    s.block((s.back, 0.21), 0.5, (-0.02, 0.04), "iron")
    if s.fine:
        s.plate([(0, -0.5), (0.27, -0.95), (0, -1.4), (-0.27, -0.95)], (0.18, 0.2), "letters")
        s.block((0.18, 0.2), 0.44, (-0.26, -0.17), "letters")


def _flag(s: Sketch, height: float, length: float) -> None:
    s.turned([(0.12, -0.2), (0.1, 0.5), (0.05, 0.6), (0.035, height - 0.1)], "chalk", 6, solid=True)
    s.ball((0, 0, height - 0.1), 0.09, "gilt")
    shares, hoist = np.linspace(0, 1, 9 if s.fine else 3), 0.3 * length
    # A pennant comes to a point.
    halves = hoist * (1 - 0.92 * shares * (s.manner in ("rustic", "eastern")))
    for band, material in ((1, "flag"), (0.22, "letters"))[: 1 + s.fine]:
        thick = 0.008 if band == 1 else 0.014
        section = np.array([(-thick, 0, -band), (thick, 0, -band), (thick, 0, band), (-thick, 0, band)])
        path = np.column_stack(
            [0.16 * shares * np.sin(9 * shares), -(length - thick) * shares, height - 0.25 - hoist - 0.2 * shares**2]
        )
        s.loft([section * [1, 1, half] + point for half, point in zip(halves, path, strict=True)], material)


@sketched
def flag(s: Sketch) -> None:
    _flag(s, 4.2, 2.05)


@sketched
def flagpole(s: Sketch) -> None:
    s.turned([(0.3, 0), (0.26, 0.2)], "plinth", 8)
    _flag(s.at(z=0.2), 7.4, 2.25)


def dial(s: Sketch) -> None:
    """Of radius 1, and facing +x."""
    s.disc(0.92, (-0.05, 0.04), "clock", 20)
    s.stroke([(0.42, 0.3), (0, 0), (-0.55, 0.48)], 0.09, (0.03, 0.07), "soot")
    if s.fine:
        s.ring((0.86, 1), (-0.06, 0.09), "iron" if s.manner in ("plain", "future") else "gilt", 20)
        for hour in range(12):
            s.at(roll=30 * hour).block((0.03, 0.055), 0.03 if hour % 3 else 0.055, (0.62, 0.8), "soot")


@sketched
def clock(s: Sketch) -> None:
    s.disc(0.78, (s.back, 0.14), "iron", 20)
    dial(s.at(0.15, scale=0.8))


def red_cross(s: Sketch, x: tuple[float, float], material: str = "medical_cross") -> None:
    """Of half width 1."""
    arm = np.array([(0.33, 0.33), (0.33, 1), (-0.33, 1)])
    s.plate(np.vstack([arm, arm[:, ::-1] * [-1, 1], -arm, arm[:, ::-1] * [1, -1]]), x, material)


@sketched
def medical_cross(s: Sketch) -> None:
    s.block((s.back, 0.18), 0.8, (-0.8, 0.8), "chalk")
    red_cross(s.at(scale=0.68), (0.2, 0.4))


@sketched
def roof_cross(s: Sketch) -> None:
    s.block((-0.03, 0.1), 1.4, (0.9, 3.7), "chalk")
    red_cross(s.at(z=2.3, scale=1.2), (0.05, 0.19))
    legs(s, 0.95, 3.0, 0.85)


def _finial(s: Sketch, height: float, material: str) -> None:
    s.turned([(0.24, -0.6), (0.2, 0.45), (0.07, 0.7), (0.045, height)], material, 8)
    s.ball((0, 0, 0.9), 0.17, material, 8)


@sketched
def cross(s: Sketch) -> None:
    _finial(s, 1.0, "cross")
    s.block(0.06, 0.085, (1.0, 2.6), "cross")
    s.block(0.055, 0.58, (1.95, 2.12), "cross")


@sketched
def crescent(s: Sketch) -> None:
    _finial(s, 1.62, "crescent")
    s.ball((0, 0, 1.28), 0.12, "crescent", 8)
    points = s.sides(14)
    moon = np.vstack([arc(0.5, 125, 415, points), arc(0.39, 405, 135, points) + np.array([0, 0.1])])
    s.at(z=2.07, roll=25).plate(moon, (-0.04, 0.04), "crescent")


@sketched
def weathervane(s: Sketch) -> None:
    s.turned([(0.16, -0.2), (0.12, 0.45), (0.03, 0.6), (0.025, 1.6)], "weathervane", 6)
    cock = [(0, 0), (0.2, 0.16), (0.27, 0.44), (0.39, 0.47), (0.28, 0.55), (0.24, 0.68), (0.13, 0.56), (0.08, 0.35),
            (-0.1, 0.33), (-0.2, 0.62), (-0.42, 0.6), (-0.5, 0.35), (-0.3, 0.34), (-0.2, 0.13)]  # fmt: skip
    s.at(z=1.58).plate(cock, (-0.015, 0.015), "gilt")
    arrow = [
        (0.68, 0),
        (0.45, 0.1),
        (0.45, 0.02),
        (-0.45, 0.02),
        (-0.68, 0.12),
        (-0.6, 0),
        (-0.68, -0.12),
        (-0.45, -0.02),
        (0.45, -0.02),
        (0.45, -0.1),
    ]
    s.at(z=1.45).plate(arrow, (-0.012, 0.012), "weathervane")
    for yaw in (45, 135) if s.fine else ():
        s.at(yaw=yaw).rod((-0.45, 0, 1.05), (0.45, 0, 1.05), 0.02, "weathervane")


@sketched
def dragon_head(s: Sketch) -> None:
    neck = [(-0.4, -0.1), (0.3, -0.1), (0.72, 0.45), (0.84, 0.95), (0.8, 1.3), (1.0, 1.36), (1.5, 1.25), (1.55, 1.36),
            (1.12, 1.56), (1.62, 1.62), (1.68, 1.85), (1.5, 1.8), (1.05, 1.98), (0.55, 2.2), (0.72, 1.88), (0.3, 1.82),
            (0.48, 1.55), (0.18, 1.35), (0.44, 1.15), (0.12, 0.9), (0.3, 0.72), (-0.4, 0.42)]  # fmt: skip
    s.profile(neck, 0.09, "dragon_heads")
    if s.fine:
        s.at(1.05, z=1.77, yaw=90).disc(0.07, (-0.11, 0.11), "gilt", 6)
        s.profile([(1.1, 1.54), (1.7, 1.44), (1.7, 1.5)], 0.03, "signal_red")

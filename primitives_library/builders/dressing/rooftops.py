"""Aerials, dishes, solar panels and vents."""

from itertools import pairwise

import numpy as np

from .sketch import Sketch, circle, sketched, spread


@sketched
def antenna(s: Sketch) -> None:
    if s.manner != "future":
        s.turned([(0.2, -0.2), (0.06, 0.5), (0.04, 4.6)], "antenna", 6)
        for z, half in ((4.4, 0.55), (3.6, 0.68)):
            s.block(0.03, half, (z - 0.03, z + 0.03), "antenna")
            for y in spread(-half, half, 0.25) if s.fine else ():
                s.rod((-0.45 - 0.3 * y, y, z + 0.04), (0.45 + 0.3 * y, y, z + 0.04), 0.022, "antenna")
    else:
        _lattice_mast(s)


@sketched
def radio_mast(s: Sketch) -> None:
    _lattice_mast(s.at(z=0.05))
    s.turned([(0.68, 0), (0.68, 0.1)], "grey_concrete", 6)
    s.block(0.3, 0.3, (0, 3.8))


def _lattice_mast(s: Sketch) -> None:
    levels = [np.column_stack([circle(3) * (0.55 - 0.11 * z), np.full(3, z)]) for z in np.linspace(-0.15, 3.8, 5)]
    for leg in range(3):
        s.rod(levels[0][leg], levels[-1][leg], 0.055, "antenna")
        for low, high in pairwise(levels) if s.fine else ():
            s.rod(low[leg], high[leg - 1], 0.03, "antenna")
    s.turned([(0.2, 3.75), (0.2, 3.9), (0.05, 4.0), (0.035, 5.0)], "signal_red", 6)
    s.ball((0, 0, 5.05), 0.12, "embers")
    s.at(0.25, z=2.7).disc(0.4, (0, 0.2), "chalk", 10)
    for y in (-0.35, 0.35):
        s.block(0.07, (y - 0.09, y + 0.09), (3.1, 4.1), "chalk")
    s.block(0.03, 0.3, (3.5, 3.56), "antenna")


@sketched
def dish(s: Sketch) -> None:
    s.turned([(0.5, -0.15), (0.45, 0.15), (0.16, 0.3), (0.13, 1.65)], "antenna", 8, solid=True)
    bowl = s.at(z=1.7, yaw=-15, pitch=-52)
    bowl.turned([(0.15, -0.1), (0.65, 0.08), (1.1, 0.42), (1.06, 0.43), (0.6, 0.15), (0.05, 0.04)], "chalk", 16)
    bowl.turned([(0.08, 0.95), (0.08, 1.15)], "steel", 6)
    for x, y in circle(3):
        bowl.rod((x, y, 0.38), (0, 0, 1), 0.025, "steel")


def _panel(s: Sketch, run: float, half: float) -> None:
    """Lying flat about the frame's origin."""
    s.block(run, half, (-0.05, 0), "solar_frame")
    columns, rows = (
        np.linspace(0.02 - end, end - 0.02, 1 + (max(1, round(2 * end / 0.7)) if s.fine else 1)).tolist()
        for end in (run, half)
    )
    for near, far in pairwise(columns):
        for left, right in pairwise(rows):
            s.box((near + 0.02, far - 0.02), (left + 0.02, right - 0.02), (-0.01, 0.015), "solar_panel")


@sketched
def solar_panel(s: Sketch) -> None:
    slope, run, half = s.on_slope()
    _panel(slope.at(z=0.2), 0.72 * run, 0.9 * half)
    for y in (-0.6 * half, 0.6 * half):
        slope.block(0.65 * run, (y - 0.03, y + 0.03), (-0.1, 0.16), "steel")


@sketched
def solar_array(s: Sketch) -> None:
    _panel(s.at(z=1.05, pitch=-32), 1.0, 1.1)
    for y in (-0.8, 0.8):
        s.rods([(0.55, y, -0.1), (0.55, y, 0.66), (-0.55, y, 1.33), (-0.55, y, -0.1)], 0.04, "steel")
    s.block(0.6, 0.85, (0, 1.3))


@sketched
def roof_vent(s: Sketch) -> None:
    s.turned([(0.36, -0.4), (0.33, 0.5), (0.26, 0.6), (0.26, 0.95)], "roof_vents", 10)
    s.turned([(0.2, 0.9), (0.2, 1.15)], "soot", 6)
    s.turned([(0.5, 1.1), (0.5, 1.16), (0.04, 1.48)], "roof_vents", 10)

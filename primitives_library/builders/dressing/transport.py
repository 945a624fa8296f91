"""Fuel pumps, a railway's platform, and an ambulance's bay."""

import numpy as np

from .emblems import dial, red_cross
from .sketch import Sketch, arc, sketched, spread

_TRACK, _GAUGE = 3.9, 0.72  # from the middle of the platform; half that between the rails


def _pumps(s: Sketch) -> None:
    s.block(0.48, 1.28, (-0.12, 0.12), "grey_concrete", solid=True)
    for y in (-0.62, 0.62):
        pump = s.at(0, y, 0.12)
        pump.plate(
            [(-0.33, 0), (0.33, 0), (0.33, 1.5), (0.2, 1.72), (-0.2, 1.72), (-0.33, 1.5)], (-0.24, 0.24), "pumps"
        )
        pump.block(0.24, 0.33, (0, 1.7))
        pump.block(0.255, 0.25, (0.95, 1.48), "chalk")
        pump.at(z=1.98).disc(0.27, (-0.09, 0.09), "chalk", 12)
        if s.fine:
            pump.block(0.265, 0.18, (1.2, 1.38), "soot")
            pump.at(z=1.98).disc(0.15, (-0.1, 0.1), "pumps", 10)
            hose = [(0.3, 1.4), (0.48, 1.2), (0.55, 0.5), (0.46, 0.3), (0.38, 0.5), (0.35, 1.0)]
            pump.rods([(0.05, np.sign(y) * along, z) for along, z in hose], 0.035, "soot")


@sketched
def pumps(s: Sketch) -> None:
    _pumps(s)


def _canopy(s: Sketch, x: float, y: float, height: float, band: str) -> None:
    s.block(x - 0.04, y - 0.04, (height - 0.6, height), "chalk")
    s.block(x, y, (height - 0.45, height - 0.15), band)


@sketched
def pump_canopy(s: Sketch) -> None:
    _pumps(s.at(z=0.12))
    _canopy(s, 2.3, 3.4, 4.6, "pumps")
    for y in (-2.1, 2.1):
        s.block(0.14, (y - 0.14, y + 0.14), (0, 4.05), "chalk", solid=True)


def _wheels(s: Sketch, places: tuple[float, ...], half: float, radius: float) -> None:
    for y in places:
        s.at(0, y, radius).disc(radius, (-half, half), "soot", 12)


@sketched
def ambulance_bay(s: Sketch) -> None:
    s.block((-2.08, 0.2), 3.26, (3.45, 4.05), "ambulance_bay")
    s.block((-2.1, 0.24), 3.3, (3.6, 3.9), "signal_red")
    for y in (-3.05, 3.05):
        for x in (-1.9, 0):
            s.block((x - 0.09, x + 0.09), (y - 0.09, y + 0.09), (0, 3.46), "ambulance_bay", solid=True)
    van = s.at(1.05)
    van.plate(
        [(-2.4, 0.35), (2.5, 0.35), (2.5, 1.15), (1.8, 1.35), (1.35, 2.05), (0.7, 2.05), (0.7, 2.5), (-2.4, 2.5)],
        (-0.95, 0.95),
        "chalk",
    )
    van.plate([(0.85, 1.4), (1.8, 1.4), (1.44, 1.95), (0.85, 1.95)], (-0.965, 0.965), "dark_pane")
    van.block(0.97, (-2.42, 2.52), (0.85, 1.08), "signal_red")
    van.block(0.6, (0.85, 1.15), (2.05, 2.22), "signal_blue")
    van.block(0.95, 2.45, (0, 2.5))
    red_cross(van.at(0, -0.85, 1.8, scale=0.55), (-1.76, 1.76), "signal_red")
    _wheels(van, (-1.45, 1.55), 0.99, 0.4)


def _platform(s: Sketch) -> None:
    half, floor = s.spec.half[1], s.spec.size.slab / 2
    s.block((-1.5, 2.3), half, (0, floor + 0.04), "platform", solid=True)
    s.block((1.85, 2.05), half, (floor, floor + 0.05), "signal_yellow")
    s.block((2.3, 5.4), half, (0, 0.04), "ballast")
    for x in (_TRACK - _GAUGE, _TRACK + _GAUGE):
        s.block((x - 0.05, x + 0.05), half, (0.09, 0.22), "zinc")
    for y in spread(-half, half, 0.65 if s.fine else 1.5):
        s.block((_TRACK - 1.2, _TRACK + 1.2), (y - 0.13, y + 0.13), (0.03, 0.11), "dark_oak")


@sketched
def platform_length(s: Sketch) -> None:
    _platform(s)


@sketched
def platform(s: Sketch) -> None:
    _platform(s)
    s.at(1.0).turned([(0.14, 0), (0.06, 0.6), (0.05, 2.7)], "iron", 8, solid=True)
    s.at(1.0, z=3.1).disc(0.46, (-0.08, 0.08), "iron")
    dial(s.at(1.08, z=3.1, scale=0.45))


@sketched
def railcar(s: Sketch) -> None:
    s = s.at(z=0.19)
    _wheels(s, (-3.3, -2.3, 2.3, 3.3), _GAUGE + 0.06, 0.42)
    s.block(0.7, 4.55, (0.5, 0.85), "soot")
    s.block(1.3, 4.3, (0.8, 3.0), "coach_green", solid=True)
    s.block(1.315, 4.315, (1.8, 2.8), "letters")
    s.profile(arc(1.38, 0, 180, s.sides(8)) * [1, 0.4] + [0, 3.0], 4.4, "steel")
    s.block(0.95, 4.33, (1.95, 2.65), "dark_pane")
    for y in spread(-4.1, 4.1, 1.15 if s.fine else 8):
        half = 0.42 if s.fine else 3.9
        s.block(1.33, (y - half, y + half), (1.94, 2.66), "dark_pane")

"""What flies, and where it lands."""

import numpy as np

from ..dressing.sketch import Sketch, arc, sketched
from .solids import CORNERS, SIDES, around, detail, drum, hoop, lump, solid


def _pad(s: Sketch, sides: int, lamp: str) -> Sketch:
    """On legs, to clear a parapet. Returns the frame that its marks are drawn in."""
    for leg in around(s, 6, 3.0):
        leg.rods([(0, -0.9, 1.1), (0, 0, 0), (0, 0.9, 1.1)], 0.1, "steel")
    s.at(yaw=-60).profile([(3.7, 1.4), (3.7, 0), (5.6, 0)], 0.6, "steel")
    s = s.at(z=1.0)
    s.turned([(3.6, 0), (4.0, 0.2), (4.0, 0.42)], s.paint, sides, solid=True)
    hoop(s, (2.85, 3.2), (0.4, 0.435), "signal_yellow", 24)
    for edge in around(s, 8, 3.55):
        drum(edge, 0.15, (0.4, 0.6), lamp, 6)
    return s


@sketched
def helipad(s: Sketch) -> None:
    s = _pad(s, 24, "embers")
    for side in SIDES:
        s.at(y=1.05 * side).block(1.7, 0.28, (0.4, 0.44), "chalk")
    s.block(0.28, 0.8, (0.4, 0.436), "chalk")


@sketched
def landing_pad(s: Sketch) -> None:
    s = _pad(s, 8, "light_strip")
    hoop(s, (0.6, 0.9), (0.4, 0.435), "chalk", 12)
    for mark in around(s, 4, 0, 45):
        mark.prism([(1.3, 0), (2.4, -0.7), (2.4, 0.7)], (0.4, 0.44), "chalk")


@solid
def helicopter(s: Sketch) -> None:
    lump(s, (0, -0.6, 1.4), (0.9, 1.9, 0.95), s.paint, 0, 10)
    lump(s, (0, -1.45, 1.6), (0.74, 1.05, 0.66), "dark_pane", 0, 8)
    s.rod((0, 0.6, 1.6), (0, 4.4, 1.9), 0.36, s.paint, 6, tip=0.12)
    s.plate([(3.9, 1.8), (4.5, 1.7), (4.9, 2.9), (4.55, 2.9)], (-0.05, 0.05), s.paint)
    drum(s.at(y=-0.3), 0.14, (2.2, 2.75), "steel", 6)
    for yaw in (25, 115):
        s.at(0, -0.3, 2.7 + yaw / 4000, yaw=yaw).block(3.4, 0.14, (0, 0.05), "soot")
    for side in SIDES:
        s.rods([(0.9 * side, -2.0, 0.25), (0.9 * side, -1.6, 0.05), (0.9 * side, 0.9, 0.05)], 0.06, "steel")
        for y in (-1.2, 0.3):
            s.rod((0.9 * side, y, 0.05), (0.5 * side, y, 0.8), 0.05, "steel")


@solid
def shuttle(s: Sketch) -> None:
    section = np.array([(-1, 0), (-0.7, -0.6), (0.7, -0.6), (1, 0), (0.55, 0.9), (-0.55, 0.9)])
    stations = ((-3.8, 0.15), (-2.6, 0.7), (-1.0, 1.1), (2.6, 1.15), (3.0, 0.9))
    s.loft([np.insert(section * size + (0, 1.35), 1, y, axis=1) for y, size in stations], s.paint)
    s.plate([(-2.7, 1.9), (-1.0, 2.0), (-0.7, 2.42), (-1.5, 2.4)], (-0.42, 0.42), "dark_pane")
    for side in SIDES:
        s.prism([(side, -1.0), (3.2 * side, 1.9), (3.2 * side, 2.8), (side, 2.5)], (1.15, 1.32), s.paint)
        s.at(3.2 * side).plate([(1.6, 1.1), (2.9, 1.1), (3.2, 2.3), (2.7, 2.3)], (-0.06, 0.06), "cargo_case")
        engine = s.at(1.2 * side, 1.2, 1.75, roll=-90)
        engine.turned([(0.3, 0), (0.48, 0.4), (0.48, 2.0)], "steel", 8)
        drum(engine, 0.38, (2.0, 2.08), "light_strip", 8)
    for x, y in ((0, -2.2), (-1.2, 1.8), (1.2, 1.8)):
        s.at(x, y).turned([(0.32, 0), (0.08, 0.15), (0.08, 1.2)], "steel", 6)


@solid
def aeroplane(s: Sketch) -> None:
    body = s.at(0, -3, 1.6, roll=-97)
    body.turned([(0.1, -0.3), (0.55, 0.1), (0.62, 1.6), (0.45, 3.6), (0.12, 6.4)], s.paint, 10)
    body.at(yaw=30).block(1.2, 0.1, (-0.18, -0.12), "soot")
    for y, half, chord, z in ((-1.4, 4.2, 0.75, 1.15), (3.0, 1.4, 0.4, 0.9)):
        plan = [
            (-half, y),
            (-half, y - chord / 2),
            (0, y - chord),
            (half, y - chord / 2),
            (half, y + chord / 2),
            (0, y + chord),
            (-half, y + chord / 2),
        ]
        s.prism(plan[1:], (z - 0.06, z + 0.06), s.paint)
    s.plate([(2.3, 0.95), (3.4, 0.8), (3.4, 2.0), (3.0, 2.0)], (-0.05, 0.05), "signal_red")
    s.plate([(-1.6, 1.9), (0.2, 1.7), (-0.4, 2.3), (-1.2, 2.35)], (-0.3, 0.3), "dark_pane")
    for x, y in ((-1.1, -1.7), (1.1, -1.7), (0, 2.9)):
        s.at(x, y).block(0.05, 0.05, (0.25, 1.1 if x else 0.8), "steel")
        s.at(x, y, 0.25).disc(0.28, (-0.1, 0.1), "soot", 8)


@solid
def rocket(s: Sketch) -> None:
    drum(s, 2.2, (0, 0.3), "grey_concrete", 8)
    s.turned([(0.7, 0.7), (0.4, 1.3)], "iron", 10)
    s.turned([(0.8, 1.3), (1.0, 3.0), (1.0, 8.0)], s.paint, 14)
    s.turned([(1.0, 8.0), (0.75, 9.5), (0.04, 11.2)], "signal_red", 14)
    drum(s, 1.02, (5.4, 6.0), "soot", 14)
    for fin in around(s, 4, 0, 45):
        fin.profile([(0.8, 1.5), (1.9, 0.3), (1.9, 1.9), (0.9, 3.8)], 0.06, "signal_red")


@sketched
def airship(s: Sketch) -> None:
    """Moored to a mast."""
    s.turned([(0.4, -0.6), (0.12, 1.0), (0.08, 4.6)], "iron", 6)
    hull = s.at(0, 4.6, 4.6)
    hull.at(roll=90).turned((arc(1, -86, 86, 11 if s.fine else 5) * (1.55, 4.6)).tolist(), s.paint, 14)
    for y in detail(s, (-2.2, 0, 2.2)):
        hull.at(0, y, yaw=90).disc(1.58 * (1 - (y / 4.6) ** 2) ** 0.5, (-0.06, 0.06), "dark_oak", 14)
    for n in range(4):
        hull.at(yaw=90, roll=90 * n).profile([(2.7, 0.9), (4.5, 0.1), (4.6, 1.6), (3.8, 1.6)], 0.04, "signal_red")
    hull.plate([(-1.7, -2.1), (1.5, -2.1), (1.1, -2.8), (-1.0, -2.8)], (-0.45, 0.45), "wood")
    for x, y in CORNERS:
        hull.rod((0.4 * x, 1.2 * y, -2.1), (0.7 * x, 1.4 * y, -1.2), 0.035, "iron", 3)


@sketched
def windsock(s: Sketch) -> None:
    s.turned([(0.2, -0.1), (0.07, 0.3), (0.05, 4.8)], "chalk", 6, solid=True)
    sock = s.at(0, -0.1, 4.4, roll=100)
    for n in range(5):
        sock.turned([(0.42 - 0.05 * n, 0.45 * n), (0.37 - 0.05 * n, 0.45 * n + 0.45)], (s.paint, "chalk")[n % 2], 8)

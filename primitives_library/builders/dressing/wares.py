"""Stalls, tables, barrels and crates."""

from .sketch import Sketch, circle, sketched, spread
from .windows import canvas

_PRODUCE = ("signal_red", "leaves", "signal_yellow", "enamel")


@sketched
def stall(s: Sketch) -> None:
    s.block((0.05, 0.75), 1.05, (0, 0.8), "crates", solid=True)
    for x, height in ((-0.8, 2.42), (0.8, 2.1)):
        for y in (-1.1, 1.1):
            s.block((x - 0.035, x + 0.035), (y - 0.035, y + 0.035), (0, height), "wood")
    canvas(s, [(-0.92, 2.48), (0.93, 2.1)], 1.19, "stalls")
    for y, produce in zip(spread(-1, 1, 0.5), _PRODUCE, strict=True):
        s.at(0.42, y, 0.8).turned([(0.24, 0), (0.25, 0.12), (0.08, 0.28)], produce, 6)


def patio_set(s: Sketch) -> None:
    s.turned([(0.25, 0), (0.04, 0.08), (0.04, 0.7), (0.45, 0.71), (0.45, 0.76)], "chalk", 10, solid=True)
    s.rod((0, 0, 0.7), (0, 0, 2.44), 0.025, "wood")
    s.turned([(1.04, 1.95), (1.04, 2.05), (0.03, 2.4)], "tables", 8)
    for yaw in (20, 140, 260):
        chair = s.at(yaw=yaw).at(0.72)
        chair.profile([(-0.2, 0.42), (0.21, 0.42), (0.26, 0.9), (0.22, 0.9), (0.18, 0.46), (-0.2, 0.46)], 0.2, "wood")
        for x, y in 0.24 * circle(4) if s.fine else ():
            chair.rod((x, y, 0), (x, y, 0.43), 0.022, "iron")


@sketched
def table(s: Sketch) -> None:
    if s.manner not in ("rustic", "western", "eastern"):
        patio_set(s)
        return
    for x, half, top in ((0, 0.38, 0.76), (-0.72, 0.14, 0.45), (0.72, 0.14, 0.45)):
        s.block((x - half, x + half), 0.95, (top - 0.06, top), "crates", solid=True)
        for y in (-0.68, 0.68):
            s.block((x - 0.75 * half, x + 0.75 * half), (y - 0.04, y + 0.04), (0, top - 0.06), "wood")
    s.block(0.2, 0.96, (0.68, 0.765), "tables")
    for x, y in ((0.2, 0.5), (-0.15, -0.1), (0.22, -0.55)) if s.fine else ():
        s.at(x, y).turned([(0.07, 0.76), (0.06, 0.93)], "zinc", 6)


def _barrel(s: Sketch) -> None:
    if s.manner in ("plain", "future"):
        s.turned([(0.3, 0), (0.3, 0.9)], "oil_drum", 10, solid=True)
    else:
        s.turned([(0.27, 0), (0.34, 0.28), (0.34, 0.62), (0.27, 0.9)], "barrels", 10, solid=True)
    for z in (0.2, 0.7) if s.fine else ():
        s.turned([(0.338, z - 0.03), (0.338, z + 0.03)], "iron", 10)


@sketched
def barrels(s: Sketch) -> None:
    _barrel(s.at(-0.05, -0.4))
    _barrel(s.at(0.07, 0.36, yaw=20))
    if s.fine:
        _barrel(s.at(-0.03, -0.33, 0.9, scale=0.58))


def _crate(s: Sketch, half: float) -> None:
    panel, frame = ("cargo_case", "steel") if s.manner == "future" else ("crates", "wood")
    s.block(half - 0.02, half - 0.02, (0, 2 * half - 0.01), panel, solid=True)
    for yaw in range(0, 360, 90) if s.fine else ():
        side = s.at(yaw=yaw)
        side.block((half - 0.09, half), (half - 0.09, half), (0.002, 2 * half), frame)
        edge = half - 0.1
        side.stroke(
            [(-edge, 0.06), (edge, 0.06), (-edge, 2 * half - 0.06), (edge, 2 * half - 0.06)],
            0.08,
            (half - 0.03, half - 0.005),
            frame,
        )


@sketched
def crates(s: Sketch) -> None:
    _crate(s.at(0, -0.52), 0.48)
    _crate(s.at(0.03, 0.52, yaw=14), 0.38)
    _crate(s.at(-0.02, -0.45, 0.96, yaw=-18), 0.34)

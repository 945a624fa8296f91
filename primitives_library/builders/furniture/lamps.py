"""Lamps. One that hangs has the ceiling at its top."""

from . import things
from .joiner import Joiner, furniture
from .things import circle, flame


def _lantern(s: Joiner, radius: float, height: float) -> None:
    s.turned([(0.75 * radius, 0.02), (radius, 0.7 * height)], "glow", 4 if s.rustic else 6)
    s.turned([(1.15 * radius, 0.7 * height), (0.2 * radius, height)], "metal", 4 if s.rustic else 6)
    s.turned([(0.5 * radius, 0), (0.85 * radius, 0.025)], "metal", 4 if s.rustic else 6)


@furniture
def ceiling_lamp(s: Joiner, d: float, _w: float) -> None:
    if s.rustic:
        _lantern(s, 0.12, 0.2)
        return
    s.turned([(d, 0.165), (d, 0.2)], "metal", 8)
    s.turned([(d * s.by_set(0, 0.3, 0.8, 0.85), s.by_set(0, 0.03, 0.1, 0.14)), (0.9 * d, 0.165)], "glow", 8)


@furniture
def pendant_lamp(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.01, 0.18), (0.01, 0.45), (0.06, 0.48)], "dark", 4)
    if s.rustic:
        _lantern(s, 0.13, 0.3)
    elif s.period:
        s.turned([(0.05, 0), (0.15, 0.05), (d - 0.02, 0.14)], "glow", 8)
        s.turned([(d, 0.14), (0.03, 0.22)], "metal", 8)
    else:
        s.turned(
            [(d, 0.03), (d - 0.06, s.by_set(0, 0, 0.14, 0.06)), (0.03, 0.2)], s.by_set("", "", "accent", "metal"), 8
        )
        s.turned([(0.1, 0), (d - 0.03, 0.03)], "glow", 8)


@furniture
def chandelier(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.015, 0.45), (0.015, 0.82), (0.07, 0.85)], "metal", 4)
    s.lying(0.04).ring((d - 0.08, d - 0.03), (-0.03, 0.02), s.by_set("wood", "metal", "glow", "glow"), 12)
    for number, (x, y) in enumerate((d - 0.06) * circle(6)):
        if number % 2:
            s.rod((x, y, 0.05), (0, 0, 0.48), 0.01, "metal", 3)
        if not s.powered:
            s.at(x, y).slab(0.014, 0.014, (0.05, 0.22), "white", "xXyY")
            flame(s.at(x, y, 0.22), 0.03, 0.1, "glow")


@furniture
def sconce(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.02 - d), 0.045, (0, 0.38 if s.future else 0.22), "metal")
    if s.future:
        s.slab((0.02 - d, 0.06 - d), 0.025, (0.03, 0.35), "glow")
        return
    s.rod((0.01 - d, 0, 0.05), (0, 0, 0.13), 0.014, "metal")
    if s.rustic:
        _lantern(s.at(z=0.12), 0.09, 0.26)
    else:
        s.turned([(0.05 if s.period else 0.08, 0.13), (w - 0.015, 0.32)], "glow", 6)


def _stem(s: Joiner) -> None:
    things.vessel(s, [(0.16, 0), (0.018, 0.05), (0.018, 1.3)], "dark" if s.modern else "metal", 5)


def _candles(s: Joiner) -> None:
    s.slab(0.012, 0.15, (1.24, 1.26), "metal")
    things.row(s.at(z=1.25), 0.21, 3, things.candle)


@furniture
def candle_stand(s: Joiner, _d: float, _w: float) -> None:
    _stem(s)
    _candles(s)


@furniture
def floor_lamp(s: Joiner, d: float, _w: float) -> None:
    _stem(s)
    if s.rustic:
        _candles(s)
    elif s.future:
        s.turned([(0.04, 0.7), (0.04, 1.58)], "glow", 6)
    else:
        s.turned([(d, 1.28), (0.1 if s.period else 0.16, 1.58)], "glow", 8)

"""Hearths and stoves."""

from . import things
from .joiner import Joiner, furniture
from .things import circle, flame


def _fire(s: Joiner, w: float) -> None:
    for x, yaw in ((-0.05, 12), (0.06, -10)):
        s.at(x, z=0.045, yaw=yaw).rod((0, -w, 0), (0, w, 0), 0.05, "dark" if s.future else "wood", 5)
    for y, height in ((-0.55 * w, 0.24), (0, 0.42), (0.5 * w, 0.3)):
        flame(s.at(y=y, z=0.07), 0.11, height)


@furniture
def fireplace(s: Joiner, d: float, w: float) -> None:
    surround, front = s.by_set("masonry", "white", "stone", "metal"), d - 0.14
    s.slab(d, w, (0, 0.05), "dark" if s.period else "stone")
    for side in (-1, 1):
        s.slab((-d, front), (side * (w - 0.06), side * (w - 0.3)), (0.05, 0.88), surround)
    s.slab((-d, front), w - 0.06, (0.88, 1.14), surround)
    s.slab((-d, front + 0.07), w, (1.14, 1.21), "wood")
    s.patch(0.03 - d, w - 0.3, (0.05, 0.88), "dark")
    _fire(s.at(-0.04, z=0.05), 0.28)
    things.row(s.at(z=1.21), w, 3, things.cup if s.powered else things.candle, things.jar, x=front - 0.01)


@furniture
def chimney_breast(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0, 1), "masonry" if s.rustic else "white", "xXyYZ")


@furniture
def stove(s: Joiner, d: float, w: float) -> None:
    s.legs(d - 0.05, w - 0.05, 0.16, material="dark")
    s.cushion(d - 0.03, w - 0.03, (0.16, 0.78), "dark")
    s.patch(d - 0.027, 0.17, (0.27, 0.63), "metal")
    s.patch(d - 0.024, 0.13, (0.31, 0.59), "fire")
    things.vessel(s, [(0.1, 0.78), (0.08, 1.0)], "dark", 8)


@furniture
def stovepipe(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(d, 0), (d, 1)], "dark", 8)


@furniture
def fire_pit(s: Joiner, d: float, w: float) -> None:
    s.tub(circle(4) * (d, w) * 2**0.5, [(1, 0), (0.96, 0.22), (0.78, 0.22), (0.75, 0.1)], "masonry")
    s.sheet(0.74 * d, 0.74 * w, 0.105, "dark")
    _fire(s.at(z=0.105, scale=1.3), 0.34)
    s.rods([(0, 0.1 - w, 0.2), (0, 0.1 - w, 1.26), (0, w - 0.1, 1.26), (0, w - 0.1, 0.2)], 0.025, "dark")
    s.rod((0, 0, 1.26), (0, 0, 0.9), 0.01, "dark")
    s.turned([(0.1, 0.68), (0.2, 0.78), (0.17, 0.93)], "dark", 8)


@furniture
def brazier(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.2, 0), (0.04, 0.1), (0.05, 0.68), (d, 0.85)], "metal", 7)
    for x, y in 0.07 * circle(3):
        flame(s.at(x, y, 0.85), 0.11, 0.25 + x)

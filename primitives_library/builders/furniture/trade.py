"""The furniture of shops, bars and galleries. The public stands on a counter's +x side."""

from functools import partial

from ....engine.looks.materials.furniture import DYES
from . import things
from .joiner import Joiner, furniture, middles, parts
from .kitchens import tap
from .stores import cask
from .things import circle


def _counter(s: Joiner, d: float, w: float, height: float) -> Joiner:
    top = s.carcass((-d, d - 0.06), w - 0.01, height - 0.05)
    s.fronts(d - 0.06, w - 0.04, (0.12, height - 0.12), round(w / 0.3), material="cloth" if s.powered else "wood")
    top.slab(d, w, (0, 0.05), "dark" if s.powered else "wood")
    return top.at(z=0.05)


@furniture
def bar_counter(s: Joiner, d: float, w: float) -> None:
    top = _counter(s, d, w, 1.06)
    for y in (0.45, 0.6, 0.75):
        tap(top.at(-0.05, y, yaw=180), 0.22)
        top.at(-0.05, y).slab(0.014, 0.014, (0.22, 0.34), "dark", "xXyYZ")
    things.row(top.at(y=-0.3), 0.55, 3, things.tankard, things.bottle, x=0.12)


@furniture
def back_bar(s: Joiner, d: float, w: float) -> None:
    s.carcass(d, w, 0.92)
    s.fronts(d, w - 0.03, (0.1, 0.86), 4)
    for number, shelf in enumerate(s.shelving((-d, 0.08), w - 0.02, (0.92, 2.08), 3)):
        things.row(shelf, w - 0.08, 8, things.cup if number == 0 else things.bottle, x=-0.02)
    s.patch(0.02 - d, w - 0.06, (0.96, 2.04), "dark" if s.rustic else "glow" if s.future else "pane")


@furniture
def kegs(s: Joiner, d: float, w: float) -> None:
    for x in (-0.18, 0.14):
        s.slab((x, x + 0.06), w, (0, 0.16), "wood")
    for y, z in ((-0.28, 0.4), (0.28, 0.4), (0, 0.87)):
        cask(s.at(-d, y, z, pitch=-90), 0.28, 0.58)
        s.at(0.58 - d, y, z - 0.12).slab((0, 0.06), 0.015, (-0.04, 0.02), "metal")


@furniture
def shop_counter(s: Joiner, d: float, w: float) -> None:
    top = _counter(s, d, w, 0.92)
    till = top.at(y=w - 0.28)
    if s.rustic:
        till.slab(0.012, 0.012, (0, 0.34), "metal")
        till.slab(0.01, 0.17, (0.32, 0.335), "metal")
        for y in (-0.16, 0.16):
            till.at(y=y).turned([(0.04, 0.08), (0.09, 0.11)], "yellow", 6)
            till.rod((0, y, 0.11), (0, y, 0.32), 0.006, "metal", 3)
    else:
        till.profile([(-0.18, 0), (0.15, 0), (0.15, 0.24), (0.02, 0.24), (-0.18, 0.08)], 0.17, "metal")
        till.slab((0.07, 0.12), 0.11, (0.24, 0.35), "dark")
        till.patch(0.123, 0.09, (0.26, 0.33), "screen" if s.powered else "white")
    things.row(top.at(y=-0.25), 0.4, 3, things.jar, things.packet, things.fruit_bowl)


def _wares(shelf: Joiner, x: float, w: float, number: int) -> None:
    """Like goods side by side, over a price ticket."""
    dye = DYES[(number + 2 * shelf.other) % len(DYES)]
    if not shelf.fine:
        shelf.patch(x, w, (0, 0.22), dye)
        return
    goods = (things.packet, things.jar, things.packet, things.bottle)[number % 4]
    things.row(shelf, w, round(w / 0.1), partial(goods, material=dye), x=x - 0.11)
    for y in middles(w, 2):
        shelf.patch(x + 0.002, (y - 0.05, y + 0.05), (-0.038, 0.012), "white")


@furniture
def shop_shelves(s: Joiner, d: float, w: float) -> None:
    for number, shelf in enumerate(s.shelving((-d, d - 0.005), w, (0, 1.76), 4, "white" if s.modern else "wood")):
        _wares(shelf, d - 0.006, w - 0.05, number)
    s.slab((d - 0.05, d - 0.01), w, (1.76, 1.98), "cloth")
    for y in parts(w - 0.2, 3, 0.03):
        s.patch(d - 0.007, y, (1.84, 1.9), "white")


@furniture
def shop_island(s: Joiner, d: float, w: float) -> None:
    material = "white" if s.modern else "wood"
    s.slab(0.02, w, (0, 1.22), material)
    for turn, side in enumerate((s, s.at(yaw=180))):
        for number, (reach, z) in enumerate(((d - 0.005, 0.2), (d - 0.05, 0.56), (d - 0.1, 0.92))):
            side.slab((0.02, reach), w - 0.003, (z - 0.04 if number else 0, z), material, "XyYZ")
            _wares(side.at(z=z), reach, w - 0.05, number + 2 * turn * (number < 1))


@furniture
def produce_stand(s: Joiner, d: float, w: float) -> None:
    s.slab(d - 0.04, w - 0.02, (0, 0.62), "wood")
    tray = s.at(z=0.74, pitch=-18)
    s.profile([(0.04 - d, 0.62), (d - 0.04, 0.62), (0.04 - d, 0.83)], w - 0.02, "wood")
    for y, dye in zip(parts(w, 3, 0.01), ("red", "green", "yellow"), strict=True):
        tray.slab((-d, d - 0.03), y, (0, 0.07), "wood" if s.fine else dye)
        for x in middles(d - 0.05, 3) * s.fine:
            for across in middles(y, 2):
                things.vessel(tray.at(x - 0.01, across, 0.07), [(0.095, 0), (0.085, 0.06), (0.03, 0.11)], dye, 5)
        s.patch(d - 0.037, (y[0] + 0.1, y[1] - 0.1), (0.44, 0.56), "white")


@furniture
def display_case(s: Joiner, d: float, w: float) -> None:
    top = s.carcass(d, w, 0.9, lid="cloth")
    s.patch(d - 0.027, 0.15, (0.65, 0.78), "white")
    for x, y in circle(4) * (d - 0.02, w - 0.02) * 2**0.5:
        top.at(x, y).slab(0.012, 0.012, (0, 0.56), "metal", "xXyY")
    top.slab(d, w, (0.56, 0.58), "pane")
    things.jar(top.at(y=-0.22, scale=2.2), "red")
    things.vessel(top.at(y=0.25), [(0.09, 0), (0.02, 0.04), (0.02, 0.14), (0.12, 0.3)], "yellow")


def figure(s: Joiner, material: str) -> None:
    """Head and shoulders, 0.62 m high."""
    s.tub(circle(8) * (0.55, 1), [(0.12, 0), (0.22, 0.2), (0.2, 0.28), (0.07, 0.33), (0.07, 0.38)], material)
    things.vessel(s.at(0.01), [(0.05, 0.35), (0.095, 0.44), (0.1, 0.54), (0.05, 0.62)], material, 8)
    s.profile([(0.09, 0.45), (0.13, 0.45), (0.09, 0.52)], 0.014, material)


@furniture
def bust(s: Joiner, d: float, w: float) -> None:
    for z in (0, 1.02):
        s.slab(d - 0.02, w - 0.02, (z, z + 0.08), "stone")
    s.slab(d - 0.07, w - 0.07, (0.08, 1.02), "stone")
    figure(s.at(z=1.1), "white")

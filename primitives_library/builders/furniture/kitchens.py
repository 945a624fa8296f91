"""A kitchen's units, which stand in a row."""

from . import things
from .joiner import Joiner, furniture, middles
from .things import circle

_TOP = 0.88


def _paint(s: Joiner) -> str:
    return s.by_set("wood", "white", "white", "wood")


def _unit(s: Joiner, d: float, w: float) -> Joiner:
    top = s.carcass(d, w, _TOP, _paint(s), s.by_set("stone", "wood", "wood", "metal"))
    s.fronts(d, w - 0.02, (0.1, 0.66), 2, material=_paint(s))
    s.fronts(d, w - 0.02, (0.67, 0.83), material=_paint(s))
    if not s.rustic:
        top.slab((-d, 0.015 - d), w, (0, 0.14), "pane", "XyYZ")
    return top


def tap(s: Joiner, high: float = 0.26) -> None:
    s.rods([(0, 0, 0), (0, 0, high), (0.14, 0, high), (0.14, 0, high - 0.06)], 0.016, "metal")


@furniture
def counter(s: Joiner, d: float, w: float) -> None:
    top = _unit(s, d, w)
    (things.fruit_bowl if s.other else things.loaf)(top.at(0.1, -0.1))
    things.row(top.at(y=0.12), 0.19, 2, things.jar, things.bottle, x=0.14 - d)


@furniture
def sink(s: Joiner, d: float, w: float) -> None:
    top = _unit(s, d, w)
    bowl = circle(4) * (0.28, 0.37)
    top.at(0.04, -0.12).tub(
        bowl,
        [(1, 0), (1, 0.1 - 0.08 * s.powered), (0.88, 0.1 - 0.08 * s.powered), (0.8, 0.002)],
        s.by_set("wood", "white", "metal", "white"),
    )
    top.at(0.04, -0.12).sheet(0.16, 0.21, 0.006, "pane")
    tap(top.at(0.08 - d, -0.12))
    things.vessel(top.at(0.05, w - 0.14), [(0.09, 0), (0.11, 0.07)], "white", 7)


@furniture
def cooker(s: Joiner, d: float, w: float) -> None:
    top = s.carcass(d, w, _TOP, s.by_set("masonry", "dark", "metal", "wood"), "dark")
    front = d - 0.026
    s.patch(front, w - 0.09, (0.18, 0.62), "metal" if s.period else "dark")
    if s.rustic:
        s.flat(
            front + 0.003,
            [(-0.2, 0.2), (0.2, 0.2), (0.12, 0.42), (0.05, 0.33), (-0.02, 0.52), (-0.1, 0.34), (-0.15, 0.4)],
            "fire",
        )
    else:
        s.patch(front + 0.003, w - 0.16, (0.28, 0.5), "glow" if s.future else "fire")
        s.slab((front, d), w - 0.1, (0.63, 0.655), "metal" if s.period else "white")
        for y in middles(w - 0.08, 4):
            s.at(y=y, z=0.76).flat(front, 0.028 * circle(6), "metal" if s.period else "dark")
    for x, y in 0.21 * circle(4):
        top.at(x, y * 1.2).lying(0.003).flat(0, 0.1 * circle(7), "glow" if s.future else "stone")
    things.pot(top.at(-0.13, 0.17, 0.004))
    pan = top.at(0.12, -0.17, 0.004)
    things.vessel(pan, [(0.09, 0), (0.12, 0.09)], "red", 7)
    pan.slab(0.012, (0.1, 0.3), (0.07, 0.085), "metal")


@furniture
def cooker_hood(s: Joiner, d: float, w: float) -> None:
    material = s.by_set("masonry", "metal", "metal", "wood")
    s.slab(d, w, (0, 0.08), "wood" if s.rustic else material)
    s.hood(-d, ((d - 0.01, w - 0.01, 0.08), (0, 0.15, 0.36), (0, 0.15, 0.7)), material)


@furniture
def fridge(s: Joiner, d: float, w: float) -> None:
    s.carcass(d, w, 1.8, "white")
    for z in ((0.1, 0.68), (0.68, 1.76)):
        s.fronts(d, w - 0.005, z, material="white")
    s.patch(d - 0.012, (-0.18, 0), (1.3, 1.52), "screen" if s.future else "yellow")


@furniture
def wall_cupboard(s: Joiner, d: float, w: float) -> None:
    if s.rustic:
        for shelf in s.shelving((-d, d - 0.1), w, (0, 0.68), 2):
            things.row(shelf, w - 0.04, 3, things.standing_plate, things.jar, x=-0.05)
    else:
        s.slab((-d, d - 0.03), w, (0, 0.68), _paint(s))
        s.fronts(d, w - 0.01, (0.01, 0.67), 2, material=_paint(s))


@furniture
def pot_rack(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.03 - d), w, (0.55, 0.61), "metal" if s.powered else "wood")
    for y, radius, material in zip(middles(w - 0.02, 3), (0.125, 0.095, 0.115), ("dark", "red", "metal"), strict=True):
        s.patch(0.035 - d, (y - 0.012, y + 0.012), (0.3, 0.58), material)
        s.at(0.01 - d, y, 0.33 - radius, pitch=-90).tub(circle(8), [(radius, 0), (radius * 0.85, 0.07)], material)


@furniture
def work_table(s: Joiner, d: float, w: float) -> None:
    top = s.table(d, w, 0.84, thick=0.08)
    things.loaf(top.at(0.12, -0.25))
    things.fruit_bowl(top.at(-0.1, 0.05))
    things.pot(top.at(0.1, 0.34))
    things.bottle(top.at(-0.2, -0.35))

"""Rugs, pictures, curtains, plants and coats."""

import numpy as np

from ....engine.catalogue.furniture import WALL_GAP
from ....engine.looks.variants import Variant
from . import things
from .joiner import Joiner, furniture, middles, parts, pile
from .things import circle

_CASING = 0.025  # of a window


def _carpet(s: Joiner, d: float, w: float) -> None:
    ground, border = s.by_set(("accent", "yellow"), ("red", "yellow"), ("white", "stone"), ("dark", "cloth"))
    s.sheet(d, w, pile(1 / 4), ground)
    if s.rustic or s.modern:
        for y in middles(w, 5) if w > d else (-0.7 * w, 0.7 * w):
            s.sheet(d, (y - 0.03, y + 0.03), pile(1 / 2), border)
        return
    s.sheet(d - 0.08, w - 0.08, pile(1 / 2), border)
    s.sheet(d - 0.13, w - 0.13, pile(0.75), "blue" if s.other else ground)
    if s.period:
        s.lying(pile(1)).flat(0, np.array([(0.55, 0), (0, 0.55), (-0.55, 0), (0, -0.55)]) * (w, d), border)


@furniture
def rug(s: Joiner, d: float, w: float) -> None:
    _carpet(s, d, w)


@furniture
def mat(s: Joiner, d: float, w: float) -> None:
    s.sheet(d, w, pile(1 / 2), "white")
    s.sheet(d - 0.05, w - 0.05, pile(1), "cloth")


@furniture
def runner(s: Joiner, d: float, w: float) -> None:
    s.sheet(d, w, pile(1 / 2), "dark" if s.powered else "yellow")
    s.sheet(d, w - 0.06, pile(1), "cloth" if s.powered else "red")


def _frame(s: Joiner, d: float, w: float, height: float, ground: str) -> Joiner:
    """Returns a frame at the middle of what it holds."""
    s.slab((-d, d - 0.012), w, (0, height), s.by_set("wood", "metal", "dark", "metal"), "XyYzZ")
    rim = 0.02 if s.powered else 0.055
    s.patch(d - 0.01, w - rim, (rim, height - rim), ground)
    return s.at(d - 0.008, z=height / 2)


def _ship(canvas: Joiner) -> None:
    canvas.patch(0, 0.32, (-0.235, -0.1), "blue")
    canvas.flat(0.002, [(-0.14, -0.14), (0.12, -0.14), (0.19, -0.06), (-0.17, -0.07)], "dark")
    for y, high in ((-0.13, 0.13), (0.0, 0.19)):
        canvas.flat(0, [(y, -0.05), (y + 0.13, -0.05), (y + 0.1, high - 0.05), (y + 0.02, high)], "white")


def _still_life(canvas: Joiner) -> None:
    canvas.patch(0, 0.32, (-0.235, -0.15), "red")
    canvas.flat(0.002, [(-0.04, -0.18), (0.04, -0.18), (0.07, -0.08), (0.03, 0), (-0.03, 0), (-0.07, -0.08)], "white")
    for y, z, dye in ((-0.1, 0.06, "yellow"), (0, 0.14, "red"), (0.1, 0.07, "yellow"), (0.2, -0.15, "green")):
        canvas.at(y=y, z=z).flat(0.002, 0.055 * circle(6), dye)


@furniture
def picture(s: Joiner, d: float, w: float) -> None:
    canvas = _frame(s, d, w, 0.58, s.by_set(*["dark" if s.other else "pane"] * 2, "white", "dark"))
    if Variant.SHIFTED in s.spec.variant and not s.future:
        (_still_life if s.other else _ship)(canvas)
    elif s.powered:
        canvas.at(y=-0.1 + 0.2 * s.other).flat(0, 0.17 * circle(10), "screen" if s.future else "accent")
        canvas.patch(0.002, (-0.05, 0.27), (-0.15, -0.13 if s.future else 0.02), "glow" if s.future else "cloth")
    elif s.other:
        canvas.flat(0, [(-0.2, -0.235), (0.2, -0.235), (0.14, -0.06), (0, -0.02), (-0.14, -0.06)], "red")
        canvas.at(z=0.06).flat(0.002, circle(8) * (0.075, 0.1), "yellow")
    else:
        canvas.flat(0, [(-0.32, -0.235), (0.32, -0.235), (0.32, 0), (0.12, 0.12), (-0.1, -0.04), (-0.32, 0.05)], "blue")
        canvas.flat(0.002, [(-0.32, -0.235), (0.32, -0.235), (0.32, -0.12), (-0.12, -0.05), (-0.32, -0.1)], "green")
        canvas.at(y=-0.17, z=0.14).flat(0, 0.045 * circle(6), "yellow")


@furniture
def mirror(s: Joiner, d: float, w: float) -> None:
    _frame(s, d, w, 0.72, "pane").flat(0, [(-0.15, -0.05), (-0.15, -0.12), (0.15, 0.16), (0.15, 0.23)], "white")


@furniture
def tapestry(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (1.26, 1.3), "metal")
    for x, inset, material in ((0, 0.04, "yellow"), (0.003, 0.08, "cloth")):
        s.flat(
            x,
            [
                (inset - w, 1.26),
                (w - inset, 1.26),
                (w - inset, 0.2 + inset),
                (0, 1.2 * inset - 0.04),
                (inset - w, 0.2 + inset),
            ],
            material,
        )
    s.at(z=0.75, roll=45).patch(0.006, 0.15, (-0.15, 0.15), "glow" if s.future else "yellow")


def _brackets(s: Joiner, d: float, w: float, z: float) -> None:
    """Back to the wall, which it hangs clear of."""
    for y in (0.02 - w, w - 0.04):
        s.slab((_CASING - d - WALL_GAP, -d), (y, y + 0.02), (z, z + 0.03), "metal", "yYz")


@furniture
def curtains(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, d), w, (1.45, 1.5), "metal" if s.modern else "wood")
    _brackets(s, d, w, 1.46)
    waist = 0.95 if s.modern else 0.55
    for side in (-1, 1):
        pleats = [(-0.02, 0), (0.03, 0.2), (-0.005, 0.4), (0.03, 0.6), (-0.005, 0.8), (0.03, 1), (-0.03, 1)]
        rings = [
            [(x, side * (w - 0.01 - 0.36 * by * share), z) for x, share in pleats]
            for by, z in ((waist + 0.1, 0), (waist, 0.5), (1, 1.45))
        ]
        s.loft(np.array(rings)[:: 2 if s.modern else 1], "cloth")


@furniture
def blind(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0.25, 0.32), "metal" if s.future else "white")
    _brackets(s, d, w, 0.27)
    for z in parts((0, 0.25), 2, 0.004):
        s.slab(0.008, w - 0.02, z, "white" if s.powered else "cloth")


def foliage(s: Joiner, reach: float, height: float, leaves: int) -> None:
    for number in range(leaves):
        share = 0.55 + 0.45 * (number % 3) / 2
        out = reach * (1.45 - share)
        length = float(np.hypot(out, height * share))
        leaf = s.at(yaw=137 * number).at(pitch=-float(np.degrees(np.arctan2(out, height * share))))
        outline = np.array([(0, 0), (0.28 * reach, 0.65 * length), (0, length), (-0.28 * reach, 0.65 * length)])
        for side in (leaf.at(0.001), leaf.at(-0.001, yaw=180)):
            side.flat(0, outline, "green")


@furniture
def potted_plant(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.12, 0), (0.17, 0.34)], s.by_set("red", "blue", "white", "metal"), 7)
    s.lying(0.342).flat(0, 0.14 * circle(7), "dark")
    foliage(s.at(z=0.32), d, 0.85, 12)


def _coat(s: Joiner, material: str) -> None:
    """It hangs from the origin."""
    s.tub(circle(6) * (0.3, 1), [(0.17, -0.85), (0.15, -0.3), (0.17, -0.12), (0.03, 0)], material)


@furniture
def coat_stand(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(d - 0.04, 0), (0.025, 0.07), (0.025, 1.75)], "metal" if s.powered else "wood", 5)
    for yaw, material in ((20, "cloth"), (140, "accent"), (260, "")):
        arm = s.at(yaw=yaw)
        arm.rod((0, 0, 1.5), (0.14, 0, 1.66), 0.012, "metal", 3)
        if material:
            _coat(arm.at(0.12, z=1.62), material)
    s.turned([(0.16, 1.7), (0.085, 1.72), (0.075, 1.81)], "dark", 7)


@furniture
def coat_hooks(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.025 - d), w, (0.85, 0.94), "wood")
    for y, material in zip(middles(w - 0.02, 3), ("cloth", "", "accent"), strict=True):
        s.slab((0.025 - d, 0.02), (y - 0.01, y + 0.01), (0.88, 0.9), "metal")
        if material:
            _coat(s.at(y=y * 0.9, z=0.88), material)


@furniture
def tall_clock(s: Joiner, d: float, w: float) -> None:
    s.carcass(d, w, 0.45)
    s.slab((-d, d - 0.05), w - 0.06, (0.45, 1.52), "wood")
    s.plate([(-w, 1.52), (w, 1.52), (w, 1.95), (0, 2.05), (-w, 1.95)], (-d, d - 0.01), "wood")
    s.patch(d - 0.047, 0.1, (0.58, 1.42), "dark")
    s.patch(d - 0.045, 0.008, (0.8, 1.42), "yellow")
    s.at(z=0.78).flat(d - 0.043, 0.065 * circle(8), "yellow")
    dial = s.at(d - 0.007, z=1.74)
    dial.flat(0, 0.17 * circle(12), "white")
    for roll, length in ((50, 0.09), (-60, 0.14)):
        dial.at(roll=roll).patch(0.003, 0.008, (0, length), "dark")

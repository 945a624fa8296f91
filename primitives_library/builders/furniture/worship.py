"""The furniture of naves and tombs, and a theatre's stage."""

import numpy as np

from . import things
from .joiner import Joiner, furniture, middles, parts, pile
from .things import circle
from .trade import figure


def _arch(w: float, foot: float, top: float) -> list[tuple[float, float]]:
    """A pointed one."""
    side = [(w, foot), (w, top - 1.3 * w), (0.85 * w, top - 0.75 * w), (0.5 * w, top - 0.3 * w)]
    return [*side, (0, top), *((-y, z) for y, z in side[::-1])]


@furniture
def altar(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0, 0.14), "stone")
    for depth, width, top in ((d, w, 0.14), (0.24, w - 0.15, 1.06), (0.21 - d, w - 0.15, 2.24)):
        s.block((-d, depth), width, (0, top))
    s.slab((0.12 - d, 0.2), w - 0.2, (0.14, 1.0), "stone")
    s.slab((0.1 - d, 0.24), w - 0.15, (0.86, 1.06), "white")
    s.patch(0.244, 0.22, (0.35, 1.06), "red")
    s.plate([(0.15 - w, 0.14), (w - 0.15, 0.14), (w - 0.15, 1.7), (0, 2.24), (0.15 - w, 1.7)], (-d, 0.1 - d), "wood")
    s.flat(0.103 - d, _arch(0.42, 1.06, 2.08), "blue")
    s.slab((0.16 - d, 0.21 - d), 0.035, (1.06, 1.92), "yellow")
    s.slab((0.165 - d, 0.205 - d), 0.24, (1.6, 1.67), "yellow")
    for y in (-0.6, -0.42, 0.42, 0.6):
        things.candle(s.at(-0.2, y, 1.06, scale=1.5))
    things.open_book(s.at(0.06, z=1.06))


@furniture
def lectern(s: Joiner, d: float, w: float) -> None:
    """Its reader faces +x."""
    things.vessel(s, [(0.22, 0), (0.07, 0.12), (0.06, 1.05)], "wood")
    top = s.at(z=1.08, pitch=22)
    top.slab(d - 0.04, w, (-0.02, 0.02), "wood")
    things.open_book(top.at(z=0.02))
    s.slab((d - 0.04, d - 0.03), 0.14, (0.72, 1.15), "red")


@furniture
def mihrab(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0), w, (0, 2.18), "white")
    s.slab((-d, 0.08), w, (2.18, 2.3), "yellow")
    s.patch(0.003, w - 0.08, (0, 2.1), "blue")
    for number, (material, inset) in enumerate((("yellow", 0), ("white", 0.05), ("green", 0.12), ("dark", 0.3))):
        s.flat(0.006 + 0.003 * number, _arch(0.55 - inset, 0, 1.85 - 1.3 * inset), material)
    for y in middles(w - 0.1, 7):
        s.at(y=y, z=1.98, roll=45).patch(0.006, 0.055, (-0.055, 0.055), "yellow")
    for y in (-0.64, 0.64):
        things.vessel(s.at(0.07, y), [(0.08, 0), (0.05, 0.15), (0.05, 1.1), (0.08, 1.22)], "white")


@furniture
def minbar(s: Joiner, d: float, w: float) -> None:
    for number, x in enumerate(parts((d - 0.05, 0.55 - d), 5)):
        s.slab((x[0], x[1]), w - 0.05, (0, 0.2 * (5 - number)), "green", "XZ")
    s.slab((-d, 0.55 - d), w - 0.05, (0, 1.1), "wood")
    for side in (-1, 1):
        s.profile([(-d, 0), (d, 0), (d, 0.75), (0.55 - d, 1.6), (-d, 1.6)], (side * w, side * (w - 0.05)), "wood")
        for post in (-d, 0.5 - d):
            s.slab((post, post + 0.05), (side * w, side * (w - 0.05)), (1.6, 1.95), "wood")
    s.tapered((-d, 0.6 - d), w, (1.95, 2.3), (0, 0.29), "yellow")


@furniture
def prayer_carpet(s: Joiner, d: float, w: float) -> None:
    """Its niches point to +x."""
    s.sheet(d, w, pile(1 / 3), "red")
    for y in middles(w, 3):
        for share, inset, material in ((2 / 3, 0, "yellow"), (1, 0.04, "green")):
            s.at(y=y, yaw=180).lying(pile(share)).flat(
                0, _arch(0.29 - inset, 0.06 + inset - d, d - 0.05 - 1.5 * inset), material
            )


@furniture
def idol(s: Joiner, d: float, w: float) -> None:
    """A seated figure, with offerings."""
    s.slab(d, w, (0, 0.15), "stone")
    s.slab((-d, 0.3), w - 0.1, (0.15, 0.7), "red" if s.manner == "eastern" else "stone")
    s.at(0.04 - d, z=1.72).disc(0.5, (0, 0.04), "red", 12)
    seat = s.at(-0.2, z=0.7)
    seat.tub(circle(8) * (0.7, 1), [(0.5, 0), (0.58, 0.1), (0.45, 0.24), (0.25, 0.3), (0.26, 0.5)], "yellow")
    figure(seat.at(-0.04, z=0.32, scale=1.6), "yellow")
    for side in (-1, 1):
        seat.rods([(-0.04, side * 0.31, 0.72), (0.05, side * 0.4, 0.4), (0.28, side * 0.05, 0.3)], 0.075, "yellow", 5)
    things.row(s.at(z=0.15), w - 0.05, 3, lambda at: things.candle(at.at(scale=1.8)), things.fruit_bowl, x=d - 0.17)


@furniture
def sarcophagus(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0, 0.14), "stone")
    s.slab(d - 0.08, w - 0.08, (0.14, 0.72), "stone")
    s.cushion(d - 0.02, w - 0.02, (0.72, 0.86), "stone", 0.06)
    effigy = s.at(0.75, z=0.94, pitch=90)
    effigy.tub(circle(6) * (0.55, 1), [(0, 0), (0.14, 0), (0.2, 0.8), (0.22, 1.15)], "white")
    figure(effigy.at(z=0.95), "white")


@furniture
def stage(s: Joiner, d: float, w: float) -> None:
    _stage(s, d, w)


@furniture
def great_stage(s: Joiner, d: float, w: float) -> None:
    _stage(s.at(scale=1.8), d / 1.8, w / 1.8)


def _stage(s: Joiner, d: float, w: float) -> None:
    s.block(d, w, (0, 0.6), "wood", solid=True)
    s.slab((-d, 0.04 - d), w, (0.6, 3.05), "blue")
    s.flat(0.043 - d, [(-w, 0.6), (w, 0.6), (w, 1.5), (0.9, 1.2), (-0.4, 1.8), (-w, 1.1)], "green")
    s.at(y=0.8, z=2.15).flat(0.043 - d, 0.25 * circle(10), "glow")
    s.slab((d - 0.45, d - 0.2), w, (2.65, 3.05), "red")
    s.slab((d - 0.47, d - 0.17), w, (3.0, 3.1), "yellow")
    for side in (-1, 1):
        for number, y in enumerate(parts((w - 0.8, w), 4)):
            x = d - 0.4 + 0.06 * (number % 2)
            s.plate(
                np.array(
                    [
                        (y[0] + 0.1 * (3 - number), 0.6),
                        (y[1] + 0.1 * max(2 - number, 0), 0.6),
                        (y[1], 2.65),
                        (y[0], 2.65),
                    ]
                )
                * (side, 1),
                (x, x + 0.08),
                "red",
            )
    for across in middles(w - 0.4, 6):
        s.slab((d - 0.1, d - 0.03), (across - 0.05, across + 0.05), (0.6, 0.67), "glow")

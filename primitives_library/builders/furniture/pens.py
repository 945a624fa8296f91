"""The furniture of cells and stables."""

import numpy as np

from .joiner import Joiner, furniture, middles, parts, pile
from .things import circle


def _straw(s: Joiner, d: float, w: float) -> None:
    ragged = np.array([[s.luck.uniform(0.65, 0.9)] for _ in range(14)])
    s.lying(pile(1 / 2)).flat(0, circle(14) * ragged * (w, d), "straw")
    for x, y in circle(12) * 0.75 * s.fine:
        s.at(x * d, y * w, yaw=s.luck.uniform(0, 180)).sheet(0.1, 0.008, pile(1), "straw")


@furniture
def cell_bars(s: Joiner, d: float, w: float) -> None:
    """They stand out from a wall."""
    for z in (0, 1.05, 2.14):
        s.slab(d, w - 0.015, (z, z + 0.06), "dark")
    for x in middles(d + 0.05, 9):
        s.slab((x - 0.016, x + 0.016), 0.016, (0.06, 2.14), "glow" if s.future else "dark", "xXyY")


@furniture
def shackles(s: Joiner, d: float, w: float) -> None:
    for y, links in ((0.1 - w, 5), (w - 0.1, 4)):
        s.slab((-d, 0.03 - d), (y - 0.06, y + 0.06), (0.68, 0.8), "dark")
        for link in range(links):
            s.at(0, y, 0.7 - 0.11 * link, roll=45).slab(0.012, 0.04, (-0.04, 0.04), "dark", "XyYzZ")
        s.at(y=y, z=0.67 - 0.11 * links).ring((0.05, 0.075), (-0.03, 0.02), "dark", 8)


@furniture
def horse_stall(s: Joiner, d: float, w: float) -> None:
    """Open at the front, with a rack of hay."""
    for side in (-1, 1):
        y = side * (w - 0.04)
        for z in parts((0, 1.15), 4 if s.fine else 1, 0.012):
            s.slab(d - 0.02, (y - 0.02, y + 0.02), z, "wood")
        s.slab((d - 0.09, d), (y - 0.04, y + 0.04), (0, 1.72), "wood")
        s.slab((-d, d - 0.09), (y - 0.025, y + 0.025), (1.56, 1.62), "wood")
        for x in middles(d - 0.05, 7):
            s.slab((x - 0.012, x + 0.012), (y - 0.012, y + 0.012), (1.13, 1.56), "dark", "xXyY")
        s.block(d, (y - 0.04, y + 0.04), (0, 1.6))
    s.profile([(-d, 0.95), (0.08 - d, 0.95), (0.4 - d, 1.5), (0.25 - d, 1.68), (-d, 1.7)], 0.45, "straw")
    for y in middles(0.54, 6):
        s.rod((0.09 - d, y, 0.93), (0.43 - d, y, 1.52), 0.016, "dark", 3)
    s.slab((0.41 - d, 0.45 - d), w - 0.06, (1.5, 1.54), "wood")
    s.tapered((-d, 0.9 - d), w - 0.08, (0, 0.16), (0, 0.2), "straw")
    _straw(s, d, w - 0.06)


@furniture
def trough(s: Joiner, d: float, w: float) -> None:
    s.tub(
        circle(4) * (d, w) * 2**0.5, [(0.85, 0), (1, 0.52), (0.88, 0.52), (0.85, 0.4)], "metal" if s.powered else "wood"
    )
    s.sheet(0.86 * d, 0.86 * w, 0.44, "pane")


@furniture
def hay_stack(s: Joiner, d: float, w: float) -> None:
    for bale, length in ((s, w), (s.at(y=0.05, z=0.48, yaw=4), w - 0.1)):
        bale.cushion(d - 0.04, length, (0, 0.48), "straw")
        for y in (-length / 2, length / 2) * s.fine:
            bale.slab(d - 0.035, (y - 0.01, y + 0.01), (0, 0.485), "wood", "xXZ")


@furniture
def saddle_rack(s: Joiner, d: float, w: float) -> None:
    s.legs(0.2, w - 0.03, 0.85, 0.06, "wood")

    def draped(r: float, foot: float, top: float) -> list[tuple[float, float]]:
        return [(-r, foot), (r, foot), (0.8 * r, top - 0.1), (0.3 * r, top), (-0.3 * r, top), (-0.8 * r, top - 0.1)]

    s.profile(draped(0.25, 0.62, 0.98), w - 0.02, "red")
    s.profile(draped(d - 0.02, 0.7, 1.02), 0.2, "dark")
    s.plate([(-0.32, 0.98), (0.3, 0.98), (0.3, 1.17), (0.2, 1.06), (-0.12, 1.04), (-0.32, 1.16)], (-0.12, 0.12), "dark")
    s.patch(d - 0.015, 0.015, (0.5, 0.72), "dark")
    s.at(z=0.45).ring((0.04, 0.06), (d - 0.03, d - 0.01), "stone", 6)


@furniture
def harness(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.03 - d), w, (0.74, 0.83), "wood")
    s.stroke(np.vstack([circle(8), circle(8)[:1]]) * (0.15, 0.27) + (-0.22, 0.5), 0.07, (0.03 - d, d), "dark")
    s.stroke([(0.08, 0.77), (0.03, 0.3), (0.08, 0.04), (0.14, 0.3), (0.09, 0.77)], 0.018, (0.03 - d, 0.04 - d), "red")
    shoe = [(0.27, 0.72), (0.24, 0.6), (0.28, 0.52), (0.35, 0.52), (0.39, 0.6), (0.36, 0.72)]
    s.stroke(shoe, 0.035, (-d, 0.02 - d), "stone")


@furniture
def loose_straw(s: Joiner, d: float, w: float) -> None:
    _straw(s, d, w)

"""Furniture with doors and drawers."""

from . import things
from .joiner import Joiner, furniture, parts


@furniture
def wardrobe(s: Joiner, d: float, w: float) -> None:
    s.carcass(d, w, 1.88 if s.period else 1.96)
    s.fronts(d, w - 0.03, (0.36, 1.82 if s.period else 1.9), 2)
    s.fronts(d, w - 0.03, (0.1, 0.35))
    if s.period:
        s.plate([(-w, 1.88), (w, 1.88), (0, 1.98)], (d - 0.06, d), "wood")


@furniture
def drawers(s: Joiner, d: float, w: float) -> None:
    things.row(s.carcass(d, w, 0.85), w - 0.05, 2, things.jar, things.pile_of_books)
    s.fronts(d, w - 0.03, (0.1, 0.8), up=3)


@furniture
def chest(s: Joiner, d: float, w: float) -> None:
    def outline(r: float, top: float) -> list[tuple[float, float]]:
        return [(-r, 0), (r, 0), (r, top - 0.12), (r / 2, top), (-r / 2, top), (-r, top - 0.12)]

    s.profile(outline(d - 0.012, 0.51), w, "wood")
    for y in (-0.6 * w, 0.6 * w) * s.fine:
        s.profile(outline(d - 0.004, 0.52), (y - 0.025, y + 0.025), "metal")
    s.patch(d - 0.01, w, (0.355, 0.365), "dark")
    s.patch(d - 0.006, 0.04, (0.29, 0.39), "glow" if s.future else "metal")


@furniture
def dresser(s: Joiner, d: float, w: float) -> None:
    top = s.carcass(d, w, 0.85)
    s.fronts(d, w - 0.03, (0.1, 0.8), 2)
    things.fruit_bowl(top.at(0.06, -0.22))
    things.jar(top.at(0.1, 0.28))
    s.shelving((-d, 0.2 - d), w - 0.02, (0.85, 1.96), 1)
    for z in (1.25, 1.6):
        s.slab((0.02 - d, 0.19 - d), w - 0.05, (z - 0.025, z), "wood", "XzZ")
        things.row(s.at(z=z), w - 0.06, 4, things.standing_plate, x=0.08 - d)


@furniture
def sideboard(s: Joiner, d: float, w: float) -> None:
    things.row(s.carcass(d, w, 0.84), w - 0.05, 3, things.bottle, things.fruit_bowl, things.flowers)
    s.fronts(d, w - 0.03, (0.1, 0.79), 3)


@furniture
def filing_cabinet(s: Joiner, d: float, w: float) -> None:
    material = "stone" if s.powered else "wood"
    things.papers(s.carcass(d, w, 1.22, material))
    s.fronts(d, w - 0.02, (0.1, 1.17), 2, 3, material)
    for y0, y1 in parts(w - 0.02, 2, 0.16):
        for _, z in parts((0.1, 1.17), 3, 0.06):
            s.patch(d - 0.01, (y0, y1), (z - 0.05, z), "white")


@furniture
def television(s: Joiner, d: float, w: float) -> None:
    top = s.carcass(d, w, 0.45)
    s.fronts(d, w - 0.02, (0.1, 0.4), 3)
    top.slab(0.03, 0.12, (0, 0.1), "dark", "xXyY")
    top.slab(0.02, w - 0.06, (0.1, 0.77), "dark")
    top.patch(0.022, w - 0.08, (0.125, 0.75), "screen")
    top.flat(0.024, [(0.08 - w, 0.125), (w - 0.08, 0.125), (w - 0.08, 0.3), (0.15, 0.45), (0.08 - w, 0.25)], "green")

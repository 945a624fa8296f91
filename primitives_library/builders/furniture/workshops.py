"""Benches, tools and machines."""

from . import things
from .joiner import Joiner, furniture, middles
from .ornaments import foliage
from .stores import sack
from .things import circle, flame


def _hammer(s: Joiner) -> None:
    """Upright, about its head, against x = 0."""
    s.slab((0, 0.025), 0.014, (-0.3, 0), "red" if s.powered else "yellow", "XyY")
    s.slab((0, 0.04), 0.07, (0, 0.05), "dark", "XyYzZ")


def _saw(s: Joiner) -> None:
    s.flat(0.01, [(-0.06, -0.1), (0.07, -0.1), (0, -0.55), (-0.06, -0.55)], "pane")
    s.slab((0, 0.03), (-0.06, 0.07), (-0.1, 0.03), "red", "XyYzZ")


def _tongs(s: Joiner) -> None:
    for way in (-1, 1):
        s.at(z=-0.08, roll=9 * way).patch(0.01 + 0.002 * way, 0.012, (-0.36, 0.11), "dark")


def _square(s: Joiner) -> None:
    s.flat(0.01, [(-0.08, 0.03), (0.1, 0.03), (0.1, -0.01), (-0.04, -0.01), (-0.04, -0.35), (-0.08, -0.35)], "white")


@furniture
def workbench(s: Joiner, d: float, w: float) -> None:
    s.legs((0.03 - d, d - 0.1), w - 0.08, 0.8, 0.1)
    s.slab((-d, d - 0.07), w, (0.8, 0.89), "wood")
    s.slab((0.05 - d, d - 0.12), w - 0.1, (0.2, 0.24), "wood")
    things.row(s.at(z=0.24), w - 0.25, 2, things.carton)
    top, vice = s.at(z=0.89), "blue" if s.powered else "dark"
    for x in (d - 0.22, d - 0.1):
        top.slab((x, x + 0.06), (w - 0.35, w - 0.17), (-0.06, 0.14), vice)
    top.rod((d - 0.02, w - 0.38, 0.03), (d - 0.02, w - 0.14, -0.03), 0.012, "metal")
    _hammer(top.at(-0.1, 0.2, yaw=25).lying())
    _saw(top.at(0.05, -0.15, yaw=-75).lying())
    top.slab((0.04 - d, 0.24 - d), (0.06 - w, 0.5 - w), (0, 0.2), "red")
    top.slab((0.13 - d, 0.15 - d), (0.18 - w, 0.38 - w), (0.2, 0.24), "dark")


@furniture
def tool_board(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.025 - d), w, (0, 0.8), "stone" if s.future else "wood")
    things.row(s.at(z=0.68), w - 0.03, 7, _saw, _hammer, _tongs, _square, _hammer, x=0.025 - d)


@furniture
def sawhorses(s: Joiner, d: float, w: float) -> None:
    for y in (0.25 - w, w - 0.25):
        s.slab(d, (y - 0.04, y + 0.04), (0.58, 0.66), "wood")
        for x in (0.06 - d, d - 0.06):
            s.plate(
                [(y - 0.2, 0), (y - 0.14, 0), (y, 0.5), (y + 0.14, 0), (y + 0.2, 0), (y + 0.03, 0.6), (y - 0.03, 0.6)],
                (x - 0.025, x + 0.025),
                "wood",
            )
    s.slab((-0.2, 0.02), w, (0.66, 0.7), "yellow")
    s.slab((0.05, 0.18), (0.1 - w, w - 0.05), (0.66, 0.75), "yellow")
    _saw(s.at(-0.08, -0.2, 0.7, yaw=85).lying())


@furniture
def smiths_forge(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0, 0.78), "masonry")
    s.patch(d + 0.002, 0.28, (0, 0.45), "dark")
    s.slab((-d, 0.15 - d), w - 0.01, (0.78, 1.55), "masonry")
    s.patch(0.153 - d, w - 0.15, (0.78, 1.55), "dark")
    s.hood(-d, ((d - 0.1, w, 1.55), (d - 0.1, w, 1.65), (0, 0.28, 2.05), (0, 0.28, 2.25)), "masonry")
    s.tapered((0.2 - d, d - 0.12), w - 0.2, (0.78, 0.85), (0, 0.1), "fire")
    for y, height in ((-0.2, 0.25), (0, 0.42), (0.18, 0.3)):
        flame(s.at(y=y, z=0.84), 0.12, height)
    _tongs(s.at(0, w - 0.1, 0.78).lying())


@furniture
def smiths_anvil(s: Joiner, d: float, w: float) -> None:
    things.vessel(s, [(d, 0), (d - 0.02, 0.48)], "wood", 8)
    outline = [
        (-0.16, 0.48),
        (0.16, 0.48),
        (0.07, 0.58),
        (0.1, 0.68),
        (0.24, 0.72),
        (0.24, 0.8),
        (-0.16, 0.8),
        (-0.16, 0.7),
        (-0.07, 0.58),
    ]
    s.plate(outline, (-0.08, 0.08), "dark")
    s.rod((0, -0.15, 0.745), (0, 0.01 - w, 0.78), 0.065, "dark", 5, 0.005)
    _hammer(s.at(0, 0.15, 0.8, yaw=-80).lying())


@furniture
def grindstone(s: Joiner, d: float, w: float) -> None:
    s.table(d - 0.08, w, 0.5)
    wheel = s.at(z=0.7)
    wheel.disc(0.33, (-0.05, 0.05), "stone", 12)
    wheel.rods([(-0.15, 0, 0), (d - 0.06, 0, 0), (d - 0.06, 0.1, 0.16), (d, 0.1, 0.16)], 0.018, "dark")
    for x in (-0.14, 0.1):
        s.slab((x, x + 0.04), 0.04, (0.5, 0.74), "wood")


@furniture
def millstones(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(d, 0), (d, 0.35)], "wood", 8)
    for z in (0.35, 0.58):
        things.vessel(s, [(0.55, z), (0.62, z + 0.02), (0.62, z + 0.23)], "stone", 12)
    s.tapered(0.38, 0.38, (1.15, 1.7), (0.3, 0))
    s.sheet(0.33, 0.33, 1.703, "yellow")
    s.slab(0.04, 0.04, (0.8, 1.15), "dark")
    for x, y in 0.62 * circle(4):
        s.rod((x, y, 0.35), (0.55 * x, 0.55 * y, 1.62), 0.04, "wood")


@furniture
def machine(s: Joiner, d: float, w: float) -> None:
    """A lathe."""
    paint = s.by_set("wood", "green", "green", "wood")
    for y in ((-w, 0.5 - w), (w - 0.35, w)):
        s.slab(d - 0.08, y, (0, 0.75), paint)
    s.slab(d - 0.03, w, (0.75, 0.88), "dark")
    s.cushion(d - 0.1, (-w, 0.5 - w), (0.88, 1.5), paint, 0.06)
    s.cushion(0.14, (w - 0.32, w - 0.05), (0.88, 1.3), paint)
    s.rod((0, 0.5 - w, 1.18), (0, 0.64 - w, 1.18), 0.18, "metal", 8)
    s.rod((0, 0.64 - w, 1.18), (0, w - 0.32, 1.18), 0.05, "pane", 6)
    s.slab((0.08, d - 0.06), (0, 0.25), (0.88, 1.1), "yellow")
    s.at(y=0.12, z=0.92).ring((0.09, 0.12), (d - 0.03, d), "metal", 8)
    s.patch(d - 0.097, (0.08 - w, 0.42 - w), (1.15, 1.38), "screen" if s.powered else "metal")
    s.at(y=0.25 - w, z=1.02).flat(d - 0.097, 0.045 * circle(6), "red")


@furniture
def potting_bench(s: Joiner, d: float, w: float) -> None:
    top = s.table(d, w, 0.75)
    for number, y in enumerate(middles(w - 0.08, 4)):
        pot = top.at(0.07 * (-1) ** number, y)
        things.vessel(pot, [(0.07, 0), (0.1, 0.15)], "red")
        foliage(pot.at(z=0.14), 0.2, 0.3, 5)
    sack(s.at(y=0.2, scale=0.8))


@furniture
def spyglass(s: Joiner, d: float, _w: float) -> None:
    for x, y in 0.4 * circle(3):
        s.rod((x, y, 0.01), (0, 0, 1.25), 0.03, "wood")
    s.rod((0.05 - d, 0, 1.0), (d - 0.1, 0, 1.72), 0.04, "white" if s.powered else "metal", 8, 0.12)
    s.block(0.35, 0.35, (0, 1.3))

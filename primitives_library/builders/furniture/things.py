"""The small things that stand on tables and shelves. Each is drawn at the origin of a frame."""

from collections.abc import Callable

from ....engine.looks.materials.furniture import DYES
from ..dressing.sketch import circle
from .joiner import Joiner, middles

Thing = Callable[[Joiner], None]


def vessel(s: Joiner, profile: list[tuple[float, float]], material: str, sides: int = 6) -> None:
    """Upright, from (radius, z) pairs, with no underside."""
    s.tub(circle(sides if s.fine else 4), profile, material)


def row(shelf: Joiner, w: float, count: int, *things: Thing, x: float = 0) -> None:
    """The things by turns."""
    for number, y in enumerate(middles(w, count)):
        things[number % len(things)](shelf.at(x, y))


def plate(s: Joiner) -> None:
    s.lying(0.006).flat(0, 0.115 * circle(8), s.by_set("stone", "pane", "white", "metal"))
    s.lying(0.009).flat(0, 0.07 * circle(6), s.by_set("yellow", "white", "yellow", "green"))


def standing_plate(s: Joiner) -> None:
    s.at(z=0.11).flat(0, 0.115 * circle(8), "white")
    s.at(z=0.11).flat(0.003, 0.06 * circle(6), "blue")


def cup(s: Joiner) -> None:
    vessel(s, [(0.03, 0), (0.04, 0.1)], s.by_set("stone", "metal", "pane", "pane"), 5)


def tankard(s: Joiner) -> None:
    vessel(s, [(0.05, 0), (0.05, 0.13)], "yellow", 5)
    vessel(s, [(0.054, 0.13), (0.04, 0.165)], "white", 5)


def bottle(s: Joiner, material: str = "") -> None:
    material = material or s.luck.choice(("green", "green", "yellow", "red", "pane"))
    vessel(s, [(0.046, 0), (0.046, 0.17), (0.016, 0.22), (0.016, 0.3)], material, 4)


def jar(s: Joiner, material: str = "") -> None:
    vessel(
        s, [(0.055, 0), (0.085, 0.11), (0.045, 0.2)], material or s.luck.choice(("white", "stone", "red", "blue")), 5
    )


def pot(s: Joiner, material: str = "metal") -> None:
    vessel(s, [(0.1, 0), (0.125, 0.13), (0.03, 0.165)], material, 7)
    s.slab(0.012, 0.17, (0.095, 0.11), "dark", "xXZ")


def fruit_bowl(s: Joiner) -> None:
    vessel(s, [(0.06, 0), (0.15, 0.07)], s.by_set("wood", "metal", "white", "metal"), 7)
    for (x, y), dye in zip(0.065 * circle(3), ("red", "yellow", "green"), strict=True):
        vessel(s.at(x, y, 0.07), [(0.04, 0), (0.052, 0.035), (0.02, 0.075)], dye, 4)


def loaf(s: Joiner) -> None:
    s.slab(0.11, 0.17, (0, 0.015), "white" if s.powered else "stone", "xXyYZ")
    s.cushion(0.055, 0.11, (0.015, 0.1), "yellow", 0.03)


def flowers(s: Joiner) -> None:
    vessel(s, [(0.035, 0), (0.06, 0.07), (0.028, 0.17)], s.by_set("stone", "blue", "white", "metal"), 5)
    vessel(s, [(0.02, 0.16), (0.11, 0.29)], "green", 5)
    for x, y in 0.06 * circle(3):
        vessel(s.at(x, y, 0.28), [(0.05, 0), (0.025, 0.06)], "glow" if s.future else "red", 4)


def candle(s: Joiner) -> None:
    vessel(s, [(0.05, 0), (0.012, 0.03), (0.022, 0.12)], "metal", 4)
    s.slab(0.012, 0.012, (0.12, 0.27), "white", "xXyYZ")
    flame(s.at(z=0.27), 0.018, 0.07, "glow")


def flame(s: Joiner, radius: float, height: float, material: str = "fire") -> None:
    s.tub(circle(4), [(radius, 0), (0, height)], material)


def table_lamp(s: Joiner) -> None:
    if s.rustic:
        candle(s)
    elif s.future:
        vessel(s, [(0.07, 0), (0.05, 0.05)], "metal")
        vessel(s, [(0.04, 0.05), (0.04, 0.32)], "glow")
    else:
        vessel(s, [(0.06, 0), (0.07 if s.period else 0.012, 0.06), (0.012, 0.22)], "metal", 5)
        s.turned([(0.14, 0.21), (0.075 if s.period else 0.12, 0.4)], "glow", 7)


def pile_of_books(s: Joiner) -> None:
    for number, dye in enumerate(s.luck.sample(DYES, 2)):
        s.at(yaw=22 * number).slab(0.1 - 0.01 * number, 0.075, (0.04 * number, 0.04 * number + 0.04), dye, "xXyYZ")


def open_book(s: Joiner) -> None:
    s.sheet(0.125, 0.19, 0.004, "red")
    for side in (-1, 1):
        s.at(z=0.008, roll=8 * side).sheet(0.11, (0, side * 0.175), 0, "white")


def papers(s: Joiner) -> None:
    s.at(yaw=14).sheet(0.14, 0.1, 0.003, "white")
    s.at(0.01, 0.05, yaw=-9).sheet(0.14, 0.1, 0.006, "white")


def packet(s: Joiner, material: str = "", high: float = 0.22) -> None:
    s.slab(0.07, 0.075, (0, high), material or s.luck.choice(DYES), "XyYZ")
    s.patch(0.073, 0.05, (0.35 * high, 0.7 * high), "white")


def carton(s: Joiner) -> None:
    high = s.luck.uniform(0.2, 0.32)
    s.slab(0.16, 0.15, (0, high), s.by_set("wood", "yellow", "yellow", "stone"), "xXyYZ")
    s.patch(0.163, 0.06, (0.3 * high, 0.65 * high), "red" if s.future else "white")


def books(shelf: Joiner, x: float, w: float, high: float = 0.27) -> None:
    """Spines at `x`, with a gap somewhere."""
    if not shelf.fine:
        shelf.patch(x, w, (0, high), shelf.luck.choice(DYES))
        return
    y, gap, dye = -w, shelf.luck.uniform(-w, 2 * w), ""
    while y < w - 0.04:
        end, dye = (
            min(y + shelf.luck.uniform(0.045, 0.09), w),
            shelf.luck.choice([each for each in (*DYES, "red", "white") if each != dye]),
        )
        if not y <= gap < end:
            shelf.slab((x - 0.16, x), (y, end - 0.005), (0, high * shelf.luck.uniform(0.75, 1)), dye, "XZ")
        y = end

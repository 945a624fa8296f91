"""Tables, with what is laid on them."""

from . import things
from .joiner import Joiner, furniture, middles

_TOP = 0.76


def _place(top: Joiner, edge: float) -> None:
    things.plate(top.at(edge - 0.16))
    things.cup(top.at(edge - 0.27, 0.16))
    top.sheet((edge - 0.25, edge - 0.07), (-0.165, -0.145), 0.005, "metal")


def _laid(s: Joiner, d: float, w: float, places: int) -> Joiner:
    top = s.table(d - 0.005, w - 0.005, _TOP - 0.004, thick=0.08).at(z=0.002)
    if s.period:
        s.slab(d, w, (_TOP - 0.16, _TOP), "white", "xXyYZ")
    elif places > 1:
        top.sheet(0.13, w - 0.01, 0, "accent")
    for side in (top, top.at(yaw=180)):
        for y in middles(w - 0.1, places):
            _place(side.at(y=y), d)
    return top


@furniture
def dining_table(s: Joiner, d: float, w: float) -> None:
    middle = things.flowers if s.modern else things.fruit_bowl
    things.row(_laid(s, d, w, 2), 0.65, 3, things.bottle if s.powered else things.candle, middle)


@furniture
def small_table(s: Joiner, d: float, w: float) -> None:
    (things.bottle if s.powered else things.candle)(_laid(s, d, w, 1))


@furniture
def long_table(s: Joiner, d: float, w: float) -> None:
    light = things.bottle if s.powered else things.candle
    things.row(_laid(s, d, w, 4), w - 0.2, 5, light, things.fruit_bowl, light, things.loaf)


@furniture
def drinking_table(s: Joiner, d: float, _w: float) -> None:
    s.turned([(d, _TOP - 0.05), (d, _TOP)], "wood", 10)
    foot = (
        [(0.22, 0), (0.28, 0.35), (0.22, 0.71)] if s.rustic or not s.fine else [(0.26, 0), (0.04, 0.07), (0.05, 0.71)]
    )
    things.vessel(s, foot, "wood" if s.rustic else "dark", 8)
    top = s.at(z=_TOP)
    things.bottle(top.at(0.02, 0.03))
    for x, y in ((0.2, -0.12), (-0.18, 0.16)):
        things.tankard(top.at(x, y))


@furniture
def coffee_table(s: Joiner, d: float, w: float) -> None:
    things.row(s.table(d, w, 0.42), w - 0.08, 3, things.pile_of_books, things.cup, things.fruit_bowl)


@furniture
def side_table(s: Joiner, d: float, w: float) -> None:
    if s.rustic:
        top = s.table(d, w, 0.58, thick=0.04)
    else:
        top = s.carcass(d, w, 0.56)
        s.fronts(d, w - 0.02, (0.1, 0.51), up=2)
    things.table_lamp(top.at(-0.03))


@furniture
def console_table(s: Joiner, d: float, w: float) -> None:
    things.row(s.table(d, w, 0.8, thick=0.045), w - 0.05, 2, things.flowers, things.pile_of_books)

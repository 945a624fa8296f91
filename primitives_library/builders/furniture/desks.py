"""Desks, and the rest of an office or a classroom. One sits on a desk's +x side."""

from ....engine.looks.materials.furniture import DYES
from . import things
from .joiner import Joiner, furniture, middles, parts
from .things import circle

_TOP = 0.75


def _pedestal_desk(s: Joiner, d: float, w: float, material: str) -> Joiner:
    s.slab(d, w, (_TOP - 0.04, _TOP), material)
    for side in (-1, 1):
        if s.powered and side < 0:
            s.slab(d - 0.03, (0.02 - w, 0.06 - w), (0, _TOP - 0.04), "metal")
            continue
        y = side * (w - 0.36), side * (w - 0.02)
        s.slab((0.02 - d, d - 0.04), y, (0, _TOP - 0.04), material)
        s.fronts(d - 0.01, y, (0.06, _TOP - 0.06), up=3, material=material)
    return s.at(z=_TOP)


def _computer(top: Joiner) -> None:
    top.slab((-0.2, -0.17), 0.04, (0, 0.2), "dark", "xXyY")
    top.slab((-0.17, -0.145), 0.29, (0.1, 0.45), "dark")
    top.patch(-0.142, 0.27, (0.12, 0.43), "screen")
    top.patch(-0.14, (-0.2, 0.08), (0.2, 0.38), "glow" if top.future else "white")
    top.slab((0.04, 0.18), 0.21, (0, 0.018), "dark", "xXyYZ")


def _quill(top: Joiner) -> None:
    things.vessel(top, [(0.035, 0), (0.025, 0.055)], "dark", 5)
    top.rod((0, 0, 0.05), (-0.03, 0.09, 0.27), 0.004, "white", 3, 0.022)


def _typewriter(top: Joiner) -> None:
    top.profile([(-0.14, 0), (0.16, 0), (0.16, 0.03), (-0.02, 0.13), (-0.14, 0.13)], 0.17, "dark")
    top.at(0.075, z=0.083, pitch=-29).sheet(0.06, 0.14, 0, "stone")
    top.rod((-0.09, -0.22, 0.15), (-0.09, 0.22, 0.15), 0.03, "metal")
    top.at(-0.1, z=0.16, pitch=12).slab(0.002, 0.1, (0, 0.2), "white", "xX")


@furniture
def desk(s: Joiner, d: float, w: float) -> None:
    top = s.table(d, w, _TOP) if s.rustic else _pedestal_desk(s, d, w, "wood")
    if s.powered:
        top.slab((-0.02, 0.2), 0.17, (0, 0.015), "metal", "xXyYZ")
        lid = top.at(-0.02, pitch=15)
        lid.slab((-0.012, 0), 0.17, (0, 0.24), "metal")
        lid.patch(0.002, 0.155, (0.025, 0.225), "screen")
        things.papers(top.at(0.1, -0.36))
    else:
        top.sheet((-0.12, d - 0.04), 0.3, 0.002, "green")
        things.open_book(top.at(0.1))
        _quill(top.at(-0.16, -0.2))
    things.table_lamp(top.at(0.16 - d, w - 0.17))
    things.pile_of_books(top.at(0.14 - d, 0.16 - w))


@furniture
def office_desk(s: Joiner, d: float, w: float) -> None:
    top = _pedestal_desk(s, d, w, "white" if s.modern else "wood")
    s.by_set(things.open_book, _typewriter, _computer, _computer)(top)
    (things.cup if s.powered else _quill)(top.at(0.05, 0.36))
    things.papers(top.at(0.12, 0.22 - w))
    top.slab((0.05 - d, 0.3 - d), (0.05 - w, 0.27 - w), (0, 0.1), "white", "xXyYZ")
    for y, dye in zip(parts((w - 0.26, w - 0.03), 3, 0.004), DYES, strict=False):
        top.slab((0.04 - d, 0.27 - d), y, (0, 0.3), dye, "xXyYZ")


@furniture
def reading_table(s: Joiner, d: float, w: float) -> None:
    top = s.table(d, w, _TOP, thick=0.08)
    things.table_lamp(top)
    for side in (top, top.at(yaw=180)):
        things.open_book(side.at(d - 0.2, 0.42))
        things.pile_of_books(side.at(d - 0.25, -0.5))


@furniture
def school_desk(s: Joiner, d: float, w: float) -> None:
    """With its bench. The pupils face +x."""
    top = s.at(d - 0.22).table(0.22, w, 0.7, thick=0.04)
    for across in middles(w, 2):
        things.open_book(top.at(y=across, scale=0.75))
    s.block((d - 0.44, d), w, (0, 0.7))
    s.block((-d, 0.37 - d), w, (0, 0.45))
    seat = s.at(0.2 - d)
    seat.legs(0.15, w - 0.06, 0.38, 0.04)
    for y in parts(w - 0.02, 2 if s.powered and s.fine else 1, 0.03):
        seat.slab(0.17, y, (0.38, 0.41), "cloth" if s.powered else "wood")
        seat.slab((-0.195, -0.17), y, (0.39, 0.76), "cloth" if s.powered else "wood")


@furniture
def reception_desk(s: Joiner, d: float, w: float) -> None:
    """Its public side is +x."""
    top = s.carcass(d, w, 1.05, lid="stone")
    s.fronts(d, w - 0.03, (0.12, 0.98), 3)
    things.open_book(top.at(0.1))
    things.vessel(top.at(0.15, 0.5), [(0.06, 0), (0.05, 0.04), (0.008, 0.075)], "metal")
    things.pile_of_books(top.at(0, -0.6))


@furniture
def blackboard(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0), w, (0, 1.1), "metal" if s.powered else "wood")
    s.slab((0, d), w, (0, 0.03), "metal" if s.powered else "wood")
    s.patch(0.003, w - 0.05, (0.06, 1.05), s.by_set("dark", "dark", "green", "screen"))
    for z in (0.88, 0.72, 0.56, 0.4):
        for y in parts((0.0, w - 0.15), s.luck.randint(3, 5), 0.025)[s.luck.randint(0, 1) :]:
            s.patch(0.006, y, (z, z + 0.035), "white")
    s.stroke([(-0.75, 0.35), (-0.2, 0.35), (-0.2, 0.88), (-0.75, 0.35)], 0.022, (0.003, 0.006), "white")


@furniture
def notice_board(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, d - 0.01), w, (0, 0.7), "metal" if s.powered else "wood")
    s.patch(d - 0.008, w - 0.03, (0.03, 0.67), s.by_set("yellow", "green", "white", "screen"))
    for number, y in enumerate(parts(w - 0.08, 4, 0.025)):
        z = (0.1, 0.22 + 0.12 * number) if s.powered else (0.12 + 0.22 * (number % 2), 0.36 + 0.22 * (number % 2))
        s.patch(d - 0.005, y, z, s.by_set("white", "white", "blue", "glow"))


@furniture
def globe(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.2, 0), (0.04, 0.08), (0.06, 0.4), (0.025, 0.64)], "wood")
    ball = s.at(z=0.85, roll=20)
    ball.turned(
        [(0.07, -0.2), (0.17, -0.12), (0.21, 0), (0.17, 0.12), (0.07, 0.2)], "screen" if s.future else "blue", 8
    )
    for x, y in circle(3):
        ball.ball((0.12 * x, 0.12 * y, 0.05 * x), 0.105, "yellow", 5)
    ball.ring((d - 0.03, d - 0.01), (-0.008, 0.008), "metal", 8)

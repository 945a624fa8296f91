"""Barrels, crates and sacks."""

from . import things
from .joiner import Joiner, furniture
from .things import circle


def cask(s: Joiner, radius: float, height: float) -> None:
    """Of staves and hoops, or a steel drum."""
    end = radius * (0.97 if s.powered else 0.8)
    belly = radius - 0.008
    profile = [(end, 0), (belly, 0.33 * height), (belly, 0.67 * height), (end, height)]
    s.turned(profile if s.fine else [(belly, 0), (belly, height)], "blue" if s.powered else "wood", 8)
    for share in (0.35, 0.65) * s.fine:
        s.tub(circle(8), [(radius, share * height - 0.022), (radius, share * height + 0.022)], "dark")


def crate(s: Joiner, d: float, w: float, height: float) -> None:
    if s.future:
        s.cushion(d - 0.01, w - 0.01, (0, height), "stone", 0.05)
    else:
        s.slab(d - 0.01, w - 0.01, (0, height), "yellow" if s.modern else "wood")
    if s.powered:
        s.patch(d - 0.007, (0.1 * w, 0.7 * w), (0.25 * height, 0.5 * height), "white" if s.modern else "red")
        s.patch(d - 0.007, 0.03, (0.65 * height, height - 0.05 * s.future), "stone" if s.modern else "glow")
        return
    for z in (0, height - 0.07) * s.fine:
        s.slab(d, w, (z, z + 0.069), "yellow", "xXyY")
    s.flat(
        d - 0.004, [(0.01 - w, 0.07), (0.11 - w, 0.07), (w - 0.01, height - 0.07), (w - 0.11, height - 0.07)], "yellow"
    )


def sack(s: Joiner) -> None:
    things.vessel(
        s,
        [(0.18, 0), (0.23, 0.15), (0.2, 0.45), (0.05, 0.58), (0.1, 0.68)],
        "white" if s.luck.random() < 0.5 else "yellow",
    )


@furniture
def barrel(s: Joiner, d: float, _w: float) -> None:
    cask(s, d, 0.85)


@furniture
def crate_stack(s: Joiner, d: float, w: float) -> None:
    crate(s.at(y=0.29 - w), d, 0.29, 0.62)
    crate(s.at(-0.05, w - 0.18), 0.25, 0.18, 0.4)
    if s.other:
        crate(s.at(-0.05, w - 0.18, 0.4), 0.2, 0.16, 0.33)
    crate(s.at(-0.03, 0.31 - w, 0.62, yaw=12), 0.25, 0.24, 0.5)


@furniture
def sacks(s: Joiner, _d: float, w: float) -> None:
    sack(s.at(-0.03, 0.23 - w))
    sack(s.at(0.04, w - 0.22, scale=0.88, yaw=30))


@furniture
def bucket(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(0.12, 0), (d, 0.3), (d - 0.015, 0.3), (0.125, 0.15)], "metal" if s.powered else "wood", 7)

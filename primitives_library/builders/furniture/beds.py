"""Beds. The head is at -x."""

from itertools import product

from . import things
from .joiner import Joiner, furniture, parts


def _bedding(s: Joiner, d: float, w: float, top: float, blanket: str = "cloth") -> None:
    """On a frame 0.18 m below its top."""
    fold = 0.62 - d
    s.cushion((0.07 - d, fold), w - 0.04, (top - 0.18, top - 0.02), "white")
    s.cushion((fold, d - 0.06), w - 0.005, (top - 0.24, top), blanket)
    if s.fine:
        s.cushion((fold - 0.03, fold + 0.2), w, (top - 0.2, top + 0.018), "white")
        for y in parts(w - 0.08, 1 + (w > 0.6), 0.03):
            s.at(0.14 - d, z=top + 0.03, pitch=-12).cushion((0, 0.38), y, (-0.03, 0.1), "white", 0.055)


def _bed(s: Joiner, d: float, w: float) -> None:
    s.slab(d - 0.06, w - 0.02, (0.18 * (s.fine and not s.powered), 0.36), "wood")
    _bedding(s, d, w - 0.004, 0.54)
    if s.fine:
        s.cushion((d - 0.58, d - 0.2), w, (0.33, 0.555), "accent")
    if s.powered or not s.fine:
        cut = 0.2 * s.future
        s.plate(
            [(-w, 0), (w, 0), (w, 1 - cut), (w - cut - 0.01, 1.01), (cut + 0.01 - w, 1.01), (-w, 1 - cut)],
            (-d, 0.06 - d),
            "wood",
        )
        if s.future:
            s.patch(0.063 - d, w - 0.25, (0.88, 0.91), "glow")
        return
    for x, top in ((0.03 - d, 1.02), (d - 0.03, 0.64)):
        crest = 0.12 if s.period else 0.04
        s.plate(
            [
                (0.06 - w, 0.2),
                (w - 0.06, 0.2),
                (w - 0.06, top - 0.08),
                (w / 3, top + crest - 0.04),
                (-w / 3, top + crest - 0.04),
                (0.06 - w, top - 0.08),
            ],
            (x - 0.018, x + 0.018),
            "wood",
        )
        for side in (-1, 1):
            s.slab((x - 0.03, x + 0.03), (side * w, side * (w - 0.06)), (0, top + 0.04), "wood")


@furniture
def double_bed(s: Joiner, d: float, w: float) -> None:
    _bed(s, d, w)
    s.block(d, w, (0, 0.55))


@furniture
def single_bed(s: Joiner, d: float, w: float) -> None:
    _bed(s, d, w)
    s.block(d, w, (0, 0.55))


def _posts(s: Joiner, d: float, w: float, top: float, material: str) -> None:
    for x, y in product((-1, 1), repeat=2):
        s.slab((x * d, x * (d - 0.06)), (y * w, y * (w - 0.06)), (0, top), material)


@furniture
def four_poster(s: Joiner, d: float, w: float) -> None:
    _bed(s, d - 0.03, w - 0.04)
    _posts(s, d - 0.015, w - 0.015, 1.92, "wood")
    s.slab(d - 0.01, w - 0.01, (1.9, 2.08), "cloth")
    s.slab(d, w, (2.08, 2.14), "wood")
    s.block(d, w, (0, 0.55))
    s.block((-d, 0.2 - d), w, (0, 2.14))
    s.slab((0.005 - d, 0.02 - d), w - 0.08, (0.9, 1.9), "cloth", "xX")
    for side in (-1, 1):
        s.profile(
            [(0.08 - d, 0.5), (0.22 - d, 0.5), (0.2 - d, 1.1), (0.6 - d, 1.9), (0.08 - d, 1.9)],
            (side * (w - 0.03), side * (w - 0.012)),
            "cloth",
        )


@furniture
def bunk_bed(s: Joiner, d: float, w: float) -> None:
    frame = "metal" if s.powered else "wood"
    _posts(s, d, w, 1.82, frame)
    for top in (0.5, 1.5):
        s.slab(d - 0.02, w - 0.012, (top - 0.28, top - 0.18), frame)
        _bedding(s, d, w - 0.02, top)
    for z in (0.55, 0.9, 1.25, 1.65):
        s.slab((d - 0.05, d - 0.015), w - 0.06, (z, z + 0.05), frame, "xXzZ")


@furniture
def hospital_bed(s: Joiner, d: float, w: float) -> None:
    s.legs(d - 0.05, w - 0.05, 0.42, material="metal")
    s.slab(d - 0.04, w - 0.04, (0.42, 0.5), "metal")
    _bedding(s, d, w - 0.035, 0.68, "pane")
    for x, top in ((-d, 1.1), (d - 0.045, 0.9)):
        s.cushion((x, x + 0.04), w - 0.03, (0.44, top), "white", 0.015)
    s.patch(d - 0.002, 0.03, (0.6, 0.82), "red")
    s.patch(d, 0.11, (0.68, 0.74), "red")
    for y in (0.015 - w, w - 0.015):
        s.rods([(-0.55, y, 0.46), (-0.55, y, 0.88), (0.25, y, 0.88), (0.25, y, 0.46)], 0.016, "metal")


@furniture
def drip_stand(s: Joiner, d: float, _w: float) -> None:
    things.vessel(s, [(d, 0), (0.015, 0.06), (0.015, 1.78)], "metal", 5)
    s.slab(0.008, 0.13, (1.74, 1.76), "metal")
    s.slab(0.02, (0.05, 0.17), (1.5, 1.74), "pane")
    s.slab((0.015, 0.11), 0.13, (1.05, 1.28), "white")
    s.patch(0.113, 0.105, (1.09, 1.25), "screen")


@furniture
def cot(s: Joiner, d: float, w: float) -> None:
    """It lies along its wall."""
    top = s.table(d, w, 0.4, "metal" if s.powered else "wood")
    top.cushion(d - 0.03, w - 0.04, (0, 0.07), "stone" if s.powered else "straw", 0.03)
    top.cushion(d - 0.02, (0.05 - w, 0.0), (0.01, 0.1), "dark" if s.powered else "stone", 0.03)
    top.cushion(d - 0.12, (w - 0.42, w - 0.1), (0.07, 0.15), "white")

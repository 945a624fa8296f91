"""Baths, basins and lavatories."""

import numpy as np

from ....engine.catalogue.furniture import ENTRIES
from . import things
from .joiner import Joiner, furniture, parts
from .kitchens import tap
from .things import circle


def _rounded(d: float, w: float, cut: float) -> np.ndarray:
    half = np.array([(d, cut - w), (d, w - cut), (d - cut, w), (cut - d, w)])
    return np.vstack([half, -half])


@furniture
def bathtub(s: Joiner, d: float, w: float) -> None:
    outline, foot = _rounded(d, w, s.by_set(0.24, 0.24, 0.04, 0.16)), 0.12 * (s.period and s.fine)
    narrow = s.by_set(0.88, 0.76, 1, 0.9)
    s.tub(
        outline,
        [(narrow, foot), (1, 0.58), (0.88, 0.58), (0.84, 0.42)] if s.fine else [(1, 0), (1, 0.58)],
        "wood" if s.rustic else "white",
    )
    s.lying(0.45 if s.fine else 0.59).flat(0, outline[:, ::-1] * 0.85, "pane")
    if foot:
        s.legs(d - 0.14, w - 0.3, foot + 0.02, 0.07, "metal")
    if s.rustic and s.fine:
        s.tub(outline, [(0.932, 0.2), (0.942, 0.25)], "dark")
    else:
        tap(s.at(0, w - 0.04, 0.58, yaw=-90), 0.2)
    s.slab((d - 0.07, d), (-0.4, -0.05), (0.3, 0.595), "white" if s.rustic else "accent")


def _toilet(s: Joiner, d: float, w: float) -> None:
    if s.rustic:
        top = s.carcass(d, w, 0.46)
        top.at(0.06).lying(0.003).flat(0, 0.14 * circle(8), "dark")
        top.at(0.12 - d, pitch=10).slab(0.015, 0.19, (0, 0.38), "wood")
        return
    bowl, oval = s.at(0.09), circle(8) * (0.26, 0.2)
    bowl.tub(oval, [(0.65, 0), (0.55, 0.18), (0.97, 0.38)], "white")
    bowl.tub(oval, [(1, 0.38), (1, 0.42), (0.66, 0.42), (0.55, 0.385)], "wood" if s.period else "white")
    bowl.lying(0.39).flat(0, oval[:, ::-1] * 0.58, "pane")
    s.slab((0.03 - d, -0.05), 0.11, (0, 0.379), "white")
    s.cushion((-d, 0.19 - d), w - 0.03, (0.38, 0.82), "white", 0.025)
    s.patch(0.193 - d, (0.08, 0.16), (0.71, 0.735), "glow" if s.future else "metal")


@furniture
def toilet(s: Joiner, d: float, w: float) -> None:
    _toilet(s, d, w)


@furniture
def cubicle(s: Joiner, d: float, w: float) -> None:
    """Its door stands open, folded in."""
    own_d, own_w = (each / 2 for each in ENTRIES["toilet"].size[:2])
    _toilet(s.at(own_d - d), own_d, own_w)
    panel = "accent" if s.powered else "wood"
    for side in (-1, 1):
        s.slab((-d, d - 0.04), (side * (w - 0.035), side * (w - 0.005)), (0.14, 1.9), panel)
        s.slab((d - 0.04, d), (side * (w - 0.09), side * w), (0, 1.9), "dark")
    s.slab((d - 0.04, d), w, (1.9, 1.95), "dark")
    if s.fine:
        s.at(d - 0.05, w - 0.11, yaw=14).slab((-0.62, 0), 0.012, (0.16, 1.85), panel)


@furniture
def basin(s: Joiner, d: float, w: float) -> None:
    if s.period:
        things.vessel(s.at(-0.04), [(0.16, 0), (0.08, 0.12), (0.09, 0.7)], "white")
        top = s.at(z=0.7)
    else:
        top = s.table(d, w, 0.72) if s.rustic else s.carcass(d, w, 0.72)
    if s.powered:
        s.fronts(d, w - 0.02, (0.1, 0.67), 2)
    outline = _rounded(d - 0.02, w - 0.02, 0.11) * (0.8 if s.rustic else 1)
    top.tub(outline, [(0.6, 0), (1, 0.15), (0.8, 0.15), (0.6, 0.06)], "white")
    top.lying(0.09).flat(0, outline[:, ::-1] * 0.66, "pane")
    if s.rustic:
        things.jar(top.at(0.09 - d, w - 0.09, scale=1), "blue")
    else:
        tap(top.at(0.04 - d, z=0.15), 0.14)


@furniture
def shower(s: Joiner, d: float, w: float) -> None:
    s.tub(circle(4) * d * 2**0.5, [(1, 0), (1, 0.1), (0.88, 0.1), (0.85, 0.04)], "white")
    s.slab((-d, 0.02 - d), w, (0.1, 2.08), "pane")
    s.slab((0.02 - d, d), (w - 0.02, w), (0.1, 2.0), "pane")
    s.slab((d - 0.03, d), w - 0.02, (1.97, 2.0), "metal")
    s.rods([(0.05 - d, 0, 1.0), (0.05 - d, 0, 1.95), (0.35 - d, 0, 1.95)], 0.016, "metal")
    s.at(0.35 - d).turned([(0.11, 1.89), (0.03, 1.94)], "metal", 8)


@furniture
def towel_rail(s: Joiner, d: float, w: float) -> None:
    s.slab((-d, 0.02), w, (0.53, 0.555), "wood" if s.rustic else "metal")
    for y, foot, dye in zip(parts(w - 0.03, 2, 0.015), (0, 0.14), ("white", "cloth"), strict=True):
        s.slab((-0.01, d - 0.01), y, (foot, 0.57), dye)

"""Fences and sandbags."""

import numpy as np

from ..unseen import Unseen
from .sketch import Sketch, circle, sketched, spread

# By manner: its material, the heights of its rails, and half the width of its pales.
_FENCES = {
    "plain": ("picket_fence", (0.3, 0.8), 0.05),
    "ornate": ("iron_fence", (0.2, 1.2), 0.018),
    "future": ("iron_fence", (0.4, 0.8, 1.2), 0),
}


@sketched
def fence(s: Sketch) -> None:
    material, rails, pale = _FENCES.get(s.manner, ("fence", (0.35, 0.7, 1.05), 0))
    half, height = s.spec.half[1], rails[-1] + 0.3
    s.block(0.06, half, (0, height))
    if not s.fine:
        s.plate(
            [(-half, 0), (0.15 - half, 0), (0.15 - half, 0.75), (half, 0.75), (half, 1), (-half, 1)],
            (-0.03, 0.03),
            material,
        )
        return
    for y in (0.055 - half, half - 0.055):
        with s.hiding(Unseen.BOTTOM):
            s.block(0.055, (y - 0.055, y + 0.055), (0, height), material)
    for z in rails:
        with s.hiding(Unseen.ENDS):
            s.block(0.025, half - 0.1, (z - 0.04, z + 0.04), material)
    outline = np.array([(-pale, 0.06), (pale, 0.06), (pale, height - 0.15), (0, height - 0.05), (-pale, height - 0.15)])
    for y in spread(0.12 - half, half - 0.12, 0.26 if s.spec.style.spare else 0.2) if pale else ():
        with s.hiding(Unseen.EDGES):
            s.plate(outline + np.array([y, 0]), (0.02, 0.045), material)


def _coil(s: Sketch, half: float, radius: float) -> None:
    """One wire of three sides, round and round the y axis."""
    turns, points = max(1, round(half / (0.21 if s.fine else 0.9))), 7 if s.fine else 4
    angles = np.linspace(0, 2 * np.pi * turns, points * turns + 1)
    outward = np.column_stack([np.sin(angles), 0 * angles, -np.cos(angles)])
    line, wire = radius * outward + np.outer(np.linspace(-half, half, len(angles)), [0, 1, 0]), 0.055 * circle(3)
    rings = line[:, None] + wire[:, :1] * outward[:, None] + wire[:, 1:] * [0, 1, 0]
    for start in range(0, len(rings) - 1, points // 2):
        s.loft(rings[start : start + points // 2 + 1], "barbed_wire")


@sketched
def wire_coil(s: Sketch) -> None:
    half = s.spec.half[1]
    _coil(s.at(z=0.48), half, 0.46)
    for y, way in ((0.2 - half, 1), (0.31 - half, -1)):
        s.rod((-0.48 * way, y, 0), (0.48 * way, y, 1.1), 0.055, "dark_oak")
    s.block(0.4, half, (0, 1))


@sketched
def coping_wire(s: Sketch) -> None:
    """On posts that are fixed to the face of a wall, and rise past its parapet."""
    half = s.spec.half[1]
    _coil(s.at(0.05, z=1.65), half, 0.5)
    for y in (-half / 2, half / 2):
        s.block((s.back, 0.1), (y - 0.04, y + 0.04), (-0.3, 1.3), "barbed_wire")
        s.rod((0.05, y, 1.25), (0.5, y, 1.95), 0.04, "barbed_wire")


@sketched
def wire_fence(s: Sketch) -> None:
    half = s.spec.half[1]
    for y in (0.07 - half, half - 0.07):
        s.block(0.07, (y - 0.07, y + 0.07), (0, 2.7), "barbed_wire")
    for z in spread(0, 2.8, 0.4 if s.fine else 1.4):
        s.block(0.012, half - 0.09, (z - 0.014, z + 0.014), "barbed_wire")
    for y in spread(-half, half, 0.4) if s.fine else ():
        s.block(0.016, (y - 0.012, y + 0.012), (0, 2.6), "barbed_wire")
    _coil(s.at(z=2.88), half, 0.39)
    s.block(0.06, half, (0, 3.2))


@sketched
def sandbags(s: Sketch) -> None:
    s.block(0.3, 1.2, (0, 0.9), "" if s.fine else "sandbags", solid=True)
    bag = circle(6)[:, ::-1] * [0.24, 0.135]
    for row in range(4 if s.fine else 0):
        for y in np.linspace(-0.96, 0.96, 4) if row % 2 == 0 else (-0.64, 0, 0.64):
            rings = [
                np.insert(bag * swell, 1, along, axis=1)
                for along, swell in ((-0.33, 0.6), (-0.22, 1), (0.22, 1), (0.33, 0.6))
            ]
            s.at(0.2 - 0.3 * y**2, y, 0.12 + 0.22 * row, yaw=25 * y).loft(rings, "sandbags")

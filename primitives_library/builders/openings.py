"""What fills a hole in a wall: windows and doors, with their trim. +x is outdoors."""

import numpy as np

from ...engine.looks.variants import Variant
from .masonry import JAMB, Hole, band_of
from .mesh import MeshBuilder, Span
from .spec import Spec

_WIDEST_LEAF = 1.25


def _whole(mesh: MeshBuilder, hole: Hole, grow: float = 0.0) -> np.ndarray:
    half = hole.outline(grow, mesh.spec.style.detailed)
    return np.vstack([half, half[-2::-1] * [-1, 1]])


def rim(mesh: MeshBuilder, hole: Hole, grow: Span, x: Span, material: str) -> None:
    """A frame up the sides and over the head, between two distances from the hole's edge."""
    inner, outer = (_whole(mesh, hole, amount) for amount in grow)
    mesh.plate(np.vstack([inner, outer[::-1]]), x, material)


def _head_at(hole: Hole, y: float) -> float:
    outline = hole.outline()[:0:-1]
    return float(np.interp(abs(y), outline[:, 0], outline[:, 1]))


def _glazing_bars(mesh: MeshBuilder, hole: Hole, bottom: float, panes: tuple[int, int]) -> None:
    width = hole.half_width
    for y in np.linspace(-width, width, panes[0] + 1)[1:-1]:
        mesh.box((-0.03, 0.03), (y - 0.016, y + 0.016), (bottom, _head_at(hole, y)), "joinery")
    heights = np.linspace(bottom, hole.top - hole.arch, panes[1] + (not hole.arch))
    mesh.box((-0.035, 0.035), (-width, width), (bottom - 0.02, bottom + 0.045), "joinery")
    for z in heights[1:] if hole.arch else heights[1:-1]:
        mesh.box((-0.024, 0.024), (-width, width), (z - 0.014, z + 0.014), "joinery")


def _trim(mesh: MeshBuilder, spec: Spec, hole: Hole, pediment: bool = False) -> None:
    style, face = spec.style, spec.face
    if style.surround:
        rim(mesh, hole, (-0.008, style.surround), (-face - 0.055, face + 0.055), "trim")
    width, top = hole.half_width + style.surround + 0.07, hole.top + style.surround
    if not style.hood or top + 0.07 > band_of(spec):
        return
    if hole.arch:
        keystone = [(-0.06, hole.top - 0.012), (0.06, hole.top - 0.012), (0.1, top + 0.06), (-0.1, top + 0.06)]
        mesh.plate(keystone, (0.06, face + 0.09), "trim")
    elif pediment and top + 0.25 < band_of(spec):
        outline = [(-width, -0.01), (width, -0.01), (width, 0.05), (0, 0.25), (-width, 0.05)]
        mesh.plate([(y, top + z) for y, z in outline], (0, face + 0.13), "trim")
    else:
        mesh.box((0, face + 0.11), (-width, width), (top - 0.01, top + 0.065), "trim")


def _window_box(mesh: MeshBuilder, face: float, half_width: float, sill: float) -> None:
    mesh.box((face + 0.07, face + 0.29), (-half_width, half_width), (sill - 0.19, sill - 0.01), "wood")
    for number, y in enumerate(np.linspace(0.1 - half_width, half_width - 0.1, 5)):
        top = sill + 0.13 + 0.03 * (number * 2 % 3)
        mesh.lathe(face + 0.19, y, [(0.06, sill - 0.03), (0.12, sill + 0.05), (0.05, top)], 5, "leaves")
        mesh.lathe(face + 0.23, y + 0.02, [(0.02, top - 0.07), (0.055, top - 0.01), (0.02, top + 0.03)], 5, "flowers")


def window(mesh: MeshBuilder, spec: Spec, hole: Hole, pediment: bool = False, planted: bool = False) -> None:
    style, face = spec.style, spec.face
    mesh.plate(_whole(mesh, hole), (-0.008, 0.008), "glass")
    if not style.detailed:
        return
    width, sill = hole.half_width + style.surround, hole.bottom
    rim(mesh, hole, (-0.05, 0.01), (-0.04, 0.04), "joinery")
    _glazing_bars(mesh, hole, sill + 0.015, hole.panes)
    _trim(mesh, spec, hole, pediment)
    if style.surround:
        mesh.box((-face - 0.065, face + 0.11), (-width - 0.04, width + 0.04), (sill - 0.08, sill + 0.012), "trim")
    reach = width + 0.9 * hole.half_width
    if style.shutters and not hole.arch and not pediment and reach < spec.half[1] - face:
        for side in (-1, 1):
            mesh.box((0, face + 0.06), (side * (width + 0.015), side * reach), (sill + 0.03, hole.top), "shutter")
    if style.shutters and planted:
        _window_box(mesh, face, hole.half_width, sill)


def leaves(mesh: MeshBuilder, hole: Hole, kind: str, material: str = "wood") -> None:
    """A shut door: one leaf, or two in a wide opening."""
    width, floor, spring = hole.half_width, hole.bottom, hole.top - hole.arch
    mesh.plate(_whole(mesh, hole), (-0.02, 0.02), "glass" if kind == "glazed" else material)
    if not mesh.spec.style.detailed:
        return
    is_pair = 2 * width > _WIDEST_LEAF
    for y in (-0.08, 0.08) if is_pair else (width - 0.1,):
        mesh.box((-0.075, 0.075), (y - 0.015, y + 0.015), (floor + 0.95, floor + 1.1), "metal")
    if kind == "glazed":
        rim(mesh, hole, (-0.075, 0.005), (-0.04, 0.04), "joinery")
        mesh.box((-0.028, 0.028), (-width, width), (floor + 0.003, floor + 0.25), "joinery")
        divided = mesh.spec.style.leaf != "glazed"
        _glazing_bars(mesh, hole, floor + 0.25, (max(1 + divided, 2 * round(width / 1.1)), 3 if divided else 1))
        return
    if is_pair:
        mesh.box((-0.026, 0.026), (-0.008, 0.008), (floor + 0.003, hole.top), "metal")
    if kind == "ledged":
        for y in np.linspace(-width, width, 2 * round(width / 0.17) + 1)[1:-1]:
            mesh.box((-0.022, 0.022), (y - 0.004, y + 0.004), (floor + 0.005, _head_at(hole, y)), "metal")
        for z in (floor + 0.3, spring - 0.25):
            for strap in ((-width, -0.2), (0.2, width)) if is_pair else ((-width, 0.5 * width),):
                mesh.box((-0.032, 0.032), strap, (z - 0.025, z + 0.025), "metal")
        return
    stiles = np.linspace(0.07 - width, width - 0.07, 5 if is_pair else 3)
    for left, right in zip(stiles[:-1] + 0.05, stiles[1:] - 0.05, strict=True):
        for low, high in ((floor + 0.22, floor + 0.85), (floor + 1.03, spring - 0.13 * (not hole.arch) - 0.02)):
            # Raised, with a bevel, from both faces.
            rings = [
                [
                    (x, left + by, low + by),
                    (x, right - by, low + by),
                    (x, right - by, high - by),
                    (x, left + by, high - by),
                ]
                for x, by in ((-0.036, 0.025), (0, -0.02), (0.036, 0.025))
            ]
            mesh.loft(np.array(rings), material)


def door(mesh: MeshBuilder, spec: Spec, hole: Hole, kind: str) -> None:
    if Variant.OPEN not in spec.variant:
        leaves(mesh, hole, kind)
    if spec.style.detailed:
        _trim(mesh, spec, hole)
        rim(mesh, hole, (-JAMB, 0.01), (-0.055, 0.055), "joinery" if kind == "glazed" else "wood")

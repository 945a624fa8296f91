"""What fills a hole in a wall: windows and doors, with their trim. +x is outdoors."""

from itertools import pairwise

import numpy as np

from ..styles import Opening, Style
from .masonry import HALF_THICKNESS, half_outline
from .mesh import MeshBuilder, Span

_FACE = HALF_THICKNESS


def outline_of(style: Style, opening: Opening, grow: float = 0.0) -> np.ndarray:
    return half_outline(opening, grow, 6 if style.detailed else 2)


def _whole(half: np.ndarray) -> np.ndarray:
    return np.vstack([half, half[-2::-1] * [-1, 1]])


def _rim(mesh: MeshBuilder, style: Style, opening: Opening, grow: Span, x: Span, material: str) -> None:
    inner, outer = (_whole(outline_of(style, opening, amount)) for amount in grow)
    mesh.plate(np.vstack([inner, outer[::-1]]), x, material)


def _head_at(opening: Opening, y: float) -> float:
    outline = half_outline(opening)[:0:-1]
    return float(np.interp(abs(y), outline[:, 0], outline[:, 1]))


def _glazing_bars(mesh: MeshBuilder, opening: Opening, bottom: float, panes: tuple[int, int]) -> None:
    width = opening.half_width
    for y in np.linspace(-width, width, panes[0] + 1)[1:-1]:
        mesh.box((-0.045, 0.045), (y - 0.03, y + 0.03), (bottom, _head_at(opening, y)), "joinery")
    heights = np.linspace(bottom, opening.top - opening.arch, panes[1] + (not opening.arch))
    for z in heights if opening.arch else heights[:-1]:
        mesh.box((-0.035, 0.035), (-width, width), (z - 0.025, z + 0.035), "joinery")


def _trim(mesh: MeshBuilder, style: Style, opening: Opening, hood: bool) -> None:
    if style.surround:
        _rim(mesh, style, opening, (-0.015, style.surround), (-_FACE - 0.075, _FACE + 0.075), "trim")
    width, top = opening.half_width + style.surround + 0.12, opening.top + style.surround
    if style.hoods and opening.arch:
        mesh.plate(
            [(-0.1, opening.top - 0.05), (0.1, opening.top - 0.05), (0.16, top + 0.1), (-0.16, top + 0.1)],
            (0, _FACE + 0.14),
            "trim",
        )
    elif style.hoods and hood:
        mesh.plate(
            [(-width, top - 0.01), (width, top - 0.01), (width, top + 0.08), (0, top + 0.38), (-width, top + 0.08)],
            (0, _FACE + 0.2),
            "trim",
        )
    elif style.hoods:
        mesh.box((0, _FACE + 0.16), (-width, width), (top - 0.01, top + 0.11), "trim")


def window(mesh: MeshBuilder, style: Style, opening: Opening, hood: bool, planted: bool) -> None:
    mesh.plate(_whole(outline_of(style, opening)), (-0.01, 0.01), "glass")
    if not style.detailed:
        return
    width, sill = opening.half_width + style.surround, opening.bottom
    _rim(mesh, style, opening, (-0.08, 0.01), (-0.06, 0.06), "joinery")
    _glazing_bars(mesh, opening, sill + 0.03, opening.panes)
    _trim(mesh, style, opening, hood)
    if style.surround:
        mesh.box((-_FACE - 0.09, _FACE + 0.17), (-width - 0.08, width + 0.08), (sill - 0.13, sill + 0.012), "trim")
    if style.shutters and not opening.arch and not hood:
        for side in (-1, 1):
            mesh.box(
                (0.1, _FACE + 0.1),
                (side * (width + 0.02), side * (width + 0.56)),
                (sill + 0.03, opening.top),
                "shutter",
            )
    if style.shutters and planted:
        mesh.box((_FACE + 0.1, _FACE + 0.42), (-0.72, 0.72), (sill - 0.26, sill - 0.01), "wood")
        for number, y in enumerate(np.linspace(-0.56, 0.56, 5)):
            top = sill + 0.2 + 0.04 * (number * 2 % 3)
            mesh.lathe(_FACE + 0.27, y, [(0.1, sill - 0.03), (0.19, sill + 0.08), (0.08, top)], 5, "leaves")
            mesh.lathe(
                _FACE + 0.33, y + 0.03, [(0.03, top - 0.1), (0.09, top - 0.02), (0.03, top + 0.05)], 5, "flowers"
            )


def door(mesh: MeshBuilder, style: Style, opening: Opening, glazed: bool, shut: bool) -> None:
    width, floor = opening.half_width, opening.bottom
    if shut:
        mesh.plate(_whole(outline_of(style, opening)), (-0.02, 0.02), "glass" if glazed else "wood")
    if not style.detailed:
        return
    _trim(mesh, style, opening, hood=False)
    _rim(mesh, style, opening, (-0.1, 0.01), (-0.07, 0.07), "joinery" if glazed else "wood")
    if not shut:
        return
    for side in (-1, 1):
        mesh.box((-0.12, 0.12), (side * 0.09, side * 0.13), (-0.8, -0.55), "metal")
    if glazed:
        mesh.box((-0.05, 0.05), (-width, width), (floor, floor + 0.4), "joinery")
        _glazing_bars(mesh, opening, floor + 0.4, (2 if width < 2 else 4, 3 if style.surround else 1))
        return
    mesh.box((-0.03, 0.03), (-0.015, 0.015), (floor, opening.top), "metal")
    heights = np.linspace(floor + 0.25, opening.top - max(opening.arch, 0.3), 3)
    for side in (-1, 1):
        if style.hoods:
            for low, high in pairwise(heights):
                mesh.box((-0.055, 0.055), (side * 0.2, side * (width - 0.22)), (low, high - 0.16), "wood")
        else:
            for z in heights:
                mesh.box((-0.04, 0.04), (side * 0.25, side * width), (z - 0.05, z + 0.05), "metal")

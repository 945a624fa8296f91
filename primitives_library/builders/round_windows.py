"""Outer walls with a round window. +x is outdoors."""

import numpy as np

from .masonry import Hole, band_of
from .mesh import MeshBuilder, Span
from .spec import Spec
from .walls import storey

_PETALS = 12


def _arc(radius: float, first: float, last: float, count: int) -> np.ndarray:
    angles = np.linspace(first, last, count)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def _ring(mesh: MeshBuilder, centre: np.ndarray, radii: Span, depth: float, material: str, count: int) -> None:
    for first in (0, np.pi):
        inner, outer = (_arc(radius, first, first + np.pi, count) for radius in radii)
        mesh.plate(np.vstack([inner, outer[::-1]]) + centre, (-depth, depth), material)


def _spokes(mesh: MeshBuilder, centre: np.ndarray, radii: Span, count: int, half: float, material: str) -> None:
    for way in _arc(1, 0, 2 * np.pi, count + 1)[:-1]:
        across, (near, far) = way[::-1] * [-half, half], np.outer(radii, way) + centre
        mesh.plate([near - across, far - across, far + across, near + across], (-0.04, 0.04), material)


def _round_opening(mesh: MeshBuilder, spec: Spec, share: float, glass: str) -> tuple[np.ndarray, float] | None:
    """As wide as this share of what the wall has room for. Returns its centre and radius."""
    room, face, detailed = band_of(spec) - spec.floor, spec.face, spec.style.detailed
    radius = share * min(spec.half[1] - face - 0.1, room / 2) / 1.18
    if radius < 0.15:
        storey(mesh, spec)
        return None
    centre, count = (
        np.array([0, spec.floor + room / 2 + 0.15 * room * (1 - share)]),
        (13 if radius > 0.8 else 9) if detailed else 5,
    )
    # The wall is cut for a round head; the corners under it are filled again.
    storey(mesh, spec, Hole(radius, centre[1] - radius, centre[1] + radius, radius))
    for side in (-1, 1):
        spandrel = np.vstack([_arc(radius, -np.pi / 2, 0, count // 2 + 1), (radius, -radius)])
        mesh.plate(spandrel * [side, 1] + centre, (-face, face), "wall")
    mesh.plate(_arc(1.1 * radius, 0, 2 * np.pi, 2 * count - 1)[:-1] + centre, (-0.008, 0.008), glass)
    if detailed:
        _ring(mesh, centre, (0.97 * radius, radius + max(0.16 * radius, 0.1)), face + 0.07, "trim", count)
    return centre, radius


def oculus(mesh: MeshBuilder, spec: Spec) -> None:
    if (opening := _round_opening(mesh, spec, 0.5, "glass")) and spec.style.detailed:
        _spokes(mesh, opening[0], (0.02, opening[1]), 4, 0.02, "joinery")


def rose(mesh: MeshBuilder, spec: Spec) -> None:
    if not (opening := _round_opening(mesh, spec, 1, "stained_glass")) or not spec.style.detailed:
        return
    centre, radius = opening
    half = 0.025 * radius
    _ring(mesh, centre, (0.2 * radius, 0.27 * radius), 0.06, "trim", 7)
    _spokes(mesh, centre, (0.25 * radius, 0.72 * radius), _PETALS, half, "trim")
    # Each light between two spokes ends in a round head.
    step = 2 * np.pi / _PETALS
    petal = 0.7 * radius * np.tan(step / 2)
    for number in range(_PETALS):
        angle = (number + 0.5) * step
        inner, outer = (_arc(petal + grow, angle - np.pi / 2, angle + np.pi / 2, 5) for grow in (-half, 1.6 * half))
        middle, depth = centre + _arc(0.7 * radius, angle, angle, 1), 0.05 + 0.004 * (number % 2)
        mesh.plate(np.vstack([inner, outer[::-1]]) + middle, (-depth, depth), "trim")

"""A shop's window and door, in a painted front that runs on from bay to bay. +x is outdoors."""

from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .glazing import lights
from .masonry import Hole, band_of
from .mesh import MeshBuilder
from .spec import Spec
from .walls import storey

_PAINT = "shopfront"


def _front(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    """Pilasters, and a fascia under a cornice."""
    face, length, top = spec.face, spec.half[1], band_of(spec) - 0.01
    mesh.box((0.02, face + 0.09), (-length, length), (hole.top - 0.008, top), _PAINT)
    for side in (-1, 1):
        mesh.box((0.03, face + 0.07), (side * (hole.half_width - 0.008), side * length), (spec.foot, hole.top), _PAINT)
    if not spec.style.detailed or not spec.style.surround:
        return
    mesh.box((0, face + 0.215), (-length, length), (top, top + 0.09), _PAINT)
    for side in (-1, 1):
        y = side * (length - 0.13), side * (length - 0.001)
        mesh.box((0.04, face + 0.12), y, (spec.foot + 0.002, hole.top - 0.1), _PAINT)
        mesh.box((0.04, face + 0.168), y, (hole.top - 0.1, top - 0.002), "trim")


def window(mesh: MeshBuilder, spec: Spec) -> None:
    face, room = spec.face, band_of(spec) - spec.floor
    width = spec.half[1] - face - 0.1
    if width < 0.2 or room < 1.6:
        storey(mesh, spec)
        return
    hole = Hole(width, spec.floor + 0.5, spec.floor + 0.82 * room)
    storey(mesh, spec, hole)
    transom = hole.top - 0.4 * (spec.style.surround > 0)
    lights(mesh, hole._replace(top=transom), (max(1, round(width / 0.7)), 1), role=_PAINT)
    if transom < hole.top:
        lights(mesh, hole._replace(bottom=transom), (max(1, round(width / 0.23)), 1), 0.02, _PAINT)
    _front(mesh, spec, hole)
    mesh.box((0.04, face + 0.06), (-width, width), (spec.foot + 0.001, hole.bottom - 0.03), _PAINT)
    if spec.style.detailed:
        mesh.box((0.05, face + 0.11), (-width, width), (hole.bottom - 0.04, hole.bottom + 0.012), "trim")


def opening_of(spec: Spec) -> Opening:
    return Opening(1.6, max(0.82 * (band_of(spec) - spec.floor) / spec.growth, 2.1))


def door(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := storey(mesh, spec, opening_of(spec))):
        return
    if Variant.OPEN not in spec.variant:
        openings.leaves(mesh, hole, "glazed")
    if hole.top < band_of(spec) - 0.05:
        _front(mesh, spec, hole)

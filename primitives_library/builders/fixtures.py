"""Slabs, columns and beams."""

import numpy as np

from ...engine.looks.variants import Variant
from .masonry import course
from .mesh import MeshBuilder, corners_of
from .spec import Spec, footing


def foundation(mesh: MeshBuilder, spec: Spec) -> None:
    (x, y, top), land = spec.half, -footing(spec.size.slab)
    mesh.box((-x, x), (-y, y), (land, top), "paving")
    # Its collision slopes to the land, for a player who cannot step up.
    skirt = 1.5 * (top - land)
    rings = (
        corners_of((-x, x), (-y, y), (top, top)),
        corners_of((-x - skirt, x + skirt), (-y - skirt, y + skirt), (land, land)),
    )
    mesh.collide(np.vstack(rings)[::2])


def floor(mesh: MeshBuilder, spec: Spec) -> None:
    x, y, top = spec.half
    mesh.box((-x, x), (-y, y), (-top, top - 0.04), "ceiling")
    mesh.box((-x, x), (-y, y), (top - 0.04, top), "deck" if Variant.TOP in spec.variant else "boards")


def _beam_depth(spec: Spec) -> float:
    """Below the grid line."""
    return min(spec.size.slab / 2 + 0.07 * spec.size.rise, spec.size.rise / 4)


def rectangular_column(mesh: MeshBuilder, spec: Spec) -> None:
    height, ground = spec.half[2], Variant.GROUND in spec.variant
    radius, unit = 0.135 * spec.growth, min(spec.growth, height / 1.5)
    base, head = spec.floor + 0.16 * unit, height - _beam_depth(spec)
    neck = head - 0.1 * unit

    def block(half: float, low: float, high: float, material: str = "trim") -> None:
        mesh.box((-half, half), (-half, half), (low, high), material)

    block(1.35 * radius, spec.foot if ground else 0.02 - height, base, "plinth" if ground else "trim")
    if spec.style.column != "square" and spec.style.detailed:
        foot = [(1.25 * radius, base), (1.25 * radius, base + 0.06 * unit), (radius, base + 0.1 * unit)]
        capital = [(0.8 * radius, neck - 0.14 * unit), (radius, neck - 0.1 * unit), (1.25 * radius, neck)]
        mesh.lathe(0, 0, foot + capital, 14, "trim")
    else:
        block(0.83 * radius, base, neck)
    block(1.3 * radius, neck, head)
    block(0.7 * radius, head, height - 0.01)


def beam(mesh: MeshBuilder, spec: Spec) -> None:
    """It hangs below the slab's line, as a lintel, so as not to rise through a roof."""
    mesh.turn = 1
    course(mesh, (-_beam_depth(spec), 0.012), "trim", 0.88 * spec.face)

"""Slabs, columns and beams."""

import numpy as np

from ...engine.looks.variants import Variant
from .ceilings import close_off, joists
from .columns import shaft
from .linings import form_of
from .masonry import course
from .mesh import MeshBuilder, corners_of
from .spec import Spec, footing
from .unseen import Unseen

_HAIR = 0.0007


def foundation(mesh: MeshBuilder, spec: Spec) -> None:
    (x, y, top), land = spec.half, -footing(spec.size.slab)
    if spec.style.ahead and spec.style.detailed:
        with mesh.hiding(Unseen.TOP):
            mesh.box((_HAIR - x, x - _HAIR), (_HAIR - y, y - _HAIR), (land, top), "paving")
        with mesh.hiding(Unseen.SIDES | Unseen.BOTTOM):
            mesh.box((-x, x), (-y, y), (top - 0.02, top), "flooring")
    else:
        # Walls or other slabs stand all round the floor of a room.
        with mesh.hiding(Unseen.SIDES if spec.style.ahead else Unseen.NONE):
            mesh.box((-x, x), (-y, y), (land, top), "flooring" if spec.style.ahead else "paving")
    # Its collision slopes to the land, for a player who cannot step up.
    skirt = 1.5 * (top - land)
    rings = (
        corners_of((-x, x), (-y, y), (top, top)),
        corners_of((-x - skirt, x + skirt), (-y - skirt, y + skirt), (land, land)),
    )
    mesh.collide(np.vstack(rings)[::2])


def floor(mesh: MeshBuilder, spec: Spec) -> None:
    x, y, top = spec.half
    if any(max(level[2:]) > 1 for level in spec.bend.levels):
        top += 0.002  # it is widened into the floor next door
    if spec.style.detailed:
        with mesh.hiding(Unseen.TOP):
            mesh.box((-x, x), (-y, y), (-top, top - 0.04), "ceiling")
    # The edge of a room's floor shows only in a stairwell.
    sides = Unseen.SIDES if spec.style.spare and spec.style.ahead and not spec.style.detailed else Unseen.NONE
    with mesh.hiding(Unseen.BOTTOM if spec.style.detailed else sides):
        mesh.box(
            (-x, x),
            (-y, y),
            (top - 0.04 if spec.style.detailed else -top, top),
            "flooring" if spec.style.ahead else "deck" if Variant.TOP in spec.variant else "boards",
        )
    if "beamed" in form_of(spec) and "ceiled" not in form_of(spec):
        joists(mesh, spec, (-x, x), -top)
    close_off(mesh, spec)


def _beam_depth(spec: Spec) -> float:
    """Below the grid line."""
    return min(spec.size.slab / 2 + 0.07 * spec.size.rise, spec.size.rise / 4)


def rectangular_column(mesh: MeshBuilder, spec: Spec) -> None:
    height, ground = spec.half[2], Variant.GROUND in spec.variant
    radius, unit = 0.135 * spec.growth, min(spec.growth, height / 1.5)
    stands_on, carries = Variant.JOINS_DOWN in spec.variant, Variant.JOINS_UP in spec.variant
    base = -height if stands_on else spec.floor + 0.16 * unit
    head = height if carries else max(height - _beam_depth(spec), base + 0.05)
    radius *= 1.35 if spec.style.column == "classical" and (stands_on or carries) else 1
    half, core = radius * (1.35 if spec.style.column in ("post", "turned", "steel") else 1.75), 0.7 * radius
    if not spec.style.detailed:
        mesh.box(
            (-radius, radius),
            (-radius, radius),
            (spec.foot if ground else -height, height - 0.01 * (not carries)),
            "column",
        )
        return
    if not stands_on:
        low = spec.foot if ground else 0.02 - height
        mesh.box((-half, half), (-half, half), (low, base), "plinth" if ground else "column")
    shaft(mesh, spec, radius, base, head)
    if not carries:
        mesh.box((-core, core), (-core, core), (head, max(height - 0.01, head + 0.01)), "column")


def beam(mesh: MeshBuilder, spec: Spec) -> None:
    """It hangs below the slab's line, as a lintel, so as not to rise through a roof."""
    mesh.turn = 1
    course(mesh, (-_beam_depth(spec), 0.012), "column", 0.88 * spec.face)

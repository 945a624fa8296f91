"""The trim round a window or door, and the hood over it. +x is outdoors."""

from itertools import pairwise

import numpy as np

from .frames import rectangle, rim, stone, strut, whole
from .linings import has_casings
from .masonry import Hole, band_of
from .mesh import MeshBuilder, Span
from .spec import Spec
from .unseen import Unseen


def chamfered_frame(mesh: MeshBuilder, spec: Spec, hole: Hole, is_door: bool) -> None:
    """A hatch's thick frame, whose cut corners hide those of the hole."""
    face, wide = spec.face, max(spec.style.surround, 0.12)
    cut = 0.1 if is_door else min(0.26, hole.half_width / 2, (hole.top - hole.bottom) / 3)
    middle = hole.bottom if is_door else (hole.bottom + hole.top) / 2
    # Sections, as (distance from the hole's edge, x).
    frame = [(-0.01, -face - 0.03), (-0.01, face + 0.1), (0.6 * wide, face + 0.1), (wide, face), (wide, -face - 0.03)]
    frame = [*frame[:2], (wide, face + 0.06), frame[-1]] if spec.style.spare else frame
    light = [(-0.014, face + 0.04), (-0.014, face + 0.106), (0.02, face + 0.106), (0.02, face + 0.04)]
    for reach, way in ((hole.top - middle, 1), (middle - hole.bottom, -1))[: 1 if is_door else 2]:
        for section, material in ((frame, "trim"), (light, "glow"))[: 1 + is_door]:
            grow, x = np.transpose(section)
            y, z, corner = hole.half_width + grow, reach + grow, cut + 0.1 * grow
            half = [(y, 0 * z), (y, z - corner), (y - corner, z)]
            path = half + [(-across, up) for across, up in half[::-1]]
            with mesh.hiding(Unseen.CAPS):  # they meet the other half's, or the floor
                mesh.loft([np.column_stack([x, across, middle + way * up]) for across, up in path], material)


def _jamb_stones(mesh: MeshBuilder, spec: Spec, hole: Hole, x: Span, height: float) -> None:
    """Long and short by turns."""
    spring, height = hole.top - hole.arch, height * (1.5 if spec.style.spare else 1)
    levels = np.linspace(spring, hole.bottom + 0.014, max(2, round((spring - hole.bottom) / height) + 1))
    for number, z in enumerate(pairwise(levels)):
        reach = hole.half_width + spec.style.surround + 0.04 + 0.11 * (number % 2)
        for side in (-1, 1):
            stone(mesh, rectangle((side * (hole.half_width - 0.012), side * reach), z), x, "trim")


def _voussoirs(mesh: MeshBuilder, spec: Spec, hole: Hole, materials: tuple[str, str]) -> None:
    """The stones of an arch, or a lintel."""
    wide, x = spec.style.surround, (spec.face - 0.004, spec.face + 0.07)
    _jamb_stones(mesh, spec, hole, x, 0.42 if materials[0] == materials[1] else hole.top - hole.bottom)
    if not hole.arch:
        reach = hole.half_width + wide + 0.15
        stone(mesh, rectangle((-reach, reach), (hole.top, hole.top + wide + 0.09)), x, materials[0])
        return
    inner, outer = (whole(mesh, hole, grow)[1:-1] for grow in (-0.012, wide + 0.06))
    for number in range(len(inner) - 1):
        ends = slice(number, number + 2)
        odd = min(number, len(inner) - 2 - number) % 2
        stone(mesh, np.vstack([inner[ends], outer[ends][::-1]]), (x[0], x[1] + 0.012 * odd), materials[odd])


def _is_arched_in_stone(spec: Spec, hole: Hole) -> bool:
    style = spec.style
    return (style.hood == "striped" and hole.arch > 0) or (
        style.hood == "voussoirs" and style.material("trim").pattern == "mottled"
    )


def _cornice(mesh: MeshBuilder, face: float, width: float, low: float) -> None:
    section = [(0, 0), (face + 0.07, 0), (face + 0.16, 0.06), (face + 0.16, 0.09), (0, 0.1)]
    with mesh.hiding(Unseen.BACK):
        mesh.loft(np.array([[(x, y, low + z) for x, z in section] for y in (-width, width)]), "trim")


def hood(mesh: MeshBuilder, spec: Spec, hole: Hole, is_grand: bool) -> None:
    style, face, wide = spec.style, spec.face, spec.style.surround
    width, top, kind = hole.half_width + wide + 0.07, hole.top + wide, style.hood
    room = band_of(spec) + 0.1 - top
    if kind == "box":
        rim(mesh, hole._replace(bottom=hole.bottom - 0.002), (-0.006, 0.14), (0.05, face + 0.36), "trim")
    elif kind == "neon" and room > 0.1:
        mesh.box((0.01, face + 0.08), (0.07 - width, width - 0.07), (top + 0.03, top + 0.08), "accent")
    elif _is_arched_in_stone(spec, hole):
        _voussoirs(mesh, spec, hole, ("accent" if kind == "striped" else "trim", "trim"))
    elif kind == "lintel":
        strut(mesh, whole(mesh, hole, 0.08)[1:-1], 0.09, (0.045, face + 0.035), "trim")
    elif room < 0.12:
        return
    elif kind == "drip":
        with mesh.hiding(Unseen.BACK):
            strut(mesh, whole(mesh, hole, wide + 0.025)[1:-1], 0.035, (0.02, face + 0.12), "trim")
    elif kind == "crest":
        rise, shoulder = min(0.24, room), hole.top - min(hole.arch, 0.2) - 0.02
        half = [
            (width - 0.06, shoulder),
            (width + 0.02, shoulder),
            (width + 0.02, top + 0.05),
            (0.3 * width, top + 0.1),
        ]
        outline = [(width - 0.06, top - 0.02), *half, (0, top + rise)]
        outline += [(-y, z) for y, z in outline[-2::-1]]
        with mesh.hiding(Unseen.BACK):
            mesh.plate(outline, (0.02, face + 0.11), "trim")
    elif kind in ("cornice", "pediment") and hole.arch:
        keystone = [(-0.06, hole.top - 0.012), (0.06, hole.top - 0.012), (0.1, top + 0.06), (-0.1, top + 0.06)]
        mesh.plate(keystone, (0.06, face + 0.09), "trim")
    elif kind in ("cornice", "pediment"):
        _cornice(mesh, face, width + 0.03, top - 0.01)
        if (kind == "pediment" or is_grand) and room > 0.3:
            rise, low = min(0.45 * width, room - 0.1), top + 0.085
            with mesh.hiding(Unseen.BACK):
                mesh.plate([(-width, low), (width, low), (0, low + rise - 0.03)], (0.01, face + 0.06), "trim")
            line = [(-width, low + 0.02), (0, low + rise), (width, low + 0.02)]
            with mesh.hiding(Unseen.BACK):
                strut(mesh, line, 0.04, (0.02, face + 0.15), "trim")


def _back(spec: Spec, proud: float) -> float:
    """Trim runs on through the wall, unless the room has its own."""
    return -0.3 * proud if has_casings(spec) else -spec.face - proud


def surround(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    if spec.style.surround and not _is_arched_in_stone(spec, hole):
        with mesh.hiding(Unseen.BACK if has_casings(spec) else Unseen.NONE):
            rim(mesh, hole, (-0.008, spec.style.surround), (_back(spec, 0.055), spec.face + 0.055), "trim")


def sill(mesh: MeshBuilder, spec: Spec, hole: Hole) -> None:
    style, face, level = spec.style, spec.face, hole.bottom
    width = hole.half_width + style.surround + 0.04
    if style.hood == "box":
        mesh.box((0.05, face + 0.36), (-width - 0.1, width + 0.1), (level - 0.15, level - 0.002), "trim")
    elif style.surround or style.hood:
        mesh.box((_back(spec, 0.065), face + 0.12), (-width, width), (level - 0.08, level + 0.012), "trim")

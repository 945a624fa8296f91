"""Outer walls: plain, pierced, low and arched. +x is outdoors."""

import numpy as np

from ...engine.catalogue import Tag
from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import articulation, linings, openings, timbers
from .battlements import battlements
from .frames import beside, spaced
from .glazing_bars import blinds
from .masonry import Hole, band_of, course, fitted, post, wall_hulls
from .mesh import MeshBuilder, corners_of
from .spec import Spec, footing
from .unseen import Unseen

_PLATE_PROUD = 0.03


def _glass_wall(mesh: MeshBuilder, spec: Spec, hole: Hole | None) -> None:
    """A lone storey is all glass, like a greenhouse's. Others have a band at each floor, and a fin at each bay."""
    ground, length = Variant.GROUND in spec.variant, spec.half[1]
    is_lone = ground and Variant.TOP in spec.variant
    low = spec.floor + (0.3 if ground else 0.13 * spec.size.rise)
    high = max(band_of(spec), low + 0.01)
    course(mesh, (spec.foot, low), "plinth" if ground else "trim", 0.09, hole)
    course(mesh, (low, high), "wall", 0.01, hole, (0.06, "trim"))
    course(mesh, (high, max(spec.half[2], high + 0.01)), "trim", 0.09, hole)
    if not spec.style.detailed:
        return
    transom, middles = low + 0.72 * (high - low), spaced(length, 1.0)
    for y in middles[1:] - length / len(middles):
        if not hole or abs(y) > hole.half_width:
            mesh.box((-0.05, 0.05), (y - 0.025, y + 0.025), (low, high), "trim")
    for span in beside(mesh, hole, (transom - 0.02, transom + 0.02)) if ground else ():
        mesh.box((-0.04, 0.04), span, (transom - 0.02, transom + 0.02), "trim")
    if not is_lone:
        for y in (-length, length):
            post(mesh, y, 0.1, (spec.foot, spec.half[2] - 0.004), "trim")
    if not ground and not hole:
        blinds(mesh, length - 0.07, (low, high), len(middles))
    if not ground and spec.style.string == "glow":
        mesh.box((0.02, 0.11), (-length, length), (spec.floor, spec.floor + 0.1), "glow")


def _backs(spec: Spec) -> dict[str, str]:
    return {"wall": "bare" if "bare" in spec.style.behind else "lining"}


def _clad(mesh: MeshBuilder, spec: Spec, hole: Hole | None) -> None:
    style, face, top, band = spec.style, spec.face, spec.half[2], band_of(spec)
    relief, ground = style.material("wall").relief, Variant.GROUND in spec.variant
    foot = spec.floor + max(0.15 * (spec.size.rise - 1), 0.05) if ground else -top
    if style.lined:
        mesh.backs = _backs(spec)
    lined = Unseen.BACK if linings.form_of(spec) else Unseen.NONE
    if ground:
        articulation.plinth(mesh, spec, foot, hole)
    if style.framed:
        course(mesh, (spec.foot, band), "wall", face, hole, (0.04, "trim"), lined)
        course(mesh, (band, top), "trim", face + _PLATE_PROUD, hole, (0.03, "trim"))
        timbers.framing(mesh, spec, foot + 0.003, hole)
    elif relief == "logs":
        course(mesh, (spec.foot, top), "wall", max(face - timbers.LOG_DEPTH, 0.06), hole, lined=lined)
        timbers.logs(mesh, spec, foot, hole)
        return
    else:
        course(mesh, (spec.foot, top), "wall", face, hole, lined=lined)
        articulation.bays(mesh, spec, foot, hole)
        if articulation.turns_corner(spec) and not style.bays:
            head = band if Variant.TOP in spec.variant else top - 0.003
            if relief == "boarded":
                articulation.corner_board(mesh, spec, foot - 0.03 * ground, head)
            elif relief == "masonry" or style.quoins:
                articulation.quoins(mesh, spec, foot - 0.03, head, hole)
    if Variant.TOP in spec.variant:
        articulation.cornice(mesh, spec, hole)
    elif not style.framed:
        articulation.string_course(mesh, spec, hole)
    if style.striped:
        articulation.stripe(mesh, spec, hole)


def storey(mesh: MeshBuilder, spec: Spec, opening: Opening | Hole | None = None) -> Hole | None:
    """A storey of wall, with its trim and collision. Returns the hole that it cut. A wall of glass needs no window."""
    style, is_glass = spec.style, spec.style.material("wall").relief == "curtain"
    hole = opening
    if isinstance(hole, Opening):
        hole = None if is_glass and Tag.DOOR not in spec.entry.tags else fitted(spec, hole)
    mesh.collide(*wall_hulls(spec, hole, spec.face))
    if is_glass:
        _glass_wall(mesh, spec, hole)
    elif style.detailed and band_of(spec) >= spec.floor + 0.2:
        _clad(mesh, spec, hole)
        linings.line(mesh, spec, hole, spec.face, frame=0.018 * style.framed)
    else:
        mesh.backs = _backs(spec) if style.behind else {}
        course(mesh, (spec.foot, spec.half[2]), "wall", spec.face, hole)
    return hole


def _service_panel(mesh: MeshBuilder, spec: Spec) -> None:
    """A louvred vent beside a strip of light."""
    low, face = spec.floor + 1.25, spec.face
    outline = [(-0.55, 0.12), (-0.43, 0), (0.55, 0), (0.55, 0.73), (0.43, 0.85), (-0.55, 0.85)]
    mesh.plate([(y, low + z) for y, z in outline], (0, face + 0.05), "trim")
    for z in low + np.linspace(0.17, 0.62, 4):
        mesh.box((0.01, face + 0.08), (-0.4, 0.22), (z, z + 0.06), "door")
    mesh.box((0.01, face + 0.07), (0.33, 0.41), (low + 0.14, low + 0.68), "glow")


def wall(mesh: MeshBuilder, spec: Spec) -> None:
    storey(mesh, spec)
    style, low, face = spec.style, spec.floor + 0.9, spec.face
    has_room = style.detailed and spec.half[1] > 0.9 and band_of(spec) > spec.floor + 2.3
    if not has_room or Variant.OTHER not in spec.variant:
        return
    if style.string == "glow" and style.material("wall").relief != "curtain":
        _service_panel(mesh, spec)
    elif style.arrow_slits and style.material("wall").relief == "masonry" and Variant.GROUND not in spec.variant:
        mesh.box((0, face + 0.02), (-0.22, 0.22), (low, low + 1.2), "trim")
        mesh.box((0, face + 0.025), (-0.04, 0.04), (low + 0.14, low + 1.06), "metal")
        mesh.box((0, face + 0.03), (-0.14, 0.14), (low + 0.68, low + 0.75), "metal")


def window_of(spec: Spec) -> Opening:
    usual = (Variant.GROUND in spec.variant and spec.style.ground_window) or spec.style.window
    return usual.formed(spec.style.window_form)


def door_of(spec: Spec) -> Opening:
    return spec.style.door.formed(spec.style.door_form)


def gate_of(spec: Spec) -> Opening:
    return spec.style.gate.formed(spec.style.door_form, 2.4)


def leaf_of(spec: Spec) -> str:
    return "glazed" if Variant.OUTSIDE in spec.variant and spec.style.french_doors else spec.style.leaf


def window_wall(mesh: MeshBuilder, spec: Spec) -> None:
    if hole := storey(mesh, spec, window_of(spec)):
        openings.window(mesh, spec, hole, Variant.FIRST in spec.variant, planted=Variant.OTHER in spec.variant)


def door(mesh: MeshBuilder, spec: Spec) -> None:
    if hole := storey(mesh, spec, door_of(spec)):
        openings.door(mesh, spec, hole, leaf_of(spec))


def wide_door(mesh: MeshBuilder, spec: Spec) -> None:
    if hole := storey(mesh, spec, gate_of(spec)):
        openings.door(mesh, spec, hole, spec.style.leaf)


def low_wall(mesh: MeshBuilder, spec: Spec) -> None:
    """Battlements, unless something rests on it."""
    if Variant.BEARING in spec.variant:
        mesh.backs = _backs(spec) if spec.style.behind else {}
        course(mesh, (-spec.half[2], spec.half[2]), "wall", spec.face)
    else:
        battlements(mesh, spec)
        # They are thicker than a wall, and would show in the room behind it.
        reach = [spec.half[1] + (flag not in spec.variant) for flag in (Variant.ABUTS_RIGHT, Variant.ABUTS_LEFT)]
        for solid in mesh.solids:
            solid.points[:, 1] = solid.points[:, 1].clip(-reach[0], reach[1])


def inverted_right_angle_wall(mesh: MeshBuilder, spec: Spec) -> None:
    """Half an arch on its pier; two make a whole one."""
    (face, length, height), band = spec.half, band_of(spec)
    pier, rim = min(face + 0.08, length), min(0.18 * spec.growth, height / 5)
    crown = band - rim - 0.03
    arch = Hole(2 * length - pier, spec.floor, crown, min(0.28 * abs(crown - spec.floor) + 0.01, 2 * length))
    inner, middle, outer = (
        arch.outline(grow, spec.style.detailed)[1:] * [-1, 1] + [length, 0] for grow in (-0.015, 0, rim)
    )
    spring, land = crown - arch.arch, -height - footing(spec.size.slab)
    mesh.plate([*middle, (length, band), (face - length, band), (face - length, spring)], (-face, face), "wall")
    mesh.plate(np.vstack([inner, outer[::-1]]), (-face - 0.05, face + 0.05), "trim")
    post(mesh, -length, face, (spring, band), "wall")
    post(mesh, -length, pier + 0.07, (spring - 0.12, spring + 0.01), "trim")
    post(mesh, -length, pier + 0.025, (land, spring - 0.12), "plinth")
    course(mesh, (band, height), "trim", face + _PLATE_PROUD)
    mesh.collide(
        corners_of((-pier, pier), (-length - pier, pier - length), (-height, height)),
        corners_of((-face, face), (pier - length, length), (crown, height)),
    )

"""Doors for cars, carts, aircraft and goods. +x is outdoors."""

from itertools import pairwise

import numpy as np

from ...engine.catalogue import CELL, Tag
from ...engine.catalogue.fittings import BARN_OVERHANG, STAND_OFF
from ...engine.looks.style import Opening
from ...engine.looks.variants import Variant
from . import openings
from .masonry import Hole, band_of, course, fitted, post
from .mesh import MeshBuilder, corners_of
from .piers import profiled
from .spec import Spec
from .walls import storey

GARAGE = Opening(2.7, 2.15)
_LAST_SHARE = 0.65  # of its top storey, that a tall barn door covers


def _sections(mesh: MeshBuilder, hole: Hole, height: float, material: str) -> np.ndarray:
    """A door of level sections, with a groove between them. Returns their edges."""
    width, edges = (
        hole.half_width,
        np.linspace(hole.bottom, hole.top, max(2, round((hole.top - hole.bottom) / height)) + 1),
    )
    mesh.box(
        (-0.015, 0.015),
        (-width, width),
        (hole.bottom, hole.top),
        "dark_frame" if mesh.spec.style.detailed else material,
    )
    for low, high in pairwise(edges) if mesh.spec.style.detailed else ():
        mesh.box((-0.035, 0.035), (0.002 - width, width - 0.002), (low + 0.012, high - 0.012), material)
    return edges


def garage(mesh: MeshBuilder, spec: Spec) -> None:
    if not (hole := storey(mesh, spec, GARAGE)):
        return
    if spec.style.detailed:
        openings.rim(mesh, hole, (-0.008, 0.1), (-spec.face - 0.05, spec.face + 0.055), "trim")
    if Variant.OPEN not in spec.variant:
        garage_leaf(mesh, hole)


def garage_leaf(mesh: MeshBuilder, hole: Hole) -> None:
    edges, panes = _sections(mesh, hole, 0.54, "garage"), np.linspace(-hole.half_width, hole.half_width, 5)
    for left, right in zip(panes[:-1] + 0.1, panes[1:] - 0.1, strict=True) if mesh.spec.style.detailed else ():
        mesh.box((-0.042, 0.042), (left, right), (edges[-2] + 0.13, edges[-1] - 0.13), "dark_frame")


def _braced_leaves(mesh: MeshBuilder, hole: Hole, x: float) -> None:
    """A pair, each framed and cross-braced in a colour that stands out."""
    width, low, high, half = hole.half_width, hole.bottom + 0.004, hole.top, 0.045 + 0.02 * hole.half_width
    mesh.box((x - 0.03, x + 0.03), (-width, width), (hole.bottom, high), "barn_door")

    def board(start: tuple[float, float], end: tuple[float, float], layer: int) -> None:
        along, depth = np.subtract(end, start), 0.045 + 0.006 * layer
        across = along[::-1] * [-half, half] / np.hypot(*along)
        corners = [start - across, end - across, end + across, start + across]
        mesh.plate(corners, (x - depth, x + depth), "barn_trim")

    for side in (-1, 1) if mesh.spec.style.detailed else ():
        near, far = side * (half + 0.015), side * (width - half - 0.004)
        for y in (near, far):
            board((y, low), (y, high - 0.004), 3)
        for z in (low + half + 0.002, high - half - 0.006):
            board((near, z), (far, z), 2)
        board((near, low + half), (far, high - half), 0)
        board((far, low + half), (near, high - half), 1)


def _tall_width(spec: Spec) -> float:
    """Half that of a barn door of more than one storey."""
    return min(spec.half[1] + BARN_OVERHANG * (spec.entry.span == 1) - 0.18, max(0.95 * spec.size.rise, 2.3))


def _barn_opening(spec: Spec) -> Opening:
    return Opening(min(1.55 * spec.half[1], 4.2) / spec.growth**0.8, 2.55)


def barn_leaves(mesh: MeshBuilder, spec: Spec) -> tuple[float, float, float] | None:
    """Both, through all of their storeys. Returns the foot of the hinge at +y."""
    if not (hole := fitted(spec, _barn_opening(spec))):
        return None
    x, height, storeys = spec.face - 0.02, spec.half[2], spec.style.door_storeys
    hole = hole._replace(half_width=hole.half_width - 0.002)
    if Variant.JOINS_UP in spec.variant:
        top = height + 2 * height * max(storeys - 2 + _LAST_SHARE, 0)
        x, hole = spec.face + 0.15, Hole(_tall_width(spec), spec.floor - spec.size.slab / 2 + 0.04, top)
    _braced_leaves(mesh, hole, x)
    return x + 0.065, hole.half_width, hole.bottom


def _tall_door(mesh: MeshBuilder, spec: Spec, low: float, high: float) -> float:
    """One storey of a tall door, which hangs before the wall and its trim. Returns half its width."""
    width = _tall_width(spec)
    for side in (-1, 1):
        mesh.box((0.01, spec.face + 0.2), (side * width, side * (width + 0.12)), (low, high), "barn_trim")
    if Variant.OPEN not in spec.variant:
        _braced_leaves(mesh, Hole(width, low, high), spec.face + 0.15)
    return width


def barn(mesh: MeshBuilder, spec: Spec) -> None:
    """A door of one storey, or any storey of a taller one."""
    face, height = spec.face, spec.half[2]
    if Tag.DOOR not in spec.entry.tags:
        storey(mesh, spec)
        top = height if Variant.JOINS_UP in spec.variant else (2 * _LAST_SHARE - 1) * height
        reach = _tall_door(mesh, spec, -height, top) + 0.18
        if top < height:
            mesh.box((0.01, face + 0.26), (-reach, reach), (top, top + 0.16), "barn_trim")
        return
    if not (hole := storey(mesh, spec, _barn_opening(spec))):
        return
    if Variant.JOINS_UP in spec.variant:
        _tall_door(mesh, spec, spec.foot, height)
        return
    if Variant.OPEN not in spec.variant:
        barn_leaves(mesh, spec)
    if spec.style.detailed:
        openings.rim(mesh, hole, (-0.003, 0.12), (-face - 0.05, face + 0.06), "barn_trim")
        drip = hole.half_width + 0.2
        mesh.box((0.01, face + 0.13), (-drip, drip), (hole.top + 0.115, hole.top + 0.17), "barn_trim")


def _hayloft_size(spec: Spec) -> tuple[float, float, float]:
    """The x of the gable's face, and half the door's width and height."""
    return spec.face - STAND_OFF / CELL * spec.size.run, min(1.3 * spec.half[1], 1.1), 1.0


def hayloft_leaves(mesh: MeshBuilder, spec: Spec) -> tuple[float, float, float]:
    """Both. Returns the foot of the hinge at +y."""
    face, width, height = _hayloft_size(spec)
    _braced_leaves(mesh, Hole(width, 0.004 - height, height), face + 0.11)
    return face + 0.175, width, 0.004 - height


def hayloft(mesh: MeshBuilder, spec: Spec) -> None:
    """On the face of a gable, under its hoist. The gable is whole, so the dark of the loft is a panel."""
    face, width, height = _hayloft_size(spec)
    mesh.box((face - 0.02, face + 0.043), (0.02 - width, width - 0.02), (-height, height - 0.02), "hollow")
    if Variant.OPEN not in spec.variant:
        hayloft_leaves(mesh, spec)
    mesh.collide(corners_of((face, face + 0.1), (-width, width), (-height, height)))
    if spec.style.detailed:
        openings.rim(mesh, Hole(width, -height, height), (0.003, 0.08), (face - 0.01, face + 0.15), "barn_trim")
        mesh.box((face - 0.02, face + 0.2), (-width - 0.1, width + 0.1), (-height - 0.1, 0.002 - height), "barn_trim")
        mesh.box((face - 0.02, face + 1.0), (-0.07, 0.07), (height + 0.12, height + 0.28), "timber")
        mesh.box((face + 0.8, face + 0.83), (-0.015, 0.015), (height - 0.6, height + 0.13), "metal")


def _hangar_opening(spec: Spec, is_top: bool) -> tuple[list[float], float]:
    """The two ends of one bay's share, and its top."""
    _, length, height = spec.half
    pier, joined = min(0.55, length / 3), (Variant.JOINS_RIGHT in spec.variant, Variant.JOINS_LEFT in spec.variant)
    ends = [side * (length - pier * (not joins)) for side, joins in zip((-1, 1), joined, strict=True)]
    return ends, height - min(0.7, max(2 * height - 2.5, height / 8)) * is_top


def hangar_leaf(mesh: MeshBuilder, spec: Spec) -> float:
    """One bay of it, through all of its storeys. Returns its top."""
    (_, length, height), storeys = spec.half, spec.style.door_storeys
    ends, top = _hangar_opening(spec, storeys > 1 or Variant.JOINS_UP not in spec.variant)
    heads = [*(height * (2 * n + 1) for n in range(storeys - 1)), top := top + 2 * height * (storeys - 1)]
    mesh.box((-0.04, 0.04), (ends[0], ends[1]), (spec.foot, top), "hangar_door")
    if spec.style.detailed:
        for y in np.linspace(-length, length, 9)[1::2]:
            if ends[0] + 0.06 < y < ends[1] - 0.07:
                mesh.box((0, 0.09), (y - 0.06, y + 0.06), (spec.foot + 0.002, top - 0.002), "hangar_door")
        mesh.box((0, 0.05), (ends[1] - 0.06, ends[1] - 0.001), (spec.foot + 0.002, top - 0.002), "dark_frame")
        for head in heads:
            mesh.box((0, 0.1), (ends[0], ends[1]), (head - 0.2, head - 0.004), "dark_frame")
        if Tag.DOOR in spec.entry.tags:
            mesh.box((0, 0.11), (ends[0], ends[1]), (spec.foot + 0.004, spec.floor + 0.35), "hangar_frame")
    return top


def hangar(mesh: MeshBuilder, spec: Spec) -> None:
    """One bay and storey of a door as wide and high as there are of these. The outermost ones draw its frame."""
    face, (_, length, height), up = spec.face, spec.half, Variant.JOINS_UP in spec.variant
    (ends, top), is_open = _hangar_opening(spec, not up), Variant.OPEN in spec.variant
    for side, edge in zip((-1, 1), ends, strict=True):
        if abs(edge) < length:
            post(mesh, side * length, face, (spec.foot, top), "wall")
            mesh.box((-face - 0.02, face + 0.22), (edge, side * (length + 0.02)), (spec.foot, top), "hangar_frame")
            mesh.collide(corners_of((-face, face + 0.22), (edge, side * length), (-height, height)))
    if not up:
        course(mesh, (top, height), "wall", face)
        reach = [end if abs(end) == length else np.sign(end) * (length + 0.05) for end in ends]
        mesh.box((0, face + 0.3), (reach[0], reach[1]), (top - 0.004, (top + 2 * height) / 3), "hangar_frame")
    if not (up and is_open):
        low = min(top, height - 0.05) if is_open or Tag.DOOR in spec.entry.tags else -height
        mesh.collide(corners_of((-face, face), (-length, length), (low, height)))
    mesh.is_solid = not is_open
    if not is_open:
        hangar_leaf(mesh, spec)


def dock_opening(spec: Spec) -> Hole | None:
    face, length, room = spec.face, spec.half[1], band_of(spec) - spec.floor
    if length < face + 0.5 or room < 2:
        return None
    return Hole(min(length - face - 0.3, 1.5), spec.floor + min(0.95, room / 4), spec.floor + 0.88 * room)


def dock_leaf(mesh: MeshBuilder, hole: Hole) -> None:
    _sections(mesh, hole, 0.25, "hangar_door")


def loading_dock(mesh: MeshBuilder, spec: Spec) -> None:
    """A roller door at the height of a lorry's bed, with its platform, steps and canopy."""
    if not (hole := storey(mesh, spec, dock_opening(spec))):
        return
    face, length = spec.face, spec.half[1]
    if Variant.OPEN not in spec.variant:
        dock_leaf(mesh, hole)
    deck, out, top = hole.bottom - 0.004, face + 1.9, hole.top + 0.1
    steps = 0.0 if Variant.JOINS_RIGHT in spec.variant else min(0.9, length / 2)
    platform = (0.01, out), (steps - length, length), (spec.foot - 0.002, deck)
    mesh.box(*platform, "paving")
    mesh.collide(corners_of(*platform))
    canopy = [(0, top), (out, top - 0.08), (out, top + 0.04), (0, top + 0.24)]
    profiled(mesh, canopy, (-length, length), "hangar_door")
    if not spec.style.detailed:
        return
    openings.rim(mesh, hole, (-0.008, 0.09), (0.04, face + 0.06), "hangar_frame")
    mesh.box(
        (out - 0.12, out + 0.02), (steps + 0.002 - length, length - 0.002), (deck - 0.12, deck + 0.006), "hangar_frame"
    )
    for y in (-0.3 * hole.half_width, 0.85 * hole.half_width):
        mesh.box((out - 0.02, out + 0.12), (y - 0.14, y + 0.14), (deck - 0.55, deck - 0.14), "dark_frame")
    count = max(1, round((deck - spec.foot) / 0.19))
    for step in range(count if steps else 0):
        x = (0.01 if step == count - 1 else out - 0.26 * (step + 1), out - 0.26 * step)
        mesh.box(
            x, (-length, steps - length), (spec.foot, spec.foot + (deck - spec.foot) * (step + 1) / count), "paving"
        )

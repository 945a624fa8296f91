"""Door leaves as meshes of their own. Each is built where it stands in its door, and names its hinge."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import cast

import numpy as np

from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES
from ...engine.catalogue.leaves import Leaf
from ...engine.looks.variants import Variant
from ..marks.splitting import split
from . import big_doors, entrances, glazing, partitions, shopfronts, walls
from .door_leaves import leaves
from .masonry import JAMB, Hole, fitted
from .mesh import MIRROR, Hinge, MeshBuilder, Solid
from .spec import Spec

_HALF_THICKNESS = 0.04  # with its panels
_TRIM = 0.057  # how far a doorway's trim may stand from the wall
_OFF_AXIS, _ROLLED = 0.1, 0.02  # metres; and the share of its height that is left of a leaf that has rolled up
_STEEP = 0.25  # a lean beyond which no leaf can swing, as in a pyramid
Builder = Callable[[MeshBuilder, Spec], None]


def _in_its_door(build: Callable[[MeshBuilder, Spec, Leaf], None]) -> Builder:
    """The builder is given the door's spec."""

    @wraps(build)
    def builder(mesh: MeshBuilder, spec: Spec) -> None:
        leaf = cast(Leaf, spec.entry)
        build(mesh, replace(spec, entry=PIECE_CLASSES[CLASS_INDEX[leaf.host]]), leaf)

    return builder


def _moved(solid: Solid, x: float, mirrored: bool) -> Solid:
    points = solid.points * (MIRROR if mirrored else 1) + [x, 0, 0]
    return solid._replace(points=points, faces=[face[::-1] for face in solid.faces] if mirrored else solid.faces)


def _keep_own_half(mesh: MeshBuilder, leaf: Leaf) -> int:
    """Of a pair. Returns the side of its hinge."""
    halves = (split(solid, (0.0, 1.0, 0.0, 0.0))[leaf.is_second] for solid in mesh.solids)
    mesh.solids = [half for half in halves if half]
    return 1 if leaf.is_second else -1


def _hang(mesh: MeshBuilder, spec: Spec, leaf: Leaf, hole: Hole | None, kind: str, material: str = "door") -> None:
    if not hole:
        return
    is_inner, is_pair = leaf.host == "inner_door", leaf.is_second or spec.size.rise >= leaf.paired_from
    out, side = (1 if flag in spec.variant else -1 for flag in (Variant.OUTWARD, Variant.LEFT_HUNG))
    if leans := spec.lean > 0:
        # Its hinge leans toward the block's middle. It is hung on the far side, and so rises as it opens.
        ahead, aside = spec.bend.axis
        out, side = (
            -int(np.sign(each)) if abs(each) > _OFF_AXIS else own for each, own in ((ahead, out), (aside, side))
        )
    clear = hole.half_width - JAMB
    is_straight = not (spec.bend.corners or spec.bend.yaw or hole.arch or spec.lean > _STEEP)
    slides = (kind == "sliding" or (is_inner and kind == "latticed")) and is_straight
    rolls = not slides and (kind == "sliding" or spec.lean > _STEEP)
    within = hole._replace(half_width=clear + 0.001, top=hole.top - JAMB + 0.001)
    leaves(mesh, within if spec.style.detailed else hole, kind, material, is_pair, flush=slides or rolls)
    # An arched or leaning leaf would strike the head of its doorway, so it hangs at the wall's face.
    x = out * ((partitions.face_of(spec) if is_inner else spec.face) + _TRIM - _HALF_THICKNESS)
    x *= (hole.arch > 0 or leans) and not (slides or rolls)
    mesh.solids = [_moved(solid, x, side > 0 and not is_pair) for solid in mesh.solids]
    side = _keep_own_half(mesh, leaf) if is_pair else side
    if slides:
        travel = min(clear * (2 - is_pair), spec.half[1] + spec.face - clear - 0.03)
        mesh.hinge = Hinge((0, side * clear, hole.bottom), "slide", side * travel)
    elif rolls:
        mesh.hinge = Hinge((0, 0, hole.top), "roll", _ROLLED)
    else:
        foot = x + out * _HALF_THICKNESS, side * (clear + hole.swell), hole.bottom
        # A balcony's rail is in its way. In a bent wall, a leaf is curved or not square to its jamb.
        angle = 65 if out > 0 and Variant.OUTSIDE in spec.variant else 75 if spec.bend.corners or leans else 90
        mesh.hinge = Hinge(foot, "swing", angle * side * out)


@_in_its_door
def plain(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, fitted(spec, walls.door_of(spec)), walls.leaf_of(spec))


@_in_its_door
def main(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, fitted(spec, entrances.opening_of(spec)), spec.style.leaf)


@_in_its_door
def gate(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, fitted(spec, walls.gate_of(spec)), spec.style.leaf)


@_in_its_door
def shop(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, fitted(spec, shopfronts.opening_of(spec)), "glazed")


@_in_its_door
def glazed(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, fitted(spec, glazing.DOOR), "glazed")


@_in_its_door
def inner(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    _hang(mesh, spec, leaf, partitions.doorway(spec), spec.style.interior.leaf, "inner_door")


@_in_its_door
def barn(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    if found := big_doors.barn_leaves(mesh, spec):
        (x, half_width, floor), side = found, _keep_own_half(mesh, leaf)
        mesh.hinge = Hinge((x, side * half_width, floor), "swing", 90 * side)


@_in_its_door
def hayloft(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    (x, half_width, foot), side = big_doors.hayloft_leaves(mesh, spec), _keep_own_half(mesh, leaf)
    mesh.hinge = Hinge((x, side * half_width, foot), "swing", 90 * side)


@_in_its_door
def dock(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    if hole := big_doors.dock_opening(spec):
        big_doors.dock_leaf(mesh, hole)
        mesh.hinge = Hinge((0, 0, hole.top), "roll", _ROLLED)


@_in_its_door
def garage(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    if hole := fitted(spec, big_doors.GARAGE):
        big_doors.garage_leaf(mesh, hole)
        mesh.hinge = Hinge((0, 0, hole.top), "roll", _ROLLED)


@_in_its_door
def hangar(mesh: MeshBuilder, spec: Spec, leaf: Leaf) -> None:
    mesh.hinge = Hinge((0, 0, big_doors.hangar_leaf(mesh, spec)), "roll", _ROLLED)

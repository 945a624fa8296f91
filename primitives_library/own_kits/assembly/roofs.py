"""Roof pieces, from a kit's own or cut from its slopes. Each is about the middle of its box in plan, on z = 0."""

from typing import Literal, NamedTuple

import numpy as np

from ....engine.catalogue import CELL, CLASS_INDEX, PIECE_CLASSES, Tag
from ....engine.looks.variants import Variant
from ....engine.own_kits.entries import Entry
from .choices import Choices
from .parts import Part, Parts, X, Y, Z, measures_of
from .walls import cropped

RIDGES = ("high_sloped_roof", "ridge_hip_roof", "pyramid_roof")
Joint = Literal["nothing", "ridge", "slope"]

_DORMER_INSET = 0.1  # of a cell


class Slope(NamedTuple):
    part: Part  # over one cell, rising toward +x from z = 0
    rise: float
    closed: bool


def slope_of(choices: Choices, side: int = 0, eave: bool = True) -> Slope | None:
    """With the verge on that `side`, if the kit has one. A kit of whole roofs gives a cell of one of those."""
    slopes, scale, half = choices.of_roofs("sloped_roof"), choices.kit.scale, choices.bay / 2
    own = [each for each in slopes if measures_of(each).side == side]
    if entry := choices.one(own or [each for each in slopes if not measures_of(each).side] or slopes):
        return Slope(choices.part(entry), measures_of(entry).rise * scale, measures_of(entry).closed)
    if not (roofs := choices.of_roofs("gabled_roof")):
        return None
    whole = measures_of(entry := max(roofs, key=lambda each: measures_of(each).cells))
    span, run = whole.cells
    # One that spans a single cell has only half of one to each slope.
    growth = 2 if span == 1 else 1
    part = (
        choices.part(entry).turned(1).moved(span * half, side * (1 - run) * half).scaled(growth, 1, growth).moved(-half)
    )
    part = part.cut(X, half) if eave else part.between(X, -half, half)
    for end in (-1, 1):
        part = part if end == side else part.cut(end * Y, half)
    return Slope(part, whole.gap[1] * scale * growth, False)


def _face(polygon: tuple[tuple[int, ...], ...], bay: float) -> tuple[int, float, list[tuple[np.ndarray, float]]]:
    """Of a class's surface: the turn that it rises toward, where it starts along that, and the cuts of its outline."""
    points = np.array(polygon) * [bay, -bay, 1] / CELL
    normal = np.cross(points[1] - points[0], points[2] - points[0])
    way = -complex(*normal[:2]) * np.sign(normal[2])
    turn, plan = round(np.angle(way) / (np.pi / 2)) % 4, points[:, :2] @ [1, 1j]
    cuts = []
    for start, end in zip(plan, np.roll(plan, 1), strict=True):
        outward = (end - start) * 1j / abs(end - start)
        outward *= np.sign(((start - plan.mean()) / outward).real)
        is_inner = abs(outward.real * outward.imag) > 0.1 or abs((start / outward).real) < 0.49 * bay
        cuts += [(np.array([outward.real, outward.imag, 0]), (start / outward).real)] * int(is_inner)
    return turn, float((plan / 1j**turn).real.min()), cuts


def _cut_from_slopes(choices: Choices, name: str, height: float, eave: bool) -> list[Part]:
    slope, half, parts = slope_of(choices, eave=eave), choices.bay / 2, []
    assert slope
    for polygon in PIECE_CLASSES[CLASS_INDEX[name]].surface:
        turn, start, cuts = _face(polygon, choices.bay)
        part = slope.part.scaled(z=height / slope.rise * (2 if name in RIDGES else 1)).moved(start + half)
        # The eaves of two faces meet beyond the corner of their cell.
        faces = [part] + [
            part.moved(y=2 * end * half).cut(X, start)
            for end in (-1, 1)
            if eave and "concave" not in name and name != RIDGES[0]
        ]
        for face in faces:
            face = face.turned(turn)
            for normal, distance in cuts:
                face = face.cut(normal, distance)
            parts.append(face.cut(X, 1.5 * half).cut(-X, 1.5 * half).between(Y, -1.5 * half, 1.5 * half))
    return parts


def ridge_entry(choices: Choices, name: str) -> Entry | None:
    """The kit's own for one of the `RIDGES`."""
    own = choices.of_roofs("gabled_roof" if name == RIDGES[0] else name)
    return choices.one([each for each in own if measures_of(each).cells == (1, 1)])


def is_closed(choices: Choices, ridge: bool) -> bool:
    """Whether its roof pieces have gables of their own."""
    if ridge and (entry := ridge_entry(choices, RIDGES[0])):
        return measures_of(entry).closed
    return bool((slope := slope_of(choices)) and slope.closed)


def ridge_height(choices: Choices, name: str, height: float, is_pitched: bool) -> float:
    """On a building with the kit's own pitch, that of its ridge piece; or else its box's `height`."""
    entry, slope = ridge_entry(choices, name), slope_of(choices)
    if not entry or (slope and not is_pitched):
        return height
    share = 2 * height / slope.rise if slope else 1
    return measures_of(entry).rise * choices.kit.scale * (1 if abs(share - 1) < 0.1 else share)


def _ridge(choices: Choices, name: str, height: float, is_pitched: bool, joints: tuple[Joint, ...]) -> Parts:
    if not (entry := ridge_entry(choices, name)):
        return None
    own = measures_of(entry).rise * choices.kit.scale
    part, half = choices.part(entry).scaled(z=ridge_height(choices, name, height, is_pitched) / own), choices.bay / 2
    if name == RIDGES[0]:
        # Each of two pieces wears one side. Toward a slope, it carries on until it is lost in that.
        part = part.turned(1).cut(X, 0).moved(half / 2)
        ends = dict(zip((-1, 1), joints, strict=True))
        parts = [part.moved(y=2 * end * half).cut(-end * Y, -half) for end in ends if ends[end] == "slope"]
        for end in (end for end in ends if ends[end] != "nothing"):
            part = part.cut(end * Y, half)
        return [part, *parts]
    return [part.cut(-X, half) if name == RIDGES[1] else part]


def lone_dormer(choices: Choices, surface: float, gradient: float) -> list[Part]:
    """One that has no slope of its own, on a roof that is so high at the cell's -x side."""
    dormers = [each for each in choices.kit.having("dormer") if not measures_of(each).rise]
    if not (entry := choices.one(dormers)):
        return []
    inset, front = _DORMER_INSET * choices.bay, measures_of(entry).box[0] * choices.kit.scale
    return [choices.part(entry).moved(inset - choices.bay / 2 - front, z=surface + gradient * inset)]


def roof(
    choices: Choices, name: str, variant: Variant, height: float, is_pitched: bool, joints: tuple[Joint, ...]
) -> Parts:
    """For a class whose box is so high. None if the kit has nothing to make it of."""
    name, eave = name.removeprefix("low_"), Variant.EAVE in variant
    if name in RIDGES and (parts := _ridge(choices, name, height, is_pitched, joints)):
        return parts
    # The file's left, -y for a verge, is Blender's +y.
    side = (Variant.LEFT_VERGE in variant) - (Variant.RIGHT_VERGE in variant)
    if not (slope := slope_of(choices, side, eave)):
        return None
    if name == RIDGES[0]:
        return [slope.part.scaled(z=2 * height / slope.rise).cut(X, 0).moved(choices.bay / 4)]
    whole = [each for each in choices.of_roofs(name) if measures_of(each).rise and name != "sloped_roof"]
    if name not in RIDGES and (entry := choices.one(whole)):
        return [choices.part(entry).scaled(z=height / slope.rise)]
    if name in ("sloped_roof", "dormer"):
        return [
            slope.part.scaled(z=height / slope.rise),
            *lone_dormer(choices, 0, height / choices.bay) * (name == "dormer"),
        ]
    return _cut_from_slopes(choices, name, height, eave)


def gable(choices: Choices, name: str, height: float, is_reversed: bool) -> list[Part]:
    """The plain wall, cut to the outline of a class that stands in a roof."""
    parts, slope = [each.turned(2 * is_reversed) for each in cropped(choices, height)], height / choices.bay
    if name == "triangular_wall":
        return [each.cut(Z + 2 * slope * Y, height).cut(Z - 2 * slope * Y, height) for each in parts]
    is_gable = Tag.GABLE in PIECE_CLASSES[CLASS_INDEX[name]].tags
    return [each.cut(Z + slope * Y, height / 2) for each in parts] if is_gable else parts

"""Walls, their corners, and partitions. Each stands on z = 0, with +x outdoors."""

import numpy as np

from ....engine.own_kits.entries import Entry
from .choices import Choices
from .parts import Part, X, Y, Z, measures_of
from .surroundings import CONCAVE, CONVEX

Corners = tuple[int, int]

_PARTITION = 0.17  # metres thick at most, since furniture is placed for ours
_FLUSH = 0.02
_SOLID, _RAMPART = 0.13, 0.18  # of a cell, that the face of a block is made thick as a wall, and as a parapet


def reach_of(choices: Choices, entry: Entry) -> tuple[float, float]:
    """The x of its back and front."""
    own = measures_of(entry)
    return (
        (-(_RAMPART if own.role == "low_wall" else _SOLID) * choices.bay, 0)
        if own.solid
        else (own.box[0] * choices.kit.scale, own.box[3] * choices.kit.scale)
    )


def _whole(choices: Choices, entry: Entry) -> Part:
    part = choices.part(entry)
    return part._replace(member=(leaf, False)) if (leaf := part.measures.leaf) >= 0 else part


def panel(choices: Choices, entry: Entry, plinth: bool = False) -> list[Part]:
    """A wall, less any leaf. A block gives its face, with the same again for a lining."""
    if not measures_of(entry).solid:
        return [_whole(choices, entry)]
    half, own = _SOLID * choices.bay / 2, measures_of(entry)
    if own.role == "low_wall":
        return [choices.part(entry).cut(-X, _RAMPART * choices.bay).with_caps()]
    lining = choices.plain_wall() if own.role == "wall" else entry
    front, back = (_whole(choices, each).cut(Z, choices.storey).cut(-X, half) for each in (entry, lining))
    parts = [front, back.turned(2).moved(-2 * half)]
    bases = [each for each in choices.of_walls("wall", True) if measures_of(each).plinth]
    if plinth and bases and not own.plinth:
        parts.append(
            choices.part(bases[0]).cut(Z, measures_of(bases[0]).plinth * choices.kit.scale).cut(-X, half).with_caps()
        )
    return parts


def thinned(choices: Choices) -> np.ndarray:
    """The matrix that makes a partition of an outer wall."""
    back, front = reach_of(choices, choices.plain_wall())
    matrix = np.eye(4)
    matrix[0, 0] = min(_PARTITION / max(front - back, _FLUSH), 1)
    matrix[0, 3] = -matrix[0, 0] * (back + front) / 2
    return matrix


def as_partition(choices: Choices, parts: list[Part], at_outer_walls: tuple[bool, bool]) -> list[Part]:
    """It stops within an outer wall, or it would show through."""
    low, high = (choices.bay / 2 - choices.inset * meets for meets in at_outer_walls)
    return [each.then(thinned(choices)).between(Y, -low, high).cut(Z, choices.storey - 0.01) for each in parts]


def corner_post(choices: Choices, on_ground: bool) -> Entry | None:
    """A column will do, where the walls stand out from their line and would leave a notch."""
    has_a_notch = reach_of(choices, choices.plain_wall(on_ground))[1] > _FLUSH
    posts = choices.like_the_walls(choices.kit.having("corner_post"), on_ground)
    return choices.one(
        posts or choices.like_the_walls(choices.kit.having("rectangular_column"), on_ground) * has_a_notch
    )


def mitred(
    choices: Choices, parts: list[Part], plain: Entry, corners: Corners, span: int = 1, posted: bool = False
) -> list[Part]:
    """Where a corner lies beyond its end, a slice of the `plain` wall carries it on, unless a post covers that."""
    half, (back, front) = span * choices.bay / 2, reach_of(choices, plain)
    for end, corner in zip((-1, 1), corners, strict=True):
        beyond = {CONVEX: front * (not posted), CONCAVE: -back}.get(corner, 0)
        if beyond > _FLUSH:
            shift = half + beyond - choices.bay / 2
            parts = [each.cut(end * Y, half) for each in parts]
            parts += [each.moved(y=end * shift).cut(-end * Y, -half) for each in panel(choices, plain)]
        if corner or measures_of(plain).solid:
            parts = [each.cut(end * Y - corner * X, half) for each in parts]
    return parts


def with_corners(choices: Choices, parts: list[Part], corners: Corners, on_ground: bool, span: int = 1) -> list[Part]:
    """Of the two walls at a corner, the one that has it at its +y end carries the post."""
    post = corner_post(choices, on_ground)
    parts = mitred(choices, parts, choices.plain_wall(on_ground), corners, span, posted=bool(post))
    return parts + ([choices.part(post).moved(y=span * choices.bay / 2)] if post and corners[1] == CONVEX else [])


def blank(choices: Choices, entry: Entry, corners: Corners, on_ground: bool) -> list[Part]:
    """At one corner, the plainest wall is its half of the kit's corner piece."""
    pair = choices.one(choices.kit.having("corner_wall", family=entry.family))
    if not pair or entry != choices.plain_wall(on_ground) or corners.count(CONVEX) != 1:
        return panel(choices, entry, on_ground)
    half = choices.bay / 2
    return [choices.part(pair).moved(half).turned(-(corners[0] == CONVEX)).moved(-half)]


def cropped(choices: Choices, height: float, on_ground: bool = False) -> list[Part]:
    """The plain wall, as high as this. It is stretched only if it is too low."""
    half, parts = choices.bay / 2, panel(choices, choices.plain_wall(on_ground))
    return [each.scaled(z=max(height / choices.storey, 1)).cut(Z, height).between(Y, -half, half) for each in parts]

"""Windows and doorways with their inserts. Each stands on z = 0, with +x outdoors."""

import numpy as np

from ....engine.own_kits.entries import Entry
from ...builders.mesh import Hinge
from .choices import Choices
from .parts import Part, Parts, Y, measures_of
from .walls import panel


def in_opening(choices: Choices, insert: Entry, wall: Entry) -> Part:
    """One that was modelled in its place stays there."""
    part, own, scale = choices.part(insert), measures_of(insert), choices.kit.scale
    left, right, foot, head = measures_of(wall).opening
    rise = (foot + head - own.box[2] - own.box[5]) / 2
    if own.role.startswith("door") or (own.closed and abs(rise) < 0.25 * (head - foot)):
        rise = 0
    if own.closed:
        return part.moved(0, (left + right) / 2 * scale, rise * scale)
    depth = sum(measures_of(wall).faces) / 2 - (own.box[0] + own.box[3]) / 2
    return part.moved(depth * scale, (left + right) / 2 * scale, rise * scale)


def window(choices: Choices, entry: Entry, on_ground: bool) -> list[Part]:
    insert = choices.one(choices.inserts("window_insert", entry))
    return panel(choices, entry, on_ground) + [in_opening(choices, each, entry) for each in filter(None, [insert])]


def doorway(choices: Choices, entry: Entry, on_ground: bool, span: int) -> list[Part]:
    """An outer one, with its frame. Over two cells it has half a wall on each side."""
    frames = choices.inserts("door_frame", entry)
    frame = choices.one(choices.like_the_walls(frames, on_ground) or frames)
    parts = panel(choices, entry) + [in_opening(choices, each, entry) for each in filter(None, [frame])]
    if span == 1:
        return parts
    half, plain = choices.bay / 2, panel(choices, choices.plain_wall(on_ground), on_ground)
    sides = [each.moved(y=end * half).cut(-end * Y, -half) for end in (-1, 1) for each in plain]
    return [each.between(Y, -half, half) for each in parts] + sides


def leaf(choices: Choices, door: Entry, outward: bool, left_hung: bool) -> tuple[Part, Hinge] | None:
    own, scale = measures_of(door), choices.kit.scale
    if own.leaf >= 0:
        part, edges = choices.part(door)._replace(member=(own.leaf, True)), np.multiply(own.opening[:2], scale)
    elif insert := choices.one(choices.inserts("door_insert", door)):
        part = in_opening(choices, insert, door)
        edges = (np.mean(own.opening[:2]) + np.array([-0.5, 0.5]) * measures_of(insert).extent[1]) * scale
    else:
        return None
    # The file's +y, where a left-hung leaf has its hinge, is Blender's -y.
    side = -1 if left_hung else 1
    foot = (sum(own.faces) / 2 * scale, float(edges[int(side > 0)]), 0.0)
    return part, Hinge(foot, "swing", 90 * side * (1 if outward else -1))


def shut_leaf(choices: Choices, door: Entry) -> list[Part]:
    return [hung[0]] if (hung := leaf(choices, door, False, False)) else []


def shutters(choices: Choices, wall: Entry) -> Parts:
    return [in_opening(choices, entry, wall)] if (entry := choices.one(choices.inserts("shutters", wall))) else None

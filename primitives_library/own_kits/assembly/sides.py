"""All that stands on the side of a cell, or at its corner. Each is on z = 0, with +x outdoors."""

from ....engine.own_kits.entries import Entry
from . import openings
from .choices import Choices
from .parts import Part, Parts, Y, measures_of
from .walls import Corners, as_partition, blank, cropped, mitred, panel, reach_of, with_corners

_PARAPET = 1.0  # metres


def inner_wall(choices: Choices, is_door: bool, is_shut: bool, at_outer_walls: tuple[bool, bool]) -> Parts:
    if not (entry := choices.door(False) if is_door else choices.plain_wall()):
        return None
    leaf = openings.shut_leaf(choices, entry) if is_shut else []
    return as_partition(choices, panel(choices, entry) + leaf, at_outer_walls)


def outer_wall(choices: Choices, entry: Entry, corners: Corners, on_ground: bool, span: int, is_shut: bool) -> Parts:
    if entry.piece_class == "door":
        parts = openings.doorway(choices, entry, on_ground, span) + openings.shut_leaf(choices, entry) * is_shut
    else:
        is_window = entry.piece_class == "window_wall"
        one = openings.window(choices, entry, on_ground) if is_window else blank(choices, entry, corners, on_ground)
        parts = [each.moved(y=choices.bay * (cell - (span - 1) / 2)) for cell in range(span) for each in one]
    return with_corners(choices, parts, corners, on_ground, span)


def guard(choices: Choices) -> list[Part]:
    """Round a stairwell or a gallery."""
    if choices.kit.having("railing"):
        return parapet(choices, "railing", (0, 0))
    return as_partition(choices, [each.with_caps() for each in cropped(choices, _PARAPET)], (False, False))


def parapet(choices: Choices, name: str, corners: Corners) -> list[Part]:
    """For a class: battlements, a railing or a solid parapet, or the nearest to that."""
    lows, rails = choices.of_walls("low_wall", False), choices.kit.having("railing")
    crenellated = [each for each in choices.kit.having("low_wall") if measures_of(each).closed]
    plain = [each for each in lows if each not in crenellated and not measures_of(each).solid]
    order = {"low_wall": (crenellated, plain, rails), "railing": (rails, plain, crenellated)}.get(
        name, (plain, crenellated, rails)
    )
    if not (entry := choices.one(next(filter(None, order), lows))):
        return [each.with_caps() for each in cropped(choices, _PARAPET)]
    return [choices.part(entry)] if entry in rails else mitred(choices, panel(choices, entry), entry, corners)


def arch(choices: Choices, name: str, on_ground: bool) -> list[Part]:
    """A half arch has its pier at +y."""
    if not (entry := choices.one(choices.of_walls(name, on_ground))):
        return []
    parts, (back, front) = panel(choices, entry), reach_of(choices, entry)
    return [each.turned(2).moved(back + front) for each in parts] if measures_of(entry).side < 0 else parts


def column(choices: Choices, on_ground: bool) -> list[Part]:
    columns = choices.kit.having("rectangular_column") or choices.kit.having("corner_post")
    if entry := choices.one(choices.like_the_walls(columns, on_ground) or columns):
        return [choices.part(entry)]
    back, front = reach_of(choices, plain := choices.plain_wall())
    half = (front - back) / 2
    return [
        each.moved(-back - half, half - choices.bay / 2).between(Y, -half, half).with_caps()
        for each in panel(choices, plain)
    ]

"""Chimneys, dressing and furniture, each about its item's origin."""

import numpy as np

from ....engine.catalogue.dressing import ENTRIES as DRESSING
from ....engine.catalogue.furniture import ENTRIES as FURNITURE
from ....engine.own_kits.entries import FLAGS, Entry
from ....engine.own_kits.supplies import KIN
from ....engine.own_kits.words import words_in
from .choices import Choices
from .parts import Parts, Z, measures_of, part_of

_SPILL = 1.15  # times the room that its class is given, that a prop may take up
_HEADROOM = 2.3
_STACK = 1.3  # metres of a chimney that stand above the roof
_SQUASH = 1.5  # furniture is at most so many times as high for its width as it was modelled


def _standing_for(choices: Choices, name: str) -> list[Entry]:
    having = (choices.kit.having(each) + choices.oddities(each) for each in (name, *KIN.get(name, ())))
    return next(filter(None, having), [])


def chimney(choices: Choices, surface: float, ceiling: float) -> Parts:
    if not (entry := choices.one(choices.kit.having("chimney"))):
        return None
    height = measures_of(entry).extent[2] * choices.kit.scale
    return [choices.part(entry).moved(z=surface + min(_STACK, 0.55 * height) - height).cut(-Z, -ceiling)]


def _like_the_roof(choices: Choices, entries: list[Entry]) -> list[Entry]:
    roof = set(words_in(choices.roof_family or ""))
    merits = [len(roof & (own := {*words_in(each.family)})) - 0.1 * len(own) for each in entries]
    return [each for each, merit in zip(entries, merits, strict=True) if merit == max(merits)]


def dressing(choices: Choices, name: str, chance: float) -> Parts:
    """At the kit's scale, or smaller if it would not fit the room that was found for it."""
    if name not in DRESSING or not (entries := _standing_for(choices, name)):
        return None
    own = DRESSING[name]
    is_scattered = own.rigid and name not in (*FLAGS, "banner", "coat_of_arms", "lamp_post")
    entry = choices.by_chance(entries, chance) if is_scattered else choices.one(_like_the_roof(choices, entries))
    assert entry
    if not own.rigid:
        return [choices.part(entry)]
    size, (low, high) = np.multiply(measures_of(entry).extent, choices.kit.scale), np.transpose(own.room)
    shrink = min((_SPILL * (high - low) / size.clip(min=1e-3))[own.place == "side" :].min(), 1)
    part, size, (x, y, z) = choices.part(entry).scaled(shrink, shrink, shrink), size * shrink, (low + high) / 2
    if own.place != "side":
        return [part if name in FLAGS else part.moved(x, -y)]
    face = (
        max(measures_of(choices.plain_wall()).faces[1], measures_of(choices.plain_wall()).box[3] * 0.5)
        * choices.kit.scale
    )
    return [part.moved(face + size[0] / 2, -y, high[2] - size[2] if name == "banner" else z - size[2] / 2)]


def furniture(choices: Choices, name: str) -> Parts:
    """Within its class's size, with its back where that has it. One that is much narrower stands beside another."""
    if not (entry := choices.one(_standing_for(choices, name))):
        return None
    own, measures = FURNITURE[name], measures_of(entry)
    scale = measures.size if entry.piece_class in FURNITURE else choices.kit.scale
    size, room = (np.multiply(measures.extent, scale)).clip(min=1e-3), np.array(own.size)
    count = max(int(room[1] / size[1] + 0.15), 1) if name.endswith(("counter", "bar", "bench", "pew", "stack")) else 1
    x, y = np.minimum(room[:2] / [1, count] / size[:2], 1.15)
    x = max(x, y) if own.mount == "wall" and room[0] < 0.15 else x
    x, y = min(x, _SQUASH * y), min(y, _SQUASH * x)
    is_standing = own.mount == "floor" and room[2] > 0.1
    z = min(_SQUASH * min(x, y), 1, (_HEADROOM if is_standing else max(room[2], 0.01)) / size[2])
    part, size = part_of(entry, scale).scaled(x, y, z), size * [x, y, z]
    back, lift = (size[0] - room[0]) / 2 * (room[2] > 0.1 and "table" not in name and own.mount != "ceiling"), 0.0
    if own.mount == "ceiling":
        lift = room[2] - size[2]
    return [part.moved(back, size[1] * (number - (count - 1) / 2), lift) for number in range(count)]

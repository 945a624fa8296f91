"""Storeys, lengths and counts, read by rule. A number is believed only if the words beside it bear its role out."""

import re
from collections.abc import Sequence

from .words import Word, clause, half_at

_STOREY_WORDS = (
    "storeys", "storey", "stories", "story", "floors", "floor", "levels", "level", "storeyed", "storied", "storys",
    "floored", "tiers", "tier", "tiered", "f", "fl", "flr", "flrs", "fls", "sty", "lvl", "lvls",
)  # fmt: skip
_METRES = {
    **dict.fromkeys(("m", "metres", "metre", "meters", "meter", "blocks", "block"), 1.0),
    **dict.fromkeys(("ft", "feet", "foot", "'"), 0.3048),
    **dict.fromkeys(("yd", "yds", "yards", "yard"), 0.9144),
    **dict.fromkeys(("cm", "centimetres", "centimeters"), 0.01),
    **dict.fromkeys(("km", "kilometres", "kilometers"), 1000.0),
    "mm": 0.001,
}
_INCHES = ('"', "inches", "inch", "in")
_EXTENTS = {
    **dict.fromkeys(("wide", "width", "across", "frontage", "diameter", "broad", "w", "radius"), "width"),
    **dict.fromkeys(("deep", "depth", "d"), "depth"),
    **dict.fromkeys(("long", "length", "l"), "length"),
    **dict.fromkeys(("tall", "high", "height", "h"), "height"),
}
_SIDE = re.compile(r"(on a|to a|per) side\b")
_SIDE_OR_BASE = re.compile(rf"{_SIDE.pattern}|(on )?(a|each) side\b|at (the|its) (base|foot|bottom)\b")
# What has a height that is not the building's.
_OTHERS = (
    r"(ceiling|headroom|platform|plinth|podium|base|foundation|stilt|parapet|fence|railing|door|window|overhang"
    r"|(low|garden|boundary|perimeter|yard|courtyard|compound|knee)( \w+)? wall"
    r"|floor to floor|(each|every|per) (floor|store?y))s?"
)
_OTHER_BEFORE = re.compile(
    rf"\b({_OTHERS}|(floor|store?y) heights?|raised|elevated|lifted|sunk)"
    r"( (heights?|is|are|of|by|about|around|only|just|that|which|:|=))*$"
)
_OTHER_AFTER = re.compile(rf"({_OTHERS}|thick|(above|off) (the )?(ground|water))\b(?! (heights?|is|are|of|:|=|\d))")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_FLOORS = {"ground": 1, "downstairs": 1, "street": 1, "upstairs": 2, "upper": 2}
_FLOORS |= {word: n for n, word in enumerate(_ORDINALS, 1)}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
DIMENSIONS = ("width", "depth", "height")
MEASURE_WORDS = (*_STOREY_WORDS, *_METRES, *_EXTENTS)


def _texts(words: Sequence[Word], first: int, stop: int) -> list[str]:
    return [words[n].text if 0 <= n < len(words) else "" for n in range(first, stop)]


def tidy(number: float) -> float:
    return int(number) if number == int(number) else round(number, 3)


def storeys(words: Sequence[Word], at: int) -> float | None:
    number, before, after = words[at].number, _texts(words, at - 4, at), _texts(words, at + 1, at + 5)
    if number is None:
        return 1.5 if words[at].text in _STOREY_WORDS and half_at(after) else None
    if after[0] in _METRES or after[0] in _ORDINAL_ENDINGS or number < 1:
        return None
    if re.search(r"\b(ground|g)( floor| level)? (plus|\+)$|ground floor (and|with)$", " ".join(before)):
        return tidy(number + 1)
    if after[0] in _STOREY_WORDS and half_at(after[1:]):
        return tidy(number + 0.5)
    return tidy(number) if set(_STOREY_WORDS) & {*before[1:], *after[:3]} else None


def names_storeys(words: Sequence[Word], at: int) -> bool:
    """As the 30 of "30 floors" does, more surely than the 1 of "floors 1 to 3"."""
    return _texts(words, at + 1, at + 2)[0] in _STOREY_WORDS


def count(words: Sequence[Word], at: int) -> int | None:
    number, (after,) = words[at].number, _texts(words, at + 1, at + 2)
    measures = after in _METRES or after in _STOREY_WORDS or after in _ORDINAL_ENDINGS or after in ("s", "sided")
    measures = measures or after in ("arch", "arched")
    return None if number is None or number % 1 or measures else int(number)


def floor(words: Sequence[Word], at: int) -> int | None:
    """The storey that a part is on."""
    number = words[at].number
    return _FLOORS.get(words[at].text) if number is None else int(number) or 1


def _length(words: Sequence[Word], at: int) -> tuple[float, float | None, str, int]:
    """The number, the metres in its unit, the extent that the next words name, and where all that stops."""
    number, stop = words[at].number or 0, at + 1
    unit = _METRES.get(_texts(words, stop, stop + 1)[0])
    stop += unit is not None
    if unit == _METRES["ft"] and _texts(words, stop + 1, stop + 2)[0] in _INCHES and words[stop].number:
        number, stop = number + (words[stop].number or 0) / 12, stop + 2
    first, second, third = _texts(words, stop, stop + 3)
    if first == "in" and second in _EXTENTS:
        first, stop = second, stop + 1
    elif second in (":", "=", "of") or (second[:1].isdigit() and first in (*DIMENSIONS, "length") and third):
        first = ""  # it labels the next number
    if first not in _EXTENTS and first != "square":
        return number, unit, "", stop
    return number, unit, first, stop + 1


def _is_of_another(words: Sequence[Word], at: int, stop: int, used: set[int]) -> bool:
    """As in "ceilings are 3 m high" or "a 1 m high plinth"."""
    before = " ".join(_texts(words, max(at - 7, clause(words, at).start, max(used, default=-1) + 1), at))
    # In "12 m tall windows everywhere" the windows start a new phrase, as they do not after "with" or "a".
    is_phrase = words[stop - 1].text not in _EXTENTS or re.search(r"\b(a|an|with|on|has|and)$", before)
    after = " ".join(_texts(words, stop, stop + 4))
    return bool(_OTHER_BEFORE.search(before) or ((is_phrase or after.startswith("per ")) and _OTHER_AFTER.match(after)))


def dimensions(
    words: Sequence[Word], roles: Sequence[str], long_fronted: bool = False
) -> tuple[dict[str, float], set[int]]:
    """Metres by key, and the words that said them. In "8 x 6 m" the order decides, and the unit is shared."""
    found: list[tuple[str, float, float | None]] = []
    guessed: list[tuple[str, float, float | None]] = []  # these give way to a length that has its own word
    used: set[int] = set()
    for at, word in enumerate(words):
        if word.number is None or at in used:
            continue
        starts, chain = [at], [_length(words, at)]
        while (stop := chain[-1][-1]) + 1 < len(words) and words[stop].text in ("x", "by") and words[stop + 1].number:
            starts.append(stop + 1)
            chain.append(_length(words, stop + 1))
        if _texts(words, chain[-1][-1], chain[-1][-1] + 1)[0] in _STOREY_WORDS and chain[-1][1:3] == (None, ""):
            del starts[-1], chain[-1]
        is_labelled = at > 1 and words[at - 1].text == "=" and words[at - 2].text in _EXTENTS
        after = " ".join(_texts(words, stop, stop + 3))
        if not (chain and (is_labelled or _SIDE.match(after) or any(roles[start] in DIMENSIONS for start in starts))):
            continue
        if not chain[-1][1] and not chain[-1][2] and "part" in roles[chain[-1][-1] : chain[-1][-1] + 1]:
            continue  # "6 by 13 columns"
        shared = next((unit for _, unit, _, _ in reversed(chain) if unit), None)
        for place, (number, unit, named, _), start in zip(DIMENSIONS, chain, starts, strict=False):
            if len(chain) == 1 and not named:
                before = [n for n in range(max(at - 3, clause(words, at).start), at) if n not in used]
                named = next((words[n].text for n in reversed(before) if words[n].text in _EXTENTS), "")
                if not (named or unit):
                    break
            key = _EXTENTS.get(named, place if len(chain) > 1 else roles[start])
            side = _SIDE_OR_BASE.match(after) if len(chain) == 1 and not named else None
            if len(chain) == 1 and (side or key == "height") and _is_of_another(words, at, stop, used):
                break
            if side or named == "square":
                key = "width"
                (guessed if side else found).append(("depth", number, unit))
            is_sure = named or side or len(chain) > 1
            (found if is_sure else guessed).append((key, number * (2 if named == "radius" else 1), unit or shared))
            used.update(range(at, chain[-1][-1] + (len(side[0].split()) if side else 0)))
    usual = next((unit for _, _, unit in found + guessed if unit), 1.0)
    keys = {key for key, _, _ in found + guessed}
    long_side = (
        "width" if any(key == "depth" for key, _, _ in found) or (long_fronted and "width" not in keys) else "depth"
    )
    metres: dict[str, float] = {}
    for key, number, unit in found + guessed:
        if length := tidy(round(number * (unit or usual), 2)):
            metres.setdefault(long_side if key == "length" else key, length)
    return metres, used

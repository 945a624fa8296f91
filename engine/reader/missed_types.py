"""A type whose phrase the encoder missed or cut short, or that the opening words only suggest."""

import re
from collections.abc import Sequence

from ..brief.vocabulary import SUBTYPE_OF, TYPE_HINTS
from ..building_types import TYPES
from .leftovers import Leftovers
from .matching import longest_first, mention_of, overlaps, with_mention
from .mentions import Mention
from .phrases import governor, is_head
from .words import BREAKS, clause

_RAILWAY = re.compile(r"\b(rail|train|platform|track)")
_HIGH_RISES = ("hotel", "apartment", "office", "hospital")


def with_whole_type(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """The longest phrase that holds the type's word. With no type, any phrase that the prompt opens with."""
    said, types = list(said), [each for each in said if each.role == "type" and not each.negated]
    for match in longest_first(left, "type"):
        within = [each for each in said if overlaps(each, match)]
        if types:
            own = [each for each in within if each.role == "type"]
            fits = types[0] in own and all(match.first <= each.first and each.stop <= match.stop for each in own)
            fits &= (match.first, match.stop) != (types[0].first, types[0].stop)
        else:
            whole = (each for each in within if each.first <= match.first and match.stop <= each.stop)
            is_other = any(each.role not in ("part", "room") for each in whole)  # as "high-rise" is a height
            fits = not clause(left.words, match.first).start and not governor(left, match.first) and not is_other
            fits &= match.phrase in SUBTYPE_OF or not any(each.role == "part" for each in within)
        if fits:
            return with_mention(
                said, left, mention_of("type", match), [each for each in within if each.role != "style"]
            )
    if (
        len(types) > 1
        and types[0].value in _HIGH_RISES
        and (types[1].first, types[1].phrase) == (types[0].stop, "tower")
    ):
        return with_mention(said, left, Mention("rise", types[1].first, types[1].stop, "high-rise"), types[1:2])
    return said


def with_hinted_type(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """Where the opening words name no type, or only a station that is no railway's: the one that they suggest."""
    stop = next(
        (at for at in range(1, len(left.texts)) if governor(left, at + 1) or left.texts[at] in BREAKS), len(left.texts)
    )
    types = [each for each in said if each.role == "type"]
    is_station = [each.phrase for each in types] == ["station"] and not _RAILWAY.search(" ".join(left.texts))
    is_guess = all(each.near and each.phrase not in " ".join(left.texts[each.first : each.stop]) for each in types)
    if not (is_station or is_guess):
        return list(said)
    for name, hint in TYPE_HINTS.items():
        for match in Leftovers(left.words, ()).found({name: hint}, range(stop)):
            kind = TYPES[hint.name]
            new = Mention("type", match.first, match.stop, kind.main_type, kind.phrases[0], near=True)
            opening = [each for each in said if each.role in ("type", "part", "room") and each.first < stop]
            return with_mention(
                said, left, new, [each for each in opening if each.role == "type" or overlaps(each, match)]
            )
    return list(said)


def with_pyramid(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """Whatever it is for, a building that is then called a pyramid is one: "temple, a stepped black pyramid"."""
    for at in (at for at, text in enumerate(left.texts) if text in ("pyramid", "ziggurat") and at not in left.read):
        is_named_again = (
            governor(left, at) in ("", "like") and is_head(left, at + 1) and left.after(at + 1, 1) != "shaped"
        )
        if is_named_again and next((each.value for each in said if each.role == "type"), "") != "pyramid":
            gone = [each for each in said if each.role == "type" or each.first <= at < each.stop]
            return with_mention(said, left, Mention("type", at, at + 1, "pyramid", left.texts[at]), gone)
    return list(said)

"""A second building or a room that is attached to the first is a wing of it, or a porch if its sides are open."""

import re
from collections.abc import Sequence

from ..brief.vocabulary import ROOMS, TYPES
from .leftovers import Leftovers
from .mentions import Mention

_OPEN = re.compile(r"\bopen (sided|air|fronted|walled)$|\b(open|covered|roofed|outdoor)$")
_ATTACHED = re.compile(r"\b(attached|adjoining|adjoined|connected|annexed|lean to|built on|joined|huddled|abutting)\b")
_JOINING = re.compile(r"\b(with|and|plus|has|to)\b")
_IS_ATTACHED = re.compile(rf"(is|are) {_ATTACHED.pattern}|adjoins\b|abuts\b")
_ANNEXES = ("wing", "porch", "garage")
_AT_A_SIDE = re.compile(r"(on|at|to) (the|its|one) (left|right|side|back|rear|east|west|base|foot)")
_BLOCKS = ("block", "building", "hall", "house", "room", "kitchen", "store", "vestry", "sacristy", "scullery")
_OUTBUILDINGS = (
    "stable",
    "shed",
    "barn",
    "workshop",
    "greenhouse",
    "conservatory",
    "chapel",
    "cottage",
    "forge",
    "jail",
    "office",
    *_BLOCKS,
)
_TRADES = {"shop", "shops", "store", "stores", "cafe", "bar", "restaurant", "retail"}
_AT_THE_STREET = re.compile(r"((at|on) (the )?(street|ground) (level|floor))")
_WALKS = {"boardwalk", "sidewalk", "walkway", "entrance", "terrace", "deck", "patio"}


def with_shopfronts(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """A shop at street level has a front."""
    kept = list(said)
    for at in range(len(left.words)):
        if left.texts[at] in _TRADES and _AT_THE_STREET.match(left.after(at + 1, 4)):
            kept = [each for each in kept if each.role == "type" or not at <= each.first < at + 5]
            kept.append(Mention("part", at, at + 1, "shopfront", near=True))
            left.take(at, at + 1 + len(_AT_THE_STREET.findall(left.after(at + 1, 4))[0][0].split()))
    return kept


def _is_of_annexe(storeys: Mention, annexe: Mention, main: int, left: Leftovers) -> bool:
    """As in "with a one-storey stone wing" or "a wing of two floors", but not "two floors and a wing"."""
    if annexe.stop <= storeys.first:
        return left.texts[annexe.stop : storeys.first] == ["of"]
    opening = left.before(storeys.first, min(3, storeys.first - main))
    between = left.texts[storeys.stop : annexe.first]
    is_one_phrase = all(left.adjectives(at + 1) for at in range(storeys.first, annexe.first))
    is_adjective = len(between) < 7 and not {"storeys", "stories", "floors", "levels"} & set(between)
    return is_one_phrase and is_adjective and bool(re.search(r"\b(a|an|the|with|and|by)\b", opening))


def _with_own_looks(said: list[Mention], left: Leftovers, main: int) -> list[Mention]:
    """A stone jail at the back does not make the walls stone."""
    wings = [each for each in said if (each.role, each.value) == ("part", "wing") and each.first >= main]
    own = {at for each in wings for at in left.adjectives(each.first) if at >= main}
    gone = [each for each in said if each.role in ("wall_material", "wall_colour", "size") and each.first in own]
    left.taken -= {at for each in gone for at in range(each.first, each.stop)}
    return [each for each in said if each not in gone]


def with_annexes(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """An attached workshop is still a room, but a keeper's cottage is not the building's type."""
    main = min((each.stop for each in said if each.role == "type"), default=len(left.words))
    nouns = [(each.first, each.stop) for each in said if each.role in ("type", "room") and not each.negated]
    nouns += [match[:2] for table in (TYPES, ROOMS) for match in left.found(table, near=True)]
    nouns += [
        (at, at + 1) for at, text in enumerate(left.texts) if text in (*_WALKS, *_BLOCKS) and at not in left.taken
    ]
    sheds = [each for each in said if each.phrase == "shed" and not left.after(each.stop, 1).startswith("roof")]
    nouns += [(each.first, each.stop) for each in sheds]
    said = list(said)
    for first, stop in sorted(nouns, key=lambda noun: (noun[0], -noun[1])):
        if first < main or left.before(first, 1) in ("its", "the") or not left.read.isdisjoint(range(first, stop)):
            continue
        before, after = left.before(first, 4), left.after(stop, 3)
        is_open = _OPEN.search(before) and (left.texts[first] in _WALKS or "open " in before)
        is_attached = bool(
            _ATTACHED.search(before) or (_ATTACHED.match(after) and _JOINING.search(left.before(first, 6)))
        )
        is_attached |= left.texts[stop - 1] in ("conservatory", "greenhouse") and bool(_JOINING.search(before))
        is_attached |= bool(_AT_A_SIDE.match(after)) and left.texts[stop - 1].removesuffix("s") in _OUTBUILDINGS
        if _IS_ATTACHED.match(after):  # unless it is the building itself, named again
            is_attached = left.texts[stop - 1] not in (left.texts[main - 1], "building")
        if is_open or (is_attached and left.texts[first] not in _WALKS):
            adjectives = left.adjectives(first)
            start = adjectives.start if is_open else first
            rivals = ("type", "roof_form", "part", *["room"] * bool(is_open))
            said = [each for each in said if each.role not in rivals or not adjectives.start <= each.first < stop]
            said.append(Mention("part", start, stop, "porch" if is_open else "wing", near=True))
            words = range(adjectives.start, min(stop + 1, len(left.words)))
            for at in (at for at in words if start <= at < stop or _ATTACHED.fullmatch(left.texts[at])):
                left.take(at, at + 1)
    said = _with_own_looks(said, left, main)
    annexes = [each for each in said if each.role == "part" and each.value in _ANNEXES]
    storeys = [each for each in said if each.role in ("storeys", "one_storey") and each.first >= main]
    theirs = [each for each in storeys if any(_is_of_annexe(each, annexe, main, left) for annexe in annexes)]
    return sorted((each for each in said if each not in theirs), key=lambda each: each.first)

"""A second building or a room that is attached to the first is a wing of it, or a porch if its sides are open."""

import re
from collections.abc import Sequence

from ..brief.vocabulary import ROOMS, TYPES
from .leftovers import Leftovers
from .mentions import Mention

_OPEN = re.compile(r"\bopen (sided|air|fronted|walled)$|\b(open|covered|roofed|outdoor)$")
_ATTACHED = re.compile(r"\b(attached|adjoining|adjoined|connected|annexed|lean to|built on|joined)\b")
_JOINING = re.compile(r"\b(with|and|plus|has|to)\b")
_WALKS = {"boardwalk", "sidewalk", "walkway", "entrance", "terrace", "deck", "patio"}


def with_annexes(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """An attached workshop is still a room, but a keeper's cottage is not the building's type."""
    main = min((each.stop for each in said if each.role == "type"), default=len(left.words))
    nouns = [(each.first, each.stop) for each in said if each.role in ("type", "room") and not each.negated]
    nouns += [match[:2] for table in (TYPES, ROOMS) for match in left.found(table, near=True)]
    nouns += [(at, at + 1) for at, text in enumerate(left.texts) if text in _WALKS and at not in left.taken]
    sheds = [each for each in said if each.phrase == "shed" and not left.after(each.stop, 1).startswith("roof")]
    nouns += [(each.first, each.stop) for each in sheds]
    said = list(said)
    for first, stop in sorted(nouns, key=lambda noun: (noun[0], -noun[1])):
        if first < main or not left.read.isdisjoint(range(first, stop)):
            continue
        before, after = left.before(first, 4), left.after(stop, 2)
        is_open = _OPEN.search(before) and (left.texts[first] in _WALKS or "open " in before)
        is_attached = _ATTACHED.search(before) or (_ATTACHED.match(after) and _JOINING.search(left.before(first, 6)))
        if is_open or (is_attached and left.texts[first] not in _WALKS):
            adjectives = left.adjectives(first)
            start = adjectives.start if is_open else first
            rivals = ("type", "roof_form", "part", *["room"] * bool(is_open))
            said = [each for each in said if each.role not in rivals or not adjectives.start <= each.first < stop]
            said.append(Mention("part", start, stop, "porch" if is_open else "wing", near=True))
            words = range(adjectives.start, min(stop + 1, len(left.words)))
            for at in (at for at in words if start <= at < stop or _ATTACHED.fullmatch(left.texts[at])):
                left.take(at, at + 1)
    return sorted(said, key=lambda each: each.first)

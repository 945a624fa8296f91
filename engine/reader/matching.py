"""Putting a declared phrase in the place of the mentions that it overlaps."""

from collections.abc import Sequence

from . import lexicon
from .leftovers import Leftovers
from .mentions import Mention


def overlaps(mention: Mention, match: lexicon.Match) -> bool:
    return mention.first < match.stop and match.first < mention.stop


def longest_first(left: Leftovers, table: str) -> list[lexicon.Match]:
    return sorted(lexicon.matches(left.texts, table), key=lambda each: (each.first - each.stop, each.first))


def mention_of(role: str, match: lexicon.Match, negated: bool = False) -> Mention:
    return Mention(role, match.first, match.stop, match.value, match.phrase, match.near, negated)


def with_mention(said: Sequence[Mention], left: Leftovers, new: Mention, gone: Sequence[Mention]) -> list[Mention]:
    left.taken -= {at for each in gone for at in range(each.first, each.stop)}
    left.taken |= set(range(new.first, new.stop))
    return sorted([*(each for each in said if each not in gone), new], key=lambda each: each.first)

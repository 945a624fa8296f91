"""The noun phrase that a part's name stands in, and the word that governs it."""

import re

from .leftovers import Leftovers
from .words import BREAKS, clause

ARTICLES = ("a", "an", "the", "its", "some")
# What may follow the last word of a noun phrase.
_AFTER_A_NOUN = re.compile(
    r"(and|or|but|with|without|of|in|on|at|to|for|by|from|over|under|above|below|along|around|round|across|beside|"
    r"behind|between|through|underneath|beneath|into|up|down|out|outside|inside|nearby|near|next|off|atop|everywhere|all|either|each|that|"
    r"which|is|are|as|left|right|open|strung|hung|set|built|piles?|stacks?|arrays?|racks?|rows?|units?|\w+ing|\w+ed|\W)$"
)
_PREPOSITIONS = re.compile(
    r"(with|without|no|has|having|featuring|plus|in|on|at|to|by|from|over|under|above|along|across|beside|behind|"
    r"between|through|off|near|among|amid|amidst|against|overlooking|facing|inside|like|around)$"
)


def is_head(left: Leftovers, stop: int) -> bool:
    """Whether the word before `stop` ends its noun phrase, as "tank" does not in "tank factory"."""
    return stop >= len(left.texts) or left.texts[stop] in BREAKS or bool(_AFTER_A_NOUN.match(left.texts[stop]))


def governor(left: Leftovers, first: int) -> str:
    """The nearest preposition before it in its clause. After "and", that is the one that opened the list."""
    before = left.texts[clause(left.words, first).start : first]
    found = [at for at, text in enumerate(before) if _PREPOSITIONS.match(text)]
    if not found:
        return ""
    is_listed = "and" in before[found[-1] :] and before[found[-1]] not in ("no", "without")
    return "with" if is_listed and "with" in left.texts[:first] else before[found[-1]]


def own_words(left: Leftovers, first: int, stop: int) -> range:
    """From its article to the next "and" or "with", or the end of its clause."""
    start, end = left.adjectives(first).start, clause(left.words, first).stop
    start -= bool(start) and left.texts[start - 1] in ARTICLES
    return range(start, next((at for at in range(stop, end) if left.texts[at] in ("and", "with", "plus")), end))

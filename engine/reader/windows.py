"""How many windows a prompt asks for, where it gives no number."""

from collections.abc import Sequence
from dataclasses import replace

from . import lexicon
from .mentions import Mention
from .words import Word, clause

_REACH = 3  # words between an amount and its windows
_NEGATIONS = {"not", "t", "dont", "doesnt", "without", "never", "avoid"}
# Each is an amount only before "of", "with" or "in", or where the encoder says so: "full height windows" are tall.
_DOUBTFUL = {"wall", "walls", "near", "odd", "full", "covered", "lined", "modest", "generous", "rare", "mostly"}


def _beside(window: Mention, said: Sequence[Mention], texts: Sequence[str], within: range) -> list[lexicon.Match]:
    """The amounts just before or after it, with nothing between that they could be amounts of."""
    others = {each.first for each in said if each.role in ("part", "room", "count", "storeys") and each != window}
    return [
        match
        for match in lexicon.matches(texts, "windows")
        if match.first in within and (0 <= window.first - match.stop <= _REACH or match.first == window.stop)
        if not others & set(range(match.stop, window.first))
        if match.phrase not in _DOUBTFUL or set(texts[match.stop : match.stop + 1]) & {"of", "with", "in"}
    ]


def with_amounts(said: Sequence[Mention], words: Sequence[Word]) -> list[Mention]:
    """The mentions, with the amounts that the encoder missed, and without those of other things."""
    texts = [word.text for word in words]
    amounts = [each for each in said if each.role == "windows"]
    for window in (each for each in said if each.role == "part" and each.value == "window" and not each.near):
        beside = _beside(window, said, texts, clause(words, window.first))
        amounts += [Mention("windows", each.first, each.stop, each.value, each.phrase) for each in beside]
    kept = []
    for each in sorted(amounts, key=lambda each: each.first - each.stop):
        within = clause(words, each.first)
        if any(texts[at].startswith(("window", "opening", "gla", "blank")) for at in within):
            denied = each.value == "lots of" and _NEGATIONS & set(texts[max(within.start, each.first - 3) : each.first])
            kept.append(replace(each, value="few" if denied else each.value, negated=False))
    return [each for each in said if each.role != "windows"] + kept

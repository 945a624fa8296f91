"""The stretches of a prompt that set nothing."""

from collections.abc import Sequence
from itertools import groupby

from .words import BREAKS, Word

_LINKING = (
    "a an the and or but with of in on at to for by from as is are be it its s that which this has have having should "
    "must needs featuring plus also please i me my we you d m want need would like can could make build create generate"
    " w st nd rd th out outside up very made about exactly across side"
)
_NEGATIONS = ("no", "not", "without", "none", "never", "t", "don", "dont")


def ignored_in(prompt: str, words: Sequence[Word], roles: Sequence[str], used: set[int]) -> list[str]:
    """A frame word, such as "roof", counts as used if one is used beside it."""
    linking = set(_LINKING.split())
    for order in (range(len(words)), reversed(range(len(words)))):
        touched = False
        for at in order:
            if touched and roles[at] == "frame":
                used.add(at)
            touched = at in used or (touched and words[at].text in linking)
    stretches = []
    for is_left, members in groupby(
        range(len(words)), lambda at: at not in used and words[at].text not in BREAKS | {":"}
    ):
        run = list(members)
        telling = [at for at in run if words[at].text not in linking and any(map(str.isalnum, words[at].text))]
        # A negation alone has gone with the words that it denies.
        if is_left and any(words[at].text not in _NEGATIONS for at in telling):
            first = next(at for at in run if at in telling or words[at].text in ("at", "in", "on", "by", "for"))
            last = telling[-1]
            while last < run[-1] and words[last + 1].start == words[last].end and words[last + 1].text.isalnum():
                last += 1
            stretches.append(prompt[words[first].start : words[last].end])
    return stretches

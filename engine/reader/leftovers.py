"""The words that the encoder gave no use, for rules to read by what stands beside them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..brief.vocabulary import Term
from ..building_types.declaration import listed
from . import lexicon
from .mentions import Mention
from .words import Word, clause

_MOST_ADJECTIVES = 4
_BETWEEN_PHRASES = listed("a, an, the, and, or, but, with, without, no, of, in, on, at, to, for, by, from, has, +, :")


class Leftovers:
    def __init__(self, words: Sequence[Word], said: Iterable[Mention]) -> None:
        self.words, self.texts = words, [word.text for word in words]
        self.taken = {at for each in said for at in range(each.first, each.stop)}
        self.read: set[int] = set()  # by a rule

    def take(self, first: int, stop: int) -> None:
        self.taken.update(range(first, stop))
        self.read.update(range(first, stop))

    def found(
        self, table: Mapping[str, Term], within: range | None = None, near: bool = False
    ) -> Iterator[lexicon.Match]:
        """The table's phrases among the free words, the longest first."""
        places = range(len(self.words)) if within is None else within
        known = {phrase: term.name for term in table.values() for phrase in term.phrases + term.near * near}
        for length in (4, 3, 2, 1):
            for first in range(places.start, places.stop - length + 1):
                phrase = " ".join(self.texts[first : first + length])
                value = known.get(phrase) or known.get(phrase.removesuffix("s"))
                if value and self.taken.isdisjoint(range(first, first + length)):
                    yield lexicon.Match(first, first + length, phrase, value)

    def before(self, at: int, count: int) -> str:
        """So many words of its clause."""
        return " ".join(self.texts[max(at - count, clause(self.words, at).start) : at])

    def after(self, stop: int, count: int) -> str:
        return " ".join(self.texts[stop : min(stop + count, clause(self.words, stop - 1).stop)])

    def adjectives(self, at: int) -> range:
        """The words before a noun, back to the start of its phrase."""
        first, least = at, max(at - _MOST_ADJECTIVES, clause(self.words, at).start)
        while first > least and self.texts[first - 1] not in _BETWEEN_PHRASES:
            first -= 1
        return range(first, at)

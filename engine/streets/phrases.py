"""A street's prompt as phrases, each of which may name a building."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from ..reader import lexicon
from ..reader.names import name_in
from ..reader.numbers import MEASURE_WORDS
from ..reader.words import Word, split
from .settlements import PLAIN_PHRASES, SETTLEMENTS, Settlement

OWNING, DENYING = ("with", "w", "including", "featuring", "has", "containing"), ("no", "without")
_JOINTS = (*OWNING, "without", "/", ",", ";", ".", ":", "and", "plus", "but", "around", "beside", "near")
ONE = ("a", "an", "one")
_ARTICLES = (*ONE, "the", "some", "several", "its", "no")
_FEW = {"few": 3, "several": 3, "handful": 3}
ADJECTIVES = ("colour", "size", "wall_material", "style", "condition", "roof_material")
ANY_BUILDING = ("buildings", "houses", "homes")
_KINDS = {phrase: each for each in SETTLEMENTS.values() for phrase in each.phrases}


@dataclass
class Phrase:
    joint: str  # the word before it
    words: list[Word]

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    def noun(self) -> lexicon.Match | None:
        """The last and longest that names a type."""
        found = lexicon.matches(self.texts, "type")
        found += [lexicon.Match(n, n + 1, "", "") for n, text in enumerate(self.texts) if text in ANY_BUILDING]
        return max(found, key=lambda each: (each.stop, -each.first), default=None)

    def ends_in(self, *tables: str) -> bool:
        return any(each.stop == len(self.words) for table in tables for each in lexicon.matches(self.texts, table))

    @property
    def has_article(self) -> bool:
        return self.words[0].text in _ARTICLES or self.words[0].number is not None


def _spelled(word: Word) -> Word:
    """The reader mends the words that it knows, and those of settlements are not among them."""
    is_unknown = len(word.text) > 5 and word.text not in lexicon.known_words()
    close = get_close_matches(word.text, _KINDS, 1, 0.86) if is_unknown else []
    return word._replace(text=close[0]) if close else word


def words_of(prompt: str) -> list[Word]:
    """A name on a sign is one word, whatever it holds."""
    words, start = list(map(_spelled, split(prompt))), 0
    while name := name_in(prompt[start:]):
        whole = Word("", start + name.start, start := start + name.end)
        words = [each for each in words if not whole.start <= each.start < whole.end] + [whole]
    return sorted(words, key=lambda each: each.start)


def settlement_in(words: Sequence[Word]) -> tuple[range, Settlement | None]:
    """A "town hall" is no town, and a farm that is named after a village is one of its buildings."""
    texts = [word.text for word in words]
    types = lexicon.matches(texts, "type")
    found = [
        range(first, stop)
        for first in range(len(texts))
        for stop in range(min(first + 2, len(texts)), first, -1)
        if (phrase := " ".join(texts[first:stop])) in _KINDS or phrase in PLAIN_PHRASES
        if not any(
            each.first <= first and stop <= each.stop and each.stop - each.first > stop - first for each in types
        )
    ]
    # One that may also be a building gives way to one that cannot.
    found.sort(key=lambda each: any((match.first, match.stop) == (each.start, each.stop) for match in types))
    if not found:
        return range(0), None
    whole = found[0]
    for each in found:  # as in "harbour town" or "village street"
        whole = range(whole.start, each.stop) if whole.start < each.start <= whole.stop <= each.stop else whole
    kinds = (_KINDS.get(" ".join(texts[each.start : each.stop])) for each in found if each.start in whole)
    return whole, next(filter(None, kinds), None)


def phrases_of(words: Sequence[Word], settlement: range) -> Iterator[Phrase]:
    phrase = Phrase("", [])
    for at, word in enumerate(words):
        is_joint = word.text in _JOINTS or (word.text == "of" and 0 < settlement.stop == at)
        # As in "a tavern in a village".
        is_joint |= word.text in ("in", "on", "along") and at < settlement.start and bool(phrase.noun())
        following = words[at + 1].text if at + 1 < len(words) else ","
        # As in "a red and white lighthouse".
        is_unfinished = phrase.words and phrase.ends_in(*ADJECTIVES) and not phrase.noun() and word.text in ("and", ",")
        if is_unfinished and following not in (*_ARTICLES, *_JOINTS) and (phrase.has_article or phrase.joint != ","):
            is_joint = at == settlement.stop
        if not is_joint or at in settlement:
            phrase.words.append(word)
        elif phrase.words:
            yield phrase
            phrase = Phrase(word.text, [])
        elif word.text not in ("and", "/"):
            phrase.joint = word.text
    if phrase.words:
        yield phrase


def is_plural(phrase: Phrase) -> bool:
    last = phrase.words[noun.stop - 1 if (noun := phrase.noun()) else -1].text
    return last.endswith("s") and not (noun and noun.phrase.endswith(last))


def count_in(phrase: Phrase, prompt: str, end: int) -> tuple[int, str]:
    """How many it asks for, and its text without the number."""
    words = phrase.words
    if not is_plural(phrase):
        return 1, prompt[words[0].start : end]
    for word, following in pairwise(words):
        number = _FEW.get(word.text) or word.number
        if number and following.text not in (*MEASURE_WORDS, "x") and float(number).is_integer():
            return int(number), re.sub(r"^\W*of\b", "", prompt[word.end : end]).strip()
    return 0, prompt[words[0].start : end]

"""A prompt as words. A number is one word, however it is written."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_WORD = re.compile(
    r"""\#[0-9a-fA-F]{6}\b
    | \d{1,3}(?:,\d{3})+(?!\d) | \d+,\d(?=\s?(?:m\b|met|stor|floor|x|\u00d7)) | \d*(?<![^\W\d])\.\d+ | \d+
    | \u00bd | (?:[^\W\d_\u00bd]|[\u0300-\u036f])+
    | (?<=\d)['\u2019\u2032] | (?<!\w)-(?!\w) | [^\w\s'\u2019\u2010\u2011-] | \n""",
    re.VERBOSE,
)
_MARKS = str.maketrans({"\u00d7": "x", "*": "x", "\u2019": "'", "\u2032": "'", "\u2044": "/", "\n": ".", "&": "and"})

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
NUMBER_WORDS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_COUNTS = {"single": 1, "lone": 1, "double": 2, "twin": 2, "dual": 2, "pair": 2, "couple": 2, "triple": 3, "trio": 3}
_HALVES = (("and", "a", "half"), ("and", "one", "half"), ("and", "half"), ("1", "/", "2"), ("1/2",))
_MOST_DIGITS = 12
BREAKS = frozenset(",.;|()/")  # between clauses


class Word(NamedTuple):
    text: str  # in lower case, without accents
    start: int
    end: int
    number: float | None = None
    corrected: bool = False

    @property
    def is_colour_code(self) -> bool:
        return bool(re.fullmatch("#[0-9a-f]{6}", self.text))


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_MARKS)


def _figure(text: str) -> float | None:
    if len(text) > _MOST_DIGITS or not re.fullmatch(r"[0-9]+(,[0-9]+)*|[0-9]*\.[0-9]+", text):
        return None
    return float(text.replace(",", "." if re.fullmatch(r"[0-9]+,[0-9]", text) else ""))


def _spelled(texts: list[str]) -> tuple[float, int]:
    """The number that these words begin with, and how many of them it takes."""
    if texts[:3] == ["half", "a", "dozen"]:
        return 6, 3
    value, taken = 0, 0
    for n, text in enumerate(texts):
        if text in _MULTIPLES and value < _MULTIPLES[text]:
            value = max(value, 1) * _MULTIPLES[text]
        elif text in NUMBER_WORDS and (not n or _has_room(value, NUMBER_WORDS[text])):
            value += NUMBER_WORDS[text]
        elif text == "and" and value >= 100:
            continue
        else:
            break
        taken = n + 1
    return value, taken


def _has_room(value: int, more: int) -> bool:
    """As "twenty" has for "five", and "hundred" for "twenty"."""
    return value > 0 and (value % 100 == 0 or (value % 100 >= 20 and value % 10 == 0 and more < 10))


def half_at(texts: list[str]) -> int:
    """How many of these words say "and a half"."""
    return next((len(half) for half in _HALVES if tuple(texts[: len(half)]) == half), 0)


def clause(words: Sequence[Word], at: int) -> range:
    breaks = [n for n, word in enumerate(words) if word.text in BREAKS]
    return range(
        max((n + 1 for n in breaks if n < at), default=0), min((n for n in breaks if n > at), default=len(words))
    )


def split(prompt: str) -> list[Word]:
    found = [Word(_folded(each[0]), *each.span()) for each in _WORD.finditer(prompt)]
    found = [word for word in found if word.text.strip()]
    for at in reversed(
        [at for at in range(len(found)) if [each.text for each in found[at : at + 3]] == ["w", "/", "o"]]
    ):
        found[at : at + 3] = [Word("without", found[at].start, found[at + 2].end)]
    texts, words, at = [word.text for word in found], [], 0
    while at < len(found):
        figure = _figure(texts[at])
        value, taken = _spelled(texts[at : at + 7]) if figure is None else (figure, 1)
        if not taken:
            words.append(found[at]._replace(number=_COUNTS.get(texts[at])))
            at += 1
            continue
        if half := half_at(texts[at + taken : at + taken + 3]):
            value, taken = value + 0.5, taken + half
        text = texts[at] if taken == 1 else f"{value:g}"
        words.append(Word(text, found[at].start, found[at + taken - 1].end, value))
        at += taken
    return words

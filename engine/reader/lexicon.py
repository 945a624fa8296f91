"""Finds the vocabulary's phrases among a prompt's words, and forgives typos."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..brief import vocabulary
from ..brief.vocabulary import Term
from .numbers import MEASURE_WORDS
from .words import NUMBER_WORDS, Word

# The encoder has a row for each of these, in this order. What they hold may change freely.
TABLES: dict[str, Mapping[str, Term]] = {
    "type": vocabulary.TYPES,
    "style": vocabulary.STYLES | vocabulary.KITS,
    "size": vocabulary.SIZES,
    "plan": vocabulary.PLANS,
    "roof_form": vocabulary.ROOF_FORMS,
    "roof_material": vocabulary.ROOF_MATERIALS,
    "wall_material": vocabulary.WALL_MATERIALS,
    "colour": vocabulary.COLOURS | vocabulary.SHADES,
    "part": vocabulary.PART_KINDS,
    "side": vocabulary.SIDES,
    "shape": vocabulary.SHAPES,
    "room": vocabulary.ROOMS,
    "condition": vocabulary.CONDITIONS,
    "windows": vocabulary.WINDOWS,
    "rise": vocabulary.RISES,
    "detail": vocabulary.DETAILS,
    "outline": vocabulary.OUTLINES,
}
HINTS = 2 * len(TABLES) + 2
_NOUNS = ("type", "part", "room", "side", "roof_form", "roof_material", "wall_material", "condition")
_OTHER_WORDS = "roof roofs roofed walls without dont doesnt isnt building style shaped stripes footprint"


class Match(NamedTuple):
    first: int
    stop: int
    phrase: str  # as it is declared
    value: str
    near: bool = False
    lacking: bool = False


def plural(phrase: str) -> str:
    if phrase == "bed":
        return "beds"
    if phrase.endswith(("ch", "sh", "x", "ss")):
        return phrase + "es"
    if phrase.endswith("y") and phrase[-2:-1] not in "aeou":
        return phrase[:-1] + "ies"
    return phrase if phrase.endswith(("s", "ed")) and not phrase.endswith(("shed", " bed")) else phrase + "s"


@cache
def phrases(table: str) -> dict[str, Match]:
    """Each phrase, and its plural. One that names a value wins over one that is only near another."""
    found = {}
    for field in ("near", "lacking", "phrases"):
        for term in TABLES[table].values():
            for phrase in getattr(term, field):
                found[phrase] = Match(0, 0, phrase, term.name, field == "near", field == "lacking")
    return {plural(phrase): match for phrase, match in found.items() if table in _NOUNS} | found


@cache
def _longest(table: str) -> dict[str, int]:
    """For each word, the length of the longest phrase that begins with it."""
    return {words[0]: len(words) for words in sorted(map(str.split, phrases(table)), key=len)}


def matches(texts: Sequence[str], table: str) -> list[Match]:
    """Every phrase of the table that occurs, overlapping or not. Of those that begin together, the longest is first."""
    known, longest = phrases(table), _longest(table)
    return [
        match._replace(first=first, stop=stop)
        for first, text in enumerate(texts)
        for stop in range(min(first + longest.get(text, 0), len(texts)), first, -1)
        if (match := known.get(" ".join(texts[first:stop])))
    ]


def hints(words: Sequence[Word]) -> np.ndarray:
    """(words, HINTS): for each table, whether a word begins a phrase or goes on with one; then number, and typo."""
    texts = [word.text for word in words]
    found = np.zeros((len(words), HINTS), np.float32)
    for n, table in enumerate(TABLES):
        for match in matches(texts, table):
            found[match.first, 2 * n] = found[match.first + 1 : match.stop, 2 * n + 1] = 1
    found[:, -2] = [word.number is not None for word in words]
    found[:, -1] = [word.corrected for word in words]
    return found


@cache
def known_words() -> dict[str, None]:
    """In order of preference, as the correction of a typo."""
    declared = (word for table in TABLES for phrase in reversed(phrases(table)) for word in phrase.split())
    return dict.fromkeys([*_OTHER_WORDS.split(), *MEASURE_WORDS, *declared, *NUMBER_WORDS])


def _shortened(text: str) -> set[str]:
    return {text[:n] + text[n + 1 :] for n in range(1, len(text))}


@cache
def _by_initial() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in known_words():
        if len(word) > 3:
            words[word[0]].append(word)
    return words


def _distance(typed: str, meant: str) -> int:
    """Letters added, dropped, changed or swapped."""
    rows = [list(range(len(meant) + 1))]
    for i, letter in enumerate(typed, 1):
        row = [i]
        for j, other in enumerate(meant, 1):
            row.append(min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != other)))
            if i > 1 and j > 1 and (letter, typed[i - 2]) == (meant[j - 2], other):
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]


def _meant(text: str, english: Container[str]) -> list[str]:
    """The known word that is nearest in spelling, or the two that were run together."""
    stems = (text, *(text.removesuffix(ending) + e for ending in ("s", "ed", "ing", "ly", "y") for e in ("", "e")))
    if text in known_words() or text in english or not (text.isalpha() and 3 < len(text) < 24):
        return [text]
    # A word that is a common one with an ending is taken for a slip only if it lacks a letter, as "storys" does.
    is_word = any(stem in english for stem in stems if len(stem) > 3)
    allowed, letters = 1 + (len(text) > 8 and not is_word and not text.endswith("ing")), set(text)
    close = [
        (_distance(text, word), letters != set(word), n, word)
        for n, word in enumerate(_by_initial().get(text[0], ()))
        if abs(len(word) - len(text)) <= allowed and len(letters ^ set(word)) <= 2 * allowed
        if not is_word or text in _shortened(word)
    ]
    if close and min(close)[0] <= allowed and (len(text) > 4 or len(min(close)[-1]) > 4 or not min(close)[1]):
        return [min(close)[-1]]
    pairs = ([text[:n], text[n:]] for n in range(3, len(text) - 3))
    return next((pair for pair in pairs if all(word in known_words() for word in pair)), [text])


def corrected(words: Sequence[Word], english: Container[str]) -> list[Word]:
    """A word in `english` is never taken for a typo."""
    mended = []
    for word in words:
        meant = _meant(word.text, english)
        if meant == [word.text]:
            mended.append(word)
            continue
        cuts = (word.start, word.end) if len(meant) == 1 else (word.start, word.start + len(meant[0]), word.end)
        for text, start, end in zip(meant, cuts, cuts[1:], strict=False):
            mended.append(Word(text, start, end, NUMBER_WORDS.get(text), corrected=True))
    return mended

"""Notes with their plain wordings, and the ways in which one pair gives many."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from ...engine.dressing.kinds import KINDS
from ...engine.notes.reading.reworder import as_copied
from ...engine.notes.reading.tokens import words_of
from ...engine.reader import lexicon
from ...engine.reader.words import NUMBER_WORDS, Word, split
from .grammar import mistyped

_FOLDER = Path(__file__).with_name("notes")
# A phrase of one of these that both the note and its wording have may give way to another of the same.
_EXCHANGED = ("colour", "wall_material", "roof_material", "roof_form", "style", "room", "part", "shape")
# These mean more than their table says, or have forms of their own.
_FIXED = {"flat", "pitched", "roof", "timber", "glass", "metal", "sign", "light", "dome", "hall", "bar", "shed"}
_ALIKE = (("left", "right"), ("front", "back"), ("tower", "wing"), ("chimney", "dormer", "balcony", "buttress"))
_JOINTS = (",", ".", "and", ", and", ". also", ", then", ", oh and", "+", ";", ", plus", ". and")
_LEANING = {"it", "this", "these", "them", "they", "that", "one", "here", "there"}
_EXCHANGE, _TYPO, _NO_ARTICLE, _NO_COMMAS = 0.5, 0.01, 0.1, 0.15  # chances
_SPELLED = {value: word for word, value in NUMBER_WORDS.items()}


class Pair(NamedTuple):
    note: tuple[Word, ...]
    wording: tuple[str, ...]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(" ".join(word.text for word in self.note).encode()) % 30 == 0


def lines() -> Iterator[tuple[str, str]]:
    for path in sorted(_FOLDER.glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            note, _, wording = line.rpartition(" => ")
            yield note, wording


@cache
def _words(text: str) -> tuple[Word, ...]:
    return tuple(words_of(text))


def pairs() -> list[Pair]:
    return [Pair(_words(note), tuple(map(as_copied, _words(wording)))) for note, wording in lines()]


@cache
def _kin() -> dict[str, Sequence[str]]:
    """For each phrase, those that may stand in its place."""
    kin: dict[str, Sequence[str]] = {word: group for group in _ALIKE for word in group}
    for table in _EXCHANGED:
        known = lexicon.phrases(table)
        names = {each.value for each in known.values() if table != "part" or each.value in KINDS} & known.keys()
        names = {phrase for phrase, each in known.items() if not each.near} if table == "colour" else names
        singular = sorted(name for name in names - _FIXED if table != "part" or not name.endswith("s"))
        plural = sorted({lexicon.plural(name) for name in names - _FIXED} & known.keys() - {*singular})
        kin = {phrase: group for group in (singular, plural) for phrase in group} | kin
    return kin


def _replaced(items: tuple, texts: Sequence[str], old: list[str], new: Sequence) -> tuple:
    for at in reversed([at for at in range(len(texts)) if list(texts[at : at + len(old)]) == old]):
        items = (*items[:at], *new, *items[at + len(old) :])
    return items


def _another_number(number: float, random: Random) -> str:
    other = random.randint(2, 9) if number < 10 else random.randint(10, 90)
    return _SPELLED[other] if other < 13 and random.random() < 0.5 else f"{other + number % 1:g}"


def _exchanged(pair: Pair, random: Random) -> Pair:
    (note, wording), at = pair, 0
    while at < len(pair.wording):
        texts, kin = [*map(as_copied, note)], _kin()
        stretches = [list(pair.wording[at : at + length]) for length in (3, 2, 1)]
        old = next((each for each in stretches if " ".join(each) in kin), stretches[-1])
        phrase, at = " ".join(old), at + len(old)
        if f" {phrase} " not in f" {' '.join(texts)} " or random.random() > _EXCHANGE:
            continue
        source = note[texts.index(old[0])]
        if phrase in kin:
            new = split(random.choice(kin[phrase]))
        elif (source.number or 0) > 1 and (source.text in NUMBER_WORDS or source.text[0].isdigit()):
            new = split(_another_number(source.number or 0, random))
        else:
            continue
        if (copies := [*map(as_copied, new)])[-1] not in texts:
            note, wording = _replaced(note, texts, old, new), _replaced(wording, wording, old, copies)
    return Pair(note, wording)


def varied(pair: Pair, random: Random) -> Pair:
    """With other colours, parts and numbers, a slip or two, and perhaps no commas."""
    (note, wording), words = _exchanged(pair, random), list[Word]()
    is_bare = random.random() < _NO_COMMAS
    for word in note:
        if as_copied(word) in wording:
            words.append(word)
        elif len(word.text) > 4 and word.text.isalpha() and random.random() < _TYPO:
            words += words_of(mistyped(word.text, random))
        elif not (is_bare and word.text in ",.!") and (word.text not in ("the", "a") or random.random() > _NO_ARTICLE):
            words.append(word)
    return Pair(tuple(words) or note, wording)


def stands_alone(pair: Pair) -> bool:
    """Whether it means the same after another request."""
    said = {word.text for word in pair.note} | {*pair.wording}
    return not said & {*_LEANING, "nothing", "keep"} and len(pair.note) < 12


def joined(first: Pair, second: Pair, random: Random) -> Pair:
    wording = (*first.wording, ";", *second.wording) if first.wording != ("nothing",) else second.wording
    return Pair((*first.note, *split(random.choice(_JOINTS)), *second.note), wording)

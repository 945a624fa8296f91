"""What a street's prompt asks for. It is cut into phrases, and the brief's reader reads each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from ..brief.document import Brief, tidied
from ..brief.reading import brief_for, read_brief
from ..brief.wishes import type_to_build
from ..building_types import TYPES
from ..reader import lexicon
from ..reader.names import name_in
from ..reader.numbers import MEASURE_WORDS
from ..reader.words import Word, split
from .settlements import IN_STYLE, OF_STYLE, PLAIN_PHRASES, SETTLEMENTS, VILLAGE, Settlement

MOST_NAMED = 2000

_OWNING, _DENYING = ("with", "w", "including", "featuring", "has", "containing"), ("no", "without")
_JOINTS = (*_OWNING, "without", "/", ",", ";", ".", ":", "and", "plus", "but", "around", "beside", "near")
_ONE = ("a", "an", "one")
_ARTICLES = (*_ONE, "the", "some", "several", "its", "no")
_FEW = {"few": 3, "several": 3, "handful": 3}
_ADJECTIVES = ("colour", "size", "wall_material", "style", "condition", "roof_material")
_ANY_BUILDING = ("buildings", "houses", "homes")
_KINDS = {phrase: each for each in SETTLEMENTS.values() for phrase in each.phrases}
# These would be said of the settlement, and not of each building in it.
_OF_THE_WHOLE = ("type", "subtype", "size", "units", "proportions", "outline", "plan", "approximated", "ignored")
_ENOUGH_HOMES = 4  # counted ones, which are then all that there is to be


class Named(NamedTuple):
    words: str
    brief: Brief
    count: int  # 0 for a plural with no number


@dataclass(frozen=True)
class StreetBrief:
    settlement: Settlement
    shared: Brief  # what is said of every building
    named: list[Named] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # types
    features: list[Named] = field(default_factory=list)  # parts of which there is to be just so many, as "a fountain"
    most: int = 0  # buildings in all; 0 is as many as fit
    ignored: list[str] = field(default_factory=list)
    is_styled: bool = False  # whether the prompt chose the style


@dataclass
class _Phrase:
    joint: str  # the word before it
    words: list[Word]

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    def noun(self) -> lexicon.Match | None:
        """The last and longest that names a type."""
        found = lexicon.matches(self.texts, "type")
        found += [lexicon.Match(n, n + 1, "", "") for n, text in enumerate(self.texts) if text in _ANY_BUILDING]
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


def _words(prompt: str) -> list[Word]:
    """A name on a sign is one word, whatever it holds."""
    words, start = list(map(_spelled, split(prompt))), 0
    while name := name_in(prompt[start:]):
        whole = Word("", start + name.start, start := start + name.end)
        words = [each for each in words if not whole.start <= each.start < whole.end] + [whole]
    return sorted(words, key=lambda each: each.start)


def _settlement_in(words: Sequence[Word]) -> tuple[range, Settlement | None]:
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


def _phrases(words: Sequence[Word], settlement: range) -> Iterator[_Phrase]:
    phrase = _Phrase("", [])
    for at, word in enumerate(words):
        is_joint = word.text in _JOINTS or (word.text == "of" and 0 < settlement.stop == at)
        # As in "a tavern in a village".
        is_joint |= word.text in ("in", "on", "along") and at < settlement.start and bool(phrase.noun())
        following = words[at + 1].text if at + 1 < len(words) else ","
        # As in "a red and white lighthouse".
        is_unfinished = (
            phrase.words and phrase.ends_in(*_ADJECTIVES) and not phrase.noun() and word.text in ("and", ",")
        )
        if is_unfinished and following not in (*_ARTICLES, *_JOINTS) and (phrase.has_article or phrase.joint != ","):
            is_joint = at == settlement.stop
        if not is_joint or at in settlement:
            phrase.words.append(word)
        elif phrase.words:
            yield phrase
            phrase = _Phrase(word.text, [])
        elif word.text not in ("and", "/"):
            phrase.joint = word.text
    if phrase.words:
        yield phrase


def _is_plural(phrase: _Phrase) -> bool:
    last = phrase.words[noun.stop - 1 if (noun := phrase.noun()) else -1].text
    return last.endswith("s") and not (noun and noun.phrase.endswith(last))


def _counted(phrase: _Phrase, prompt: str, end: int) -> tuple[int, str]:
    """How many it asks for, and its text without the number."""
    words = phrase.words
    if not _is_plural(phrase):
        return 1, prompt[words[0].start : end]
    for word, following in pairwise(words):
        number = _FEW.get(word.text) or word.number
        if number and following.text not in (*MEASURE_WORDS, "x") and float(number).is_integer():
            return int(number), re.sub(r"^\W*of\b", "", prompt[word.end : end]).strip()
    return 0, prompt[words[0].start : end]


class _Reader:
    def __init__(self, prompt: str) -> None:
        self.prompt, words = prompt, _words(prompt)
        where, self.kind = _settlement_in(words)
        self.place = [words[at] for at in where]
        self.shared: list[str] = []
        self.refused: list[str] = []
        self.features: list[Named] = []
        self.groups: list[list[_Phrase]] = []  # each a building, and what it has
        owner: list[_Phrase] | None = None
        for phrase in _phrases(words, where):
            owner = self._take(phrase, owner)

    def _text(self, phrase: _Phrase) -> str:
        return self.prompt[phrase.words[0].start : phrase.words[-1].end]

    def _take_place(self, phrase: _Phrase) -> None:
        """The reader knows buildings, so the settlement is read as a house. A "castle town" has a castle."""
        before = _Phrase("", phrase.words[: phrase.words.index(self.place[0])])
        start = self.place[0].start
        if (noun := before.noun()) and noun.stop == len(before.words) and not before.ends_in(*_ADJECTIVES):
            self.groups.append([_Phrase("", before.words[noun.first :])])
            start = before.words[noun.first].start
        head, tail = self.prompt[phrase.words[0].start : start], self.prompt[self.place[-1].end : phrase.words[-1].end]
        self.shared.insert(0, f"{head}{'abandoned ' * (self.place[0].text == 'ghost')}house{tail}")

    def _take(self, phrase: _Phrase, owner: list[_Phrase] | None) -> list[_Phrase] | None:
        """Returns the building that a next phrase could belong to."""
        if self.place and self.place[0] in phrase.words:
            self._take_place(phrase)
            return None
        noun, is_part = phrase.noun(), phrase.ends_in("part", "room")
        is_denied = phrase.joint in _DENYING or phrase.words[0].text in _DENYING
        if owner and self._belongs(phrase, owner):
            owner.append(phrase)
            return owner
        if noun and is_denied and not is_part:
            self.refused.append(noun.value)
        elif not is_denied and self._is_building(phrase):
            self.groups.append([phrase])
            return self.groups[-1]
        elif phrase.words[0].text in _ONE and is_part:
            self.features.append(Named(text := self._text(phrase), read_brief(f"house with {text}"), 1))
        else:
            joint = ", with" if phrase.words[0].text in _ONE or phrase.joint == "w" else phrase.joint
            self.shared.append(f"{joint} {self._text(phrase)}")
        return None

    def _belongs(self, phrase: _Phrase, owner: list[_Phrase]) -> bool:
        """A mill may be "with a water wheel", but in "a village of cottages with a chapel" that is the village's."""
        if _is_plural(owner[0]) and owner[0].joint in ("of", "") and phrase.words[0].text in _ONE:
            return False
        if phrase.joint in (*_OWNING, "without"):
            return True
        if len(owner) == 1 or phrase.joint not in ("and", ",", "but"):
            return False
        if self._is_building(phrase):
            return phrase.joint == "and" and phrase.ends_in("part")
        return phrase.joint != "," or phrase.ends_in("part", "room")

    def _is_building(self, phrase: _Phrase) -> bool:
        if noun := phrase.noun():
            # Not "barn doors" or "a barn roof".
            after = _Phrase("", phrase.words[: noun.stop + 1])
            is_a_part = after.ends_in("part") or after.texts[-1] in ("roof", "roofs")
            return len(after.words) == noun.stop or not is_a_part
        return phrase.has_article and not phrase.ends_in("part") and "type" in read_brief(self._text(phrase))


def _style(shared: Brief, kind: Settlement | None, named: list[Named]) -> str:
    if kind:
        return kind.style
    return next((TYPES[type_to_build(each.brief)].styles[0] for each in named), VILLAGE.style)


def read_street(prompt: str) -> StreetBrief:
    if not prompt.strip() or len(prompt) > 4000:
        brief_for(prompt)
    reader, named, most = _Reader(prompt), list[Named](), 0
    for first, *rest in reader.groups:
        count, text = _counted(first, prompt, (rest or [first])[-1].words[-1].end)
        words, noun = prompt[first.words[0].start : (rest or [first])[-1].words[-1].end], first.noun()
        is_vague = noun and " ".join(first.texts[noun.first : noun.stop]) in _ANY_BUILDING
        if is_vague and (first.joint in ("of", "") or not count or "buildings" in first.texts):
            most = count or most
            reader.shared.append(f", {text}")
            continue
        if "units" in (whole := read_brief(words)) and "row" in first.texts:
            count, text = 1, words
        brief = whole if text == words else read_brief(text)
        brief = tidied({"type": noun.value} | brief) if noun and noun.value else brief
        named.append(Named(words, brief, min(count, MOST_NAMED)))
    shared = read_brief(" ".join(reader.shared)) if reader.shared else {}
    ignored = [*shared.get("ignored", ()), *(words for each in named for words in each.brief.get("ignored", ()))]
    shared = {key: value for key, value in shared.items() if key not in _OF_THE_WHOLE}
    said = shared.get("style") or next((each.brief["style"] for each in named[:1] if "style" in each.brief), None)
    # The style of one tavern is not its village's, but that of "victorian cottages" is.
    said = said if "style" in shared or not reader.place or (named[0:1] and not named[0].count) else None
    style = said or _style(shared, reader.kind, named)
    kind = reader.kind or OF_STYLE.get(style, VILLAGE)
    homes = [each.count for each in named if TYPES[type_to_build(each.brief)].family == "home"]
    if not most and max(homes, default=0) >= _ENOUGH_HOMES and all(each.count for each in named):
        most = sum(each.count for each in named)
    return StreetBrief(
        IN_STYLE.get((kind.name, style), kind),
        {"style": style} | shared,
        named,
        reader.refused,
        reader.features,
        most,
        [words for words in ignored if words not in ("house", *_ANY_BUILDING)],
        bool(said),
    )

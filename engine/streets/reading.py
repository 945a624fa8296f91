"""What a street's prompt asks for. It is cut into phrases, and the brief's reader reads each."""

from dataclasses import dataclass, field

from ..brief.document import Brief, tidied
from ..brief.reading import brief_for, read_brief
from ..brief.wishes import type_to_build
from ..building_types import TYPES
from .phrases import (
    ADJECTIVES,
    ANY_BUILDING,
    DENYING,
    ONE,
    OWNING,
    Phrase,
    count_in,
    is_plural,
    phrases_of,
    settlement_in,
    words_of,
)
from .settlements import IN_STYLE, OF_STYLE, VILLAGE, Settlement

MOST_NAMED = 2000

# These would be said of the settlement, and not of each building in it.
_OF_THE_WHOLE = ("type", "subtype", "size", "units", "proportions", "outline", "plan", "approximated", "ignored")
_ENOUGH_HOMES = 4  # counted ones, which are then all that there is to be


@dataclass(frozen=True)
class Named:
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


class _Reader:
    def __init__(self, prompt: str) -> None:
        self.prompt, words = prompt, words_of(prompt)
        where, self.kind = settlement_in(words)
        self.place = [words[at] for at in where]
        self.shared: list[str] = []
        self.refused: list[str] = []
        self.features: list[Named] = []
        self.groups: list[list[Phrase]] = []  # each a building, and what it has
        owner: list[Phrase] | None = None
        for phrase in phrases_of(words, where):
            owner = self._take(phrase, owner)

    def _text(self, phrase: Phrase) -> str:
        return self.prompt[phrase.words[0].start : phrase.words[-1].end]

    def _take_place(self, phrase: Phrase) -> None:
        """The reader knows buildings, so the settlement is read as a house. A "castle town" has a castle."""
        before = Phrase("", phrase.words[: phrase.words.index(self.place[0])])
        start = self.place[0].start
        if (noun := before.noun()) and noun.stop == len(before.words) and not before.ends_in(*ADJECTIVES):
            self.groups.append([Phrase("", before.words[noun.first :])])
            start = before.words[noun.first].start
        head, tail = self.prompt[phrase.words[0].start : start], self.prompt[self.place[-1].end : phrase.words[-1].end]
        self.shared.insert(0, f"{head}{'abandoned ' * (self.place[0].text == 'ghost')}house{tail}")

    def _take(self, phrase: Phrase, owner: list[Phrase] | None) -> list[Phrase] | None:
        """Returns the building that a next phrase could belong to."""
        if self.place and self.place[0] in phrase.words:
            self._take_place(phrase)
            return None
        noun, is_part = phrase.noun(), phrase.ends_in("part", "room")
        is_denied = phrase.joint in DENYING or phrase.words[0].text in DENYING
        if owner and self._belongs(phrase, owner):
            owner.append(phrase)
            return owner
        if noun and is_denied and not is_part:
            self.refused.append(noun.value)
        elif not is_denied and self._is_building(phrase):
            self.groups.append([phrase])
            return self.groups[-1]
        elif phrase.words[0].text in ONE and is_part:
            self.features.append(Named(text := self._text(phrase), read_brief(f"house with {text}"), 1))
        else:
            joint = ", with" if phrase.words[0].text in ONE or phrase.joint == "w" else phrase.joint
            self.shared.append(f"{joint} {self._text(phrase)}")
        return None

    def _belongs(self, phrase: Phrase, owner: list[Phrase]) -> bool:
        """A mill may be "with a water wheel", but in "a village of cottages with a chapel" that is the village's."""
        if is_plural(owner[0]) and owner[0].joint in ("of", "") and phrase.words[0].text in ONE:
            return False
        if phrase.joint in (*OWNING, "without"):
            return True
        if len(owner) == 1 or phrase.joint not in ("and", ",", "but"):
            return False
        if self._is_building(phrase):
            return phrase.joint == "and" and phrase.ends_in("part")
        return phrase.joint != "," or phrase.ends_in("part", "room")

    def _is_building(self, phrase: Phrase) -> bool:
        if noun := phrase.noun():
            # Not "barn doors" or "a barn roof".
            after = Phrase("", phrase.words[: noun.stop + 1])
            is_a_part = after.ends_in("part") or after.texts[-1] in ("roof", "roofs")
            return len(after.words) == noun.stop or not is_a_part
        return phrase.has_article and not phrase.ends_in("part") and "type" in read_brief(self._text(phrase))


def _style(kind: Settlement | None, named: list[Named]) -> str:
    if kind:
        return kind.style
    return next((TYPES[type_to_build(each.brief)].styles[0] for each in named), VILLAGE.style)


def read_street(prompt: str) -> StreetBrief:
    brief_for(prompt)  # which refuses one that is empty or too long
    reader, named, most = _Reader(prompt), list[Named](), 0
    for first, *rest in reader.groups:
        count, text = count_in(first, prompt, (rest or [first])[-1].words[-1].end)
        words, noun = prompt[first.words[0].start : (rest or [first])[-1].words[-1].end], first.noun()
        is_vague = noun and " ".join(first.texts[noun.first : noun.stop]) in ANY_BUILDING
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
    # The style of one tavern is not its village's, but that of "victorian cottages" is.
    telling = [shared, *(each.brief for each in named if not (each.count and reader.place))]
    said = next((each["style"] for each in telling if "style" in each), None)
    style = said or _style(reader.kind, named)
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
        [words for words in ignored if words not in ("house", *ANY_BUILDING)],
        bool(said),
    )

"""A note as tokens: stretches of words, each with every sense that it may have."""

import re
from collections import ChainMap
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from ...brief import vocabulary
from ...brief.vocabulary.term import table, term
from ...catalogue.furniture import FURNITURE
from ...reader import lexicon, numbers
from ...reader.encoder import ROLES
from ...reader.leftovers import Leftovers
from ...reader.mentions import mentions
from ...reader.names import name_in
from ...reader.tagger import shipped_tagger
from ...reader.words import Word, split
from .wording import PARTICLES, SENSES, UNBUILT, WORDS

_TABLES = (
    "part", "room", "colour", "wall_material", "roof_material", "roof_form", "style", "condition", "shape", "plan",
    "side", "type",
)  # fmt: skip
_FURNITURE = table(*(term(phrase.replace("-", " ")) for entry in FURNITURE for phrase in entry.phrases))
_UNTAGGED = {"form": vocabulary.FORMS, "pattern": vocabulary.PATTERNS, "furniture": _FURNITURE}
_LONGEST = max(phrase.count(" ") for phrase in SENSES) + 1
_UNITS = {"degrees": "degrees", "degree": "degrees", "deg": "degrees", "\N{DEGREE SIGN}": "degrees", "%": "percent"}
_UNITS |= {"percent": "percent", "times": "times", "bay": "bays", "bays": "bays"}
_SPEAKS_OF_A_SIGN = re.compile(
    r"\b(sign\w*|letter\w*|(re)?name|(re)?label|call\w*|neon|marquee|billboard|text)\b", re.IGNORECASE
)
_NAMING = re.compile(
    r"\b(?:(?:that|which) )?(?:says?|saying|reads?|reading|spells?|(?:re)?name (?:it|the \w+)(?: to| as)?"
    r"|call (?:it|this one|this|the \w+)|(?:is|it's|be) (?:now )?called|(?:re)?label (?:it|the sign)(?: as)?"
    r"|write|sign(?=:)|sign ?(?:=>?|->|\u2192)"
    r"|sign (?:should|must|needs to) be(?= (?-i:[A-Z]))"
    r"|(?:text|lettering|wording|name)(?: on the sign)?(?: to|:| should be| is now| is(?= (?-i:[A-Z]))))[:\s]+"
    r"(?P<text>[\"'\u201c\u2018].+?[\"'\u201d\u2019](?!\w)"
    r"|.+?(?= instead| now\b| on the| and (?:make|add|paint|put)|[,;.]|$))",
    re.IGNORECASE,
)
_LIKENESS = 0.82
# Each is as long as what it stands for, so that words keep their places.
_SHORTHAND = {
    r"(?<!\S)\d\)|^1\.(?= )|(?<=[a-z,;.] )[2-5]\.(?= [a-z]+ \w)": ",",
    r"(?<!\S)-(?=\d)": "\N{MINUS SIGN}",
    r"(?<=\bcouple) of\b": " ",
    r"\bw/o\b": "wo",
    r"\bin [12]\d{3}\b(?! ?(m|cm|mm|ft)\b)": " ",  # a year
    r"(?i)\bnext door\b|\b(burnt|burned|canary)(?= (orange|yellow|umber|sienna|red)\b)": " ",
    r"\bw/(?= )": "w",
    "->|=>": ":",
    "[=>\u2192]": ":",
    r"(?<=[a-z] )x(?=\d)|(?<=\d)x(?= (?!as |the |\w+er\b)[a-z])": " ",
}
_BEFORE_A_NOUN = ("the", "a", "an", "another", "some", "of", "more", "less", "no", "its")
_QUOTES = "\"'\u201c\u201d\u2018\u2019 "


class Token(NamedTuple):
    senses: dict[str, Any]  # none for a word that is not known
    start: int
    end: int
    text: str = ""
    near: bool = False  # its sense only approximates it
    corrected: bool = False


def _letterings(note: str) -> tuple[str, list[Token]]:
    """The note with blanks where it gives the words for a sign, and a token for each such place."""
    found: list[Token] = []
    while True:
        if naming := _SPEAKS_OF_A_SIGN.search(note) and _NAMING.search(note):
            text, (start, end) = naming["text"].strip(_QUOTES), naming.span()
        elif name := name_in(note):
            text, start, end = name
        else:
            return note, found
        found.append(Token({"text": text}, start, end))
        note = note[:start] + " " * (end - start) + note[end:]


def _rejoined(words: list[Word]) -> list[Word]:
    """With each verb's particle beside it. What followed "off" is what the thing comes from."""
    texts = [word.text for word in words] + ["."]
    for at, text in enumerate(texts):
        after = (SENSES.get(" ".join(texts[at + 1 : at + 1 + length]), {}) for length in (1, 2))
        is_last = any("joint" in senses or senses.get("manner") in ("little", "much") for senses in after)
        if text not in PARTICLES or texts[at - 1] == "the" or not (is_last or text not in ("on", "in", "over", "back")):
            continue
        for first in range(at - 1, -1, -1):
            senses = SENSES.get(f"{texts[first]} {text}", {})
            is_verb = senses.keys() & {"verb", "reworded"} and texts[first - 1] not in _BEFORE_A_NOUN
            if "joint" in SENSES.get(texts[first], ()) or (is_verb and first == at - 1):
                break
            if is_verb:
                source = [words[at]._replace(text="from")] * (text in ("off", "out") and texts[at + 1] != "of")
                moved = [*words[: first + 1], words[at], *words[first + 1 : at], *source]
                return moved + _rejoined(words[at + 1 :])
    return words


def _own_senses(phrase: str, is_declared: bool = False) -> dict[str, str]:
    """Of a note's own phrase, with its noun in the plural or its verb in any form; but "striped" is no verb."""
    if phrase in SENSES:
        return SENSES[phrase]
    singular = SENSES.get(re.sub("(?<=ch)es$|s$", "", phrase), {})
    if noun := next((sense for sense in ("thing", "aspect")[: 2 - is_declared] if sense in singular), None):
        return {noun: singular[noun]}
    if is_declared:
        return {}
    verb, _, rest = phrase.partition(" ")
    stem = re.sub("(ing|ed|s)$", "", verb)
    for form in (stem, f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)) if stem != verb and len(stem) > 2 else ():
        senses = SENSES.get(f"{form} {rest}".strip(), {})
        if verbs := {sense: value for sense, value in senses.items() if sense in ("verb", "reworded")}:
            return verbs
    return {}


def _spans(words: Sequence[Word]) -> tuple[dict[tuple[int, int], dict[str, Any]], set[tuple[int, int]]]:
    """The senses of each stretch that has any, and the stretches that the vocabulary only approximates."""
    texts, spans, exact = [word.text for word in words], dict[tuple[int, int], dict[str, Any]](), set()
    found = [(name, match) for name in _TABLES for match in lexicon.matches(texts, name)]
    found += [(sense, match) for sense, terms in _UNTAGGED.items() for match in Leftovers(words, ()).found(terms)]
    # In a prompt, "holes in the roof" tells of ruin. Here it asks for just that.
    for sense, match in (each for each in found if each[0] != "condition" or "hole" not in each[1].phrase):
        spans.setdefault(match[:2], {})[sense] = match.value
        spans[match[:2]] |= {"lacking": True} if match.lacking else {}
        exact |= set() if match.near else {match[:2]}
    for first in range(len(texts)):
        for stop in range(first + 1, min(first + _LONGEST, len(texts)) + 1):
            phrase = " ".join(texts[first:stop])
            if own := _own_senses(phrase, is_declared=(first, stop) in spans):
                spans[first, stop] = spans.get((first, stop), {}) | own
                exact.add((first, stop))
    for senses in spans.values():
        if senses.keys() - {"furniture", "part", "room", "type", "verb", "side"}:  # straw is first of all a roofing
            senses.pop("furniture", None)
    # "Stone tower" may name a type, but here it is a tower that is of stone.
    for first, stop in [span for span, senses in spans.items() if senses.keys() == {"type"} and span[1] - span[0] > 1]:
        if spans.get((stop - 1, stop), {}).keys() & {"part", "thing"}:
            del spans[first, stop]
    return spans, spans.keys() - exact


def _amount(words: Sequence[Word], at: int) -> tuple[dict[str, Any], int]:
    """The senses of a number with its unit, and where they stop."""
    number, after = words[at].number, [word.text for word in words[at + 1 :]] + [""]
    if after[0] in _UNITS and not (after[0] == "bay" and after[1].startswith("window")):
        return {"amount": (_UNITS[after[0]], number)}, at + 2
    if after[0] == "x" and all(each.number is None for each in words[at + 2 : at + 3]):
        return {"amount": ("times", number)}, at + 2
    if after[0] in ("st", "nd", "rd", "th"):
        return {"ordinal": numbers.floor(words, at)}, at + 2
    for stop in range(min(at + 8, len(words)), at + 1, -1):
        own = words[at:stop]
        is_length = all(
            word.number
            or word.text in ("x", "by", "m")
            or (word.text in numbers.MEASURE_WORDS and word.text not in WORDS)
            for word in own
        )
        if is_length and own[-1].text not in ("x", "by") and (own[-1].text == "m" or not _own_senses(own[-1].text)):
            metres, used = numbers.dimensions(own, ["width"] * len(own))
            if len(used) == len(own):
                return {"amount": ("metres", *metres.values())}, stop
    return {"number": number}, at + 1


def _guesses(words: Sequence[Word]) -> dict[int, dict[str, str]]:
    """By word, what the encoder takes it for."""
    tagger = shipped_tagger()
    tags = tagger.tag(words)
    said = mentions(tagger, words[: len(tags.chances)], tags)[1]
    return {each.stop - 1: {ROLES[each.role]: each.value} for each in said if each.near and each.role != "type"}


def _tokens(words: Sequence[Word], guesses: dict[int, dict[str, str]]) -> Iterator[Token]:
    (spans, near), at = _spans(words), 0
    while at < len(words):
        word, stop = words[at], max((stop for first, stop in spans if first == at), default=at + 1)
        senses, is_near = dict(spans.get((at, stop), {})), (at, stop) in near
        follows_article = at > 0 and words[at - 1].text in _BEFORE_A_NOUN
        if word.text == "+" and at + 1 < len(words) and words[at + 1].start == word.end and words[at + 1].number:
            senses = {"verb": "add"}
        elif word.number is not None and stop == at + 1:
            senses, stop = _amount(words, at)
        elif word.is_colour_code:
            senses = {"colour": word.text}
        elif (
            stop == at + 1 and "storey" not in senses and (floor := numbers.floor(words, at)) and word.text != "street"
        ):
            senses["ordinal"] = floor
        elif not senses and word.text.endswith("ly") and len(word.text) > 5:
            senses = {"filler": ""}
        elif not (senses or _is_known(word.text) or "colour" in spans.get((stop, stop + 1), ())) and at in guesses:
            senses, is_near = guesses[at], True
        text, end = " ".join(each.text for each in words[at:stop]), max(each.end for each in words[at:stop])
        if not follows_article and ("filler" in senses or ("plan" in senses and len(text) == 1)):  # "well", "can u"
            senses = {sense: value for sense, value in senses.items() if sense in SENSES.get(text, ())}
        if "synonym" in senses and (follows_article or "reworded" not in senses):
            senses = plain_tokens(senses["synonym"])[0].senses
        if "reworded" in senses and not (follows_article and len(senses) > 1):
            yield from (each._replace(start=word.start, end=end) for each in plain_tokens(senses["reworded"]))
        else:
            if follows_article and senses.keys() - {"verb", "reworded"}:
                senses.pop("verb", None)
            yield Token(senses, word.start, end, text, is_near, any(each.corrected for each in words[at:stop]))
        at = stop


def plain_tokens(text: str) -> list[Token]:
    """Of a wording of our own."""
    return list(_tokens(split(text), {}))


def _corrected(words: list[Word]) -> list[Word]:
    """A typo that is near none of the brief's words may be near one of a note's."""
    english = ChainMap(shipped_tagger().tokeniser.index, {word.text: 0 for word in words if _is_known(word.text)})
    mended = []
    for at, word in enumerate(words):  # of two words that are as near, a colour is the likelier
        if word.text not in english and word.text not in lexicon.known_words():
            for colour in get_close_matches(word.text, vocabulary.COLOURS, 1, 0.8):
                words[at] = word._replace(text=colour, corrected=True)
    for word in lexicon.corrected(words, english):
        is_english = any(word.text.removesuffix(ending) in english for ending in ("", "s", "ed", "ing"))
        if not is_english and word.text not in lexicon.known_words() and word.text.isalpha():
            near = [
                each for each in (*WORDS, *_UNITS, *lexicon.known_words()) if each[0] == word.text[0] and len(each) > 2
            ]
            swapped = [each for each in near if sorted(each) == sorted(word.text)]
            for meant in swapped[:1] or get_close_matches(word.text, near, 1, _LIKENESS):
                word = word._replace(text=meant, corrected=True)
        mended.append(word)
    return mended


def _is_known(text: str) -> bool:
    return text in WORDS or bool(_own_senses(text)) or text.removesuffix("s") in (*_FURNITURE, *UNBUILT, *WORDS)


def words_of(note: str) -> list[Word]:
    """With typos corrected."""
    return _corrected(split(note))


def tokens_of(note: str) -> list[Token]:
    rest, letterings = _letterings(note)
    for shorthand, plain in _SHORTHAND.items():
        rest = re.sub(shorthand, lambda found: plain.ljust(len(found[0])), rest)  # noqa: B023
    words = _rejoined(words_of(rest))
    for at, (number, more, unit) in enumerate(zip(words, words[1:], words[2:], strict=False)):
        if number.number and more.text in ("more", "extra") and unit.text in ("m", *numbers.MEASURE_WORDS, *_UNITS):
            words[at + 1 : at + 3] = unit, more._replace(text="more", start=unit.start)  # "2 more metres"
    tokens = list(_tokens(words, {}))
    if not all(token.senses for token in tokens):
        tokens = list(_tokens(words, _guesses(words)))
    return sorted(tokens + letterings, key=lambda token: token.start)

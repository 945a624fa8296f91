"""From tokens to clauses: each a verb, its noun phrases, and the qualities that are said of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Any

from .tokens import Token

NOUNS = ("thing", "part", "room", "furniture", "type")
QUALITIES = (
    "colour", "wall_material", "roof_material", "roof_form", "style", "condition", "shape", "plan", "form", "pattern",
    "change", "degree", "text",
)  # fmt: skip
TOP, UPPER = -1, -2  # in place of a storey's number
_STOREYS = {"top": TOP, "upper": UPPER, "ground": 1}
_JOINT = Token({"joint": "and"}, 0, 0)
_LEVELS = {"above": UPPER, "below": 1, "beneath": 1}
_WEAK_VERBS = ("", "is", "set", "want")  # each gives way to those after it, and to any other


@dataclass
class Phrase:
    preposition: str = ""
    articles: set[str] = field(default_factory=set)  # a pronoun's value too
    count: float | None = None
    sides: list[tuple[str, ...]] = field(default_factory=list)  # all of them hold, each in one of its ways
    storey: int = 0
    pick: str = ""
    qualities: list[Token] = field(default_factory=list)
    nouns: list[Token] = field(default_factory=list)  # the last is its head, as in "tower roof"
    amount: tuple[Any, ...] = ()
    aspect: str | None = None

    @property
    def is_definite(self) -> bool:
        return bool(self.articles & {"the", "this", "it", "every", "both"}) and not self.articles & {"a", "one"}

    @property
    def is_closed(self) -> bool:
        return bool(self.nouns or self.amount or "it" in self.articles or self.aspect is not None)


@dataclass
class Clause:
    start: int
    end: int
    verb: str = ""
    opens_with_a_verb: bool = False
    manners: set[str] = field(default_factory=set)
    phrases: list[Phrase] = field(default_factory=list)
    unknown: list[Token] = field(default_factory=list)  # words that it cannot be understood without
    passed_over: list[Token] = field(default_factory=list)
    near: list[Token] = field(default_factory=list)


def has(token: Token | None, *senses: str) -> bool:
    return token is not None and not token.senses.keys().isdisjoint(senses)


def _is_noun(token: Token | None) -> bool:
    return has(token, *NOUNS)


def _describes(token: Token, following: Token | None) -> bool:
    """Whether a word that may be a noun is a quality here, as in "dome roof"."""
    if not has(token, *QUALITIES) or has(token, "thing") or not following or not _is_noun(following):
        return False
    return following.senses.get("thing") == "roof" or not has(token, "part")


def _parted(tokens: list[Token]) -> list[Token]:
    """With the joints that a terse note leaves out, as in "roof blue walls white"; and less "barn-style"."""
    kinds = "".join(
        "n" if _is_noun(each) else "q" if has(each, *QUALITIES) else "t" if each.text == "the" else " "
        for each in tokens
    )
    for found in reversed(list(re.finditer("(?<=n)q+(?=t?n+q+(?![qn]))", kinds))):
        tokens = [*tokens[: found.end()], _JOINT, *tokens[found.end() :]]
    likenesses = {
        at + n
        for at, (one, other) in enumerate(pairwise(tokens))
        for n in (0, 1)
        if one.senses.keys() <= {"type", "roof_form"} and one.senses and other.text in ("style", "like")
    }
    return [token for at, token in enumerate(tokens) if at not in likenesses]


def _joined(tokens: list[Token]) -> list[Token]:
    """Without the joints that part no clauses: "left and right", "red and white", "a tall, round tower"."""
    for at, (before, joint) in enumerate(pairwise(tokens)):
        rest = tokens[at + 2 :]
        if not has(joint, "joint") or not rest:
            continue
        beyond = rest[rest[0].text == "the" and len(rest) > 1 :]
        if has(before, "side") and has(beyond[0], "side") and not _is_noun(before) and not _is_noun(beyond[0]):
            ways = (*before.senses.get("ways", [before.senses["side"]]), beyond[0].senses["side"])
            return _joined([*tokens[:at], before._replace(senses=before.senses | {"ways": ways}), *beyond[1:]])
        earlier = list(takewhile(lambda each: has(each, *QUALITIES, "filler"), tokens[at::-1]))
        later = list(takewhile(lambda each: has(each, *QUALITIES) and not _is_noun(each), rest))
        opens = at >= len(earlier) > 0 and tokens[at - len(earlier)].senses.get("article") in ("a", "another")
        describes = opens and later and not any(map(_is_noun, earlier)) and any(map(_is_noun, rest[len(later) :][:1]))
        two_colours = has(before, "colour") and has(rest[0], "colour") and not any(map(_is_noun, rest[1:3]))
        if describes or (two_colours and joint.text == "and"):
            return _joined([*tokens[: at + 1], *rest])
    return tokens


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.clause, self.phrase = Clause(tokens[0].start, max(each.end for each in tokens)), Phrase()
        tokens = list(takewhile(lambda each: not has(each, "reason"), tokens))
        self.tokens = [each for each in tokens if each.senses.keys() != {"filler"} and each.text != ":"]
        for at, token in enumerate(self.tokens):
            self._read(token, next(iter(self.tokens[at + 1 :]), None), at)
        self._close()

    def _close(self, preposition: str = "") -> None:
        if self.phrase != Phrase(self.phrase.preposition):
            self.clause.phrases.append(self.phrase)
        self.phrase = Phrase(preposition)

    def _open(self) -> Phrase:
        """For a word that comes before a noun."""
        if self.phrase.is_closed:
            self._close()
        return self.phrase

    def _leads_to_a_noun(self, at: int) -> bool:
        for token in self.tokens[at + 1 :]:
            if _is_noun(token) or not (has(token, *QUALITIES, "side") or not token.senses):
                return _is_noun(token)
        return False

    def _verb(self, token: Token) -> None:
        self._close()
        verb = token.senses["verb"]
        rank = [_WEAK_VERBS.index(each) if each in _WEAK_VERBS else 9 for each in (self.clause.verb, verb)]
        is_a_statement = self.clause.verb == "is" and verb not in _WEAK_VERBS and token.text != "gone"
        if not self.clause.verb:
            self.clause.opens_with_a_verb = not self.clause.phrases
        if verb == "want" and not self.clause.verb and not any(each.nouns for each in self.clause.phrases):
            # Who wants it is of no account.
            self.clause.passed_over, self.clause.unknown, self.clause.phrases = self.clause.unknown, [], []
        self.clause.manners |= {"clear"} if token.text.startswith(("clear", "strip", "gut")) else set()
        if (rank[1] > rank[0] and not is_a_statement) or (self.clause.verb, verb) == ("want", "set"):
            self.clause.verb = verb

    def _unknown(self, token: Token, following: Token | None, at: int) -> None:
        """An adjective can be done without, and so can a purpose. A verb or a noun cannot."""
        phrase = self.phrase
        is_adjective = (phrase.articles or phrase.count) and not phrase.is_closed and "this" not in phrase.articles
        is_adjective = is_adjective and (
            self._leads_to_a_noun(at) or (has(following, "colour") and "a" in phrase.articles)
        )
        is_purpose = phrase.preposition == "to" and self.clause.verb not in ("swap", "move") and not phrase.is_closed
        (self.clause.passed_over if is_adjective or is_purpose else self.clause.unknown).append(token)

    def _quality(self, token: Token, at: int) -> None:
        # In "make this red", nothing but "this" is the subject.
        if self.phrase.articles == {"this"} and not self.phrase.qualities and not self._leads_to_a_noun(at):
            self._close()
        if has(token, "text"):
            self._close()
        self._open().qualities.append(token)

    def _noun(self, token: Token) -> None:
        phrase = self.phrase
        if phrase.count and phrase.nouns and phrase.nouns[-1].senses.get("thing") == "storey":  # "a two-storey wing"
            phrase.qualities.append(phrase.nouns.pop()._replace(senses={"storeys": phrase.count}))
            phrase.count = None
        phrase.articles |= {"every"} if token.text in ("everything", "whole thing", "entire thing") else set()
        phrase.nouns.append(token)

    def _modifier(self, token: Token, following: Token | None, at: int) -> bool:
        senses, phrase = token.senses, self.phrase
        before_storey = following is not None and following.senses.get("thing") == "storey"
        if "ordinal" in senses or ("storey" in senses and (before_storey or token.text in ("upper", "upstairs"))):
            if before_storey or not self._leads_to_a_noun(at) or not has(token, "ordinal") or senses["ordinal"] == 1:
                self._open().storey = senses.get("ordinal") or _STOREYS[senses["storey"]]
            else:  # "a second chimney"
                self._open().articles.add("another")
        elif "pick" in senses and "the" in phrase.articles and not phrase.is_closed and self._leads_to_a_noun(at):
            phrase.pick = senses["pick"]
        elif "direction" in senses or ("side" in senses and (not _is_noun(token) or token.text == "corner")):
            self._open().sides.append(senses.get("ways") or (senses.get("direction") or senses["side"],))
        elif "number" in senses:
            is_storey = phrase.nouns and phrase.nouns[-1].senses.get("thing") == "storey" and phrase.count is None
            if is_storey and not phrase.articles:  # "floor 2"
                phrase.storey = int(senses["number"])
            elif token.text == "one" and (phrase.qualities or phrase.sides or phrase.articles) and not phrase.nouns:
                phrase.articles |= {"one"} if "a" in phrase.articles else {"it"}
            else:
                self._close() if phrase.sides and not phrase.articles else None
                self._open().count = senses["number"]
        else:
            return False
        return True

    def _read(self, token: Token, following: Token | None, at: int) -> None:
        senses, clause = token.senses, self.clause
        clause.near += [token] * (token.near or token.corrected)
        # "Light" and "colour" are verbs only where a clause has none yet, and "little" a quality only before a noun.
        is_verb = "verb" in senses and (len(senses) == 1 or (clause.verb in _WEAK_VERBS[:1] and not clause.phrases))
        is_verb = is_verb and (len(senses) == 1 or (following is not None and not self.phrase.articles))
        if token.text == "s" and _is_noun(following):
            return
        if is_verb and not (token.text == "up" and (clause.verb or not following)):
            self._verb(token)
        elif is_verb:
            clause.manners.add("more")
        elif token.text in _LEVELS and not has(following, "article", "pronoun", *NOUNS):
            self._close("at")
            self.phrase.storey = _LEVELS[token.text]
        elif token.text == "a little" and self._leads_to_a_noun(at) and not has(following, "change"):
            self._open().articles.add("a")
        elif "preposition" in senses:
            is_partitive = token.text == "of" and not self.phrase.nouns and self.phrase.aspect is None
            if not is_partitive:  # "two of the windows"
                self._close(senses["preposition"])
        elif "article" in senses or "pronoun" in senses:
            if self.phrase.qualities or self.phrase.sides or "this" in self.phrase.articles:
                self._close() if senses.get("pronoun") != "one" else None
            self._open().articles.add(senses.get("article") or senses["pronoun"])
        elif "manner" in senses:
            clause.manners.add(senses["manner"])
        elif "amount" in senses:
            self._close() if self.phrase.sides else None
            self._open().amount = senses["amount"]
        elif self._modifier(token, following, at):
            return
        elif "aspect" in senses and "thing" not in senses:
            (self.phrase if self.phrase.nouns else self._open()).aspect = senses["aspect"]
        elif _is_noun(token) and not _describes(token, following):
            if self.phrase.aspect is not None or "it" in self.phrase.articles or self.phrase.amount:
                self._close()
            self._noun(token)
        elif has(token, *QUALITIES):
            self._quality(token, at)
        elif not has(token, "filler", "storey", "pick"):
            self._unknown(token, following, at)


def clauses_of(tokens: list[Token]) -> Iterator[Clause]:
    """What is to be kept, as in "all but the tower", is a clause of its own."""
    run: list[Token] = []
    for token in [*_parted(_joined(tokens)), _JOINT]:
        is_exception = token.text.split(" ")[0] in ("except", "apart", "excluding") or token.text == "other than"
        if run and (has(token, "joint") or is_exception):
            yield _Parser(run).clause
            run = []
        run += [] if has(token, "joint") else [token]

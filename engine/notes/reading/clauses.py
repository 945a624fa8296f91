"""From tokens to clauses: each a verb, its noun phrases, and the qualities that are said of them."""

from dataclasses import dataclass, field
from typing import Any

from ..things import TOP, UPPER
from .tokens import Token

NOUNS = ("thing", "part", "room", "furniture", "type")
QUALITIES = (
    "colour", "wall_material", "roof_material", "roof_form", "style", "condition", "shape", "plan", "form", "pattern",
    "change", "degree", "text",
)  # fmt: skip
_STUFFS = ("wall_material", "roof_material", "condition")  # with "the", each serves as a noun
_STOREYS = {"top": TOP, "upper": UPPER, "ground": 1}
_LEVELS = {"above": UPPER, "below": 1, "beneath": 1}
_OF_A_SUBJECT = ("should", "must", "ought", "needs", "need", "wants")
_OF_A_DEGREE = ("tone", "dial", "calm", "ease", "tame", "soften")  # their "down" is no matter of height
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
    lead: int | None = None  # how many phrases come before its verb, or before a word that may be one
    is_of_the_unknown: bool = False  # an unknown word is among those
    is_of_a_detail: bool = False  # of a known part, which "it" must not then mean
    belongs: bool = False  # to what the last one spoke of, as in "a wing with no windows"
    manners: set[str] = field(default_factory=set)
    phrases: list[Phrase] = field(default_factory=list)
    unknown: list[Token] = field(default_factory=list)  # words that it cannot be understood without
    passed_over: list[Token] = field(default_factory=list)
    near: list[Token] = field(default_factory=list)


def has(token: Token | None, *senses: str) -> bool:
    return token is not None and not token.senses.keys().isdisjoint(senses)


def says(clause: Clause, *senses: str) -> bool:
    return any(has(each, *senses) for phrase in clause.phrases for each in phrase.qualities)


def is_noun(token: Token | None) -> bool:
    return has(token, *NOUNS)


def _adds(token: Token) -> bool:
    return token.senses.get("verb") == "add"


def _describes(token: Token, following: Token | None) -> bool:
    """Whether a word that may be a noun is a quality here, as in "dome roof"."""
    if not has(token, *QUALITIES) or has(token, "thing") or not following or not is_noun(following):
        return False
    return following.senses.get("thing") == "roof" or not has(token, "part")


class Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.clause, self.phrase = (
            Clause(min(each.start for each in tokens), max(each.end for each in tokens)),
            Phrase(),
        )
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
            if is_noun(token) or not (has(token, *QUALITIES, "side") or not token.senses):
                return is_noun(token)
        return False

    def _end_lead(self, at: int) -> None:
        """A terse note leaves "the" out of its subject, as in "tower should be round"."""
        clause, rest = self.clause, self.tokens[at:]
        if clause.lead is not None:
            # What was taken for a verb was the subject's last word, as in "the chimney cap is".
            clause.is_of_a_detail |= bool(clause.lead) and rest[0].text in ("is", "are", "looks")
            return
        is_a_compound = clause.phrases and self.phrase.qualities and not (self.phrase.nouns or self.phrase.preposition)
        clause.is_of_a_detail = bool(is_a_compound and clause.phrases[-1].nouns)  # "the porch light is"
        clause.is_of_the_unknown = bool(clause.unknown)
        clause.lead = len(phrases := [*clause.phrases, *[self.phrase] * (self.phrase != Phrase())])
        is_said_of_it = rest[1:] and rest[0].text in _OF_A_SUBJECT and not any(map(_adds, rest))
        is_said_of_it = is_said_of_it or rest[0].senses.get("verb") == "is"
        if is_said_of_it and phrases and phrases[0] == Phrase(nouns=phrases[0].nouns, sides=phrases[0].sides):
            phrases[0].articles |= {"the"} if phrases[0].nouns else set()

    def _verb(self, token: Token) -> None:
        self._close()
        verb = token.senses["verb"]
        rank = [_WEAK_VERBS.index(each) if each in _WEAK_VERBS else 9 for each in (self.clause.verb, verb)]
        is_a_statement = self.clause.verb == "is" and verb not in _WEAK_VERBS and token.text != "gone"
        if not self.clause.verb:
            self.clause.opens_with_a_verb = not self.clause.phrases
        if (
            verb == "want"
            and self.clause.unknown
            and not self.clause.verb
            and not any(each.nouns for each in self.clause.phrases)
        ):
            # Who wants it is of no account.
            self.clause.passed_over, self.clause.unknown, self.clause.phrases = self.clause.unknown, [], []
        self.clause.manners |= {"comparing"} if token.text.startswith(_OF_A_DEGREE) else set()
        self.clause.manners |= {"clear"} if token.text.startswith(("clear", "strip", "gut")) else set()
        if (rank[1] > rank[0] and not is_a_statement) or (self.clause.verb, verb) == ("want", "set"):
            self.clause.verb = verb

    def _unknown(self, token: Token, following: Token | None, at: int) -> None:
        """An adjective can be done without, and so can a purpose. A verb or a noun cannot."""
        phrase = self.phrase
        is_adjective = (phrase.articles or phrase.count) and not phrase.is_closed and "this" not in phrase.articles
        is_adjective = is_adjective and (
            self._leads_to_a_noun(at) or (has(following, "colour", "roof_form") and "a" in phrase.articles)
        )
        is_a_participle = at and token.text.endswith("ed") and not phrase.is_closed and "this" not in phrase.articles
        is_adjective = is_adjective or (is_a_participle and has(following, "wall_material", "roof_material"))
        if phrase.nouns or self.tokens[at - 1].senses.get("pronoun") == "this":
            self._end_lead(at)
        is_purpose = phrase.preposition == "to" and self.clause.verb not in ("swap", "move") and not phrase.is_closed
        (self.clause.passed_over if is_adjective or is_purpose else self.clause.unknown).append(token)

    def _quality(self, token: Token, at: int) -> None:
        # In "make this red", nothing but "this" is the subject.
        if self.phrase.articles == {"this"} and not self.phrase.qualities and not self._leads_to_a_noun(at):
            self._close()
        is_a_place = self.phrase.storey or (self.phrase.sides and self.phrase.preposition == "at")
        if is_a_place and not self.phrase.qualities and not self._leads_to_a_noun(at):  # "the upstairs red"
            self._close()
        if self._leads_to_a_noun(at):
            self._count_storeys()
        elif "the" in self.phrase.articles and has(next(reversed(self.phrase.qualities), None), *_STUFFS):
            self._close()  # "the thatch darker"
        if has(token, "text"):
            self._close()
        self._open().qualities.append(token)

    def _count_storeys(self) -> None:
        """Those of "a two-storey wing" are a quality of the wing."""
        phrase = self.phrase
        if phrase.count and phrase.nouns and phrase.nouns[-1].senses.get("thing") == "storey":
            phrase.qualities.append(phrase.nouns.pop()._replace(senses={"storeys": phrase.count}))
            phrase.count = None

    def _noun(self, token: Token) -> None:
        self._count_storeys()
        phrase = self.phrase
        phrase.articles |= {"every"} if token.text in ("everything", "whole thing", "entire thing") else set()
        phrase.nouns.append(token)
        if "form" in token.senses:  # "arrow slits"
            phrase.qualities.append(token._replace(senses={"form": token.senses["form"]}))

    def _modifier(self, token: Token, following: Token | None, at: int) -> bool:
        senses, phrase = token.senses, self.phrase
        before_storey = following is not None and following.senses.get("thing") == "storey"
        if "ordinal" in senses or ("storey" in senses and (before_storey or token.text in ("upper", "upstairs"))):
            if token.text == "upstairs" and phrase.qualities and not self._leads_to_a_noun(at):  # "red upstairs"
                self._close("at")
            if before_storey or not self._leads_to_a_noun(at) or not has(token, "ordinal") or senses["ordinal"] == 1:
                self._open().storey = senses.get("ordinal") or _STOREYS[senses["storey"]]
            else:  # "a second chimney"
                self._open().articles.add("another")
        elif "pick" in senses and "the" in phrase.articles and not phrase.is_closed and self._leads_to_a_noun(at):
            phrase.pick = senses["pick"]
        elif "style" in senses and (not self._leads_to_a_noun(at) or has(following, "type")):  # "western"
            return False
        elif "direction" in senses or ("side" in senses and (not is_noun(token) or token.text == "corner")):
            self._open().sides.append(senses.get("ways") or (senses.get("direction") or senses["side"],))
        elif "number" in senses:
            is_storey = phrase.nouns and phrase.nouns[-1].senses.get("thing") == "storey" and phrase.count is None
            if is_storey and not phrase.articles:  # "floor 2"
                phrase.storey = int(senses["number"])
            elif (
                token.text == "one"
                and (phrase.qualities or phrase.sides or phrase.articles)
                and not (phrase.nouns or is_noun(following))
            ):
                phrase.articles |= {"one"} if "a" in phrase.articles else {"it", "ones"}
            else:
                is_of_this = phrase.articles == {"this"} and before_storey  # "make this 3 storeys"
                self._close() if (phrase.sides and not phrase.articles) or is_of_this else None
                self._open().count = senses["number"]
        else:
            return False
        return True

    def _read(self, token: Token, following: Token | None, at: int) -> None:
        senses, clause = token.senses, self.clause
        clause.near += [token] * (token.near or token.corrected)
        # "Light" and "colour" are verbs only where a clause has none yet, and "little" a quality only before a noun.
        is_only_a_verb = senses.keys() <= {"verb", "belongs"}
        is_verb = "verb" in senses and (is_only_a_verb or (clause.verb in _WEAK_VERBS and not clause.phrases))
        is_verb = is_verb and (is_only_a_verb or (following is not None and not self.phrase.articles))
        if token.text == "s" and is_noun(following):
            return
        if is_verb and not (token.text == "up" and (clause.verb or not following)):
            self._end_lead(at)
            self._verb(token)
        elif is_verb:
            clause.manners.add("more")
        elif token.text == "off" and not following and not clause.verb:
            clause.verb = "remove"
        elif (
            not at
            and has(token, "part", "furniture")
            and not has(token, *QUALITIES)
            and following
            and following.text in ("the", "it")
        ):
            # "Fence the yard"
            (self.phrase.nouns if has(token, "part") else clause.unknown).append(token)
            clause.verb = "add"
            self._close("to")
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
            clause.manners |= {senses["manner"], *["comparing"] * (token.text in ("more", "less"))}
        elif "amount" in senses:
            self._close() if self.phrase.sides or "this" in self.phrase.articles else None
            self._open().amount = senses["amount"]
        elif self._modifier(token, following, at):
            return
        elif "aspect" in senses and "thing" not in senses:
            (self.phrase if self.phrase.nouns else self._open()).aspect = senses["aspect"]
        elif is_noun(token) and not _describes(token, following):
            if self.phrase.aspect is not None or "it" in self.phrase.articles or self.phrase.amount:
                self._close()
            self._noun(token)
        elif has(token, *QUALITIES):
            self._quality(token, at)
        elif not has(token, "filler", "storey", "pick"):
            self._unknown(token, following, at)

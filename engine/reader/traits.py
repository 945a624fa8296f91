"""Gables, eaves, a crooked stance and a dark tone; and what a prompt's words suggest of its world and style."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ..brief import vocabulary as terms
from .leftovers import Leftovers
from .mentions import Mention
from .phrases import governor
from .words import clause

_ALOFT = re.compile(r"(\w+ ){0,2}(roof|chimney|steeple|spire|turret|hat|ridge|stovepipe|thatch|shingle|flue)s?\b")
_NO_BUILDING = re.compile(
    r"(\w+ )?(trees?|branch|fence|sign|columns?|pillars?|metal|ladder|stair\w*|on|against|outside|by|in|at|over)\b"
)


_NO_THEME = re.compile("cream|machine|shop|store|rink|statue|egg|pod|skull")
_TRADING = ("shop", "restaurant", "tavern")
_PREMISES = ("shop", "store", "parlour", "parlor", "bar")
_PLAIN_TRADES = ("inn", "public house", "storefront", "shophouse", "corner shop", "eatery", "alehouse")
_DESCRIBES = re.compile(
    r"(ed|y|ish|ful|ic|ous|ern|an)$|^(corner|village|town|street|cute|nice|cool|local|quaint|new|poly)$"
)


def read_traits(said: Sequence[Mention], left: Leftovers) -> dict[str, str]:
    """By path. Their words are theirs alone, whatever roles the encoder gave them."""
    facts: dict[str, str] = {}
    every = Leftovers(left.words, ())
    every.taken = set(left.read)

    def take(path: str, value: str, first: int, stop: int) -> None:
        if not re.search(r"\b(no|not|without)\b", left.before(first, 2)):
            facts.setdefault(path, value)
            left.take(first, stop)
            every.take(first, stop)

    for path, table in (("roof.gable", terms.GABLES), ("roof.eaves", terms.EAVES)):
        for match in (each for each in every.found(table) if each.stop - each.first > 1):
            take(path, match.value, match.first, match.stop)
    for match in every.found(terms.PROFILES):
        is_declared = match.value in ("flared", "rounded") or left.after(match.stop, 1) == "pyramid"
        if not is_declared and not re.match(
            r"(\w+ )?(gable|roof|base|platform|chimney|spire|from)", left.after(match.stop, 2)
        ):
            take("profile", match.value, match.first, match.stop)
    for match in every.found(terms.STANCES):
        after, is_alone = left.after(match.stop, 3), len(clause(left.words, match.first)) < 5
        if not _NO_BUILDING.match(after) and (after or is_alone):
            take("roof.stance" if _ALOFT.match(after) else "stance", match.value, match.first, match.stop)
    for match in every.found(terms.TONES):
        described = (each for each in said if each.first == match.stop)
        if any(each.role == "wall_material" for each in described) or left.after(match.stop, 1) == "walls":
            take("walls.tone", match.value, match.first, match.stop)
    return facts


def add_setting(facts: dict[str, Any], left: Leftovers, name: Collection[int]) -> None:
    """Any of its words will do, but for those of a name. A style that is named leaves it only what it brings."""
    every = Leftovers(left.words, ())
    every.taken = set(name)
    for setting, each in terms.SETTINGS.items():
        if (found := list(every.found({setting: each.term}))) and ("style" not in facts or each.worn):
            facts["setting"] = setting
            for match in found:
                is_of_walls = match.first not in left.read and left.after(match.stop, 1) not in ("heap", "pile", "yard")
                if match.phrase in ("scrap", "junk", "shanty") and is_of_walls:
                    facts.setdefault("walls.material", "metal")
                left.take(match.first, match.stop)
            return


def add_theme(facts: dict[str, Any], left: Leftovers, name: Collection[int]) -> None:
    """Any of its words will do, but for those of a name or of a thing that the building has."""
    every = Leftovers(left.words, ())
    every.taken = set(name)
    for theme, each in terms.THEMES.items():
        for match in every.found({theme: each.term}):
            if governor(left, match.first) not in ("with", "no", "without") and not _NO_THEME.match(
                left.after(match.stop, 1)
            ):
                facts["theme"] = theme
                left.take(match.first, match.stop)
                return


def add_trade(facts: dict[str, Any], main: Mention | None, left: Leftovers) -> None:
    """The words that say what a shop sells, as "bakery" or "pawn shop" do."""
    if not main or main.value not in _TRADING:
        return
    first = main.first
    if left.texts[main.stop - 1] in _PREMISES and main.stop - first == 1:
        own = [at for at in left.adjectives(first)[-2:] if at not in left.taken and left.texts[at].isalpha()]
        own = [at for at in own if not _DESCRIBES.search(left.texts[at])]
        first -= own[-1:] == [first - 1]
        first -= left.texts[first] == "s"  # of a possessive
    words = " ".join(left.texts[max(first, 0) : main.stop]).replace(" s ", "'s ")
    if words.removesuffix("s") not in (*terms.TYPES, *terms.SUBTYPES, *_PREMISES, *_PLAIN_TRADES):
        facts["trade"] = words
        left.take(first, main.first)


def hinted_styles(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """The style that a word such as "lunar" approximates, if none is named."""
    if any(each.role == "style" for each in said):
        return []
    for main in (each for each in said if each.role == "type"):
        own = Leftovers(left.words, (each for each in said if each != main))
        for match in own.found(terms.STYLE_HINTS, range(left.adjectives(main.first).start, main.stop)):
            if match.first >= main.first or match.first not in left.taken:
                return [Mention("style", match.first, match.stop, match.value, near=True)]
    return []

"""What rules read of the whole building: its base, stripes, palette, proportions, tiers, attic and state."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..brief import vocabulary as terms
from . import numbers
from .leftovers import Leftovers
from .mentions import Mention
from .phrases import governor
from .qualities import is_slight
from .words import clause

_BELOW = re.compile(
    r"(base|plinth|foundations?|footings?|podium|below|(ground|lower|bottom) (floor|stor\w+|level|half|walls))\b"
)
_ABOVE = re.compile(r"(frame |framed |framing )?(above|upstairs|(upper|top) (floors?|stor\w+|levels?|half))\b")
_CLADDING = ("siding", "cladding", "walls", "clapboard", "weatherboard")
_A_HOUSE = re.compile(r"(\w+ )?(house|building|hall|block)\b")
_ATTIC = re.compile(
    r"\b((lived in|habitable|converted|finished) (attic|loft)|(attic|loft) (rooms?|bedrooms?|conversion)"
    r"|(rooms?|bedrooms?) in the (attic|loft|roof))\b"
)


def _materials(facts: dict[str, Any], said: Sequence[Mention], left: Leftovers) -> None:
    named = [(each.first, each.stop, each.value) for each in said if each.role == "wall_material" and not each.negated]
    free = [(match.first, match.stop, match.value) for match in left.found(terms.WALL_MATERIALS)]
    upper = []
    for first, stop, value in named + free:
        after = left.after(stop, 3)
        place = _BELOW.match(after) or _ABOVE.match(after)
        if place and place.re is _BELOW:
            facts.setdefault("walls.base", value)
        elif place or (first, stop, value) in named or left.texts[stop - 1] in _CLADDING:
            upper.append(value)
        else:
            continue
        left.take(first, stop + (len(place[0].split()) if place else 0))
    if not upper and "walls.base" not in facts:  # that of a lesser building, as in "with a brick engine house"
        for first, stop, value in (each for each in free if _A_HOUSE.match(left.after(each[1], 2))):
            upper.append(value)
            left.take(first, stop)
    if upper and facts.get("walls.material") in (None, facts.get("walls.base")):
        facts["walls.material"] = upper[0]
    if facts.get("walls.base") == facts.get("walls.material") and "walls.base" in facts:
        del facts["walls.material"]


def _base_colour(facts: dict[str, Any], used: Sequence[Mention], left: Leftovers) -> None:
    """As in "green ground floor", which says nothing of the walls above."""
    for each in (each for each in used if each.role in ("wall_colour", "second_colour")):
        for at in range(each.stop, min(each.stop + 2, len(left.words))):
            if _BELOW.match(left.after(at, 3)) and (at == each.stop or left.texts[each.stop] not in ("and", "walls")):
                facts["walls.base_colour"] = each.value
                for path in ("walls.colour", "walls.second_colour"):
                    if facts.get(path) == each.value:
                        del facts[path]
                return


def _eaves_colour(facts: dict[str, Any], used: Sequence[Mention], left: Leftovers) -> None:
    """That of "green eaves" or "blue roof tiles" is the roof's."""
    for each in (each for each in used if each.role == "wall_colour" and each.value == facts.get("walls.colour")):
        if re.match(r"((glazed|double|triple|tiled) )*eaves", left.after(each.stop, 3)):
            facts.setdefault("roof.colour", facts.pop("walls.colour"))
    for at in (at for at, text in enumerate(left.texts) if text in ("eaves", "roof", "roofs")):
        for match in left.found(terms.COLOURS | terms.SHADES, left.adjectives(at)[-2:]):
            if facts.setdefault("roof.colour", match.value) == match.value:
                left.take(match.first, at + 1)


def _beams_colour(facts: dict[str, Any]) -> None:
    """In "black and white timber" the beams are the black, and they wear the second colour."""
    is_black_timber = (facts.get("walls.material"), facts.get("walls.colour")) == ("timber", "black")
    if is_black_timber and "walls.second_colour" in facts:
        facts["walls.colour"], facts["walls.second_colour"] = facts["walls.second_colour"], "black"


def _describing(said: Sequence[Mention], left: Leftovers, *roles: str) -> Iterator[range]:
    """The adjectives of each mention of these roles."""
    return (left.adjectives(each.first) for each in said if each.role in roles and not each.negated)


def _asides(left: Leftovers) -> Iterator[range]:
    """The clauses that are nothing but such adjectives, as in "canal house, tall and skinny"."""
    known = {at for table in (terms.PROPORTIONS, terms.WEAR) for match in left.found(table) for at in range(*match[:2])}
    for within in dict.fromkeys(clause(left.words, at) for at in sorted(known)):
        joined = [at for at in within if "and" in left.texts[max(at - 1, within.start) : min(at + 2, within.stop)]]
        if all(at in known or left.texts[at] in ("and", "very", "but", "quite") for at in within):
            yield within
        elif len(within) < 6 and not any(governor(left, at + 1) for at in within[:-1]):  # "squat and heavy stone"
            yield from (range(at, at + 1) for at in joined if at in (within.start, within.stop - 1))


def add_whole(facts: dict[str, Any], used: Sequence[Mention], said: Sequence[Mention], left: Leftovers) -> None:
    """Adds to the facts, by path. `used` are the mentions that have set one."""

    def take(path: str, table: dict[str, terms.Term], within: range | None = None, listed: bool = False) -> None:
        for match in left.found(table, within):
            if listed:
                facts[path] = list(dict.fromkeys([*facts.get(path, ()), match.value]))
            if listed or facts.setdefault(path, match.value) == match.value:
                left.take(match.first, match.stop)

    _materials(facts, said, left)
    _base_colour(facts, used, left)
    _eaves_colour(facts, used, left)
    _beams_colour(facts)
    for match in left.found({"ruined": terms.CONDITIONS["ruined"]}):
        if match.stop - match.first > 1:
            take("condition", terms.CONDITIONS, range(match.first, match.stop), listed=True)
    for match in left.found(terms.ROOF_FORMS):
        if (own := range(match.first, match.stop)) == clause(left.words, match.first):  # as a keyword
            take("roof.form", terms.ROOF_FORMS, own)
    if facts.get("type") == "pyramid" and facts.get("profile") == "tapered":
        del facts["profile"]
    if (facts.get("type"), facts.get("roof.form")) == ("pyramid", "tiered"):
        facts["roof.form"] = "flat"  # its tiers are steps, and have no eaves
    for each in (each for each in used if each.role in ("wall_colour", "second_colour")):
        take("walls.pattern", terms.PATTERNS, range(max(each.first - 2, 0), min(each.stop + 2, len(left.words))))
    for adjectives in _describing(used, left, "type"):
        take("walls.pattern", terms.PATTERNS, adjectives)
        # "Low poly" speaks of the mesh.
        first = max((at + 1 for at in adjectives if left.texts[at].startswith("poly")), default=adjectives.start)
        take("proportions", terms.PROPORTIONS, range(first, adjectives.stop), listed=True)
        take("condition", terms.WEAR, adjectives, listed=True)
    for at in (at for at, text in enumerate(left.texts) if text == "walls"):  # as in "squat granite walls"
        take("proportions", {"low": terms.PROPORTIONS["low"]}, left.adjectives(at), listed=True)
    if re.search(r"\bstrip(ed|y) walls\b", " ".join(left.texts)):
        take("walls.pattern", terms.PATTERNS)
    for within in _asides(left):
        take("proportions", terms.PROPORTIONS, within, listed=True)
        take("condition", terms.WEAR, within, listed=True)
    if facts.get("units", 1) > 1 or facts.get("type") in ("house", "cottage", "townhouse"):
        for name in terms.PALETTES:
            take("walls.palette", {name: terms.PALETTES[name]})
    for adjectives in _describing(used, left, "wall_material", "roof_material", "part"):
        take("condition", terms.WEAR, adjectives, listed=True)
        take("condition", {"old": terms.CONDITIONS["old"]}, adjectives, listed=True)
    for adjectives in _describing(
        [each for each in used if not is_slight(each)], left, "wall_material", "roof_material", "part"
    ):
        take("condition", {"ruined": terms.CONDITIONS["ruined"]}, adjectives, listed=True)

    for adjectives in _describing(list(filter(is_slight, used)), left, "part"):
        take("condition", {"old": replace(terms.CONDITIONS["ruined"], name="old")}, adjectives, listed=True)

    for at in (at for at in range(len(left.words)) if at not in left.taken and "storeys" not in facts):
        if left.after(at + 1, 1) in ("tier", "tiers", "tiered") and (count := numbers.storeys(left.words, at)):
            facts["storeys"] = count
            left.take(at, at + 2)
    text = " ".join(left.texts)
    if (attic := _ATTIC.search(text)) and not facts.get("storeys", 1) % 1:
        facts["storeys"] = facts.get("storeys", 1) + 0.5
        first = text[: attic.start()].count(" ")
        left.take(first, first + len(attic[0].split()))

"""What the words beside a part say of it, where the encoder has no role for them or has missed them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..brief import vocabulary as terms
from ..catalogue.dressing import RAISING
from ..catalogue.props import PROPS, is_countable
from . import lexicon
from .leftovers import Leftovers
from .mentions import Mention
from .placement import placement_of
from .words import clause

_OPENINGS = ("window", "door")
_COLOURS = terms.COLOURS | terms.SHADES
_PLACED = re.compile(r"(?:attached |adjoining )?(?:at|on|to) (?:(?:the|its) (\w+)( side| end)?|top)$")
_MASSIVE = (
    "tower",
    "wing",
    "dome",
    "spire",
    "courtyard",
    "arcade",
    "columns",
    "battlements",
    "gateway",
    "buttress",
    "porch",
)
_ON_ALL = re.compile(r"(on|at|to) ((every|each|all|both) (upper )?(floor|storey|story|level)s?|each(?= ?$)|each house)")
_TIERS_OF = re.compile(r"\b(two|three|four|[234]|both) (levels|tiers|floors|storeys|stories) of$")
# The kinds of which one is built unless more are asked for.
_ONE_BY_DEFAULT = (
    "tower",
    "spire",
    "dome",
    "wing",
    "chimney",
    "balcony",
    "bay window",
    "silo",
    "smokestack",
    "water tank",
    "antenna",
    "hanging sign",
    "billboard",
    "flag",
    "statues",
    "dormer",
    "garage",
    "hayloft door",
    "gallery",
)


def is_slight(owner: Mention) -> bool:
    """Whether it is a part that may be broken on a building that is no ruin."""
    return owner.role == "part" and owner.value not in _MASSIVE


def with_slight_harm(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """A broken sign makes a building old, and broken windows are a form of window."""
    harmed = {each.first: each for each in said if is_slight(each)}
    kept = []
    for each in said:
        part = harmed.get(each.stop) if (each.role, each.value) == ("condition", "ruined") else None
        if part and part.value in ("window", "shopfront") and each.phrase == "broken":
            left.taken -= {each.first}
        else:
            kept.append(replace(each, value="old") if part else each)
    return kept


def _amount(owner: Mention, left: Leftovers) -> str | None:
    """Of a plural. One that stands alone between commas is a keyword, and says no more than its singular."""
    is_plural = left.texts[owner.stop - 1] != (owner.phrase.split() or [left.texts[owner.stop - 1]])[-1]
    is_one = owner.value in _ONE_BY_DEFAULT or (
        owner.value in PROPS
        and is_countable(owner.value)
        and PROPS[owner.value].bodies[0].stations not in ("plot", "gap")
    )
    if not is_one or len(clause(left.words, owner.first)) == owner.stop - owner.first:
        return None
    if on_all := _ON_ALL.match(left.after(owner.stop, 4)):
        left.take(owner.stop, owner.stop + len(on_all[0].split()))
        return "many"
    first = left.adjectives(owner.first).start
    if owner.value == "balcony" and _TIERS_OF.search(left.before(first, 3)):
        return "many"
    first -= 2 * (left.before(first, 1) in ("of", "in", "with") and first > 1)
    for match in left.found(terms.AMOUNTS, range(first, owner.first)) if is_plural else ():
        left.take(match.first, match.stop)
        return match.value
    return "several" if is_plural else None


def _cars(owner: Mention, left: Leftovers) -> int | None:
    """A garage counts by the cars that it holds: "double garage", "two-car garage", "garage for two cars"."""
    for at in (*left.adjectives(owner.first), owner.stop + 1):
        number = left.words[at].number if at < len(left.words) else None
        of_cars = left.after(at + 1, 1) in ("car", "cars", "bay") if number else False
        if number and not number % 1 and (of_cars or left.texts[at] in ("double", "triple")):
            left.take(at, at + 1 + of_cars)
            return int(number)
    return None


def _side(owner: Mention, left: Leftovers) -> str | None:
    for length in (5, 4, 3, 2):
        if _PLACED.match(after := left.after(owner.stop, length)):
            places = range(owner.stop, owner.stop + len(after.split()))
            if match := next(left.found(terms.SIDES, places), None):
                left.take(places.start, places.stop)
                return match.value
    return next(("top" for at in left.adjectives(owner.first) if _takes(left, at, "rooftop")), None)


def _takes(left: Leftovers, at: int, text: str) -> bool:
    if found := left.texts[at] == text:
        left.take(at, at + 1)
    return found


def qualities_of(owner: Mention, left: Leftovers) -> dict[str, Any]:
    """By the keys of a part."""
    found: dict[str, Any] = terms.QUALITIES.get(owner.phrase, {}) | placement_of(owner, left)
    tables = {"size": terms.PART_SIZES, "material": terms.PART_MATERIALS, "colour": _COLOURS}
    if owner.value == "porch":
        tables["form"] = {"wraparound": terms.FORMS["wraparound"]}
    if owner.value in _OPENINGS:
        tables = {"form": terms.FORMS, **tables}
        found.update(("form", name) for name, form in terms.FORMS.items() if owner.phrase in form.phrases)
    for key, table in tables.items():
        for match in left.found(table, left.adjectives(owner.first)):
            # "4 m wide" is a length, and "stained glass" no material of the frame.
            is_length = any(word.number for word in left.words[max(match.first - 2, 0) : match.first])
            is_length &= match.phrase in ("wide", "tall", "high") and left.before(match.first, 1) in ("m", "ft", "feet")
            is_open = found.get(key, match.value) == match.value or (
                key == "colour" and found[key] in terms.METALS.values()
            )
            if is_open and not is_length and (match.value, owner.value) != ("glass", "window"):
                found[key] = match.value
                left.take(match.first, match.stop)
                found |= (
                    {"colour": terms.METALS[match.phrase]}
                    if match.phrase in terms.METALS and owner.value not in PROPS
                    else {}
                )
    if owner.value == "window" and (bars := re.search(r"\bbars (on|over|across|at)\b.*", left.before(owner.first, 5))):
        found["form"] = "barred"
        left.take(owner.first - len(bars[0].split()), owner.first)
    if owner.value == "garage" and (cars := _cars(owner, left)):
        found["count"] = cars
    for text in left.texts[owner.first + 1 : owner.stop - 1]:
        inside = lexicon.phrases("colour").get(text) if text not in owner.phrase else None
        found |= {"colour": inside.value} if inside else {}
    if owner.phrase in ("gallery", "catwalk") and owner.value == "balcony":  # it is no row of small ones
        found.setdefault("extent", "around")
    if owner.value == "window" and "proportion" in found:
        found.setdefault("size", "large")
    if owner.value in RAISING:  # it has one height
        found.pop("size", None)
    if owner.value == "wing" and left.texts[owner.stop - 1] in ("greenhouse", "conservatory", "orangery"):
        found.setdefault("material", "glass")
    if owner.value == "porch" and found.get("form") == "wraparound":
        found.pop("extent", None)
    more = {"amount": _amount(owner, left), "side": _side(owner, left)}
    return {key: value for key, value in more.items() if value} | found

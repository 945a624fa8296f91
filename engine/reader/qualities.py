"""What the words beside a part say of it, where the encoder has no role for them or has missed them."""

import re
from typing import Any

from ..brief import vocabulary as terms
from .leftovers import Leftovers
from .mentions import Mention

_OPENINGS = ("window", "door")
_COLOURS = terms.COLOURS | terms.SHADES
_PLACED = re.compile(r"(?:attached |adjoining )?(?:at|on|to) (?:the|its) (\w+)( side| end)?$")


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
    for length in (5, 4, 3):
        if _PLACED.match(after := left.after(owner.stop, length)):
            places = range(owner.stop, owner.stop + len(after.split()))
            if match := next(left.found(terms.SIDES, places), None):
                left.take(places.start, places.stop)
                return match.value
    return None


def qualities_of(owner: Mention, left: Leftovers) -> dict[str, Any]:
    """By the keys of a part."""
    found: dict[str, Any] = {}
    tables = {"size": terms.PART_SIZES, "material": terms.PART_MATERIALS, "colour": _COLOURS}
    if owner.value in _OPENINGS:
        tables = {"form": terms.FORMS, **tables}
        found.update(("form", name) for name, form in terms.FORMS.items() if owner.phrase in form.phrases)
    for key, table in tables.items():
        for match in left.found(table, left.adjectives(owner.first)):
            # "4 m wide" is a length, and "stained glass" no material of the frame.
            is_length = any(word.number for word in left.words[max(match.first - 2, 0) : match.first])
            is_length &= match.phrase in ("wide", "tall", "high") and left.before(match.first, 1) in ("m", "ft", "feet")
            if key not in found and not is_length and (match.value, owner.value) != ("glass", "window"):
                found[key] = match.value
                left.take(match.first, match.stop)
    if owner.value == "window" and (bars := re.search(r"\bbars (on|over|across|at)\b.*", left.before(owner.first, 5))):
        found["form"] = "barred"
        left.take(owner.first - len(bars[0].split()), owner.first)
    if owner.value == "garage" and (cars := _cars(owner, left)):
        found["count"] = cars
    return found | ({"side": side} if (side := _side(owner, left)) else {})

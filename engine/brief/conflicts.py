"""Which facts of a brief rule each other out."""

from typing import Any

from .document import Brief, named_type, value_at, wants
from .outlines import CURVED_PLANS
from .sizes import is_near
from .traits import height_of

UPSTAIRS = ("balcony", "jetty", "fire escape", "spiral stair")  # parts that need a floor over the ground one
ON_STRAIGHT_WALLS = ("false front", "fire escape")

_LOWEST_STOREY, _NARROWEST_RING = 2.3, 7.0  # metres
_RIDGED = ("gabled", "gambrel", "shed", "sawtooth", "barrel", "mansard")
_LAPPED = ("thatch", "tiles", "slate", "shingles")  # roofings that need a slope
_WINGED = ("L", "U", "T", "H", "cross")
# What needs a part, so that it cannot be refused; and what cannot go with one that is wanted.
_NEEDS: dict[str, list[Any]] = {
    "window": ["windows", "parts.shutters", "parts.flower box", "parts.bay window"],
    "courtyard": [("plan", "ring"), ("type", "courtyard")],
    "tower": ["parts.spire"],
    "dome": [("roof.form", "dome"), ("roof.form", "onion")],
    "wing": [("plan", plan) for plan in _WINGED],
}
_BARS: dict[str, list[Any]] = {
    "dormer": [("roof.form", form) for form in ("flat", "none")],
    "stilts": ["parts.garage", "parts.buttress", "parts.loading dock"],
}


def _is_among(fact: tuple[str, Any], listed: list[Any]) -> bool:
    key, value = fact
    return (key in listed or (key, value) in listed) and not (isinstance(value, dict) and value.get("count") == 0)


def _needs_a_floor_above(part: Brief, brief: Brief) -> bool:
    """An outside stair may have a flat roof instead."""
    pitched = value_at(brief, "roof.form") not in (None, "flat") or value_at(brief, "roof.material")
    return part["kind"] in UPSTAIRS or (part["kind"] == "outside stair" and bool(pitched))


def excludes(first: tuple[str, Any], second: tuple[str, Any], brief: Brief) -> bool:
    (key, one), (other_key, other) = first, second
    if key.startswith("parts."):
        if wants({"parts": [one]}, one["kind"]) is False:
            return _is_among(second, [key, *_NEEDS.get(one["kind"], ())])
        return one.get("count") != 0 and _is_among(second, _BARS.get(one["kind"], []))
    match key, other_key:
        case "type", "subtype":
            return named_type(brief) != other
        case "storeys", "rise":
            return height_of(int(one + 0.5)) != other and not (one > 1 and other == "multi-story")
        case "storeys", "height":
            # Stilts, and whatever rises over the roof, each take a storey more.
            more = sum(
                bool(wants(brief, *kinds)) for kinds in (("stilts",), ("tower", "spire", "dome"), ("spire", "dome"))
            )
            roof = value_at(brief, "roof.form") not in (None, "flat", "none")
            return (int(one + 0.5) + more + roof / 2) * _LOWEST_STOREY > other
        case "width" | "depth", "parts.courtyard":
            return one < _NARROWEST_RING and other.get("count") != 0
        case "storeys", "roof.form":
            return bool(one % 1) and other in ("flat", "none")
        case "storeys", _ if other_key.startswith("parts."):
            return other.get("count") != 0 and other.get("storey", 1 + _needs_a_floor_above(other, brief)) > one + 0.5
        case "plan", "depth":
            return one in ("square", "round", "octagon") and not is_near(brief.get("width", other), other)
        case "plan", "roof.form":
            return (one in CURVED_PLANS and other in _RIDGED) or (one, other) == ("round", "hipped")
        case "plan", "storeys":
            return one in CURVED_PLANS and bool(other % 1)  # an attic is lit through a straight slope
        case "plan", _ if other_key.removeprefix("parts.") in ON_STRAIGHT_WALLS:
            return one in CURVED_PLANS and other.get("count") != 0
        case "plan", "units":
            return other > 1 and one not in ("rectangle", "square")
        case "roof.form", "roof.material" | "roof.colour":
            return one == "none" or (one == "flat" and other in _LAPPED)
    return False

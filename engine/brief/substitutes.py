"""The kind that a part is built as, where its building makes something else of it."""

from ..building_types import TYPES
from .document import Brief

_LANDS_ON_THE_ROOF = ("skyscraper", "hospital", "office", "hotel", "apartment")


def _has(brief: Brief, **said: str) -> bool:
    return any(said.items() <= part.items() and part.get("count") != 0 for part in brief.get("parts", ()))


def _as(kind: str, part: Brief, *without: str) -> Brief:
    return {key: value for key, value in part.items() if key not in without} | {"kind": kind}


def as_built(part: Brief, brief: Brief, built_type: str | None) -> Brief:
    """A factory's chimneys are smokestacks, a pagoda's spire is a finial, and a deck round a mill is a balcony."""
    building = TYPES.get(built_type or "")
    main_type, is_a_tower = (building.main_type, building.stacked) if building else ("", False)
    if part.get("place") == "aside":  # the right is the one that the street sees
        part = {"side": "right"} | _as(part["kind"], part, "place")
    if (part["kind"], main_type) == ("chimney", "factory") and part.get("side") != "top":
        return _as("smokestack", part)
    match part:
        case {"count": 0}:
            return part
        case {"kind": "chimney", "proportion": "slender"}:
            return _as("flue pipe", part, "proportion")
        case {"kind": "spire"} if main_type == "pagoda" and part.get("count", 1) == 1:
            return _as("finial", part, "proportion", "side") | {"size": "large"}
        case {"kind": "tower", "place": "aloft"}:
            return _as("corbelled turret", part, "place", "size", "shape")
        case {"kind": "terrace", "extent": "around"} if is_a_tower:
            return _as("balcony", part, "count", "side")
        case {"kind": "carport"} if "side" not in part and _has(brief, kind="jetty", size="large"):
            return {"kind": "car", "count": 1, "place": "beneath"}
        case {"kind": "helipad"} if main_type in _LANDS_ON_THE_ROOF and "form" not in brief.get("roof", {}):
            return {"side": "top"} | part
    return part


def parts_as_built(brief: Brief, built_type: str | None) -> list[Brief]:
    """A chimney that is built as something else takes the place of the building's own."""
    asked = brief.get("parts", [])
    parts = [as_built(part, brief, built_type) for part in asked]
    is_replaced = any(part["kind"] == "chimney" for part in asked) and all(part["kind"] != "chimney" for part in parts)
    return parts + [{"kind": "chimney", "count": 0, "usual": True}] * is_replaced

"""A brief with what its theme and its parts suggest, wherever it says nothing itself."""

from collections.abc import Iterator
from typing import Any

from ..building_types import TYPES
from ..catalogue.props import needs_a_flat_roof
from .document import Brief, named_type, part_of, value_at
from .facts import conflicts
from .substitutes import parts_as_built
from .vocabulary import THEMES

# What a fact of the theme gives way to, besides the same fact. A material has a colour of its own.
_RIVALS = {
    "walls.material": ("walls.base",),
    "walls.colour": ("walls.material", "walls.palette"),
    "walls.second_colour": ("walls.colour",),
    "roof.form": ("roof.material", "roof.colour", "roof.eaves", "roof.stance", "roof.gable", "roof.pitch", "height"),
    "roof.material": ("roof.colour",),
    "roof.colour": ("roof.material",),
    "profile": ("width", "depth", "height", "plan", "units", "stance"),
}
# The field of a type that each would overrule.
_HABITS = {"roof.form": "roofs", "roof.material": "roofings", "roof.colour": "roofings", "profile": "profiles"}
_LEANING_TYPES = ("sacred", "defence")


def _is_open(brief: Brief, path: str, facts: Brief) -> bool:
    kind, kinds = TYPES.get(named_type(brief) or ""), {part["kind"] for part in brief.get("parts", ())}
    said = [each for each in _RIVALS.get(path, ()) if value_at(brief, each) not in (None, facts.get(each))]
    if said or value_at(brief, path) or (kind and _HABITS.get(path) in kind.firm):
        return False
    match path:
        case "walls.second_colour":  # it would band a tower
            return not (kind and kind.stacked)
        case "roof.form":
            decked = any(needs_a_flat_roof(part["kind"], part.get("side")) for part in brief.get("parts", ()))
            return not (decked or kinds & {"dormer", "dome", "battlements", "terrace"} or "profile" in brief)
        case "profile":
            return bool(kind and kind.family in _LEANING_TYPES) and "gateway" not in kinds
    return path != "windows" or "window" not in kinds


def is_a_step_pyramid(brief: Brief) -> bool:
    is_stepped = brief.get("profile") == "stepped" or value_at(brief, "roof.form") == "flat"
    return named_type(brief) == "pyramid" and is_stepped


def _companions(brief: Brief) -> Iterator[Brief]:
    """The parts that help others to be seen."""
    parts = [part for part in brief.get("parts", ()) if part.get("count") != 0]
    for part in parts:
        if part["kind"] == "pipes" and not part.keys() & {"side", "count"}:
            yield {"kind": "pipe runs"} | {key: part[key] for key in ("colour",) if key in part}
        elif part["kind"] == "arcade" and "windows" not in brief:
            yield {"kind": "window", "form": "arched"}
        elif (part["kind"], part.get("extent")) == ("terrace", "around"):
            yield {"kind": "porch", "extent": "around"}
        elif (part["kind"], part.get("side")) == ("terrace", "top"):
            yield {"kind": "tables", "side": "top"}
        elif (part["kind"], part.get("shape"), part.get("size")) == ("window", "round", "large"):
            yield {"kind": "rose window"}
    would_hide = any("door" in part["kind"] or "place" in part for part in parts)
    if is_a_step_pyramid(brief) and brief.get("storeys", 3) > 2 and not would_hide:
        yield {"kind": "pyramid stair"}


def _with(brief: Brief, key: str, value: Any) -> Brief:
    """Unless that brings a conflict."""
    changed = brief | {key: brief[key] | value if isinstance(value, dict) and key in brief else value}
    return changed if len(conflicts(changed)) == len(conflicts(brief)) else brief


def completed(brief: Brief, built_type: str | None = None) -> Brief:
    """With its parts as they are built. Those that it adds are marked `usual`."""
    theme, full = THEMES.get(brief.get("theme", "")), {key: value for key, value in brief.items() if key != "theme"}
    if "parts" in brief:
        full["parts"] = parts_as_built(brief, built_type or named_type(brief))
    for path, value in theme.facts.items() if theme else ():
        group, _, key = path.rpartition(".")
        if theme and _is_open(brief, path, theme.facts):
            full = _with(full, group, {key: value}) if group else _with(full, key, value)
    for part in (*(theme.parts if theme else ()), *_companions(full)):
        if not part_of(full, part["kind"]):
            full = _with(full, "parts", [*full.get("parts", ()), part | {"usual": True}])
    return full

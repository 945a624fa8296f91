"""A brief with what its theme suggests, wherever it says nothing itself."""

from ..building_types import TYPES
from ..catalogue.props import needs_a_flat_roof
from .document import Brief, named_type, value_at
from .facts import conflicts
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


def completed(brief: Brief) -> Brief:
    """The parts that it adds are marked `usual`. Nothing that it adds is in conflict with the rest."""
    if not (theme := THEMES.get(brief.get("theme", ""))):
        return brief
    full, rivals = {key: value for key, value in brief.items() if key != "theme"}, len(conflicts(brief))
    kinds, changes = {part["kind"] for part in brief.get("parts", ())}, []
    for path, value in theme.facts.items():
        group, _, key = path.rpartition(".")
        changes += [(group, {key: value}) if group else (key, value)] * _is_open(brief, path, theme.facts)
    changes += [("parts", [part | {"usual": True}]) for part in theme.parts if part["kind"] not in kinds]
    for key, value in changes:
        if key in full:
            value = full[key] + value if key == "parts" else full[key] | value
        if len(conflicts(full | {key: value})) == rivals:
            full[key] = value
    return full

"""A brief as the traits that the generator can be asked for."""

from math import log

from ..building_types import TYPES
from ..massing import MAX_STOREYS
from . import vocabulary
from .document import Brief, value_at, wants
from .parts import PARTS, needs_upper_floor
from .traits import height_of, storeys_wished

# The nearest that is built, for each form that is not.
_ROOF_FORMS = dict.fromkeys(("gambrel", "shed", "sawtooth", "barrel"), "gabled") | {"none": "flat"}
_ROOF_FORMS |= dict.fromkeys(("conical", "dome", "onion", "tiered"), "hipped")
# For each trait that is a part, the kinds of part that ask for it, the first of which also refuses it.
PART_KINDS = {name: (name,) for name in PARTS} | {
    "towers": ("tower", "spire"),
    "columns": ("columns", "porch", "arcade"),
    "balconies": ("balcony",),
}
# For a brief that names no type, the likeliest first.
_PLAIN_TYPES = ("house", "hut", "mansion", "apartment", "skyscraper")


def wishes_of(brief: Brief) -> dict[str, str]:
    """What is beyond a limit is brought down to it."""
    keys = {"height": "rise", "size": "size", "design": "detail", "outline": "outline", "windows": "windows"}
    wishes = {trait: brief[key] for trait, key in keys.items() if key in brief}
    if "type" in brief:
        wishes["type"] = vocabulary.TYPES[brief["type"]].built_as
    if "width" in brief and "depth" in brief:
        wishes.pop("size", None)
    if "storeys" in brief:
        storeys = min(int(brief["storeys"]), MAX_STOREYS)
        wishes |= {"storeys": str(storeys), "height": height_of(storeys)}
    if form := value_at(brief, "roof.form"):
        form = _ROOF_FORMS.get(form, form)
        wishes |= {"roof": form} if form in ("flat", "pitched") else {"roof": "pitched", "roof form": form}
    elif "roof" in brief or wants(brief, "chimney", "dormer", "spire"):
        wishes["roof"] = "pitched"
    if wants(brief, "window") is False:
        wishes["windows"] = "no"
    elif value_at(brief, "walls.material") == "glass":
        wishes.setdefault("windows", "lots of")
    for trait, kinds in PART_KINDS.items():
        if wants(brief, *kinds):
            wishes[trait] = "yes"
        elif wants(brief, kinds[0]) is False or (trait == "columns" and wants(brief, "porch") is False):
            wishes[trait] = "no"
    if brief.get("plan") == "ring":
        wishes["courtyard"] = "yes"
    return wishes


def with_habits(brief: Brief) -> dict[str, str]:
    """The wishes, a type, and the habits of a type that borrows its recipe, where the brief leaves them open."""
    wishes = wishes_of(brief) | {"type": type_to_build(brief)}
    habits = dict(vocabulary.TYPES[brief["type"]].habits if "type" in brief else ())
    if brief.keys() & {"width", "depth", "plan"}:
        habits.pop("size", None)
    if brief.keys() & {"storeys", "rise", "height"} or needs_upper_floor(wishes):
        habits.pop("storeys", None)
    if value_at(brief, "roof.form"):
        habits.pop("roof form", None)
    if "detail" in brief:
        habits.pop("columns", None)
    if "storeys" in habits:
        habits["height"] = height_of(int(habits["storeys"]))
    return habits | wishes


def type_to_build(brief: Brief) -> str:
    """The one that builds the brief's type or, if it names none, the one whose habits are nearest to what it says."""
    wishes = wishes_of(brief)
    if "type" in wishes:
        return wishes["type"]
    for part, name in (("battlements", "castle"), ("courtyard", "courtyard")):
        if wishes.get(part) == "yes":
            return name
    storeys = storeys_wished(wishes) or brief.get("height", 0) / 3 - 1
    lengths = [brief[key] for key in ("width", "depth") if key in brief]
    area = lengths[0] * lengths[-1] if lengths else 600 * (wishes.get("size") == "large")

    def misfit(name: str) -> float:
        kind = TYPES[name]
        by_height = min(abs(log(storeys / usual)) for usual in kind.storeys) if storeys > 0 else 0
        return 2 * by_height + (abs(log(area / (sum(kind.medium) / 2))) if area else 0)

    return min(_PLAIN_TYPES, key=misfit)

"""A brief as the traits that the generator can be asked for."""

from math import log

from ..building_types import TYPES
from ..catalogue.props import needs_a_flat_roof
from ..massing import MAX_STOREYS
from .document import Brief, named_type, value_at, wants
from .outlines import CURVED_PLANS
from .parts import PARTS
from .roles import CROWNS
from .sizes import size_of
from .themes import completed
from .traits import height_of, storeys_wished
from .vocabulary import SETTINGS

# For each trait that is a part, the kinds of part that ask for it, the first of which also refuses it.
PART_KINDS = {name: (name,) for name in PARTS} | {
    "towers": ("tower", "spire"),
    "columns": ("columns", "porch", "arcade"),
    "balconies": ("balcony",),
}
# For a brief that names no type, the likeliest first.
_PLAIN_TYPES = ("house", "hut", "mansion", "apartment", "skyscraper")
# The parts that give a type away, and the likeliest type in some styles.
_TELLTALES = {
    "windmill": ("sails",), "watermill": ("water wheel",), "factory": ("smokestack", "cooling tower"),
    "hangar": ("hangar door",), "barn": ("silo", "barn door", "hayloft door"), "warehouse": ("loading dock",),
    "shop": ("shopfront", "false front", "awning"), "chapel": ("rose window",), "gas station": ("pumps",),
}  # fmt: skip
_PLAIN_TYPE_OF = {"sci-fi": "outpost", "cyberpunk": "shop", "industrial": "warehouse", "western": "shop"}


def needs_a_slope(brief: Brief) -> bool:
    is_shaped = brief.get("roof", {}).keys() & {"material", "eaves", "stance", "pitch"}
    return bool(is_shaped or wants(brief, "dormer") or brief.get("storeys", 0) % 1)


def roof_form_of(brief: Brief) -> str | None:
    """A shaped gable needs a gabled roof."""
    form: str | None = value_at(brief, "roof.form")
    return "gabled" if value_at(brief, "roof.gable") and form in (None, "pitched") else form


def _roof_wishes(brief: Brief) -> dict[str, str]:
    form = roof_form_of(brief)
    # A cone or a dome that is to top a tower or a drum says nothing of the main roof.
    kind = TYPES.get(named_type(brief) or "")
    if form in CROWNS and not (brief.get("plan") in CURVED_PLANS or (kind and (kind.stacked or form in kind.roofs))):
        form = None
    if form in ("flat", "pitched"):
        return {"roof": form}
    if form not in (None, "none"):
        return {"roof": "pitched", "roof form": form}
    if needs_a_slope(brief):
        return {"roof": "pitched"}
    parts = [part for part in brief.get("parts", ()) if part.get("count") != 0]
    is_flat = brief.get("profile") in ("stepped", "flared", "rounded") or any(
        needs_a_flat_roof(each["kind"], each.get("side")) or each["kind"] == "roof railing" for each in parts
    )
    leads_to_the_roof = brief.get("storeys") == 1 and wants(brief, "outside stair", "spiral stair", "fire escape")
    return {"roof": "flat"} if is_flat or leads_to_the_roof else {}


def wishes_of(brief: Brief) -> dict[str, str]:
    """What is beyond a limit is brought down to it."""
    keys = {"height": "rise", "design": "detail"} | {key: key for key in ("size", "outline", "windows")}
    wishes = {trait: brief[key] for trait, key in keys.items() if key in brief} | _roof_wishes(brief)
    if name := named_type(brief):
        wishes = {"type": name} | wishes
    if "width" in brief and "depth" in brief:
        wishes.pop("size", None)
    if "storeys" in brief:
        storeys = min(int(brief["storeys"]), MAX_STOREYS)
        wishes |= {"storeys": str(storeys), "height": height_of(storeys)}
    if "plan" in brief:
        wishes["shape"] = brief["plan"] if brief["plan"] in CURVED_PLANS else "square"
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
    elif brief.get("plan") in ("U", "H") and wishes.get("courtyard") == "yes":  # between its arms
        del wishes["courtyard"]
    return wishes


def sample_wishes(brief: Brief) -> dict[str, str]:
    """With a type, and the size whose massings are nearest to the metres that are given."""
    wishes = wishes_of(completed(brief)) | {"type": type_to_build(brief)}
    # A type that never has a courtyard is sampled as itself, and gets one by rule.
    if not TYPES[wishes["type"]].parts.get("courtyard"):
        wishes.pop("courtyard", None)
    if lengths := [brief[key] for key in ("width", "depth") if key in brief]:
        wishes["size"] = size_of(lengths[0] * lengths[-1], TYPES[wishes["type"]])
    return wishes


def type_to_build(brief: Brief) -> str:
    """The one that builds the brief's type or, if it names none, the one whose habits are nearest to what it says."""
    wishes = wishes_of(brief)
    if "type" in wishes:
        return wishes["type"]
    for name, kinds in _TELLTALES.items():
        if wants(brief, *kinds):
            return name
    setting = SETTINGS.get(brief.get("setting", ""))
    plain = _PLAIN_TYPE_OF.get(brief.get("style", ""), setting.plain_type if setting else "house")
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

    nearest = min(_PLAIN_TYPES, key=misfit)
    return plain if nearest == "house" else nearest

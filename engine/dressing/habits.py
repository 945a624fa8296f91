"""The dressing that a building is to have: what is asked for, and what its type and its style bring."""

from random import Random

from ..brief.block_parts import parts_among
from ..brief.document import Brief, is_detailed
from ..brief.habits import asked_parts, usual_part, wanted_parts
from ..brief.vocabulary import SETTINGS
from ..building.file import Building
from ..building_types import TYPES, styled
from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import ENTRIES, NARROWER
from ..catalogue.props import is_countable
from .kinds import ENCLOSURES, FOLLOWERS, KINDS

_LANDED = {"helipad": "helicopter", "landing pad": "shuttle"}
_PLACED_FIRST = (
    "sails",
    "lantern room",
    "telescope",
    "water wheel",
    "platform",
    "pumps",
    "gallery",
    "grand stair",
    "smokestack",
    "silo",
    "pyramid stair",
    "cab",
    "counter",
)
_KEPT_UP = ("playground", "flag", "parasols", "bunting", "flower bed", "laundry")  # a ruin has none unasked
_BULKY = 2.4  # metres high
_DEFINING = 0.85  # the chance from which a part is of the type's essence


def _decks(building: Building, parts: list[Brief]) -> list[Brief]:
    """A terrace that no flat roof gives is a deck on the ground."""
    terraces = parts_among(building.massing.blocks, "terrace") if building.massing else []
    return [
        part | {"kind": "deck"}
        for part in parts
        if part["kind"] == "terrace" and part.get("side") != "top"
        if not any(part.get("side") in (None, *each.sides) for each in terraces)
    ]


def _asked(parts: list[Brief]) -> list[Brief]:
    """ "A red hanging sign" is read as a red sign and a hanging sign, and is one thing."""
    parts = [part for part in parts if part.get("count") != 0]
    parts += [{"kind": "round door"} for part in parts if (part["kind"], part.get("shape")) == ("door", "round")][:1]
    narrower = {kind for part in parts if part["kind"] in KINDS for kind in NARROWER.get(part["kind"], ())}
    return [
        part | each
        for part in parts
        if part["kind"] in KINDS and part["kind"] not in narrower
        for each in [other for other in parts if other["kind"] in NARROWER.get(part["kind"], ())] or [{}]
    ]


def _usual(building: Building, built_type: str, density: float) -> tuple[list[str], list[str]]:
    """The kinds that define its type; and the rest, of which a greater density keeps all that a lesser one has."""
    brief, seed = building.brief or {}, building.seed or 0
    drawn = [part["kind"] for part in wanted_parts(brief, built_type, building.kit, seed) if part.get("usual")]
    defining = [kind for kind in drawn if TYPES[built_type].brings.get(kind, 0) >= _DEFINING]
    defining += setting.brings if (setting := SETTINGS.get(brief.get("setting", ""))) and density else ()
    # A false front is built to carry a sign.
    if (building.pieces.classes == CLASS_INDEX["false_front"]).any() and "sign" not in defining:
        defining.append("sign")
    return defining, [
        kind
        for kind, chance in styled(built_type, brief.get("style", building.kit)).brings.items()
        if kind not in defining
        if Random(f"{seed} {kind}").random() < (density if kind in drawn else 2 * chance * (density - 1))
    ]


def _is_bulky(kind: str) -> bool:
    """Whether it would crowd out what a detailed brief lists."""
    entry = ENTRIES[KINDS[kind][0].name] if KINDS[kind] else None
    return kind in (*ENCLOSURES, "billboard") or bool(entry and entry.place == "floor" and entry.room[2][1] > _BULKY)


def wanted_dressing(building: Building, built_type: str | None, density: float) -> list[Brief]:
    """As a brief lists parts, in the order in which to place them."""
    parts = [part for part in asked_parts(building.brief or {}, built_type) if density or not part.get("usual")]
    asked = _asked(parts + _decks(building, parts))
    settled = {part["kind"] for part in parts + asked}
    settled |= {kind for part in parts if "count" in part for kind in NARROWER.get(part["kind"], ())}
    settled |= {wider for wider, kinds in NARROWER.items() if any(part["kind"] in kinds for part in asked)}
    settled |= {"barbed wire", "fence"} if any(part["kind"] in ENCLOSURES for part in asked) else set()
    settled |= {*_KEPT_UP} if "ruined" in (building.brief or {}).get("condition", ()) else set()
    style = (building.brief or {}).get("style", building.kit)
    defining, extra = (
        [usual_part(kind, built_type or "", style) for kind in kinds if kind in KINDS and kind not in settled]
        for kinds in (_usual(building, built_type, density) if built_type else ([], []))
    )
    order = list(KINDS)
    if is_detailed(building.brief or {}):
        extra = [part for part in extra if not _is_bulky(part["kind"]) or density > 1]
        if building.massing and not building.massing.cells.terrace.any():  # it would be a mast in the yard
            extra = [part for part in extra if part["kind"] != "antenna"]
        towers = any(each.towering for part in asked for each in KINDS[part["kind"]])
        towers |= any(part["kind"] in ("dome", "tower") and part.get("count") != 0 for part in parts)
        spare = ("fence", "chain fence", "playground", *["smokestack"] * towers)
        defining = [part for part in defining if part["kind"] not in spare]
    defining += [part for part in asked if part.get("usual")]
    asked = [part for part in asked if not part.get("usual")]
    if any(part["kind"] == "bell" for part in asked) and is_detailed(building.brief or {}):
        defining, extra = ([part for part in each if part["kind"] != "clock"] for each in (defining, extra))
    if {"clock", "bell"} <= {part["kind"] for part in asked + defining + extra}:
        extra = [part for part in extra if part["kind"] != "bell"]  # one turret is enough
        defining = [part for part in defining if part["kind"] != "bell" or TYPES[built_type or ""].family == "sacred"]
    # A pad on a roof would not show from the street but for what has landed on it.
    landed = (_LANDED[part["kind"]] for part in asked if part["kind"] in _LANDED and density)
    extra += [{"kind": kind, "usual": True} for kind in landed if kind not in settled]
    # What holds a raised building up stays, whatever the density.
    defining += [{"kind": "grand stair", "usual": True}] * bool(building.look.get("raised"))
    return sorted(
        asked + defining + extra,
        key=lambda part: (
            (ENCLOSURES.index(part["kind"]) + 2 if part["kind"] in ENCLOSURES else part["kind"] in FOLLOWERS),
            (part not in asked and part["kind"] not in _PLACED_FIRST) + (part in extra),
            not is_countable(part["kind"]),  # a band along the walls can leave a gap for the rest
            order.index(part["kind"]),
        ),
    )

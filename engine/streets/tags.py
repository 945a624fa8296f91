"""What OpenStreetMap's tags say of a building, by the Simple 3D Buildings scheme."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..brief.document import Brief
from ..brief.vocabulary import COLOURS, SHADES
from ..building_types import TYPES
from ..building_types.declaration import listed

METRES_PER_STOREY = 3.0

_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_FEET = rf"{_NUMBER} ?(?:'|\u2032|\u2019|ft\b|feet|foot)\W*(?:{_NUMBER} ?(?:\"|\u2033|\u201d|''|in))?"
_METRES_PER_FOOT = 0.3048
# Neither has rooms that stand on the ground.
_NOT_WALLED = ("no", "roof", "bridge")
_PATHS = ("footway", "path", "steps", "cycleway", "corridor", "platform", "proposed")


def _by_tag(table: Mapping[str, str]) -> dict[str, str]:
    return {tag: value for value, tags in table.items() for tag in listed(tags)}


# Each value of a brief, with the tags' values that mean it.
_ROOF_FORMS = _by_tag({
    "flat": "flat", "gabled": "gabled, saltbox, pitched", "hipped": "hipped, pyramidal, half-hipped, side_hipped",
    "mansard": "mansard, double_saltbox, quadruple_saltbox", "gambrel": "gambrel", "shed": "skillion, lean_to",
    "barrel": "round", "sawtooth": "sawtooth", "dome": "dome", "conical": "cone", "onion": "onion",
})  # fmt: skip
_ROOF_MATERIALS = _by_tag({
    "tiles": "roof_tiles, rooftiles, tile, tiles", "slate": "slate, eternit, stone", "thatch": "thatch, reed",
    "shingles": "shingles, asphalt_shingle, wood", "glass": "glass", "turf": "grass, plants",
    "metal": "metal, metal_sheet, copper, zinc, tin, steel",
})  # fmt: skip
_WALL_MATERIALS = _by_tag({
    "plaster": "plaster, stucco, render", "stone": "stone, sandstone, limestone, granite, masonry", "brick": "brick",
    "timber": "timber_framing", "planks": "wood, vinyl", "adobe": "adobe, mud, rammed_earth", "marble": "marble",
    "concrete": "concrete, reinforced_concrete, cement_block", "glass": "glass, mirror", "metal": "metal, steel",
})  # fmt: skip
# What a building is used for says more than `building=yes` or `building=commercial` does.
_USES = _by_tag({
    "tavern": "pub, bar, biergarten", "restaurant": "restaurant, cafe, fast_food", "gas station": "fuel",
    "school": "school, kindergarten, college, university", "hospital": "hospital, clinic", "library": "library",
    "town hall": "townhall, courthouse, community_centre", "theatre": "theatre, cinema", "market": "marketplace",
    "church": "place_of_worship", "hotel": "hotel, motel, hostel", "museum": "museum", "office": "bank, police",
})  # fmt: skip
_SHRINES = {"muslim": "mosque", "buddhist": "temple", "hindu": "temple", "shinto": "shrine"}
_VAGUE = ("yes", "commercial", "retail", "public", "civic", "service")
# A subtype comes after its parent, and so has the last word.
_TYPES = {tag: kind.name for kind in sorted(TYPES.values(), key=lambda each: each.parent) for tag in kind.osm_tags}
_COLOURS = {phrase.replace(" ", ""): name for name, term in (SHADES | COLOURS).items() for phrase in term.phrases}


@dataclass(frozen=True)
class Tags:
    building: str | None  # its kind, if it is a whole building above ground
    is_part: bool
    storeys: int | None  # from the ground to the eaves, with any that it skips
    skipped_storeys: int  # between the ground and its lowest floor
    type: str | None
    height: float | None  # metres to the top of its roof
    roof_height: float | None
    ridge_across: bool | None  # whether the ridge runs along the shorter side
    look: Brief  # its roof and walls
    name: str
    is_tagged: bool  # whether it says what it is at all: a file of bare footprints does not
    is_road: bool

    @property
    def roof_form(self) -> str | None:
        return self.look.get("roof", {}).get("form")


def _number(text: str) -> float | None:
    """Of a list or a range, the first."""
    found = re.match(_NUMBER, text)
    return float(found[1].replace(",", ".")) if found else None


def metres(text: str) -> float | None:
    """Metres unless it says feet, as 30', 7'4" and 30 ft do."""
    if found := re.match(_FEET, text):
        return ((_number(found[1]) or 0) + (_number(found[2] or "") or 0) / 12) * _METRES_PER_FOOT
    return _number(text)


def _colour(text: str) -> str | None:
    if found := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
    bare = re.sub(r"[\W_]", "", text)
    return _COLOURS.get(bare) or _COLOURS.get(re.sub("^(light|dark|pale|dim)", "", bare))


def _look(tag: Callable[..., str]) -> Brief:
    roof = {
        "form": _ROOF_FORMS.get(tag("roof:shape")),
        "material": _ROOF_MATERIALS.get(tag("roof:material")),
        "colour": _colour(tag("roof:colour", "roof:color")),
    }
    if roof["form"] == "flat" and roof["material"] not in ("turf", "metal"):  # any other would ask for a slope
        roof["material"] = None
    walls = {
        "material": _WALL_MATERIALS.get(tag("material", "facade:material", "cladding")),
        "colour": _colour(tag("colour", "color", "facade:colour")),
    }
    said = {name: {k: v for k, v in group.items() if v} for name, group in (("roof", roof), ("walls", walls))}
    return {name: group for name, group in said.items() if group}


def _type(kind: str, tag: Callable[..., str]) -> str | None:
    use = _USES.get(tag("amenity")) or _USES.get(tag("tourism")) or ("shop" if tag("shop") else None)
    if use == "church":
        use = _SHRINES.get(tag("religion"), use)
    return use if use and (kind in _VAGUE or kind not in _TYPES) else _TYPES.get(kind)


def read_tags(properties: Mapping[str, Any]) -> Tags:
    """A table has a column for every tag, and writes null, NaN or nothing where a feature lacks it."""
    if isinstance(nested := properties.get("tags"), dict):  # as Overpass's converters write them
        properties = nested
    named = {key.strip().lower(): value for key, value in properties.items()}
    texts = {key: "no" if value is False else str(value).strip().lower() for key, value in named.items()}
    # A GIS that cannot have a colon in a column's name puts an underscore there.
    tags = {
        re.sub("^(building|roof)_", r"\1:", key): text
        for key, text in texts.items()
        if text not in ("", "none", "null", "nan")
    }

    def tag(*keys: str) -> str:
        """Of several values, the first."""
        found = (tags.get(prefix + key) for key in keys for prefix in ("", "building:"))
        return next(filter(None, found), "").partition(";")[0].strip()

    levels, skipped = _number(tag("levels")), _number(tag("min_level"))
    height, roof = metres(tag("height")) or None, metres(tag("roof:height"))
    if roof is None and (roof_levels := _number(tag("roof:levels"))):
        roof = roof_levels * METRES_PER_STOREY
    if levels is None and height:
        levels = (height - (roof or 0)) / METRES_PER_STOREY
    if skipped is None:
        skipped = (metres(tag("min_height")) or 0) / METRES_PER_STOREY
    above_ground = tags.get("location") != "underground"
    building = kind if above_ground and (kind := tags.get("building", "no")) not in _NOT_WALLED else None
    is_part = above_ground and not building and tags.get("building:part", "no") not in ("no", "roof")
    return Tags(
        building,
        is_part,
        None if levels is None else max(1, round(levels)),
        round(skipped),
        _type(building or "", tag),
        height,
        roof,
        {"across": True, "along": False}.get(tag("roof:orientation")),
        _look(tag),
        str(named["name"]).strip() if "name" in tags else "",
        "building" in tags or "building:part" in tags,
        "highway" in tags and tags["highway"] not in _PATHS and tags.get("tunnel", "no") == "no",
    )

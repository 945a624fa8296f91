"""What OpenStreetMap's tags say of a building, by the Simple 3D Buildings scheme."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

METRES_PER_STOREY = 3.0

_NUMBER = r"(\d{1,4}(?:[.,]\d+)?)"
_FEET = rf"{_NUMBER} ?(?:'|\u2032|\u2019|ft\b|feet|foot)\W*(?:{_NUMBER} ?(?:\"|\u2033|\u201d|''|in))?"
_METRES_PER_FOOT = 0.3048
# Neither has rooms that stand on the ground.
_NOT_WALLED = ("no", "roof", "bridge")


@dataclass(frozen=True)
class Tags:
    building: str | None  # its kind, if it is a whole building above ground
    is_part: bool
    storeys: int | None  # from the ground to the eaves, with any that it skips
    skipped_storeys: int  # between the ground and its lowest floor
    roof_shape: str | None


def _number(text: str) -> float | None:
    """Of a list or a range, the first."""
    found = re.match(_NUMBER, text)
    return float(found[1].replace(",", ".")) if found else None


def metres(text: str) -> float | None:
    """Metres unless it says feet, as 30', 7'4" and 30 ft do."""
    if found := re.match(_FEET, text):
        return ((_number(found[1]) or 0) + (_number(found[2] or "") or 0) / 12) * _METRES_PER_FOOT
    return _number(text)


def read_tags(properties: Mapping[str, Any]) -> Tags:
    """A table has a column for every tag, and writes null, NaN or nothing where a feature lacks it."""
    if isinstance(nested := properties.get("tags"), dict):  # as Overpass's converters write them
        properties = nested
    texts = {key: "no" if value is False else str(value).strip().lower() for key, value in properties.items()}
    tags = {key: text for key, text in texts.items() if text not in ("", "none", "null", "nan")}

    def tag(key: str) -> str:
        return tags.get(key) or tags.get(f"building:{key}", "")

    levels, skipped = _number(tags.get("building:levels", "")), _number(tags.get("building:min_level", ""))
    if levels is None and (height := metres(tag("height"))):
        roof = metres(tag("roof:height"))
        roof = (_number(tag("roof:levels")) or 0) * METRES_PER_STOREY if roof is None else roof
        levels = (height - roof) / METRES_PER_STOREY
    if skipped is None:
        skipped = (metres(tag("min_height")) or 0) / METRES_PER_STOREY
    above_ground = tags.get("location") != "underground"
    building = kind if above_ground and (kind := tags.get("building", "no")) not in _NOT_WALLED else None
    is_part = above_ground and not building and tags.get("building:part", "no") not in ("no", "roof")
    storeys = None if levels is None else max(1, round(levels))
    return Tags(building, is_part, storeys, round(skipped), tag("roof:shape") or None)

"""How each style and type of building meets a slope."""

from ..building.file import Building
from ..building_types import TYPES

POSTS = "post_bracing"

_BY_STYLE = {
    **dict.fromkeys(("western", "modern", "sci-fi", "cyberpunk"), POSTS),
    **dict.fromkeys(("classical", "gothic", "mediterranean", "middle eastern"), "arcaded_wall"),
    **dict.fromkeys(("east asian", "lacquer", "brutalist"), "battered_wall"),
}
_BY_FAMILY = {"defence": "battered_wall", "sacred": "arcaded_wall", "work": "cellar_wall"}
_BY_TYPE = {
    **dict.fromkeys(("hut", "cabin", "shed", "pavilion"), POSTS),
    **dict.fromkeys(("pyramid", "tomb", "pagoda", "windmill"), "battered_wall"),
}
# Stilts bear so many storeys, and are not worth raising for less of a drop, in metres.
_MOST_ON_POSTS, _LEAST_POSTS = 3, 1.0


def underpinning(building: Building, drop: float) -> str:
    """The class that runs round under its walls, where the land falls at most so far below them."""
    name = building.look.get("finishes", {}).get("type", "")
    style = building.look.get("finishes", {}).get("kit") or building.kit or ""
    kind = _BY_TYPE.get(name) or _BY_STYLE.get(style) or "cellar_wall"
    if name in TYPES and name not in _BY_TYPE and kind != "battered_wall":
        kind = _BY_FAMILY.get(TYPES[name].family, kind)
    is_light = building.massing is None or building.massing.cells.storeys.max() <= _MOST_ON_POSTS
    return kind if kind != POSTS or (is_light and drop > _LEAST_POSTS) else "cellar_wall"

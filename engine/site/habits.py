"""How each style and type of building meets a slope."""

from ..building.file import Building
from ..building_types import TYPES

POSTS = "post_bracing"

# The families of types that stand on stilts in each style.
_ON_POSTS = {
    "western": ("home", "trade", "defence"),
    **dict.fromkeys(("modern", "sci-fi", "cyberpunk"), ("home", "defence")),
}
_BY_STYLE = {
    **dict.fromkeys(("classical", "gothic", "mediterranean", "middle eastern"), "arcaded_wall"),
    **dict.fromkeys(("east asian", "lacquer", "brutalist"), "battered_wall"),
}
_BY_FAMILY = {"defence": "battered_wall", "sacred": "arcaded_wall"}
_BY_TYPE = {
    **dict.fromkeys(("hut", "cabin", "shed", "pavilion"), POSTS),
    **dict.fromkeys(("pyramid", "tomb", "pagoda", "windmill"), "battered_wall"),
}
# Stilts bear so many storeys, and are not worth raising for less of a drop, in metres.
_MOST_ON_POSTS, _LEAST_POSTS = 3, 1.0


def underpinning(building: Building, drop: float) -> str:
    """The class that runs round under its walls, where the land falls at most so far below them."""
    finishes = building.look.get("finishes", {})
    name, style = finishes.get("type", ""), finishes.get("kit") or building.kit or ""
    family = TYPES[name].family if name in TYPES else "home"
    is_light = building.massing is None or building.massing.cells.storeys.max() <= _MOST_ON_POSTS
    suited = [
        _BY_TYPE.get(name),
        POSTS * (family in _ON_POSTS.get(style, ())),
        _BY_STYLE.get(style),
        _BY_FAMILY.get(family),
    ]
    return next(
        (kind for kind in suited if kind and (kind != POSTS or (is_light and drop > _LEAST_POSTS))), "cellar_wall"
    )

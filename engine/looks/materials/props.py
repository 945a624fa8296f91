"""The materials of props: one for each kind, as its declaration says, and those that they share."""

from dataclasses import replace

from ...catalogue.props import PROPS
from .material import Material, Stain
from .walls import MATERIALS as WALLS

_FINISHES = {
    "paint": Material("", roughness=0.6),
    "gloss": Material("", roughness=0.25),
    "metal": Material("", roughness=0.45, metallic=0.35, family="metal"),
    "cloth": Material("", roughness=0.95),
    "leaf": Material("", roughness=0.8),
    "water": Material("", roughness=0.15),
    "glow": Material("", emission=1.3),
    "wood": Material("", "grained", 0.09, roughness=0.7, family="planks"),
    "stone": Material("", "mottled", 0.04, family="stone"),
    "masonry": WALLS["rubble"],
}


def _coat(coat: str) -> Material:
    finish, colour = coat.split()
    return replace(_FINISHES[finish], colour=colour)


MATERIALS = {kind.replace(" ", "_"): _coat(each.coat) for kind, each in PROPS.items()} | {
    "bark": _coat("wood 54402c"),
    "palm_bark": _coat("wood 8a7250"),
    "pale_blossom": _coat("leaf f4cfdc"),
    "lavender": _coat("leaf 8a6ab8"),
    "gills": _coat("paint eadfc4"),
    "soil": _coat("cloth 45321f"),
    "lake": _coat("water 35708e"),
    "faded_blue": _coat("paint 56788a"),
    "spray_green": _coat("paint 4fd06a"),
    "flame": _coat("glow ffb020"),
    "potion": _coat("glow 5cf03a"),
    "shop_light": _coat("glow b8d0d8"),
    "stained_panes": Material(
        "2a50e8", "coursed", 0.4, (0.25, 0.25), "14141a", 0.02, roughness=0.3, alpha=0.95
    ).stained(Stain("e01820", 0.9), Stain("f0c020", 0.55), Stain("20a850", 0.3)),
    "camouflaged_concrete": Material("66704a", "mottled", 0.03, span=4.0, family="concrete").stained(
        Stain("a8976c", 0.65), Stain("3d3424", 0.3)
    ),
    "light_beam": replace(_coat("glow 19d8ff"), alpha=0.3),
}

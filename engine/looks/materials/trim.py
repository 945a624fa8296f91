"""The materials of trim, floors, joinery and fittings."""

from dataclasses import replace

from .material import Material

_OAK = Material("6b4a2e", "grained", 0.12, roughness=0.7)
_PAINTED_WOOD = replace(_OAK, colour="ece8dd", spread=0.02, roughness=0.55)
_DRESSED = Material("cfc5af", "mottled", 0.04)

MATERIALS = {
    # Stone and render
    "limestone": _DRESSED,
    "white_concrete": replace(_DRESSED, colour="e8e8e4", spread=0.01),
    "grey_concrete": replace(_DRESSED, colour="a3a19a"),
    "inner_plaster": replace(_DRESSED, colour="e9e3d5", spread=0.01),
    # Floors
    "floorboards": Material("a37a4e", "planked", 0.06, (1.0, 0.125), "4a3420", 0.005, ragged=0.3, roughness=0.55,
        span=2),
    "flagstones": Material("9d978b", "coursed", 0.04, (0.5, 0.5), "6c675e", ragged=0.15, span=2),
    # Wood
    "oak": _OAK,
    "dark_oak": replace(_OAK, colour="503826", roughness=0.85),
    "pine": replace(_OAK, colour="94683c", roughness=0.55),
    "rosewood": replace(_OAK, colour="5a2a1c", roughness=0.5),
    "painted_wood": _PAINTED_WOOD,
    "red_lacquer": replace(_PAINTED_WOOD, colour="962e1e", roughness=0.35),
    "painted_boards": Material("7a3a2e", "upright", 0.04, (0.125, 1.0), "341a15", 0.008, False, roughness=0.65),
    "louvres": Material("4f7566", "boarded", 0.02, (1.0, 0.0625), "22352d", 0.014, False, roughness=0.6),
    "white_paint": Material("f1ede2", roughness=0.5),
    "brown_paint": Material("3a2c22"),
    # Metal, glass and light
    "iron": Material("26282b", roughness=0.5, metallic=0.4),
    "steel": Material("565c64", roughness=0.4, metallic=0.3),
    "gilt": Material("d4a83f", roughness=0.35, metallic=0.7),
    "enamel": Material("d8702a", roughness=0.4),
    # A pane has two faces. Of what they do not let through, some is a haze that stands for the sky.
    "glass": Material("8db6d4", roughness=0.03, metallic=0.55, alpha=0.15),
    "amber_glass": Material("f0a840", roughness=0.15, alpha=0.35, emission=0.35),
    "screen_glass": Material("3fa8d9", roughness=0.05, alpha=0.3, emission=1.0),
    "rice_paper": Material("e3d5ac", roughness=0.7, alpha=0.6),
    "lamplight": Material("ffc873", emission=1.5),
    "light_strip": Material("40e0ff", emission=2.0),
    # Plants
    "leaves": Material("456b30", "mottled", 0.25),
    "red_flowers": Material("c8384a"),
    # Blockouts
    "pale_grey": Material("cfcfcf"),
    "light_grey": Material("bdbdbd"),
    "mid_grey": Material("a6a6a6"),
    "dark_grey": Material("858585"),
    "charcoal": Material("666666"),
    "blue_grey": Material("55606b"),
}  # fmt: skip

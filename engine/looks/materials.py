"""Every material. Lengths are in metres, and colours in sRGB hex."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Material:
    colour: str  # the texture's average, where there is one
    pattern: str = ""  # a painter in `primitives_library.textures`; none leaves the colour flat
    spread: float = 0.0  # how much the colour varies, as a share of it
    unit: tuple[float, float] | None = None  # the length and height of a brick, tile or board, with its joint
    joint: str = "000000"
    joint_width: float = 0.012
    bonded: bool = True  # every other course is shifted by half a unit
    ragged: float = 0.0  # how much the units' lengths vary, as a share of them
    roughness: float = 0.85
    metallic: float = 0.0
    alpha: float = 1.0


_ASHLAR = Material("cdbfa3", "coursed", 0.03, (0.55, 0.3), "978a72")
_SLATES = Material("50535c", "coursed", 0.08, (0.25, 0.25), "26282d", roughness=0.55)
_OAK = Material("6b4528", "grained", 0.08, roughness=0.7)
_PLASTER = Material("e9e2d2", "mottled", 0.012)

MATERIALS = {
    # Walls
    "ochre_stucco": replace(_PLASTER, colour="dcc095", spread=0.018),
    "limewash": replace(_PLASTER, colour="ebe0c6", spread=0.022),
    "white_plaster": _PLASTER,
    "red_brick": Material("96492f", "coursed", 0.085, (0.225, 0.075), "a8917c", 0.01),
    "sandstone_ashlar": _ASHLAR,
    "granite_ashlar": replace(_ASHLAR, colour="8d867a", joint="625c53", spread=0.04),
    "coursed_stone": Material("a69e8d", "coursed", 0.065, (0.48, 0.25), "6f695d", 0.016, ragged=0.3),
    "rubble": Material("898275", "coursed", 0.09, (0.34, 0.17), "565148", 0.018, ragged=0.35),
    "concrete_panels": Material("c9c8c2", "coursed", 0.012, (1.5, 1.0), "8e8e8a", bonded=False),
    "basalt_panels": Material("55585c", "coursed", 0.03, (1.0, 0.6), "303235", bonded=False, roughness=0.5),
    # Trim
    "limestone": Material("dcd3be", "mottled", 0.02),
    "weathered_limestone": Material("c5bca7", "mottled", 0.04),
    "white_concrete": Material("e6e6e2", "mottled", 0.01),
    "red_lacquer": Material("9c2f22", "mottled", 0.02, roughness=0.5),
    # Roofs
    "clay_tiles": Material("a55c42", "coursed", 0.075, (0.2, 0.33), "61291b", 0.024, bonded=False, roughness=0.7),
    "glazed_tiles": Material("45625c", "coursed", 0.05, (0.24, 0.33), "1c2a28", 0.04, bonded=False, roughness=0.45),
    "grey_slates": _SLATES,
    "blue_slates": replace(_SLATES, colour="4c5b6e", joint="232a33"),
    "shingles": Material("85503a", "coursed", 0.1, (0.18, 0.25), "3a2118", ragged=0.25),
    "standing_seam": Material("555c63", "coursed", 0.02, (0.5, 3.0), "30353a", 0.025, bonded=False, roughness=0.45),
    # Floors
    "floorboards": Material("a37a4e", "coursed", 0.05, (1.5, 0.14), "4a3420", 0.006, ragged=0.3, roughness=0.6),
    "flagstones": Material("9d978b", "coursed", 0.04, (0.55, 0.5), "6c675e", ragged=0.15),
    "roofing_felt": Material("6e6b66", "coursed", 0.03, (1.5, 0.75), "4f4c48"),
    # Wood, metal and glass
    "oak": _OAK,
    "dark_oak": replace(_OAK, colour="553823", roughness=0.85),
    "pine": replace(_OAK, colour="94683c", roughness=0.55),
    "rosewood": replace(_OAK, colour="5a2a1c", roughness=0.5),
    "green_boards": replace(_OAK, colour="23453c", roughness=0.45),
    "red_boards": replace(_OAK, colour="8c3b2e"),
    "green_louvres": Material("4f7566", "coursed", 0.02, (3.0, 0.06), "2c453b", 0.016, bonded=False, roughness=0.6),
    "white_paint": Material("f1ede2", roughness=0.5),
    "brown_paint": Material("3a2c22"),
    "iron": Material("26282b", roughness=0.5, metallic=0.4),
    "glass": Material("3d5666", roughness=0.08, metallic=0.55, alpha=0.88),
    "blue_glass": Material("5689ab", roughness=0.06, metallic=0.8, alpha=0.92),
    "rice_paper": Material("d9c79a", roughness=0.7),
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
}

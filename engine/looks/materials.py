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

    def painted(self, colour: str) -> "Material":
        """Its joints stay as much darker or lighter than the rest as they were."""
        if colour == self.colour:
            return self
        contrast = sum(bytes.fromhex(self.joint)) / sum(bytes.fromhex(self.colour))
        joint = bytes(min(round(channel * contrast), 255) for channel in bytes.fromhex(colour))
        return replace(self, colour=colour, joint=joint.hex())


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
    "weatherboards": Material("8f6c48", "coursed", 0.05, (3.0, 0.2), "402f1f", 0.018, bonded=False),
    "adobe": replace(_PLASTER, colour="c4966a", spread=0.035),
    "marble_ashlar": Material("e8e5de", "coursed", 0.02, (1.0, 0.5), "bdb9b0", 0.006, roughness=0.35),
    "metal_sheets": Material("8b9297", "coursed", 0.025, (0.3, 3.0), "595f63", 0.03, bonded=False, roughness=0.45),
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
    "thatch": Material("a88c54", "coursed", 0.11, (0.03, 0.6), "85693a", 0.004, bonded=False, roughness=1.0),
    "turf": Material("587338", "mottled", 0.14, roughness=1.0),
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

# For each material that a brief can name, those that are of it. The first is used where the kit has none of them.
WALLINGS = {
    "plaster": ("white_plaster", "ochre_stucco", "limewash"),
    "stone": ("coursed_stone", "rubble", "sandstone_ashlar", "granite_ashlar"),
    "brick": ("red_brick",),
    "planks": ("weatherboards",),
    "adobe": ("adobe",),
    "concrete": ("concrete_panels",),
    "metal": ("metal_sheets",),
    "marble": ("marble_ashlar",),
}
ROOFINGS = {
    "tiles": ("clay_tiles", "glazed_tiles"),
    "slate": ("grey_slates", "blue_slates"),
    "shingles": ("shingles",),
    "thatch": ("thatch",),
    "metal": ("standing_seam",),
    "turf": ("turf",),
}
# The named colours, as a house painter would mix them.
PAINTS = {
    "red": "9e2a22", "orange": "d4762c", "yellow": "e3c24f", "green": "3d7345", "blue": "38649e", "purple": "6b4691",
    "pink": "e39fb2", "brown": "6e4a2e", "black": "232325", "white": "f1efe9", "grey": "8a8c8e", "gold": "c9a23a",
}  # fmt: skip

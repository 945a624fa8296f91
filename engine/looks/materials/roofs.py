"""What roofs are covered with. The first of each family is used where a style has none of it."""

from dataclasses import replace

from .material import Material

_SLATES = Material(
    "565a64", "lapped", 0.08, (0.3, 0.3), "24262b", 0.01, roughness=0.6, span=2.4, family="slate", relief="lapped"
)
_BARRELS = Material(
    "a05c3e", "rolled", 0.075, (0.3, 0.4), "5c2a1a", 0.004, False, roughness=0.75, span=2.4, family="tiles",
    relief="rolls"
)  # fmt: skip
_SHEETS = Material(
    "5d656c", "upright", 0.015, (0.5, 2.0), "3a3f44", 0.008, False, roughness=0.45, span=2, family="metal",
    relief="seams"
)  # fmt: skip

MATERIALS = {
    "clay_tiles": _BARRELS,
    "plain_tiles": replace(_SLATES, colour="87503b", spread=0.09, joint="43221a", roughness=0.8, family="tiles"),
    "glazed_tiles": replace(_BARRELS, colour="4a525a", spread=0.04, unit=(0.4, 0.4), joint="1b1f23", roughness=0.45),
    "scalloped_tiles": replace(_SLATES, colour="3f6488", pattern="scalloped", unit=(0.4, 0.4), joint="18283a",
        family="tiles"),
    "grey_slates": _SLATES,
    "scalloped_slates": replace(_SLATES, colour="4f5866", pattern="scalloped"),
    "shingles": replace(_SLATES, colour="7a5a40", spread=0.11, unit=(0.2, 0.3), joint="2f2118", ragged=0.3,
        roughness=0.9, family="shingles"),
    "asphalt_shingles": replace(_SLATES, colour="55555a", spread=0.07, unit=(0.4, 0.2), joint="36363a", roughness=0.95,
        family="shingles"),
    "thatch": Material("a38856", "thatched", 0.1, (2.0, 0.5), "6b5430", 0, False, roughness=1, span=2, family="thatch",
        relief="thatch"),
    "standing_seam": _SHEETS,
    "corrugated_roofing": replace(_SHEETS, colour="8a8f92", pattern="ribbed", spread=0.05, unit=(1.0, 2.0),
        joint="53575a", relief=""),
    "lead_sheets": replace(_SLATES, colour="7d858a", pattern="panelled", spread=0.025, unit=(0.6, 0.6), joint="555b60",
        roughness=0.45, family="metal", relief="seams"),
    "glazed_sheets": replace(_SLATES, colour="35a0a3", spread=0.03, joint="27787a", roughness=0.3, family="tiles",
        relief=""),
    "roof_glazing": Material("a5d0e0", roughness=0.04, metallic=0.6, alpha=0.25, family="glass", relief="curtain"),
    "turf": Material("586b36", "daubed", 0.13, roughness=1, span=2, family="turf", relief="turf"),
    "roofing_felt": Material("77746e", "cast", 0.04, (2.0, 1.0), "5c5a55", 0.015, False, span=2),
}  # fmt: skip

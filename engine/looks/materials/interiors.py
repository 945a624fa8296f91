"""What rooms are lined with. So that one mesh can wear any, those of walls cover 1 m, and those of floors 2 m."""

from dataclasses import replace

from .material import Material

_TILES = Material("eef0ec", "coursed", 0.008, (0.125, 0.125), "b5b8b3", 0.005, False, roughness=0.2)
_FLOOR_TILES = Material("cfccc4", "coursed", 0.015, (0.5, 0.5), "8f8c85", 0.008, False, roughness=0.4, span=2)
_SCREED = Material("a3a19a", "mottled", 0.025, roughness=0.7, span=2)

MATERIALS = {
    # Walls
    "striped_paper": Material("a9bca3", "striped", 0.006, (0.125, 1.0), "e6e0cc", bonded=False),
    "sprigged_paper": Material("e3cfc4", "sprigged", 0.006, (0.25, 0.125), "a08c80"),
    "panelling": Material("6b4a2e", "fielded", 0.02, (0.5, 1.0), "45301e", bonded=False, roughness=0.5),
    "matchboards": Material("b08d5e", "upright", 0.04, (0.125, 1.0), "5a4428", 0.006, False, roughness=0.65),
    "wall_tiles": _TILES,
    "star_tiles": replace(_TILES, colour="3a6a9e", pattern="starred", spread=0.03, unit=(0.25, 0.25), joint="ece6d6"),
    "paper_screens": Material("ece4cc", "coursed", 0.006, (1 / 6, 0.5), "7a5c3c", 0.014, False),
    "wall_panels": Material("dde1e4", "panelled", 0.008, (0.5, 1.0), "6b727a", 0.014, False, roughness=0.4),
    "veneer": Material("b89868", "grained", 0.035, roughness=0.5),
    # Floors
    "floor_tiles": _FLOOR_TILES,
    "quarry_tiles": replace(_FLOOR_TILES, colour="a8674a", spread=0.05, unit=(0.25, 0.25), joint="756657",
        roughness=0.65),
    "chequer_tiles": replace(_FLOOR_TILES, colour="98958d", pattern="chequered", unit=(0.25, 0.25), joint="a8a59d",
        joint_width=0.005, roughness=0.31),
    "parquet": Material("9a6c40", "parquet", 0.06, (0.5, 0.5), "4a3420", 0.004, False, roughness=0.4, span=2),
    "tatami": Material("bdb27a", "woven", 0.03, (1.0, 0.5), "3a4030", 0.04, False, span=2),
    "deck_plates": replace(_FLOOR_TILES, colour="7d858f", pattern="panelled", joint="33383f", joint_width=0.016),
    "screed": _SCREED,
    "carpet": replace(_SCREED, colour="b8ab98", roughness=1.0),
    "strewn_straw": Material("a88f55", "daubed", 0.13, roughness=1.0, span=2),
}  # fmt: skip

"""The materials of dressing. Each kind is painted in the role of its own name, which a part's colour changes."""

from dataclasses import replace

from .material import Material

_PAINT, _CLOTH = Material("ece8dd", roughness=0.55), Material("9e2a22", roughness=0.95)
_ZINC, _IRON = Material("aab0b4", roughness=0.45, metallic=0.35), Material("2b2d30", roughness=0.55, metallic=0.3)
_WOOD, _STONE = Material("7d5a38", "grained", 0.09, roughness=0.7), Material("b9b3a4", "mottled", 0.03)
_GOLD = Material("d9ad45", roughness=0.35, metallic=0.5)


def _paint(colour: str) -> Material:
    return replace(_PAINT, colour=colour)


MATERIALS = {
    **dict.fromkeys(("sign", "hanging_sign"), _paint("24493a")),
    **dict.fromkeys(("awning", "banner", "flag", "stalls", "tables"), _CLOTH),
    **dict.fromkeys(("zinc", "silo", "solar_frame", "roof_vents", "antenna", "mailbox"), _ZINC),
    **dict.fromkeys(("lantern", "fire_escape", "anvil", "gallery", "iron_fence", "watchlight", "weathervane"), _IRON),
    **dict.fromkeys(
        ("water_wheel", "water_tank", "barrels", "woodpile", "fence", "decking", "bench", "dragon_heads"), _WOOD
    ),
    **dict.fromkeys(("statues", "fountain", "steps", "grand_stair"), replace(_STONE, colour="d5d0c2")),
    **dict.fromkeys(("cross", "crescent", "bell"), _GOLD),
    **dict.fromkeys(("chalk", "clock", "cupola", "telescope", "picket_fence", "ambulance_bay", "airlock"), _PAINT),
    **dict.fromkeys(("signal_red", "medical_cross", "pumps", "marquee", "playground"), _paint("c2241e")),
    "podium": Material("b5ad9a", "coursed", 0.06, (1.0, 0.5), "8a8474", 0.012),
    "billboard": _paint("e0603a"),
    "air_conditioner": _paint("b3b6b0"),
    "lantern_room": _paint("8f1f1a"),
    "bright_fire_escape": _paint("e0a020"),
    "barbed_wire": replace(_ZINC, colour="2c2f33"),
    "portcullis": replace(_IRON, colour="4a4540"),
    "torii": _paint("cf3a1c"),
    "pipes": replace(_ZINC, colour="8a6f5a"),
    "pots": Material("b4623c"),
    "platform": replace(_STONE, colour="a9a59b"),
    **dict.fromkeys(("gravestones", "stone_lantern", "concrete_pot"), replace(_STONE, colour="8c8d88")),
    "cargo_case": _paint("d8702a"),
    "oil_drum": _paint("2a62b0"),
    "crates": replace(_WOOD, colour="ad8a58"),
    "sails": replace(_CLOTH, colour="ebe2cb"),
    "sandbags": replace(_CLOTH, colour="a8976c"),
    "hay_bales": replace(_WOOD, colour="b9a064", roughness=1.0),
    "smokestack": Material("8f4630", "coursed", 0.085, (0.25, 0.125), "7a6557", 0.012),
    "solar_panel": Material("1b2f66", roughness=0.25, metallic=0.3),
    "neon": Material("ff2a9d", emission=2.5),
    "second_neon": Material("19d8ff", emission=2.5),
    "paper_lantern": Material("d9391f", emission=0.4),
    "embers": Material("ff6a14", emission=3.0),
    "letters": _paint("f3e3ae"),
    "soot": Material("17171a", roughness=0.9),
    "signal_yellow": _paint("e8b71c"),
    "signal_blue": _paint("2a62b0"),
    "coach_green": _paint("1f5238"),
    "dark_pane": Material("22323f", roughness=0.1, metallic=0.4),
    "ballast": replace(_STONE, colour="6b645b"),
    "cut_wood": Material("d2b181"),
    "pool_water": Material("3f86a6", roughness=0.08),
}

_CANVAS = ("9e2a22", "2f6b4a", "2b4f86", "c9792a", "6e2438")
PALETTE = {
    **dict.fromkeys(("sign", "hanging_sign"), ("24493a", "6e1f1c", "1f3455", "2b2522")),
    **dict.fromkeys(("awning", "stalls", "tables"), _CANVAS),
    **dict.fromkeys(("banner", "flag"), ("a3211d", "24478f", "5b2a80", "a3211d")),
    "billboard": ("e0603a", "2f8fb8", "c93a6e"),
    "neon": ("ff2a9d", "ff2a9d", "b43cff", "ff4a2a"),
}

# The roles that a part's colour reaches besides the one of its name.
ALSO_PAINTED = {
    "sign": ("hanging_sign", "billboard", "marquee"),
    "banner": ("flag",),
    "neon": ("second_neon",),
    "lantern": ("paper_lantern", "stone_lantern"),
    "fire escape": ("bright_fire_escape",),
    "fence": ("picket_fence", "iron_fence"),
    "crates": ("cargo_case",),
    "barrels": ("oil_drum",),
    "pots": ("concrete_pot",),
    "gallery": ("decking",),
    "deck": ("decking",),
}

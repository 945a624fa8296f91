"""What walls are made of. The first of each family is used where a style has none of it."""

from dataclasses import replace

from .material import Material

_PLASTER = Material("e6dfcf", "mottled", 0.016, span=3, family="plaster")
_STONE = Material(
    "a39a88", "coursed", 0.075, (0.5, 0.25), "6b6457", 0.016, ragged=0.3, span=3, family="stone", relief="masonry"
)
_ASHLAR = replace(_STONE, colour="c9bb9e", spread=0.04, unit=(0.75, 0.375), joint="94876e", joint_width=0.01, ragged=0)
_PANELS = Material(
    "dfe2e4", "panelled", 0.015, (1.5, 1.0), "5b6168", 0.02, False, roughness=0.4, span=3, family="metal"
)
_CONCRETE = Material("c4c2bb", "cast", 0.022, (1.5, 0.75), "8e8c86", 0.008, False, span=3, family="concrete")
_BOARDS = Material(
    "8f6c48", "boarded", 0.07, (3.0, 0.1875), "3b2b1c", 0.012, False, span=3, family="planks", relief="boarded"
)

MATERIALS = {
    "white_plaster": _PLASTER,
    "stucco": replace(_PLASTER, colour="dcc095", spread=0.026),
    "coursed_stone": _STONE,
    "rubble": replace(_STONE, colour="8a8376", spread=0.1, unit=(0.375, 0.215), joint="524d44", joint_width=0.022,
        ragged=0.45),
    "ashlar": _ASHLAR,
    "daub": replace(_PLASTER, colour="e6dabf", spread=0.026, family="timber", relief="framed"),
    "red_brick": Material("96503a", "coursed", 0.09, (0.215, 0.075), "a8998a", 0.011, span=3, family="brick"),
    "weatherboards": _BOARDS,
    "siding": replace(_BOARDS, colour="d9d9d2", spread=0.012, unit=(3.0, 0.1667), joint="7d7d78", roughness=0.55),
    "board_and_batten": replace(_BOARDS, colour="7d5c3e", pattern="upright", unit=(0.25, 3.0), joint_width=0.016),
    "logs": Material("7d5635", "planked", 0.08, (3.0, 0.3), "3b2a1a", 0.02, False, span=3, family="logs",
        relief="logs"),
    "adobe": replace(_PLASTER, colour="c79a6b", pattern="daubed", spread=0.03, family="adobe"),
    "concrete_panels": _CONCRETE,
    "raw_concrete": replace(_CONCRETE, colour="97958e", spread=0.05, unit=(3.0, 0.25), joint="77756f"),
    "clear_glazing": Material("a5cfd4", roughness=0.04, metallic=0.5, alpha=0.2, family="glass", relief="curtain"),
    "tinted_glazing": Material("5f9bcc", roughness=0.04, metallic=0.3, alpha=0.38, family="glass", relief="curtain"),
    "corrugated_iron": Material("8d9498", "ribbed", 0.035, (1.0, 3.0), "565b5f", 0.008, False, roughness=0.5, span=3,
        family="metal"),
    "hull_panels": _PANELS,
    "patched_panels": replace(_PANELS, colour="3b3f4a", spread=0.12, unit=(1.0, 0.75), joint="15171c", roughness=0.5),
    "marble_ashlar": replace(_ASHLAR, colour="d6d2c8", pattern="veined", spread=0.018, unit=(0.75, 0.5),
        joint="b5b0a5", joint_width=0.006, roughness=0.35, family="marble"),
    "lacquered_frame": replace(_PLASTER, colour="ebe4d2", family="lacquer", relief="framed"),
}  # fmt: skip

"""What conditions bring."""

from dataclasses import replace

from .material import Material

_BRICKS = Material("8f5a42", "coursed", 0.12, (0.25, 0.1), "6f6355", 0.016, ragged=0.2, span=1.5)

MATERIALS = {
    # Decay
    "bared_brick": _BRICKS,
    "spall": Material("615d55", roughness=1),
    "rust": Material("6b3d22", "mottled", 0.16, roughness=1),
    "rust_stain": Material("6d3a1b", roughness=1, alpha=0.45),
    "stain": Material("2e2a20", roughness=1, alpha=0.3),
    "chipped": Material("1e1a16", roughness=1, alpha=0.6),
    "lichen": Material("77744c", roughness=1, alpha=0.6),
    "hollow": Material("1e1a16", roughness=1),
    "old_timber": Material("4b3a2b", roughness=1),
    "rubble_dust": replace(_BRICKS, colour="776f62", unit=(0.19, 0.125), joint="453f36", ragged=0.45),
    # Windows
    "new_planks": Material("b58f5c", roughness=0.9),
    "grey_planks": Material("928775", roughness=0.9),
    "brown_planks": Material("86633f", roughness=0.9),
    "boarded_pane": Material("101214", roughness=0.6),
    "dusty_glass": Material("93a5a8", roughness=0.3, alpha=0.85),
    "grimy_glass": Material("7d7354", roughness=0.7, alpha=0.8),
    "lit_pane": Material("ffb545", roughness=0.6, emission=1.15),
    "dim_pane": Material("f59a30", roughness=0.6, emission=1.0),
    "lit_lamp": Material("ff9c20", emission=7.0),
    # Plants
    "dark_ivy": Material("24401d", roughness=0.7),
    "ivy": Material("386127", roughness=0.6),
    "young_ivy": Material("5c8432", roughness=0.6),
    "moss": Material("44562a", roughness=1),
    "pale_moss": Material("586630", roughness=1),
    "grass": Material("4b702a", roughness=0.9),
    "weeds": Material("72743c", roughness=1),
    "dead_wood": Material("3d352d", roughness=1),
    "straw": Material("a8935a", roughness=1),
    "dead_stalks": Material("6b5635", roughness=1),
    # Winter
    "snow": Material("dbe2f0", roughness=0.9),
    "ice": Material("cfe4f5", roughness=0.15),
}

"""The materials of fittings. Those that are named as a kind of part take the colour that a brief gives it."""

from .material import Material

MATERIALS = {
    "shopfront": Material("24483a", "grained", 0.02, roughness=0.45),
    "garage": Material("ece9e0", roughness=0.5),
    "barn_door": Material("6e2a22", "upright", 0.05, (0.2, 1.0), "2c1410", 0.01, False, roughness=0.75),
    "barn_trim": Material("ece8dd", "grained", 0.02, roughness=0.6),
    "hangar_door": Material("565e66", "mottled", 0.02, roughness=0.45, metallic=0.2),
    "hangar_frame": Material("d9a51e", roughness=0.5),
    "dark_frame": Material("22262a", roughness=0.4),
    "bars": Material("9a9da0", roughness=0.5, metallic=0.3),
    "dark_glass": Material("2a3a46", roughness=0.08, metallic=0.3),
    "blind": Material("e6e2d6"),
    "stained_glass": Material("2f4a94", "coursed", 0.45, (0.125, 0.125), "14141a", 0.012, roughness=0.15, alpha=0.9),
    "chimney_pot": Material("b5663f", "mottled", 0.04),
}
PALETTE = dict.fromkeys(MATERIALS, ("-",)) | {
    "shopfront": ("-", "5e1f22", "1f3550", "2a2a2c", "3f6a6a", "4a3222"),
    "garage": ("-", "-", "d8d2c2"),
}

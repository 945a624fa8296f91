"""The materials of furniture. A building wears one palette, and all its furniture shares those few."""

from dataclasses import replace

from .material import Material
from .walls import MATERIALS as WALLS

_WOOD, _CLOTH = Material("7d5a38", "grained", 0.09, roughness=0.7), Material("000000", roughness=0.9)
_SHEEN, _METAL = Material("000000", roughness=0.4), Material("000000", roughness=0.4, metallic=0.45)
_MASONRY = replace(WALLS["coursed_stone"], family="", relief="")
DYES = ("red", "blue", "green", "yellow")


def _palette(wood: Material, metal: str, white: str, stone: str, dyes: str, glow: str) -> dict[str, Material]:
    return {
        "wood": wood,
        "metal": replace(_METAL, colour=metal),
        "white": replace(_SHEEN, colour=white, roughness=0.55),
        "dark": replace(_SHEEN, colour="232326", roughness=0.6),
        "stone": replace(_CLOTH, colour=stone),
        **{name: replace(_CLOTH, colour=colour) for name, colour in zip(DYES, dyes.split(), strict=True)},
        "masonry": replace(_MASONRY, colour=stone),
        "straw": replace(_WOOD, colour="d2b058", roughness=1.0),
        "pane": Material("a9cbd8", roughness=0.12, metallic=0.25),
        "glow": Material(glow, emission=2.0),
        "fire": Material("ff7a1e", emission=2.5),
        "screen": Material("2f86c8", roughness=0.2, emission=0.8),
    }


def _timber(colour: str, roughness: float) -> Material:
    return replace(_WOOD, colour=colour, roughness=roughness)


_PERIOD = _palette(_timber("5e3622", 0.4), "c29a48", "f0ebdf", "b4ada0", "8a2a2c 324d73 3f6147 cfa755", "ffe2ab")
_FUTURE = _palette(
    replace(_SHEEN, colour="d3d8dd"), "59616b", "f1f4f6", "7b848d", "d9622b 2b5f87 3f9a78 e2b53e", "8fe9ff"
)
_PALETTES = {
    "rustic": _palette(_timber("9a7146", 0.75), "3a3836", "e3dac4", "8d877c", "96402e 4a6076 5a6d3c c9a352", "ffcf87"),
    "period": _PERIOD,
    "lacquer": _PERIOD | {"wood": _timber("4a1f18", 0.3)},
    "modern": _palette(_timber("b58a5a", 0.5), "a5abb1", "f3f3f0", "74787d", "bd5340 42688c 5a8456 dcae4a", "fff1d6"),
    "future": _FUTURE,
    "neon": _FUTURE | {"wood": replace(_SHEEN, colour="3c4150"), "glow": Material("ff5fc0", emission=2.0)},
}


def furniture_role(palette: str, slot: str) -> str:
    return f"furniture_{palette}_{slot}"


MATERIALS = {furniture_role(name, slot): each for name, palette in _PALETTES.items() for slot, each in palette.items()}

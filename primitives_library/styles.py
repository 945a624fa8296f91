"""What sets the kits apart: their materials, and the shapes of their parts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .textures import coursed, grained, mottled


@dataclass(frozen=True)
class Material:
    colour: str  # sRGB hex; the texture's average, where there is one
    paint: Callable[[str], np.ndarray] | None = None
    roughness: float = 0.85
    metallic: float = 0.0
    alpha: float = 1.0

    def texture(self) -> np.ndarray | None:
        return self.paint(self.colour).clip(0, 1) if self.paint else None


@dataclass(frozen=True)
class Opening:
    """Symmetric about y = 0. Heights are from the middle of the storey, whose floor is at -1.8."""

    half_width: float
    bottom: float
    top: float
    arch: float = 0.0  # the rise of the head
    pointed: bool = False
    panes: tuple[int, int] = (2, 3)


@dataclass(frozen=True)
class Style:
    materials: dict[str, Material]
    window: Opening
    ground_window: Opening
    door: Opening
    gate: Opening
    surround: float = 0.16  # the width of the trim round an opening
    pilaster: float = 0.0
    shutters: bool = False
    hoods: bool = False
    framed: bool = False  # with posts and rails
    rusticated: bool = False  # the ground storey is of the plinth's stone
    railing: str = "balusters"  # or "bars", "glass"
    round_columns: bool = True
    overhang: float = 0.55
    spire: float = 1.0  # how much taller than its class a tower's pyramid is drawn
    chimneys: bool = False
    braces: bool = False
    arrow_slits: bool = False
    detailed: bool = True


def _courses(
    colour: str, joint: str, rows: int, columns: int, spread: float, roughness: float = 0.85, **more: Any
) -> Material:
    return Material(colour, partial(coursed, joint=joint, rows=rows, columns=columns, spread=spread, **more), roughness)


_COMMON = {
    "glass": Material("3d5666", roughness=0.08, metallic=0.55, alpha=0.88),
    "metal": Material("26282b", roughness=0.5, metallic=0.4),
    "wood": Material("6b4528", grained, 0.7),
    "boards": _courses("a37a4e", "4a3420", 16, 2, 0.06, 0.6, ragged=0.3, gap=0.6),
    "paving": _courses("9d978b", "6c675e", 4, 4, 0.04, ragged=0.15),
    "deck": _courses("6e6b66", "4f4c48", 4, 2, 0.035),
    "ceiling": Material("e6e0d3"),
    "joinery": Material("f1ede2", roughness=0.5),
    "leaves": Material("456b30", partial(mottled, amount=0.25)),
    "flowers": Material("c8384a"),
}
_GREYS = {
    "wall": "bdbdbd",
    "plinth": "a6a6a6",
    "roof": "858585",
    "glass": "55606b",
    "wood": "707070",
    "metal": "5c5c5c",
}

STYLES = {
    "plaster": Style(
        _COMMON
        | {
            "wall": Material("dcc095", partial(mottled, amount=0.018)),
            "trim": Material("dfd6c2", mottled),
            "plinth": _courses("cdbfa3", "978a72", 8, 4, 0.03),
            "roof": _courses("a55c42", "61291b", 10, 14, 0.075, 0.7, bond=0, gap=1.6),
            "shutter": _courses("4f7566", "2c453b", 48, 1, 0.02, 0.6),
        },
        window=Opening(0.68, -0.95, 1.1),
        ground_window=Opening(0.78, -0.95, 1.3, arch=0.78),
        door=Opening(0.85, -1.79, 1.3, arch=0.3),
        gate=Opening(1.55, -1.79, 1.45, arch=1.1),
        shutters=True,
        hoods=True,
        rusticated=True,
        chimneys=True,
    ),
    "stone": Style(
        _COMMON
        | {
            "wall": _courses("a69e8d", "6f695d", 8, 4, 0.065, ragged=0.3, gap=1.3),
            "trim": Material("c5bca7", partial(mottled, amount=0.04)),
            "plinth": _courses("837d71", "504c44", 6, 3, 0.07, ragged=0.3, gap=1.6),
            "roof": _courses("4c5b6e", "232a33", 10, 12, 0.09, 0.6),
            "joinery": Material("3b3631"),
            "deck": _COMMON["paving"],
        },
        window=Opening(0.68, -1.0, 1.3, arch=0.95, pointed=True),
        ground_window=Opening(0.62, -0.7, 1.3, arch=0.85, pointed=True),
        door=Opening(0.85, -1.79, 1.3, arch=1.0, pointed=True),
        gate=Opening(1.6, -1.79, 1.45, arch=1.55),
        surround=0.24,
        overhang=0.45,
        spire=2.1,
        arrow_slits=True,
    ),
    "timber": Style(
        _COMMON
        | {
            "wall": Material("ebe0c6", partial(mottled, amount=0.025)),
            "trim": Material("553823", grained),
            "plinth": _courses("8f887a", "5a554b", 12, 7, 0.09, ragged=0.35, gap=1.4),
            "roof": _courses("85503a", "3a2118", 10, 14, 0.1, ragged=0.25),
            "shutter": Material("8c3b2e", grained),
            "wood": Material("8a5a30", grained, 0.7),
        },
        window=Opening(0.8, -0.6, 1.0, panes=(3, 3)),
        ground_window=Opening(0.8, -0.6, 1.0, panes=(3, 3)),
        door=Opening(0.8, -1.79, 1.0, arch=0.3),
        gate=Opening(1.6, -1.79, 1.3, arch=0.4),
        pilaster=0.05,
        shutters=True,
        framed=True,
        braces=True,
        chimneys=True,
        overhang=0.65,
        spire=1.5,
        railing="bars",
        round_columns=False,
    ),
    "brick": Style(
        _COMMON
        | {
            "wall": _courses("96492f", "a8917c", 32, 11, 0.085, gap=0.9),
            "trim": Material("d0c6b0", mottled),
            "plinth": _courses("8d867a", "625c53", 8, 3, 0.04),
            "roof": _courses("50535c", "26282d", 10, 12, 0.08, 0.55),
            "wood": Material("23453c", grained, 0.45),
        },
        window=Opening(0.8, -0.95, 1.2, panes=(3, 4)),
        ground_window=Opening(0.95, -0.95, 1.35, arch=0.35, panes=(3, 3)),
        door=Opening(0.85, -1.79, 1.3, arch=0.35),
        gate=Opening(1.7, -1.79, 1.4, arch=0.6),
        surround=0.13,
        chimneys=True,
        spire=1.4,
        hoods=True,
    ),
    "modern": Style(
        _COMMON
        | {
            "wall": _courses("c9c8c2", "8e8e8a", 2, 2, 0.015, bond=0),
            "trim": Material("e6e6e2", partial(mottled, amount=0.01)),
            "plinth": _courses("55585c", "303235", 2, 2, 0.03, 0.5, bond=0),
            "roof": _courses("555c63", "30353a", 1, 8, 0.02, 0.45, gap=2),
            "glass": Material("5689ab", roughness=0.06, metallic=0.8, alpha=0.92),
            "joinery": _COMMON["metal"],
            "wood": Material("94683c", grained, 0.5),
        },
        window=Opening(1.72, -1.45, 1.62, panes=(3, 1)),
        ground_window=Opening(1.72, -1.3, 1.62, panes=(2, 1)),
        door=Opening(0.9, -1.79, 1.2),
        gate=Opening(2.6, -1.79, 1.55),
        surround=0.0,
        pilaster=0.09,
        rusticated=True,
        railing="glass",
        round_columns=False,
    ),
    "lacquer": Style(
        _COMMON
        | {
            "wall": Material("eee8da", mottled),
            "trim": Material("9c2f22", mottled, 0.5),
            "plinth": _courses("9a968c", "66635c", 6, 3, 0.04),
            "roof": _courses("45625c", "1c2a28", 10, 12, 0.05, 0.45, bond=0, gap=3),
            "joinery": Material("3a2418"),
            "glass": Material("d9c79a", roughness=0.7),
            "wood": Material("5a2a1c", grained, 0.5),
        },
        window=Opening(1.15, -0.55, 1.05, panes=(7, 4)),
        ground_window=Opening(1.15, -0.55, 1.05, panes=(7, 4)),
        door=Opening(0.95, -1.79, 1.05),
        gate=Opening(2.0, -1.79, 1.3),
        surround=0.12,
        pilaster=0.07,
        framed=True,
        railing="bars",
        overhang=1.3,
    ),
    "blockout": Style(
        {name: Material(_GREYS.get(name, "cfcfcf")) for name in (*_COMMON, *_GREYS, "trim")},
        window=Opening(0.9, -0.8, 1.1),
        ground_window=Opening(0.9, -0.8, 1.1),
        door=Opening(0.9, -1.79, 1.1),
        gate=Opening(2.2, -1.79, 1.3),
        surround=0.0,
        railing="bars",
        round_columns=False,
        detailed=False,
    ),
}

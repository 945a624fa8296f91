"""What a style says. Lengths are in metres, for a storey of `USUAL_STOREY`."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .materials import MATERIALS, Material

USUAL_STOREY = 3.0

# What a builder may paint a face as, and the material that it has unless the style names another.
USUAL_MATERIALS = {
    "wall": "white_plaster",
    "trim": "limestone",
    "plinth": "granite_ashlar",
    "roof": "grey_slates",
    "glass": "glass",
    "metal": "iron",
    "wood": "oak",
    "joinery": "white_paint",
    "shutter": "green_louvres",
    "boards": "floorboards",
    "tread": "pine",
    "paving": "flagstones",
    "deck": "roofing_felt",
    "ceiling": "white_plaster",
    "partition": "white_plaster",
    "inner_door": "white_paint",
    "leaves": "leaves",
    "flowers": "red_flowers",
}


@dataclass(frozen=True)
class Opening:
    """A hole in a wall; for a door, its clear size. It grows with a taller storey, and shrinks to fit its wall."""

    width: float
    height: float
    sill: float = 0.0  # above the floor
    arch: float = 0.0  # how much of the height is the head's curve
    pointed: bool = False
    panes: tuple[int, int] = (2, 3)  # across and up


@dataclass(frozen=True)
class Style:
    name: str
    phrases: tuple[str, ...]  # in lower case: what a prompt may call it
    materials: dict[str, str] = field(default_factory=dict)  # where they differ from `USUAL_MATERIALS`
    colours: dict[str, str] = field(default_factory=dict)  # for the roles that are painted
    window: Opening = Opening(0.9, 1.25, 0.9)
    ground_window: Opening | None = None  # where it differs from `window`
    door: Opening = Opening(1.0, 2.1)
    inner_door: Opening = Opening(1.0, 2.05)
    gate: Opening = Opening(2.4, 2.3)
    surround: float = 0.11  # the width of the trim round an opening
    pilaster: float = 0.0  # how far a post stands out between bays
    leaf: Literal["panelled", "ledged", "glazed"] = "ledged"  # of doors and gates
    french_doors: bool = True  # a door to a balcony is glazed
    shutters: bool = False
    hoods: bool = False
    framed: bool = False  # with posts and rails
    braces: bool = False
    rusticated: bool = False  # the ground storey is of the plinth's stone
    railing: Literal["balusters", "bars", "glass"] = "balusters"
    round_columns: bool = True
    overhang: float = 0.35  # of the eaves, beyond the wall
    spire: float = 1.0  # how much taller than its class a tower's pyramid is drawn
    chimneys: bool = False
    arrow_slits: bool = False
    detailed: bool = True

    def material_name(self, role: str) -> str:
        return (USUAL_MATERIALS | self.materials)[role]

    def material(self, role: str) -> Material:
        material = MATERIALS[self.material_name(role)]
        return material.painted(self.colours[role]) if role in self.colours else material

    def but(self, name: str, phrases: tuple[str, ...], materials: dict[str, str] | None = None, **rest: Any) -> "Style":
        """Another style, which differs from this one only as given."""
        return replace(self, name=name, phrases=phrases, materials=self.materials | (materials or {}), **rest)

"""Kits: a mesh for each piece class, with UVs, materials and textures, all made by this code. The results are CC0."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ..engine.errors import MansardError
from .builders import fixtures as fittings
from .builders import roofs, walls
from .builders.mesh import Mesh, MeshBuilder
from .styles import STYLES, Material, Style
from .variants import Variant

KIT_NAMES = tuple(STYLES)

_BUILDERS: dict[str, Callable[[MeshBuilder, Style, Variant], None]] = {
    "foundation": fittings.foundation,
    "floor": fittings.floor,
    "railing": fittings.railing,
    "balcony": fittings.balcony,
    "beam": fittings.beam,
    "rectangular_column": fittings.rectangular_column,
    "straight_ladder": fittings.straight_ladder,
    "sloped_ladder": fittings.stair,
    "low_sloped_ladder": partial(fittings.stair, rise=1.0),
    "wall": walls.wall,
    "window_wall": walls.window_wall,
    "door": walls.door,
    "wide_door": walls.wide_door,
    "low_wall": walls.low_wall,
    "right_angle_wall": walls.right_angle_wall,
    "low_right_angle_wall": partial(walls.right_angle_wall, rise=1.0),
    "inverted_right_angle_wall": walls.inverted_right_angle_wall,
    "triangular_wall": walls.triangular_wall,
    "sloped_roof": roofs.sloped,
    "low_sloped_roof": partial(roofs.sloped, rise=1.0),
    "high_sloped_roof": partial(roofs.sloped, run=1.0),
    "convex_roof": roofs.convex,
    "low_convex_roof": partial(roofs.convex, rise=1.0),
    "concave_roof": roofs.concave,
    "low_concave_roof": partial(roofs.concave, rise=1.0),
}


@dataclass(frozen=True)
class Kit:
    name: str
    low_detail: bool = False

    def __post_init__(self) -> None:
        if self.name not in STYLES:
            raise MansardError(f"There is no kit called {self.name!r}; choose from {', '.join(KIT_NAMES)}")

    def material(self, name: str) -> Material:
        return STYLES[self.name].materials[name]

    def mesh(self, class_name: str, variant: int = 0) -> Mesh:
        """In metres and Blender's frame, for a 4 m cell, about the centre of the class's box."""
        style = STYLES[self.name]
        builder = MeshBuilder()
        _BUILDERS[class_name](builder, replace(style, detailed=False) if self.low_detail else style, Variant(variant))
        return builder.finish()

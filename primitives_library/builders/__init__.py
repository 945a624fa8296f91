"""The meshes of our own kits, made from solids. A catalogue entry names its builder, as "module.function"."""

from importlib import import_module

import numpy as np

from ...engine.building.grid import Size
from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES
from ...engine.conditions.damage import NO_DAMAGE, Damage
from ...engine.looks.style import Style
from ...engine.looks.variants import Variant
from ...engine.shaping.bend import NO_BEND, Bend
from ..damaging import damaged
from .hulls import surface_hulls
from .jetties import soffit
from .mesh import MeshBuilder
from .spec import Spec


def built(
    style: Style, class_name: str, variant: int, size: Size, bend: Bend = NO_BEND, damage: Damage = NO_DAMAGE
) -> MeshBuilder:
    """In a cell too small for a person to use it, a piece is the smallest usable one, squashed."""
    entry = PIECE_CLASSES[CLASS_INDEX[class_name]]
    cell = bend.cell or size[:3]
    usable = np.maximum(cell, entry.least)
    run, width, rise = usable.tolist()
    spec = Spec(entry, style, Variant(variant), Size(run, width, rise, size.wall, size.slab), bend, damage)
    mesh = MeshBuilder(spec, squash=np.divide(cell, usable))
    module, function = entry.builder.rsplit(".", 1)
    getattr(import_module(f"{__name__}.{module}"), function)(mesh, spec)
    mesh.turn, mesh.rise = 0, 0
    if bend.overhang:
        soffit(mesh)
    if mesh.is_solid and not mesh.hulls:
        mesh.collide(*surface_hulls(spec))
    return damaged(mesh)

"""The meshes of our own kits, made from solids. A catalogue entry names its builder, as "module.function"."""

from importlib import import_module

import numpy as np

from ...engine.building.grid import Size
from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES
from ...engine.looks.style import Style
from ...engine.looks.variants import Variant
from .mesh import MeshBuilder
from .spec import Spec


def built(style: Style, class_name: str, variant: int, size: Size) -> MeshBuilder:
    """In a cell too small for a person to use it, a piece is the smallest usable one, squashed."""
    entry = PIECE_CLASSES[CLASS_INDEX[class_name]]
    usable = np.maximum(size[:3], entry.least)
    run, width, rise = usable.tolist()
    spec = Spec(entry, style, Variant(variant), Size(run, width, rise, size.wall, size.slab))
    mesh = MeshBuilder(spec, squash=np.divide(size[:3], usable))
    module, function = entry.builder.split(".")
    getattr(import_module(f"{__name__}.{module}"), function)(mesh, spec)
    return mesh

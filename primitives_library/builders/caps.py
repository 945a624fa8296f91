"""The hips that close a roof over an odd span."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES, turned
from ...engine.looks.variants import Variant
from ...engine.shaping.bend import NO_BEND
from . import roofs
from .ceilings import close_off
from .mesh import MeshBuilder
from .spec import Spec
from .unseen import Unseen


def _part(
    mesh: MeshBuilder,
    spec: Spec,
    class_name: str,
    build: Callable[[MeshBuilder, Spec], None],
    turn: int,
    variant: Variant,
) -> None:
    """A piece of half the size in plan, in one quarter of the cell."""
    run, width = (spec.size.run, spec.size.width)[:: -1 if turn % 2 else 1]
    size = spec.size._replace(run=run / 2, width=width / 2)
    style = replace(spec.style, eaves_drop=0.0)  # the whole closes off the room
    part = MeshBuilder(
        own := replace(spec, style=style, entry=PIECE_CLASSES[CLASS_INDEX[class_name]], size=size, variant=variant)
    )
    build(part, own)
    offset = np.array([*own.half[:2], 0]) * ([1, 1, 1] if build is roofs.convex else [-1, -1 if turn == 3 else 1, 1])
    mesh.solids += [
        solid._replace(points=turned(solid.points + offset, turn), unseen=Unseen(solid.unseen).turned(turn))
        for solid in part.solids
    ]


def pyramid(mesh: MeshBuilder, spec: Spec) -> None:
    # Only a bent hip is a spire's without being stretched.
    variant = spec.variant | Variant.SPIRE * (spec.bend != NO_BEND)
    for turn in range(4):
        _part(mesh, spec, "convex_roof", roofs.convex, turn, variant)
    close_off(mesh, spec)


def ridge_hip(mesh: MeshBuilder, spec: Spec) -> None:
    for turn in (0, 3):
        _part(mesh, spec, "convex_roof", roofs.convex, turn, spec.variant)
    for turn in (1, 3):
        _part(mesh, spec, "sloped_roof", roofs.sloped, turn, spec.variant | Variant.RIDGE)
    close_off(mesh, spec)

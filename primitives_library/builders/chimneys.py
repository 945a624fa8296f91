"""Chimney stacks. The centre of one lies on the roof's ridge or slope; a ridge runs along x."""

import numpy as np

from ...engine.looks.variants import Variant
from .mesh import MeshBuilder, corners_of
from .spec import Spec


def _stack(mesh: MeshBuilder, spec: Spec, along: float, across: float, top: float, pots: int) -> None:
    def block(grow: float, low: float, high: float, material: str = "chimney") -> None:
        mesh.box((-along - grow, along + grow), (-across - grow, across + grow), (low, high), material)

    foot = -max(spec.half[2], 1.6 * along)
    is_shaft = Variant.JOINS_UP in spec.variant  # under another length of the stack
    if Variant.JOINS_DOWN in spec.variant:
        foot = -spec.half[2]
    if is_shaft:
        top = spec.half[2]
    block(0, foot, top)
    mesh.collide(corners_of((-along, along), (-across, across), (foot, top)))
    if not spec.style.detailed:
        return
    if Variant.JOINS_DOWN not in spec.variant:
        block(0.07, foot - 0.002, 0.4 * top)
    if is_shaft:
        return
    block(0.05, top - 0.3, top - 0.16)
    block(0.1, top - 0.16, top + 0.01, "plinth")
    for y in np.linspace(-across, across, 2 * pots + 1)[1::2]:
        if spec.style.surround:
            mesh.lathe(0, y, [(0.16, top), (0.12, top + 0.4), (0.15, top + 0.46)], 8, "chimney_pot")
        else:
            mesh.lathe(0, y, [(0.11, top), (0.11, top + 0.45)], 8, "metal")


def chimney(mesh: MeshBuilder, spec: Spec) -> None:
    _stack(mesh, spec, 0.33, 0.48, 1.55, 2)


def great_chimney(mesh: MeshBuilder, spec: Spec) -> None:
    _stack(mesh, spec, 0.55, 0.8, 2.6, 3)

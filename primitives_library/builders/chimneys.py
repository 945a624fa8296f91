"""Chimney stacks. The centre of one lies on the roof's ridge or slope; a ridge runs along x."""

import numpy as np

from .mesh import MeshBuilder, corners_of
from .spec import Spec

# Half their sizes in plan.
_USUAL, _GREAT = (0.33, 0.48), (0.55, 0.8)


def _hood(mesh: MeshBuilder, along: float, across: float, top: float) -> None:
    """A little roof on two cheeks, which a rendered stack has in place of pots."""
    eaves, reach = top + 0.24, across + 0.1
    for side in (-1, 1):
        mesh.box(
            (0.03 - along, along - 0.03), (side * (across - 0.15), side * (across - 0.03)), (top, eaves), "chimney"
        )
    mesh.plate([(-reach, eaves), (reach, eaves), (0, eaves + 0.5 * reach)], (-along - 0.08, along + 0.08), "plinth")


def _stack(mesh: MeshBuilder, spec: Spec, along: float, across: float, top: float, pots: int) -> None:
    def block(grow: float, low: float, high: float, material: str = "chimney") -> None:
        mesh.box((-along - grow, along + grow), (-across - grow, across + grow), (low, high), material)

    foot = -max(spec.half[2], 1.6 * along)
    block(0, foot, top)
    mesh.collide(corners_of((-along, along), (-across, across), (foot, top)))
    if not spec.style.detailed:
        return
    if spec.style.material("chimney").family in ("plaster", "adobe"):
        block(0.05, top - 0.1, top + 0.01)
        _hood(mesh, along, across, top)
        return
    block(0.07, foot - 0.002, 0.4 * top)
    if spec.style.material_name("chimney") == "rubble":  # it is too rough for corbels
        pots -= 1
    else:
        block(0.05, top - 0.3, top - 0.16)
    block(0.1, top - 0.16, top + 0.01, "plinth")
    for y in np.linspace(-across, across, 2 * pots + 1)[1::2]:
        if spec.style.surround:
            mesh.lathe(0, y, [(0.16, top), (0.12, top + 0.4), (0.15, top + 0.46)], 8, "chimney_pot")
        else:
            mesh.lathe(0, y, [(0.11, top), (0.11, top + 0.45)], 8, "metal")


def chimney(mesh: MeshBuilder, spec: Spec) -> None:
    _stack(mesh, spec, *_USUAL, 1.55, 2)


def great_chimney(mesh: MeshBuilder, spec: Spec) -> None:
    _stack(mesh, spec, *_GREAT, 2.6, 3)


def _flue(mesh: MeshBuilder, spec: Spec, along: float, across: float) -> None:
    box = (0.01 - along, along - 0.01), (0.01 - across, across - 0.01), (-spec.half[2], spec.half[2])
    mesh.box(*box, "chimney")
    mesh.collide(corners_of(*box))


def flue(mesh: MeshBuilder, spec: Spec) -> None:
    _flue(mesh, spec, *_USUAL)


def great_flue(mesh: MeshBuilder, spec: Spec) -> None:
    _flue(mesh, spec, *_GREAT)

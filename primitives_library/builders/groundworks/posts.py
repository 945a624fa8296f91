"""Stilts on sloping land, and the frames between them."""

from itertools import pairwise

import numpy as np

from ..mesh import MeshBuilder, corners_of
from ..spec import Spec
from .plinths import drops_of, masonry_of

_BEAM, _TIER = 0.3, 3.2


def framing_of(spec: Spec) -> str:
    return "metal" if spec.style.column in ("steel", "strut") else "timber"


def post(mesh: MeshBuilder, spec: Spec) -> None:
    """On a block of masonry that rises just clear of the land."""
    (depth, clear), half = drops_of(spec), 0.12
    mesh.box((-half, half), (-half, half), (-depth, -0.002), framing_of(spec))
    mesh.collide(corners_of((-half, half), (-half, half), (-depth, 0)))
    if spec.style.detailed and clear > 0.5:
        mesh.lathe(0, 0, [(0.46, -depth - 0.002), (0.32, 0.15 - clear)], 4, masonry_of(spec))


def bracing(mesh: MeshBuilder, spec: Spec) -> None:
    """A beam under the floor, and a cross in each tier that is clear of the land."""
    clear, length, material = drops_of(spec)[1], spec.half[1], framing_of(spec)
    mesh.bar((0, -length, -_BEAM / 2), (0, length, -_BEAM / 2 - 0.003), spec.face + 0.01, _BEAM / 2 - 0.004, material)
    mesh.collide(corners_of((-spec.face, spec.face), (-length, length), (-_BEAM, 0)))
    if not spec.style.detailed or clear < 1.3:
        return
    levels = np.linspace(-_BEAM, 0.2 - clear, int(clear // _TIER) + 2)
    stout = 0.025 if material == "metal" else 0.045
    for high, low in pairwise(levels):
        for side in (-1, 1):
            mesh.bar(
                (side * stout, -side * length, high - 0.1), (side * stout, side * length, low), stout, 0.075, material
            )
        if low > levels[-1]:
            mesh.bar((0, -length, low), (0, length, low), 0.1, 0.08, material)

"""The underside of a wall that overhangs."""

import numpy as np

from .mesh import MeshBuilder


def soffit(mesh: MeshBuilder) -> None:
    """It closes the overhang where there is no floor, on joists or corbels."""
    spec = mesh.spec
    (face, length, height), back, under = spec.half, -spec.bend.overhang, -spec.half[2] - spec.size.slab / 2 - 0.01
    # Each end stops a hair short, and lies at its own level, so that two which cross at a corner share no plane.
    ends = ((0.002 - length - face, under), (length + face - 0.002, under - 0.003))
    mesh.loft(
        [
            np.array([(back, y, z), (face + 0.02, y, z), (face + 0.02, y, 0.02 - height), (back, y, 0.02 - height)])
            for y, z in ends
        ],
        "trim",
    )
    depth = 0.16 if spec.style.framed else 0.42
    for y in np.linspace(-length, length, 2 * max(round(length / 0.35), 1) + 1)[1::2] if spec.style.detailed else ():
        outline = ((back, 0), (face - 0.02, 0), (face - 0.02, -0.14), (back + face, -depth), (back, -depth))
        mesh.loft([np.array([(x, y + side, under + z) for x, z in outline]) for side in (-0.07, 0.07)], "trim")

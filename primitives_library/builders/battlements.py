"""A parapet with merlons, on corbels. +x is outdoors."""

import numpy as np

from .masonry import course, post
from .mesh import MeshBuilder
from .spec import Spec

# From the foot up, each tier's width below and above and its height, as shares of a plain merlon's, and its material.
_MERLONS = {
    "square": ((1, 1, 1, "wall"), (1.1, 1.1, 0.1, "trim")),
    "moulded": ((1, 1, 0.85, "wall"), (1.2, 1.2, 0.1, "trim"), (1.2, 0.5, 0.25, "trim")),
    "pointed": ((1, 1, 0.75, "wall"), (1.18, 0.08, 0.6, "trim")),
    "stepped": ((1.35, 1.35, 0.33, "wall"), (0.92, 0.92, 0.33, "wall"), (0.5, 0.5, 0.33, "wall"),
        (0.5, 0.06, 0.3, "trim")),
    "tiled": ((1, 1, 0.85, "wall"), (1.45, 0.3, 0.3, "roof")),
    "battered": ((1.3, 0.75, 0.9, "wall"), (0.8, 0.8, 0.08, "trim")),
}  # fmt: skip


def battlements(mesh: MeshBuilder, spec: Spec) -> None:
    face, length, height = spec.half
    half, tall = face + min(0.13, length / 4), min(0.8, 0.8 * height)
    level = spec.floor + min(0.9, 1.4 * height)
    course(mesh, (-height, level), "wall", half)
    count, tiers = max(1, round(length / (1.7 * half))), _MERLONS[spec.style.merlons]
    # Only what is above the first tier may stand out from the parapet's face.
    deepest = max(tiers[0][0], 1)
    for below, above, share, material in tiers:
        z = level, (level := level + share * tall)
        for y in (-length, length):
            post(mesh, y, half * below / deepest, z, material, half * above / deepest)
        for y in np.linspace(-length, length, count + 1)[1:-1]:
            middle, depth = (half - 0.05) / 2, (half + 0.05) / 2 / deepest
            plan = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * [depth, half]
            rings = [plan * width + (middle, y) for width in (below, above)]
            mesh.loft([np.column_stack([ring, np.full(4, at)]) for ring, at in zip(rings, z, strict=True)], material)
    corbel = [(face - 0.05, -0.36), (face + 0.035, -0.36), (half - 0.015, -0.18), (half - 0.015, 0), (face - 0.05, 0)]
    for y in np.linspace(-length, length, 4 * count + 1)[1::2] if spec.style.detailed else ():
        mesh.loft([np.array([(x, y + side, z - height) for x, z in corbel]) for side in (-0.08, 0.08)], "trim")

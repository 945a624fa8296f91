"""What closes the corner of a square storey, where a round one stands on it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...engine.shaping.roofs import skin_of
from .mesh import MeshBuilder

_TILES = 0.07


def shoulder(wall: MeshBuilder) -> MeshBuilder:
    """Between a bent wall and the grid line that it left, up to the roof next door. It is in the bent frame already."""
    spec, bend = wall.spec, wall.spec.bend
    mesh = MeshBuilder(replace(spec, size=spec.size._replace(width=2 * bend.quad[-1][1]) if bend.quad else spec.size))
    length, foot, outward = mesh.spec.half[1], -spec.half[2], np.sign(max(bend.corners, key=lambda c: abs(c[0]))[2])
    crossings = [distance / y for _, y, z, distance in bend.creases() if not z and abs(y) > 1e-6]
    places, heights = np.transpose(bend.shoulder)
    ys, by_a_roof = (
        np.unique(np.clip([*places, *crossings], places[0], places[-1]).round(3)),
        heights.max() > foot + 0.01,
    )
    # A roof next door ends on the grid line. Elsewhere the wall beneath has to be covered too.
    edge = np.column_stack([0 * ys + outward * (spec.face + 0.01) * (not by_a_roof), ys, 0 * ys])
    edge[np.abs(ys) > length - 0.01, 1] *= 1 + (spec.face + 0.008) / length * (not by_a_roof)
    edge[:, 0] += 0.001 * ys / length * (not by_a_roof)
    rim = bend.rounded(np.column_stack([0 * ys, ys, 0 * ys]))
    slope = np.ptp(heights) / np.ptp(places)
    tops = np.interp(ys, places, heights) + (skin_of(spec.size, slope) if by_a_roof else spec.size.slab / 2 + 0.006)
    tops = tops + 0.001 * ys / length  # askew by a hair, so that two which cross at the corner share no plane
    for near, far in pairwise(range(len(ys))):
        if np.abs(rim[[near, far], 0]).max() < 0.02:
            continue
        plan, top = np.array([edge[near], edge[far], rim[far], rim[near]])[:, :2], tops[[near, far, far, near]]
        low, middle, high = (
            np.column_stack([plan, z + 0 * top]) for z in (foot - 0.01 + plan[:, 1] / length / 1000, top - _TILES, top)
        )
        mesh.loft([low, middle], "wall" if by_a_roof else "trim")
        mesh.loft([middle, high], "roof" if by_a_roof else "deck")
        mesh.collide(np.vstack([low, high]))
    return mesh

"""The dentils, corbels and brackets that carry a cornice or eaves."""

from collections.abc import Callable

import numpy as np

from .frames import spaced
from .mesh import MeshBuilder
from .unseen import Unseen

# For each kind of cornice: their spacing, and each tier's half width and outline, as (share of the reach, metres down).
_TIERS = {
    "dentils": (0.3, [(0.07, [(0, 0), (0.55, 0), (0.55, 0.11), (0, 0.11)])]),
    "corbels": (0.6, [(0.08, [(0, 0), (0.8, 0), (0.8, 0.1), (0, 0.28)])]),
    "brackets": (1.0, [(0.05, [(0, 0), (0.92, 0), (0.92, 0.1), (0.45, 0.17), (0.3, 0.36), (0, 0.44)])]),
    "beams": (0.75, [(0.06, [(0, 0.04), (1.9, 0.04), (1.9, 0.17), (0, 0.17)])]),
    "bracket sets": (
        1.5,
        [
            (0.3, [(0, 0), (0.62, 0), (0.62, 0.1), (0, 0.24)]),
            (0.07, [(0, 0.02), (0.8, 0.02), (0.8, 0.13), (0.24, 0.4), (0, 0.46)]),
        ],
    ),
}


def brackets(
    mesh: MeshBuilder,
    length: float,
    reach: float,
    soffit: Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]],
    material: str,
    clear: float = 0.0,
) -> None:
    """The style's, under a `soffit` that gives x and z at each distance from the wall's face.

    None hangs within `clear` of the middle.
    """
    pitch, tiers = _TIERS.get(mesh.spec.style.cornice, (1, []))
    pitch *= 1.5 if mesh.spec.style.spare else 1
    for half, outline in tiers:
        shares, drops = np.transpose(outline)
        x, z = soffit(shares * reach - 0.01)
        for y in (y for y in spaced(length, pitch) if not clear or abs(y) - half > clear):
            rings = [np.column_stack([x, np.full(len(x), y + side), z + 0.005 - drops]) for side in (-half, half)]
            with mesh.hiding(Unseen.UPSIDE if shares.max() < 1 else Unseen.NONE):
                mesh.loft(rings, material)

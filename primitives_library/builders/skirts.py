"""A tier's eaves: a short, hollow roof on brackets, which turns up where it turns a corner."""

from functools import partial
from itertools import pairwise

import numpy as np

from ..textures import unit_of
from .mesh import MeshBuilder
from .spec import Spec
from .uvs import along

_REACH, _TOP, _DROP, _THICKNESS, _CURL = 1.55, 0.62, 0.85, 0.11, 0.5  # metres


def _skirt(mesh: MeshBuilder, spec: Spec, corners: tuple[bool, bool]) -> None:
    """`corners` says whether it is mitred at -y, and at +y."""
    length, roofing, detailed = spec.half[1], spec.style.material("roof"), spec.style.detailed
    outs = np.linspace(0, 1, 5 if detailed else 2)
    shares = np.linspace(-1, 1, 7 if (detailed and any(corners)) or spec.bend.rim else 2)

    def point(share: float, out: float, lift: float) -> tuple[float, float, float]:
        mitred, x = corners[int(share > 0)], out * _REACH
        curl = _CURL * (mitred and not spec.is_curved) * abs(share) ** 3 * out**2
        return x, share * (length + x * mitred), _TOP - _DROP * out * (1.5 - 0.5 * out) + curl + lift

    def sweep(section: list[tuple[float, float]], material: str) -> None:
        def tiled(points: np.ndarray) -> np.ndarray:
            up = -points[:, 0] / _REACH * round(_REACH / unit_of(roofing)[1] + 0.5) * unit_of(roofing)[1]
            return np.column_stack([along(roofing, 0, points[:, 1], 2 * length), along(roofing, 1, up, 0)])

        rings = [[point(share, *each) for each in section] for share in shares.tolist()]
        mesh.loft(np.array(rings), material, tiled if material == "roof" else None)

    for inner, outer in pairwise(outs.tolist()):
        sweep([(inner, 0), (outer, 0), (outer, _THICKNESS), (inner, _THICKNESS - 0.03)], "roof")
    if not detailed:
        return
    sweep([(0.93, -0.09), (0.985, -0.09), (0.985, 0.02), (0.93, 0.02)], "trim")
    for y in np.linspace(-length, length, 9)[1::2].tolist():
        mesh.bar((0, y, _TOP - _DROP + 0.05), (0.92 * _REACH, y, _TOP - _DROP - 0.02), 0.045, 0.055, "trim")
    if corners[1] and not spec.is_curved:
        for inner, outer in pairwise(outs.tolist()):
            mesh.bar(point(1, inner, _THICKNESS), point(1, outer, _THICKNESS), 0.08, 0.08, "roof")


skirt, left_skirt, right_skirt, lone_skirt = (
    partial(_skirt, corners=(right, left)) for right in (False, True) for left in (False, True)
)

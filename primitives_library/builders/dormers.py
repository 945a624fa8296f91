"""A slope with a gabled dormer on it. The slope rises toward +x."""

import numpy as np

from . import roofs
from .mesh import MeshBuilder, Outline
from .slopes import is_soft, lift_of
from .spec import Spec


def dormer(mesh: MeshBuilder, spec: Spec) -> None:
    roofs.sloped(mesh, spec)
    mesh.turn, mesh.rise = 0, 0.0
    (run, length, rise), detailed = spec.half, spec.style.detailed
    slope, front = rise / run, -run + min(0.25 * run, 0.25 * run**2 / rise)
    lift = lift_of(spec, slope)
    sill = front * slope + lift
    height = float(np.clip(rise + lift - sill - 0.25, 1.15, 2.0 * spec.growth))
    width = min(0.43 * height, 0.62 * length)
    eave, ridge = sill + height - 0.75 * width, sill + height

    def back_to_the_slope(outline: Outline, start: float, material: str) -> None:
        """It runs level from `start` until it is under the tiles."""
        y, z = np.transpose(outline)
        end = ((z - lift / 2) / slope).clip(start + 0.02, max(run, start + 0.04))
        mesh.loft([np.column_stack([x, y, z]) for x in (np.full(len(y), start), end)], material)

    foot = sill - lift / 2
    back_to_the_slope([(-width, foot), (width, foot), (width, eave), (0, ridge), (-width, eave)], front, "wall")
    for material, low, high, past in (
        ("trim", -0.01, 0.08, 0.16),
        ("roof", 0.08, 0.38 if is_soft(spec) else 0.17, 0.2),
    )[not detailed :]:
        edge = np.array([(0, ridge), (width + past, eave - 0.75 * past)])
        for side in (-1, 1):
            section = np.vstack([edge + np.array([0, low * detailed]), edge[::-1] + np.array([0, high])])
            back_to_the_slope((section * [side, 1]).tolist(), front - past, material)

    # No hole is cut in the slope, so the window is dark behind.
    half, low, high = width - 0.17, sill + 0.16, eave + 0.03
    mesh.box((front - 0.015, front + 0.01), (-half, half), (low, high), "dark_glass")
    if not detailed:
        return
    for y, bar in ((-half, 0.05), (0, 0.022), (half, 0.05)):
        mesh.box((front - 0.05, front + 0.02), (y - bar, y + bar), (low, high), "joinery")
    for z, bar, out in ((low, 0.04, 0.1), ((low + high) / 2, 0.016, 0.035), (high, 0.045, 0.07)):
        reach = half + out * (bar > 0.02)
        mesh.box((front - out, front + 0.03), (-reach, reach), (z - bar, z + bar), "joinery")

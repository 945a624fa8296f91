"""A slope with a gabled dormer on it. The slope rises toward +x."""

import numpy as np

from . import roofs
from .dressing.sketch import Sketch
from .frames import rim
from .glazing_bars import glaze
from .masonry import Hole
from .mesh import MeshBuilder, Outline
from .slopes import is_soft, lift_of
from .spec import Spec


def _window(mesh: Sketch, hole: Hole) -> None:
    """No hole is cut in the slope, so it has curtains, and the dark of a room between them."""
    style, (half, low, high) = mesh.spec.style, hole[:3]
    mesh.box((-0.01, 0.01), (-half, half), (low, high), "dark_glass")
    if not style.detailed:
        return
    for side in (-1, 1):
        drape = [(1, low), (0.62, low), (0.72, 0.65 * low + 0.35 * high), (0.1, high), (1, high)]
        mesh.plate([(side * share * half, z) for share, z in drape], (-0.016, 0.005), "blind")
    # The style's bars stand proud toward +x.
    outward = mesh.at(-0.02, yaw=180)
    glaze(outward, hole._replace(panes=(2, 2)), style.glazing)
    rim(outward, hole, (-0.02, 0.09), (-0.03, 0.06), "trim")
    outward.box((-0.04, 0.11), (-half - 0.13, half + 0.13), (low - 0.07, low + 0.01), "trim")


def dormer(mesh: MeshBuilder, spec: Spec) -> None:
    roofs.sloped(mesh, spec)
    mesh.turn, mesh.rise = 0, 0.0
    (run, length, rise), detailed = spec.half, spec.style.detailed
    # An odd offset, so that its front is never flush with the edge of a course.
    slope, front = rise / run, 0.013 - run + min(0.25 * run, 0.25 * run**2 / rise)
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

    _window(Sketch(mesh, np.eye(3), np.array([front, 0, 0])), Hole(max(width - 0.2, 0.05), sill + 0.18, eave + 0.02))

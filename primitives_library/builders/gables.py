"""Walls whose top follows a roof."""

import numpy as np

from ...engine.looks.variants import Variant
from .mesh import MeshBuilder
from .roofs import lift_of, overhang_of
from .spec import Spec
from .timbers import timber


def _gable(mesh: MeshBuilder, spec: Spec, apex: float, coped: bool = True) -> None:
    """A triangle under a coping, which stands proud of the roof and hides its edge."""
    face, length, height = spec.half
    slope = 2 * height / (apex + length)
    mesh.plate([(-length, -height), (length, -height), (apex, height)], (-face, face), "wall")
    for foot in {-length, length} - {apex} if coped else ():
        thickness = (lift_of(spec, slope) + 0.13) / 2
        start, end = np.array([(0, foot, -height), (0, apex, height)]) + np.array([0, 0, thickness - 0.04])
        mesh.bar(start, end, face + 0.085, thickness, "trim")
        # The coping runs on past the wall to cover the eaves, inside the next one if there is another below.
        past = (overhang_of(spec, slope) + 0.07) * np.array([0, np.sign(foot), -slope])
        mesh.bar(start + past, start, face + 0.08, thickness - 0.008, "trim")
    if apex and (top := height - face * slope) > 0.02 - height:
        mesh.box((0.01 - face, face - 0.01), (length, length + face - 0.01), (0.01 - height, top), "wall")
    if spec.style.framed and spec.style.detailed:
        for y in (-length / 2, 0, length / 2, length - 0.06) if apex else (0,):
            timber(mesh, (y, -height), (y, (y + length) * slope - height), 2)
        if height > 1:
            timber(mesh, ((apex - length) / 2, 0), ((apex + length) / 2, 0), 1)


def right_angle_wall(mesh: MeshBuilder, spec: Spec) -> None:
    _gable(mesh, spec, spec.half[1], coped=Variant.ROOFED_OVER not in spec.variant)


def triangular_wall(mesh: MeshBuilder, spec: Spec) -> None:
    _gable(mesh, spec, 0)

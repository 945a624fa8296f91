"""Walls whose top follows a roof. Either face may be outdoors."""

from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from . import timbers
from .frames import spaced
from .mesh import MeshBuilder
from .slopes import is_coped, lift_of, overhang_of, reach_of
from .spec import Spec

_LINING = 0.008


def _steps(rise: float) -> np.ndarray:
    count = max(2, round(rise / 0.85))
    return np.array([((n + along) / count, (n + 1) / count) for n in range(count) for along in (0, 1)])


def _scrolls(_rise: float) -> np.ndarray:
    """A hollow sweep, a step, and a round shoulder."""
    angles = np.linspace(0, np.pi / 2, 5)
    sweep = np.column_stack([0.4 * np.sin(angles), 0.62 - 0.4 * np.cos(angles)])
    shoulder = np.column_stack([1 - 0.48 * np.cos(angles), 0.66 + 0.48 * np.sin(angles)])
    return np.vstack([sweep, (0.52, 0.62), shoulder])


# Each gives an outline over a slope, in shares of its run and rise.
_PARAPETS = {"stepped": _steps, "curved": _scrolls}


def _parapet(mesh: MeshBuilder, spec: Spec, foot: float, apex: float, lift: float) -> None:
    face, _, height = spec.half
    line = _PARAPETS[spec.style.verge](2 * height) * (apex - foot, 2 * height) + (foot, lift - height)
    mesh.plate([(foot, -height - 0.02), *line, (apex, height - 0.02)], (-face - 0.004, face + 0.004), "wall")
    for n, (start, end) in enumerate(pairwise(line)):
        if abs(end[0] - start[0]) > 1e-3:
            out = (end - start)[::-1] * (-1, 1) * np.sign(apex - foot) * 0.16 / np.linalg.norm(end - start)
            half = face + 0.08 + 0.002 * (n % 2)
            mesh.plate([start, end, end + out, start + out], (-half, half), "trim")


def _coping(mesh: MeshBuilder, spec: Spec, foot: float, apex: float, slope: float) -> None:
    """It stands proud of the roof, and hides its edge."""
    face, _, height = spec.half
    face *= spec.style.material("wall").relief != "curtain"
    thickness = (lift_of(spec, slope) + 0.16) / 2
    start, end = np.array([(0, foot, -height), (0, apex, height)]) + np.array([0, 0, thickness - 0.04])
    if spec.style.verge in _PARAPETS:
        _parapet(mesh, spec, foot, apex, 2 * thickness)
    else:
        mesh.bar(start, end, face + 0.085, thickness, "trim")
    # It runs on past the wall to cover the eaves, inside the next one if there is another below.
    soffit, reach = overhang_of(spec, slope), reach_of(spec, slope) + 0.1
    top, under = 2 * thickness - 0.048, -0.032 - soffit * slope
    toe = [(0, -0.032), (soffit, under), (reach, under), (reach, max(top - reach * slope, under + 0.05)), (0, top)]
    mesh.plate([(foot + np.sign(foot) * out, z - height) for out, z in toe], (-face - 0.08, face + 0.08), "trim")


def _logs(mesh: MeshBuilder, spec: Spec, apex: float, slope: float, indoors: int) -> None:
    (middles, radius), (_, length, height), mesh.smooth = timbers.log_courses(spec), spec.half, True
    for middle in middles:
        outer = timbers.log_section(spec, middle, radius)
        x, z = np.transpose([*outer, *((-x, z) for x, z in outer[::-1])])
        x = np.where(x * indoors > 0, 0, x)
        inset = (z + height) / slope + 0.004
        ends = (inset - length, np.full(len(z), length) if apex else length - inset)
        mesh.loft([np.column_stack([x, y, z]) for y in ends], "wall", lambda points: timbers.log_uvs(spec, points))


def _gable(mesh: MeshBuilder, spec: Spec, apex: float, is_free: bool = True) -> None:
    (face, length, height), style = spec.half, spec.style
    slope, relief = 2 * height / (apex + length), style.material("wall").relief
    has_logs = relief == "logs" and style.detailed
    half = 0.01 if relief == "curtain" else max(face - timbers.LOG_DEPTH, 0.06) if has_logs else face
    indoors = (Variant.ROOM_AHEAD in spec.variant) - (Variant.ROOM_BEHIND in spec.variant)
    indoors *= style.lined and style.detailed and relief != "curtain"
    outline = [(-length, -height), (length, -height), (apex, height)]
    mesh.plate(outline, (-half + _LINING * (indoors < 0), half - _LINING * (indoors > 0)), "wall")
    if indoors:
        mesh.plate(
            outline, (indoors * (half - _LINING), indoors * half), "bare" if "bare" in style.behind else "lining"
        )
    for foot in {-length, length} - {apex} if is_free and is_coped(spec) else ():
        _coping(mesh, spec, foot, apex, slope)
    if apex and half > 0.02 and (top := height - face * slope) > 0.02 - height:
        mesh.box((0.01 - half, half - 0.01), (length, length + face - 0.01), (0.01 - height, top), "wall")
    if has_logs:
        _logs(mesh, spec, apex, slope, indoors)
    elif relief == "curtain":
        for y in spaced(length, 1.0):
            top = min(y + length, np.inf if apex else length - y) * slope - height
            mesh.box((-0.05, 0.05), (y - 0.025, y + 0.025), (-height, top), "trim")
    elif style.framed and style.detailed:
        for y in (-length / 3, length / 3, length - 0.07) if apex else (0,):
            timbers.timber(mesh, (y, -height), (y, (y + length - 0.07) * slope - height), 2)
        if height > 0.7:
            timbers.timber(mesh, ((apex - length) / 2 + 0.07 / slope, 0), ((apex + length) / 2, 0), 1)
        if apex and style.framing != "railed":
            bow = 0.16 * (style.framing == "curved")
            timbers.timber(mesh, (length / 3, 0.05 - height), (length - 0.09, -0.05), 0, bow)


def right_angle_wall(mesh: MeshBuilder, spec: Spec) -> None:
    _gable(mesh, spec, spec.half[1], Variant.ROOFED_OVER not in spec.variant)


def triangular_wall(mesh: MeshBuilder, spec: Spec) -> None:
    _gable(mesh, spec, 0)

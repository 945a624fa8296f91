"""A ragged hole through a wall or a slope, broken out in steps as its courses would give way."""

from collections.abc import Iterator
from random import Random

import numpy as np

from ...engine.looks.variants import Variant
from ..marks.splitting import split
from . import roofs, walls
from .mesh import MeshBuilder, Solid, corners_of
from .spec import Spec

# From the lowest course up: how far the hole reaches to the right and to the left, as shares of half the piece.
_IN_A_WALL = ((0.3, 0.42), (0.55, 0.5), (0.47, 0.68), (0.7, 0.58), (0.6, 0.66), (0.42, 0.4), (0.3, 0.12))
_IN_A_ROOF = ((0.2, 0.35), (0.5, 0.45), (0.42, 0.62), (0.58, 0.4), (0.25, 0.2))
_SILL, _HEAD = 0.12, 0.8  # of a storey
_FAR = 10.0  # metres


def _about_a_hole(solid: Solid, axis: int, lines: np.ndarray, spans: np.ndarray, luck: Random) -> Iterator[Solid]:
    """Between each two `lines` along an axis, what lies in a span of y is gone."""
    # No two solids are cut in one plane, or their cut faces would flicker.
    slip = luck.uniform(-0.02, 0.02)
    lines, spans = lines + slip, spans + slip
    low, high = solid.points.min(axis=0), solid.points.max(axis=0)
    if not (
        (lines[:-1] < high[axis]) & (low[axis] < lines[1:]) & (spans[:, 0] < high[1]) & (low[1] < spans[:, 1])
    ).any():
        yield solid
        return
    normal = (float(axis == 0), 0.0, float(axis == 2))
    under, rest = split(solid, (*normal, lines[0]))
    parts = [under]
    for line, (right, left) in zip(lines[1:].tolist(), spans.tolist(), strict=True):
        course, rest = split(rest, (*normal, line)) if rest else (None, None)
        if course:
            parts += [split(course, (0, 1, 0, right))[0], split(course, (0, 1, 0, left))[1]]
    yield from filter(None, [*parts, rest])


def _pierce(mesh: MeshBuilder, axis: int, lines: np.ndarray, spans: np.ndarray) -> None:
    luck = Random(0)
    mesh.solids = [part for solid in mesh.solids for part in _about_a_hole(solid, axis, lines, spans, luck)]


def wall(mesh: MeshBuilder, spec: Spec) -> None:
    """Holes side by side are one."""
    walls.storey(mesh, spec)
    (_, length, height), face = spec.half, spec.face
    lines = np.linspace(2 * _SILL - 1, 2 * _HEAD - 1, len(_IN_A_WALL) + 1) * height
    spans = np.multiply(_IN_A_WALL, [-length, length])
    for end, flag in enumerate((Variant.JOINS_RIGHT, Variant.JOINS_LEFT)):
        if flag in spec.variant:
            spans[1:-1, end] = _FAR * (2 * end - 1)
    _pierce(mesh, 2, lines, spans)
    right, left = np.median(spans, axis=0).clip(-length, length)
    rim = [((-length, length), z) for z in ((-height, lines[0]), (lines[-2], height))]
    rim += [(y, (lines[0], lines[-2])) for y in ((-length, right), (left, length)) if y[0] < y[1]]
    mesh.hulls = []
    mesh.collide(*(corners_of((-face, face), y, z) for y, z in rim))


def roof(mesh: MeshBuilder, spec: Spec) -> None:
    """Its rafters show."""
    roofs.sloped(mesh, spec)
    run, length, rise = spec.half
    _pierce(mesh, 0, np.linspace(-0.55, 0.55, len(_IN_A_ROOF) + 1) * run, np.multiply(_IN_A_ROOF, [-length, length]))
    for y in (-0.22 * length, 0.24 * length):
        mesh.bar((-0.7 * run, y, -0.7 * rise), (0.7 * run, y, 0.7 * rise), 0.05, 0.07, "old_timber")

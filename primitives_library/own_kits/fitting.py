"""Stretching an outside mesh to a piece class. All in metres and Blender's frame."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...engine.catalogue import CLASS_INDEX, HALF_EXTENTS, IS_ROOF, IS_SLAB, IS_STAIR, turned
from ...engine.errors import MansardError
from ...engine.own_kits.entries import Entry
from ...engine.soundness.surfaces import triangles

Corners = np.ndarray  # (triangles, 3, 3)

_CELL = 4.0
_THIN = 0.2
_OVERHANG = 0.16  # cells that a mesh may reach past its place on the grid


class Fit(NamedTuple):
    matrix: np.ndarray  # (4, 4)
    misfit: float  # the mean distance between the fitted mesh and the class's surface, plus a charge for stretching


def _samples(corners: Corners, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points spread by area, and their normals."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas, rng = np.linalg.norm(normals, axis=1), np.random.default_rng(0)
    if not 0 < areas.sum() < np.inf:
        raise MansardError("it has no faces")
    which = rng.choice(len(corners), count, p=areas / areas.sum())
    return np.einsum("ni,nij->nj", rng.dirichlet([1, 1, 1], count), corners[which]), normals[which] / areas[which, None]


@cache
def _class_samples(index: int) -> tuple[np.ndarray, np.ndarray]:
    return _samples(np.array(list(triangles(index, 0))) * [0.01, -0.01, 0.01], 200)


def _fit(
    corners: Corners, points: np.ndarray, normals: np.ndarray, index: int, cell: float, turn: int, fit: str
) -> Fit:
    corners, points, normals = (turned(values, turn) for values in (corners, points, normals))
    halves = HALF_EXTENTS[index] / 100
    ends = np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])
    if fit == "grid":
        snapped = np.rint(ends / (cell / 2)) * (cell / 2)
        on_grid = (np.abs(snapped - ends) < _OVERHANG * cell).all(axis=0) & (snapped[1] > snapped[0])
        ends = np.where(on_grid, snapped, ends)
    size, centre = np.maximum(ends[1] - ends[0], 1e-6 * cell), ends.mean(axis=0)
    thin = (halves <= _THIN) & ~IS_SLAB[index]
    scale = np.where(thin | (fit == "scale"), _CELL / cell, 2 * halves / size)
    for axis in np.flatnonzero(thin):
        # Shutters and sills stick out, and should not push a wall off its line.
        faces = points[np.abs(normals[:, axis]) > 0.7, axis]
        centre[axis] = np.percentile(faces, [20, 80]).mean() if len(faces) else centre[axis]

    surface, surface_normals = _class_samples(index)
    own = (points - centre) * scale
    if IS_ROOF[index] or IS_STAIR[index]:
        own = own[normals[:, 2] > 0.3] if (normals[:, 2] > 0.3).any() else own
    elif (along := np.abs(normals @ surface_normals[0]) > 0.5).any():
        own = own[along]
    distances = np.linalg.norm(own[:, None] - surface, axis=2)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = scale[:, None] * turned(np.eye(3), turn).T, -centre * scale
    # Stairs come in any width.
    stretch = np.abs(np.log(scale * cell / _CELL)) @ ((halves > _THIN) * [1, 0.1 if IS_STAIR[index] else 1, 1])
    # Where both ways round fit alike, the side that is away from the pivot is the outside.
    inside_out = 0.05 * (halves[0] <= _THIN and centre[0] < -0.1 * cell) + 0.002 * turn
    return Fit(
        matrix, float((distances.min(axis=0).mean() + distances.min(axis=1).mean()) / 2 + inside_out + stretch / 2)
    )


def fit_to_class(corners: Corners, entry: Entry, cell: float) -> Fit:
    points, normals = _samples(corners, 1200)
    turns = range(4) if entry.turn is None else [entry.turn]
    fits = (_fit(corners, points, normals, CLASS_INDEX[entry.piece_class], cell, turn, entry.fit) for turn in turns)
    return min(fits, key=lambda fit: fit.misfit)

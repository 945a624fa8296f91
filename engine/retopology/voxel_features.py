"""What each occupied voxel knows of the surface around it: its normal, and how like a crease or a corner it is.

Each facet's plane gives a quadric. Spread along the surface and summed, quadrics have rank 1 on a flat, 2 on a crease
and 3 at a corner, and their minimum is the corner itself, even where a remesher or a scanner has rounded it off.
No feature changes when the surface is turned.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple

import numpy as np

from ..steps import finish
from .grid import SIDE
from .shapes import Cloud, length, sums, unit
from .surface import Facets, Surface

# Rounds of spreading: with every facet, and with those on flats alone, which ignores rounded edges.
_ROUNDS, _FLAT_ROUNDS = (1, 3, 8), (4, 10)
# A firm and a slack pull toward the voxel. The slack one finds shallow corners, and also noise.
_PULLS = (0.03, 0.002)
_SCALES = len(_ROUNDS) + len(_FLAT_ROUNDS)
_ROW, _COLUMN = [0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]
# In voxels.
_LONGEST_SHIFT, _LOPSIDED = 5.0, 0.7

FEATURES = 12 * _SCALES + 2
SHIFTS = len(_PULLS) * _SCALES


class Voxels(NamedTuple):
    points: np.ndarray
    normals: np.ndarray
    features: np.ndarray
    shifts: np.ndarray  # (voxels, SHIFTS, 3), to the corner that each scale sees
    on_border: np.ndarray
    facet_creases: np.ndarray  # for each facet of the surface, from 0 on a flat to 1


def _moments(facets: Facets, keys: np.ndarray) -> np.ndarray:
    points, normals = facets.points - SIDE / 2, facets.normals
    depths = (points * normals).sum(axis=1, keepdims=True)
    rows = np.hstack(
        [np.ones_like(depths), points, normals, normals[:, _ROW] * normals[:, _COLUMN], normals * depths, depths**2]
    )
    return sums(np.searchsorted(keys, facets.keys), rows * facets.weights[:, None], len(keys)).astype(np.float32)


def _spread(moments: np.ndarray, neighbours: np.ndarray, rounds: tuple[int, ...]) -> Iterator[np.ndarray]:
    """Channels first, after each number of rounds."""
    for done in range(1, rounds[-1] + 1):
        for axis in range(3):
            total = moments.take(neighbours[axis], axis=0)
            total += moments.take(neighbours[axis + 3], axis=0)
            total += moments
            moments = total
        if done in rounds:
            yield np.ascontiguousarray(moments.T) / moments[:, 0]


def _times(matrix: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """A symmetric matrix is its six distinct entries."""
    return matrix[[0, 3, 4]] * vector[0] + matrix[[3, 1, 5]] * vector[1] + matrix[[4, 5, 2]] * vector[2]


def _adjugate(matrix: np.ndarray, pull: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """With the determinant, after adding `pull` to the diagonal."""
    (xx, yy, zz), (xy, xz, yz) = matrix[:3] + pull, matrix[3:]
    adjugate = np.stack(
        [
            yy * zz - yz * yz,
            xx * zz - xz * xz,
            xx * yy - xy * xy,
            xz * yz - xy * zz,
            xy * yz - xz * yy,
            xy * xz - xx * yz,
        ]
    )
    return adjugate, xx * adjugate[0] + xy * adjugate[3] + xz * adjugate[4]


def _loudness(value: np.ndarray, floor: float) -> np.ndarray:
    return np.log1p(np.maximum(value, 0) / floor) / 4


def _describe(means: np.ndarray, points: np.ndarray, normals: np.ndarray) -> tuple[list[np.ndarray], list[np.ndarray]]:
    drift, mean_normal, quadric, linear = means[1:4] - points, means[4:7], means[7:13], means[13:16]
    adjugate, corner = _adjugate(quadric)
    crease = adjugate[:3].sum(axis=0)
    slope = linear - _times(quadric, points)
    error = means[16] - (points * (linear + slope)).sum(axis=0)
    features = [
        _loudness(crease, 1e-3),
        _loudness(corner, 1e-5),
        _loudness(corner / (crease + 1e-3), 1e-3),
        2 - 2 * (mean_normal**2).sum(axis=0),
        _loudness(error, 0.01),
        (drift * normals).sum(axis=0),
        np.sqrt((drift**2).sum(axis=0)),
    ]
    shifts = []
    for pull in _PULLS:
        adjugate, determinant = _adjugate(quadric, pull)
        shift = _times(adjugate, slope) / determinant
        size = np.sqrt((shift**2).sum(axis=0))
        shifts.append(shift * np.minimum(1, _LONGEST_SHIFT / (size + 1e-6)))
        features += [np.log1p(size), _loudness(error - (shift * slope).sum(axis=0), 0.01)]
    return [*features, (shifts[-1] * normals).sum(axis=0)], shifts


def find_border(surface: Surface) -> Cloud:
    """For a point cloud: the rim is where the surface around lies all to one side, and no crease explains it."""
    moments = _moments(surface.facets._replace(weights=np.ones_like(surface.facets.weights)), surface.keys)
    points = moments[:, 1:4] / moments[:, :1]
    (means,) = _spread(moments, surface.neighbours(), (8,))
    adjugate, determinant = _adjugate(means[7:13], _PULLS[0])
    outward = (_PULLS[0] * _times(adjugate, points.T - means[1:4]) / determinant).T
    return Cloud(points + SIDE / 2, unit(outward)).only(length(outward) > _LOPSIDED)


def describing(surface: Surface) -> Generator[None, None, Voxels]:
    neighbours, rim = surface.neighbours(), _moments(surface.border, surface.keys)
    moments = _moments(surface.facets, surface.keys) + rim
    points, normals = moments[:, 1:4] / moments[:, :1], unit(moments[:, 4:7])
    yield
    scales = list(_spread(moments, neighbours, _ROUNDS))
    yield
    own_crease = _adjugate(moments[:, 7:13].T / moments[:, 0])[0][:3].sum(axis=0)
    near_crease = _adjugate(scales[0][7:13])[0][:3].sum(axis=0)
    flatness = 1 / (1 + 100 * near_crease.clip(0) + 100 * own_crease.clip(0)) ** 2
    for means in _spread(moments * flatness[:, None] + rim / 10, neighbours, _FLAT_ROUNDS):
        scales.append(means)
        yield

    across = np.ascontiguousarray(points.T), np.ascontiguousarray(normals.T)
    described = []
    for means in scales:
        yield
        described.append(_describe(means, *across))
    features, shifts = zip(*described, strict=True)
    yield
    on_border = rim[:, 0] > 0
    for _ in range(2):
        on_border = on_border | on_border[neighbours].any(axis=0)
    columns = [column for scale in features for column in scale] + [_loudness(own_crease, 1e-3), on_border]
    return Voxels(
        points + SIDE / 2,
        normals,
        np.array(columns, np.float32).T,
        np.concatenate(shifts).transpose(2, 0, 1),
        on_border,
        np.sqrt(4 * near_crease.clip(0, 0.25))[np.searchsorted(surface.keys, surface.facets.keys)],
    )


def describe(surface: Surface) -> Voxels:
    return finish(describing(surface))

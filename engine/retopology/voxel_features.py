"""What each vertex knows of the surface around it: its normal, and how like a crease or a corner it is.

Each sample's plane gives a quadric. Spread along the surface and summed, quadrics have rank 1 on a flat, 2 on a crease
and 3 at a corner. No feature changes when the surface is turned.
"""

import numpy as np

from . import quadrics
from .draft import Draft
from .shapes import length

_SCALES = 5
# A firm and a slack pull toward the vertex. The slack one finds shallow corners, and also noise.
_PULLS = (0.03, 0.002)
# Lengths are in voxels, of which a vertex's edges are about this many.
_EDGE = 6.0

FEATURES = 12 * _SCALES + 2


def _loudness(value: np.ndarray, floor: float) -> np.ndarray:
    return np.log1p(np.maximum(value, 0) / floor) / 4


def _describe(means: np.ndarray, points: np.ndarray, normals: np.ndarray, scales: np.ndarray) -> list[np.ndarray]:
    quadric, drift, mean_normal = means[:10], (means[10:13] - points) * scales, means[13:16]
    adjugate, corner = quadrics.adjugate(quadric)
    crease = adjugate[:3].sum(axis=0)
    slope = (quadric[6:9] - quadrics.times(quadric, points)) * scales
    error = quadrics.values(quadric, points) * scales**2
    features = [
        _loudness(crease, 1e-3),
        _loudness(corner, 1e-5),
        _loudness(corner / (crease + 1e-3), 1e-3),
        2 - 2 * (mean_normal**2).sum(axis=0),
        _loudness(error, 0.01),
        (drift * normals).sum(axis=0),
        length(drift.T),
    ]
    for pull in _PULLS:
        shift = quadrics.solved(quadric, slope, pull)
        features += [np.log1p(length(shift.T)), _loudness(error - (shift * slope).sum(axis=0), 0.01)]
    return [*features, (shift * normals).sum(axis=0)]


def describe(draft: Draft) -> np.ndarray:
    """(vertices, FEATURES)."""
    mesh, count, (points, normals) = (
        draft.mesh,
        len(draft.mesh.vertices),
        (each.astype(float) for each in draft.samples),
    )
    rows = np.vstack([quadrics.of_planes(points, normals), points.T, normals.T, np.ones(len(points))])
    by_face = quadrics.summed(draft.owners, rows * draft.areas, len(mesh.triangles))
    starts, ends = mesh.half_edges()
    spans = length(mesh.vertices[starts] - mesh.vertices[ends])
    scales = _EDGE * np.bincount(starts, minlength=count) / (np.bincount(starts, spans, count) + 1e-9)
    columns: list[np.ndarray] = []
    for scale in range(_SCALES):
        moments = quadrics.summed(starts, np.repeat(by_face, 3, axis=1), count)
        means = moments[:16] / (moments[16] + 1e-30)
        if not scale:
            facing = means[13:16] / (length(means[13:16].T) + 1e-9)
        columns += _describe(means, mesh.vertices.T, facing, scales)
        by_face = moments[:, mesh.triangles.T].sum(axis=1)
    on_rim = np.bincount(starts, mesh.opposites() < 0, count) > 0
    return np.array([*columns, columns[0], on_rim], np.float32).T.clip(-4, 4)

"""Many patches, part woven: the triangles that could be added at each one's gate, and the geometry of each.

What is left of a patch is polygons of consecutive corners. A *gate* is the edge from the last corner of one of them,
the fan's centre, to its first. The weaver picks the corner between them that makes the next triangle.
"""

from typing import NamedTuple

import numpy as np

from .distance import Flat, barycentric
from .patches import CORNERS, FACES, Patches
from .shapes import area_vectors, dot, length, sides, unit

TRIANGLE_FEATURES, GATE_FEATURES = 46, 6

# The network reads a patch as this many voxels across, and a distance from the surface in this many usual errors.
_SPAN, _GAP = 60.0, 4.0
# Cosines. A triangle may not face further than this from its corners' normals, nor from its neighbours.
_FACING, _FOLDED = 0.3, -0.7
_FLATTEST = 0.002  # its height over its longest side
_PLACES = np.arange(CORNERS)


class Candidates(NamedTuple):
    """Row by row, for the patches that are not yet full."""

    gates: np.ndarray  # (rows, 2): the centre, and the last ring vertex
    gate_features: np.ndarray
    tips: np.ndarray  # (rows, FACES); -1 where the masks allow none
    features: np.ndarray  # (rows, FACES, TRIANGLE_FEATURES); zeros where there is nothing to choose


class Fronts:
    """The patches come largest first, so those with a gate left are always the first rows."""

    def __init__(self, patches: Patches, error: float) -> None:
        self.patches, self._gap, count = patches, np.float32(_GAP * error), len(patches.sizes)
        self.triangles, self.step = np.zeros((count, FACES, 3), int), 0
        self.stuck = np.zeros(count, bool)
        self._scales = _SPAN / (np.ptp(patches.points, axis=1).max(axis=1) + 1e-12)
        rows, last = np.arange(count), patches.sizes - 1
        # The gates in waiting, oldest first, and the current one.
        self._waiting, (self._oldest, self._newest) = np.zeros((count, FACES + 1, 2), int), np.zeros((2, count), int)
        self._gates = np.column_stack([last, 0 * last])
        # The normal of the face that is already across the edge between two corners, the lower first.
        self._beyond = np.zeros((count, CORNERS, CORNERS, 3), np.float32)
        self._beyond[:, _PLACES[:-1], _PLACES[1:]] = patches.beyond[:, :-1]
        self._beyond[rows, 0, last] = patches.beyond[rows, last]
        self._was_there = np.zeros((count, 1 << CORNERS), bool)
        self._was_there[rows[:, None], (1 << patches.old).sum(axis=2)] = True

    @property
    def places(self) -> np.ndarray:
        """(patches, CORNERS, 3): each patch on a grid of its own, from 0."""
        points = self.patches.points
        return (points - points.min(axis=1, keepdims=True)) * self._scales[:, None, None]

    def candidates(self) -> Candidates:
        patches, count = self.patches, int((self.patches.sizes - 2 > self.step).sum())
        gates = self._gates[:count]
        row, slot = np.nonzero(gates[:, 1:] + 1 + np.arange(FACES) < gates[:, :1])
        (centre, last), tip = gates[row].T, gates[row, 1] + 1 + slot
        triangles = np.column_stack([centre, last, tip])
        corners = patches.points[row[:, None], triangles]
        vectors, spans = area_vectors(corners), length(sides(corners))
        normals = unit(vectors)
        neighbours = self._beyond[row, [last, tip, last], [centre, centre, tip]]
        bends = np.where(neighbours.any(axis=2), dot(neighbours, normals), 1)
        facing = dot(normals, unit(patches.normals[row[:, None], triangles].sum(axis=1)))
        legal = (facing > _FACING) & (bends.min(axis=0) > _FOLDED)
        legal &= 2 * length(vectors) > _FLATTEST * spans.T.max(axis=0) ** 2
        # What stood there before is never masked for its shape, or a patch on a knife's edge could not be filled.
        legal |= self._was_there[row, 1 << centre | 1 << last | 1 << tip]
        legal &= ~patches.barred[row, last, tip] & ~patches.barred[row, tip, centre]

        tips, features = np.full((count, FACES), -1), np.zeros((count, FACES, TRIANGLE_FEATURES), np.float32)
        tips[row[legal], slot[legal]] = tip[legal]
        if len(some := np.flatnonzero(legal & (np.bincount(row, legal, count) > 1)[row])):
            features[row[some], slot[some]] = self._features(row[some], triangles[some], bends[:, some], facing[some])
        rows = np.arange(count)
        span = length(np.subtract(*patches.points[rows, gates.T])) * self._scales[:count]
        is_inner = self._beyond[rows, gates[:, 1], gates[:, 0]].any(axis=1)
        columns = np.log(span + 0.1) / 2, 0.3, 0.3, ~is_inner, is_inner, 1
        return Candidates(
            gates.copy(), np.stack(np.broadcast_arrays(*columns), axis=1).astype(np.float32), tips, features
        )

    def _fit_features(self, row: np.ndarray, flat: Flat) -> list[np.ndarray]:
        """From the samples that lie over each triangle: all of them, then those toward each new edge."""
        patches = self.patches
        x, y, heights = np.ascontiguousarray((flat.frames @ patches.samples[row]).swapaxes(0, 1))
        u, v, w = barycentric(x, y, *(part[:, None] for part in flat[1:]))
        agreements = (flat.normals[:, None] @ patches.sample_normals[row])[:, 0]
        over = (np.minimum(np.minimum(u, v), w) > -0.02) & (patches.sample_areas[row] > 0)
        heights = (heights / self._gap).clip(-8, 8) * over
        gaps, tilts = np.abs(heights), np.sqrt(np.maximum(1 - agreements, 0)) * over
        areas = patches.sample_areas[row] * over
        weights = np.stack([areas, areas * (1 - v) ** 4, areas * (1 - u) ** 4], axis=2)
        profiles = np.stack(
            [gaps * (2 - agreements), gaps, gaps * gaps / 4, tilts, tilts * tilts, heights, over], axis=1
        )
        totals = (profiles @ weights).transpose(1, 2, 0)  # (profile, where, triangle)
        means = totals[:-1] / (totals[-1] + 1e-20)
        covered = totals[-1, 0] / (flat.base * flat.apex_y / 2)
        peaks = gaps.max(axis=1)
        return [
            *np.sqrt(means[:5].reshape(15, -1).clip(0, 8)),
            *np.sqrt([peaks, peaks * np.minimum(covered, 1), means[0, 0] * np.minimum(covered, 2), tilts.max(axis=1)]),
            np.tanh(means[5, 0]),
            np.tanh(1 - covered),
            np.exp(-over.sum(axis=1, dtype=np.float32)),
        ]

    def _features(self, row: np.ndarray, triangles: np.ndarray, bends: np.ndarray, facing: np.ndarray) -> np.ndarray:
        """The columns' order is that of the model files."""
        patches, (centre, last, tip), scales = self.patches, triangles.T, self._scales[row]
        flat = Flat.of(patches.points[row[:, None], triangles])
        # Every corner of the patch, in the triangle's frame.
        x, y, z = (flat.frames[..., :3] @ patches.points[row].swapaxes(1, 2) + flat.frames[..., 3:]).transpose(1, 2, 0)
        own, left = (
            np.arange(len(row)),
            (_PLACES[:, None] > last) & (_PLACES[:, None] < centre) & (_PLACES[:, None] != tip),
        )
        angles = np.arctan2(flat.apex_y, [flat.apex_x, flat.base - flat.apex_x])
        tip_angles = np.pi - angles.sum(axis=0)
        # The corners next to the gate's ends: a tip that is one of them closes an edge.
        ears = np.array([centre - 1, last + 1])
        closes, reaches = ears == tip, np.hypot(y[ears, own], z[ears, own]) + 1e-12
        overshoots = angles - np.arctan2(reaches, [x[ears[0], own], flat.base - x[ears[1], own]])
        u, v, w = barycentric(x, y, *flat[1:])
        buried = left & (np.minimum(np.minimum(u, v), w) > -0.02)
        in_circle = left & (
            x * (x - flat.base) + y * y < w * (flat.apex_x * (flat.apex_x - flat.base) + flat.apex_y**2)
        )
        bends = np.sqrt(np.maximum(1 - bends, 0))
        columns = [
            *self._fit_features(row, flat),
            *np.log(np.hypot([flat.apex_x, flat.base - flat.apex_x], flat.apex_y) * scales + 0.1) / 2,
            np.log(flat.apex_y * scales + 0.1) / 2,
            *angles,
            tip_angles,
            np.log(np.maximum(tip_angles, 1e-3)) / 2,
            bends[0],
            *closes,
            *closes * bends[1:],
            *np.tanh(4 * overshoots),
            *y[ears, own] / reaches,
            1 - 0.1 * (centre - tip - 1),
            1 - 0.1 * (tip - last - 1),
            np.tanh((z * left).sum(axis=0) / (8 * self._gap)) / 4,
            facing,
            np.log1p((left & (y < 0)).sum(axis=0)),
            np.log1p(buried.sum(axis=0)),
            np.log1p(in_circle.sum(axis=0)),
            np.log(np.where(left, np.hypot(x - flat.apex_x, y - flat.apex_y) * scales, 99).min(axis=0) + 0.1) / 2,
        ]
        return np.array(columns, np.float32).T

    def advance(self, candidates: Candidates, slots: np.ndarray) -> None:
        """Add a triangle to each row. A fan goes on round its centre; when it ends, the oldest gate starts the next."""
        rows, (centre, last) = np.arange(len(slots)), candidates.gates.T
        tip = last + 1 + slots
        self.stuck[rows] |= (candidates.tips < 0).all(axis=1)
        self.triangles[rows, self.step :] = (triangles := np.column_stack([centre, last, tip]))[:, None]
        normals = unit(area_vectors(self.patches.points[rows[:, None], triangles]))
        self._beyond[rows, last, tip] = self._beyond[rows, tip, centre] = normals
        self._waiting[rows, self._newest[rows]] = np.column_stack([tip, last])
        self._newest[rows] += tip - last > 1
        ends = centre - tip == 1
        self._gates[rows] = np.where(ends[:, None], self._waiting[rows, self._oldest[rows]], triangles[:, ::2])
        self._oldest[rows] += ends
        self.step += 1

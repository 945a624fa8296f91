"""The triangles that could be woven at a gate, and the geometry of each, for the network to judge."""

from typing import NamedTuple

import numpy as np

from .fabric import Fabric
from .fans import Edge
from .shapes import cross, dot, interior_weights, length
from .sites import Sites
from .surface import Surface, facing
from .voxel_features import Voxels

SHORTLIST = 32
STITCH_FEATURES, GATE_FEATURES = 46, 6

# Weights of the centre, the last ring vertex and the new one.
_GLANCE = np.array([(5, 0, 5), (0, 5, 5), (4, 4, 2), (1, 1, 8), (7, 1, 2), (1, 7, 2)], np.float32) / 10
_ALONG = np.linspace(0.1, 0.9, 7, dtype=np.float32)
_NEW_EDGES = np.concatenate([np.outer(1 - _ALONG, end) + np.outer(_ALONG, (0, 0, 1)) for end in np.eye(3)[:2]])
_INSIDE = interior_weights(6)
_SAMPLES = np.vstack([_INSIDE, _NEW_EDGES]).astype(np.float32)
# Columns that average the samples inside, and those on each new edge.
_MEANS = np.repeat(np.eye(3, dtype=np.float32), (len(_INSIDE), len(_ALONG), len(_ALONG)), axis=0)
_MEANS /= _MEANS.sum(axis=0)

# In voxels.
_THINNEST, _BURIED = 0.1, 2.0
_FOLDED = -0.985
_MOSTLY = 0.7


class Stitches(NamedTuple):
    sites: np.ndarray
    features: np.ndarray
    gaps: np.ndarray  # how far each triangle strays from the surface
    agreements: np.ndarray  # of its normal with the surface's; -1 if it folds back on its neighbour
    gate_features: np.ndarray
    at_border: bool


class Stitcher:
    def __init__(self, surface: Surface, voxels: Voxels, sites: Sites) -> None:
        self._surface, self._sites = surface, sites
        on_border = voxels.on_border[np.searchsorted(surface.keys, surface.facets.keys)]
        # The last entry answers for no facet.
        self._creases, self._on_border = np.append(voxels.facet_creases, np.float32(0)), np.append(on_border, False)
        self._has_border, self._border_edges = bool(on_border.any()), dict[Edge, bool]()

    def along(self, edge: Edge) -> tuple[float, float, float]:
        """An edge's largest gap, how creased the surface is under it, and the share of it on the border."""
        start, end = self._sites.points.take(edge, axis=0)
        near = self._surface.near(start + _ALONG[:, None] * (end - start))
        return (
            near.gaps.max(),
            self._creases[near.facets].sum() / len(_ALONG),
            self._on_border[near.facets].sum() / len(_ALONG),
        )

    def on_border(self, edge: Edge) -> bool:
        if self._has_border and edge not in self._border_edges:
            self._border_edges[edge] = self.along(edge)[2] > _MOSTLY
        return self._has_border and self._border_edges[edge]

    def _sample(self, weights: np.ndarray, gate: Edge, tips: np.ndarray) -> np.ndarray:
        points = self._sites.points
        return weights[:, :2] @ points.take(gate, axis=0) + weights[:, 2:] * points.take(tips, axis=0)[:, None]

    def at(self, gate: Edge, fabric: Fabric, among: list[int] | None = None) -> Stitches:
        """The most promising sites, of all or of `among`."""
        centre, last = gate
        points, chances, rings = self._sites.points, self._sites.chances, fabric.rings
        # Every site, in a frame with the gate along x and the centre at the origin.
        offsets = points - points[centre]
        span = float(length(offsets[last]))
        axis = offsets[last] / span
        x, normals = offsets @ axis, cross(axis, offsets)
        heights = length(normals) + 1e-6
        normals /= heights[:, None]
        behind = fabric.has((last, centre))
        bends = normals @ fabric.normal((last, centre)).astype(np.float32) if behind else np.zeros_like(x)
        # The angle at each end of the gate.
        angles = np.arctan2(heights, np.stack([x, span - x]))

        free = bends > _FOLDED if among is None else np.bincount(among, minlength=len(points)) > 0
        free &= ~fabric.enclosed & (heights > _THINNEST)
        free[[*gate, *rings[last], *rings[centre].values()]] = False
        # The other open edges at each end: taking one's far vertex closes it, and passing it overlaps its face.
        ears = fabric.before(centre), fabric.after(last)
        closes, ear_bends, overshoots, alignments = np.zeros((4, 2, len(points)), np.float32)
        for end, options in enumerate(ears):
            for ear in options:
                closes[end, ear] = 1
                ear_bends[end, ear] = normals[ear] @ fabric.normal((ear, last) if end else (centre, ear))
            if options := options - set(gate):
                ear = min(options, key=angles[end].__getitem__)
                overshoots[end], alignments[end] = angles[end] - angles[end, ear], normals @ normals[ear]

        tips = np.flatnonzero(free)
        facings = facing(normals)[:, None]
        if len(tips) > SHORTLIST:
            near = self._surface.near(self._sample(_GLANCE, gate, tips), facings[tips])
            misfits = (near.gaps + 2 - 2 * dot(near.normals, normals[tips, None])).sum(axis=1) / len(_GLANCE)
            overlaps = ((overshoots > 0.02) & (alignments > 0.9)).any(axis=0)
            costs = (
                0.35 * np.log(heights + np.abs(x - span / 2)) - 0.6 * np.sqrt(chances) + overlaps + 0.3 * (bends < -0.7)
            )
            tips = tips[np.argsort(misfits + (costs - 9 * closes.any(axis=0))[tips])[:SHORTLIST]]

        samples, normals = self._sample(_SAMPLES, gate, tips), normals[tips]
        facing_near, any_near = self._surface.near(samples, facings[tips]), self._surface.near(samples)
        agreements = dot(facing_near.normals, normals[:, None])
        tilts = np.sqrt((1 - agreements).clip(0))
        profiles = np.stack(
            [facing_near.gaps, any_near.gaps, np.abs(facing_near.heights), tilts, self._creases[any_near.facets]]
        )
        means, peaks = profiles @ _MEANS, profiles.max(axis=2)
        gate_gap, gate_crease, gate_border = self.along(gate)
        gate_features = np.array([np.log(span) / 2, np.sqrt(gate_gap), gate_crease, gate_border, behind, 1], np.float32)
        tip_angles = np.pi - angles[:, tips].sum(axis=0)
        columns = [
            *np.sqrt(means).swapaxes(1, 2).reshape(3 * len(profiles), -1),
            *np.sqrt(peaks[:4]),
            np.tanh(any_near.heights @ _MEANS[:, 0]),
            *(self._on_border[any_near.facets] @ _MEANS[:, 1:]).T,
            *np.log(heights[tips] / np.sin(angles[:, tips]).clip(1e-4)) / 2,
            np.log(heights[tips]) / 2,
            *angles[:, tips],
            tip_angles,
            np.log(tip_angles.clip(1e-3)) / 2,
            np.sqrt((1 - bends[tips]).clip(0)),
            *closes[:, tips],
            *closes[:, tips] * np.sqrt((1 - ear_bends[:, tips]).clip(0)),
            *np.tanh(4 * overshoots[:, tips]),
            *alignments[:, tips],
            fabric.used[tips],
            np.sqrt(chances[tips]),
            np.log(chances[tips] + 1e-4) / 4,
            dot(normals, self._sites.normals[tips]),
            *self._passed_over(offsets, x, span, tips, normals, cross(normals, axis), fabric),
        ]
        return Stitches(
            tips,
            np.array(columns, np.float32).T,
            peaks[1],
            np.where(bends[tips] > _FOLDED, agreements @ _MEANS[:, 0], -1),
            gate_features,
            bool(gate_border > _MOSTLY),
        )

    def _passed_over(
        self,
        offsets: np.ndarray,
        x: np.ndarray,
        span: float,
        tips: np.ndarray,
        normals: np.ndarray,
        forwards: np.ndarray,
        fabric: Fabric,
    ) -> list[np.ndarray]:
        """How many likely vertices each triangle would bury: free ones, used ones, and all in its circumcircle.

        Then how clear its tip is of the vertices in use, which keeps one corner from getting two.
        """
        # (tips, sites), in each triangle's plane.
        y = forwards @ offsets.T
        tip_x, tip_y = x[tips, None], dot(forwards, offsets[tips])[:, None]
        in_plane = (np.abs(normals @ offsets.T) < _BURIED) & (y > 0.3)
        in_plane[np.arange(len(tips)), tips] = False
        rise = y / tip_y
        inside = in_plane & (x > rise * tip_x - 0.5) & (x < span + rise * (tip_x - span) + 0.5) & (rise < 1)
        power = x * (x - span)
        in_circle = in_plane & (power + y * y < rise * (power[tips, None] + tip_y**2) - 0.5)
        chances = self._sites.chances
        apart = length(offsets[tips, None] - offsets[fabric.used & ~fabric.enclosed])
        return [
            np.log1p(inside @ (chances * ~fabric.used)),
            np.log1p(inside @ fabric.used.astype(np.float32)),
            np.log1p(in_circle @ np.maximum(chances, fabric.used)),
            np.log(np.where(apart > 0, apart, 99).min(axis=1, initial=99)) / 2,
        ]


def seed_edges(sites: Sites, stitcher: Stitcher, start: int, free: np.ndarray) -> list[Edge]:
    """Edges from `start` that a mesh is likely to have, best first: short, on the surface, and along a crease."""
    distances = length(sites.points - sites.points[start])
    others = np.flatnonzero(free & (distances > 0))
    costs = np.log(distances[others]) / 2 - 1.5 * sites.chances[others]
    edges = {(start, int(others[n])): costs[n] for n in np.argsort(costs)[:SHORTLIST]}
    return sorted(edges, key=lambda edge: edges[edge] + float(np.dot(stitcher.along(edge), (1.5, -1, -1))))

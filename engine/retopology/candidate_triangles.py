"""The triangles that could be added at a gate, and the geometry of each, for the network to score."""

from math import dist, log
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .fans import Edge
from .partial_mesh import PartialMesh
from .shapes import cross, dot, interior_weights, length
from .surface import Surface, facing
from .vertex_proposer import Proposals
from .voxel_features import Voxels

SHORTLIST = 32
TRIANGLE_FEATURES, GATE_FEATURES = 46, 6

# Weights of the centre, the last ring vertex and the new one.
_ROUGH_SAMPLES = np.array([(5, 0, 5), (0, 5, 5), (4, 4, 2), (1, 1, 8), (7, 1, 2), (1, 7, 2)], np.float32) / 10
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
_GATES_REMEMBERED = 600


class CandidateTriangles(NamedTuple):
    tips: np.ndarray  # the proposal at each one's third corner
    features: np.ndarray
    gaps: np.ndarray  # how far each triangle strays from the surface
    agreements: np.ndarray  # of its normal with the surface's; -1 if it folds back on its neighbour


class _Triangles:
    """From one gate to every proposal: what does not depend on the faces added so far, and so is worked out once."""

    def __init__(self, gate: Edge, proposals: Proposals) -> None:
        self.gate = gate
        # In a frame with the centre at the origin and the gate along x.
        self.offsets = proposals.points - proposals.points[gate[0]]
        self.span = float(length(self.offsets[gate[1]]))
        axis = self.offsets[gate[1]] / self.span
        self.x, normals = self.offsets @ axis, cross(axis, self.offsets)
        self.heights = length(normals) + 1e-6
        self.normals = normals / self.heights[:, None]
        self.forwards, self.facings = cross(self.normals, axis), facing(self.normals)[:, None]
        # At each end of the gate.
        self.angles = np.arctan2(self.heights, np.array([self.x, self.span - self.x]))
        # Filled in on demand.
        self.rough_costs = np.full(len(self.x), np.nan, np.float32)
        self.measures: dict[int, np.ndarray] = {}


class CandidateFinder:
    def __init__(self, surface: Surface, voxels: Voxels, proposals: Proposals, shortlist: int = SHORTLIST) -> None:
        self._surface, self._proposals, self._shortlist = surface, proposals, shortlist
        on_border = voxels.on_border[np.searchsorted(surface.keys, surface.facets.keys)]
        # The last entry answers for no facet.
        self._creases, self._on_border = np.append(voxels.facet_creases, np.float32(0)), np.append(on_border, False)
        self._has_border = bool(on_border.any())
        self._edges: dict[Edge, tuple[float, float, float]] = {}
        self._triangles: dict[Edge, _Triangles] = {}

    def along(self, edge: Edge) -> tuple[float, float, float]:
        """An edge's largest gap, how creased the surface is under it, and the share of it on the border."""
        if edge not in self._edges:
            start, end = self._proposals.points.take(edge, axis=0)
            facets, gaps, *_ = self._surface.near(start + _ALONG[:, None] * (end - start))
            crease, border = (sum(table[facets].tolist()) / len(_ALONG) for table in (self._creases, self._on_border))
            self._edges[edge] = self._edges[edge[::-1]] = gaps.max(), crease, border
        return self._edges[edge]

    def on_border(self, edge: Edge) -> bool:
        return self._has_border and self.along(edge)[2] > _MOSTLY

    def _sample(self, weights: np.ndarray, gate: Edge, tips: np.ndarray) -> np.ndarray:
        points = self._proposals.points
        return weights[:, :2] @ points.take(gate, axis=0) + weights[:, 2:] * points.take(tips, axis=0)[:, None]

    def _rough_cost(self, triangles: _Triangles, tips: np.ndarray) -> np.ndarray:
        """A rough cost from a few samples. It only decides which triangles the network gets to see."""
        if len(new := tips[np.isnan(triangles.rough_costs[tips])]):
            near = self._surface.near(self._sample(_ROUGH_SAMPLES, triangles.gate, new), triangles.facings[new])
            misfits = (near.gaps + 2 - 2 * dot(near.normals, triangles.normals[new, None])).sum(axis=1) / len(
                _ROUGH_SAMPLES
            )
            reach = triangles.heights[new] + np.abs(triangles.x[new] - triangles.span / 2)
            triangles.rough_costs[new] = misfits + 0.35 * np.log(reach) - 0.6 * np.sqrt(self._proposals.chances[new])
        return triangles.rough_costs[tips]

    def _measure(self, triangles: _Triangles, tips: np.ndarray) -> np.ndarray:
        """(tips, measures): the largest gap, the normals' agreement, then features of the fit, shape and tip."""
        samples, normals = self._sample(_SAMPLES, triangles.gate, tips), triangles.normals[tips]
        facing_near, any_near = self._surface.near(samples, triangles.facings[tips]), self._surface.near(samples)
        agreements = dot(facing_near.normals, normals[:, None])
        tilts, creases = np.sqrt(np.maximum(1 - agreements, 0)), self._creases[any_near.facets]
        profiles = np.array([facing_near.gaps, any_near.gaps, np.abs(facing_near.heights), tilts, creases])
        means, peaks = profiles @ _MEANS, profiles[:4].max(axis=2)
        angles, heights, chances = triangles.angles[:, tips], triangles.heights[tips], self._proposals.chances[tips]
        tip_angles = np.pi - angles[0] - angles[1]
        rows = [
            [peaks[1], agreements @ _MEANS[:, 0]],
            np.sqrt(means).swapaxes(1, 2).reshape(3 * len(profiles), -1),
            np.sqrt(peaks),
            [np.tanh(any_near.heights @ _MEANS[:, 0])],
            (self._on_border[any_near.facets] @ _MEANS[:, 1:]).T,
            np.log(heights / np.maximum(np.sin(angles), 1e-4)) / 2,
            [np.log(heights) / 2, *angles, tip_angles, np.log(np.maximum(tip_angles, 1e-3)) / 2],
            [np.sqrt(chances), np.log(chances + 1e-4) / 4, dot(normals, self._proposals.normals[tips])],
        ]
        return np.concatenate(rows, dtype=np.float32).T

    def at(self, gate: Edge, mesh: PartialMesh, among: list[int] | None = None) -> CandidateTriangles | None:
        """The most promising proposals, of all or of `among`, if any is free."""
        centre, last = gate
        known = self._triangles.pop(gate, None)  # to move it to the end of the queue
        triangles = self._triangles[gate] = known or _Triangles(gate, self._proposals)
        if len(self._triangles) > _GATES_REMEMBERED:
            del self._triangles[next(iter(self._triangles))]
        bends = (
            triangles.normals @ mesh.normal((last, centre)) if mesh.has((last, centre)) else np.zeros_like(triangles.x)
        )
        free = bends > _FOLDED if among is None else np.bincount(among, minlength=len(bends)) > 0
        free &= ~mesh.enclosed & (triangles.heights > _THINNEST)
        free[[*gate, *mesh.rings[last], *mesh.rings[centre].values()]] = False
        if not len(tips := np.flatnonzero(free)):
            return None
        closes, ear_bends, overshoots, alignments = ears = _ears(triangles, mesh)
        if len(tips) > self._shortlist:
            overlaps = ((overshoots > 0.02) & (alignments > 0.9)).any(axis=0)
            costs = overlaps + 0.3 * (bends < -0.7) - 9 * closes.any(axis=0)
            tips = tips[np.argsort(self._rough_cost(triangles, tips) + costs[tips])[: self._shortlist]]
        if new := [tip for tip in tips.tolist() if tip not in triangles.measures]:
            triangles.measures.update(zip(new, self._measure(triangles, np.array(new)), strict=True))

        measures, bends = np.array([triangles.measures[tip] for tip in tips.tolist()]).T, bends[tips]
        closes, ear_bends, overshoots, alignments = ears.take(tips, axis=2)
        rows: list[ArrayLike] = [
            measures[2:-3],
            [np.sqrt(np.maximum(1 - bends, 0))],
            closes,
            closes * np.sqrt(np.maximum(1 - ear_bends, 0)),
            np.tanh(4 * overshoots),
            alignments,
            [mesh.used[tips]],
            measures[-3:],
            _passed_over(triangles, tips, self._proposals.chances, mesh),
        ]
        agreements = np.where(bends > _FOLDED, measures[1], -1)
        return CandidateTriangles(tips, np.concatenate(rows, dtype=np.float32).T, measures[0], agreements)

    def gate_features(self, gate: Edge, mesh: PartialMesh) -> np.ndarray:
        gap, crease, border = self.along(gate)
        span = dist(*self._proposals.points.take(gate, axis=0).tolist())
        return np.array([log(span) / 2, gap**0.5, crease, border, mesh.has(gate[::-1]), 1], np.float32)


def _ears(triangles: _Triangles, mesh: PartialMesh) -> np.ndarray:
    """(4, 2, proposals), about the other open edge at each end of the gate.

    Whether a tip closes it, and the bend to its face if so; by what angle a tip passes it, and how near its plane.
    """
    (centre, last), normals, angles = triangles.gate, triangles.normals, triangles.angles
    closes, bends, overshoots, alignments = ears = np.zeros((4, *angles.shape), np.float32)
    for end, options in enumerate((mesh.before(centre), mesh.after(last))):
        for ear in options:
            closes[end, ear] = 1
            bends[end, ear] = normals[ear] @ mesh.normal((ear, last) if end else (centre, ear))
        if options := options - {centre, last}:
            ear = min(options, key=angles[end].__getitem__)
            overshoots[end], alignments[end] = angles[end] - angles[end, ear], normals @ normals[ear]
    return ears


def _passed_over(triangles: _Triangles, tips: np.ndarray, chances: np.ndarray, mesh: PartialMesh) -> np.ndarray:
    """How many likely vertices each triangle would bury: free ones, used ones, and all in its circumcircle.

    Then how clear its tip is of the vertices in use, which keeps one corner from getting two.
    """
    offsets, span, used = triangles.offsets, triangles.span, mesh.used
    # Pairs of a triangle and a proposal that lies in its plane.
    y = triangles.forwards.take(tips, axis=0) @ offsets.T
    in_plane = (np.abs(triangles.normals.take(tips, axis=0) @ offsets.T) < _BURIED) & (y > 0.3)
    in_plane[np.arange(len(tips)), tips] = False
    pairs = np.flatnonzero(in_plane)
    row, proposal = np.divmod(pairs, len(used))
    x, y, tip_x, tip_y = triangles.x[proposal], y.take(pairs), triangles.x[tips][row], triangles.heights[tips][row]
    rise = y / tip_y
    inside = (x > rise * tip_x - 0.5) & (x < span + rise * (tip_x - span) + 0.5) & (rise < 1)
    in_circle = x * (x - span) + y * y < rise * (tip_x * (tip_x - span) + tip_y * tip_y) - 0.5
    weights = (
        inside * (chances * ~used)[proposal],
        inside & used[proposal],
        in_circle * np.maximum(chances, used)[proposal],
    )
    buried = np.log1p([np.bincount(row, each, len(tips)) for each in weights])

    own, others = offsets.take(tips, axis=0), offsets[used & ~mesh.enclosed]
    squares = dot(own, own)[:, None] + dot(others, others) - 2 * own @ others.T
    return np.vstack([buried, np.log(np.where(squares > 0.2, squares, 99**2).min(axis=1, initial=99**2)) / 4])


def seed_edges(proposals: Proposals, finder: CandidateFinder, start: int, free: np.ndarray) -> list[Edge]:
    """Edges from `start` that a mesh is likely to have, best first: short, on the surface, and along a crease."""
    distances = length(proposals.points - proposals.points[start])
    others = np.flatnonzero(free & (distances > 0))
    costs = np.log(distances[others]) / 2 - 1.5 * proposals.chances[others]
    edges = {(start, int(others[n])): costs[n] for n in np.argsort(costs)[:SHORTLIST]}
    return sorted(edges, key=lambda edge: edges[edge] + float(np.dot(finder.along(edge), (1.5, -1, -1))))

"""Where the vertices go: the surface is gathered into cells by contracting edges, many at a time, by quadric error.

Each cell gives one vertex. How the cells touch is the *scaffold*, from which the weaver's first patches take their
outlines. The weaver then chooses the triangles within them.
"""

from collections.abc import Generator

import numpy as np

from . import quadrics
from .shapes import Mesh, Surface, area_vectors, cross, dot, following, length, sides, unit

# How much a rim or a material's border weighs, as the width of a strip of surface along it. The longest side is 1.
_RIM_WIDTH, _BORDER_WIDTH = 0.006, 0.02
# A slight pull toward a cell's middle spaces vertices evenly where the shape does not care.
_EVENNESS, _STIFFNESS = 1e-8, 1e-6
# Tight curves weigh more than their area, or thin tips would wear away.
_BEND_AREA = 0.001
# The share of the edges, cheapest first, that may contract in a round: far from the goal, and near it.
_HASTY, _CAREFUL = 0.4, 0.15
# Where a merged vertex goes, as a share of the edge or None for the best place, and whether no face may turn over.
_RESORTS: list[tuple[float | None, bool]] = [(None, True), (0.0, True), (1.0, True), (None, True), (None, False)]


def lines_of(surface: Surface, opposites: np.ndarray) -> np.ndarray:
    """Which half-edges are on a rim or between two materials."""
    return (opposites < 0) | (np.repeat(surface.materials, 3) != surface.materials[opposites // 3])


def seams_of(vertices: np.ndarray, axes: tuple[int, ...]) -> np.ndarray:
    """For each vertex, a bit for each mirror plane that it lies in."""
    return (vertices[:, list(axes)] == 0) @ (1 << np.array(axes, int))


def off_seams(seams: np.ndarray) -> np.ndarray:
    """(3, n): 1 for the coordinates that are free, and 0 for those that a mirror plane holds."""
    return 1 - (seams >> np.arange(3)[:, None] & 1)


def line_quadrics(surface: Surface, opposites: np.ndarray, seams: np.ndarray) -> np.ndarray:
    """For each vertex: the planes that stand upright on its rims and borders."""
    mesh, lines = surface.mesh, np.flatnonzero(lines_of(surface, opposites))
    starts, ends = (end[lines] for end in mesh.half_edges())
    along = mesh.vertices[ends] - mesh.vertices[starts]
    across = unit(cross(along, area_vectors(mesh.vertices[mesh.triangles[lines // 3]])))
    weights = (
        length(along) * np.where(opposites[lines] < 0, _RIM_WIDTH, _BORDER_WIDTH) * ((seams[starts] & seams[ends]) == 0)
    )
    planes = quadrics.of_planes(mesh.vertices[starts], across) * weights
    return quadrics.summed(np.concatenate([starts, ends]), np.tile(planes, 2), len(mesh.vertices))


class Scaffold:
    def __init__(
        self, surface: Surface, axes: tuple[int, ...], rng: np.random.Generator, least_area: float = 0
    ) -> None:
        """Every triangle weighs as if it were larger by `least_area`."""
        mesh, self._materials, self._rng = surface.mesh, surface.materials, rng
        self._points, self._triangles, self._opposites = mesh.vertices.copy(), mesh.triangles, mesh.opposites()
        self._seams, count = seams_of(mesh.vertices, axes), len(mesh.vertices)
        vectors = area_vectors(corners := mesh.corners)
        areas, normals = length(vectors), unit(vectors)
        around = unit(quadrics.at_corners(mesh.triangles.T, [vectors.T] * 3, count).T)
        bends = length(sides(around[mesh.triangles])) @ np.ones(3) / 3
        planes = (
            quadrics.of_planes(corners[:, 0], normals) * (areas + _BEND_AREA * bends * np.sqrt(areas) + least_area) / 3
        )
        self._quadrics = quadrics.at_corners(mesh.triangles.T, [planes] * 3, count)
        self._quadrics += quadrics.of_points(mesh.vertices) * _EVENNESS * self._quadrics[:3].sum(axis=0)
        self._quadrics += line_quadrics(surface, self._opposites, self._seams)
        # For each half-edge: NaN until it is worked out, and infinite while it may not contract.
        self._costs = np.full(mesh.triangles.size, np.nan)
        self._renumberings: list[np.ndarray] = []
        self._place, self._heeds_shape = _RESORTS[0]

    @property
    def surface(self) -> Surface:
        return Surface(Mesh(self._points, self._triangles), self._materials)

    def cells(self) -> np.ndarray:
        """The vertex that each of the first ones has become."""
        cells = np.arange(len(self._points))
        for numbers in reversed(self._renumberings):
            cells = cells[numbers]
        return cells

    def contract(self, faces: int, dearest: float = np.inf) -> Generator[None, None, None]:
        """Until only so many triangles are left, or nothing may contract for less than `dearest`."""
        # Where the best place would turn a triangle over, either end may do. At the last, a budget counts for more.
        for self._place, self._heeds_shape in _RESORTS:
            self._costs[:] = np.nan
            if not self._heeds_shape and (dearest < np.inf or len(self._triangles) < 1.05 * faces):
                return
            while len(self._triangles) > faces and self._round(faces, dearest):
                yield

    def _merged(self, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(3, n) places for merged pairs of vertices, and their quadrics."""
        both = self._quadrics.take(a, axis=1) + self._quadrics.take(b, axis=1)
        start, share = self._points.take(a, axis=0), 0.5 if self._place is None else self._place
        places = np.ascontiguousarray((start + share * (self._points.take(b, axis=0) - start)).T)
        matrices, slopes = both[:6], both[6:9]
        if len(held := np.flatnonzero(seams := self._seams[a] | self._seams[b])):
            free, matrices, slopes = off_seams(seams[held]), matrices.copy(), slopes.copy()
            places[:, held] *= free
            slopes[:, held] *= free
            matrices[:, held] *= quadrics.outer(free.T)
        if self._place is not None:
            return places, both
        pull = _STIFFNESS * (both[0] + both[1] + both[2]) + 1e-30
        return places + quadrics.solved(matrices, slopes - quadrics.times(matrices, places), pull), both

    def _round(self, faces: int, dearest: float) -> bool:
        starts, ends = self.surface.mesh.half_edges()
        edges = np.flatnonzero(np.arange(len(starts)) > self._opposites)
        a, b = starts[edges], ends[edges]
        is_line, on_line = lines_of(self.surface, self._opposites)[edges], np.zeros(len(self._points), bool)
        on_line[a[is_line]] = on_line[b[is_line]] = True
        stale = np.flatnonzero(np.isnan(self._costs[edges]))
        places, both = self._merged(a[stale], b[stale])
        self._costs[edges[stale]] = quadrics.values(both, places)
        costs = np.where(on_line[a] & on_line[b] & ~is_line, np.inf, self._costs[edges])
        if not len(cheap := np.flatnonzero(costs < dearest)):
            return False
        surplus = len(self._triangles) - faces
        share = _HASTY if surplus > 3 * faces else _CAREFUL
        count = min(len(cheap), int(share * len(edges)) + 1, 2 * surplus + 8)
        cheap = cheap[np.argpartition(costs[cheap], count - 1)[:count]]
        # Costs that vary smoothly have few local minima, so they are shaken.
        cheap = cheap[np.argsort(costs[cheap] * self._rng.uniform(1, 2, count))]
        chosen = _apart(cheap, a, b, len(self._points))[: (surplus + 1) // 2]
        places, both = self._merged(a[chosen], b[chosen])
        legal = self._legal(chosen, a, b, self._opposites[edges] < 0, places.T)
        self._costs[edges[chosen[~legal]]] = np.inf
        self._apply(edges[chosen[legal]], places.T[legal], both[:, legal])
        return True

    def _legal(
        self, chosen: np.ndarray, a: np.ndarray, b: np.ndarray, on_rim: np.ndarray, places: np.ndarray
    ) -> np.ndarray:
        """The link condition, which keeps the surface manifold; then that no triangle turns over."""
        count, owners = len(chosen), np.full(len(self._points), -1)
        owners[a[chosen]] = owners[b[chosen]] = np.arange(count)
        near = np.flatnonzero((first := owners[a]) != (second := owners[b]))
        owner, other = np.maximum(first[near], second[near]), np.where(first[near] < 0, a[near], b[near])
        _, link, uses = np.unique(owner << 32 | other, return_index=True, return_counts=True)
        shared, wanted = np.bincount(owner[link], uses > 1, count), 2 - on_rim[chosen]
        legal = (shared == wanted) & (np.bincount(owner[link], minlength=count) > wanted)
        # An inner edge that lay in a mirror plane would have four faces once mirrored.
        link, seams = link[uses == 1], self._seams[a[chosen]] | self._seams[b[chosen]]
        legal[owner[link[((seams[owner[link]] & self._seams[other[link]]) > 0) & ~on_rim[near[link]]]]] = False

        held = owners[self._triangles]
        moving = held >= 0
        faces = np.flatnonzero(moving[:, 0] ^ moving[:, 1] ^ moving[:, 2])
        corner = moving[faces].argmax(axis=1)
        old, p, q = (self._points.take(self._triangles[faces, (corner + n) % 3], axis=0) for n in range(3))
        owner, side = held[faces, corner], q - p
        before, after = cross(side, old - p), cross(side, places[owner] - p)
        harmed = dot(before, after) < -0.2 * length(before) * length(after) - 1e-6 * dot(side, side) ** 2
        harmed |= length(after) < np.minimum(0.5 * length(before), 1e-3 * dot(side, side))
        legal[owner[harmed & self._heeds_shape]] = False
        return legal

    def _apply(self, halves: np.ndarray, places: np.ndarray, merged: np.ndarray) -> None:
        starts, opposites = self._triangles.ravel(), np.append(self._opposites, -1)
        kept, lost = starts[halves], starts[following(halves)]
        self._points[kept], self._quadrics[:, kept] = places, merged
        self._seams[kept] |= self._seams[lost]
        closing = np.concatenate([halves, opposites[halves]])
        closing = closing[closing >= 0]
        left, right = opposites[following(closing)], opposites[following(closing, 2)]
        opposites[left], opposites[right] = right, left
        stays, alive = np.ones(len(self._points), bool), np.ones(len(self._triangles), bool)
        stays[lost], alive[closing // 3] = False, False
        numbers = np.cumsum(stays) - 1
        numbers[lost] = numbers[kept]
        self._renumberings.append(numbers)
        self._points, self._seams = self._points.compress(stays, axis=0), self._seams[stays]
        self._quadrics = self._quadrics.compress(stays, axis=1)
        self._triangles, self._materials = numbers[self._triangles.compress(alive, axis=0)], self._materials[alive]
        alive = np.repeat(alive, 3)
        self._opposites = np.append(np.cumsum(alive) - 1, -1)[opposites[:-1][alive]]
        changed, self._costs = np.zeros(len(self._points), bool), self._costs[alive]
        changed[numbers[kept]] = True
        touched = changed[self._triangles]
        # An edge that was refused gets another chance when a face of it changes.
        freed = np.repeat(touched[:, 0] | touched[:, 1] | touched[:, 2], 3) & np.isinf(self._costs)
        self._costs[(touched | touched[:, [1, 2, 0]]).ravel() | freed] = np.nan


def _apart(offered: np.ndarray, a: np.ndarray, b: np.ndarray, count: int) -> np.ndarray:
    """Of the offered edges, best first, some of which no two touch one face."""
    ranks, won, blocked = np.arange(len(offered)), [], np.zeros(count, bool)
    starts, ends = a[offered], b[offered]
    for _ in range(3):
        best = np.full(count, len(offered))
        np.minimum.at(best, starts, ranks)
        np.minimum.at(best, ends, ranks)
        nearby = best.copy()
        np.minimum.at(nearby, a, best[b])
        np.minimum.at(nearby, b, best[a])
        wins = (nearby[starts] == ranks) & (nearby[ends] == ranks)
        won.append(ranks[wins])
        taken = np.zeros(count, bool)
        taken[starts[wins]] = taken[ends[wins]] = True
        blocked[b[taken[a]]] = blocked[a[taken[b]]] = True
        free, between = np.flatnonzero(~(blocked[starts] | blocked[ends])), np.flatnonzero(~(blocked[a] | blocked[b]))
        ranks, starts, ends, a, b = ranks[free], starts[free], ends[free], a[between], b[between]
    return offered[np.sort(np.concatenate(won))]

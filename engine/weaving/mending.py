"""Keeping the best of several samples, region by region: unpick where the mesh fits worst, and weave there again."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .distance import nearest_triangles
from .fabric import canonical
from .fans import Edge, Face, rotations
from .loom import Loom
from .shapes import Mesh, area_vectors, dot, interior_weights, length, sides, unit
from .sites import Sites
from .stitches import seed_edges
from .surface import FAR, Surface, facing

_PROBES = 2500
_SAMPLES = interior_weights(8)

# Costs are in cubic voxels: a gap times the area that has it.
_FACE_COST = 12.0
_OPEN_EDGE_COST = 600.0
_PIERCING_COST = 400.0
_TILT_COST = 2.0
_SLACK = 0.25
# A fault smaller than this is not worth a second sample.
_TRIFLE = 30.0
# A fault counts this much less after each try at it.
_PATIENCE = 0.5
_FIRST_TEMPERATURE, _RETRY_TEMPERATURE = 0.2, 0.5
_SHUN_VERTEX = 0.3
_PATCH = 8
_WHOLE_SAMPLES, _COVERAGE = 5, 0.9
_NO_CORNER = 0.001
_RESERVE = 0.25


def _penalty(gaps: np.ndarray) -> np.ndarray:
    excess = (gaps - _SLACK).clip(0, 20)
    return excess * (1 + excess)


class _Fit(NamedTuple):
    """For each probe, the nearest face's number and its distance."""

    distances: np.ndarray
    owners: np.ndarray


class Mender:
    def __init__(self, loom: Loom, surface: Surface, sites: Sites, rng: np.random.Generator) -> None:
        self._loom, self._surface, self._sites, self._rng = loom, surface, sites, rng
        self.fabric = loom.fabric
        facets = surface.facets.points
        spread = facets[rng.permutation(len(facets))[:_PROBES]]
        # Likely corners are probed too: a thin spike has little area.
        corners = sites.points[sites.chances > 0.3]
        self._probes = np.vstack([spread, corners])
        self._areas = np.repeat([len(facets) / len(spread), 4.0], [len(spread), len(corners)])
        self._fit = _Fit(np.full(len(self._probes), np.inf), np.full(len(self._probes), -1))
        self._misfits: dict[Face, float] = {}
        self._tries: Counter[Face] = Counter()
        self.cost = self._cost(self._fit)

    @property
    def mesh(self) -> Mesh:
        return Mesh(self.fabric.points, np.array(list(self.fabric.faces), int).reshape(-1, 3))

    def holes(self) -> list[Edge]:
        """The open edges, but for those along the input's own border."""
        return [edge for edge in self.fabric.open_edges if not self._loom.stitcher.on_border(edge)]

    def _piercing(self) -> list[Face]:
        return [face for face in self._loom.forced if face in self.fabric.faces and self.fabric.clash(face)]

    def _measure(self, faces: list[Face]) -> None:
        corners = self.fabric.points[np.array(faces, int).reshape(-1, 3)]
        vectors = area_vectors(corners)
        normals, areas = unit(vectors)[:, None], length(vectors)
        near = self._surface.near(_SAMPLES @ corners, facing(normals))
        tilts = (1 - dot(near.normals, normals)).mean(axis=1)
        # By its outline too, since a sliver that faces the wrong way shows however thin it is.
        outlines = length(sides(corners)).sum(axis=1)
        misfits = areas * _penalty(near.gaps).mean(axis=1) + _TILT_COST * tilts * (areas + outlines)
        self._misfits |= dict(zip(faces, misfits.tolist(), strict=True))

    def _refit(self, lost: list[int], added: list[Face]) -> _Fit:
        distances, owners = (column.copy() for column in self._fit)
        orphans = np.isin(owners, lost)
        distances[orphans], owners[orphans] = np.inf, -1
        for faces, probes in ((added, ~orphans), (list(self.fabric.faces), orphans)):
            if not faces:
                continue
            corners = self.fabric.points[np.array(faces)]
            outside = np.maximum(corners.min(axis=(0, 1)) - self._probes, self._probes - corners.max(axis=(0, 1)))
            rows = np.flatnonzero(probes & (outside.max(axis=1) < distances))
            found, nearest = nearest_triangles(self._probes[rows], corners)
            closer = found < distances[rows]
            distances[rows[closer]] = found[closer]
            owners[rows[closer]] = np.array([self._number(face) for face in faces])[nearest[closer]]
        return _Fit(distances, owners)

    def _number(self, face: Face) -> int:
        return face[0] << 32 | face[1] << 16 | face[2]

    def _cost(self, fit: _Fit) -> float:
        faces = self.fabric.faces
        fitting = self._areas @ _penalty(fit.distances) + sum(map(self._misfits.__getitem__, faces))
        return (
            fitting
            + _FACE_COST * len(faces)
            + _OPEN_EDGE_COST * len(self.holes())
            + _PIERCING_COST * len(self._piercing())
        )

    def _try(
        self, unpicked: list[Face], gates: list[Edge], temperature: float, shunned: tuple[int, ...] = ()
    ) -> Iterator[None]:
        """Weave anew, and keep the better of the new and the old."""
        fabric = self.fabric
        for face in unpicked:
            fabric.remove(face)
        gates = [edge[:2] for face in unpicked for edge in rotations(face) if edge[:2] in fabric.open_edges] + gates
        touched = {vertex for face in unpicked for vertex in face}
        gates += [edge for edge in self.holes() if touched.issuperset(edge)]
        added = []
        for face in self._loom.weave(gates, temperature, shunned):
            added.append(canonical(face))
            yield
        if set(added) == set(unpicked):
            return
        self._measure(added)
        fit = self._refit([self._number(face) for face in set(unpicked) - set(added)], added)
        if (cost := self._cost(fit)) < self.cost:
            self._fit, self.cost = fit, cost
            return
        for face in added:
            fabric.remove(face)
        for face in unpicked:
            fabric.add(face)

    def _sow(self, start: int, instead_of: list[Face]) -> Iterator[None]:
        """Weave a new shell outward from one site."""
        free, sampled = ~self.fabric.used | bool(instead_of), self._loom.sampled
        for edge in seed_edges(self._sites, self._loom.stitcher, start, free)[:3]:
            for gate in (edge, edge[::-1]):
                if self._loom.sampled == sampled and free[start]:
                    yield from self._try(instead_of, [gate], _FIRST_TEMPERATURE)

    def begin(self) -> Iterator[None]:
        """Whole samples, each from another likely vertex, until the best of them covers most of the surface."""
        for start in range(min(len(self._sites.points), _WHOLE_SAMPLES)):
            yield from self._sow(start, list(self.fabric.faces))
            if np.mean(self._fit.distances < FAR) > _COVERAGE:
                return

    def _tidy(self) -> Iterator[None]:
        """Try to weave without each vertex that lies on a flat or along a straight crease."""
        fabric = self.fabric
        for vertex in np.flatnonzero(fabric.enclosed).tolist():
            if fabric.enclosed[vertex]:
                faces = fabric.faces_at(vertex)
                vectors = area_vectors(fabric.points[np.array(faces)])
                spreads = np.linalg.eigvalsh(vectors.T @ unit(vectors))
                if spreads[0] < _NO_CORNER * spreads.sum():
                    yield from self._try(faces, [], 0, (vertex,))

    def _faults(self) -> dict[Face, float]:
        faults = {face: self._misfits[face] for face in self.fabric.faces}
        owners, which = np.unique(self._fit.owners, return_inverse=True)
        missed = dict(
            zip(owners.tolist(), np.bincount(which, self._areas * _penalty(self._fit.distances)), strict=True)
        )
        for face in faults:
            faults[face] += missed.get(self._number(face), 0)
        for start, end in self.holes():
            faults[self.fabric.face_with((end, start))] += _OPEN_EDGE_COST
        for face in self._piercing():
            faults[face] += _PIERCING_COST
        return faults

    def _improve(self, limit: int) -> Iterator[None]:
        """Until no fault is worth another try, or the loom has taken so many steps."""
        fabric = self.fabric
        while self._loom.steps < limit and fabric.faces:
            faults = {face: fault * _PATIENCE ** self._tries[face] for face, fault in self._faults().items()}
            face = max(faults, key=faults.__getitem__)
            if faults[face] < _TRIFLE:
                return
            self._tries[face] += 1
            limit -= 1
            distances = np.where(self._fit.owners == self._number(face), self._fit.distances, 0)
            if distances.max() > FAR and self._tries[face] % 3 == 2:
                # Some of the surface is far from every face, and may not be connected to them.
                reach = length(self._sites.points - self._probes[distances.argmax()]) - FAR * self._sites.chances
                yield from self._sow(int(np.where(fabric.used, np.inf, reach).argmin()), [])
            else:
                yield from self._reweave(face)

    def _around(self, face: Face, vertex: int) -> list[Face]:
        """A vertex's faces, or a patch that grows with each try: across edges, along holes and to what cuts it."""
        fabric, rng = self.fabric, self._rng
        size = rng.integers(3, _PATCH + _PATCH * min(self._tries[face], 5) // 2)
        patch = dict.fromkeys(fabric.faces_at(vertex) if vertex >= 0 else [face])
        waiting = list(patch)
        while waiting and len(patch) < size and vertex < 0:
            current = waiting.pop(rng.integers(min(len(waiting), 3)))
            found = [fabric.clash(current)] if current in self._loom.forced else []
            for start, end, _ in rotations(current):
                if fabric.has((end, start)):
                    found.append(fabric.face_with((end, start)))
                else:
                    found += [fabric.face_with((end, ear)) for ear in fabric.before(end)]
                    found += [fabric.face_with((ear, start)) for ear in fabric.after(start)]
            for each in found:
                if each and each not in patch:
                    patch[each] = None
                    waiting.append(each)
        return list(patch)

    def _reweave(self, face: Face) -> Iterator[None]:
        """Weave the region again without this face, or without one of its vertices."""
        vertex = int(self._rng.choice(face)) if self._rng.random() < _SHUN_VERTEX else -1
        unpicked = self._around(face, vertex)
        self._rng.shuffle(unpicked)
        yield from self._try(unpicked, [], _RETRY_TEMPERATURE, face if vertex < 0 else (vertex,))

    def mend(self, budget: int) -> Iterator[None]:
        """Holes that outlast most of the budget are closed even by faces that cut others, which are mended in turn."""
        limit = self._loom.steps + budget
        yield from self._improve(limit - int(budget * _RESERVE))
        if self.holes():
            self._loom.may_pierce = True
            yield from self._try([], self.holes(), _FIRST_TEMPERATURE)
        yield from self._improve(limit)
        if budget:
            yield from self._tidy()

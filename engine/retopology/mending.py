"""Keeping the best of several samples, region by region: unpick where the mesh fits worst, and weave there again."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from .candidate_triangles import seed_edges
from .fans import Edge, Face, rotations
from .judging import Judge
from .mesh_sampler import Loom
from .partial_mesh import canonical
from .shapes import area_vectors, length, unit
from .sites import Sites
from .surface import FAR

_FIRST_TEMPERATURE, _RETRY_TEMPERATURE = 0.2, 0.5
_STARTS, _COVERAGE = 5, 0.9
# A fault counts half as much after each try at it, and below this cost is left alone.
_TRIFLE = 30.0
# The chance that a try does without a vertex, rather than a face.
_SHUN_VERTEX = 0.3
_PATCH_FACES = 8
# The share of the budget that is kept for after the holes are forced shut.
_RESERVE = 0.25
# How little a vertex's normals may spread in their third direction.
_NO_CORNER = 0.001


class Mender:
    """Its work comes as generators, which yield after each face."""

    def __init__(self, loom: Loom, judge: Judge, sites: Sites, rng: np.random.Generator) -> None:
        self._loom, self._fabric, self._judge, self._sites, self._rng = loom, loom.fabric, judge, sites, rng
        self._tries: Counter[Face] = Counter()

    def begin(self) -> Iterator[None]:
        """Weave from one likely vertex after another, until a mesh covers most of the surface."""
        for start in range(min(len(self._sites.points), _STARTS)):
            yield from self._sow(start, instead_of=list(self._fabric.faces))
            if np.mean(self._judge.distances < FAR) > _COVERAGE:
                return

    def mend(self, budget: int) -> Iterator[None]:
        """Holes that outlast most of the budget are closed even by faces that cut others, which are mended in turn."""
        limit = self._loom.steps + budget
        yield from self._improve(limit - int(budget * _RESERVE))
        if holes := self._judge.holes():
            self._loom.may_pierce = True
            yield from self._try([], holes, _FIRST_TEMPERATURE)
        yield from self._improve(limit)
        if budget:
            yield from self._tidy()

    def _try(
        self, unpicked: list[Face], gates: list[Edge], temperature: float, shunned: tuple[int, ...] = ()
    ) -> Iterator[None]:
        """Weave anew, and keep the better of the new and the old."""
        fabric = self._fabric
        for face in unpicked:
            fabric.remove(face)
        gates = [edge[:2] for face in unpicked for edge in rotations(face) if edge[:2] in fabric.open_edges] + gates
        touched = {vertex for face in unpicked for vertex in face}
        gates += [edge for edge in self._judge.holes() if touched.issuperset(edge)]
        added = []
        for face in self._loom.weave(gates, temperature, shunned):
            added.append(canonical(face))
            yield
        if set(added) != set(unpicked) and not self._judge.approves(set(unpicked) - set(added), added):
            for face in added:
                fabric.remove(face)
            for face in unpicked:
                fabric.add(face)

    def _sow(self, start: int, instead_of: list[Face]) -> Iterator[None]:
        """Weave a new shell outward from one site."""
        free, sampled = ~self._fabric.used | bool(instead_of), self._loom.sampled
        for edge in seed_edges(self._sites, self._loom.stitcher, start, free)[:3]:
            for gate in (edge, edge[::-1]):
                if self._loom.sampled == sampled and free[start]:
                    yield from self._try(instead_of, [gate], _FIRST_TEMPERATURE)

    def _improve(self, limit: int) -> Iterator[None]:
        """Until no fault is worth another try, or the loom has taken so many steps."""
        while self._loom.steps < limit and self._fabric.faces:
            faults = {face: fault * 0.5 ** self._tries[face] for face, fault in self._judge.faults().items()}
            face = max(faults, key=faults.__getitem__)
            if faults[face] < _TRIFLE:
                return
            self._tries[face] += 1
            limit -= 1  # a try may take no step at all
            missed, distance = self._judge.furthest(face)
            if distance > FAR and self._tries[face] % 3 == 2:
                # That surface may not be connected to this one.
                reach = length(self._sites.points - missed) - FAR * self._sites.chances
                yield from self._sow(int(np.where(self._fabric.used, np.inf, reach).argmin()), instead_of=[])
                continue
            shunned = (int(self._rng.choice(face)),) if self._rng.random() < _SHUN_VERTEX else face
            unpicked = self._patch(face) if shunned == face else self._fabric.faces_at(shunned[0])
            self._rng.shuffle(unpicked)
            yield from self._try(unpicked, [], _RETRY_TEMPERATURE, shunned)

    def _patch(self, face: Face) -> list[Face]:
        """Larger with each try. It spreads across edges, along holes, and to the faces that cut it."""
        fabric, rng = self._fabric, self._rng
        size = rng.integers(3, _PATCH_FACES + _PATCH_FACES * min(self._tries[face], 5) // 2)
        patch, waiting = [face], [face]
        while waiting and len(patch) < size:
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
                    patch.append(each)
                    waiting.append(each)
        return patch

    def _tidy(self) -> Iterator[None]:
        """Try to weave without each vertex that lies on a flat or along a straight crease."""
        fabric = self._fabric
        for vertex in np.flatnonzero(fabric.enclosed).tolist():
            if fabric.enclosed[vertex]:
                faces = fabric.faces_at(vertex)
                vectors = area_vectors(fabric.points[np.array(faces)])
                spreads = np.linalg.eigvalsh(vectors.T @ unit(vectors))
                if spreads[0] < _NO_CORNER * spreads.sum():
                    yield from self._try(faces, [], 0, (vertex,))

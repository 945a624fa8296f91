"""Keeping the best of several samples, region by region: resample the mesh where it fits worst."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from .candidate_triangles import seed_edges
from .fans import Edge, Face, rotations
from .mesh_sampler import MeshSampler
from .objective import Objective
from .partial_mesh import canonical
from .shapes import area_vectors, length, unit
from .surface import FAR
from .vertex_proposer import Proposals

_FIRST_TEMPERATURE, _RETRY_TEMPERATURE = 0.2, 0.5
_STARTS, _COVERAGE = 5, 0.9
# A fault counts half as much after each try at it, and below this cost is left alone.
_NEGLIGIBLE = 30.0
# The chance that a try does without a vertex, rather than a face.
_AVOID_VERTEX = 0.3
_PATCH_FACES = 8
# The share of the budget that is kept for after the holes are forced shut.
_RESERVE = 0.25
# How little a vertex's normals may spread in their third direction.
_NO_CORNER = 0.001


class Refiner:
    """Its work comes as generators, which yield after each face."""

    def __init__(
        self, sampler: MeshSampler, objective: Objective, proposals: Proposals, rng: np.random.Generator
    ) -> None:
        self._sampler, self._mesh, self._objective, self._proposals, self._rng = (
            sampler,
            sampler.mesh,
            objective,
            proposals,
            rng,
        )
        self._tries: Counter[Face] = Counter()

    def begin(self) -> Iterator[None]:
        """Grow from one likely vertex after another, until a mesh covers most of the surface."""
        for start in range(min(len(self._proposals.points), _STARTS)):
            yield from self._start_shell(start, instead_of=list(self._mesh.faces))
            if np.mean(self._objective.distances < FAR) > _COVERAGE:
                return

    def refine(self, budget: int) -> Iterator[None]:
        """Holes that outlast most of the budget are closed even by faces that cut others, which are refined in turn."""
        limit = self._sampler.steps + budget
        yield from self._improve(limit - int(budget * _RESERVE))
        if holes := self._objective.holes():
            self._sampler.may_pierce = True
            yield from self._try([], holes, _FIRST_TEMPERATURE)
        yield from self._improve(limit)
        if budget:
            yield from self._tidy()

    def _try(
        self, removed: list[Face], gates: list[Edge], temperature: float, avoided: tuple[int, ...] = ()
    ) -> Iterator[None]:
        """Resample, and keep the better of the new and the old."""
        mesh = self._mesh
        for face in removed:
            mesh.remove(face)
        gates = [edge[:2] for face in removed for edge in rotations(face) if edge[:2] in mesh.open_edges] + gates
        touched = {vertex for face in removed for vertex in face}
        gates += [edge for edge in self._objective.holes() if touched.issuperset(edge)]
        added = []
        for face in self._sampler.grow(gates, temperature, avoided):
            added.append(canonical(face))
            yield
        if set(added) != set(removed) and not self._objective.accepts(set(removed) - set(added), added):
            for face in added:
                mesh.remove(face)
            for face in removed:
                mesh.add(face)

    def _start_shell(self, start: int, instead_of: list[Face]) -> Iterator[None]:
        """Grow a new shell outward from one proposal."""
        free, sampled = ~self._mesh.used | bool(instead_of), self._sampler.sampled
        for edge in seed_edges(self._proposals, self._sampler.finder, start, free)[:3]:
            for gate in (edge, edge[::-1]):
                if self._sampler.sampled == sampled and free[start]:
                    yield from self._try(instead_of, [gate], _FIRST_TEMPERATURE)

    def _improve(self, limit: int) -> Iterator[None]:
        """Until no fault is worth another try, or the sampler has taken so many steps."""
        while self._sampler.steps < limit and self._mesh.faces:
            faults = {face: fault * 0.5 ** self._tries[face] for face, fault in self._objective.faults().items()}
            face = max(faults, key=faults.__getitem__)
            if faults[face] < _NEGLIGIBLE:
                return
            self._tries[face] += 1
            limit -= 1  # a try may take no step at all
            missed, distance = self._objective.furthest(face)
            if distance > FAR and self._tries[face] % 3 == 2:
                # That surface may not be connected to this one.
                reach = length(self._proposals.points - missed) - FAR * self._proposals.chances
                yield from self._start_shell(int(np.where(self._mesh.used, np.inf, reach).argmin()), instead_of=[])
                continue
            avoided = (int(self._rng.choice(face)),) if self._rng.random() < _AVOID_VERTEX else face
            removed = self._patch(face) if avoided == face else self._mesh.faces_at(avoided[0])
            self._rng.shuffle(removed)
            yield from self._try(removed, [], _RETRY_TEMPERATURE, avoided)

    def _patch(self, face: Face) -> list[Face]:
        """Larger with each try. It spreads across edges, along holes, and to the faces that cut it."""
        mesh, rng = self._mesh, self._rng
        size = rng.integers(3, _PATCH_FACES + _PATCH_FACES * min(self._tries[face], 5) // 2)
        patch, waiting = [face], [face]
        while waiting and len(patch) < size:
            current = waiting.pop(rng.integers(min(len(waiting), 3)))
            found = [mesh.clash(current)] if current in self._sampler.forced else []
            for start, end, _ in rotations(current):
                if mesh.has((end, start)):
                    found.append(mesh.face_with((end, start)))
                else:
                    found += [mesh.face_with((end, ear)) for ear in mesh.before(end)]
                    found += [mesh.face_with((ear, start)) for ear in mesh.after(start)]
            for each in found:
                if each and each not in patch:
                    patch.append(each)
                    waiting.append(each)
        return patch

    def _tidy(self) -> Iterator[None]:
        """Try to do without each vertex that lies on a flat or along a straight crease."""
        mesh = self._mesh
        for vertex in np.flatnonzero(mesh.enclosed).tolist():
            if mesh.enclosed[vertex]:
                faces = mesh.faces_at(vertex)
                vectors = area_vectors(mesh.points[np.array(faces)])
                spreads = np.linalg.eigvalsh(vectors.T @ unit(vectors))
                if spreads[0] < _NO_CORNER * spreads.sum():
                    yield from self._try(faces, [], 0, (vertex,))

"""What a partial mesh costs: how badly it fits the surface, both ways, and its faces, holes and cuts."""

from functools import reduce

import numpy as np

from .distance import nearest_triangles
from .fans import Edge, Face
from .mesh_sampler import MeshSampler
from .shapes import area_vectors, dot, interior_weights, length, sides, unit
from .surface import Surface, facing
from .vertex_proposer import Proposals

_PROBES = 2500
_SAMPLES = interior_weights(8)

# Costs are in cubic voxels: a gap times the area that has it.
_FACE_COST, _PIERCING_COST, _OPEN_EDGE_COST = 12.0, 400.0, 600.0
_TILT_COST = 2.0
_SLACK = 0.25


def _penalty(gaps: np.ndarray) -> np.ndarray:
    excess = (gaps - _SLACK).clip(0, 20)
    return excess * (1 + excess)


def _number(face: Face) -> int:
    return face[0] << 32 | face[1] << 16 | face[2]


class Objective:
    """Follows a sampler's mesh, through the changes that lower its cost."""

    def __init__(self, sampler: MeshSampler, surface: Surface, proposals: Proposals, rng: np.random.Generator) -> None:
        self._sampler, self._mesh, self._surface = sampler, sampler.mesh, surface
        facets = surface.facets.points
        spread = facets[rng.permutation(len(facets))[:_PROBES]]
        # Likely corners are probed too: a thin spike has little area.
        corners = proposals.points[proposals.chances > 0.3]
        self._probes = np.vstack([spread, corners])
        self._areas = np.repeat([len(facets) / len(spread), 4.0], [len(spread), len(corners)])
        # Each probe's distance from the mesh, and the number of its nearest face.
        self.distances, self._owners = np.full(len(self._probes), np.inf), np.full(len(self._probes), -1, np.int64)
        self._misfits: dict[Face, float] = {}
        self.cost = self._cost(self.distances)

    def holes(self) -> list[Edge]:
        """The open edges, but for those along the input's own border."""
        return [edge for edge in self._mesh.open_edges if not self._sampler.finder.on_border(edge)]

    def _piercing(self) -> list[Face]:
        return [face for face in self._sampler.forced if face in self._mesh.faces and self._mesh.clash(face)]

    def _cost(self, distances: np.ndarray) -> float:
        faces = self._mesh.faces
        fitting = self._areas @ _penalty(distances) + sum(map(self._misfits.__getitem__, faces))
        flaws = _OPEN_EDGE_COST * len(self.holes()) + _PIERCING_COST * len(self._piercing())
        return fitting + _FACE_COST * len(faces) + flaws

    def _measure(self, faces: list[Face]) -> None:
        corners = self._mesh.points[np.array(faces, int).reshape(-1, 3)]
        vectors = area_vectors(corners)
        normals, areas = unit(vectors)[:, None], length(vectors)
        near = self._surface.near(_SAMPLES @ corners, facing(normals))
        tilts = (1 - dot(near.normals, normals)).mean(axis=1)
        # By its outline too, since a sliver that faces the wrong way shows however thin it is.
        outlines = length(sides(corners)).sum(axis=1)
        misfits = areas * _penalty(near.gaps).mean(axis=1) + _TILT_COST * tilts * (areas + outlines)
        self._misfits |= dict(zip(faces, misfits.tolist(), strict=True))

    def accepts(self, lost: set[Face], added: list[Face]) -> bool:
        """Is the mesh better for this change, which it has just had? If not, the caller must take it back."""
        self._measure(added)
        distances, owners = self.distances.copy(), self._owners.copy()
        orphans = np.isin(owners, list(map(_number, lost)))
        distances[orphans], owners[orphans] = np.inf, -1
        for faces, probes in ((added, ~orphans), (list(self._mesh.faces), orphans)):
            if faces:
                corners = self._mesh.points[np.array(faces)]
                outside = np.maximum(corners.min(axis=(0, 1)) - self._probes, self._probes - corners.max(axis=(0, 1)))
                rows = np.flatnonzero(probes & (reduce(np.maximum, outside.T) < distances))
                found, nearest = nearest_triangles(self._probes[rows], corners)
                closer = found < distances[rows]
                distances[rows[closer]] = found[closer]
                owners[rows[closer]] = np.array(list(map(_number, faces)))[nearest[closer]]
        if (cost := self._cost(distances)) >= self.cost:
            return False
        self.distances, self._owners, self.cost = distances, owners, cost
        return True

    def faults(self) -> dict[Face, float]:
        """Each face's share of the cost, beyond that of being there."""
        owners, which = np.unique(self._owners, return_inverse=True)
        missed = dict(zip(owners.tolist(), np.bincount(which, self._areas * _penalty(self.distances)), strict=True))
        faults = {face: self._misfits[face] + missed.get(_number(face), 0) for face in self._mesh.faces}
        for start, end in self.holes():
            faults[self._mesh.face_with((end, start))] += _OPEN_EDGE_COST
        for face in self._piercing():
            faults[face] += _PIERCING_COST
        return faults

    def furthest(self, face: Face) -> tuple[np.ndarray, float]:
        """Of the surface that no face is nearer to than this one: its furthest point, and how far that is."""
        distances = np.where(self._owners == _number(face), self.distances, 0)
        return self._probes[distances.argmax()], distances.max()

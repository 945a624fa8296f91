"""Sampling: the network picks a vertex at each gate, among those that geometry allows."""

from collections.abc import Generator, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..networks.sampling import Sampler
from ..networks.transformer import Cache
from .candidate_triangles import CandidateFinder, CandidateTriangles
from .fans import BORDER, Edge, Face, Front
from .network import Layout, Weaver, sibling_pairs, spread_points, subvolume_choices
from .partial_mesh import PartialMesh, canonical
from .shapes import Cloud
from .surface import Surface
from .vertex_proposer import Proposals
from .voxel_features import Voxels


class Rules(NamedTuple):
    """All rules keep the mesh manifold."""

    gap: float  # in voxels, from the surface
    agreement: float  # between its normal and a face's
    closing: bool = False  # only the next vertex along the hole is offered, at each end, and faces may overlap
    piercing: bool = False


# A gate with no legal vertex waits for the next, looser rules.
_RULE_LEVELS = (Rules(3.0, -0.5), Rules(4.5, -0.9, closing=True))
_LAST_RESORT = Rules(4.5, -1, closing=True, piercing=True)
# Fewer proposals than in training: on the validation packs the meshes were as good, and came sooner.
_OFFERED = 20
_TRIES = 3
# A face that fits worse than this, or was not the first choice, waits until all the plain ones are added.
_PLAIN_GAP, _PLAIN_AGREEMENT = 1.5, 0.8


class _Choice(NamedTuple):
    doubt: float  # 0 for a plain face
    vertex: int


class MeshSampler:
    def __init__(
        self, weaver: Weaver, surface: Surface, voxels: Voxels, proposals: Proposals, rng: np.random.Generator
    ) -> None:
        self._weaver, self._rng = weaver, rng
        self.finder, self.mesh = CandidateFinder(surface, voxels, proposals, _OFFERED), PartialMesh(proposals.points)
        self._encoding = weaver.encode(proposals, Layout.of(proposals.points, np.zeros(len(proposals.points), int)))
        self._cache = Cache(weaver.architecture, weaver.backend, 1)
        weaver.hidden(weaver.prefix(Cloud(*(column[None] for column in spread_points(surface, rng)))), self._cache)
        self.sampled = 0  # vertices added, counting those removed later
        self.steps = 0  # gates looked at
        self.may_pierce = False
        self.forced: set[Face] = set()  # added with no check for piercing

    def grow(self, gates: list[Edge], temperature: float, avoided: tuple[int, ...] = ()) -> Iterator[Face]:
        """Add faces from these gates on, while any has a legal vertex. Faces with all of `avoided` come last."""
        self._cache.position = self._cache.filled = self._weaver.architecture.prefix
        self._token_sampler, self._avoided = (
            Sampler(guidance=1, temperature=temperature, top_k=_OFFERED + 1),
            set(avoided),
        )
        for rules in (*_RULE_LEVELS, *[_LAST_RESORT] * self.may_pierce):
            gates = yield from self._grow_by(rules, gates)

    def _grow_by(self, rules: Rules, gates: list[Edge]) -> Generator[Face, None, list[Edge]]:
        """Returns the gates that had no legal vertex."""
        mesh, front, doubtful, stuck = self.mesh, Front(), dict[Edge, _Choice](), []
        front.gates = dict.fromkeys(gates)
        while gate := front.gate() or min(doubtful, key=doubtful.__getitem__, default=None):
            front.advance(gate, BORDER)
            choice = doubtful.pop(gate, None)
            if mesh.has(gate):
                continue
            if not (choice and self._fits((*gate, choice.vertex), rules)):
                if not (choice := self._choose(gate, rules)):
                    stuck += [gate] * (not self.finder.on_border(gate))
                    continue
                if choice.doubt:
                    doubtful[gate] = choice
                    continue
            face = (*gate, choice.vertex)
            mesh.add(face)
            front.gates[gate] = None
            front.advance(gate, choice.vertex)
            self.sampled += 1
            if rules.piercing:
                self.forced.add(canonical(face))
            yield face
        return stuck

    def _fits(self, face: Face, rules: Rules) -> bool:
        """The masks that are too dear to work out for every vertex."""
        return self.mesh.stays_manifold(face) and (rules.piercing or not self.mesh.clash(face, not rules.closing))

    def _choose(self, gate: Edge, rules: Rules) -> _Choice | None:
        mesh, (centre, last), among = self.mesh, gate, None
        if rules.closing:
            ears = [(ear, centre) for ear in mesh.before(centre)] + [(last, ear) for ear in mesh.after(last)]
            # An opening that the input has too is not a hole.
            if not (among := [vertex for edge in ears if not self.finder.on_border(edge) for vertex in edge]):
                return None
        self.steps += 1
        if not (candidates := self.finder.at(gate, mesh, among)):
            return None
        legal = (candidates.gaps < rules.gap) & (candidates.agreements >= rules.agreement)
        if not rules.closing and len(rest := self._avoided - {centre, last}) == 1:
            legal &= candidates.tips != rest.pop()
        for rank, pick in enumerate(islice(self._picks(gate, candidates, legal), _TRIES)):
            if self._fits((*gate, vertex := int(candidates.tips[pick])), rules):
                misfit = max(candidates.gaps[pick] - _PLAIN_GAP, 0) + max(
                    _PLAIN_AGREEMENT - candidates.agreements[pick], 0
                )
                return _Choice(rank + misfit, vertex)
        return None

    def _picks(self, gate: Edge, candidates: CandidateTriangles, legal: np.ndarray) -> Iterator[int]:
        """Places on the shortlist, without repeats: a subvolume, then a voxel in it. BORDER ends them."""
        at_border = self.finder.on_border(gate)
        if legal.sum() + at_border < 2:  # nothing to choose
            yield from np.flatnonzero(legal).tolist()
            return
        weaver, encoding, numpy = self._weaver, self._encoding, self._weaver.backend.numpy
        proposals = candidates.tips[None, None]
        token = weaver.tokens(encoding, np.array([[gate]]), self.finder.gate_features(gate, self.mesh))
        state = weaver.hidden(token, self._cache)
        triangle_scores = weaver.triangle_scores(state, encoding, proposals, candidates.features)
        scores, parents = weaver.subvolume_scores(state, encoding, proposals), encoding.layout.parents[candidates.tips]
        while legal.any():
            siblings = sibling_pairs(parents, legal)
            logits = numpy(weaver.subvolume_logits(scores, triangle_scores, siblings))[0]
            pick = self._token_sampler.sample(logits, subvolume_choices(siblings, np.array(at_border)), self._rng)
            if pick == len(legal):
                return
            if siblings[pick].sum() > 1:
                logits = weaver.voxel_logits(state[0], encoding, parents[[pick]], proposals[0], triangle_scores[0])
                pick = self._token_sampler.sample(numpy(logits), siblings[pick], self._rng)
            yield pick
            legal[pick] = False

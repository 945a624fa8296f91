"""Sampling: the network picks a vertex at each gate, among those that geometry allows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..networks.sampling import Sampler
from ..networks.transformer import Cache
from .fabric import Fabric, canonical
from .fans import BORDER, Edge, Face, Front
from .network import Layout, Weaver, sibling_pairs, spread_points, subvolume_choices
from .shapes import Cloud
from .sites import Sites
from .stitches import SHORTLIST, Stitcher, Stitches
from .surface import Surface
from .voxel_features import Voxels


class Rules(NamedTuple):
    gap: float  # in voxels, from the surface
    agreement: float  # of normals
    tries: int
    closing: bool = False  # only the next vertex along the hole is offered, at each end, and faces may tilt or overlap
    piercing: bool = False


# A gate with no legal vertex waits for the next, looser rules. All of them keep the mesh manifold.
_LADDER = (Rules(1.5, 0.8, 1), Rules(3.0, -0.5, 3), Rules(4.5, -0.9, 4, closing=True))
_LAST_RESORT = Rules(4.5, -1, 4, closing=True, piercing=True)


class Loom:
    def __init__(
        self, weaver: Weaver, surface: Surface, voxels: Voxels, sites: Sites, rng: np.random.Generator
    ) -> None:
        self._weaver, self._rng = weaver, rng
        self.stitcher = Stitcher(surface, voxels, sites)
        self._scaffold = weaver.scaffold(sites, Layout.of(sites.points, np.zeros(len(sites.points), int)))
        self._cache = Cache(weaver.architecture, weaver.backend, 1)
        weaver.hidden(weaver.prefix(Cloud(*(column[None] for column in spread_points(surface, rng)))), self._cache)
        self.sampled = 0  # vertices, counting those unpicked later
        self.steps = 0  # and gates where none was legal
        self.may_pierce = False
        self.forced: set[Face] = set()  # woven with no check for piercing

    def weave(
        self, fabric: Fabric, gates: Iterable[Edge], temperature: float, shunned: tuple[int, ...] = ()
    ) -> Iterator[Face]:
        """Add faces from these gates on, while any has a legal vertex. Faces with all of `shunned` are a last resort."""
        self._cache.position = self._cache.filled = self._weaver.architecture.prefix
        sampler = Sampler(guidance=1, temperature=temperature, top_k=SHORTLIST + 1)
        for rules in (*_LADDER, *[_LAST_RESORT] * self.may_pierce):
            front, waiting = Front(), []
            front.gates = dict.fromkeys(gates)
            while gate := front.gate():
                vertex = BORDER if fabric.has(gate) else self._choose(gate, fabric, rules, sampler, shunned)
                front.advance(gate, BORDER if vertex is None else vertex)
                if vertex is None:
                    waiting.append(gate)
                elif vertex != BORDER:
                    fabric.add((*gate, vertex))
                    self.sampled += 1
                    yield (*gate, vertex)
            gates = waiting

    def _choose(
        self, gate: Edge, fabric: Fabric, rules: Rules, sampler: Sampler, shunned: tuple[int, ...]
    ) -> int | None:
        among = None
        if rules.closing:
            # An opening that the input has too is not a hole.
            ears = [(ear, gate[0]) for ear in fabric.before(gate[0])] + [(gate[1], ear) for ear in fabric.after(gate[1])]
            among = [vertex for edge in ears if not self.stitcher.on_border(edge) for vertex in edge]
            if not among:
                return None
        self.steps += 1
        if stitches := self.stitcher.at(gate, fabric, among):
            legal = (stitches.gaps < rules.gap) & (stitches.agreements >= rules.agreement)
            if not rules.closing and len(rest := set(shunned) - set(gate)) == 1:
                legal &= stitches.sites != rest.pop()
            for vertex in islice(self._proposals(gate, fabric, stitches, legal, sampler), rules.tries):
                face = (*gate, vertex)
                if vertex == BORDER:
                    return BORDER
                if fabric.stays_manifold(face) and (rules.piercing or not fabric.clash(face, not rules.closing)):
                    if rules.piercing:
                        self.forced.add(canonical(face))
                    return vertex
        return BORDER if self.stitcher.on_border(gate) else None

    def _proposals(
        self, gate: Edge, fabric: Fabric, stitches: Stitches, legal: np.ndarray, sampler: Sampler
    ) -> Iterator[int]:
        """A subvolume, then a voxel in it. The dear masks are applied by asking again."""
        at_border = self.stitcher.on_border(gate)
        if legal.sum() + at_border < 2:  # nothing to choose
            yield from stitches.sites[legal].tolist()
            return
        weaver, scaffold, numpy = self._weaver, self._scaffold, self._weaver.backend.numpy
        sites = stitches.sites[None, None]
        token = weaver.tokens(scaffold, np.array([[gate]]), self.stitcher.gate_features(gate, fabric))
        state = weaver.hidden(token, self._cache)
        stitch_scores = weaver.stitch_scores(state, scaffold, sites, stitches.features)
        scores, parents = weaver.subvolume_scores(state, scaffold, sites), scaffold.layout.parents[stitches.sites]
        while legal.any():
            siblings = sibling_pairs(parents, legal)
            logits = numpy(weaver.subvolume_logits(scores, stitch_scores, siblings))[0]
            choice = sampler.sample(logits, subvolume_choices(siblings, np.array(at_border)), self._rng)
            if choice == len(legal):
                yield BORDER
                return
            if siblings[choice].sum() > 1:
                logits = weaver.voxel_logits(state[0], scaffold, parents[[choice]], sites[0], stitch_scores[0])
                choice = sampler.sample(numpy(logits), siblings[choice], self._rng)
            yield int(stitches.sites[choice])
            legal[choice] = False

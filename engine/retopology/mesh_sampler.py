"""Sampling: in one step the network picks a vertex at the gate of every patch, among those that the masks allow."""

import numpy as np

from ..networks.transformer import Cache
from .candidate_triangles import Candidates, Fronts
from .draft import Draft
from .grid import SIDE
from .network import Encoding, Layout, Proposals, Weaver, sibling_pairs, spread_points, subvolume_choices
from .patches import CORNERS, FACES, Patches
from .shapes import Cloud
from .voxel_features import describe


def proposals_of(fronts: Fronts, features: np.ndarray) -> Proposals:
    """Every patch's corners in one list, from the features of all vertices."""
    patches = fronts.patches
    return Proposals(fronts.places.reshape(-1, 3), patches.normals.reshape(-1, 3), features[patches.vertices.ravel()])


def layout_of(proposals: Proposals) -> Layout:
    return Layout.of(proposals.points, np.arange(len(proposals.points)) // CORNERS)


def shape_points(draft: Draft, rng: np.random.Generator) -> Cloud:
    """A batch of one, for the prefix. The draft lies within half a unit of the origin."""
    points, normals = spread_points(draft.samples, rng)
    return Cloud((points[None] + 0.5) * (SIDE - 1), normals[None])


class MeshSampler:
    def __init__(self, weaver: Weaver, draft: Draft, rng: np.random.Generator) -> None:
        self._weaver, self._rng, self._features = weaver, rng, describe(draft)
        self._prefix = Cache(weaver.architecture, weaver.backend, 1, FACES)
        weaver.hidden(weaver.prefix(shape_points(draft, rng)), self._prefix)
        self.sampled = 0  # faces, counting those that were not kept

    def weave(self, patches: Patches, error: float, temperature: float) -> Fronts:
        """The patches come largest first."""
        weaver, fronts = self._weaver, Fronts(patches, error)
        proposals = proposals_of(fronts, self._features)
        encoding = weaver.encode(proposals, layout_of(proposals))
        # Every patch starts from the one prefix.
        cache, prefix = Cache(weaver.architecture, weaver.backend, len(patches.sizes), FACES), self._prefix.filled
        cache.entries[..., :prefix, :] = self._prefix.entries[..., :prefix, :]
        cache.position = cache.filled = prefix
        for _ in range(patches.sizes[0] - 2):
            candidates = fronts.candidates()
            count, legal = len(candidates.tips), candidates.tips >= 0
            firsts, slots = CORNERS * np.arange(count)[:, None], legal.argmax(axis=1)
            if len(rows := np.flatnonzero(legal.sum(axis=1) > 1)) or fronts.step < patches.sizes[0] - 3:
                cache.entries = cache.entries[:, :, :count]
                tokens = weaver.tokens(
                    encoding, (candidates.gates + firsts)[:, None], candidates.gate_features[:, None]
                )
                states = weaver.hidden(tokens, cache)
            if len(rows):
                slots[rows] = self._pick(
                    encoding.of_shapes(rows, weaver.backend), states[rows], candidates, rows, temperature
                )
            fronts.advance(candidates, slots)
            self.sampled += count
        return fronts

    def _pick(
        self, encoding: Encoding, states: np.ndarray, candidates: Candidates, rows: np.ndarray, temperature: float
    ) -> np.ndarray:
        """Places on the shortlists: a subvolume, then a voxel in it."""
        weaver, legal = self._weaver, candidates.tips[rows] >= 0
        width = int(np.flatnonzero(legal.any(axis=0))[-1]) + 1
        legal = legal[:, :width]
        proposals = np.where(legal, candidates.tips[rows, :width] + CORNERS * rows[:, None], -1)[:, None]
        triangle_scores = weaver.triangle_scores(states, encoding, proposals, candidates.features[rows, None, :width])
        parents = encoding.layout.parents[proposals[:, 0]]
        siblings = sibling_pairs(parents, legal)
        scores = weaver.subvolume_scores(states, encoding, proposals)
        logits = weaver.subvolume_logits(scores, triangle_scores, siblings[:, None])[:, 0]
        picks = self._draw(logits, subvolume_choices(siblings), temperature)
        within = siblings[np.arange(len(rows)), picks]
        if len(some := np.flatnonzero(within.sum(axis=1) > 1)):
            chosen = parents[some, picks[some]]
            logits = weaver.voxel_logits(
                states[some, 0], encoding, chosen, proposals[some, 0], triangle_scores[some, 0]
            )
            picks[some] = self._draw(logits, within[some], temperature)
        return picks

    def _draw(self, logits: np.ndarray, legal: np.ndarray, temperature: float) -> np.ndarray:
        return np.where(legal, logits + temperature * self._rng.gumbel(size=logits.shape), -np.inf).argmax(axis=1)

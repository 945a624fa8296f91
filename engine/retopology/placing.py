"""Placing the vertices: contract the surface to the budget, then move spare ones to where it fits worst."""

from collections.abc import Generator

import numpy as np

from .distance import nearest_weights
from .draft import Draft
from .fitting import fit, sample_penalties
from .scaffold import Scaffold
from .shapes import Surface, length, sides
from .splitting import split_edges, with_faces

# With no budget: the most that a contraction may cost at full detail, as an area times a distance squared.
_DEAREST = 3e-8
_FRESH_STARTS = 2
_MOST_FACES = 16_000
# The edges that are split in a round, as a share of the faces.
_SPLIT = 0.1


def placing(
    surface: Surface, axes: tuple[int, ...], faces: int, detail: float, rng: np.random.Generator
) -> Generator[None, None, Draft]:
    """For one part of a mirrored surface. With no `faces`, `detail` decides."""
    surface = with_faces(surface, faces)
    scaffold = Scaffold(surface, axes, rng)
    yield from scaffold.contract(faces or _MOST_FACES >> len(axes))
    if not faces:
        yield from scaffold.contract(1, dearest := _DEAREST / detail**5)
    yield
    draft = Draft(surface, scaffold.surface, scaffold.cells(), axes)
    for _ in range(0 if faces else _FRESH_STARTS):
        # A corner that a remesh rounded is dear to every contraction beside it, until the rounding is forgotten.
        fit(draft, rng)
        scaffold = Scaffold(draft.surface, axes, rng)
        yield from scaffold.contract(1, dearest)
        draft.replace(scaffold.surface, scaffold.cells())
    return draft


def rebalance(draft: Draft, rng: np.random.Generator) -> Generator[None, None, None]:
    """Split the edges that fit worst, and contract as many of those that matter least."""
    mesh, faces = draft.mesh, len(draft.materials)
    shares, edge = nearest_weights(draft.locator.flat.take(draft.owners), draft.samples.points), mesh.edges()[0]
    # A sample blames the side whose halving would bring the mesh nearest.
    side = (shares * shares[:, [1, 2, 0]] * length(sides(mesh.corners))[draft.owners]).argmax(axis=1)
    gains = np.bincount(edge[3 * draft.owners + side], sample_penalties(draft), edge.max() + 1)
    by_face = gains[edge].reshape(-1, 3)
    gains[edge[(by_face < by_face.max(axis=1, keepdims=True)).ravel()]] = 0
    worst = np.argsort(-gains, kind="stable")[: int(_SPLIT * faces) + 1]
    chosen = np.flatnonzero(np.isin(edge, worst[gains[worst] > 0]))
    middles = (mesh.corners + sides(mesh.corners) / 2).reshape(-1, 3)[chosen]
    draft.replace(split_edges(draft.surface, chosen, edge, middles), np.arange(len(mesh.vertices)))
    yield
    fit(draft, rng)
    scaffold = Scaffold(draft.surface, draft.axes, rng, 0.15 * mesh.area / faces)
    yield from scaffold.contract(faces)
    draft.replace(scaffold.surface, scaffold.cells())
    yield
    fit(draft, rng)

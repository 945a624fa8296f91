"""Parting faces that cut each other, as the two sides of a wall do where it is thinner than the mesh is true."""

from collections.abc import Generator

import numpy as np

from ..graph import components
from .draft import Draft
from .metrics import Cuts, cuts_of
from .scaffold import off_seams
from .shapes import Mesh, length, sums

_ROUNDS = 10
# In usual errors: the gap to leave, and the furthest that a vertex is taken.
_CLEARANCE, _FURTHEST = 0.2, 5.0


def own_cuts(mesh: Mesh, among: np.ndarray | None = None) -> Cuts:
    """Those within one part. Parts may overlap, as an artist's do."""
    part = components(len(mesh.vertices), *mesh.half_edges())
    cuts = cuts_of(mesh, among)
    own = part[mesh.triangles[cuts.pairs[:, 0], 0]] == part[cuts.vertices]
    return Cuts(*(column[own] for column in cuts))


def untangle(draft: Draft) -> Generator[None, None, None]:
    """Each edge that pierces a face is drawn back out of it, and the face gives way as far."""
    start, triangles = draft.mesh
    mesh, cuts, count = draft.mesh, own_cuts(draft.mesh), len(start)
    fewest = len(np.unique(cuts.pairs))
    for _ in range(_ROUNDS):
        if not len(cuts.pairs):
            break
        yield
        ways = cuts.ways * (0.6 + _CLEARANCE * draft.error / length(cuts.ways))[:, None]
        pushed = np.column_stack([cuts.vertices, triangles[cuts.pairs[:, 0]]]).ravel()
        pushes = (ways[:, None] * np.array([1, -1, -1, -1])[:, None]).reshape(-1, 3)
        times = np.bincount(pushed, minlength=count)
        moves = mesh.vertices - start + sums(pushed, pushes, count) / times.clip(1)[:, None] * off_seams(draft.seams).T
        furthest = _FURTHEST * draft.error
        mesh = Mesh(start + moves * (furthest / length(moves).clip(furthest))[:, None], triangles)
        cuts = own_cuts(mesh, np.flatnonzero(times[triangles].any(axis=1)))
        if (left := len(np.unique(cuts.pairs))) < fewest:
            draft.mesh, fewest = mesh, left
    draft.locate()

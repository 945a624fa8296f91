"""Moving the vertices so that the faces, rather than the vertices, lie on the surface."""

from typing import NamedTuple

import numpy as np

from . import quadrics
from .distance import Locator, nearest_weights
from .draft import Draft
from .scaffold import line_quadrics, off_seams
from .shapes import Cloud, Mesh, area_vectors, dot, length, unit

_SWEEPS, _SEARCHED = 5, 24
# Holds a vertex where the planes around it leave it free to slide.
_STIFFNESS = 0.0005
# In usual errors: below the first, a distance counts by its square; about the second, it starts to stand out.
_NEAR, _FAR = 0.5, 6.0
_FURTHEST = 4.0  # times that, beyond which it counts no more steeply


def penalties(errors: np.ndarray, areas: np.ndarray, usual_area: float) -> np.ndarray:
    """Of samples, by their distances in usual errors. One that stands out counts however small its area."""
    excess = np.minimum(errors / _FAR, _FURTHEST)
    return errors * (areas + usual_area / 4 * excess * excess * excess)


def sample_penalties(draft: Draft) -> np.ndarray:
    return penalties(draft.distances / draft.error, draft.areas, draft.usual_area)


class _Pairs(NamedTuple):
    """Points on the mesh, each with its way to the source.

    First come those nearest to the samples, which pull the mesh to every part of the source. Then come probes of the
    mesh's own, which keep it from reaching beyond.
    """

    faces: np.ndarray
    shares: np.ndarray  # barycentric
    offsets: np.ndarray
    areas: np.ndarray


def _pairs(draft: Draft, rng: np.random.Generator) -> tuple[_Pairs, np.ndarray]:
    """With each probe's face of the source."""
    mesh, owners, source = draft.mesh, draft.owners, draft.source
    shares = nearest_weights(draft.locator.flat.take(owners), draft.samples.points)
    pulling = owners, shares, draft.samples.points - mesh.at(owners, shares), draft.areas
    corners, count = np.unique(mesh.triangles, return_index=True)[1], 2 * len(mesh.triangles)
    faces = np.concatenate([corners // 3, np.arange(count) // 2])
    shares = np.vstack([np.eye(3)[corners % 3], rng.dirichlet(np.full(3, 0.7), count)])
    areas = length(area_vectors(mesh.corners))[faces] * np.repeat([0.03, 0.05], [len(corners), count])
    points = mesh.at(faces, shares)
    found = source.settle(Cloud(points), draft.guesses(faces, points), _SEARCHED, 2)[0]
    offsets = source.mesh.at(found, nearest_weights(source.flat.take(found), points)) - points
    return _Pairs(*map(np.concatenate, zip(pulling, (faces, shares, offsets, areas), strict=True))), found


def _moves(draft: Draft, pairs: _Pairs) -> np.ndarray:
    """(3, vertices): a step of reweighted least squares, between the faces' planes and the source."""
    mesh, count, (faces, shares, offsets, areas) = draft.mesh, len(draft.mesh.vertices), pairs
    shares, ends = (np.ascontiguousarray(each.T) for each in (shares, mesh.triangles[faces]))
    normals = draft.locator.flat.normals[faces]
    # Beyond a crease, a sample pulls straight toward itself.
    ways = unit(offsets + normals * np.copysign(0.05 * draft.error, dot(offsets, normals))[:, None])
    gaps = dot(offsets, ways)
    errors = np.maximum(gaps / draft.error, _NEAR)
    steep = draft.usual_area * np.minimum(errors / _FAR, _FURTHEST) ** 3
    # A fourth power is three times as stiff as its slope says.
    weights = (areas + 3 * steep) / errors
    gaps = gaps * (areas + steep) / (areas + 3 * steep)
    outer, ways = quadrics.outer(ways) * weights, np.ascontiguousarray(ways.T)
    blocks = quadrics.at_corners(ends, (outer * share for share in shares), count)
    lines = line_quadrics(draft.surface, mesh.opposites(), draft.seams)[:6]
    free = off_seams(draft.seams)
    traces = blocks[:3].sum(axis=0)
    pull = _STIFFNESS * traces + 0.0005 * np.median(traces) + 1e-30
    inverses = np.divide(*quadrics.adjugate((blocks + lines) * quadrics.outer(free.T), pull))
    moves, step = np.zeros((2, 3, count))
    for _ in range(_SWEEPS):
        rest = gaps - np.einsum("in,in->n", ways, np.einsum("icn,cn->in", moves.take(ends, axis=1), shares))
        forces = ways * (weights * rest)
        pulls = quadrics.at_corners(ends, (forces * share for share in shares), count)
        step = 0.4 * step + quadrics.times(inverses, (pulls - pull * moves - quadrics.times(lines, moves)) * free)
        moves = moves + step
    return moves


def _tempered(mesh: Mesh, moves: np.ndarray) -> Mesh:
    """A vertex goes less far if it would turn a face over, or squash it."""
    before = area_vectors(mesh.corners)
    for keep in (0.5, 0.5, 0, 0, 0, 0):
        after = area_vectors(Mesh(mesh.vertices + moves, mesh.triangles).corners)
        harmed = dot(before, after) < np.maximum(0.8 * length(after), 0.4 * length(before)) * length(before)
        if not harmed.any():
            break
        moves[np.unique(mesh.triangles[harmed])] *= keep
    return Mesh(mesh.vertices + moves, mesh.triangles)


def fit(draft: Draft, rng: np.random.Generator) -> None:
    """One step. Planes do not tell where a surface ends, so a vertex that made things worse mostly goes back."""
    (pairs, found), mesh, error, owners = _pairs(draft, rng), draft.mesh, draft.error, draft.owners
    moves, probes = _moves(draft, pairs).T, slice(len(owners), None)
    moved = _tempered(mesh, moves)
    distances = np.concatenate(
        [
            Locator(moved, error).walk(draft.samples, owners)[1],
            draft.source.walk(Cloud(moved.at(pairs.faces[probes], pairs.shares[probes])), found)[1],
        ]
    )
    after, before = (
        penalties(each / error, pairs.areas, draft.usual_area) for each in (distances, length(pairs.offsets))
    )
    harms = np.bincount(mesh.triangles[pairs.faces].ravel(), ((after - before)[:, None] * (pairs.shares + 0.1)).ravel())
    moves[harms > 0] *= np.where(harms[harms > 0] > 20 * draft.usual_area, 0, 0.4)[:, None]
    moves += draft.borders.corrections(draft.surface, moves) * off_seams(draft.seams).T
    draft.mesh = _tempered(mesh, moves)
    draft.locate()

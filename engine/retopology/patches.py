"""Patches: discs of a few faces, which are emptied and woven again side by side."""

from typing import NamedTuple

import numpy as np

from .distance import lifted
from .draft import Draft
from .scaffold import lines_of
from .shapes import area_vectors, edge_keys, following, length, sides, unit

CORNERS = 8  # at most, round a patch
FACES = CORNERS - 2

_SAMPLES_A_FACE = 8
_PLACES = np.arange(CORNERS)


class Patches(NamedTuple):
    """A row for each. A patch's corners are numbered round its outline; short rows repeat their first entry."""

    sizes: np.ndarray  # in corners
    vertices: np.ndarray  # (patches, CORNERS)
    points: np.ndarray
    normals: np.ndarray
    faces: np.ndarray  # (patches, FACES): those that it replaces
    old: np.ndarray  # (patches, FACES, 3): their corners
    beyond: np.ndarray  # (patches, CORNERS, 3): the normal across the side that leaves each corner; zero at a rim
    barred: np.ndarray  # (patches, CORNERS, CORNERS): pairs that no new edge may join
    samples: np.ndarray  # (patches, 4, samples), lifted
    sample_normals: np.ndarray  # (patches, 3, samples)
    sample_areas: np.ndarray

    def only(self, chosen: np.ndarray) -> "Patches":
        return Patches(*(column[chosen] for column in self))

    @property
    def has_face(self) -> np.ndarray:
        return np.arange(FACES) < self.sizes[:, None] - 2

    def corners(self, triangles: np.ndarray) -> np.ndarray:
        """Of (patches, n, 3) triangles."""
        return self.points[np.arange(len(triangles))[:, None, None], triangles]


def _grown(
    draft: Draft, across: np.ndarray, seeds: np.ndarray, free: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each patch's size, outline of half-edges, and faces. They take faces from `free`, across long edges first."""
    starts, lengths = draft.mesh.triangles.ravel(), length(sides(draft.mesh.corners)).ravel()
    outlines, faces = 3 * seeds[:, None] + _PLACES * (_PLACES < 3), np.repeat(seeds[:, None], FACES, axis=1)
    sizes, free[seeds] = np.full(len(seeds), 3), False
    for _ in range(FACES + 1):
        twins = across[outlines]
        apexes = starts[following(twins, 2)]
        open_ = (twins >= 0) & free[twins // 3] & (sizes[:, None] > _PLACES) & (sizes[:, None] < CORNERS)
        # With a corner twice on its outline, a patch would be no disc.
        open_ &= (apexes[:, :, None] != starts[outlines][:, None]).all(axis=2)
        appeal = (
            open_ * rng.random(open_.shape) * np.sqrt(lengths[outlines] + 1e-12) * (3 - 2 * draft.woven[twins // 3])
        )
        rows = np.flatnonzero(open_.any(axis=1))
        side = appeal[rows].argmax(axis=1)
        first = np.unique(twins[rows, side] // 3, return_index=True)[1]
        rows, side = rows[first], side[first]
        taken = twins[rows, side]
        outlines[rows] = np.take_along_axis(outlines[rows], _PLACES - (side[:, None] < _PLACES), axis=1)
        outlines[rows, side], outlines[rows, side + 1] = following(taken), following(taken, 2)
        faces[rows, sizes[rows] - 2], free[taken // 3] = taken // 3, False
        sizes[rows] += 1
    return sizes, np.where(sizes[:, None] > _PLACES, outlines, outlines[:, :1]), faces


def _samples_by_face(draft: Draft) -> tuple[np.ndarray, np.ndarray]:
    """(faces, _SAMPLES_A_FACE) samples from each face's furthest to its nearest, and the areas that they stand for."""
    order = np.argsort(draft.owners - draft.distances / (2.0 * draft.distances.max() + 1e-30))
    counts = np.bincount(draft.owners, minlength=len(draft.materials))[:, None]
    slots = np.arange(_SAMPLES_A_FACE)
    places = np.where(counts > _SAMPLES_A_FACE, slots * (counts - 1) // (_SAMPLES_A_FACE - 1), slots)
    rows = order[(np.cumsum(counts)[:, None] - counts + places).clip(max=len(order) - 1)]
    return rows, draft.areas[rows] * (slots < counts) * np.maximum(counts / _SAMPLES_A_FACE, 1).astype(np.float32)


def patches_over(draft: Draft, wanted: np.ndarray, rng: np.random.Generator) -> Patches:
    """Patches that cover the wanted faces. None crosses a material's border."""
    mesh, opposites = draft.mesh, draft.mesh.opposites()
    across = np.where(lines_of(draft.surface, opposites), -1, opposites)
    free, grown = np.ones(len(wanted), bool), []
    for share in (0.1, 0.2, 0.3, 1):
        seeds = np.flatnonzero(wanted & free & (rng.random(len(free)) < share))
        grown.append(_grown(draft, across, seeds, free, rng))
    sizes, outlines, faces = map(np.concatenate, zip(*grown, strict=True))
    vertices = mesh.triangles.ravel()[outlines]
    old = (mesh.triangles[faces][..., None] == vertices[:, None, None]).argmax(axis=-1)
    has_face, rows = np.arange(FACES) < sizes[:, None] - 2, np.arange(len(sizes))[:, None, None]

    face_normals = draft.locator.flat.normals
    vectors = area_vectors(mesh.corners)[faces] * has_face[..., None]
    touches = (old[:, None] == _PLACES[:, None, None]).any(axis=-1)
    normals = unit(touches @ vectors).astype(np.float32)
    beyond = face_normals[opposites[outlines] // 3] * (opposites[outlines] >= 0)[..., None]

    known, keys = np.sort(edge_keys(*mesh.half_edges())), edge_keys(vertices[:, :, None], vertices[:, None])
    seams = draft.seams[vertices]
    barred = (known[np.searchsorted(known, keys).clip(max=len(known) - 1)] == keys) | (
        seams[:, :, None] & seams[:, None] > 0
    )
    barred[rows, old, old[..., [1, 2, 0]]] = barred[rows, old[..., [1, 2, 0]], old] = False

    picks, areas = _samples_by_face(draft)
    picks, areas = (
        each.reshape(len(faces), FACES * _SAMPLES_A_FACE) for each in (picks[faces], areas[faces] * has_face[..., None])
    )
    samples, sample_normals = (
        np.ascontiguousarray(each.take(picks, axis=0).swapaxes(1, 2))
        for each in (lifted(draft.samples.points), draft.samples.normals)
    )
    return Patches(
        sizes, vertices, mesh.vertices[vertices], normals, faces, old, beyond, barred, samples, sample_normals, areas
    )

"""Dense inputs made from an artist's mesh, as sculpts and scans come."""

from typing import NamedTuple

import numpy as np

from ...engine.retopology.shapes import Mesh, area_vectors, joined, size_of, sums, unit
from .modelling import capped, modified, remeshed

KINDS = ("remeshed", "noisy", "subdivided", "remeshed", "open")

_FEWEST_FACES, _FACES_A_FACE = 40_000, 10
_NOISE = 0.15  # of a voxel


class Dense(NamedTuple):
    given: Mesh
    true: Mesh  # without noise


def _is_whole(remesh: Mesh, mesh: Mesh) -> bool:
    """A remesher loses walls that are thinner than its voxels, or riddles them with holes."""
    if not len(remesh.triangles) or remesh.area < 0.6 * mesh.area:
        return False
    handles = len(remesh.components()) - (len(remesh.vertices) - len(remesh.triangles) / 2) / 2
    return handles < len(mesh.triangles) / 50 and len(remesh.components()) <= len(mesh.components()) + 5


def densified(mesh: Mesh, kind: str, rng: np.random.Generator, fewest: int = _FEWEST_FACES) -> Dense:
    """With ten times the faces or more, and none of the artist's vertices.

    What is too thin for a voxel remesh is subdivided instead. Sealed cavities, which nobody sees, are left out.
    """
    faces, size = max(fewest, _FACES_A_FACE * len(mesh.triangles)), size_of(mesh.vertices)
    voxel = (2.4 * mesh.area / faces) ** 0.5
    dense = mesh if kind == "subdivided" else remeshed(capped(mesh), size / voxel)
    if len(dense.triangles):
        dense = joined([part for part in dense.components() if kind == "subdivided" or part.volume > 0] or [dense])
    if kind == "subdivided" or not _is_whole(dense, mesh):
        levels = max(2, round(np.log(faces / len(mesh.triangles) / 1.5) / np.log(4)))
        dense = modified(mesh, SUBSURF={"levels": levels})
    if kind == "open":
        heights = dense.corners.mean(axis=1) @ unit(rng.normal(size=3))
        dense = dense.only(heights < np.quantile(heights, 0.8))
    if kind != "noisy":
        return Dense(dense, dense)
    vectors = np.repeat(area_vectors(dense.corners), 3, axis=0)
    normals = unit(sums(dense.triangles.ravel(), vectors, len(dense.vertices)))
    noise = rng.normal(0, _NOISE * (2 * dense.area / len(dense.triangles)) ** 0.5, (len(normals), 1))
    return Dense(Mesh(dense.vertices + normals * noise, dense.triangles), dense)

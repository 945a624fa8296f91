"""How far a result is from its source, measured afresh: not on the samples that it was fitted to."""

import numpy as np

from .distance import Locator
from .draft import Draft
from .shapes import Cloud, Mesh, area_vectors, length

_PROBES, _SEARCHED, _ROUNDS = 4000, 40, 8
_CLOUD_PROBES = 1500
# A scan has outliers, which no surface should reach.
_OF_A_CLOUD = 0.99


def deviations(draft: Draft, rng: np.random.Generator) -> tuple[float, float]:
    """The mean, by area, and the largest, both ways."""
    mesh, source, at_corners = draft.mesh, draft.source.mesh, draft.inspect(rng)
    # From the source: a new point on each face that has a sample.
    shares = rng.dirichlet(np.full(3, 0.5), len(draft.owners))
    points = source.at(draft.source_faces, shares)
    missed = Locator(mesh, draft.error).settle(Cloud(points), draft.owners, 5 * _SEARCHED, _ROUNDS)[1]
    points, faces = mesh.scatter(_PROBES, length(area_vectors(mesh.corners)))
    corners = np.unique(mesh.triangles, return_index=True)[1]
    points, faces = np.vstack([points, mesh.vertices]), np.concatenate([faces, corners // 3])
    strays = draft.source.settle(Cloud(points), draft.guesses(faces, points), _SEARCHED, _ROUNDS)[1]
    mean = (np.average(missed, weights=draft.areas) + strays[:_PROBES].mean()) / 2
    return float(mean), float(max(missed.max(), at_corners, strays.max()))


def cloud_deviation(points: np.ndarray, mesh: Mesh) -> float:
    """From the points themselves, in case the surface that was made of them misses some."""
    probes, locator = Cloud(points[:: len(points) // _CLOUD_PROBES + 1]), Locator(mesh)
    vertices = mesh.vertices.astype(np.float32)
    nearest = ((vertices**2).sum(axis=1) - 2 * probes.points.astype(np.float32) @ vertices.T).argmin(axis=1)
    faces, distances = locator.walk(probes, locator.face_at(nearest))
    locator.search(probes, np.arange(len(faces)), faces, distances)
    return float(np.quantile(distances, _OF_A_CLOUD))

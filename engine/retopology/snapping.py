"""Moving a generated mesh's vertices so that its faces lie on the surface, finer than the grid."""

import numpy as np

from .metrics import self_intersections
from .shapes import Mesh, area_vectors, dot, interior_weights, length, sums, unit
from .surface import Surface, facing

_SAMPLES = interior_weights(8)
_ROUNDS, _SWEEPS = 3, 12
# In voxels.
_LONGEST_MOVE = 2.0
# Holds a vertex where the planes around it leave it free to slide.
_STIFFNESS = 0.01


def _fitted(mesh: Mesh, surface: Surface) -> np.ndarray:
    """Least squares from points on each face to the surface's planes. Rounded edges, which disagree, count little."""
    corners, count, ends = mesh.corners, len(mesh.vertices), mesh.triangles.ravel()
    vectors = area_vectors(corners)
    normals = unit(vectors)[:, None]
    near = surface.near(_SAMPLES @ corners, facing(normals))
    trust = (near.facets >= 0) / (1 + 40 * (1 - dot(near.normals, normals))) ** 2 / (1 + near.gaps**2)
    weights = trust * np.sqrt(length(vectors))[:, None]
    outer = (near.normals[..., None] * near.normals[..., None, :]).reshape(*weights.shape, 9)
    blocks = sums(ends, (_SAMPLES.T @ (weights[..., None] * outer)).reshape(-1, 9), count).reshape(-1, 3, 3)
    stiffness = _STIFFNESS * np.trace(blocks, axis1=1, axis2=2)[:, None] + 0.01
    inverses = np.linalg.inv(blocks + stiffness[..., None] * np.eye(3))
    moves = np.zeros((count, 3))
    for _ in range(_SWEEPS):
        heights = near.heights + dot(_SAMPLES @ moves[mesh.triangles], near.normals)
        pulls = sums(ends, (_SAMPLES.T @ ((weights * heights)[..., None] * near.normals)).reshape(-1, 3), count)
        moves -= (inverses @ (pulls + stiffness * moves)[..., None])[..., 0]
    return mesh.vertices + moves


def snapped(mesh: Mesh, surface: Surface) -> Mesh:
    """A vertex stays put if moving it would turn a face over, or push one through another."""
    vertices = mesh.vertices
    for _ in range(_ROUNDS):
        moves = _fitted(Mesh(vertices, mesh.triangles), surface) - mesh.vertices
        vertices = mesh.vertices + moves * (_LONGEST_MOVE / length(moves).clip(_LONGEST_MOVE))[:, None]
    before = unit(area_vectors(mesh.corners))
    while True:
        moved = Mesh(vertices, mesh.triangles)
        harmed = mesh.triangles[self_intersections(moved) | (dot(unit(area_vectors(moved.corners)), before) < 0.5)]
        if (vertices[harmed] == mesh.vertices[harmed]).all():
            return moved
        vertices[harmed] = mesh.vertices[harmed]

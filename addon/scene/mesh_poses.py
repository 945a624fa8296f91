"""What a piece's mesh says of where the piece is, after Apply Transforms, Set Origin or Join."""

from typing import Any, NamedTuple

import numpy as np

from ...engine.catalogue import CELL, HALF_EXTENTS, IS_THIN
from ..kits.keys import OFFICIAL_SIZE, size_of
from ..kits.marks import ASSET_KEY, has_the_vertices_of_0_1, mark_of
from .mesh_import import values_of

_TOLERANCE = 1e-3  # metres, for each metre from the origin
# Cells. Two pieces joined are a cell larger than one, and what an artist adds to one piece is less.
_JOINED_GROWTH = 0.75


class MeshPose(NamedTuple):
    matrix: np.ndarray | None = None  # from the mesh as it was made to the mesh as it is, if all of it has been moved
    joined: bool = False  # it holds more than a piece
    lost: bool = False  # it has been moved, and there is no telling how


def _fitted(landmarks: np.ndarray, vertices: np.ndarray) -> np.ndarray | None:
    if not len(landmarks) or landmarks[:, 0].max() >= len(vertices):
        return None
    made, now = np.column_stack([landmarks[:, 1:], np.ones(len(landmarks))]), vertices[landmarks[:, 0].astype(int)]
    if np.abs(made[:, :3] - now).max() < _TOLERANCE:
        return None
    solution, _, rank, _ = np.linalg.lstsq(made, now, rcond=None)
    fits = rank == 4 and np.abs(made @ solution - now).max() < _TOLERANCE * (1 + np.abs(now).max() / 100)
    return np.vstack([solution.T, [0, 0, 0, 1]]) if fits else None


def _keeps_proportions(matrix: np.ndarray) -> bool:
    sizes = np.linalg.svd(matrix[:3, :3], compute_uv=False)
    return bool(sizes[-1] > 0.99 * sizes[0])


def _is_remodelled(matrix: np.ndarray, thin: np.ndarray, cell: float) -> bool:
    """Whether the mesh was reshaped where it stands, as a wall that is made thicker, and no transform was applied."""
    sizes, shift = np.diag(matrix)[:3], np.abs(matrix[:3, 3]).max()
    turned = not np.allclose(matrix[:3, :3], np.diag(np.abs(sizes)), atol=_TOLERANCE)
    if turned or shift > cell / 4 or _keeps_proportions(matrix):
        return False
    # Apply Scale leaves the origin where it was.
    return bool(shift > _TOLERANCE or np.allclose(sizes[~thin], 1, atol=_TOLERANCE))


def pose_of(mesh: Any, piece_class: int, at_origin: bool) -> MeshPose:
    """`at_origin` says that an object which wears it has no transform left, as Apply All Transforms leaves it."""
    if ASSET_KEY not in mesh or not len(mesh.vertices) or has_the_vertices_of_0_1(mesh):
        return MeshPose()
    noted, vertices = mark_of(mesh), values_of(mesh.vertices, "co", 3).astype(float)
    matrix = _fitted(np.array(noted.get("landmarks", ())), vertices)
    cell = min((size_of(mesh) or OFFICIAL_SIZE)[:3])
    solid = matrix is not None and abs(np.linalg.det(matrix)) > 1e-12
    if matrix is not None and solid and (at_origin or not _is_remodelled(matrix, IS_THIN[piece_class], cell)):
        vertices = (vertices - matrix[:3, 3]) @ np.linalg.inv(matrix[:3, :3]).T
    else:
        matrix = None
    low, high = vertices.min(axis=0), vertices.max(axis=0)
    # With no size noted, it may be a spire, or have been turned.
    size = noted.get("size") or 2 * HALF_EXTENTS[piece_class].max() / CELL * cell * np.array([1, 1, 2])
    if (high - low - size).max() > _JOINED_GROWTH * cell and not (at_origin and matrix is None and not noted):
        return MeshPose(joined=True)
    beside_origin = np.maximum(low, -high).max() > cell / 4
    return MeshPose(matrix, lost=matrix is None and at_origin and (beside_origin or not noted))

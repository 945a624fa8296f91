"""A mesh's faces as triangles, with no need of Blender."""

import numpy as np

from mansard.primitives_library.builders.mesh import Mesh


def fans_of(mesh: Mesh) -> tuple[np.ndarray, np.ndarray]:
    """(n, 3) vertex indices, fanned from each face's first corner, and the face that each triangle is of."""
    firsts = np.cumsum(mesh.face_sizes) - mesh.face_sizes
    face = np.repeat(np.arange(len(firsts)), mesh.face_sizes - 2)
    step = np.arange(len(face)) - np.searchsorted(face, face)
    return mesh.corners.astype(int)[firsts[face, None] + np.column_stack([0 * step, step + 1, step + 2])], face

"""A door leaf's mesh has its origin on the hinge, and notes where that lies in its door, and how the leaf moves."""

import json
from typing import Any

import numpy as np

from ...primitives_library.builders.mesh import Hinge, Mesh

HINGE_KEY = "mansard_hinge"
# On the mesh and on each object: "swing", "slide" or "roll"; and the degrees about z, metres along y, or scale along z.
MOTION_KEYS = ("mansard_motion", "mansard_open")


def note_hinge(mesh: Any, source: Mesh) -> None:
    if source.hinge:
        note_motion(mesh, source.hinge)


def note_motion(mesh: Any, hinge: Hinge) -> None:
    mesh[HINGE_KEY] = json.dumps(hinge.matrix.round(6).tolist())
    mesh[MOTION_KEYS[0]], mesh[MOTION_KEYS[1]] = hinge.motion, round(float(hinge.amount), 3)


def hinge_of(mesh: Any) -> np.ndarray | None:
    """From the mesh's frame to its door's."""
    if mesh is None or HINGE_KEY not in mesh:
        return None
    try:
        hinge = np.array(json.loads(mesh[HINGE_KEY]), float).reshape(4, 4)
    except (TypeError, ValueError):  # a custom property is the artist's to edit
        return None
    return hinge if np.isfinite(hinge).all() else None


def _turned(matrices: np.ndarray, rotation: np.ndarray) -> np.ndarray:
    """Their sizes stay along their own axes, so that nothing is sheared."""
    sizes = np.linalg.norm(matrices[..., :3, :3], axis=-2, keepdims=True).clip(min=1e-9)
    turned = matrices.copy()
    turned[..., :3, :3] = matrices[..., :3, :3] / sizes @ rotation * sizes
    return turned


def on_hinge(matrices: np.ndarray, hinge: np.ndarray | None) -> np.ndarray:
    """From the (..., 4, 4) poses of doors to those of their leaves."""
    if hinge is None:
        return matrices
    moved = _turned(matrices, hinge[:3, :3])
    moved[..., :3, 3] += matrices[..., :3, :3] @ hinge[:3, 3]
    return moved


def off_hinge(matrices: np.ndarray, hinge: np.ndarray | None) -> np.ndarray:
    """The inverse of `on_hinge`."""
    if hinge is None:
        return matrices
    moved = _turned(matrices, hinge[:3, :3].T)
    moved[..., :3, 3] -= moved[..., :3, :3] @ hinge[:3, 3]
    return moved


def off_hinges(matrices: np.ndarray, meshes: list[Any]) -> np.ndarray:
    """For objects that wear these meshes."""
    hinges, matrices = {mesh: hinge_of(mesh) for mesh in set(meshes)}, matrices.copy()
    for row, mesh in enumerate(meshes):
        if hinges[mesh] is not None:
            matrices[row] = off_hinge(matrices[row], hinges[mesh])
    return matrices

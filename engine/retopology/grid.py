"""The 7-bit grid: 16 subvolumes a side, each of 8 voxels a side."""

from typing import NamedTuple

import numpy as np

from .shapes import Mesh, bounds

SUBVOLUMES, VOXELS_PER_SUBVOLUME = 16, 8
SIDE = SUBVOLUMES * VOXELS_PER_SUBVOLUME

_SIDES = np.array([[SUBVOLUMES], [VOXELS_PER_SUBVOLUME]])
_STRIDES = _SIDES ** np.array([2, 1, 0])


class Frame(NamedTuple):
    """Between the world and the grid, where a voxel is one unit."""

    centre: np.ndarray
    scale: float

    @classmethod
    def around(cls, points: np.ndarray, span: float = SIDE - 1) -> "Frame":
        """The points' longest side takes `span` voxels."""
        low, high = bounds(points)
        return cls((low + high) / 2, span / float((high - low).max() or 1))

    def to_grid(self, points: np.ndarray) -> np.ndarray:
        # A shade off centre, so that a plane of symmetry does not lie between two voxels.
        return (points - self.centre) * self.scale + (SIDE / 2 + 0.01)

    def to_world(self, points: np.ndarray) -> np.ndarray:
        return (points - (SIDE / 2 + 0.01)) / self.scale + self.centre


def levels(points: np.ndarray) -> np.ndarray:
    """(n, 3) places on the grid to (n, 2): the subvolume, and the voxel within it."""
    return (np.stack(np.divmod(points.astype(int), VOXELS_PER_SUBVOLUME), axis=1) * _STRIDES).sum(axis=2)


def voxels(vertex_levels: np.ndarray) -> np.ndarray:
    """The inverse of `levels`."""
    return (VOXELS_PER_SUBVOLUME, 1) @ (vertex_levels[..., None] // _STRIDES % _SIDES)


def quantised(mesh: Mesh) -> Mesh:
    """On a grid that the mesh fills. Vertices that share a voxel merge, so pass one component at a time."""
    places = Frame.around(mesh.vertices).to_grid(mesh.vertices).astype(int)
    return Mesh(places, mesh.triangles).merged(places @ (SIDE**2, SIDE, 1))

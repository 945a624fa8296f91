"""The 7-bit grid on which the network reads a patch: 16 subvolumes a side, each of 8 voxels a side."""

import numpy as np

SUBVOLUMES, VOXELS_PER_SUBVOLUME = 16, 8
SIDE = SUBVOLUMES * VOXELS_PER_SUBVOLUME


def subvolume_of(points: np.ndarray) -> np.ndarray:
    """For (n, 3) places on the grid."""
    return points.astype(int) // VOXELS_PER_SUBVOLUME @ (SUBVOLUMES**2, SUBVOLUMES, 1)

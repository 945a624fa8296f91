"""The faces of a solid that lie inside or against another, and so are left out of the mesh."""

from enum import IntFlag

import numpy as np

_ON = 0.0016  # some solids are askew by a hair


class Unseen(IntFlag):
    """Those that lie on a side of its bounding box, the first four by quarter turns; and four more kinds."""

    NONE = 0
    FRONT = 1  # +x
    LEFT = 2  # +y
    BACK = 4
    RIGHT = 8
    TOP = 16
    BOTTOM = 32
    CAPS = 64  # the two ends of a loft
    UNDERSIDE = 128  # all that look down
    EDGES = 256  # all but the caps, of what is too thin for them to be missed
    UPSIDE = 512  # all that look up
    ENDS = LEFT | RIGHT
    SIDES = ENDS | FRONT | BACK

    def turned(self, turn: int) -> int:
        around = (int(self) & 15) << turn % 4
        return int(self) & ~15 | (around | around >> 4) & 15


def seen_faces(
    unseen: np.ndarray, counts: list[int], low: np.ndarray, high: np.ndarray, normals: np.ndarray
) -> np.ndarray:
    """From each solid's flags and number of faces, and each face's bounds and normal in Blender's frame."""
    firsts = np.cumsum(counts) - counts
    least, most = (
        each.repeat(counts, axis=0) for each in (np.minimum.reduceat(low, firsts), np.maximum.reduceat(high, firsts))
    )
    flags = ((low > most - _ON) & (normals > 0.9)) @ [Unseen.FRONT, Unseen.RIGHT, Unseen.TOP]
    flags |= ((high < least + _ON) & (normals < -0.9)) @ [Unseen.BACK, Unseen.LEFT, Unseen.BOTTOM]
    flags |= np.where(np.arange(len(low)) - firsts.repeat(counts) < 2, Unseen.CAPS, Unseen.EDGES)
    flags |= (normals[:, 2] < -0.1) * Unseen.UNDERSIDE | (normals[:, 2] > 0.1) * Unseen.UPSIDE
    return flags & unseen.repeat(counts) == 0

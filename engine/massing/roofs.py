"""A block's roof, as heights in half storeys at the corners of its cells."""

from functools import lru_cache

import numpy as np

MAX_RISE = 6


@lru_cache(maxsize=4096)
def roof_of(roof: str, length: int, depth: int) -> tuple[np.ndarray, np.ndarray]:
    """Its corner heights above the eaves, and its ridges, as `Cells` has them. The arrays are shared."""
    x, y = np.indices((length + 1, depth + 1))
    inset_x, inset_y = np.minimum(x, x[::-1]), np.minimum(y, y[:, ::-1])
    inset = {"_x": inset_y, "_y": inset_x}.get(roof[-2:], np.minimum(inset_x, inset_y))
    highest = {"flat": 0, "mansard": 2}.get(roof, MAX_RISE)
    heights = np.minimum(inset * (1 if roof.startswith("low") else 2), highest)
    corners = np.stack([heights[1:, 1:], heights[:-1, 1:], heights[:-1, :-1], heights[1:, :-1]], axis=-1)
    ridged = (np.ptp(corners, axis=-1) == 0) & (corners[..., 0] < MAX_RISE) & roof.startswith("gabled")
    return corners, np.where(ridged, int(roof.endswith("y")), -1)


def rises(roof: str, length: int, depth: int) -> bool:
    """A hip has no room on a block that is one cell wide, and leaves it flat."""
    corners, ridge = roof_of(roof, length, depth)
    return bool(corners.any() or (ridge >= 0).any())


def one_piece_fits(corners: np.ndarray) -> np.ndarray:
    low, high = corners.min(axis=-1, keepdims=True), corners.max(axis=-1, keepdims=True)
    two_heights = ((corners == low) | (corners == high)).all(axis=-1)
    within_storey = (high <= low // 2 * 2 + 2)[..., 0]
    saddle = (corners[..., :2] == corners[..., 2:]).all(axis=-1) & (corners[..., 0] != corners[..., 1])
    return two_heights & within_storey & ~saddle

"""The height of the roof surface between the corners of its cells."""

import numpy as np

from .cells import Cells
from .roofs import ridge_runs_on


def roof_height(cells: Cells, places: np.ndarray) -> np.ndarray:
    """In storeys, over (..., 2 or 3) places in cells from the window's corner."""
    x, y = np.moveaxis(np.floor(places[..., :2]).astype(int).clip(0, np.array(cells.window.plan) - 1), -1, 0)
    u, v = places[..., 0] - x, places[..., 1] - y
    corners, ridge = cells.corners[x, y], cells.ridge[x, y]
    # The fold of a hip or valley runs through its odd corner.
    both = np.where(corners[..., 1] == corners[..., 3], np.minimum(u, v), (u + v - 1).clip(min=0))
    shares = np.stack([both, v - both, 1 - u - v + both, u - both], axis=-1)
    # A ridge piece falls from the cell's middle to each side that its ridge does not reach.
    toward = (u - 0.5, v - 0.5, 0.5 - u, 0.5 - v)
    off = np.max([each * ~ridge_runs_on(ridge, turn) for turn, each in enumerate(toward)], axis=0)
    return ((corners * shares).sum(axis=-1) + (cells.peak[x, y] - corners.max(axis=-1)) * (1 - 2 * off)) / 2


def roof_height_in(cells: Cells, columns: np.ndarray, places: np.ndarray) -> np.ndarray:
    """That of some (..., 2) columns' own roofs, as near as they come to places that count from a column's middle."""
    return roof_height(cells, columns + (places[..., :2] - columns + 0.5).clip(0, 0.9999))

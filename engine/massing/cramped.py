"""The cells that an uneven or slanted grid leaves too small for a stair or a door."""

from typing import NamedTuple

import numpy as np

from ..building.grid import Grid
from ..catalogue import CELL, CLASS_INDEX, PIECE_CLASSES
from ..catalogue.outlines import DOORWAY, STAIRWELL
from ..catalogue.stairs import highest_storey
from . import Massing

_LEAST_LANDING = 1.2  # metres
_LEAST_FLIGHT, _RUN_TO_RISE = PIECE_CLASSES[CLASS_INDEX["low_sloped_ladder"]].least[0], 1.1
_SQUEEZE = 0.9  # of the least size for a stair, that pushes may leave across its cell


class Cramped(NamedTuple):
    stairs: np.ndarray  # (x, y), for one that turns
    flights: np.ndarray  # for a long one too
    landings: np.ndarray
    doors: np.ndarray  # (turn, x, y)


def cramped(massing: Massing, grid: Grid | None) -> Cramped:
    window = massing.cells.window
    if grid is None:
        nowhere = np.zeros(window.plan, bool)
        return Cramped(nowhere, nowhere, nowhere, np.zeros((4, *window.plan), bool))
    places = np.moveaxis(np.indices((window.width + 1, window.depth + 1, 1))[..., 0], 0, -1)
    points = (places + np.array([window.x - 0.5, window.y - 0.5, 0])) * CELL + massing.origin
    square = grid.to_metres(points)[..., :2] @ [1, 1j]
    widths, depths = np.diff(square.real, axis=0)[:, 1:] + 1e-3, np.diff(square.imag, axis=1)[1:] + 1e-3
    vertices = square + grid.pushes_at(points) @ [1, 1j]
    along_x, along_y = np.diff(vertices, axis=0), np.diff(vertices, axis=1)
    # At each corner of each cell, the distance across it to one of the two sides that do not meet there.
    across = [
        (x.conj() * y).imag / np.maximum(np.abs(x), np.abs(y)).clip(min=1e-6)
        for x in (along_x[:, 1:], along_x[:, :-1])
        for y in (along_y[1:], along_y[:-1])
    ]
    least = np.minimum(np.minimum(widths, depths), np.min(across, axis=0) / _SQUEEZE)
    rise = max(grid.storeys[: max(int(massing.cells.indoor.max()) - 1, 1)])
    stairs = (least < STAIRWELL[0]) | (highest_storey(np.minimum(widths, depths), grid.wall) < rise)
    return Cramped(
        stairs,
        stairs & (least < max(_LEAST_FLIGHT, _RUN_TO_RISE * rise / 2)),
        np.minimum(widths, depths) < _LEAST_LANDING,
        np.stack([depths, widths] * 2) < DOORWAY[1],
    )

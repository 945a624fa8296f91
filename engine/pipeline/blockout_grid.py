"""The grid that gives a building its blockout's size."""

from collections.abc import Sequence

import numpy as np

from ..building.grid import Grid
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH

# Metres. The narrowest cell is the least that holds a stair; walls that are nearer than that share a line.
NARROWEST_CELL = 2.3
_BAYS, _STOREY_HEIGHTS = np.arange(2.6, 4.05, 0.05), (2.6, 4.4)
# How much a usual size counts, against cells that are all alike.
_HABIT = 0.2


def _stretches(places: np.ndarray, weights: np.ndarray, length: float, wall: float) -> np.ndarray:
    """The distances between the lines on one axis: the outer walls' middles, and then the longest walls."""
    lines = [wall / 2, length - wall / 2]
    distinct, which = np.unique(places.round(2), return_inverse=True)
    for place in distinct[np.argsort(-np.bincount(which, weights, len(distinct)), kind="stable")].tolist():
        if min(abs(place - line) for line in lines) >= NARROWEST_CELL:
            lines.append(place)
    return np.diff(sorted(lines))


def _divided(stretches: np.ndarray, bay: float) -> np.ndarray:
    counts = np.minimum(np.rint(stretches / bay), stretches // NARROWEST_CELL).astype(int).clip(min=1)
    return np.repeat(stretches / counts, counts)


def cell_widths(
    places: np.ndarray, normals: np.ndarray, size: np.ndarray, usual: Grid
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The columns and the rows, from complex points on the walls and their weighted normals.

    Each stretch between walls is divided evenly, by the bay that leaves all cells most alike.
    A roof bends where they differ.
    """
    longest = 2 * REACH * _BAYS[-1] + 2
    if size.max() > longest:
        raise MansardError(
            f"The blockout is too large: {size[0]:.0f} x {size[1]:.0f} m, where the limit is {longest:.0f}. Split it"
        )
    axes: Sequence[np.ndarray] = [
        _stretches((places / way).real[square], np.abs(normals[square]), length, usual.wall)
        for way, length in zip((1, 1j), size.tolist(), strict=True)
        for square in [np.abs((normals / way).imag) < 0.02 * np.abs(normals)]
    ]
    options = [[_divided(stretches, bay) for stretches in axes] for bay in _BAYS]
    options = [each for each in options if max(map(len, each)) <= 2 * REACH]
    # Too many walls to follow.
    options = options or [[np.full(n := min(round(a.sum() / usual.bay) or 1, 2 * REACH), a.sum() / n) for a in axes]]

    def misfit(option: list[np.ndarray]) -> float:
        widths = np.log(np.concatenate(option))
        return float(widths.std() + _HABIT * abs(widths.mean() - np.log(usual.bay)))

    columns, rows = (tuple(widths.round(4).tolist()) for widths in min(options, key=misfit))
    return columns, rows


def storey_height(eaves: np.ndarray, usual: Grid) -> float:
    """One height for all storeys: the highest eaves are met exactly, and the others as nearly as can be."""
    (lowest, highest), top = _STOREY_HEIGHTS, float(eaves.max())
    if top > highest * MAX_STOREYS:
        raise MansardError(
            f"The blockout is too large: {top:.0f} m high, where the limit is {highest * MAX_STOREYS:.0f}"
        )
    heights = top / np.arange(1, MAX_STOREYS + 1)
    if not len(fitting := heights[(heights >= lowest) & (heights <= highest)]):
        # Between one storey and two, or under one.
        return round(max(top, lowest), 4)
    misses = np.abs(eaves[:, None] / fitting - np.rint(eaves[:, None] / fitting)).mean(axis=0)
    return round(float(fitting[(misses + _HABIT * np.abs(np.log(fitting / usual.storeys[0]))).argmin()]), 4)

"""The grid lines that give a building its outline's size, and its eaves' heights."""

import numpy as np

from ..building.grid import Grid
from ..catalogue.outlines import DOORWAY, STAIRWELL
from ..catalogue.stairs import highest_storey
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH
from .polygons import Segments

NARROWEST_CELL = STAIRWELL[0]  # the least that holds a stair

_BAYS = np.arange(2.6, 4.05, 0.1)
_STOREY_HEIGHTS, _LOWEST_STOREY = (2.5, 4.4), DOORWAY[2]
_ALONG_AN_AXIS = np.tan(np.radians(15))
# How much a usual size counts, against cells that are all alike.
_HABIT = 0.5


def check_size(size: np.ndarray) -> None:
    if size.max() > (longest := 2 * REACH * _BAYS[-1] + 2):
        raise MansardError(
            f"The blockout is too large: {size[0]:.0f} x {size[1]:.0f} m, where the limit is {longest:.0f}. Split it"
        )


def _apart(places: np.ndarray, weights: np.ndarray, least: float, chosen: list[float]) -> list[float]:
    """With the weightiest places that leave `least` between any two."""
    distinct, firsts, which = np.unique(places.round(2), return_index=True, return_inverse=True)
    for place in places[firsts][np.argsort(-np.bincount(which, weights, len(distinct)), kind="stable")].tolist():
        if all(abs(place - other) >= least - 1e-3 for other in chosen):
            chosen = [*chosen, place]
    return sorted(chosen)


def _wall_lines(walls: Segments, weights: np.ndarray, axis: complex, least: float) -> np.ndarray:
    """Along one axis: the longest walls that cross it, and the outline's ends where no wall is near them."""
    vectors, ends = walls.vectors / axis, (np.concatenate(walls) / axis).real
    crossing = np.abs(vectors.real) < _ALONG_AN_AXIS * np.abs(vectors.imag)
    lines = _apart((walls.along([0.5])[crossing, 0] / axis).real, (weights * np.abs(vectors))[crossing], least, [])
    lines = _apart(np.array([ends.min(), ends.max()]), np.ones(2), least, lines)
    return np.array(lines if len(lines) > 1 else [ends.min(), ends.max()])


def _divided(lines: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return lines[0] + np.append(0, np.repeat(np.diff(lines) / counts, counts).cumsum())


def _in_bays(lines: np.ndarray, bay: float) -> np.ndarray:
    stretches = np.diff(lines)
    return _divided(lines, np.minimum(np.rint(stretches / bay), stretches // NARROWEST_CELL).astype(int).clip(min=1))


def plan_lines(walls: Segments, weights: np.ndarray, least: float, usual: Grid) -> list[np.ndarray]:
    """For x and y. Each stretch between walls is divided evenly, by the bay that leaves all cells most alike."""
    axes = [_wall_lines(walls, weights, axis, least) for axis in (1, 1j)]
    options = [[_in_bays(lines, bay) for lines in axes] for bay in _BAYS]
    options = [each for each in options if max(map(len, each)) <= 2 * REACH + 1]
    if not options:  # too many walls to follow
        counts = [min(round(np.ptp(each) / usual.bay) or 1, 2 * REACH) for each in axes]
        return [np.linspace(each[0], each[-1], count + 1) for each, count in zip(axes, counts, strict=True)]

    def misfit(option: list[np.ndarray]) -> float:
        widths = np.log(np.concatenate([np.diff(lines) for lines in option]))
        return float(widths.std() + _HABIT * abs(widths.mean() - np.log(usual.bay)))

    return min(options, key=misfit)


def floor_lines(levels: np.ndarray, usual: Grid, bay: float, storeys: int | None = None) -> np.ndarray:
    """From zero to the highest of some eaves and undersides, through the commonest of the others.

    So many `storeys`, if they can be stood in; otherwise of about the usual height, which a stair in a `bay` can climb.
    """
    (lowest, highest), top = _STOREY_HEIGHTS, max(float(levels.max()), _LOWEST_STOREY)
    if top > highest * MAX_STOREYS:
        raise MansardError(
            f"The blockout is too large: {top:.0f} m high, where the limit is {highest * MAX_STOREYS:.0f}"
        )
    lines = np.array(_apart(levels, np.ones(len(levels)), _LOWEST_STOREY, [0, top]))
    height = top / storeys if storeys else usual.storeys[0]
    stretches = np.diff(lines)
    most = stretches // (_LOWEST_STOREY if storeys else lowest)
    counts = np.rint(stretches / height)
    if not storeys and bay >= NARROWEST_CELL:
        counts = np.maximum(counts, np.ceil(stretches / highest_storey(bay, usual.wall)))
    counts = np.minimum(counts, most).astype(int).clip(min=1)
    return _divided(lines, counts) if counts.sum() <= MAX_STOREYS else np.linspace(0, top, MAX_STOREYS + 1)

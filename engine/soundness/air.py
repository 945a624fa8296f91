"""Where outside air gets to, on a grid of four samples to a cell."""

from functools import cache, partial

import numpy as np

from ..catalogue import CELL, HALF_EXTENTS, Tag, tagged
from ..graph import components
from .surfaces import Surfaces, triangles

_STEP = 100
# Off centre, so that no line between samples grazes a slope or an edge.
_SAMPLE_OFFSET = np.array([53, 57, 69])
_SEALS = tagged(Tag.SLAB | Tag.WALL | Tag.DOOR | Tag.ROOF)


@cache
def _cut_links(axis: int, piece_class: int, turn: int) -> np.ndarray:
    """The samples whose link to the next one along `axis` crosses the piece."""
    across = [a for a in range(3) if a != axis]
    reach = HALF_EXTENTS[piece_class].max() // _STEP + 1
    lines = (np.indices((2 * reach, 2 * reach)).reshape(2, -1).T - reach) * _STEP
    cuts = [np.zeros((0, 3), int)]
    for corners in triangles(piece_class, turn):
        corners = corners - _SAMPLE_OFFSET
        edges = corners[1:] - corners[0]
        (a, b), (c, d) = edges[:, across].tolist()
        if a * d == b * c:
            continue
        weights = (lines - corners[0, across]) @ [[d, -b], [-c, a]] / (a * d - b * c)
        hit = (weights >= 0).all(axis=1) & (weights.sum(axis=1) <= 1)
        cuts.append(cut := np.empty((hit.sum(), 3), int))
        cut[:, across], cut[:, axis] = lines[hit], (corners[0, axis] + weights[hit] @ edges[:, axis]) // _STEP * _STEP
    return np.concatenate(cuts)


class Air:
    """Samples are joined into vertical runs, which keeps the graph small. The ground seals from below."""

    def __init__(self, surfaces: Surfaces) -> None:
        margin = -(-max(HALF_EXTENTS[surfaces.classes].max(), CELL) // _STEP) * _STEP + CELL + _STEP
        self._low = np.append(surfaces.positions[:, :2].min(axis=0) - margin, 0)
        shape = tuple((surfaces.positions.max(axis=0) + margin - self._low) // _STEP)
        cut = np.zeros((3, *shape), bool)
        for axis in range(3):
            _, points = surfaces.spread(_SEALS[surfaces.classes], partial(_cut_links, axis))
            cut[axis][self._index(points[points[:, 2] >= 0])] = True

        starts = np.ones(shape, bool)
        starts[..., 1:] = cut[2, ..., :-1]
        self._runs = np.cumsum(starts, dtype=np.int32).reshape(shape) - 1
        self._open_sky = np.zeros(self._runs[-1, -1, -1] + 1, bool)
        self._open_sky[self._runs[..., -1]] = True

        links, neighbours = [], []
        for axis, stride in enumerate((shape[1] * shape[2], shape[2])):
            # Two runs need one link, so skip those that repeat the link below.
            fresh = starts | np.roll(starts, -1, axis) | np.roll(cut[axis], 1, 2)
            links.append(np.flatnonzero(fresh & ~cut[axis]))
            neighbours.append((links[-1] + stride) % starts.size)
        self._links = np.concatenate(links)
        self._first, self._second = self._runs.ravel()[self._links], self._runs.ravel()[np.concatenate(neighbours)]
        self._outside = components(len(self._open_sky), self._first, self._second) == 0

    def _index(self, points: np.ndarray) -> tuple[np.ndarray, ...]:
        return tuple(np.moveaxis((points - self._low) // _STEP, -1, 0))

    def _run(self, points: np.ndarray) -> np.ndarray:
        return self._runs[self._index(points)]

    def is_outside(self, points: np.ndarray) -> np.ndarray:
        return self._outside[self._run(points)]

    def is_covered(self, points: np.ndarray) -> np.ndarray:
        return ~self._open_sky[self._run(points)]

    def is_clear(self, points: np.ndarray, height: int) -> np.ndarray:
        """Whether no floor or roof lies less than `height` above each point."""
        return self._run(points) == self._run(points + np.array([0, 0, height - _STEP]))

    def leaks(self, points: np.ndarray) -> np.ndarray:
        """Where the sheltered air around `points` meets the open sky."""
        first_open, second_open = self._open_sky[self._first], self._open_sky[self._second]
        inner = ~first_open & ~second_open
        shelter = components(len(self._open_sky), self._first[inner], self._second[inner])
        sheltered_end = np.where(first_open, self._second, self._first)
        leaking = (first_open != second_open) & np.isin(shelter[sheltered_end], shelter[self._run(points)])
        return np.stack(np.unravel_index(self._links[leaking], self._runs.shape), axis=1) * _STEP + self._low + _STEP

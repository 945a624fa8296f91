"""The mesh of the roads, their pavements and the paths to the doors, lying on the ground.

It is cut from one grid by the distance to the roads, so that crossings, forks and tight bends have no overlap.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..site.ground import Ground
from ..site.polygons import as_pairs
from .plane import to_segments
from .roads import Roads

_CELL, _PATH = 0.6, 0.7  # metres; the second is half a path's width
_LIFT, _KERB = 0.05, 0.04
_MOST_CELLS = 150_000
_RAGGED = {"dirt": 0.3, "cobbles": 0.08}


class Surface(NamedTuple):
    vertices: np.ndarray  # (n, 3) metres
    triangles: np.ndarray
    slots: np.ndarray  # of each triangle, in `materials`
    materials: tuple[str, ...]  # keys of `MATERIALS`


class _Field:
    """Values at the nodes of a grid that lie near something."""

    def __init__(self, strokes: np.ndarray, reach: np.ndarray, cell: float) -> None:
        """`strokes` are (n, 2) short segments, and `reach` how far from each there are to be nodes."""
        self._strokes, rows, nodes = strokes, [], []
        for cells in np.unique(counts := np.ceil(reach / cell).astype(int) + 3):
            steps = np.arange(-cells, cells + 1)
            disc = (square := np.add.outer(steps, 1j * steps))[np.abs(square) <= cells]
            own = np.flatnonzero(counts == cells)
            rows.append(np.repeat(own, len(disc)))
            nodes.append(np.add.outer(np.round(strokes[own].mean(axis=1) / cell), disc).ravel())
        self._rows = np.concatenate(rows)
        self.nodes, self._which = np.unique(np.concatenate(nodes), return_inverse=True)
        self.points = self.nodes * cell
        self._distances = np.abs(to_segments(self.points[self._which], *strokes[self._rows].T))

    def beyond(self, radii: np.ndarray) -> np.ndarray:
        """How far each node lies outside the strokes, when they are so wide."""
        np.minimum.at(least := np.full(len(self.nodes), 9.0), self._which, self._distances - radii[self._rows])
        return least

    def triangles(self) -> np.ndarray:
        wanted = np.add.outer(self.nodes, [0, 1, 1 + 1j, 1j])
        found = self.nodes.searchsorted(wanted).clip(max=len(self.nodes) - 1)
        return found[(self.nodes[found] == wanted).all(axis=1)][:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def _below_zero(corners: np.ndarray, column: int) -> np.ndarray:
    """Of (n, 3, values) triangles, the parts in which one value is negative."""
    inside = corners[..., column] < 0
    counts, parts = inside.sum(axis=1), [corners[inside.all(axis=1)]]
    for count in (1, 2):
        # The corner that is alone on its side comes first.
        first = (inside[counts == count] == (count == 1)).argmax(axis=1)
        order = (first[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(corners[counts == count], order[..., None], axis=1).swapaxes(0, 1)
        ab, ac = (a + (end - a) * (a[:, [column]] / (a - end)[:, [column]]) for end in (b, c))
        parts += [np.stack(each, axis=1) for each in ([(a, ab, ac)] if count == 1 else [(ab, b, c), (ab, c, ac)])]
    return np.concatenate(parts)


def _wobble(points: np.ndarray) -> np.ndarray:
    """From -1 to 0, so that a ragged edge stays within the road."""
    x, y = points.real, points.imag
    waves = np.sin(0.9 * x + 2 * np.sin(0.37 * y)) + np.sin(1.1 * y + 2 * np.sin(0.43 * x)) + np.sin(2.3 * x - 1.9 * y)
    return waves / 6 - 0.5


def _strokes(lines: Sequence[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.zeros((0, 2), complex), *(np.column_stack([line[:-1], line[1:]]) for line in lines)])


def surface_of(
    roads: Roads, kind: str, pavement: float, paths: Sequence[tuple[complex, complex]], ground: Ground | None
) -> Surface:
    cell = max(_CELL, float(((roads.radii + pavement).sum() / _MOST_CELLS) ** 0.5))
    last = np.append(np.diff(roads.numbers) != 0, True)
    ways = _strokes([np.linspace(*path, int(abs(path[1] - path[0]) / cell) + 2) for path in paths])
    strokes = np.concatenate([_strokes(roads.lines), ways])
    radii = np.append(roads.radii[~last], np.full(len(ways), -np.inf if pavement else _PATH))
    outer = np.append(roads.radii[~last] + pavement, np.full(len(ways), _PATH))
    field = _Field(strokes, outer, cell)
    road = field.beyond(radii) - _RAGGED.get(kind, 0) * _wobble(field.points)
    corners = np.column_stack([as_pairs(field.points), road, -road, field.beyond(outer)])[field.triangles()]
    layers = [_below_zero(corners, 2), *([_below_zero(_below_zero(corners, 3), 4)] if pavement else [])]
    slots = np.repeat(np.arange(len(layers)), list(map(len, layers)))
    plan, triangles = np.unique(np.concatenate(layers)[..., :2].round(3) @ [1, 1j], return_inverse=True)
    triangles, lift = triangles.reshape(-1, 3), np.full(len(plan), _LIFT + _KERB)
    lift[triangles[slots == 0]] = _LIFT
    heights = (ground.heights(as_pairs(plan)) if ground else 0) + lift
    kept = np.isfinite(heights[triangles]).all(axis=1) & (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)
    used, triangles = np.unique(triangles[kept], return_inverse=True)
    vertices = np.column_stack([as_pairs(plan), heights])[used]
    return Surface(vertices, triangles.reshape(-1, 3), slots[kept], (f"road_{kind}", "road_paving")[: len(layers)])

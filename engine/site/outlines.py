"""The outlines of blockouts and of buildings, as each is a neighbour to the others."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..building.file import Building
from ..errors import MansardError
from ..graph import components
from ..shaping.layout import Layout
from .footprint import rim_of, sides_of
from .land import NEAR
from .meshes import anchored_envelope
from .plot import Neighbour
from .polygons import Segments, as_pairs, inset, simplified, traced

_TOUCHING = 0.8  # metres of overlap that do not join two blockouts


class Outline(NamedTuple):
    rings: list[np.ndarray]  # along the file's axes
    base: float
    eaves: float

    @property
    def area(self) -> float:
        return Segments.of(self.rings).area

    def as_neighbours(self, base: float) -> list[Neighbour]:
        """To a building that stands at `base`."""
        outer = (ring for ring in self.rings if Segments.of([ring]).area > 0)
        return [Neighbour(as_pairs(ring.conj()), max(self.eaves - base, 0.01)) for ring in outer]


def mesh_outline(vertices: Any, triangles: Any, edges: Any) -> Outline:
    """With no rings, if the mesh is no blockout."""
    try:
        envelope, anchor = anchored_envelope(vertices, triangles, edges)
        rings = traced(envelope.edges, lambda points: envelope.heights(points).eaves > 0)
    except MansardError:
        return Outline([], 0, 0)
    rings = [simplified(ring, 0.01) for ring in (*rings, *(each.ring() for each in envelope.rounds))]
    top = float(np.max(np.asarray(vertices)[:, 2])) if envelope.shows_height else np.inf
    return Outline([ring + complex(*anchor[:2]) for ring in rings if len(ring) > 2], anchor[2], top)


def building_outline(building: Building) -> Outline:
    """To the outer faces of its walls, in its own frame. Round corners count as square."""
    if not building.massing or not building.massing.cells.storeys.any():
        return Outline([], 0, 0)
    layout = Layout(building.massing, building.grid)
    walls = sides_of(layout.vertices, rim_of(layout.cells.storeys > 0))
    rings = [inset(simplified(ring, 0.01), -building.grid.wall / 2) for ring in traced(walls, walls.contains)]
    return Outline(rings, 0, layout.zs[layout.cells.storeys.max()])


def _reaches_into(one: Outline, other: Outline) -> bool:
    edges = Segments.of(one.rings)
    inner = edges.along(np.linspace(0.1, 0.9, 9)) - _TOUCHING / 2 * edges.outward[:, None]
    probes = np.concatenate([inner.ravel(), *(inset(ring, _TOUCHING / 2) for ring in one.rings)])
    return bool((Segments.of(other.rings).distances(probes) < 0.05 - _TOUCHING / 2).any())


def near_pairs(outlines: Sequence[Outline], reach: float) -> np.ndarray:
    """(n, 2): those whose boxes come within `reach` of each other, both ways round."""
    points = [as_pairs(np.concatenate(each.rings)) if each.rings else np.full((1, 2), np.nan) for each in outlines]
    lows, highs = (np.reshape([end(each, axis=0) for each in points], (-1, 2)) for end in (np.min, np.max))
    near = (lows[:, None] < highs + reach).all(axis=2)
    return np.argwhere(near & near.T & ~np.eye(len(outlines), dtype=bool))


def groups_of(outlines: Sequence[Outline]) -> list[list[int]]:
    """Those that overlap or are stacked make one building. Those that only touch make a terrace of several."""
    pairs = [(i, j) for i, j in near_pairs(outlines, 0).tolist() if _reaches_into(outlines[i], outlines[j])]
    labels = components(len(outlines), *np.array(pairs, int).reshape(-1, 2).T)
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]


def neighbours_of(outlines: Sequence[Outline], groups: Sequence[Sequence[int]]) -> list[list[Neighbour]]:
    """For each group, among all the outlines."""
    pairs, found = near_pairs(outlines, NEAR), []
    for group in groups:
        others, base = np.setdiff1d(pairs[np.isin(pairs[:, 0], group), 1], group), min(outlines[n].base for n in group)
        found.append([each for other in others.tolist() for each in outlines[other].as_neighbours(base)])
    return found

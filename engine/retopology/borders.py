"""Keeping the light mesh's borders between materials on the source's, which the surface's shape alone would not."""

import numpy as np

from .boxes import boxes_of, overlapping
from .shapes import Surface, area_vectors, cross, dot, least_of_runs, length, unit

_REACH = 0.02  # of the longest side


def _border_halves(surface: Surface) -> np.ndarray:
    if not np.ptp(surface.materials):
        return np.zeros(0, int)
    twins = surface.mesh.twins()
    return twins[np.not_equal(*surface.materials[twins.T // 3])].ravel()


class Borders:
    def __init__(self, source: Surface) -> None:
        halves, mesh = _border_halves(source), source.mesh
        self._starts, ends = (mesh.vertices[end[halves]] for end in mesh.half_edges())
        self._along, self._boxes = ends - self._starts, boxes_of(np.stack([self._starts, ends], axis=1))
        self._across = unit(cross(self._along, area_vectors(mesh.vertices[mesh.triangles[halves // 3]])))

    def corrections(self, light: Surface, moves: np.ndarray) -> np.ndarray:
        """What to add to the vertices' moves, within the surface, so that those on a border end on the source's."""
        vertices, corrections = np.unique(light.mesh.triangles.ravel()[_border_halves(light)]), np.zeros_like(moves)
        points = light.mesh.vertices[vertices] + moves[vertices]
        for rows, edges in overlapping((points - _REACH, points + _REACH), self._boxes):
            if len(rows):
                ways, along = self._starts[edges] - points[rows], self._along[edges]
                ways -= along * (dot(ways, along) / (dot(along, along) + 1e-30)).clip(-1, 0)[:, None]
                nearest = least_of_runs(length(ways), rows)
                across = self._across[edges[nearest]]
                corrections[vertices[rows[nearest]]] = across * dot(ways[nearest], across)[:, None]
        return corrections

"""Splitting edges, to cut a surface at a plane or to give it more vertices."""

import numpy as np

from .shapes import Mesh, Surface, edge_keys, length, sides


def _patterns() -> np.ndarray:
    """(8, 4, 3): a triangle's children for each set of split sides. 3 to 5 are the new corners, and -1 pads."""
    table = np.full((8, 4, 3), -1)
    table[0, 0], table[7] = (0, 1, 2), [(0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5)]
    for a, b, c in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        table[1 << a, :2] = (a, 3 + a, c), (3 + a, b, c)
        table[1 << a | 1 << b, :3] = (3 + a, b, 3 + b), (a, 3 + a, 3 + b), (a, 3 + b, c)
    return table


_PATTERNS = _patterns()


def split_edges(surface: Surface, chosen: np.ndarray, edge: np.ndarray, points: np.ndarray) -> Surface:
    """The `chosen` half-edges get a vertex at their `points`. `edge` numbers the edges, so that twins share it."""
    mesh = surface.mesh
    _, first, number = np.unique(edge[chosen], return_index=True, return_inverse=True)
    middles = np.full(len(edge), -1)
    middles[chosen] = len(mesh.vertices) + number
    corners = np.hstack([mesh.triangles, middles.reshape(-1, 3)])
    children = _PATTERNS[(corners[:, 3:] >= 0) @ (1, 2, 4)]
    parents, child = np.nonzero(children[..., 0] >= 0)
    triangles = corners[parents[:, None], children[parents, child]]
    return Surface(Mesh(np.vstack([mesh.vertices, points[first]]), triangles), surface.materials[parents])


def cut(surface: Surface, axis: int, snap: float) -> Surface:
    """What lies on the positive side of an axis. Vertices within `snap` of the plane move onto it."""
    vertices = surface.mesh.vertices.copy()
    vertices[np.abs(vertices[:, axis]) < snap, axis] = 0
    surface = Surface(Mesh(vertices, surface.mesh.triangles), surface.materials)
    surface = surface.only((vertices[:, axis][surface.mesh.triangles] > 0) @ np.ones(3, bool))
    vertices, (starts, ends) = surface.mesh.vertices, surface.mesh.half_edges()
    crossing = np.flatnonzero(vertices[starts, axis] * vertices[ends, axis] < 0)
    a, b = vertices[starts[crossing]], vertices[ends[crossing]]
    points = a + (b - a) * (a[:, [axis]] / (a - b)[:, [axis]])
    points[:, axis] = 0
    surface = split_edges(surface, crossing, edge_keys(starts, ends), points)
    return surface.only((surface.mesh.vertices[:, axis][surface.mesh.triangles] > 0) @ np.ones(3, bool))


def with_faces(surface: Surface, count: int) -> Surface:
    """The same shape in at least so many triangles, by halving its longest edges."""
    while len(surface.materials) < count:
        corners = surface.mesh.corners
        vectors = sides(corners).reshape(-1, 3)
        lengths = length(vectors)
        chosen = np.flatnonzero(lengths > 0.7 * lengths.max())
        middles = corners.reshape(-1, 3)[chosen] + vectors[chosen] / 2
        surface = split_edges(surface, chosen, edge_keys(*surface.mesh.half_edges()), middles)
    return surface

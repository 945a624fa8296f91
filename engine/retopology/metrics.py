"""How sound and how clean a mesh is, by itself."""

import numpy as np

from ..graph import components
from .partial_mesh import enters, lifted, walls
from .quads import corner_angles, merge_triangles
from .shapes import Mesh, length

_BLOCK = 256
# Of the longest side.
_TOUCH = 1e-5


def boundary_edge_ratio(mesh: Mesh) -> float:
    return float((mesh.edges()[1] == 1).mean())


def is_manifold(mesh: Mesh) -> bool:
    """No edge has over two faces, neighbours wind alike, and each vertex has one fan. Holes may remain."""
    starts, ends = mesh.half_edges()
    first, second = mesh.twins().T
    if not len(starts) or mesh.edges()[1].max() > 2 or (starts[first] != ends[second]).any():
        return False
    # Half-edge n also names the corner that it starts from.
    here, there = np.concatenate([first, second]), np.concatenate([second, first])
    fans = components(len(starts), here, there - there % 3 + (there + 1) % 3)
    return len(np.unique(fans)) == len(np.unique(starts))


def self_intersections(mesh: Mesh) -> np.ndarray:
    """Which triangles pierce another, or are pierced. Touching does not count."""
    corners = (mesh.corners - mesh.vertices.min(axis=0)) / np.ptp(mesh.vertices, axis=0).max()
    low, high, planes = corners.min(axis=1), corners.max(axis=1), walls(corners)
    pierced = np.zeros(len(corners), bool)
    for start in range(0, len(corners), _BLOCK):
        rows = slice(start, start + _BLOCK)
        first, second = np.nonzero(((low[rows, None] <= high) & (high[rows, None] >= low)).all(axis=2))
        first += start
        places = planes[second] @ lifted(corners[first])
        straddles = (places[:, 3].min(axis=1) < -_TOUCH) & (places[:, 3].max(axis=1) > _TOUCH)
        through = straddles & enters(places + np.array([-_TOUCH] * 3 + [1e-12] * 2)[:, None])
        pierced[first[through]] = pierced[second[through]] = True
    return pierced


def topology_score(mesh: Mesh) -> float:
    """From 0 to 1, after merging to quads. The weights are Mesh-RFT's, second-hand; the four terms are our own."""
    quads, triangles = merge_triangles(mesh, largest_bend=40)
    if not len(quads):
        return 0.0
    corners = mesh.vertices[quads]
    lengths = length(np.roll(corners, -1, axis=1) - corners)
    aspects = lengths.min(axis=1) / lengths.max(axis=1)
    squareness = 1 - np.abs(corner_angles(corners) - 90).mean() / 90
    # Neighbouring quads should be of like shape.
    keys = np.sort(np.stack([quads, np.roll(quads, -1, axis=1)], axis=2)).reshape(-1, 2) @ (len(mesh.vertices), 1)
    order = np.argsort(keys, kind="stable")
    steps = np.abs(np.diff(aspects[order // 4]))[np.diff(keys[order]) == 0]
    consistency = 1 - steps.mean() if len(steps) else 0
    quad_ratio = len(quads) / (len(quads) + len(triangles))
    return float(0.4 * quad_ratio + 0.2 * squareness + 0.3 * aspects.mean() + 0.1 * consistency)

"""How sound and how clean a mesh is, by itself."""

from typing import NamedTuple

import numpy as np

from .boxes import boxes_of, overlapping
from .distance import Flat, barycentric, lifted
from .quads import corner_angles, merge_triangles
from .shapes import Mesh, Surface, length, size_of

# Of the longest side.
_TOUCH = 1e-5


def boundary_edge_ratio(mesh: Mesh) -> float:
    return float((mesh.edges()[1] == 1).mean())


def is_manifold(mesh: Mesh) -> bool:
    """No edge has over two faces, neighbours wind alike, and each vertex has one fan. Holes may remain."""
    starts, ends = mesh.half_edges()
    first, second = (twins := mesh.twins()).T
    if not len(starts) or mesh.edges()[1].max() > 2 or (starts[first] != ends[second]).any():
        return False
    return len(np.unique(mesh.fans(twins))) == len(np.unique(starts))


class Cuts(NamedTuple):
    """A row for each side of a triangle that passes through another."""

    pairs: np.ndarray  # (n, 2): the face that is pierced, and the one that pierces it
    vertices: np.ndarray  # the end of the side that is nearer to the pierced face
    ways: np.ndarray  # from that end to the face's plane


def cuts_of(mesh: Mesh, among: np.ndarray | None = None) -> Cuts:
    """Of all faces, or those that involve some. Touching does not count."""
    size, among = size_of(mesh.vertices), np.arange(len(mesh.triangles)) if among is None else among
    corners = (mesh.corners - mesh.vertices.min(axis=0)) / size
    flat, is_among, found = Flat.of(corners), np.bincount(among, minlength=len(corners)) > 0, []
    for some, others in overlapping(boxes_of(corners[among]), boxes_of(corners)):
        some, rest = among[some], ~is_among[others]
        first, second = np.concatenate([some, others[rest]]), np.concatenate([others, some[rest]])
        heights = np.einsum("ni,nci->cn", flat.frames[first, 2], lifted(corners).take(second, axis=0), order="C")
        after = heights[[1, 2, 0]]
        side, pair = np.nonzero((np.minimum(heights, after) < -_TOUCH) & (np.maximum(heights, after) > _TOUCH))
        first, second, here, there = first[pair], second[pair], heights[side, pair], after[side, pair]
        start, end, pierced = corners[second, side], corners[second, (side + 1) % 3], flat.take(first)
        x, y, _ = pierced.place(start + (end - start) * (here / (here - there))[:, None])
        hit, is_end = np.min(barycentric(x, y, *pierced[1:]), axis=0) > 1e-4, np.abs(there) < np.abs(here)
        ways = pierced.normals * np.where(is_end, there, here)[:, None] * -size
        columns = np.column_stack([first, second]), mesh.triangles[second, (side + is_end) % 3], ways
        found.append([column[hit] for column in columns])
    return Cuts(*map(np.concatenate, zip(*found, strict=True)))


def self_intersections(mesh: Mesh) -> np.ndarray:
    """Which triangles pierce another, or are pierced."""
    return np.bincount(cuts_of(mesh).pairs.ravel(), minlength=len(mesh.triangles)) > 0


def topology_score(mesh: Mesh) -> float:
    """From 0 to 1, after merging to quads. The weights are Mesh-RFT's, second-hand; the four terms are our own."""
    _, quads, triangles, *_ = merge_triangles(Surface(mesh, np.zeros(len(mesh.triangles))), largest_bend=40)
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

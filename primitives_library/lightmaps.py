"""Lightmap UVs: each flat stretch of a mesh gets a rectangle of its own in the unit square."""

import numpy as np

from ..engine.graph import components

_TEXELS_A_METRE = 8.0
_GAP = 2  # texels between charts
_LARGEST = 2048
_WELD, _FLAT = 1e-3, 0.999


def _charts(points: np.ndarray, faces: np.ndarray, following: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """For each face. Faces that meet along an edge in one plane share one, even if they are of separate pieces."""
    cells = np.rint((points - points.min(axis=0)) / _WELD).astype(np.int64)
    welded = np.unique(cells[:, 0] << 42 | cells[:, 1] << 21 | cells[:, 2], return_inverse=True)[1].ravel()
    edges, reverse = (
        one * len(points) + other for one, other in ((welded, welded[following]), (welded[following], welded))
    )
    order = np.argsort(edges)
    partners = order[np.searchsorted(edges[order], reverse).clip(max=len(order) - 1)]
    joined = (edges[partners] == reverse) & ((normals[faces] * normals[faces[partners]]).sum(axis=1) > _FLAT)
    return components(len(normals), faces[joined], faces[partners[joined]])


def _shelved(sizes: np.ndarray) -> np.ndarray:
    """The low corners of (n, 2) rectangles, laid in rows from the tallest down, in about a square."""
    order = np.argsort(-sizes[:, 1], kind="stable")
    widths, heights = sizes[order].T
    ends, corners = np.append(0, widths.cumsum()), np.zeros_like(sizes)
    limit, first, y = max(1.05 * np.sqrt(sizes.prod(axis=1).sum()), widths.max()), 0, 0
    while first < len(order):
        last = int(np.searchsorted(ends, ends[first] + limit, side="right")) - 1
        corners[order[first:last]] = np.column_stack([ends[first:last] - ends[first], np.full(last - first, y)])
        first, y = last, y + heights[first]
    return corners


def lightmap_uvs(points: np.ndarray, face_sizes: np.ndarray, normals: np.ndarray) -> tuple[np.ndarray, int]:
    """From the (corners, 3) points of all faces in order: their UVs, and the texels a side that those are laid for."""
    faces, ends = np.repeat(np.arange(len(face_sizes)), face_sizes), face_sizes.cumsum()
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = ends - face_sizes
    leaders, chart = np.unique(_charts(points, faces, following, normals), return_inverse=True)
    chart = chart.ravel()[faces]

    # Along the longest edge of its first face, so that a slanting beam takes no more room than a level one.
    sides = points[following] - points
    longest = np.lexsort(((sides**2).sum(axis=1), faces))[ends - 1][leaders]
    along = sides[longest] / np.linalg.norm(sides[longest], axis=1, keepdims=True).clip(min=1e-12)
    axes = np.stack([along, np.cross(normals[leaders], along)], axis=1)
    flat = np.einsum("nij,nj->ni", axes[chart], points.astype(float))
    low, high = np.full((len(leaders), 2), np.inf), np.full((len(leaders), 2), -np.inf)
    np.minimum.at(low, chart, flat)
    np.maximum.at(high, chart, flat)
    spans = (high - low).clip(min=1e-9)
    shares = (flat - low[chart]) / spans[chart]
    upright = spans[:, 1] > spans[:, 0]
    spans[upright], shares[upright[chart]] = spans[upright, ::-1], shares[upright[chart], ::-1] * [1, -1] + [0, 1]

    density = min(_TEXELS_A_METRE, 0.6 * _LARGEST / np.sqrt(spans.prod(axis=1).sum()))
    texels = np.ceil(spans * density).astype(np.int64)
    corners = _shelved(texels + _GAP)
    side = int((corners + texels + _GAP).max())
    return (corners[chart] + _GAP / 2 + shares * texels[chart]) / side, side

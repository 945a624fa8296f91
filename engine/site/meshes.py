"""The envelope of an artist's mesh, flat face or closed line. It is read from above, so it need not be closed."""

from typing import Any

import numpy as np

from ..errors import MansardError
from ..graph import components
from .envelope import Envelope, Heights, Round, round_of
from .ground import Ground, checked_mesh
from .polygons import Segments, as_complex, as_pairs, simplified, traced

MAX_TRIANGLES = 2_000_000
LOWEST = 1.7  # metres: anything lower is taken for a flat shape

_UPRIGHT = 0.1  # the upward part of a wall's normal
_WALLED = 0.12  # of the area in plan of all its faces: less that is upright is only the flank of something round
_LEAST_RISE, _LEAST_SLOPE = 0.6, 0.08  # a top that has neither is flat, with a bevel or a tilt
_SHEET = 0.5  # metres: what is thinner is a roof's overhang, or has no underside
_MOST_EDGES = 400


def _welded(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """With one number for the vertices at each place, which formats such as glTF keep apart."""
    _, firsts, which = np.unique(vertices.round(3), axis=0, return_index=True, return_inverse=True)
    return firsts[which.ravel()][faces]


def _patches(count: int, triangles: np.ndarray) -> np.ndarray:
    """A label for each triangle. Those that share a vertex have one."""
    return components(count, triangles[:, :2].ravel(), triangles[:, 1:].ravel())[triangles[:, 0]]


def _plan_edges(vertices: np.ndarray, triangles: np.ndarray) -> Segments:
    """Where the mesh, seen from above, ends or folds back: all but the edges with a face to each side."""
    plan, sides = as_complex(vertices), np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    starts, ends = plan[sides].T
    leaning = np.sign(((plan[triangles[:, [2, 0, 1]].ravel()] - starts) * (ends - starts).conj()).imag)
    keys, which = np.unique(sides @ [len(vertices), 1], return_inverse=True)
    free = keys[np.bincount(which, leaning) != 0]
    return Segments(plan[free // len(vertices)], plan[free % len(vertices)])


def _fewer(edges: Segments) -> Segments:
    """With no two alike. Those of a dense mesh are joined up, by moving their ends to a coarser and coarser grid."""
    step, ends = 1e-3, np.column_stack(edges)
    _, firsts = np.unique(np.sort((ends / step).round(), axis=1), axis=0, return_index=True)
    ends = exact = ends[firsts]
    while len(ends) > _MOST_EDGES:
        step = max(1.5 * step, 0.05)
        _, which = np.unique((exact / step).round(), return_inverse=True)
        which = which.ravel()
        sums = np.bincount(which, exact.real.ravel()) + 1j * np.bincount(which, exact.imag.ravel())
        pairs = np.unique(np.sort(which.reshape(-1, 2), axis=1), axis=0)
        ends = (sums / np.bincount(which))[pairs[pairs[:, 0] != pairs[:, 1]]]
    return Segments(*ends.T)


def _eaves(corners: np.ndarray, patches: np.ndarray) -> np.ndarray:
    """For each triangle of a top. A roof starts from the lowest point of its patch, however many faces that has."""
    which = np.unique(patches, return_inverse=True)[1]
    low, high = np.full((2, which.max(initial=0) + 1, 3), [[[np.inf]], [[-np.inf]]])
    np.minimum.at(low, which, corners.min(axis=1))
    np.maximum.at(high, which, corners.max(axis=1))
    size = high - low
    is_flat = size[:, 2] < np.minimum(_LEAST_RISE, _LEAST_SLOPE * size[:, :2].min(axis=1))
    return np.where(is_flat, high[:, 2], low[:, 2])[which]


class _Solid:
    def __init__(self, vertices: np.ndarray, triangles: np.ndarray, has_walls: bool) -> None:
        self._mesh, corners = Ground(vertices, triangles), vertices[triangles]
        hits, middles = self._mesh.hits(corners.mean(axis=1)[:, :2]), corners[..., 2].mean(axis=1)
        shown = np.ones(len(triangles), bool)
        shown[hits.points[hits.heights > middles[hits.points] + 0.01]] = False
        self._feet = corners[..., 2].min(axis=1)
        self._feet[shown] = _eaves(corners[shown], _patches(len(vertices), triangles[shown]))
        self.slopes = bool((middles - self._feet > 0.1)[shown].any())
        # What is only a sheet overhangs the walls, unless there are none, or they have no floor and all of it is so.
        self.has_overhangs = has_walls and bool((middles < _SHEET).any())

    def heights(self, points: np.ndarray) -> Heights:
        hits, (eaves, underside, top) = self._mesh.hits(as_pairs(points)), np.zeros((3, len(points)))
        eaves[hits.points], top[hits.points] = self._feet[hits.triangles].clip(min=_SHEET), hits.heights
        underside[hits.points[::-1]] = hits.heights[::-1]
        is_sheet = (eaves - underside < _SHEET) & (underside > _SHEET)
        return Heights(eaves * ~(is_sheet & self.has_overhangs), underside * ~is_sheet, top)


def _round_parts(vertices: np.ndarray, triangles: np.ndarray, labels: np.ndarray) -> dict[int, Round]:
    """By the label of each separate part of the mesh that is round in plan."""
    rounds = {}
    for label in np.flatnonzero(np.bincount(labels) >= 4).tolist():
        own = triangles[labels == label]
        if len(np.unique(as_complex(vertices[own]).round(2))) >= 6:
            part = Ground(vertices, own)
            rings = traced(_fewer(_plan_edges(vertices, own)), lambda at, p=part: np.isfinite(p.heights(as_pairs(at))))  # type: ignore[misc]
            if len(rings) == 1 and (found := round_of(simplified(rings[0], 0.01))):
                rounds[label] = found
    return rounds


def _envelope(vertices: np.ndarray, triangles: np.ndarray, lines: np.ndarray) -> Envelope:
    """For a mesh whose lowest point is at zero."""
    if len(triangles) > MAX_TRIANGLES:
        raise MansardError(f"The blockout has {len(triangles):,} triangles, and the limit is {MAX_TRIANGLES:,}")
    if not len(triangles):
        if not len(lines) or (np.bincount(_welded(vertices, lines).ravel()) % 2).any():
            raise MansardError("The blockout has no face, and is not a closed line")
        edges = _fewer(Segments(*as_complex(vertices)[lines].T))
        return Envelope.flat(edges, edges.contains)
    triangles = _welded(vertices, triangles)
    normals = np.cross(*(vertices[triangles[:, 1:]] - vertices[triangles[:, :1]]).transpose(1, 0, 2))
    lying = np.abs(normals[:, 2]) > _UPRIGHT * np.linalg.norm(normals, axis=1)
    has_walls = np.linalg.norm(normals[~lying], axis=1).sum() > _WALLED * np.abs(normals[:, 2]).sum()
    if not lying.any():
        raise MansardError("The blockout has only upright faces. Give it a top")
    labels, triangles = _patches(len(vertices), triangles)[lying], triangles[lying]
    if vertices[triangles, 2].max() < LOWEST:
        mesh = Ground(vertices, triangles)
        return Envelope.flat(
            _fewer(_plan_edges(vertices, triangles)), lambda at: np.isfinite(mesh.heights(as_pairs(at)))
        )
    rounds, solid = _round_parts(vertices, triangles, labels), _Solid(vertices, triangles, has_walls)
    edges = _fewer(_plan_edges(vertices, triangles[~np.isin(labels, list(rounds))]))
    if solid.slopes and not rounds and not traced(edges, lambda at: solid.heights(at).eaves > 0):
        solid.has_overhangs = False  # it is sculpted, and thins out at its rim
    return Envelope(edges, solid.heights, tuple(rounds.values()), shows_roofs=solid.slopes)


def anchored_envelope(vertices: Any, triangles: Any, edges: Any) -> tuple[Envelope, np.ndarray]:
    """For a mesh in Blender's frame. It is about a point of its base, so that map coordinates lose nothing."""
    points, faces, lines = checked_mesh("blockout", vertices, (triangles, 3), (edges, 2))
    points = points * [1, -1, 1]
    if not len(used := points[np.unique(faces if len(faces) else lines)]):
        raise MansardError("The blockout has no face, and is not a closed line")
    anchor = np.append(used[0, :2], used[:, 2].min())
    return _envelope(points - anchor, faces, lines), anchor

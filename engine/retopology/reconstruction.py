"""From a point cloud to a dense surface: planes are blended into a signed distance, which is contoured."""

from collections.abc import Generator
from itertools import permutations

import numpy as np

from ..errors import MansardError
from ..graph import components
from .cleaning import made_manifold
from .cloud_normals import NEIGHBOURS, estimate_normals, neighbours_of, voxel_keys
from .shapes import Cloud, Mesh, area_vectors, dot, edge_keys, length, size_of, sums, unit
from .sources import NO_AREA

_POINTS_A_VOXEL, _MOST_VOXELS = 4.0, 60_000
_FEWEST_IN_A_PART = 30
# In voxels: how far a point's plane is felt, and how lopsided the points are about a place beyond a rim.
_SPREAD, _BEYOND_RIM = 0.65, 0.55
_STEPS = np.indices((4, 4, 4)).reshape(3, -1).T - 1
_CUBE = np.indices((2, 2, 2)).reshape(3, -1).T
# Six tetrahedra round a cube's diagonal, whose faces match those of the next cube.
_TETRAHEDRA = np.array([(0, a, a + b, 7) for a, b, _ in permutations((1, 2, 4))])
_VOXELS_IN_A_STEP = 8000


def _crossings() -> np.ndarray:
    """(6, 16, 2, 3, 2): for a tetrahedron and the signs at its corners, the cube's edges under up to two triangles."""
    table = np.full((6, 16, 2, 3, 2), -1)
    for number, corners in enumerate(_TETRAHEDRA):
        for signs in range(1, 15):
            inside, outside = ([corners[n] for n in range(4) if signs >> n & 1 == side] for side in (1, 0))
            edges = np.array([(a, b) for a in inside for b in outside])
            for slot, triangle in enumerate([edges] if len(edges) == 3 else edges[[(0, 1, 3), (0, 3, 2)], :]):
                outward = area_vectors(_CUBE[triangle].mean(axis=1)) @ (_CUBE[outside[0]] - _CUBE[inside[0]]) > 0
                table[number, signs, slot] = triangle if outward else triangle[::-1]
    return table


def _voxel_size(points: np.ndarray) -> float:
    """The smallest that leaves a few points in each voxel."""
    if not (size := size_of(np.quantile(points, [0.02, 0.98], axis=0)) / 400):
        raise MansardError(NO_AREA)
    most = min(len(points) / _POINTS_A_VOXEL, _MOST_VOXELS)
    while (voxels := len(np.unique(voxel_keys(points / size)))) > most:
        size *= max(1.05, (voxels / most) ** 0.5)
    return size


def _without_strays(points: np.ndarray) -> tuple[np.ndarray, int]:
    """Which points to keep, and how many clusters go. The points are in voxels."""
    keys, voxel = np.unique(voxel_keys(points), return_inverse=True)
    near = neighbours_of(keys, NEIGHBOURS)
    counts = np.bincount(cluster := components(len(keys), np.nonzero(near >= 0)[0], near[near >= 0])[voxel])
    return counts[cluster] >= _FEWEST_IN_A_PART, int(((counts > 0) & (counts < _FEWEST_IN_A_PART)).sum())


def _field(cloud: Cloud) -> Generator[None, None, tuple[np.ndarray, np.ndarray]]:
    """The keys of the nodes near the points, and at each: its signed distance, its place, and the points' mean."""
    # The points of a voxel that face one way are merged, so that both sides of a thin sheet are kept.
    ways = np.hstack([cloud.normals, -cloud.normals]).argmax(axis=1)
    group = np.unique(np.unique(voxel_keys(cloud.points), return_inverse=True)[1] * 6 + ways, return_inverse=True)[1]
    counts = np.bincount(group)
    points, normals = np.hsplit(sums(group, np.hstack(cloud), len(counts)) / counts[:, None], 2)
    homes, home = np.unique(voxel_keys(points), return_inverse=True)
    steps = voxel_keys(_STEPS) - voxel_keys(np.zeros(3))
    keys = np.unique(homes[:, None] + steps)
    totals = np.zeros((len(keys), 8))
    for first in range(0, len(points), _VOXELS_IN_A_STEP):
        yield
        some = slice(first, first + _VOXELS_IN_A_STEP)
        nodes = np.floor(points[some])[:, None] + _STEPS
        offsets = nodes - points[some, None]
        weights = np.exp(dot(offsets, offsets) / (-2 * _SPREAD**2)) * np.sqrt(counts[some, None])
        heights = dot(offsets, unit(normals[some, None]))[..., None]
        rows = np.concatenate([np.ones_like(heights), heights, nodes, nodes - offsets], axis=2) * weights[..., None]
        totals += sums(np.searchsorted(keys, (homes[home[some], None] + steps).ravel()), rows.reshape(-1, 8), len(keys))
    return keys, totals[:, 1:] / totals[:, :1]


def _contour(keys: np.ndarray, field: np.ndarray) -> tuple[Mesh, np.ndarray]:
    """By marching tetrahedra. With how far each vertex is from the mean of the points around it."""
    cubes = neighbours_of(keys, _CUBE)
    cubes = cubes[(cubes >= 0).all(axis=1)]
    inside = field[cubes, 0] < 0
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    edges = _crossings()[np.arange(6), inside[crossed][:, _TETRAHEDRA] @ (1, 2, 4, 8)].reshape(-1, 12, 3, 2)
    cube, slot = np.nonzero(edges[..., 0, 0] >= 0)
    ends = cubes[crossed][cube[:, None, None], edges[cube, slot]].reshape(-1, 2)
    _, first, triangles = np.unique(edge_keys(*ends.T), return_index=True, return_inverse=True)
    a, b = field[ends[first].T]
    values = a + (b - a) * (a[:, :1] / (a - b)[:, :1]).clip(0.02, 0.98)
    return Mesh(values[:, 1:4], triangles.reshape(-1, 3)), length(values[:, 1:4] - values[:, 4:])


def _trimmed(mesh: Mesh, lopsided: np.ndarray) -> Mesh:
    """The contour runs on past an open rim, and is cut back. A lopsided spot within it is only a gap in the points."""
    beyond, twins = lopsided[mesh.triangles].mean(axis=1) > _BEYOND_RIM, mesh.twins() // 3
    patch = components(len(beyond), *twins[beyond[twins].all(axis=1)].T)
    at_rim = np.bincount(twins.ravel(), minlength=len(beyond)) < 3
    kept = ~(beyond & np.isin(patch, patch[at_rim]))
    sheet = components(len(kept), *twins[kept[twins].all(axis=1)].T)
    mesh = made_manifold(mesh.only(kept & (np.bincount(sheet)[sheet] > _FEWEST_IN_A_PART)))
    starts, ends = (end[mesh.opposites() < 0] for end in mesh.half_edges())
    for _ in range(12):
        pulls = np.zeros_like(mesh.vertices)
        pulls[starts] = mesh.vertices[ends] - mesh.vertices[starts]
        pulls[ends] -= pulls[starts]
        mesh = Mesh(mesh.vertices + pulls / 3, mesh.triangles)
    return mesh


def reconstructing(cloud: Cloud) -> Generator[None, None, tuple[Mesh, np.ndarray, int]]:
    """The surface, the points that it was made from, and how many clusters of stray points were left out."""
    centre = np.median(cloud.points, axis=0)
    size = _voxel_size(cloud.points - centre)
    yield
    kept, strays = _without_strays(points := (cloud.points - centre) / size)
    if not kept.any():
        raise MansardError("The points are too scattered to lie on a surface")
    yield
    points = points[kept]
    keys, field = yield from _field(
        Cloud(points, cloud.normals[kept] if len(cloud.normals) else estimate_normals(points))
    )
    yield
    mesh, lopsided = _contour(keys, field)
    if not (lopsided < _BEYOND_RIM).any():
        raise MansardError(NO_AREA)
    yield
    mesh = _trimmed(mesh, lopsided)
    return Mesh(mesh.vertices * size + centre, mesh.triangles), cloud.points[kept], strays

"""One component of the input as sparse voxels, with a quick answer to "what surface is near this point?"."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..steps import finish
from .grid import SIDE, Frame
from .shapes import Cloud, Mesh, dot, length, sums, unit

# In voxels. Gaps are measured no further than this.
FAR = 5.0
ANY_FACING = 6

_REACH = 4
_PADDED = SIDE + 2 * _REACH
_STRIDES = np.array([_PADDED**2, _PADDED, 1])
_STEPS = np.concatenate([_STRIDES, -_STRIDES])
_FLOAT_STRIDES, _FIRST_KEY = _STRIDES.astype(np.float32), _REACH * int(_STRIDES.sum())
_POINTS_PER_VOXEL = 4
# A facet answers for each of the six directions that its normal leans toward by this much.
_LEAN = 0.3
_SEARCHED = 200


def _keys(points: np.ndarray) -> np.ndarray:
    # Single precision holds these whole numbers exactly, and a product in it is the quickest way.
    return (np.floor(points).reshape(-1, 3) @ _FLOAT_STRIDES).astype(np.intp).reshape(points.shape[:-1]) + _FIRST_KEY


def facing(normals: np.ndarray) -> np.ndarray:
    """The nearest of +x, +y, +z, -x, -y and -z."""
    return np.concatenate([normals, -normals], axis=-1).argmax(axis=-1)


class Facets(NamedTuple):
    """The mean of the points in one voxel that face one way, so that both sides of a thin sheet are kept."""

    keys: np.ndarray
    points: np.ndarray
    normals: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, cloud: Cloud) -> "Facets":
        keys, group, counts = np.unique(
            _keys(cloud.points) * 6 + facing(cloud.normals), return_inverse=True, return_counts=True
        )
        means = (sums(group, np.hstack(cloud), len(keys)) / counts[:, None]).astype(np.float32)
        return cls(keys // 6, means[:, :3], unit(means[:, 3:]), counts.astype(np.float32))


class Nearby(NamedTuple):
    facets: np.ndarray
    gaps: np.ndarray
    heights: np.ndarray  # above the facet's plane
    normals: np.ndarray


class Surface:
    """In grid units. `border` runs along the rim of an open surface."""

    def __init__(self, cloud: Cloud, border: Cloud) -> None:
        self.facets, self.border = Facets.of(cloud), Facets.of(border)
        self.keys = np.union1d(self.facets.keys, self.border.keys)
        # Row 0 stands for no facet.
        self._points = np.pad(self.facets.points, ((1, 0), (0, 0)), constant_values=-99)
        self._normals = np.pad(self.facets.normals, ((1, 0), (0, 0)))
        self._nearest = np.zeros(0, np.int32)

    @classmethod
    def sampling(cls, mesh: Mesh, frame: Frame) -> Generator[None, None, "Surface"]:
        placed = Mesh(frame.to_grid(mesh.vertices).astype(np.float32), mesh.triangles)
        border = placed.border(1 / _POINTS_PER_VOXEL)
        yield
        cloud = placed.sample(int(placed.area * _POINTS_PER_VOXEL) + 64)
        yield
        return cls(cloud, border)

    def neighbours(self) -> np.ndarray:
        """(6, voxels): the occupied voxel on each side, or the voxel itself."""
        wanted = self.keys + _STEPS[:, None]
        found = np.searchsorted(self.keys, wanted).clip(max=len(self.keys) - 1)
        return np.where(self.keys[found] == wanted, found, np.arange(len(self.keys)))

    def indexing(self) -> Generator[None, None, None]:
        """For `near`: a grid for each facing and one for any, where facets have spread to the voxels around them."""
        normals = self.facets.normals
        grids, rows = np.nonzero(np.vstack([normals.T > _LEAN, normals.T < -_LEAN, np.ones(len(normals), bool)]))
        nearest = np.zeros((ANY_FACING + 1) * _PADDED**3, np.int32)
        wave = grids * _PADDED**3 + self.facets.keys[rows]
        nearest[wave] = rows + 1
        for _ in range(_REACH):
            reached = []
            for step in _STEPS:
                yield
                sources = wave[nearest[wave + step] == 0]
                nearest[sources + step] = nearest[sources]
                reached.append(sources + step)
            wave = np.concatenate(reached)
        self._nearest = nearest

    def distances(self, points: np.ndarray) -> np.ndarray:
        """To within half a voxel or so, however far. `near` overstates some gaps, so the worst get a full search."""
        gaps = self.near(points).gaps
        facets, normals = self.facets.points, self.facets.normals
        squares = dot(facets, facets)
        for worst in np.argsort(-gaps)[: max(_SEARCHED, int((gaps >= FAR).sum()))]:
            nearest = (squares - facets @ (2 * points[worst]).astype(np.float32)).argmin()
            offset = points[worst] - facets[nearest]
            gaps[worst] = max(abs(offset @ normals[nearest]), length(offset) - 0.6)
        return gaps

    def near(self, points: np.ndarray, facings: np.ndarray | int = ANY_FACING) -> Nearby:
        """The nearest surface that faces roughly the given way. Facet -1 and a gap of FAR mean none."""
        if not len(self._nearest):
            finish(self.indexing())
        rows = self._nearest.take(_keys(points) + facings * _PADDED**3)
        offsets, normals = points - self._points.take(rows, axis=0), self._normals.take(rows, axis=0)
        heights = dot(offsets, normals)
        # A facet is about a voxel across.
        return Nearby(rows - 1, np.minimum(np.maximum(np.abs(heights), length(offsets) - 1), FAR), heights, normals)

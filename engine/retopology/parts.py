"""From what the artist gives to the connected components that are remeshed, each on a grid of its own."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import MansardError
from ..graph import components
from .grid import SIDE, Frame
from .shapes import NO_POINTS, Cloud, Mesh, bounds, cross, length, members, unit
from .surface import Surface
from .voxel_features import find_border

Source = Mesh | Cloud

MAX_ELEMENTS = 4_000_000
MAX_COMPONENTS = 200

_LARGEST_COORDINATE = 1e30
_FEWEST_POINTS = 500
# Of the largest component's longest side. Anything smaller is dust, as scanners and remeshers leave.
_SPECK = 0.02
# A small component gets a finer grid than the whole would, but not so fine that it outweighs the whole in faces.
_LARGEST_ZOOM, _SMALLEST_SPAN = 1.25, 12
_MOST_VOXELS = 150_000
_POINTS_PER_VOXEL, _SHORTEST_RIM = 2.5, 12
_STRIDES = np.array([4 * SIDE**2, 2 * SIDE, 1])
_SPLAT = 0.5 * np.array([(1, 0), (-0.5, 0.87), (-0.5, -0.87)])


def size_of(points: np.ndarray) -> float:
    return float(np.ptp(bounds(points), axis=0).max())


def extent_of(source: Source) -> float:
    """In proportion to its area."""
    return source.area if isinstance(source, Mesh) else len(source.points)


def checked(source: Source) -> Source:
    """Welded, or with unit normals. Raises MansardError for what cannot be remeshed."""
    points, second = np.asarray(source[0], float), np.asarray(source[1])
    what = "triangles" if isinstance(source, Mesh) else "points"
    if not second.size:
        raise MansardError(f"There is nothing to retopologise: the input has no {what}")
    if len(second) > MAX_ELEMENTS:
        raise MansardError(f"The input has {len(second):,} {what}, over the limit of {MAX_ELEMENTS:,}; thin it first")
    if points.shape[1:] != (3,) or second.shape[1:] != (3,):
        raise MansardError("Points, normals and triangles must come in rows of three")
    if not (np.isfinite(points).all() and np.isfinite(second).all()):
        raise MansardError("The input has coordinates that are not finite numbers")
    if np.abs(points).max(initial=0) > _LARGEST_COORDINATE:
        raise MansardError("The input has coordinates too large to work with; scale it down")
    if isinstance(source, Mesh):
        if second.dtype.kind not in "iu" or second.min() < 0 or second.max() >= len(points):
            raise MansardError("The input has triangles whose vertices do not exist")
        source = Mesh(points, second).only().welded()
    else:
        if len(points) != len(second) or (length(second) > 0).sum() < _FEWEST_POINTS:
            raise MansardError(f"A point cloud needs at least {_FEWEST_POINTS} points, each with a normal")
        source = Cloud(points, unit(second)).only(length(second) > 0)
    spreads = np.linalg.eigvalsh(np.cov(source[0].T)) if len(source[0]) > 3 else np.zeros(3)
    if spreads[0] <= 1e-10 * spreads[2]:
        raise MansardError("The input is flat, so it has no shape to remesh; Limited Dissolve lightens a flat mesh")
    return source


class Part(NamedTuple):
    source: Source
    frame: Frame

    def sampling(self) -> Generator[None, None, Surface]:
        if isinstance(self.source, Mesh):
            return (yield from Surface.sampling(self.source, self.frame))
        # Each point stands for a small disc, which fills the voxels that chance left empty.
        points, normals = self.frame.to_grid(self.source.points), self.source.normals
        across = unit(cross(normals, np.eye(3)[np.abs(normals).argmin(axis=1)]))
        discs = points[:, None] + _SPLAT @ np.stack([across, cross(normals, across)], axis=1)
        cloud = Cloud(discs.reshape(-1, 3).clip(0, SIDE - 0.01), np.repeat(normals, len(_SPLAT), axis=0))
        border = find_border(Surface(cloud, NO_POINTS))
        yield
        # A short rim is only a gap in the sampling.
        runs = _clusters(border.points)
        return Surface(cloud, border.only(np.bincount(runs)[runs] >= _SHORTEST_RIM))


def _voxel_keys(points: np.ndarray) -> np.ndarray:
    return points.astype(int) @ _STRIDES


def _span_for(cloud: Cloud, span: float) -> float:
    """A sparse cloud gets a coarser grid."""
    while span > _SMALLEST_SPAN:
        voxels = len(np.unique(_voxel_keys(Frame.around(cloud.points, span).to_grid(cloud.points))))
        if voxels <= min(len(cloud.points) / _POINTS_PER_VOXEL, _MOST_VOXELS):
            break
        span *= 0.9
    return span


def _clusters(points: np.ndarray) -> np.ndarray:
    """Label points on the grid by the run of touching voxels that they are in."""
    keys, voxel = np.unique(_voxel_keys(points), return_inverse=True)
    wanted = keys[:, None] + (np.indices((3, 3, 3)).reshape(3, -1).T[14:] - 1) @ _STRIDES
    found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    touching = keys[found] == wanted
    return components(len(keys), np.nonzero(touching)[0], found[touching])[voxel]


def _without_specks(pieces: Sequence[Source]) -> list[Source]:
    smallest = _SPECK * max(size_of(piece[0]) for piece in pieces)
    return [piece for piece in pieces if size_of(piece[0]) > smallest and extent_of(piece)]


def _cloud_pieces(cloud: Cloud, span: float) -> list[Cloud]:
    labels = _clusters(Frame.around(cloud.points, _span_for(cloud, span) / 1.5).to_grid(cloud.points))
    return [cloud.only(group) for group in members(labels)]


def split(source: Source, detail: float) -> tuple[list[Part], int]:
    """The parts, and how many specks were left out."""
    span, specks = (SIDE - 1) * detail, 0
    pieces: Sequence[Source]
    if isinstance(source, Mesh):
        pieces = source.components()
    else:
        # Stray points far off would make the grid coarse, so they go first.
        pieces = _cloud_pieces(source, span)
        if solid := _without_specks(pieces):
            source = Cloud(*map(np.concatenate, zip(*solid, strict=True)))
            pieces, specks = _cloud_pieces(source, span), len(pieces) - len(solid)
    kept = _without_specks(pieces)
    if not kept:
        raise MansardError("The input has no area, so there is no surface to remesh")
    if len(kept) > MAX_COMPONENTS:
        raise MansardError(
            f"The input is in {len(kept):,} loose pieces, over the limit of {MAX_COMPONENTS}; "
            "join them first, with a voxel remesh for instance"
        )
    size = size_of(np.concatenate([piece[0] for piece in kept]))
    if isinstance(source, Mesh):
        span, zoom = min(span, size * (_MOST_VOXELS / source.area) ** 0.5), _LARGEST_ZOOM
    else:
        span, zoom = _span_for(source, span), 1
    spans = [max(_SMALLEST_SPAN, span * min(1, zoom * size_of(piece[0]) / size)) for piece in kept]
    parts = [Part(piece, Frame.around(piece[0], own)) for piece, own in zip(kept, spans, strict=True)]
    return parts, specks + len(pieces) - len(kept)

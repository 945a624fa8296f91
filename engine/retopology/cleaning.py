"""From triangles as they come to a manifold surface: one winding, no doubled faces, no dust and nothing shut inside."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..graph import components
from .boxes import boxes_of, overlapping
from .shapes import Mesh, Surface, area_vectors, dot, edge_keys, length, place_keys, sums

# Of the largest part's longest side. Anything smaller is dust, as scanners and remeshers leave.
_SPECK = 0.005
# Askew, so that rays meet no edge of a mesh that is square to the axes. They run along the last column.
_RAY_FRAME = np.linalg.qr(np.array([(0.9, 0.31, 0.17), (-0.23, 0.8, 0.41), (0.13, -0.37, 0.7)]))[0]
_RAYS = 3000


class LeftOut(NamedTuple):
    """Counts of parts."""

    specks: int = 0
    inner_shells: int = 0
    surplus: int = 0


def _welded(surface: Surface) -> Surface:
    """Without seams or doubled faces, which are found by place, whether or not they share vertices."""
    mesh = surface.mesh
    _, first, same = np.unique(place_keys(mesh.vertices), return_index=True, return_inverse=True)
    a, b, c = np.sort(same[mesh.triangles], axis=1).T
    # Wrapping round is harmless: it is only a hash.
    keys = (a << 32 | b).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) + c.astype(np.uint64)
    kept = np.zeros(len(keys), bool)
    kept[np.unique(keys, return_index=True)[1]] = True
    kept &= (a < b) & (b < c)
    if kept.all() and len(first) == len(same):
        return surface
    welded = Surface(Mesh(mesh.vertices, first[same[mesh.triangles]]), surface.materials).only(kept)
    # Closed solids that only touch would be torn.
    return surface if (welded.mesh.opposites() < 0).any() and (mesh.opposites() >= 0).all() else welded


def two_colouring(
    count: int, first: np.ndarray, second: np.ndarray, differ: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's component, and whether to turn it so that linked nodes agree. None is turned if no way works."""
    sides = components(
        2 * count,
        np.concatenate([2 * first, 2 * first + 1]),
        np.concatenate([2 * second + differ, 2 * second + ~differ]),
    )[::2]
    return sides // 2, sides % 2 == 1


def _wound_alike(mesh: Mesh, twins: np.ndarray) -> Mesh:
    """A closed part faces outward. An open one faces as most of it did, unless that was mixed."""
    starts, count = mesh.triangles.ravel(), len(mesh.triangles)
    part, turned = two_colouring(count, twins[:, 0] // 3, twins[:, 1] // 3, starts[twins[:, 0]] == starts[twins[:, 1]])
    corners = mesh.corners
    vectors = area_vectors(corners)
    areas, signs = length(vectors), 1 - 2.0 * turned
    totals = np.bincount(part, areas, count) + 1e-30
    centres = sums(part, corners[:, 0] * areas[:, None], count) / totals[:, None]
    volumes = np.bincount(part, signs * dot(vectors, corners[:, 0] - centres[part]), count)
    votes = np.bincount(part, signs * areas, count) / totals
    is_open = 3 * np.bincount(part, minlength=count) > 2 * np.bincount(part[twins[:, 0] // 3], minlength=count)
    turned ^= np.where(is_open & (np.abs(votes) > 0.6), votes < 0, volumes < 0)[part]
    return Mesh(mesh.vertices, np.where(turned[:, None], mesh.triangles[:, ::-1], mesh.triangles))


def _paired(mesh: Mesh) -> np.ndarray:
    """Twins that wind alike. Where over two faces share an edge, those of one sheet pair up."""
    starts, ends = mesh.half_edges()
    twins = mesh.twins()
    twins = twins[starts[twins[:, 0]] == ends[twins[:, 1]]]
    if not len(rest := np.flatnonzero(np.bincount(twins.ravel(), minlength=len(starts)) == 0)):
        return twins
    sheets = components(len(mesh.triangles), *(twins // 3).T)[rest // 3]
    keys = edge_keys(starts[rest], ends[rest])
    order = np.lexsort([starts[rest], sheets, keys])
    same = np.pad((np.diff(keys[order]) == 0) & (np.diff(sheets[order]) == 0), 1)
    first = np.flatnonzero(same[1:-1] & ~same[:-2] & ~same[2:])
    more = rest[np.column_stack([order[first], order[first + 1]])]
    return np.vstack([twins, more[starts[more[:, 0]] == ends[more[:, 1]]]])


def made_manifold(mesh: Mesh) -> Mesh:
    """The same triangles, with a vertex of its own for each fan."""
    twins = _paired(mesh)
    while True:
        fans = mesh.fans(twins)
        is_first = fans == np.arange(len(fans))
        split = Mesh(mesh.vertices[mesh.triangles.ravel()[is_first]], (np.cumsum(is_first) - 1)[fans].reshape(-1, 3))
        if is_first.sum() == np.count_nonzero(np.bincount(mesh.triangles.ravel())) and 2 * len(twins) == len(fans):
            return split
        # Two sheets may still share both ends of an edge. Then its faces are cut loose.
        starts, ends = split.half_edges()
        _, edge, uses = np.unique(starts << 32 | ends, return_inverse=True, return_counts=True)
        if not len(shared := np.flatnonzero(uses[edge] > 1)):
            return split
        twins = twins[~np.isin(twins // 3, shared // 3).any(axis=1)]


def _shut_in(surface: Surface, part: np.ndarray, closed: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Which parts lie wholly within a closed part of their own material. One of another may show through glass."""
    (mesh, materials), count = surface, len(closed)
    owners, hidden = part[mesh.triangles[:, 0]], np.zeros(count, bool)
    material = np.zeros(count, int)
    material[owners] = materials
    suspects = np.zeros(0, int)
    for inner, outer in overlapping((low, high), (low[closed], high[closed])):
        outer = np.flatnonzero(closed)[outer]
        within = ((low[inner] > low[outer]) & (high[inner] < high[outer])).all(axis=1)
        suspects = np.append(suspects, (inner * count + outer)[within & (material[inner] == material[outer])])
    turned = mesh.vertices @ _RAY_FRAME
    walls = np.flatnonzero(np.isin(owners, suspects % count))
    corners = turned[mesh.triangles[walls]]
    # A few vertices of each part clear most suspects. The rest are tried with all of theirs.
    for stride in (len(turned) // _RAYS + 1, 1):
        if not len(suspects):
            return hidden
        probes = np.flatnonzero(np.isin(part, suspects // count))[::stride]
        crossings = [np.zeros(0, int)]
        for ray, wall in overlapping((turned[probes, :2],) * 2, boxes_of(corners[..., :2])):
            x, y, z = (corners[wall] - turned[probes[ray], None]).transpose(2, 1, 0)
            weights = np.roll(x, -1, 0) * np.roll(y, -2, 0) - np.roll(x, -2, 0) * np.roll(y, -1, 0)
            weights *= np.sign(weights.sum(axis=0))
            hit = (weights > 0).all(axis=0) & ((weights * z).sum(axis=0) > 0)
            crossings.append((probes[ray] * count + owners[walls[wall]])[hit])
        keys, times = np.unique(np.concatenate(crossings), return_counts=True)
        probe, outer = np.divmod(keys[times % 2 == 1], count)
        pairs, inside = np.unique(part[probe] * count + outer, return_counts=True)
        tried = np.bincount(part[probes], minlength=count)
        suspects = suspects[np.isin(suspects, pairs[inside == tried[pairs // count]]) | (tried[suspects // count] == 0)]
    hidden[suspects // count] = True
    return hidden


def cleaned(surface: Surface, most_parts: int) -> Generator[None, None, tuple[Surface, LeftOut]]:
    """Beyond `most_parts`, the smallest parts are left out."""
    mesh, materials = _welded(surface)
    if not len(materials):
        return Surface(mesh, materials), LeftOut()
    yield
    mesh = _wound_alike(mesh, mesh.twins())
    yield
    surface = Surface(mesh := made_manifold(mesh), materials)
    yield
    part = np.unique(components(len(mesh.vertices), *mesh.half_edges()), return_inverse=True)[1]
    if not part.any():
        return surface, LeftOut()
    order = np.argsort(part, kind="stable")
    firsts = np.searchsorted(part[order], np.arange(part.max() + 1))
    low, high = (extreme.reduceat(mesh.vertices[order], firsts) for extreme in (np.minimum, np.maximum))
    sizes, owners = (high - low).max(axis=1), part[mesh.triangles[:, 0]]
    specks = (sizes < _SPECK * sizes.max()) | (np.bincount(owners, length(area_vectors(mesh.corners))) == 0)
    closed = np.bincount(owners, (mesh.opposites() < 0).reshape(-1, 3).any(axis=1)) == 0
    yield
    hidden = _shut_in(surface, part, closed & ~specks, low, high) & ~specks
    kept = np.flatnonzero(~(specks | hidden))
    kept = kept[np.argsort(-sizes[kept], kind="stable")]
    left_out = LeftOut(int(specks.sum()), int(hidden.sum()), len(kept[most_parts:]))
    return surface.only(np.isin(owners, kept[:most_parts])), left_out

"""The weaver's examples: a light mesh is moved onto the sites of its dense surface, and woven step by step."""

import numpy as np
from scipy.spatial import KDTree

from ...engine.retopology.candidate_triangles import SHORTLIST, STITCH_FEATURES, Stitcher
from ...engine.retopology.fans import BORDER, fan_order
from ...engine.retopology.metrics import is_manifold
from ...engine.retopology.network import spread_points
from ...engine.retopology.partial_mesh import Fabric
from ...engine.retopology.shapes import Mesh, length
from ...engine.retopology.sites import Scout, Sites, picking_sites, surveying
from ...engine.retopology.surface import Surface
from ...engine.retopology.voxel_features import describe
from ...engine.steps import finish
from .proposer_task import Example

# The answer at a step whose vertex is not on the shortlist. It is woven, but not learned from.
UNOFFERED = -1
ORDERS = 2

# In voxels: a vertex moves this far to a site, and a site made for it displaces others this near.
_PULL, _ELBOW_ROOM = 2.5, 4.0
_MAX_STEPS = 400


def _on_sites(target: Mesh, surveyed: Sites, surface: Surface) -> tuple[Sites, np.ndarray]:
    """The sites, with more where the scout missed a vertex, and the triangles over them."""
    sites = finish(picking_sites(surveyed, surface))
    kept = np.arange(len(sites.points))
    wanted = KDTree(target.vertices).query(sites.points)[0] < _PULL + 1
    fallbacks = surveyed.only(KDTree(surveyed.points).query(target.vertices)[1])
    sites = Sites(*map(np.concatenate, zip(sites, fallbacks, strict=True)))
    wanted = np.concatenate([wanted, np.ones(len(target.vertices), bool)])
    for fallback in range(len(kept), len(sites.points)):
        distances = length(sites.points[kept] - sites.points[fallback])
        if distances.min() > _PULL:
            kept = np.append(kept[wanted[kept] | (distances > _ELBOW_ROOM)], fallback)
    sites = sites.only(kept[np.argsort(-sites.chances[kept], kind="stable")])
    triangles = KDTree(sites.points).query(target.vertices)[1][target.triangles]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    # Where a detail collapses, it leaves pairs of faces back to back.
    _, same, counts = np.unique(np.sort(triangles, axis=1), axis=0, return_inverse=True, return_counts=True)
    return sites, triangles[counts[same.ravel()] == 1]


def _replay(triangles: np.ndarray, sites: Sites, stitcher: Stitcher) -> Example:
    fabric, steps = Fabric(sites.points), []
    for gate, vertex, _ in fan_order(triangles):
        stitches, at_border = stitcher.at(gate, fabric), stitcher.on_border(gate)
        shortlist, features = np.full(SHORTLIST, -1, np.int16), np.zeros((SHORTLIST, STITCH_FEATURES), np.float16)
        if stitches:
            shortlist[: len(stitches.sites)], features[: len(stitches.sites)] = stitches.sites, stitches.features
        if vertex == BORDER:
            answer = SHORTLIST if at_border else UNOFFERED
        else:
            answer = shortlist.tolist().index(vertex) if vertex in shortlist else UNOFFERED
            fabric.add((*gate, vertex))
        steps.append((gate, stitcher.gate_features(gate, fabric), at_border, shortlist, features, answer))
        if len(steps) == _MAX_STEPS:
            break
    names = ("gates", "gate_features", "at_border", "shortlists", "stitch_features", "answers")
    return {name: np.array(column) for name, column in zip(names, zip(*steps, strict=True), strict=True)}


def weaver_example(scout: Scout, surface: Surface, target: Mesh, rng: np.random.Generator) -> Example | None:
    """The mesh is woven from several starts, which make the first axis of the steps."""
    voxels = describe(surface)
    sites, triangles = _on_sites(target, finish(surveying(voxels, scout)), surface)
    if len(triangles) < max(4, len(target.triangles) / 3) or not is_manifold(Mesh(sites.points, triangles)):
        return None
    stitcher = Stitcher(surface, voxels, sites)
    starts = (np.roll(rng.permutation(triangles), rng.integers(3), axis=1) for _ in range(ORDERS))
    weaves = [_replay(start, sites, stitcher) for start in starts]
    steps = min(len(weave["answers"]) for weave in weaves)
    cloud = spread_points(surface, rng)
    return (
        {name: np.stack([weave[name][:steps] for weave in weaves]) for name in weaves[0]}
        | sites._asdict()
        | {"cloud_points": cloud.points, "cloud_normals": cloud.normals}
    )

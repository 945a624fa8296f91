"""The weaver's examples: a light mesh is moved onto the proposals of its dense surface, and replayed step by step."""

import numpy as np
from scipy.spatial import KDTree

from ...engine.retopology.candidate_triangles import SHORTLIST, TRIANGLE_FEATURES, CandidateFinder
from ...engine.retopology.fans import BORDER, fan_order
from ...engine.retopology.metrics import is_manifold
from ...engine.retopology.network import spread_points
from ...engine.retopology.partial_mesh import PartialMesh
from ...engine.retopology.shapes import Mesh, length
from ...engine.retopology.surface import Surface
from ...engine.retopology.vertex_proposer import Proposals, VertexProposer, picking_proposals, proposing
from ...engine.retopology.voxel_features import describe
from ...engine.steps import finish
from .proposer_task import Example

# The answer at a step whose vertex is not on the shortlist. It is added, but not learned from.
UNOFFERED = -1
ORDERS = 2

# In voxels: a vertex moves this far to a proposal, and a proposal made for it displaces others this near.
_PULL, _CLEARANCE = 2.5, 4.0
_MAX_STEPS = 400


def _on_proposals(target: Mesh, proposed: Proposals, surface: Surface) -> tuple[Proposals, np.ndarray]:
    """The proposals, with more where the proposer missed a vertex, and the triangles over them."""
    proposals = finish(picking_proposals(proposed, surface))
    kept = np.arange(len(proposals.points))
    wanted = KDTree(target.vertices).query(proposals.points)[0] < _PULL + 1
    fallbacks = proposed.only(KDTree(proposed.points).query(target.vertices)[1])
    proposals = Proposals(*map(np.concatenate, zip(proposals, fallbacks, strict=True)))
    wanted = np.concatenate([wanted, np.ones(len(target.vertices), bool)])
    for fallback in range(len(kept), len(proposals.points)):
        distances = length(proposals.points[kept] - proposals.points[fallback])
        if distances.min() > _PULL:
            kept = np.append(kept[wanted[kept] | (distances > _CLEARANCE)], fallback)
    proposals = proposals.only(kept[np.argsort(-proposals.chances[kept], kind="stable")])
    triangles = KDTree(proposals.points).query(target.vertices)[1][target.triangles]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    # Where a detail collapses, it leaves pairs of faces back to back.
    _, same, counts = np.unique(np.sort(triangles, axis=1), axis=0, return_inverse=True, return_counts=True)
    return proposals, triangles[counts[same.ravel()] == 1]


def _replay(triangles: np.ndarray, proposals: Proposals, finder: CandidateFinder) -> Example:
    mesh, steps = PartialMesh(proposals.points), []
    for gate, vertex, _ in fan_order(triangles):
        candidates, at_border = finder.at(gate, mesh), finder.on_border(gate)
        shortlist, features = np.full(SHORTLIST, -1, np.int16), np.zeros((SHORTLIST, TRIANGLE_FEATURES), np.float16)
        if candidates:
            shortlist[: len(candidates.tips)], features[: len(candidates.tips)] = candidates.tips, candidates.features
        if vertex == BORDER:
            answer = SHORTLIST if at_border else UNOFFERED
        else:
            answer = shortlist.tolist().index(vertex) if vertex in shortlist else UNOFFERED
            mesh.add((*gate, vertex))
        steps.append((gate, finder.gate_features(gate, mesh), at_border, shortlist, features, answer))
        if len(steps) == _MAX_STEPS:
            break
    names = ("gates", "gate_features", "at_border", "shortlists", "stitch_features", "answers")
    return {name: np.array(column) for name, column in zip(names, zip(*steps, strict=True), strict=True)}


def weaver_example(
    proposer: VertexProposer, surface: Surface, target: Mesh, rng: np.random.Generator
) -> Example | None:
    """The mesh is replayed from several starts, which make the first axis of the steps."""
    voxels = describe(surface)
    proposals, triangles = _on_proposals(target, finish(proposing(voxels, proposer)), surface)
    if len(triangles) < max(4, len(target.triangles) / 3) or not is_manifold(Mesh(proposals.points, triangles)):
        return None
    finder = CandidateFinder(surface, voxels, proposals)
    starts = (np.roll(rng.permutation(triangles), rng.integers(3), axis=1) for _ in range(ORDERS))
    replays = [_replay(start, proposals, finder) for start in starts]
    steps = min(len(replay["answers"]) for replay in replays)
    cloud = spread_points(surface, rng)
    return (
        {name: np.stack([replay[name][:steps] for replay in replays]) for name in replays[0]}
        | proposals._asdict()
        | {"cloud_points": cloud.points, "cloud_normals": cloud.normals}
    )

"""The proposer's examples and its loss."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from scipy.spatial import KDTree
from torch.nn import functional

from ...engine.retopology.shapes import Mesh
from ...engine.retopology.surface import Surface
from ...engine.retopology.vertex_proposer import VertexProposer
from ...engine.retopology.voxel_features import describe
from ..tasks import Task

Example = dict[str, np.ndarray]

# In voxels: how far a voxel is asked to point to a vertex.
_SIGHT = 3.0
_VOXELS_PER_EXAMPLE = 1500


def proposer_example(surface: Surface, target: Mesh, rng: np.random.Generator) -> Example:
    """Some of the voxels. The rare kinds are drawn more often, and weigh less."""
    voxels = describe(surface)
    distances, nearest = KDTree(target.vertices).query(voxels.points)
    closest = np.full(len(target.vertices), np.inf)
    np.minimum.at(closest, nearest, distances)
    appeal = 1 + 6 * voxels.features[:, 0] + 40 * (distances < _SIGHT)
    odds = np.minimum(1, appeal / appeal.sum() * _VOXELS_PER_EXAMPLE)
    columns = {
        "features": voxels.features,
        "shifts": voxels.shifts,
        "ways": target.vertices[nearest] - voxels.points,
        "hits": distances < np.minimum(closest[nearest] + 1, _SIGHT),
        "weights": 1 / odds,
    }
    drawn = rng.random(len(odds)) < odds
    return {name: column[drawn].astype(np.float16) for name, column in columns.items()}


def proposer_task(splits: Mapping[str, Sequence[Example]], batch: int = 2048) -> Task:
    tables = [
        {name: np.concatenate([example[name] for example in splits[split]]) for name in splits[split][0]}
        for split in ("training", "validation")
    ]

    def loss(proposer: VertexProposer, rng: np.random.Generator, validation: bool) -> torch.Tensor:
        table = tables[validation]
        rows = rng.integers(len(table["hits"]), size=batch)
        features, shifts, *rest = (column[rows].astype(np.float32) for column in table.values())
        ways, hits, weights = map(proposer.backend.tensor, rest)
        logits, guesses = proposer.propose(features, shifts)
        detection = functional.binary_cross_entropy_with_logits(logits, hits, weights)
        # Concave, so that vertices which nothing gives away do not blur those that can be found.
        misses = (0.3 + (guesses - ways).norm(dim=1)).log() - np.log(0.3)
        return detection + (misses * (ways.norm(dim=1) < _SIGHT) * (0.3 + hits)).mean()

    return loss

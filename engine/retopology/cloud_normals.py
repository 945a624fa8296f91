"""Normals for points that have none: a plane fitted round each voxel, then turned to agree along a spanning tree."""

import numpy as np

from ..graph import components
from .cleaning import two_colouring
from .shapes import dot, sums, unit

NEIGHBOURS = np.indices((3, 3, 3)).reshape(3, -1).T - 1

_STRIDES, _MIDDLE = np.array([1 << 40, 1 << 20, 1]), 1 << 19


def voxel_keys(points: np.ndarray) -> np.ndarray:
    """For points in voxels, about the origin."""
    return (np.floor(points).clip(8 - _MIDDLE, _MIDDLE - 8).astype(np.int64) + _MIDDLE) @ _STRIDES


def neighbours_of(keys: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """(voxels, steps): where each step leads among the sorted keys, or -1."""
    wanted = keys + (steps @ _STRIDES)[:, None]
    found = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    return np.where(keys[found] == wanted, found, -1).T


def _spanning_tree(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Borůvka's, for edges that come best first."""
    labels, edges, tree = np.arange(count), np.arange(len(first)), [np.zeros(0, int)]
    while len(edges := edges[labels[first[edges]] != labels[second[edges]]]):
        best = np.full(count, len(first))
        for end in (first, second):
            np.minimum.at(best, labels[end[edges]], edges)
        tree.append(joining := np.unique(best[best < len(first)]))
        labels = components(count, labels[first[joining]], labels[second[joining]])[labels]
    return np.concatenate(tree)


def estimate_normals(points: np.ndarray) -> np.ndarray:
    """For points in voxels. They face outward where there is an inside."""
    keys, voxel = np.unique(voxel_keys(points), return_inverse=True)
    near = neighbours_of(keys, NEIGHBOURS)
    products = [np.bincount(voxel, points[:, a] * points[:, b]) for a in range(3) for b in range(3)]
    own = np.column_stack([np.bincount(voxel), sums(voxel, points, len(keys)), *products])
    padded = np.vstack([own, np.zeros(13)])  # the last row answers for an empty voxel
    shares = (padded[column] * 0.5 ** dot(step, step) for column, step in zip(near.T, NEIGHBOURS, strict=True))
    moments = sum(shares, np.zeros_like(own))
    means, centres = moments[:, 1:] / moments[:, :1], own[:, 1:4] / own[:, :1]
    spreads, axes = np.linalg.eigh(means[:, 3:].reshape(-1, 3, 3) - means[:, :3, None] * means[:, None, :3])
    normals, doubts = axes[..., 0], spreads[:, 0] / (spreads[:, 1] + 1e-9)

    first, column = np.nonzero(near > np.arange(len(keys))[:, None])
    second = near[first, column]
    # Across a crease or round a thin edge, a normal is the mirror image of its neighbour's.
    along = unit(centres[second] - centres[first])
    agreements = dot(normals[first], normals[second]) - dot(normals[first], along) * dot(normals[second], along)
    order = np.argsort(doubts[first] + doubts[second] - np.abs(agreements), kind="stable")
    tree = order[_spanning_tree(len(keys), first[order], second[order])]
    part, turned = two_colouring(len(keys), first[tree], second[tree], agreements[tree] < 0)
    normals = normals * (1 - 2 * turned)[:, None]
    middles = sums(part, centres, len(keys))[part] / np.bincount(part)[part, None]
    # An open sheet, such as a scan of the ground, faces up.
    volumes = np.bincount(part, dot(normals, centres - middles) + normals[:, 2])
    return (normals * np.where(volumes[part] < 0, -1, 1)[:, None])[voxel]

"""Graph searches over edge arrays. Blender has no SciPy."""

from collections import deque

import numpy as np


def components(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Label each node with the lowest node that it is connected to."""
    labels = np.arange(count)
    while True:
        first, second = labels[first], labels[second]
        apart = first != second
        if not apart.any():
            return labels
        first, second = first[apart], second[apart]
        np.minimum.at(labels, np.maximum(first, second), np.minimum(first, second))
        while not np.array_equal(jumped := labels[labels], labels):
            labels = jumped


def regions(mask: np.ndarray, walls: np.ndarray | None = None) -> np.ndarray:
    """Label the areas of a grid that join along its first two axes; -1 outside the mask.

    `walls[0]` and `walls[1]` part a cell from the next one along each axis.
    """
    nodes = np.arange(mask.size).reshape(mask.shape)
    along_x, along_y = mask[:-1] & mask[1:], mask[:, :-1] & mask[:, 1:]
    if walls is not None:
        along_x, along_y = along_x & ~walls[0, :-1], along_y & ~walls[1, :, :-1]
    first = np.concatenate([nodes[:-1][along_x], nodes[:, :-1][along_y]])
    second = np.concatenate([nodes[1:][along_x], nodes[:, 1:][along_y]])
    return np.where(mask, components(mask.size, first, second).reshape(mask.shape), -1)


def traverse(roots: np.ndarray, sources: np.ndarray, targets: np.ndarray, breadth_first: bool = False) -> np.ndarray:
    """Visit every node, depth first by default, starting from each of `roots` in turn. Earlier edges go first."""
    by_source = np.argsort(sources, kind="stable")
    starts = np.searchsorted(sources[by_source], np.arange(len(roots) + 1)).tolist()
    neighbours = targets[by_source].tolist()
    visited: dict[int, None] = {}
    waiting: deque[int] = deque()
    take, step = (waiting.popleft, 1) if breadth_first else (waiting.pop, -1)
    for root in roots.tolist():
        if root not in visited:
            waiting.append(root)
        while waiting:
            if (node := take()) not in visited:
                visited[node] = None
                waiting += neighbours[starts[node] : starts[node + 1]][::step]
    return np.fromiter(visited, int, len(visited))

"""Faces of one mesh that overlap in one plane would flicker. The smaller of each two is moved out by a hair."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

import numpy as np

from ..engine.retopology.shapes import cross
from .builders.mesh import Mesh

_HAIR = 0.00037  # metres; no multiple of it is one of the builders' own offsets
_PLANE = np.array([200, 200, 200, 5000])  # steps to a unit of a normal, and to a metre along it
_SLIVER = 0.001


def _pairs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the indices that have equal keys, the lesser first."""
    order = np.argsort(keys, kind="stable")
    ranks = np.arange(len(keys))
    later = np.searchsorted(keys[order], keys[order], side="right") - ranks - 1
    firsts = ranks.repeat(later)
    return order[firsts], order[firsts + 1 + np.arange(len(firsts)) - (later.cumsum() - later).repeat(later)]


def parted(mesh: Mesh) -> Mesh:
    if not len(mesh.corners):
        return mesh
    sizes, points = mesh.face_sizes, mesh.vertices[mesh.corners]
    starts, following = sizes.cumsum() - sizes, np.arange(1, len(points) + 1)
    following[starts + sizes - 1] = starts
    normals = np.add.reduceat(cross(points, points[following]), starts)
    areas = np.linalg.norm(normals, axis=1).clip(min=1e-12)
    normals /= areas[:, None]
    planes = np.column_stack([normals, (normals * points[starts]).sum(axis=1)])
    one, other = _pairs(np.floor(planes * _PLANE + 0.37) @ [1, 2**9, 2**18, 2**27])
    low, high = np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)
    shared = np.minimum(high[one], high[other]) - np.maximum(low[one], low[other])
    # Their boxes overlap along the two axes that the plane spreads over most.
    overlap = ((shared > _SLIVER) | (abs(normals[one]) > 0.577)).all(axis=1) & (shared > -_SLIVER).all(axis=1)
    if not overlap.any():
        return mesh
    beneath = defaultdict(list)
    for pair in zip(one[overlap].tolist(), other[overlap].tolist(), strict=True):
        smaller, larger = sorted(pair, key=areas.__getitem__)
        beneath[smaller].append(larger)
    layers = np.zeros(len(sizes), int)
    for face in sorted(beneath, key=lambda face: (-areas[face], -face)):
        taken = layers[beneath[face]].tolist()
        layers[face] = next(layer for layer in count() if layer not in taken)
    vertices = mesh.vertices.copy()
    np.add.at(vertices, mesh.corners, (normals * _HAIR * layers[:, None]).repeat(sizes, axis=0))
    return replace(mesh, vertices=vertices)

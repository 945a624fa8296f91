"""Faces that overlap in one plane would flicker, so they are moved apart by a hair."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

import numpy as np

from ..engine.catalogue import Tag
from ..engine.retopology.shapes import cross
from .builders.mesh import Mesh, MeshBuilder

_HAIR = 0.00037  # metres; no multiple of it is one of the builders' own offsets
_PLANE = np.array([200, 200, 200, 5000])  # steps to a unit of a normal, and to a metre along it
_SLIVER = 0.001
_OFFSET = 0.00056  # along each axis
# These make most of a building's meshes, and are written so as to share no plane.
_PLAIN = ("walls.", "partitions.", "fixtures.", "furniture.", "traces.")


def _pairs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the indices that have equal keys, the lesser first."""
    order = np.argsort(keys, kind="stable")
    ranks = np.arange(len(keys))
    later = np.searchsorted(keys[order], keys[order], side="right") - ranks - 1
    firsts = ranks.repeat(later)
    return order[firsts], order[firsts + 1 + np.arange(len(firsts)) - (later.cumsum() - later).repeat(later)]


def _among_themselves(mesh: Mesh, joints: np.ndarray) -> np.ndarray:
    """Its vertices. The smaller of two faces moves out; or in, where it meets the next piece at one of the `joints`."""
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
        return mesh.vertices
    beneath = defaultdict(list)
    for pair in zip(one[overlap].tolist(), other[overlap].tolist(), strict=True):
        smaller, larger = sorted(pair, key=areas.__getitem__)
        beneath[smaller].append(larger)
    layers = np.zeros(len(sizes), int)
    for face in sorted(beneath, key=lambda face: (-areas[face], -face)):
        taken = layers[beneath[face]].tolist()
        layers[face] = next(layer for layer in count() if layer not in taken)
    is_joint = ((abs(normals[:, :2]) > 0.99) & (abs(abs(low[:, :2]) - joints) < 0.005)).any(axis=1)
    layers, vertices = np.where(is_joint, -layers, layers), mesh.vertices.copy()
    np.add.at(vertices, mesh.corners, (normals * _HAIR * layers[:, None]).repeat(sizes, axis=0))
    return vertices


def parted(mesh: Mesh, builder: MeshBuilder) -> Mesh:
    entry, style = builder.spec.entry, builder.spec.style
    is_mitred = entry.builder.startswith("partitions.") and "mitred" in style.behind + style.ahead
    if not len(mesh.corners) or (entry.builder.startswith(_PLAIN) and not is_mitred):
        return mesh
    # The leaves of a pair meet in the middle.
    joints = np.where(builder.box_size[:2] > 0, builder.box_size[:2] / 2 * (not builder.hinge), np.inf)
    vertices = _among_themselves(mesh, joints)
    if Tag.HIP in entry.tags:  # its eaves may run on over those of the next roof
        vertices = vertices * (1.0003, 1.0003, 1) + (0, 0, 2 * _HAIR)
    elif not entry.fills and not builder.hinge:  # it is fixed on, and may be flush with any trim
        vertices = vertices + _OFFSET
    return replace(mesh, vertices=vertices)

"""Vertex proposals: the few hundred occupied voxels that may become vertices, and the network that finds them."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from ..networks.backend import Tensor
from ..networks.transformer import Architecture, Shapes, Transformer
from .grid import SIDE, levels
from .shapes import dot, unit
from .surface import Surface
from .voxel_features import FEATURES, SHIFTS, Voxels

MAX_PROPOSALS = 1500

# In voxels.
_CLOSEST, _FURTHEST, _THIN_WALL = 1.0, 20.0, 1.9
_BULGE, _FILL_SPACING = 0.7, 8.0
_LIKELIEST, _OTHERS = 5000, 3000
_VOXELS_IN_A_STEP = 4096


class VertexProposer(Transformer):
    """For each voxel by itself: is a vertex close by, and where exactly? So it has feed-forward layers alone."""

    @classmethod
    def weight_shapes(cls, architecture: Architecture) -> Shapes:
        width, hidden = architecture.width, architecture.feed_forward
        layer = {"w1": (hidden, width), "w2": (width, hidden)}
        layers = {f"layers.{n}.{name}": shape for n in range(architecture.layers) for name, shape in layer.items()}
        return layers | {"input": (width, FEATURES), "offset": (width,), "output": (1 + SHIFTS, width)}

    def propose(self, features: np.ndarray, shifts: np.ndarray) -> tuple[Tensor, Tensor]:
        """A logit, and the way to the vertex: a blend of the corners that each scale sees."""
        ops, weights = self.backend, self.weights
        x = ops.linear(ops.tensor(features - 0.5), weights["input"]) + weights["offset"] - 1
        for n in range(self.architecture.layers):
            x = x + ops.linear(ops.relu(ops.linear(x, weights[f"layers.{n}.w1"])), weights[f"layers.{n}.w2"])
        outputs = ops.linear(x, weights["output"])
        return outputs[:, 0] * 2 - 3, (outputs[:, None, 1:] @ ops.tensor(shifts))[:, 0] / 4


class Proposals(NamedTuple):
    points: np.ndarray
    normals: np.ndarray
    features: np.ndarray
    chances: np.ndarray  # of being a vertex
    on_border: np.ndarray

    def only(self, chosen: np.ndarray) -> "Proposals":
        return Proposals(*(column[chosen] for column in self))


def proposing(voxels: Voxels, proposer: VertexProposer) -> Generator[None, None, Proposals]:
    """Every occupied voxel as a proposal."""
    outputs = []
    for first in range(0, len(voxels.points), _VOXELS_IN_A_STEP):
        some = slice(first, first + _VOXELS_IN_A_STEP)
        outputs.append(map(proposer.backend.numpy, proposer.propose(voxels.features[some], voxels.shifts[some])))
        yield
    logits, shifts = map(np.concatenate, zip(*outputs, strict=True))
    chances = 0.5 + 0.5 * np.tanh(logits / 2)
    points = (voxels.points + shifts).clip(0.01, SIDE - 0.01)
    return Proposals(points, voxels.normals, voxels.features, chances, voxels.on_border)


def _spaced(points: np.ndarray, clearances: np.ndarray) -> np.ndarray:
    """In order, those that are clear of the ones already kept."""
    pool, kept = np.arange(len(points)), list[int]()
    while len(pool) and len(kept) < MAX_PROPOSALS:
        kept.append(pool[0])
        offsets = points - points[0]
        clear = np.flatnonzero(dot(offsets, offsets) > clearances**2)
        pool, points, clearances = pool[clear], points.take(clear, axis=0), clearances[clear]
    return np.array(kept, int)


def _on_both_sides(proposals: Proposals, surface: Surface, axis: int) -> Proposals:
    """A proposal in a wall too thin for the proposer to tell its sides apart becomes two, one for each."""
    front, back = (surface.near(proposals.points, way) for way in (axis, axis + 3))
    thickness = -front.heights - back.heights
    in_wall = (np.maximum(front.gaps, back.gaps) < _THIN_WALL) & (dot(front.normals, back.normals) < -0.8)
    in_wall &= (thickness > -0.2) & (thickness < _THIN_WALL)
    across = unit(front.normals - back.normals)
    middles = proposals.points + across * (back.heights - front.heights)[:, None] / 2
    halves = across * np.maximum(thickness, _CLOSEST + 0.05)[:, None] / 2
    pairs = np.stack([np.where(in_wall[:, None], middles + halves, proposals.points), middles - halves], axis=1)
    rows, side = np.nonzero(np.column_stack([np.ones_like(in_wall), in_wall]))
    return proposals.only(rows)._replace(points=pairs[rows, side].clip(0.01, SIDE - 0.01))


def picking_proposals(proposed: Proposals, surface: Surface) -> Generator[None, None, Proposals]:
    """The likeliest first, and one to a voxel. The less likely a proposal, the further it must be from the others."""
    order = np.argsort(-proposed.chances, kind="stable")
    others = order[_LIKELIEST:]
    proposals = proposed.only(np.concatenate([order[:_LIKELIEST], others[:: len(others) // _OTHERS + 1]]))
    proposals = proposals.only(_spaced(proposals.points, np.sqrt(1.3 / (proposals.chances + 1e-9)).clip(max=_FURTHEST)))
    for axis in range(3):
        yield
        proposals = _on_both_sides(proposals, surface, axis)
        proposals = proposals.only(_spaced(proposals.points, np.full(len(proposals.points), _CLOSEST)))
    return proposals.only(np.sort(np.unique(levels(proposals.points), axis=0, return_index=True)[1]))


def with_curves_filled(proposals: Proposals, proposed: Proposals) -> Proposals:
    """More proposals wherever the surface bulges past those nearby: the proposer sees no corners on a tube."""
    pool = proposed.only(np.arange(0, len(proposed.points), len(proposed.points) // _OTHERS + 1))
    squares = (
        dot(pool.points, pool.points)[:, None]
        + dot(proposals.points, proposals.points)
        - 2 * pool.points @ proposals.points.T
    )
    heights = pool.normals @ proposals.points.T - dot(pool.normals, pool.points)[:, None]
    bulges = np.where(squares < _FURTHEST**2, np.abs(heights), _FURTHEST).min(axis=1)
    order = np.argsort(-bulges, kind="stable")
    pool = pool.only(order[((bulges > _BULGE) & (squares.min(axis=1) > 9))[order]])
    added = pool.only(_spaced(pool.points, np.full(len(pool.points), _FILL_SPACING)))
    return Proposals(*map(np.concatenate, zip(proposals, added, strict=True)))

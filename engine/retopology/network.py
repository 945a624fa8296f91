"""The weaver: a point encoder and a sparse-voxel encoder, a causal decoder, and a head for each level of a vertex."""

from typing import NamedTuple

import numpy as np

from ..networks.backend import Backend, Tensor
from ..networks.transformer import Shapes, Transformer
from .candidate_triangles import GATE_FEATURES, TRIANGLE_FEATURES
from .grid import SIDE, subvolume_of
from .shapes import Cloud, dot
from .voxel_features import FEATURES

CLOUD_POINTS = 256
HIDDEN = -1e4  # added to a logit, or to a feature before pooling, to take it out of play

_VOXEL_WIDTH = _TRIANGLE_WIDTH = 64
_VOXELS_SEEN = 8  # in one subvolume
_OCTAVES = np.pi / SIDE * 2.0 ** np.arange(5, dtype=np.float32)
_PLACE = 6 * len(_OCTAVES)


def _place(points: np.ndarray) -> np.ndarray:
    angles = (points[..., None] * _OCTAVES).reshape(*points.shape[:-1], -1).astype(np.float32)
    return np.concatenate([np.sin(angles), np.cos(angles)], axis=-1)


class Proposals(NamedTuple):
    """The places where a vertex may go, on their grid."""

    points: np.ndarray
    normals: np.ndarray
    features: np.ndarray


def spread_points(cloud: Cloud, rng: np.random.Generator) -> Cloud:
    """The point encoder's input, in farthest-point order, so that any first few cover the shape."""
    drawn = rng.integers(len(cloud.points), size=CLOUD_POINTS)
    points, nearest, order = cloud.points[drawn], np.full(CLOUD_POINTS, np.inf), [0]
    while len(order) < CLOUD_POINTS:
        offsets = points - points[order[-1]]
        nearest = np.minimum(nearest, dot(offsets, offsets))
        order.append(int(nearest.argmax()))
    return Cloud(points[order], cloud.normals[drawn[order]])


class Layout(NamedTuple):
    """How the proposals of a batch of shapes, in one list, fall into subvolumes. -1 pads a row."""

    parents: np.ndarray  # each proposal's subvolume
    children: np.ndarray  # (subvolumes, seen)
    shapes: np.ndarray  # (batch, subvolumes)

    @classmethod
    def of(cls, points: np.ndarray, shape_numbers: np.ndarray) -> "Layout":
        keys, parents = np.unique(shape_numbers.astype(np.int64) * SIDE**3 + subvolume_of(points), return_inverse=True)
        return cls(parents, _rows(parents)[:, :_VOXELS_SEEN], _rows(keys // SIDE**3))


def _rows(labels: np.ndarray) -> np.ndarray:
    counts = np.bincount(labels)
    rows = np.full((len(counts), counts.max()), -1)
    rows[np.arange(counts.max()) < counts[:, None]] = np.argsort(labels, kind="stable")
    return rows


class Encoding(NamedTuple):
    """What the sparse-voxel encoder makes of the proposals."""

    layout: Layout
    voxels: Tensor
    subvolumes: Tensor
    subvolumes_by_shape: Tensor

    def of_shapes(self, chosen: np.ndarray, ops: Backend) -> "Encoding":
        layout = self.layout._replace(shapes=self.layout.shapes[chosen])
        return self._replace(layout=layout, subvolumes_by_shape=self.subvolumes_by_shape[ops.tensor(chosen)])


class Weaver(Transformer):
    bidirectional_prefix = True
    # The ablation turns these off.
    voxel_features = cross_attention = triangle_geometry = True

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        voxel, triangle = _VOXEL_WIDTH, _TRIANGLE_WIDTH
        # These names are stored in model files. A "stitch" is a candidate triangle.
        return {
            "point_input": (width, _PLACE + 3),
            "layers.points.query": (width, width),
            "layers.points.value": (width, width),
            "place_input": (voxel, _PLACE),
            "voxel_input": (voxel, FEATURES + 4),
            "layers.voxels.own": (voxel, voxel),
            "layers.voxels.up": (voxel, voxel),
            "subvolume_input": (voxel, voxel),
            "vertex_input": (width, 2 * voxel),
            "gate_input": (width, GATE_FEATURES),
            "stitch_input": (triangle, TRIANGLE_FEATURES),
            "layers.stitches.voxel": (triangle, voxel),
            "layers.stitches.state": (triangle, width),
            "layers.stitches.own": (triangle, triangle),
            "layers.stitches.rivals": (triangle, triangle),
            "layers.stitches.last": (triangle, triangle),
            "stitch_output": (1, triangle),
            "layers.subvolume.query": (voxel, width),
            "layers.subvolume.output": (voxel, voxel),
            "layers.voxel.query": (voxel, width),
            "layers.voxel.output": (voxel, voxel),
        }

    def _map(self, name: str, x: Tensor) -> Tensor:
        return self.backend.linear(x, self.weights[name])

    def prefix(self, cloud: Cloud) -> Tensor:
        """As in 3DShape2VecSet, a few well-spread points gather from all of them. (batch, points, 3) goes in."""
        ops = self.backend
        points = self._map("point_input", ops.tensor(np.concatenate([_place(cloud.points), cloud.normals], axis=-1)))
        latents = points[:, : self.architecture.prefix]
        gathered = ops.attend(self._map("layers.points.query", latents), points, ops.silu(points), None)
        return latents + self._map("layers.points.value", gathered)

    def encode(self, proposals: Proposals, layout: Layout) -> Encoding:
        """Voxels pool into their subvolume, which then informs each of them."""
        ops = self.backend
        voxels = self._map("place_input", ops.tensor(_place(proposals.points) / 2))
        if self.voxel_features:
            # The last column was a proposed vertex's chance in 0.1. Every vertex is now certain to be used.
            described = np.column_stack([proposals.features - 0.5, proposals.normals, np.ones(len(voxels), np.float32)])
            voxels = voxels + self._map("voxel_input", ops.tensor(described))
        voxels = voxels + self._map("layers.voxels.own", ops.silu(voxels))
        children = np.where(layout.children < 0, layout.children[:, :1], layout.children)
        subvolumes = self._map("layers.voxels.up", ops.largest(ops.embed(voxels, children), 1))
        if self.voxel_features:
            voxels = voxels + ops.embed(self._map("subvolume_input", ops.silu(subvolumes)), layout.parents)
        return Encoding(layout, voxels, subvolumes, ops.embed(subvolumes, layout.shapes.clip(0)))

    def tokens(self, encoding: Encoding, gates: np.ndarray, gate_features: np.ndarray) -> Tensor:
        """A step reads the voxel features of the fan's centre and of its last ring vertex."""
        ops = self.backend
        ends = ops.embed(encoding.voxels, gates).reshape(*gates.shape[:-1], -1)
        return self._map("vertex_input", ends) + self._map("gate_input", ops.tensor(gate_features))

    def triangle_scores(
        self, states: Tensor, encoding: Encoding, proposals: np.ndarray, features: np.ndarray
    ) -> Tensor:
        """(batch, steps, shortlist): each triangle by its geometry, against its rivals. -1 pads a shortlist."""
        ops = self.backend
        x = self._map("layers.stitches.voxel", ops.embed(encoding.voxels, proposals.clip(0))) / 4
        x = x + self._map("layers.stitches.state", states)[:, :, None] / 2
        if self.triangle_geometry:
            x = x + self._map("stitch_input", ops.tensor(2 * features - 1))
        x = self._map("layers.stitches.own", ops.silu(x))
        rivals = ops.largest(x + self._hiding(proposals < 0)[..., None] * ops.tensor(proposals[..., :1, None] >= 0), 2)
        x = ops.silu(x - self._map("layers.stitches.rivals", rivals)[:, :, None] / 2)
        return 3 * self._map("stitch_output", x + ops.silu(self._map("layers.stitches.last", x)))[..., 0]

    def _hiding(self, hidden: np.ndarray) -> Tensor:
        return self.backend.tensor(hidden * np.float32(HIDDEN))

    def _query(self, level: str, states: Tensor, within: Tensor, present: np.ndarray) -> Tensor:
        """A level's head, which attends to what its parent cell holds."""
        query = self._map(f"layers.{level}.query", states)
        if self.cross_attention:
            query = query + self.backend.attend(query, within, within, self.backend.tensor(present[:, None]))
        return self._map(f"layers.{level}.output", query) / _VOXEL_WIDTH**0.5

    def subvolume_scores(self, states: Tensor, encoding: Encoding, proposals: np.ndarray) -> Tensor:
        """For the subvolume of each shortlisted proposal."""
        ops, layout = self.backend, encoding.layout
        query = self._query("subvolume", states, encoding.subvolumes_by_shape, layout.shapes >= 0)
        return (ops.embed(encoding.subvolumes, layout.parents[proposals]) @ query[..., None])[..., 0]

    def subvolume_logits(self, scores: Tensor, triangle_scores: Tensor, siblings: np.ndarray) -> Tensor:
        """Level 0: a subvolume gains its best triangle's score. `siblings` pairs the legal proposals that share one."""
        return scores + self.backend.largest(triangle_scores[..., None, :] + self._hiding(~siblings), -1)

    def voxel_logits(
        self, states: Tensor, encoding: Encoding, parents: np.ndarray, proposals: np.ndarray, triangle_scores: Tensor
    ) -> Tensor:
        """Level 1, for (steps, width) states, each with its chosen subvolume."""
        ops, children = self.backend, encoding.layout.children[parents]
        query = self._query("voxel", states[:, None], ops.embed(encoding.voxels, children.clip(0)), children >= 0)
        return triangle_scores + (query @ ops.embed(encoding.voxels, proposals.clip(0)).swapaxes(1, 2))[:, 0]


def sibling_pairs(parents: np.ndarray, legal: np.ndarray) -> np.ndarray:
    return (parents[..., None] == parents[..., None, :]) & legal[..., None] & legal[..., None, :]


def subvolume_choices(siblings: np.ndarray) -> np.ndarray:
    """Level 0's mask. A subvolume is offered once, as its first legal proposal; empty ones never are."""
    return siblings.any(axis=-1) & (siblings.argmax(axis=-1) == np.arange(siblings.shape[-1]))

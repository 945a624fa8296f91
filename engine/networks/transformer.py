"""A Llama-style transformer over any back end. Weight names follow the official AssetFormer checkpoint."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .backend import Backend, Tensor

Shapes = dict[str, tuple[int, ...]]

_NORM_EPSILON = 1e-5
_ROTARY_BASE = 10_000


@dataclass(frozen=True)
class Architecture:
    width: int
    layers: int
    heads: int
    feed_forward: int
    window: int  # a position sees those fewer than this many steps away
    causal: bool = True

    def weight_shapes(self) -> Shapes:
        width, hidden = self.width, self.feed_forward
        layer: Shapes = {
            "attention_norm": (width,),
            "attention.wqkv": (3 * width, width),
            "attention.wo": (width, width),
            "ffn_norm": (width,),
            "feed_forward.w1": (hidden, width),
            "feed_forward.w3": (hidden, width),
            "feed_forward.w2": (width, hidden),
        }
        return {f"layers.{n}.{name}": shape for n in range(self.layers) for name, shape in layer.items()} | {
            "norm": (width,)
        }


class Cache:
    """Keys and values, allocated once. When it fills, the last window slides to the front."""

    def __init__(self, architecture: Architecture, backend: Backend, batch: int) -> None:
        self.window = architecture.window
        shape = (
            architecture.layers,
            2,
            batch,
            architecture.heads,
            3 * self.window,
            architecture.width // architecture.heads,
        )
        self.entries = backend.tensor(np.zeros(shape, np.float32))
        self.position = self.filled = 0

    def advance(self, steps: int) -> slice:
        """Make room for up to a window of new positions, and return the rows that they can see."""
        if steps > self.window:
            raise ValueError(f"At most {self.window} positions fit in one step")
        if self.filled + steps > 3 * self.window:
            self.entries[..., : self.window, :] = self.entries[..., self.filled - self.window : self.filled, :]
            self.filled = self.window
        first = max(0, self.filled + 1 - self.window)
        self.position += steps
        self.filled += steps
        return slice(first, self.filled)


def _rms_norm(x: Tensor, gain: Tensor) -> Tensor:
    return x * ((x * x).sum(-1)[..., None] / x.shape[-1] + _NORM_EPSILON) ** -0.5 * gain


class Transformer:
    """Subclasses add the input layers and the head, and list their weights in `own_shapes`."""

    def __init__(self, architecture: Architecture, weights: Mapping[str, Tensor], backend: Backend) -> None:
        self.architecture, self.weights, self.backend = architecture, weights, backend
        pairs = architecture.width // architecture.heads // 2
        self._frequencies = 1j * _ROTARY_BASE ** (-np.arange(pairs) / pairs)

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {}

    @classmethod
    def weight_shapes(cls, architecture: Architecture) -> Shapes:
        return architecture.weight_shapes() | cls.own_shapes(architecture.width)

    def _visible(self, steps: int, seen: int) -> Tensor | None:
        if steps == 1:
            return None
        behind = np.arange(seen - steps, seen)[:, None] - np.arange(seen)
        return self.backend.tensor(
            (np.abs(behind) < self.architecture.window) & ((behind >= 0) | (not self.architecture.causal))
        )

    def hidden(self, x: Tensor, cache: Cache | None = None) -> Tensor:
        """(batch, steps, width) to the same."""
        ops, weights, heads = self.backend, self.weights, self.architecture.heads
        batch, steps, width = x.shape
        start = cache.position if cache else 0
        rows = cache.advance(steps) if cache else slice(0, steps)
        phases = ops.tensor(
            np.exp(np.arange(start, start + steps)[:, None, None] * self._frequencies).astype(np.complex64)
        )
        visible = self._visible(steps, rows.stop - rows.start)

        for n in range(self.architecture.layers):
            layer = f"layers.{n}."
            qkv = ops.linear(_rms_norm(x, weights[layer + "attention_norm"]), weights[layer + "attention.wqkv"])
            qkv = qkv.reshape(batch, steps, 3 * heads, -1)
            turned = ops.rotate(qkv[:, :, : 2 * heads], phases).swapaxes(1, 2)  # (batch, 2 * heads, steps, head)
            queries, keys, values = turned[:, :heads], turned[:, heads:], qkv[:, :, 2 * heads :].swapaxes(1, 2)
            if cache:
                past = cache.entries[n, ..., rows, :]
                past[0, :, :, -steps:], past[1, :, :, -steps:] = keys, values
                keys, values = past[0], past[1]
            attended = ops.attend(queries, keys, values, visible).swapaxes(1, 2).reshape(batch, steps, width)
            x = x + ops.linear(attended, weights[layer + "attention.wo"])

            normed = _rms_norm(x, weights[layer + "ffn_norm"])
            gate = ops.silu(ops.linear(normed, weights[layer + "feed_forward.w1"]))
            x = x + ops.linear(
                gate * ops.linear(normed, weights[layer + "feed_forward.w3"]), weights[layer + "feed_forward.w2"]
            )
        return _rms_norm(x, weights["norm"])

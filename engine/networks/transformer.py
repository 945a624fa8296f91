"""A Llama-style transformer over any back end. Weight names follow the official AssetFormer checkpoint."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from .backend import CACHE_BLOCK, FIXED_STEPS, Backend, Compiler, Tensor
from .vocabulary import Vocabulary

Shapes = dict[str, tuple[int, ...]]
# From (batch, heads, steps, head) queries, keys and values.
Attention = Callable[[Tensor, Tensor, Tensor], Tensor]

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
    prefix: int = 0  # leading positions that stay in view, and have no place in the rotary count
    text_width: int = 0  # of the features that the prefix is made from
    places: int = 0  # pieces that have an embedding of their place in the sequence, as RAR needs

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


def _whole_blocks(positions: int) -> int:
    return -(-positions // CACHE_BLOCK) * CACHE_BLOCK


class Cache:
    """Keys and values, allocated once. When it fills, the last window slides to just after the prefix."""

    def __init__(self, architecture: Architecture, backend: Backend, batch: int, length: int | None = None) -> None:
        """`length` bounds the positions after the prefix, where that is known, and saves memory."""
        self._window, self._prefix, self._backend = architecture.window, architecture.prefix, backend
        self._slides = length is None or length > 3 * self._window
        self._capacity = _whole_blocks(self._prefix + min(3 * self._window, length or 3 * self._window))
        shape = (
            architecture.layers,
            2,
            batch,
            architecture.heads,
            self._capacity,
            architecture.width // architecture.heads,
        )
        self.entries = backend.empty_cache(shape, self._slides)
        self.position = self.filled = 0
        # A step has a fixed shape only if no position ever leaves the window.
        self.fixed_step = backend.fixed_step() if length and length <= self._window else None

    def advance(self, steps: int) -> slice:
        """Make room for up to a window of new positions, and return the rows that they can see."""
        window, prefix = self._window, self._prefix
        if steps > window + max(prefix - self.position, 0):
            raise ValueError(f"At most {window} positions fit in one step")
        if self.filled + steps > self._capacity:
            self.entries[..., prefix : prefix + window, :] = self.entries[..., self.filled - window : self.filled, :]
            self.filled = prefix + window
        first = 0 if prefix else max(0, self.filled + 1 - window)
        self.position += steps
        self.filled += steps
        return slice(first, self.filled)

    def rewind(self, steps: int) -> None:
        """Forget the latest positions."""
        self.position -= steps
        self.filled -= steps

    def keep(self, rows: list[int]) -> None:
        """Go on with these rows of the batch, which may repeat."""
        used = _whole_blocks(self.filled)
        kept, shape = self.entries[..., :used, :][:, :, rows], self.entries.shape
        if len(rows) > shape[2]:
            self.entries = self._backend.empty_cache((*shape[:2], len(rows), *shape[3:]), self._slides)
        self.entries = self.entries[:, :, : len(rows)]
        self.entries[..., :used, :] = kept


def _layer(
    ops: Backend, weights: Mapping[str, Tensor], heads: int, x: Tensor, phases: Tensor, attend: Attention
) -> Tensor:
    batch, steps, width = x.shape
    qkv = ops.linear(ops.rms_norm(x, weights["attention_norm"], _NORM_EPSILON), weights["attention.wqkv"])
    qkv = qkv.reshape(batch, steps, 3 * heads, -1)
    turned = ops.rotate(qkv[:, :, : 2 * heads], phases).swapaxes(1, 2)  # (batch, 2 * heads, steps, head)
    attended = attend(turned[:, :heads], turned[:, heads:], qkv[:, :, 2 * heads :].swapaxes(1, 2))
    x = x + ops.linear(attended.swapaxes(1, 2).reshape(batch, steps, width), weights["attention.wo"])
    gate, up = ops.gates(ops.rms_norm(x, weights["ffn_norm"], _NORM_EPSILON), weights["gates"])
    return x + ops.linear(ops.silu(gate) * up, weights["feed_forward.w2"])


class Transformer:
    """Subclasses add the input layers and the head, and list their weights in `vocabularies` and `own_shapes`."""

    # The weights that have a named row, or column, of the network's width for each thing that it knows.
    vocabularies: Mapping[str, Vocabulary] = {}
    bidirectional_prefix = False
    # What the rotary embedding multiplies the prefix's queries and keys by.
    prefix_phase = 1

    def __init__(
        self,
        architecture: Architecture,
        weights: Mapping[str, Tensor],
        backend: Backend,
        unknown: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        """`unknown` has, for each weight, the names that it was never trained on."""
        self.architecture, self.weights, self.backend, self.unknown = architecture, weights, backend, unknown or {}
        pairs = architecture.width // architecture.heads // 2
        self._frequencies = 1j * _ROTARY_BASE ** (-np.arange(pairs) / pairs)
        self._phase_table: Tensor = ()

    @cached_property
    def _layers(self) -> list[dict[str, Tensor]]:
        return [self._layer_weights(f"layers.{n}.") for n in range(self.architecture.layers)]

    def _layer_weights(self, layer: str) -> dict[str, Tensor]:
        own = {name.removeprefix(layer): weight for name, weight in self.weights.items() if name.startswith(layer)}
        gates = self.backend.paired(own.pop("feed_forward.w1"), own.pop("feed_forward.w3"))
        return own | {"gates": gates}

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {}

    @classmethod
    def weight_shapes(cls, architecture: Architecture) -> Shapes:
        width = architecture.width
        named = {
            name: (width, len(each)) if each.axis else (len(each), width) for name, each in cls.vocabularies.items()
        }
        return architecture.weight_shapes() | named | cls.own_shapes(width)

    def _visible(self, start: int, steps: int, seen: int, present: np.ndarray | None) -> Tensor | None:
        architecture = self.architecture
        if steps == 1 and seen <= architecture.prefix + architecture.window:
            if present is None:
                return None
            visible = np.ones((len(present), 1, 1, seen), bool)
            visible[:, 0, 0, : architecture.prefix] = present
            return self.backend.tensor(visible)
        rows = np.arange(seen)
        in_prefix = rows < architecture.prefix
        behind = np.arange(start, start + steps)[:, None] - np.where(in_prefix, rows, rows + start + steps - seen)
        visible = (np.abs(behind) < architecture.window) | in_prefix
        if architecture.causal:
            visible &= (behind >= 0) | (in_prefix & self.bidirectional_prefix)
        if present is not None:
            padded = np.pad(present, ((0, 0), (0, seen - architecture.prefix)), constant_values=True)
            visible = visible & (padded[:, None, None] | (behind == 0))
        return self.backend.tensor(visible)

    def phases(self, start: int, steps: int) -> Tensor:
        """(steps, 1, head): the rotary embedding's cosine and sine for each pair."""
        if start + steps > len(self._phase_table):
            places = np.arange(2 * (start + steps))[:, None, None] - self.architecture.prefix
            phases = np.where(places < 0, self.prefix_phase, np.exp(places * self._frequencies))
            self._phase_table = self.backend.tensor(phases.astype(np.complex64).view(np.float32))
        return self._phase_table[start : start + steps]

    def hidden(self, x: Tensor, cache: Cache | None = None, present: np.ndarray | None = None) -> Tensor:
        """(batch, steps, width) to the same.

        The prefix comes whole. `present` (batch, prefix) hides the padding on its left, whose own outputs mean nothing.
        """
        ops, architecture, steps = self.backend, self.architecture, x.shape[1]
        if cache:
            return self._cached(x, cache, present)
        phases = self.phases(0, steps)
        if not architecture.causal or self.bidirectional_prefix or steps > architecture.prefix + architecture.window:
            visible = self._visible(0, steps, steps, present)
            return self.through_layers(x, phases, lambda _: partial(ops.attend, visible=visible))
        if present is None:
            return self.through_layers(x, phases, lambda _: ops.attend_causally)
        # Rolled to the end of its row, the padding is hidden with no mask. Every position takes its phase along.
        padding = (~present).sum(axis=1, keepdims=True)
        rolled, unrolled = ((np.arange(steps) + shift) % steps for shift in (padding, -padding))
        phases = ops.embed(phases[:, 0], rolled)[:, :, None]
        x = self.through_layers(self._reordered(x, rolled), phases, lambda _: ops.attend_causally)
        return self._reordered(x, unrolled)

    def _cached(self, x: Tensor, cache: Cache, present: np.ndarray | None) -> Tensor:
        start, steps = cache.position, x.shape[1]
        rows = cache.advance(steps)
        if cache.fixed_step and start >= self.architecture.prefix and steps <= FIXED_STEPS[-1]:
            return cache.fixed_step(self, x, cache.entries, start, present)
        visible = self._visible(start, steps, rows.stop - rows.start, present)
        attend = partial(self.backend.attend_cached, visible=visible, rows=rows)
        return self.through_layers(x, self.phases(start, steps), lambda n: partial(attend, past=cache.entries[n]))

    def _reordered(self, x: Tensor, order: np.ndarray) -> Tensor:
        """Each row of (batch, steps, width) in its own order of (batch, steps)."""
        batch, steps, width = x.shape
        return self.backend.embed(x.reshape(-1, width), order + steps * np.arange(batch)[:, None])

    def through_layers(
        self, x: Tensor, phases: Tensor, attention: Callable[[int], Attention], compiled: Compiler | None = None
    ) -> Tensor:
        """The one forward pass. `attention` gives each layer's, by its number."""
        ops, heads = self.backend, self.architecture.heads
        layer = (compiled or ops.compiled)(_layer)
        for n, weights in enumerate(self._layers):
            x = layer(ops, weights, heads, x, phases, attention(n))
        return ops.rms_norm(x, self.weights["norm"], _NORM_EPSILON)

"""The few operations that NumPy and torch spell differently. This class is the NumPy back end."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np

# A NumPy array or a torch tensor, by back end.
Tensor = Any
Compiler = Callable[[Callable[..., Tensor]], Callable[..., Tensor]]

BACKENDS = ("numpy", "torch", "torch-half", "torch-int8")
# A cache's length is a multiple of this, so that a back end may store it in blocks.
CACHE_BLOCK = 64
# The numbers of new positions that a step of fixed shape can have. SlowFast checks several at once.
FIXED_STEPS = (1, 8, 64)

_FITS_THE_CPU_CACHE = 1 << 19  # weights


class Backend:
    def tensor(self, array: np.ndarray) -> Tensor:
        return array

    def numpy(self, tensor: Tensor) -> np.ndarray:
        return tensor

    def weight(self, name: str, array: np.ndarray) -> Tensor:
        """A network's weight for inference, in whatever form `linear` is quickest with."""
        return np.asfortranarray(array) if array.size < _FITS_THE_CPU_CACHE and "embed" not in name else array

    def paired(self, gate: Tensor, up: Tensor) -> Tensor:
        """A feed-forward's first two matrices, in the form that `gates` takes."""
        return gate, up

    def gates(self, x: Tensor, pair: Tensor) -> tuple[Tensor, Tensor]:
        return self.linear(x, pair[0]), self.linear(x, pair[1])

    def compiled(self, function: Callable[..., Tensor]) -> Callable[..., Tensor]:
        return function

    def fixed_step(self) -> Callable[..., Tensor] | None:
        """What takes one cache's short steps, where fixing their shape pays."""
        return None

    def empty_cache(self, shape: tuple[int, ...], slides: bool) -> Tensor:
        if slides:
            return np.empty(shape, np.float32)
        # BLAS shares a long cache among its threads, and streams it better, if positions are the last axis in memory.
        return np.empty((*shape[:-2], shape[-1], shape[-2]), np.float32).swapaxes(-1, -2)

    def inference(self) -> AbstractContextManager[Any]:
        return nullcontext()

    def rms_norm(self, x: Tensor, gain: Tensor, epsilon: float) -> Tensor:
        squares = np.einsum("...i,...i", x, x)[..., None]
        return x * (gain / np.sqrt(squares * (1 / len(gain)) + epsilon))

    def concatenate(self, parts: list[Tensor], axis: int) -> Tensor:
        return np.concatenate(parts, axis)

    def linear(self, x: Tensor, weight: Tensor) -> Tensor:
        if x.ndim == 1:
            return weight.dot(x)
        if x.size > 2 * weight.shape[1]:
            return (x.reshape(-1, weight.shape[1]) @ weight.T).reshape(*x.shape[:-1], -1)
        if weight.size < _FITS_THE_CPU_CACHE:
            return x @ weight.T
        rows = x.reshape(-1, weight.shape[1])
        # BLAS is slow on a matrix of two rows. Two vector products, block by block, read the weights from memory once.
        blocks = weight.reshape(-1, 1, math.gcd(len(weight), 256), weight.shape[1])
        return (blocks @ rows[..., None]).swapaxes(0, 1).reshape(*x.shape[:-1], -1)

    def embed(self, table: Tensor, indices: np.ndarray) -> Tensor:
        return table.take(indices, axis=0)

    def silu(self, x: Tensor) -> Tensor:
        # NumPy's exp is several times quicker than its tanh.
        gate = np.minimum(-x, 80)
        np.exp(gate, out=gate)
        gate += 1
        return np.divide(x, gate, out=gate)

    def relu(self, x: Tensor) -> Tensor:
        return np.maximum(x, 0)

    def gelu(self, x: Tensor) -> Tensor:
        return 0.5 * x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))

    def largest(self, x: Tensor, axis: int) -> Tensor:
        return x.max(axis)

    def rotate(self, x: Tensor, phases: Tensor) -> Tensor:
        """Turn adjacent pairs along the last axis by `phases`, whose pairs are a cosine and a sine."""
        return (x.view(np.complex64) * phases.view(np.complex64)).view(np.float32)

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.swapaxes(-1, -2)
        if visible is not None:
            scores += np.where(visible, np.float32(0), np.float32(-np.inf))
        scores -= scores.max(-1, keepdims=True)
        weights = np.exp(scores, out=scores)
        return (weights @ values) / np.einsum("...i->...", weights)[..., None]

    def attend_causally(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        """Each position sees itself and all before it."""
        return self.attend(queries, keys, values, np.tri(queries.shape[-2], dtype=bool))

    def attend_cached(
        self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None, past: Tensor, rows: slice
    ) -> Tensor:
        """The new keys and values go at the end of `rows` of (2, batch, heads, length, head) `past`."""
        past = past[..., rows, :]
        past[0, :, :, -keys.shape[2] :], past[1, :, :, -keys.shape[2] :] = keys, values
        return self.attend(queries, past[0], past[1], visible)


NUMPY = Backend()

"""The torch back end. Import it on use: Blender has no torch."""

import warnings
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from .backend import CACHE_BLOCK, Backend, Tensor


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"


def _packed(weight: torch.Tensor) -> Tensor:
    """In 8 bits, with a scale for each output."""
    scales = weight.abs().amax(1).double().clamp(min=1e-12) / 127
    with warnings.catch_warnings():
        # It is deprecated, but on a CPU it is twice as quick as what follows it.
        warnings.simplefilter("ignore", UserWarning)
        quantised = torch.quantize_per_channel(
            weight, scales, torch.zeros(len(weight), dtype=torch.long), 0, torch.qint8
        )
    return torch.ops.quantized.linear_prepack(quantised, None)


@lru_cache(maxsize=4)
def _bags(lanes: int, lane_rows: int, bags: int, size: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Indices and offsets for runs of `size` rows from the start of each lane. Every layer asks for the same."""
    rows = torch.arange(lanes, dtype=torch.int32)[:, None] * lane_rows + torch.arange(bags * size, dtype=torch.int32)
    return rows.ravel(), torch.arange(0, rows.numel(), size, dtype=torch.int32)


def _weighted_rows(table: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """(batch, heads, bags, size) weights sum the successive rows of a (batch, heads, rows, width) table."""
    batch, heads, bags, size = weights.shape
    rows, offsets = _bags(batch * heads, table.shape[2], bags, size)
    sums = functional.embedding_bag(
        rows, table.flatten(0, 2), offsets, mode="sum", per_sample_weights=weights.half().ravel()
    )
    return sums.view(batch, heads, 1, -1).float()


class TorchBackend(Backend):
    """At "half" or "int8" precision, the layers' matrices are so, and the cache has 16 bits. "int8" runs on the CPU."""

    def __init__(self, device: str | None = None, precision: str = "full") -> None:
        self.device = torch.device("cpu" if precision == "int8" else device or best_device())
        self._precision = precision

    def tensor(self, array: np.ndarray) -> Tensor:
        if self.device.type == "cuda":
            # A plain copy would wait for all the work that the GPU has queued.
            return torch.as_tensor(array).contiguous().pin_memory().to(self.device, non_blocking=True)
        return torch.as_tensor(array, device=self.device)

    def numpy(self, tensor: Tensor) -> np.ndarray:
        return tensor.detach().cpu().numpy()

    def weight(self, name: str, array: np.ndarray) -> Tensor:
        weight = torch.as_tensor(array, device=self.device)
        if self._precision == "full" or array.ndim < 2 or not name.startswith("layers"):
            return weight
        return _packed(weight) if self._precision == "int8" else weight.half()

    def empty_cache(self, shape: tuple[int, ...], slides: bool) -> Tensor:
        half = self._precision != "full" and not slides
        return torch.empty(shape, dtype=torch.half if half else torch.float, device=self.device)

    def inference(self) -> AbstractContextManager[Any]:
        return torch.inference_mode()

    def rms_norm(self, x: Tensor, gain: Tensor, epsilon: float) -> Tensor:
        return functional.rms_norm(x.float(), gain.shape, gain, epsilon)

    def concatenate(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)

    def linear(self, x: Tensor, weight: Tensor) -> Tensor:
        if not isinstance(weight, torch.Tensor):
            # Inputs take 7 bits: with 8, AVX2 sums overflow.
            return torch.ops.quantized.linear_dynamic(x, weight, True)
        return (
            functional.linear(x.half(), weight).float() if weight.dtype == torch.half else functional.linear(x, weight)
        )

    def embed(self, table: Tensor, indices: np.ndarray) -> Tensor:
        rows = self.tensor(indices.astype(np.int32 if indices.itemsize < 4 else np.int64)).long()
        return table.index_select(0, rows.ravel()).reshape(*indices.shape, table.shape[1])

    def silu(self, x: Tensor) -> Tensor:
        return functional.silu(x)

    def relu(self, x: Tensor) -> Tensor:
        return functional.relu(x)

    def gelu(self, x: Tensor) -> Tensor:
        return functional.gelu(x, approximate="tanh")

    def largest(self, x: Tensor, axis: int) -> Tensor:
        return x.amax(axis)

    def rotate(self, x: Tensor, phases: Tensor) -> Tensor:
        pairs, turns = (each.float().unflatten(-1, (-1, 2)) for each in (x, phases))
        if torch.compiler.is_compiling():
            # Complex numbers take one kernel, but the compiler cannot fuse them.
            (real, imaginary), (cosine, sine) = pairs.unbind(-1), turns.unbind(-1)
            turned = torch.stack([real * cosine - imaginary * sine, real * sine + imaginary * cosine], -1)
        else:
            turned = torch.view_as_real(torch.view_as_complex(pairs) * torch.view_as_complex(turns))
        return turned.flatten(-2).to(x.dtype)

    def _attention(self, queries: Tensor, keys: Tensor, values: Tensor, **visibility: Any) -> Tensor:
        if self.device.type != "cpu":
            return functional.scaled_dot_product_attention(queries, keys, values, **visibility)
        # On a CPU, its gradient is several times slower in bfloat16.
        with torch.autocast("cpu", enabled=False):
            return functional.scaled_dot_product_attention(queries.float(), keys.float(), values.float(), **visibility)

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        return self._attention(queries, keys, values, attn_mask=visible)

    def attend_causally(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        return self._attention(queries, keys, values, is_causal=True)

    def attend_cached(
        self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None, past: Tensor, rows: slice
    ) -> Tensor:
        if past.dtype == torch.float:
            return super().attend_cached(queries, keys, values, visible, past, rows)
        if self.device.type != "cpu":
            return super().attend_cached(queries.half(), keys, values, visible, past, rows).float()
        # On a CPU only embedding bags read 16 bits at full speed. They sum rows, so keys lie in transposed blocks.
        (batch, heads, steps, width), seen = queries.shape, rows.stop
        blocked = past[0].view(batch, heads, -1, width, CACHE_BLOCK)
        for step, place in enumerate(range(seen - steps, seen)):
            blocked[:, :, place // CACHE_BLOCK, :, place % CACHE_BLOCK] = keys[:, :, step]
        past[1, :, :, seen - steps : seen] = values
        blocks = -(-seen // CACHE_BLOCK)
        if steps > 1:
            all_keys = blocked[:, :, :blocks].mT.flatten(2, 3)[:, :, :seen]
            return self.attend(queries, all_keys.float(), past[1, :, :, :seen].float(), visible)
        scaled = (queries * width**-0.5).expand(-1, -1, blocks, -1)
        scores = _weighted_rows(blocked.flatten(2, 3), scaled)[..., :seen]
        if visible is not None:
            scores.masked_fill_(~visible, -torch.inf)
        return _weighted_rows(past[1], scores.softmax(-1))

"""The torch back end. Import it on use: Blender has no torch."""

import warnings

import numpy as np
import torch
from torch.nn import functional

from .backend import CACHE_BLOCK, Backend, Tensor


def _best_device() -> str:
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


def _weighted_rows(table: torch.Tensor, first_rows: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    """For each row of `weights`, a weighted sum of the table's rows from one of `first_rows` on."""
    rows = first_rows.reshape(-1, 1) + torch.arange(weights.shape[-1], dtype=torch.int32)
    return functional.embedding_bag(rows, table, mode="sum", per_sample_weights=weights.reshape(rows.shape).half())


class TorchBackend(Backend):
    """At "half" or "int8" precision, the layers' matrices are so, and the cache has 16 bits. "int8" runs on the CPU."""

    def __init__(self, device: str | None = None, precision: str = "full") -> None:
        self.device = torch.device("cpu" if precision == "int8" else device or _best_device())
        self._precision = precision

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def numpy(self, tensor: Tensor) -> np.ndarray:
        return tensor.detach().cpu().numpy()

    def weight(self, name: str, array: np.ndarray) -> Tensor:
        if self._precision == "full" or array.ndim < 2 or not name.startswith("layers"):
            return self.tensor(array)
        return _packed(self.tensor(array)) if self._precision == "int8" else self.tensor(array).half()

    def empty_cache(self, shape: tuple[int, ...], slides: bool) -> Tensor:
        half = self._precision != "full" and not slides
        return torch.empty(shape, dtype=torch.half if half else torch.float, device=self.device)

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
        return table.index_select(0, self.tensor(indices).long().ravel()).reshape(*indices.shape, table.shape[1])

    def silu(self, x: Tensor) -> Tensor:
        return functional.silu(x)

    def relu(self, x: Tensor) -> Tensor:
        return functional.relu(x)

    def gelu(self, x: Tensor) -> Tensor:
        return functional.gelu(x, approximate="tanh")

    def largest(self, x: Tensor, axis: int) -> Tensor:
        return x.amax(axis)

    def rotate(self, x: Tensor, phases: Tensor) -> Tensor:
        return (
            torch.view_as_real(torch.view_as_complex(x.float().unflatten(-1, (-1, 2))) * phases).flatten(-2).to(x.dtype)
        )

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        return functional.scaled_dot_product_attention(queries, keys, values, visible)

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
        lanes = torch.arange(batch * heads, dtype=torch.int32)[:, None]
        first_rows = (lanes * blocked.shape[2] + torch.arange(blocks, dtype=torch.int32)) * width
        scaled = (queries * width**-0.5).expand(-1, -1, blocks, -1)
        scores = (
            _weighted_rows(blocked.view(-1, CACHE_BLOCK), first_rows, scaled)
            .view(batch, heads, 1, -1)[..., :seen]
            .float()
        )
        weights = (scores if visible is None else torch.where(visible, scores, -torch.inf)).softmax(-1)
        return _weighted_rows(past[1].view(-1, width), lanes * past.shape[3], weights).view(queries.shape).float()

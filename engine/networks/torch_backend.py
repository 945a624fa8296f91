"""The torch back end. Import it on use: Blender has no torch."""

import numpy as np
import torch
from torch.nn import functional

from .backend import Backend, Tensor


class TorchBackend(Backend):
    def __init__(self, device: str | None = None) -> None:
        self.device = torch.device(device or ("cuda" if torch.cuda.is_available() else "cpu"))

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def numpy(self, tensor: Tensor) -> np.ndarray:
        return tensor.detach().cpu().numpy()

    def empty(self, shape: tuple[int, ...]) -> Tensor:
        return torch.empty(shape, device=self.device)

    def concatenate(self, parts: list[Tensor], axis: int) -> Tensor:
        return torch.cat(parts, axis)

    def linear(self, x: Tensor, weight: Tensor) -> Tensor:
        return functional.linear(x, weight)

    def embed(self, table: Tensor, indices: np.ndarray) -> Tensor:
        return table.index_select(0, self.tensor(indices).long().ravel()).reshape(*indices.shape, -1)

    def silu(self, x: Tensor) -> Tensor:
        return functional.silu(x)

    def largest(self, x: Tensor, axis: int) -> Tensor:
        return x.amax(axis)

    def rotate(self, x: Tensor, phases: Tensor) -> Tensor:
        return torch.view_as_real(torch.view_as_complex(x.unflatten(-1, (-1, 2))) * phases).flatten(-2)

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        return functional.scaled_dot_product_attention(queries, keys, values, visible)

"""The few operations that NumPy and torch spell differently. This class is the NumPy back end."""

from typing import Any

import numpy as np

# A NumPy array or a torch tensor, by back end.
Tensor = Any


class Backend:
    def tensor(self, array: np.ndarray) -> Tensor:
        return array

    def numpy(self, tensor: Tensor) -> np.ndarray:
        return tensor

    def empty(self, shape: tuple[int, ...]) -> Tensor:
        return np.empty(shape, np.float32)

    def concatenate(self, parts: list[Tensor], axis: int) -> Tensor:
        return np.concatenate(parts, axis)

    def linear(self, x: Tensor, weight: Tensor) -> Tensor:
        # One vector product for each row of a decoding step: BLAS is slower on a matrix of two rows.
        return x @ weight.T

    def embed(self, table: Tensor, indices: np.ndarray) -> Tensor:
        return table.take(indices, axis=0)

    def silu(self, x: Tensor) -> Tensor:
        half = x * 0.5
        return half + half * np.tanh(half)

    def largest(self, x: Tensor, axis: int) -> Tensor:
        return x.max(axis)

    def rotate(self, x: Tensor, phases: Tensor) -> Tensor:
        """Turn adjacent pairs along the last axis by complex `phases`."""
        return (x.view(np.complex64) * phases).view(np.float32)

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        scores = (queries * queries.shape[-1] ** -0.5) @ keys.swapaxes(-1, -2)
        if visible is not None:
            scores = np.where(visible, scores, np.float32(-np.inf))
        weights = np.exp(scores - scores.max(-1, keepdims=True))
        return (weights @ values) / weights.sum(-1, keepdims=True)


NUMPY = Backend()

"""FlexAttention for the decoder's mask: a bidirectional prefix, then a causal window. It trains only on CUDA."""

from functools import cache
from typing import Any

import torch
from torch.nn.attention.flex_attention import BlockMask, create_block_mask, flex_attention

from ...engine.networks.backend import Tensor
from ...engine.networks.torch_backend import TorchBackend
from ...engine.networks.transformer import Architecture
from ...engine.retopology.network import Weaver


@cache
def _block_mask(architecture: Architecture, positions: int, device: torch.device) -> BlockMask:
    def visible(_batch: Tensor, _head: Tensor, query: Tensor, key: Tensor) -> Tensor:
        return (key < architecture.prefix) | ((key <= query) & (query - key < architecture.window))

    return create_block_mask(visible, None, None, positions, positions, device)


@cache
def _kernel(device: torch.device) -> Any:
    return torch.compile(flex_attention, dynamic=True) if device.type == "cuda" else flex_attention


class FlexBackend(TorchBackend):
    """For whole sequences, with no cache."""

    def __init__(self, architecture: Architecture, device: str | None = None) -> None:
        super().__init__(device)
        self._architecture = architecture

    def attend(self, queries: Tensor, keys: Tensor, values: Tensor, visible: Tensor | None) -> Tensor:
        if queries.ndim == 3:  # the encoders and the heads, which have one head each
            return super().attend(queries, keys, values, visible)
        mask = _block_mask(self._architecture, queries.shape[2], self.device)
        return _kernel(self.device)(queries, keys, values, block_mask=mask)


def with_flex_attention(weaver: Weaver) -> Weaver:
    if not weaver.weights["norm"].is_cuda:
        return weaver
    return type(weaver)(weaver.architecture, weaver.weights, FlexBackend(weaver.architecture))

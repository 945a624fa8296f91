"""A decoding step in which no shape or address depends on the position, so that a GPU can record and replay it.

Import this on use: Blender has no torch.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import torch

from .backend import FIXED_STEPS, Compiler, Tensor
from .transformer import Transformer

# A step reads a multiple of this many rows of the cache, and each multiple is recorded when it is first reached.
SPAN = 512

Replay = Callable[[], Tensor]


class _Inputs(NamedTuple):
    """All that a recorded step reads, but for the weights. It must outlive the recording, which has only addresses."""

    x: Tensor  # (batch, steps, width)
    first: Tensor  # the position of the first step
    last: Tensor  # and of the last. Spare steps repeat it.
    present: Tensor  # (batch, 1, 1, span): false for the prefix's padding
    rows: Tensor  # (span,): 0, 1, 2, ...
    phases: Tensor  # (span, 1, head)
    entries: Tensor  # the cache's


def _attend(queries: Tensor, keys: Tensor, values: Tensor, past: Tensor, places: Tensor, visible: Tensor) -> Tensor:
    """As two products: with so few queries, the fused kernels leave most of a GPU idle."""
    past[:, :, :, places] = torch.stack([keys, values]).to(past.dtype)
    keys, values = past[:, :, :, : visible.shape[-1]]
    scores = (queries * queries.shape[-1] ** -0.5).to(past.dtype) @ keys.mT
    weights = torch.where(visible, scores.float(), -torch.inf).softmax(-1)
    return (weights.to(past.dtype) @ values).float()


def _step(network: Transformer, inputs: _Inputs, compiled: Compiler) -> Tensor:
    x, places = inputs.x, inputs.first
    if (steps := x.shape[1]) > 1:
        places = torch.minimum(inputs.first + inputs.rows[:steps], inputs.last)
        x = x.index_select(1, places - inputs.first)
    visible = inputs.present & (inputs.rows <= places[:, None])
    # So that one compiled layer serves every span.
    torch._dynamo.maybe_mark_dynamic(visible, 3)
    return network.through_layers(
        x,
        inputs.phases.index_select(0, places),
        lambda n: partial(_attend, past=inputs.entries[n], places=places, visible=visible),
        compiled,
    )


def _inputs(network: Transformer, entries: Tensor, present: np.ndarray | None, steps: int, span: int) -> _Inputs:
    batch, device = entries.shape[2], entries.device
    shown = np.ones((batch, 1, 1, span), bool)
    if present is not None:
        shown[:, 0, 0, : present.shape[1]] = present
    return _Inputs(
        torch.zeros(batch, steps, network.architecture.width, device=device),
        torch.zeros(1, dtype=torch.long, device=device),
        torch.zeros(1, dtype=torch.long, device=device),
        network.backend.tensor(shown),
        torch.arange(span, device=device),
        network.phases(0, span),
        entries,
    )


class FixedStep:
    """The recorded steps of one cache, after its prefix."""

    def __init__(self, record: Callable[[Replay], Replay], compiled: Compiler) -> None:
        self._record, self._compiled = record, compiled
        self._recorded: dict[tuple[int, int], tuple[_Inputs, Replay]] = {}
        self._batch: object = None

    def __call__(
        self, network: Transformer, x: Tensor, entries: Tensor, start: int, present: np.ndarray | None
    ) -> Tensor:
        """As `Transformer.hidden`, for the positions from `start` on."""
        batch = entries.data_ptr(), entries.shape, entries.stride(), None if present is None else present.tobytes()
        if batch != self._batch:
            self._batch, self._recorded = batch, {}
        steps = x.shape[1]
        padded = next(size for size in FIXED_STEPS if size >= steps)
        shape = padded, min(-(-(start + steps) // SPAN) * SPAN, entries.shape[-2])
        inputs, replay = self._recorded.get(shape) or (_inputs(network, entries, present, *shape), None)
        inputs.x[:, :steps] = x
        inputs.first.fill_(start)
        if padded > 1:
            inputs.last.fill_(start + steps - 1)
        if not replay:
            replay = self._record(partial(_step, network, inputs, self._compiled))
            self._recorded[shape] = inputs, replay
        return replay()[:, :steps].clone()

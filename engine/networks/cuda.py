"""On a GPU, launching kernels costs more than running them. These back ends compile the layer, and replay whole steps.

Import this on use: Blender has no torch.
"""

from collections.abc import Callable
from functools import cache

import torch

from .backend import Tensor
from .fixed_step import FixedStep
from .torch_backend import TorchBackend, best_device

# What cannot be compiled, as where Triton or a C compiler is lacking, runs as it is. A compiled layer's gradients
# already overlap with the next layer's work, so there is no need to split it for DistributedDataParallel.
_COMPILER_SETTINGS = {"suppress_errors": True, "cache_size_limit": 64, "optimize_ddp": False}


@cache
def _compiled(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return torch._dynamo.config.patch(_COMPILER_SETTINGS)(torch.compile(function))


class CompiledBackend(TorchBackend):
    """For training. One compiled layer serves them all. A size that changes becomes a variable of it."""

    def compiled(self, function: Callable[..., Tensor]) -> Callable[..., Tensor]:
        return _compiled(function)


class GraphBackend(TorchBackend):
    """For inference. The short steps of a cache that never slides are CUDA graphs of compiled layers."""

    @torch.inference_mode(False)
    def paired(self, gate: Tensor, up: Tensor) -> Tensor:
        """One matrix, whose memory the two then share."""
        pair = torch.cat([gate, up])
        gate.data, up.data = pair.chunk(2)
        return pair

    def gates(self, x: Tensor, pair: Tensor) -> tuple[Tensor, Tensor]:
        return self.linear(x, pair).chunk(2, -1)

    def empty_cache(self, shape: tuple[int, ...], slides: bool) -> Tensor:
        # A fixed step reads rows that were never written, and a weight of zero does not hide a NaN.
        return super().empty_cache(shape, slides).zero_()

    def fixed_step(self) -> FixedStep:
        return FixedStep(self.captured, _compiled)

    def captured(self, step: Callable[[], Tensor]) -> Callable[[], Tensor]:
        """What runs the same kernels again, on the same memory. Running `step` twice must be as running it once."""
        # Compiling, tuning and cuBLAS's set-up cannot be captured, so they happen first.
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            step()
            step()
        torch.cuda.current_stream().wait_stream(stream)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            output = step()

        def replay() -> Tensor:
            graph.replay()
            return output

        return replay


def inference_backend(precision: str) -> TorchBackend:
    on_cuda = precision != "int8" and best_device() == "cuda"
    return (GraphBackend if on_cuda else TorchBackend)(precision=precision)

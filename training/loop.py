"""The training loop for any of the networks. A batch depends on its step and number alone,
so resuming is exact, and several processes under torchrun give what one would.
"""

import atexit
import os
import pickle
import time
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import distributed
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.parallel import DistributedDataParallel
from tqdm import tqdm

from ..engine.errors import MansardError
from ..engine.files import replacing
from ..engine.networks.backend import NUMPY
from ..engine.networks.model_file import Network
from ..engine.networks.torch_backend import TorchBackend
from ..engine.networks.transformer import Architecture, Transformer
from .optimiser import Muon
from .tasks import Task

_CHECKPOINTS = 40
_VALIDATION_BATCHES = 12
# Not cuDNN's, which is several times slower when the length changes with every batch.
_ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@dataclass(frozen=True)
class Schedule:
    architecture: Architecture
    steps: int
    learning_rate: float
    accumulation: int = 1  # batches in a step, over all processes
    data: str = ""  # whatever else a resumed run must not change

    def rate(self, step: int) -> float:
        """Warm up, hold, then fall in a line over the last 60%."""
        return self.learning_rate * min(1.0, (step + 1) / 60, (self.steps - step) / (0.6 * self.steps))


def initial_weights(network: type[Transformer], architecture: Architecture) -> dict[str, torch.Tensor]:
    generator = torch.Generator().manual_seed(0)

    def initial(name: str, shape: tuple[int, ...]) -> torch.Tensor:
        if len(shape) == 1:
            return torch.ones(shape)
        spread = {"state_embedding": 0.7, "trait_embedding": 0.1, "tok_embeddings": 0.3}.get(
            name, 0.3 if name.endswith("embedding") else shape[1] ** -0.5
        )
        return torch.randn(shape, generator=generator) * spread * (0.3 if name.endswith(("wo", "w2", "output")) else 1)

    return {name: initial(name, shape) for name, shape in network.weight_shapes(architecture).items()}


def read_checkpoint(path: Path, schedule: Schedule) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        state = torch.load(path, "cpu", weights_only=True)
    except (RuntimeError, EOFError, OSError, pickle.UnpicklingError) as error:
        raise MansardError(f"{path} is damaged; delete it to train that network afresh") from error
    if asdict(schedule) | state["schedule"] != asdict(schedule):
        raise MansardError(f"{path} was trained with other settings; use those, or another folder")
    return state


def network_of(kind: type[Network], state: Mapping[str, Any]) -> Network:
    """A checkpoint's network, on NumPy."""
    weights = {name: weight.numpy() for name, weight in state["weights"].items()}
    return kind(Architecture(**state["schedule"]["architecture"]), weights, NUMPY)


def is_leader() -> bool:
    """Under torchrun, only the first process writes."""
    return os.environ.get("RANK", "0") == "0"


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without it, bfloat16 is several times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


class _Trainee(torch.nn.Module):
    """A network and its task in the form that DistributedDataParallel wraps."""

    def __init__(self, network: Any, task: Task) -> None:
        super().__init__()
        self.network, self.task, self.weights = network, task, torch.nn.ParameterList(network.weights.values())

    def forward(self, seed: list[int], validating: bool) -> torch.Tensor:
        device = self.network.backend.device
        with (
            torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)),
            sdpa_kernel(_ATTENTION_KERNELS),
        ):
            return self.task(self.network, np.random.default_rng(seed), validating)


def _join_processes(backend: TorchBackend) -> tuple[int, int]:
    """This process's rank, and their number."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return 0, 1
    if not distributed.is_initialized():
        distributed.init_process_group("nccl" if backend.device.type == "cuda" else "gloo")
        atexit.register(distributed.destroy_process_group)
    return distributed.get_rank(), distributed.get_world_size()


def fit(
    kind: type[Transformer],
    schedule: Schedule,
    make_task: Callable[[], Task],
    checkpoint: Path,
    start: Mapping[str, np.ndarray] | None = None,
) -> None:
    """Train from `start`, or from random weights. A task can read the share done in its network's `progress`."""
    if not (state := read_checkpoint(checkpoint, schedule)):
        first = (
            {name: torch.tensor(np.ascontiguousarray(w)) for name, w in start.items()}
            if start
            else initial_weights(kind, schedule.architecture)
        )
        state = {"step": 0, "weights": first, "history": []}
    if state["step"] == schedule.steps:
        return
    if torch.cuda.is_available():
        torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
    backend = TorchBackend()
    rank, processes = _join_processes(backend)
    if schedule.accumulation % processes:
        raise MansardError(
            f"--accumulate must be a multiple of the {processes} processes, which share a step's batches"
        )
    weights = {name: torch.nn.Parameter(weight.to(backend.device)) for name, weight in state["weights"].items()}
    alone = _Trainee(kind(schedule.architecture, weights, backend), make_task())
    trainee: Any = DistributedDataParallel(alone) if processes > 1 else alone
    inner = [name for name, weight in weights.items() if weight.ndim == 2 and name.startswith(("layers", "middle"))]
    precision = torch.bfloat16 if has_fast_bfloat16(backend.device) else torch.float32
    optimisers = [
        *([Muon([weights[name] for name in inner], schedule.learning_rate, 0.03, precision)] if inner else []),
        torch.optim.AdamW(
            [weights[name] for name in weights if name not in inner], betas=(0.9, 0.98), weight_decay=0, fused=True
        ),
    ]
    for optimiser, saved in zip(optimisers, state.get("optimisers", ()), strict=False):
        optimiser.load_state_dict(saved)

    losses, started = [], time.process_time() - state.get("core_seconds", 0)
    progress = tqdm(
        range(state["step"], schedule.steps),
        checkpoint.stem,
        schedule.steps,
        initial=state["step"],
        mininterval=10,
        disable=rank > 0,
    )
    for step in progress:
        alone.network.progress = step / schedule.steps
        for batch in range(rank, schedule.accumulation, processes):
            is_last = batch + processes >= schedule.accumulation
            with nullcontext() if is_last or processes == 1 else trainee.no_sync():
                loss = trainee([step, batch], False)
                (loss * processes / schedule.accumulation).backward()
            # Reading a loss now would keep the next batch from being put together while a GPU works.
            losses.append(loss.detach())
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.rate(step)
            optimiser.step()
            optimiser.zero_grad()
        if rank or ((step + 1) % max(1, schedule.steps // _CHECKPOINTS) and step + 1 < schedule.steps):
            continue
        with torch.no_grad():
            validation = np.mean([alone([n], True).item() for n in range(_VALIDATION_BATCHES)])
        training = torch.stack(losses).mean().item()
        state["history"].append((step + 1, training, float(validation)))
        progress.set_postfix(training=f"{training:.4f}", validation=f"{validation:.4f}", refresh=False)
        losses.clear()
        state |= {
            "step": step + 1,
            "core_seconds": time.process_time() - started,
            "schedule": asdict(schedule),
            "optimisers": [each.state_dict() for each in optimisers],
        }
        with replacing(checkpoint) as scratch:
            torch.save(state | {"weights": {name: weight.detach() for name, weight in weights.items()}}, scratch)
    if processes > 1:
        distributed.barrier()

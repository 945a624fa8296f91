"""The training loop for any of the networks. A batch depends on its step and number alone,
so resuming is exact, and several processes under torchrun give what one would.
"""

import atexit
import os
import pickle
import time
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, nullcontext
from copy import deepcopy
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import product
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
from ..engine.networks.cuda import CompiledBackend
from ..engine.networks.model_file import Network
from ..engine.networks.torch_backend import TorchBackend
from ..engine.networks.transformer import Architecture, Transformer
from .batches import Task, spare_cores, training_batches
from .optimiser import Muon

_CHECKPOINTS = 40
_VALIDATION_BATCHES = 12
_WORTH_COMPILING = 1000  # steps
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

    def forward(self, batch: Any) -> torch.Tensor:
        device = self.network.backend.device
        with (
            torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)),
            sdpa_kernel(_ATTENTION_KERNELS),
        ):
            return self.task.loss(self.network, batch)


def _join_processes(backend: TorchBackend) -> tuple[int, int]:
    """This process's rank, and their number."""
    if int(os.environ.get("WORLD_SIZE", 1)) == 1:
        return 0, 1
    if not distributed.is_initialized():
        distributed.init_process_group("nccl" if backend.device.type == "cuda" else "gloo")
        atexit.register(distributed.destroy_process_group)
    return distributed.get_rank(), distributed.get_world_size()


def _backend(schedule: Schedule) -> TorchBackend:
    if not torch.cuda.is_available():
        return TorchBackend()
    if (rank := int(os.environ.get("LOCAL_RANK", 0))) >= (gpus := torch.cuda.device_count()):
        raise MansardError(f"Each process needs a GPU of its own, and there are {gpus}; lower --nproc-per-node")
    torch.cuda.set_device(rank)
    return CompiledBackend() if schedule.steps >= _WORTH_COMPILING else TorchBackend()


class Trainer:
    """A network's weights and optimisers on a device, and its steps."""

    def __init__(self, kind: type[Transformer], schedule: Schedule, task: Task, state: Mapping[str, Any]) -> None:
        if callable(whole := task):  # it draws its batch inside its loss
            task = Task(lambda *draw: draw[:2], lambda network, draw: whole(network, *deepcopy(draw)))
        backend = _backend(schedule)
        self.rank, self.processes = _join_processes(backend)
        if schedule.accumulation % self.processes:
            raise MansardError(
                f"--accumulate must be a multiple of the {self.processes} processes, which share a step's batches"
            )
        weights = {name: torch.nn.Parameter(weight.to(backend.device)) for name, weight in state["weights"].items()}
        self.weights, self.device, self._schedule, self._task = weights, backend.device, schedule, task
        self._alone = _Trainee(kind(schedule.architecture, weights, backend), task)
        self._trainee: Any = DistributedDataParallel(self._alone) if self.processes > 1 else self._alone
        inner = [name for name, weight in weights.items() if weight.ndim == 2 and name.startswith(("layers", "middle"))]
        precision = torch.bfloat16 if has_fast_bfloat16(backend.device) else torch.float32
        self.optimisers = [
            *([Muon([weights[name] for name in inner], schedule.learning_rate, 0.03, precision)] if inner else []),
            torch.optim.AdamW(
                [weights[name] for name in weights if name not in inner], betas=(0.9, 0.98), weight_decay=0, fused=True
            ),
        ]
        for optimiser, saved in zip(self.optimisers, state.get("optimisers", ()), strict=False):
            optimiser.load_state_dict(saved)

    def steps(self, first: int) -> Generator[torch.Tensor, None, None]:
        """Take each step from `first` on, and yield its loss. Reading one waits for a GPU, which then stands idle."""
        schedule = self._schedule
        steps, numbers = range(first, schedule.steps), range(self.rank, schedule.accumulation, self.processes)
        keys = list(product(steps, numbers))
        with closing(training_batches(self._task, schedule.steps, keys, spare_cores(self.device))) as batches:
            for step in steps:
                losses = []
                for number in numbers:
                    with self._trainee.no_sync() if self.processes > 1 and number != numbers[-1] else nullcontext():
                        loss = self._trainee(next(batches)) / len(numbers)
                        loss.backward()
                    losses.append(loss.detach())
                torch.nn.utils.clip_grad_norm_(self.weights.values(), 1.0)
                for optimiser in self.optimisers:
                    optimiser.param_groups[0]["lr"] = schedule.rate(step)
                    optimiser.step()
                    optimiser.zero_grad()
                yield torch.stack(losses).sum()

    @cached_property
    def _validation_batches(self) -> list[Any]:
        return [self._task.draw(np.random.default_rng([n]), True, 1.0) for n in range(_VALIDATION_BATCHES)]

    @torch.no_grad()
    def validation_loss(self) -> float:
        return torch.stack([self._alone(batch) for batch in self._validation_batches]).mean().item()


def fit(
    kind: type[Transformer],
    schedule: Schedule,
    make_task: Callable[[], Task],
    checkpoint: Path,
    start: Mapping[str, np.ndarray] | None = None,
) -> None:
    """Train from `start`, or from random weights."""
    if not (state := read_checkpoint(checkpoint, schedule)):
        first = (
            {name: torch.tensor(np.ascontiguousarray(w)) for name, w in start.items()}
            if start
            else initial_weights(kind, schedule.architecture)
        )
        state = {"step": 0, "weights": first, "history": []}
    if (done := state["step"]) == schedule.steps:
        return
    trainer = Trainer(kind, schedule, make_task(), state)
    losses, started = [], time.process_time() - state.get("core_seconds", 0)
    progress = tqdm(
        trainer.steps(done), checkpoint.stem, schedule.steps, initial=done, mininterval=10, disable=trainer.rank > 0
    )
    for step, loss in enumerate(progress, done + 1):
        if trainer.rank:
            continue
        losses.append(loss)
        if step % max(1, schedule.steps // _CHECKPOINTS) and step < schedule.steps:
            continue
        training, validation = torch.stack(losses).mean().item(), trainer.validation_loss()
        state["history"].append((step, training, validation))
        progress.set_postfix(training=f"{training:.4f}", validation=f"{validation:.4f}", refresh=False)
        losses.clear()
        state |= {
            "step": step,
            "core_seconds": time.process_time() - started,
            "schedule": asdict(schedule),
            "weights": {name: weight.detach() for name, weight in trainer.weights.items()},
            "optimisers": [each.state_dict() for each in trainer.optimisers],
        }
        with replacing(checkpoint) as scratch:
            torch.save(state, scratch)
    if trainer.processes > 1:
        distributed.barrier()

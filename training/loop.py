"""The training loop for any of the networks. A step's batch depends on its number alone, so resuming is exact."""

import pickle
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from ..engine.errors import MansardError
from ..engine.files import replacing
from ..engine.networks.torch_backend import TorchBackend
from ..engine.networks.transformer import Architecture, Transformer
from .optimiser import Muon
from .tasks import Task

_CHECKPOINTS = 40
_VALIDATION_BATCHES = 12


@dataclass(frozen=True)
class Schedule:
    architecture: Architecture
    steps: int
    learning_rate: float

    def rate(self, step: int) -> float:
        """Warm up, hold, then fall in a line over the last 60%."""
        return self.learning_rate * min(1.0, (step + 1) / 60, (self.steps - step) / (0.6 * self.steps))


def initial_weights(network: type[Transformer], architecture: Architecture) -> dict[str, torch.Tensor]:
    generator = torch.Generator().manual_seed(0)

    def initial(name: str, shape: tuple[int, ...]) -> torch.Tensor:
        if len(shape) == 1:
            return torch.ones(shape)
        spread = {"state_embedding": 0.7, "trait_embedding": 0.1}.get(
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
    if state["schedule"] != asdict(schedule):
        raise MansardError(f"{path} was trained with other settings; use those, or another folder")
    return state


def fit(kind: type[Transformer], schedule: Schedule, make_task: Callable[[], Task], checkpoint: Path) -> None:
    state = read_checkpoint(checkpoint, schedule) or {
        "step": 0,
        "weights": initial_weights(kind, schedule.architecture),
        "history": [],
    }
    if state["step"] == schedule.steps:
        return
    backend = TorchBackend()
    weights = {name: weight.to(backend.device).requires_grad_() for name, weight in state["weights"].items()}
    network, task = kind(schedule.architecture, weights, backend), make_task()
    inner = [name for name, weight in weights.items() if weight.ndim == 2 and name.startswith("layers")]
    optimisers = [
        Muon([weights[name] for name in inner], schedule.learning_rate, weight_decay=0.03),
        torch.optim.AdamW([weights[name] for name in weights if name not in inner], betas=(0.9, 0.98), weight_decay=0),
    ]
    for optimiser, saved in zip(optimisers, state.get("optimisers", ()), strict=False):
        optimiser.load_state_dict(saved)

    losses = []
    progress = tqdm(
        range(state["step"], schedule.steps), checkpoint.stem, schedule.steps, initial=state["step"], mininterval=10
    )
    for step in progress:
        loss = task(network, np.random.default_rng(step), False)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = schedule.rate(step)
            optimiser.step()
            optimiser.zero_grad()
        losses.append(loss.item())
        if (step + 1) % max(1, schedule.steps // _CHECKPOINTS) and step + 1 < schedule.steps:
            continue
        with torch.no_grad():
            validation = np.mean(
                [task(network, np.random.default_rng(n), True).item() for n in range(_VALIDATION_BATCHES)]
            )
        state["history"].append((step + 1, float(np.mean(losses)), float(validation)))
        progress.set_postfix(training=f"{np.mean(losses):.4f}", validation=f"{validation:.4f}", refresh=False)
        losses.clear()
        state |= {
            "step": step + 1,
            "schedule": asdict(schedule),
            "optimisers": [each.state_dict() for each in optimisers],
        }
        with replacing(checkpoint) as scratch:
            torch.save(state | {"weights": {name: weight.detach() for name, weight in weights.items()}}, scratch)

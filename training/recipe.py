"""`mansard train`: the recipe for the shipped model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..engine.brief.traits import TRAITS
from ..engine.errors import MansardError
from ..engine.networks.model import NETWORKS, Model, save_model
from ..engine.networks.pieces import DraftNetwork
from ..engine.networks.transformer import Architecture
from ..engine.pipeline.loading import compact_model
from .batches import Task
from .dataset import Shards, read_records
from .loop import Schedule, fit, is_leader, network_of, read_checkpoint
from .report import write_report
from .tasks import BATCHES, draft_task, massing_task, piece_task

SCHEDULES = {
    "massing": Schedule(Architecture(192, 5, 6, 512, window=192), steps=10_000, learning_rate=3e-3),
    "pieces": Schedule(Architecture(128, 3, 4, 352, window=64), steps=10_000, learning_rate=3e-3),
    "draft": Schedule(Architecture(128, 0, 1, 0, window=1), steps=8000, learning_rate=4e-3),
}
_KINDS = NETWORKS | {"draft": DraftNetwork}
_DRAFT_SHARDS = 8


def train(
    dataset: Path,
    run: Path,
    networks: Sequence[str],
    length: float,
    accumulation: int,
    samples: int,
    start: Path | None = None,
    batch: int = 1,
) -> Path | None:
    """Train or resume some networks. Once each but the draft has a checkpoint, write the model and return its path.

    With a model to `start` from, they begin with its weights. `batch` multiplies the size of their batches.
    """
    first = compact_model(start) if start else None
    begun = {name: network for name in SCHEDULES if (network := getattr(first, name, None))}
    schedules = {
        name: replace(
            schedule,
            architecture=begun.get(name, schedule).architecture,
            steps=max(1, round(schedule.steps * length)),
            # Trained weights need only be adjusted.
            learning_rate=schedule.learning_rate / (2 if name in begun else 1),
            accumulation=accumulation,
            data=f"batch {batch}" if batch > 1 else "",
        )
        for name, schedule in SCHEDULES.items()
    }

    def states() -> dict[str, Any]:
        return {name: state for name in schedules if (state := read_checkpoint(run / f"{name}.pt", schedules[name]))}

    def model() -> Model:
        trained: dict[str, Any] = {name: network_of(_KINDS[name], state) for name, state in states().items()}
        return Model(**trained)

    sizes = {name: batch * size for name, size in BATCHES.items()}

    def drafted() -> Shards:
        buildings = read_records(dataset, "buildings")
        return replace(buildings, paths=buildings.paths[: max(1, round(_DRAFT_SHARDS * length))])

    tasks: dict[str, Callable[[], Task]] = {
        "massing": lambda: massing_task(read_records(dataset, "buildings", "massings"), sizes["massing"]),
        "pieces": lambda: piece_task(read_records(dataset, "buildings"), sizes["pieces"]),
        "draft": lambda: draft_task(drafted(), model(), sizes["draft"]),
    }
    for name in (name for name in tasks if name in networks):
        if name == "draft" and not states().keys() >= NETWORKS.keys():
            raise MansardError("The draft learns from the other networks; train those first")
        fit(
            _KINDS[name],
            schedules[name],
            tasks[name],
            run / f"{name}.pt",
            begun[name].weights if name in begun else None,
        )
    if not is_leader() or not states().keys() >= NETWORKS.keys():
        return None
    save_model(model(), run / "model.npz")
    write_report(run, states(), TRAITS["type"], samples)
    return run / "model.npz"

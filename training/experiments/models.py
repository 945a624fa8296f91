"""The models that the experiments train. Steps, not a clock, fix their length, so that a rerun gives the same."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...engine.networks.model import NETWORKS, save_model
from ...engine.pipeline.loading import compact_model
from ..batches import Task
from ..dataset import Record, read_records
from ..loop import fit, network_of, read_checkpoint
from ..paper import train_paper
from ..recipe import SCHEDULES
from ..tasks import massing_task, piece_task

# Which records each source of data keeps.
SOURCES: dict[str, Callable[[Record], bool]] = {
    "procedural": lambda record: record.traits.get("outline") != "real",
    "real": lambda record: record.traits.get("outline") == "real",
    "mixed": lambda _: True,
}

# For a core-minute of training on a CPU with bfloat16, which the compact layout shares between two networks.
_STEPS = {"massing": 230, "pieces": 295, "paper": 500}
# Every source gives the same number, so the scarcest sets it.
_EXAMPLES = {"buildings": 2000, "massings": 24_000}


def _train_compact(massings: Iterable[Record], buildings: Iterable[Record], run: Path, minutes: float) -> None:
    """The shipped draft serves every model: it does not change what is sampled."""
    tasks: dict[str, Callable[[], Task]] = {
        "massing": lambda: massing_task(massings),
        "pieces": lambda: piece_task(buildings),
    }
    trained: dict[str, Any] = {}
    for name, task in tasks.items():
        schedule = replace(SCHEDULES[name], steps=max(1, round(_STEPS[name] * minutes)))
        fit(NETWORKS[name], schedule, task, run / f"{name}.pt")
        trained[name] = network_of(NETWORKS[name], read_checkpoint(run / f"{name}.pt", schedule) or {})
    save_model(replace(compact_model(), **trained), run / "model.npz")


def train_on_source(dataset: Path, source: str, run: Path, minutes: float) -> None:
    def kept(kind: str) -> Iterator[Record]:
        return islice(filter(SOURCES[source], read_records(dataset, kind)), _EXAMPLES[kind])

    _train_compact(kept("massings"), kept("buildings"), run, minutes)


def train_on_small(small: Path, order: str | None, run: Path, minutes: float, encoder: str) -> None:
    """In the paper's layout and this order, or with none in the compact layout."""
    if order:
        train_paper(small, run, "mini", order, encoder, round(_STEPS["paper"] * minutes) / 3000, 2, 1, samples=0)
    else:
        _train_compact(read_records(small, "buildings"), read_records(small, "buildings"), run, minutes)

"""`mansard train`: the recipe for the shipped model, and a run's report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..engine.errors import MansardError
from ..engine.files import replacing
from ..engine.generation import generate
from ..engine.model import NETWORKS, Model, load_model, save_model
from ..engine.networks.backend import NUMPY
from ..engine.networks.text import Lexicon
from ..engine.networks.transformer import Architecture
from ..engine.pieces import NO_PIECES, Pieces
from ..engine.traits import TRAITS
from .contact_sheet import write_contact_sheet
from .lexicon import distil_lexicon
from .loop import Schedule, fit, read_checkpoint
from .tasks import Task, massing_task, piece_task, text_task

SCHEDULES = {
    "text": Schedule(Architecture(96, 3, 4, 256, window=14, causal=False), steps=7000, learning_rate=3e-3),
    "massing": Schedule(Architecture(128, 4, 4, 352, window=192), steps=7000, learning_rate=4e-3),
    "pieces": Schedule(Architecture(96, 3, 3, 256, window=64), steps=8000, learning_rate=3e-3),
}
_PROMPTS_PER_STEP = 60


def _lexicon(run: Path, source: Path | None) -> Lexicon:
    """Kept in the run's folder, so that a resumed run reads the very same vectors."""
    path = run / "lexicon.npz"
    if not path.exists():
        lexicon = load_model(source).lexicon if source else distil_lexicon()
        with replacing(path) as scratch:
            np.savez(scratch, words=np.array(lexicon.words), vectors=lexicon.vectors)
    with np.load(path, allow_pickle=False) as saved:
        return Lexicon(saved["words"].tolist(), saved["vectors"])


def _plot_losses(path: Path, states: dict[str, Any]) -> None:
    figure = Figure(figsize=(12, 3.4), layout="constrained")
    for axes, (name, state) in zip(figure.subplots(1, len(states)), states.items(), strict=True):
        steps, training, validation = zip(*state["history"], strict=True)
        axes.plot(steps, training, label="training")
        axes.plot(steps, validation, label="validation")
        axes.set(title=name, xlabel="step", ylabel="cross-entropy", yscale="log")
        axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=90)


def _sample(prompt: str, seed: int, model: Path) -> tuple[str, Pieces]:
    try:
        result = generate(prompt, seed, model=model)
    except MansardError:  # a barely trained encoder may read anything into a word
        return f"{prompt}: refused", NO_PIECES
    return f"{prompt}: {result.verdict}", result.building.pieces


def train(
    dataset: Path, run: Path, networks: Sequence[str], length: float, samples: int, words_from: Path | None
) -> Path | None:
    """Train or resume some networks. Once each has a checkpoint, write the model and return its path."""
    schedules = {
        name: replace(schedule, steps=max(1, round(schedule.steps * length))) for name, schedule in SCHEDULES.items()
    }
    tasks: dict[str, Callable[[], Task]] = {
        "massing": lambda: massing_task(dataset),
        "pieces": lambda: piece_task(dataset),
        "text": lambda: text_task(_lexicon(run, words_from), _PROMPTS_PER_STEP * schedules["text"].steps),
    }
    for name in networks:
        fit(NETWORKS[name], schedules[name], tasks[name], run / f"{name}.pt")

    states = {name: state for name in NETWORKS if (state := read_checkpoint(run / f"{name}.pt", schedules[name]))}
    if len(states) < len(NETWORKS):
        return None
    trained: dict[str, Any] = {
        name: NETWORKS[name](
            schedules[name].architecture, {key: weight.numpy() for key, weight in state["weights"].items()}, NUMPY
        )
        for name, state in states.items()
    }
    path = run / "model.npz"
    save_model(Model(_lexicon(run, words_from), **trained), path)
    _plot_losses(run / "losses.png", states)
    prompts = islice(cycle(TRAITS["type"]), samples)
    write_contact_sheet(run / "samples.png", [_sample(prompt, seed, path) for seed, prompt in enumerate(prompts)])
    return path

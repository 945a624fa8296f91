"""What a run leaves to look at: its loss curves, and a contact sheet of samples."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from ..engine.building.pieces import Pieces
from ..engine.files import replacing
from ..engine.pipeline.generation import generate
from .contact_sheet import write_contact_sheet


def _plot_losses(path: Path, states: dict[str, Any]) -> None:
    figure = Figure(figsize=(12, 3.4), layout="constrained")
    for axes, (name, state) in zip(figure.subplots(1, len(states), squeeze=False)[0], states.items(), strict=True):
        steps, training, validation = zip(*state["history"], strict=True)
        axes.plot(steps, training, label="training")
        axes.plot(steps, validation, label="validation")
        axes.set(title=name, xlabel="step", ylabel="loss", yscale="log")
        axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=90)


def _sample(prompt: str, seed: int, model: Path) -> tuple[str, Pieces]:
    result = generate(prompt, seed, model=model, furniture=0)
    return f"{prompt}: {result.verdict}", result.building.pieces


def write_report(run: Path, states: dict[str, Any], prompts: Sequence[str], samples: int) -> None:
    _plot_losses(run / "losses.png", states)
    sheet = [_sample(each, seed, run / "model.npz") for seed, each in enumerate(islice(cycle(prompts), samples))]
    write_contact_sheet(run / "samples.png", sheet)

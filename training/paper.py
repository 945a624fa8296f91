"""Training the paper's layout: its examples, token orders, caption dropout and loss."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from ..engine.brief.traits import caption
from ..engine.building.file import Building
from ..engine.building.ordering import in_order
from ..engine.building.pieces import Pieces
from ..engine.editing.official import official
from ..engine.errors import MansardError
from ..engine.paper import tokens
from ..engine.paper.model import save_paper_model, tidied
from ..engine.paper.network import PRESETS, PaperNetwork, Prefix, paper_architecture
from ..engine.paper.t5 import encode_prompts
from .batches import IGNORED, LengthBuckets, Task, padded, token_loss
from .convert import with_prompts
from .dataset import is_data_set, read_records
from .folders import examples_in
from .loop import Schedule, fit, is_leader, network_of, read_checkpoint
from .report import write_report

CAPTION_DROPOUT = 0.1
# RAR shuffles every sequence until the first share of training is over, and none after the second.
RAR_ANNEALING = (0.5, 0.75)

_PROMPTS_KEPT = 2000


class Recipe(NamedTuple):
    steps: int
    learning_rate: float
    rows: int  # buildings of the mean length in a batch


RECIPES = {
    "B": Recipe(50_000, 1e-3, 8),
    "S": Recipe(50_000, 1e-3, 16),
    "medium": Recipe(5000, 2e-3, 38),
    "small": Recipe(3000, 3e-3, 2),
    "mini": Recipe(3000, 4e-3, 2),
    "tiny": Recipe(3000, 4e-3, 2),
}


@dataclass(frozen=True)
class Example:
    pieces: Pieces
    tokens: np.ndarray  # (pieces, 5)
    caption: str


class _Batch(NamedTuple):
    captions: list[str]  # their features are too large to send between processes
    dropped: np.ndarray
    sequences: list[tuple[np.ndarray, np.ndarray]]


def _example(building: Building) -> Example:
    if not len(building.pieces) or not tidied(building.prompt or ""):
        raise MansardError("it has no caption" if len(building.pieces) else "it has no pieces")
    pieces = official(building).pieces
    pieces = pieces.moved(tokens.shift_into_tables(pieces))
    return Example(pieces, tokens.encode(pieces), tidied(building.prompt or ""))


def read_examples(folder: Path) -> Iterator[Example]:
    if not is_data_set(folder):
        yield from examples_in(folder, _example)
        return
    too_large = 0
    for record in read_records(folder, "buildings"):
        assert record.building
        try:
            yield _example(replace(record.building, prompt=caption(record.traits)))
        except MansardError:
            too_large += 1
    print(f"{too_large:,} buildings do not fit the paper's coordinate tables, and are left out")


def shuffled_share(progress: float) -> float:
    return float(np.interp(progress, RAR_ANNEALING, [1, 0]))


def sequence_of(
    example: Example, order: str, rng: np.random.Generator, progress: float
) -> tuple[np.ndarray, np.ndarray]:
    """Its tokens with the end token, and for each the number of its piece in the order that sampling uses."""
    places, ordered = np.arange(len(example.pieces)), in_order(example.pieces, order, rng)
    if order == "rar" and rng.random() < shuffled_share(progress):
        places = rng.permutation(places)
    sequence = np.append(example.tokens[ordered[places]], tokens.END)
    return sequence, np.append(places.repeat(tokens.PER_PIECE), len(places))


def batch_loss(
    network: PaperNetwork, prefix: Prefix, sequences: Sequence[tuple[np.ndarray, np.ndarray]]
) -> torch.Tensor:
    """Of what `sequence_of` gives."""
    rows, places = zip(*sequences, strict=True)
    logits = network.logits(prefix, padded(rows)[:, :-1], places=padded(places))
    return token_loss(network, logits, padded(rows, IGNORED))


def paper_task(examples: Sequence[Example], features: dict[str, np.ndarray], order: str, rows: int) -> Task:
    if len(examples) < 2:
        raise MansardError("Training needs two buildings or more that fit the paper's layout, one being for validation")
    splits = [[each for n, each in enumerate(examples) if (n % 25 == 1) == held_out] for held_out in (False, True)]
    buckets = [LengthBuckets([each.tokens.size + 1 for each in split], rows) for split in splits]

    def draw(rng: np.random.Generator, validating: bool, progress: float) -> _Batch:
        drawn = [splits[validating][index] for index in buckets[validating].draw(rng)]
        sequences = [sequence_of(each, order, rng, progress) for each in drawn]
        dropped = (rng.random(len(drawn)) < CAPTION_DROPOUT) & (not validating)
        return _Batch([each.caption for each in drawn], dropped, sequences)

    def loss(network: PaperNetwork, batch: _Batch) -> torch.Tensor:
        prefix = Prefix.of([features[caption] for caption in batch.captions], batch.dropped)
        return batch_loss(network, prefix, batch.sequences)

    return Task(draw, loss)


def train_paper(
    folder: Path,
    run: Path,
    preset: str,
    order: str,
    encoder: str,
    length: float,
    rows: int | None,
    accumulation: int,
    samples: int,
) -> Path | None:
    """Train or resume, then write the model. Returns its path, in the first process."""
    recipe, examples = RECIPES[preset], list(read_examples(folder))
    rows = rows or recipe.rows
    captions = sorted({example.caption for example in examples})
    features = dict(zip(captions, encode_prompts(encoder, captions), strict=True))
    task = paper_task(examples, features, order, rows)
    architecture = paper_architecture(*PRESETS[preset], features[captions[0]].shape[1], rar=order == "rar")
    steps = max(1, round(recipe.steps * length))
    schedule = Schedule(architecture, steps, recipe.learning_rate, accumulation, f"{order}, {rows} rows, {encoder}")
    fit(PaperNetwork, schedule, lambda: task, run / "decoder.pt")
    if not is_leader() or not (state := read_checkpoint(run / "decoder.pt", schedule)):
        return None
    model = with_prompts(network_of(PaperNetwork, state), encoder, captions[:_PROMPTS_KEPT])
    save_paper_model(replace(model, order=order), run / "model.npz")
    if samples:
        write_report(run, {"decoder": state}, captions[:: max(1, len(captions) // samples)], samples)
    return run / "model.npz"

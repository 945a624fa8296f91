"""A row of a table: its buildings, their pictures, and the pictures' features."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...engine.brief.traits import Traits, caption
from ...engine.building.file import Building, write_building
from ...engine.editing.official import official
from ...engine.files import write_json
from ...engine.networks.model import Model
from ...engine.networks.pieces import PieceConstraints
from ...engine.networks.sampling import Sampler, draw
from ...engine.pipeline.compact_layout import CompactLayout
from ...engine.pipeline.generation import generate
from ...engine.pipeline.loading import compact_model
from ...engine.pipeline.results import Result
from ...engine.renders import read_renders
from ...engine.slots.order import SlotOrder
from ...engine.slots.states import CHOICES
from ...engine.steps import finish
from ..dataset import read_records
from ..scores.features import FeatureNetwork, stored_features

# One kit for all, so that only the shapes differ.
SHOT: dict[str, Any] = {"size": (160, 160), "samples": 3, "denoise": False, "kit": "plaster"}
SMALL_SHOT = SHOT | {"size": (128, 128)}


class _DraftAlone(Model):
    """Takes every guess of the draft, unchecked."""

    def fill(
        self,
        order: SlotOrder,
        states: np.ndarray,
        traits: Traits,
        sampler: Sampler,
        rng: np.random.Generator,
        slots: np.ndarray,
        logit_bias: np.ndarray | float = 0.0,
    ) -> Iterator[int]:
        assert self.draft
        sequence = PieceConstraints(order, states, slots, self.pieces.legal)
        logit_bias = np.broadcast_to(logit_bias, (len(states), CHOICES))[slots]
        drafting = self.draft.drafting(sequence, traits, sampler, logit_bias)
        while (legal := sequence.legal()) is not None:
            sequence.push(draw(drafting(sequence, legal), rng))
        states[slots] = sequence.tokens
        yield from slots[-1:].tolist()


@dataclass(frozen=True)
class Row:
    """Buildings made from the captions of the held-out set `prompts`, or with no source, that set itself."""

    prompts: str
    source: str | None = "model"
    trained: str | None = None  # the shipped model by default
    sampler: Sampler = field(default_factory=Sampler)
    draft_alone: bool = False


def _generated(row: Row, folder: Path, prompt: str, seed: int) -> Result:
    if row.draft_alone:
        return finish(
            CompactLayout(_DraftAlone(**vars(compact_model()))).generating(prompt, None, [seed], row.sampler)
        )[0]
    model = row.trained and folder / "models" / row.trained / "model.npz"
    return generate(prompt, seed, source=row.source, sampler=row.sampler, model=model, furniture=0)


def _samples(row: Row, folder: Path) -> Iterator[tuple[Building, dict[str, Any]]]:
    """All in the official classes and on their grid, since the paper's layout and its boxes have no other."""

    @cache
    def made(prompt: str, seed: int) -> tuple[Building, dict[str, Any]]:
        start = time.process_time()
        result = _generated(row, folder, prompt, seed)
        facts = {"sound": result.report.sound and not result.repairs, "seconds": time.process_time() - start}
        return official(result.building), facts | {"pieces": len(result.building.pieces)}

    for seed, record in enumerate(read_records(folder / "data" / row.prompts, "buildings")):
        assert record.building
        prompt = caption(record.traits)
        if row.source:
            yield made(prompt, seed * row.sampler.is_random)
        else:
            yield official(replace(record.building, prompt=prompt)), {"sound": True}


def _write_buildings(row: Row, folder: Path, own: Path) -> None:
    """A building that comes again is written, and so rendered, only once."""
    names: dict[Any, str] = {}
    samples: list[dict[str, Any]] = []
    for building, facts in _samples(row, folder):
        if (key := frozenset(building.pieces.keys())) not in names:
            names[key] = f"{len(samples):06}"
            write_building(replace(building, kit=None), own / "buildings" / f"{names[key]}.json")
        samples.append({"name": names[key], **facts})
    write_json(own / "samples.json", samples)


def make_row(name: str, row: Row, folder: Path, weights: str) -> tuple[np.ndarray, Sequence[dict[str, Any]]]:
    """Each sample's features and facts. Whatever an earlier run has finished is kept."""
    from ...addon.render.batch import named_files, render_files, summarise
    from ...addon.render.studio import Shot

    own = folder / "rows" / name
    renders, shot = own / "renders", Shot(**(SMALL_SHOT if row.prompts.startswith("small") else SHOT))
    if not (own / "samples.json").exists():
        _write_buildings(row, folder, own)
    if not (renders / "manifest.json").exists():
        files = named_files(own / "buildings", renders)
        finish(render_files(files, renders, shot, threads=1))
        finish(summarise(files, renders, shot))
    rendered, samples = read_renders(renders)[1], json.loads((own / "samples.json").read_bytes())
    features = stored_features(FeatureNetwork("dinov2", weights), renders, rendered)
    by_name = {each.name: values for each, values in zip(rendered, features, strict=True)}
    return np.stack([by_name[sample["name"]] for sample in samples]), samples

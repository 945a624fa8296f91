"""A row of a table: its buildings, their pictures, and the pictures' features."""

import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...engine.brief.traits import Traits, caption
from ...engine.building.file import Building, write_building
from ...engine.files import write_json
from ...engine.networks.model import Model, compact_model
from ...engine.networks.pieces import PieceScript
from ...engine.networks.sampling import Sampler, draw
from ...engine.pipeline.generation import generate
from ...engine.renders import read_renders
from ...engine.slots.order import Walk
from ...engine.slots.states import CHOICES
from ...engine.steps import finish
from ..dataset import read_records
from ..scores.features import FeatureNetwork, stored_features

# One kit for all, so that only the geometry differs.
SHOT: dict[str, Any] = {"size": (160, 160), "samples": 3, "denoise": False, "kit": "plaster"}
SMALL_SHOT = SHOT | {"size": (128, 128)}


class _DraftAlone(Model):
    def fill(
        self,
        walk: Walk,
        fillings: np.ndarray,
        traits: Traits,
        sampler: Sampler,
        rng: np.random.Generator,
        slots: np.ndarray,
        lean: np.ndarray | float = 0.0,
    ) -> Iterator[int]:
        assert self.draft
        script = PieceScript(walk, fillings, slots)
        drafting = self.draft.drafting(script, traits, sampler, np.broadcast_to(lean, (len(slots), CHOICES)))
        while (legal := script.legal()) is not None:
            script.push(draw(drafting(script, legal), rng))
        fillings[slots] = script.tokens
        yield from slots[-1:].tolist()


@dataclass(frozen=True)
class Row:
    """Buildings made from the captions of the held-out set `prompts`, or with no source, that set itself."""

    prompts: str
    source: str | None = "model"
    trained: str | None = None  # the shipped model by default
    sampler: Sampler = field(default_factory=Sampler)
    draft_alone: bool = False


def _samples(row: Row, folder: Path) -> Iterator[tuple[Building, dict[str, Any]]]:
    model: Any = row.trained and folder / "models" / row.trained / "model.npz"
    if row.draft_alone:
        model = _DraftAlone(*(getattr(compact_model(), each.name) for each in fields(Model)))

    @cache
    def made(prompt: str, seed: int) -> tuple[Building, dict[str, Any]]:
        start = time.process_time()
        result = generate(prompt, seed, source=row.source, sampler=row.sampler, model=model)
        facts = {"sound": result.report.sound and not result.repairs, "seconds": time.process_time() - start}
        return result.building, facts

    for seed, record in enumerate(read_records(folder / "data" / row.prompts, "buildings")):
        assert record.pieces is not None
        prompt = caption(record.traits)
        if row.source:
            yield made(prompt, seed * row.sampler.is_random)
        else:
            yield Building(record.pieces, prompt), {"sound": True}


def _write_buildings(row: Row, folder: Path, own: Path) -> None:
    """A building that comes again is written, and so rendered, only once."""
    names: dict[Any, str] = {}
    samples: list[dict[str, Any]] = []
    for building, facts in _samples(row, folder):
        if (key := frozenset(building.pieces.keys())) not in names:
            names[key] = f"{len(samples):06}"
            write_building(replace(building, kit=None), own / "buildings" / f"{names[key]}.json")
        samples.append({"name": names[key], "pieces": len(building.pieces), **facts})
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

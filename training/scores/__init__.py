"""`mansard eval`: scores of rendered buildings, from their pictures and from their geometry."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...engine.building.file import read_building
from ...engine.errors import MansardError
from ...engine.files import write_json
from ...engine.renders import Rendered, read_renders
from .features import FeatureNetwork, stored_features
from .geometry import geometry_scores, training_outlines
from .report import write_report
from .statistics import FEWEST_SAMPLES, Score, compare, mean_score

FIXED_PROMPT = "A high-quality 3D model of a building"


def _clip_scores(
    network: FeatureNetwork, folder: Path, buildings: Sequence[Rendered], resamples: int
) -> dict[str, Score]:
    prompts = sorted({FIXED_PROMPT, *(building.prompt for building in buildings if building.prompt)})
    pictures, texts = (
        each / np.linalg.norm(each, axis=1, keepdims=True)
        for each in (stored_features(network, folder, buildings), network.of_texts(prompts))
    )
    by_prompt = dict(zip(prompts, texts, strict=True))
    similarities = {
        "clip_fixed": list(pictures @ by_prompt[FIXED_PROMPT]),
        "clip_own": [
            own @ by_prompt[each.prompt] for own, each in zip(pictures, buildings, strict=True) if each.prompt
        ],
    }
    return {name: mean_score(each, resamples, network=network.weights) for name, each in similarities.items() if each}


def evaluate(
    pictures: Path,
    output: Path,
    reference: Path | None = None,
    features: tuple[str, str | None] = ("inception", None),
    clip: str | None = None,
    training: Path | None = None,
    resamples: int = 100,
) -> dict[str, Any]:
    """Write scores.json and report.html. `features` is a kind of network, and its weights if not the usual ones."""
    (settings, made), real = read_renders(pictures), list[Rendered]()
    if not made:
        raise MansardError(f"{pictures} holds no pictures")
    buildings, scores = [read_building(each.file) for each in made], dict[str, Score]()
    if reference:
        reference_settings, real = read_renders(reference)
        if differing := [
            name
            for name in settings
            if name not in ("passes", "views") and settings[name] != reference_settings.get(name)
        ]:
            raise MansardError(
                f"The two folders were rendered with a different {differing[0]}, which would sway every score"
            )
        if min(len(made), len(real)) < FEWEST_SAMPLES:
            raise MansardError(
                f"Comparing pictures needs at least {FEWEST_SAMPLES} in each folder, and means little below 500"
            )
        network = FeatureNetwork(*features)
        scores |= compare(
            stored_features(network, pictures, made),
            stored_features(network, reference, real),
            resamples,
            network.weights,
        )
    if clip:
        scores |= _clip_scores(FeatureNetwork("clip", clip), pictures, made, resamples)
    geometric, values = geometry_scores(buildings, training_outlines(training) if training else None, resamples)
    folders = {"pictures": pictures, "reference": reference}
    names = {key: folder and "/".join(folder.resolve().parts[1:][-2:]) for key, folder in folders.items()}
    results = {**names, "settings": settings, "scores": scores | geometric}
    write_report(output / "report.html", results, values, made, real)
    write_json(output / "scores.json", results, indent=1)
    return results

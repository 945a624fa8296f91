"""What pictures miss: soundness, obedience to the prompt, diversity, and nearness to the training data."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...engine.brief.reading import brief_for
from ...engine.brief.traits import misses
from ...engine.brief.wishes import wishes_of
from ...engine.building.file import Building
from ...engine.editing.measuring import measure_building
from ...engine.errors import MansardError
from ...engine.massing import REACH, Cells
from ...engine.soundness import check
from ..dataset import is_data_set, read_records
from ..folders import examples_in
from .statistics import Score, mean_score

# The traits that the pieces alone settle.
_JUDGED = ("storeys", "height", "roof", "windows", "courtyard", "columns", "balconies", "battlements")
_SIDE = 2 * REACH + 2  # cells: the widest that can be measured


def _centred(heights: np.ndarray) -> np.ndarray:
    """On a square of _SIDE cells."""
    if not len(columns := np.argwhere(heights)):
        return np.zeros((_SIDE, _SIDE), np.uint8)
    (x0, y0), (x1, y1) = columns.min(axis=0), columns.max(axis=0) + 1
    return np.pad(
        heights[x0:x1, y0:y1], [(spare // 2, spare - spare // 2) for spare in _SIDE - np.array([x1 - x0, y1 - y0])]
    )


def outline(cells: Cells) -> np.ndarray:
    """The roof's height over each cell, in half storeys."""
    return _centred(np.where(cells.storeys > 0, cells.peak, 0).astype(np.uint8))


def distances(own: np.ndarray, others: np.ndarray) -> np.ndarray:
    """To each of a stack of outlines: one less the share of volume in common, at the best turn or mirror image."""
    flat, totals = others.reshape(len(others), -1), others.sum(axis=(1, 2), dtype=int)
    best = np.zeros(len(others))
    for view in (_centred(np.rot90(side, turn)).ravel() for side in (own, own.T) for turn in range(4) if own.any()):
        shared = np.minimum(flat[:, view > 0], view[view > 0]).sum(axis=1, dtype=int)
        best = np.maximum(best, shared / (totals + int(view.sum()) - shared))
    return 1 - best


def _measured(building: Building) -> tuple[dict[str, str], np.ndarray]:
    try:
        traits, cells = measure_building(building)
    except MansardError:  # a heap that no grid holds: it obeys nothing, and is like nothing
        return dict.fromkeys(_JUDGED, "none"), outline(Cells.of(()))
    return traits, outline(cells)


def training_outlines(folder: Path) -> np.ndarray:
    """Of a data set's whole buildings, or a folder of building files."""
    found: Iterable[np.ndarray] = (
        (outline(record.massing.cells) for record in read_records(folder, "buildings"))
        if is_data_set(folder)
        else examples_in(folder, lambda building: _measured(building)[1])
    )
    return np.stack(list(tqdm(found, "training buildings", mininterval=5, leave=False)))


def _obeys(prompt: str | None, traits: dict[str, str]) -> bool | None:
    """None if the prompt asks for nothing that can be measured."""
    try:
        wishes = {name: value for name, value in wishes_of(brief_for(prompt or "")).items() if name in _JUDGED}
    except MansardError:
        return None
    return not misses(wishes, traits) if wishes else None


def _is_sound(building: Building) -> bool:
    try:
        return check(building.pieces, building.grid).sound
    except MansardError:
        return False


def geometry_scores(
    buildings: Sequence[Building], training: np.ndarray | None, resamples: int
) -> tuple[dict[str, Score], dict[str, list[float]]]:
    """The scores, and each building's own values for plots."""
    traits, shapes = zip(*map(_measured, tqdm(buildings, "geometry", mininterval=5, leave=False)), strict=True)
    outlines = np.stack(shapes)
    values: dict[str, list] = {
        "sound": [_is_sound(building) for building in buildings],
        "obedient": [
            verdict
            for building, built in zip(buildings, traits, strict=True)
            if (verdict := _obeys(building.prompt, built)) is not None
        ],
        "pieces": [len(building.pieces) for building in buildings],
        "nearest_other": [
            np.delete(distances(own, outlines), number).min()
            for number, own in enumerate(outlines)
            if len(outlines) > 1
        ],
        "nearest_training": [distances(own, training).min() for own in outlines] if training is not None else [],
    }
    values = {name: np.array(each, float).tolist() for name, each in values.items() if each}
    return {name: mean_score(each, resamples) for name, each in values.items()}, values

"""A building, and its file: the official JSON with a few extra keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..catalogue import PIECE_CLASSES
from ..errors import MansardError
from ..files import read_json, require_version, write_json
from ..massing import Massing
from ..renders import MANIFEST
from .pieces import Pieces

FORMAT_VERSION = 1
MAX_PIECES = 50_000
MAX_MAGNITUDE = 10_000_000

_NOISE = 0.05  # units or degrees from a whole number: what a trip through floats leaves
_CLASS_OF_ID = {piece_class.building_id: index for index, piece_class in enumerate(PIECE_CLASSES)}
_VECTORS = {"location": ("x", "y", "z"), "rotation": ("roll", "pitch", "yaw")}


@dataclass(frozen=True)
class Building:
    pieces: Pieces
    prompt: str | None = None
    seed: int | None = None
    kit: str | None = None
    massing: Massing | None = None
    yaw: float = 0.0  # of the whole, in degrees about the origin; the pieces keep to their own grid


def _number(holder: Any, key: str) -> float:
    if not isinstance(holder, dict) or key not in holder:
        raise ValueError(f'"{key}" is missing')
    value = holder[key]
    if type(value) not in (int, float) or not abs(value) <= MAX_MAGNITUDE * (10 if key == "building_id" else 1):
        raise ValueError(f'"{key}" is {value!r:.40}, not a number within range')
    return value


def _element(element: Any) -> list[float]:
    building_id = _number(element, "building_id")
    if building_id not in _CLASS_OF_ID:
        raise ValueError(f"{building_id} is not the building_id of any piece class")
    row = [_CLASS_OF_ID[int(building_id)], _number(element, "floor") if "floor" in element else 0]
    for vector, keys in _VECTORS.items():
        if vector not in element:
            raise ValueError(f'"{vector}" is missing')
        row += [_number(element[vector], key) for key in keys]
    return row


def _extra(document: dict[str, Any], key: str, kind: type) -> Any:
    if (value := document.get(key)) is not None and not isinstance(value, kind):
        raise ValueError(f'"{key}" cannot be {value!r:.40}')
    return value


def _building(document: Any) -> Building:
    if not isinstance(document, dict) or not isinstance(elements := document.get("elements"), list):
        raise ValueError('it has no "elements" list')
    require_version(document.get("format_version", 0), FORMAT_VERSION)
    if len(elements) > MAX_PIECES:
        raise ValueError(f"it has {len(elements):,} pieces, and the limit is {MAX_PIECES:,}")
    rows = np.zeros((len(elements), 8))
    for index, element in enumerate(elements):
        try:
            rows[index] = _element(element)
        except ValueError as error:
            raise ValueError(f"element {index}: {error}") from error
    try:
        massing = None if document.get("massing") is None else Massing.from_json(document["massing"])
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"its massing is damaged ({error})") from error
    rows = np.where(np.abs(rows - rows.round()) < _NOISE, rows.round(), rows)
    angles = rows[:, 5:]
    angles -= 360 * np.ceil((angles - 180) / 360)
    rows += 0.0  # no minus zero
    pieces = Pieces(rows[:, 0].astype(int), rows[:, 2:5], rows[:, 5:], rows[:, 1].astype(int))
    return Building(
        pieces,
        _extra(document, "prompt", str) or _extra(document, "caption", str),
        _extra(document, "seed", int),
        _extra(document, "kit", str),
        massing,
        _number(document, "yaw") if "yaw" in document else 0.0,
    )


def read_building(path: Path | str) -> Building:
    return read_json(path, "a building", _building)


def building_files(folder: Path) -> dict[str, Path]:
    """The .json files at any depth, by their paths less the suffix. Hidden ones and render manifests are left out."""
    if not folder.is_dir():
        raise MansardError(f"{folder} is not a folder")
    found = {
        path.relative_to(folder): path for path in sorted(folder.rglob("*.[jJ][sS][oO][nN]")) if path.name != MANIFEST
    }
    files = {
        name.with_suffix("").as_posix(): path
        for name, path in found.items()
        if not any(p.startswith(".") for p in name.parts)
    }
    if not files:
        raise MansardError(f"{folder} holds no .json file")
    return files


def write_building(building: Building, path: Path | str) -> None:
    pieces = building.pieces

    def named(vector: str, values: list[float]) -> dict[str, float]:
        return {
            key: int(value) if value.is_integer() else value
            for key, value in zip(_VECTORS[vector], values, strict=True)
        }

    columns = (pieces.classes, pieces.positions, pieces.rotations, pieces.floors)
    elements = [
        {
            "building_id": PIECE_CLASSES[piece_class].building_id,
            "location": named("location", position),
            "rotation": named("rotation", rotation),
            "floor": floor,
        }
        for piece_class, position, rotation, floor in zip(*(column.tolist() for column in columns), strict=True)
    ]
    document = {
        "format_version": FORMAT_VERSION,
        "prompt": building.prompt,
        "seed": building.seed,
        "kit": building.kit,
        "massing": building.massing and building.massing.to_json(),
        "yaw": building.yaw or None,
        "elements": elements,
    }
    write_json(path, {key: value for key, value in document.items() if value is not None})

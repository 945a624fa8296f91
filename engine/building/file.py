"""A building, and its file: the official JSON with a few extra keys."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..brief.document import Brief, tidied
from ..catalogue import PIECE_CLASSES
from ..errors import MansardError
from ..files import read_json, relative_path, write_json
from ..looks.styles import STYLES
from ..massing import Massing
from ..massing.storage import massing_from_json, massing_to_json
from ..renders import MANIFEST
from ..validation import Malformed, require_version
from .grid import OFFICIAL_GRID, Grid
from .pieces import NO_PIECES, Pieces

FORMAT_VERSION = 2
MAX_PIECES = 50_000
MAX_MAGNITUDE = 10_000_000
MAX_LOCATION = 50_000_000  # metres, which is past any map's coordinates

_NOISE = 0.05  # units or degrees from a whole number: what a trip through floats leaves
_CLASS_OF_ID = {piece_class.building_id: index for index, piece_class in enumerate(PIECE_CLASSES)}
_VECTORS = {"location": ("x", "y", "z"), "rotation": ("roll", "pitch", "yaw")}


@dataclass(frozen=True)
class Building:
    pieces: Pieces
    prompt: str | None = None
    seed: int | None = None
    kit: str | None = None  # a name, or the path of an own kit's file
    massing: Massing | None = None
    yaw: float = 0.0  # of the whole, in degrees about the origin; the pieces keep to their own grid
    grid: Grid = OFFICIAL_GRID
    location: tuple[float, ...] = (0, 0, 0)  # of its origin, in metres along the file's axes
    brief: Brief | None = None
    dressing: Pieces = field(default_factory=lambda: NO_PIECES)
    look: dict[str, Any] = field(default_factory=dict)  # JSON data: its finishes, conditions and lettering
    # The keys of the file that it was read from, so that those of other programs are written back.
    header: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


def is_kit_file(kit: Path | str) -> bool:
    return str(kit).lower().endswith(".json")


def kit_meant(kit: Path | str, folder: Path = Path()) -> str:
    """One of our names as we spell it, or the full path of a file given from `folder`. Any other name stays."""
    if is_kit_file(kit):
        return str((folder / str(kit).replace("\\", "/")).resolve())
    return name if (name := str(kit).strip().lower()) in STYLES else str(kit)


def _number(holder: Any, key: str, most: int = MAX_MAGNITUDE) -> float:
    if not isinstance(holder, dict) or key not in holder:
        raise Malformed(f'"{key}" is missing')
    value = holder[key]
    if type(value) not in (int, float) or not abs(value) <= most:
        raise Malformed(f'"{key}" is {value!r:.40}, not a number within range')
    return value


def _element(element: Any) -> list[float]:
    building_id = _number(element, "building_id", 10 * MAX_MAGNITUDE)
    if building_id not in _CLASS_OF_ID:
        raise Malformed(f"{building_id} is not the building_id of any piece class")
    row = [_CLASS_OF_ID[int(building_id)], _number(element, "floor") if "floor" in element else 0]
    for vector, keys in _VECTORS.items():
        if vector not in element:
            raise Malformed(f'"{vector}" is missing')
        row += [_number(element[vector], key) for key in keys]
    scale = [_number(element["scale"], key) for key in "xyz"] if "scale" in element else [1, 1, 1]
    return row + scale


def _part(document: dict[str, Any], key: str, parse: Callable[[Any], Any], default: Any = None) -> Any:
    try:
        return default if document.get(key) is None else parse(document[key])
    except Malformed as error:
        raise Malformed(f"its {key} is damaged ({error})") from error


def _extra(document: dict[str, Any], key: str, kind: type) -> Any:
    if (value := document.get(key)) is not None and not isinstance(value, kind):
        raise Malformed(f'"{key}" cannot be {value!r:.40}')
    return value


def _is_our_brief(document: dict[str, Any]) -> bool:
    """Another program may keep its own text under that key."""
    return isinstance(document.get("brief"), dict)


def _building(document: Any, folder: Path) -> Building:
    if not isinstance(document, dict) or not isinstance(elements := document.get("elements"), list):
        raise Malformed('it has no "elements" list')
    require_version(document.get("format_version", 0), FORMAT_VERSION)
    if len(elements) > MAX_PIECES:
        raise Malformed(f"it has {len(elements):,} pieces, and the limit is {MAX_PIECES:,}")
    rows = np.zeros((len(elements), 11))
    for index, element in enumerate(elements):
        try:
            rows[index] = _element(element)
        except Malformed as error:
            raise Malformed(f"element {index}: {error}") from error
    rows, scales = rows[:, :8], np.abs(rows[:, 8:])
    rows = np.where(np.abs(rows - rows.round()) < _NOISE, rows.round(), rows)
    angles = rows[:, 5:]
    angles -= 360 * np.ceil((angles - 180) / 360)
    rows += 0.0  # no minus zero
    pieces = Pieces(
        rows[:, 0].astype(int), rows[:, 2:5], rows[:, 5:], rows[:, 1].astype(int), scales, np.array(elements)
    )
    kit = _extra(document, "kit", str)
    return Building(
        pieces,
        _extra(document, "prompt", str) or _extra(document, "caption", str),
        _extra(document, "seed", int),
        kit_meant(kit, folder) if kit else None,
        _part(document, "massing", massing_from_json),
        _number(document, "yaw") if "yaw" in document else 0.0,
        _part(document, "grid", Grid.from_json, OFFICIAL_GRID),
        _part(
            document, "location", lambda point: tuple(_number(point, key, 2 * MAX_LOCATION) for key in "xyz"), (0, 0, 0)
        ),
        _part(document, "brief", tidied) if _is_our_brief(document) else None,
        header={key: value for key, value in document.items() if key != "elements"},
    )


def read_building(path: Path | str) -> Building:
    return read_json(path, "a building", lambda document: _building(document, Path(path).resolve().parent))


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


def _written(
    source: Any, piece_class: int, position: list[float], rotation: list[float], floor: int, scale: list[float]
) -> dict[str, Any]:
    element = {**(source or {}), "building_id": PIECE_CLASSES[piece_class].building_id}
    for (vector, keys), values in zip(_VECTORS.items(), (position, rotation), strict=True):
        numbers = (int(value) if value.is_integer() else value for value in values)
        element[vector] = element.get(vector, {}) | dict(zip(keys, numbers, strict=True))
    element.pop("scale", None)
    return element | {"floor": floor} | ({} if scale == [1, 1, 1] else {"scale": dict(zip("xyz", scale, strict=True))})


def write_building(building: Building, path: Path | str) -> None:
    pieces, header, kit = building.pieces, building.header, building.kit
    columns = (pieces.elements, pieces.classes, pieces.positions, pieces.rotations, pieces.floors, pieces.scales)
    # A copy of the caption would hide later changes to it.
    only_captioned = not header.get("prompt") and building.prompt == header.get("caption")
    ours = {
        "format_version": FORMAT_VERSION,
        "prompt": None if only_captioned else building.prompt,
        "brief": building.brief if building.brief is not None or _is_our_brief(header) else header.get("brief"),
        "seed": building.seed,
        "kit": relative_path(Path(kit), Path(path).resolve().parent) if kit and is_kit_file(kit) else kit,
        "massing": building.massing and massing_to_json(building.massing),
        "grid": None if building.grid == OFFICIAL_GRID else building.grid.to_json(),
        "location": dict(zip("xyz", building.location, strict=True)) if any(building.location) else None,
        "yaw": building.yaw or None,
        "elements": [_written(*row) for row in zip(*(column.tolist() for column in columns), strict=True)],
    }
    write_json(path, {key: value for key, value in (header | ours).items() if value is not None or key not in ours})

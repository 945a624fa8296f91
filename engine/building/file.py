"""A building, and its file: the official JSON with a few extra keys."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..brief.document import Brief, stored_brief
from ..errors import MansardError
from ..files import read_json, relative_path, write_json
from ..looks.styles import STYLES
from ..massing import Massing
from ..massing.storage import massing_from_json, massing_to_json
from ..renders import MANIFEST
from ..rooms import rooms_of
from ..validation import Malformed, require_version
from .elements import from_elements, number_at, to_elements
from .grid import OFFICIAL_GRID, Grid
from .look import checked_look
from .pieces import NO_PIECES, Pieces

FORMAT_VERSION = 2
MAX_LOCATION = 50_000_000  # metres, which is past any map's coordinates

_LOOK_KEYS = ("look", "dressing", "ruled_dressing")
_dressing = partial(from_elements, dressing=True)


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
    # The dressing as the rules placed it, if it has been changed by hand since.
    ruled_dressing: Pieces | None = None
    # The keys of the file that it was read from, so that those of other programs are written back.
    header: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)


def is_kit_file(kit: Path | str) -> bool:
    return str(kit).lower().endswith(".json")


def kit_meant(kit: Path | str, folder: Path = Path()) -> str:
    """One of our names as we spell it, or the full path of a file given from `folder`. Any other name stays."""
    if is_kit_file(kit):
        return str((folder / str(kit).replace("\\", "/")).resolve())
    return name if (name := str(kit).strip().lower()) in STYLES else str(kit)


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


def _look_of_ours(document: dict[str, Any]) -> dict[str, Any]:
    """Before format version 2, these keys can only be another program's."""
    return {key: document[key] for key in _LOOK_KEYS if key in document and document.get("format_version", 0) >= 2}


def _building(document: Any, folder: Path) -> Building:
    if not isinstance(document, dict) or not isinstance(elements := document.get("elements"), list):
        raise Malformed('it has no "elements" list')
    require_version(document.get("format_version", 0), FORMAT_VERSION)
    pieces, ours = from_elements(elements), _look_of_ours(document)
    kit = _extra(document, "kit", str)
    return Building(
        pieces,
        _extra(document, "prompt", str) or _extra(document, "caption", str),
        _extra(document, "seed", int),
        kit_meant(kit, folder) if kit else None,
        _part(document, "massing", massing_from_json),
        number_at(document, "yaw") if "yaw" in document else 0.0,
        _part(document, "grid", Grid.from_json, OFFICIAL_GRID),
        _part(
            document,
            "location",
            lambda point: tuple(number_at(point, key, 2 * MAX_LOCATION) for key in "xyz"),
            (0, 0, 0),
        ),
        _part(document, "brief", stored_brief) if _is_our_brief(document) else None,
        _part(ours, "dressing", _dressing, NO_PIECES),
        _part(ours, "look", checked_look, {}),
        _part(ours, "ruled_dressing", _dressing),
        header={key: value for key, value in document.items() if key != "elements" and key not in ours},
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


def _rooms(building: Building) -> Any:
    """For other programs to read: the massing holds the same. Another program's own value stays if we have none."""
    listed = [
        {"number": room.number, "kind": room.kind, "storey": room.storey + 1, "cells": room.cells}
        for room in rooms_of(building)
        if room.kind
    ]
    return listed or (None if _has_our_rooms(building.header) else building.header.get("rooms"))


def _has_our_rooms(document: dict[str, Any]) -> bool:
    return isinstance(massing := document.get("massing"), dict) and "rooms" in massing


def write_building(building: Building, path: Path | str) -> None:
    header, kit, ruled = building.header, building.kit, building.ruled_dressing
    # A copy of the caption would hide later changes to it.
    only_captioned = not header.get("prompt") and building.prompt == header.get("caption")
    ours = {
        "format_version": FORMAT_VERSION,
        "prompt": None if only_captioned else building.prompt,
        "brief": building.brief if building.brief is not None or _is_our_brief(header) else header.get("brief"),
        "seed": building.seed,
        "kit": relative_path(Path(kit), Path(path).resolve().parent) if kit and is_kit_file(kit) else kit,
        "massing": building.massing and massing_to_json(building.massing),
        "rooms": _rooms(building),
        "grid": None if building.grid == OFFICIAL_GRID else building.grid.to_json(),
        "location": dict(zip("xyz", building.location, strict=True)) if any(building.location) else None,
        "yaw": building.yaw or None,
        "look": building.look or None,
        "elements": to_elements(building.pieces),
        "dressing": to_elements(building.dressing) or None,
        "ruled_dressing": None if ruled is None else to_elements(ruled),
    }
    # Another program's values under these keys go aside, since the file now has our version.
    ours |= {f"former_{key}": header[key] for key in _LOOK_KEYS if key in header}
    if "rooms" in header and ours["rooms"] != header["rooms"] and not _has_our_rooms(header):
        ours["former_rooms"] = header["rooms"]
    write_json(path, {key: value for key, value in (header | ours).items() if value is not None or key not in ours})

"""An artist's own kit: which of their meshes stand for which piece class. It is saved as JSON."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ...engine.catalogue import CLASS_NAMES
from ...engine.errors import MansardError
from ...engine.files import read_json, relative_path, write_json
from ...engine.validation import Malformed, require_version
from .. import KIT_NAMES, Kit

MAPPING_VERSION = 1
MAX_ENTRIES = 5000
# Size and pivot from the kit's grid, so that eaves overhang; the whole mesh stretched to the box; or only scaled.
FITS = ("grid", "box", "scale")


@dataclass(frozen=True)
class Entry:
    mesh: str  # a file in the source folder, or an object in the source .blend
    piece_class: str
    weight: float = 1.0  # its share among the class's entries; 0 leaves it out
    turn: int | None = None  # quarter turns that bring it to the class's facing; None finds them
    fit: str = FITS[0]


@dataclass(frozen=True)
class OwnKit:
    source: Path
    cell: float  # a wall's width in the source's units
    entries: tuple[Entry, ...]
    stand_in: Kit = Kit("timber")  # noqa: RUF009 - for classes with no entry

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        return {
            "format_version": MAPPING_VERSION,
            "source": relative_path(self.source, folder) if folder else self.source.resolve().as_posix(),
            "cell": self.cell,
            "stand_in": self.stand_in.name,
            "entries": [asdict(entry) for entry in self.entries],
        }


def _field(holder: Any, key: str, allowed: Any, default: Any = ...) -> Any:
    """`allowed` is a type, or the values."""
    if not isinstance(holder, dict) or (value := holder.get(key, default)) is ...:
        raise Malformed(f'"{key}" is missing')
    if allowed is float:
        fine = type(value) in (int, float) and 0 <= value < 1e6
    else:
        fine = isinstance(value, allowed) if isinstance(allowed, type) else value in allowed
    if not fine:
        raise Malformed(f'"{key}" cannot be {value!r:.40}')
    return value


def _entry(number: int, row: Any) -> Entry:
    try:
        return Entry(
            _field(row, "mesh", str),
            _field(row, "piece_class", CLASS_NAMES),
            _field(row, "weight", float, 1),
            _field(row, "turn", (None, 0, 1, 2, 3), None),
            _field(row, "fit", FITS, FITS[0]),
        )
    except Malformed as error:
        raise Malformed(f"entry {number}: {error}") from error


def own_kit_of(document: Any, folder: Path) -> OwnKit:
    require_version(_field(document, "format_version", int, 1), MAPPING_VERSION)
    if not (cell := _field(document, "cell", float)):
        raise Malformed('"cell" cannot be 0')
    if len(rows := _field(document, "entries", list)) > MAX_ENTRIES:
        raise Malformed(f"it has {len(rows):,} entries, and the limit is {MAX_ENTRIES:,}")
    entries = tuple(_entry(*numbered) for numbered in enumerate(rows))
    stand_in = Kit(_field(document, "stand_in", KIT_NAMES, OwnKit.stand_in.name))
    return OwnKit(folder / _field(document, "source", str).replace("\\", "/"), cell, entries, stand_in)


def read_kit(path: Path | str) -> OwnKit:
    return read_json(path, "a kit", lambda document: own_kit_of(document, Path(path).resolve().parent))


def write_kit(kit: OwnKit, path: Path | str) -> None:
    if Path(path).suffix.lower() != ".json":
        raise MansardError(f"Cannot write {path}: a kit's name must end in .json")
    write_json(path, kit.to_json(Path(path).parent), indent=1)

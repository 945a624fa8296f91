"""An artist's own kit: which of their meshes stand for which piece class. It is saved as JSON."""

import os
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from ...engine.catalogue import CLASS_NAMES
from ...engine.errors import MansardError
from ...engine.files import read_json, relative_path, write_json
from ...engine.output_guard import protect
from ...engine.validation import Malformed, require_version
from .. import KIT_NAMES, Kit

MAPPING_VERSION = 1
MAX_ENTRIES = 5000
# Size and pivot from the kit's grid, so that eaves overhang; the whole mesh stretched to the box; or only scaled.
FITS = ("grid", "box", "scale")

_SIDE_FILES = (".mtl", ".bin", ".png", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp", ".webp", ".exr")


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
    file: Path | None = field(default=None, compare=False)  # that it was read from

    def file_of(self, entry: Entry) -> Path:
        return self.source if self.source.suffix.lower() == ".blend" else self.source / entry.mesh

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        return {
            "format_version": MAPPING_VERSION,
            "source": relative_path(self.source, folder) if folder else self.source.resolve().as_posix(),
            "cell": self.cell,
            "stand_in": self.stand_in.name,
            "entries": [asdict(entry) for entry in self.entries],
        } | ({"file": str(self.file)} if self.file and not folder else {})


def _field(holder: Any, key: str, allowed: Any, default: Any = ...) -> Any:
    """`allowed` is a type, or the values."""
    if not isinstance(holder, dict) or (value := holder.get(key, default)) is ...:
        raise Malformed(f'"{key}" is missing')
    if isinstance(allowed, tuple) and isinstance(value, str):
        value = value.strip().lower().replace(" ", "_")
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
    source, file = _field(document, "source", str).replace("\\", "/"), _field(document, "file", str, "")
    return OwnKit(folder / source, cell, entries, stand_in, Path(file) if file else None)


def read_kit(path: Path | str) -> OwnKit:
    kit = read_json(path, "a kit", lambda document: own_kit_of(document, Path(path).resolve().parent))
    protect([path, *map(kit.file_of, kit.entries)])
    return replace(kit, file=Path(path).resolve())


def kit_files(kit: OwnKit) -> list[Path]:
    """Its meshes, and the materials, buffers and textures in its folder that these name."""
    found = set(filter(os.path.isfile, map(kit.file_of, kit.entries)))
    beside = [path for path in kit.source.rglob("*") if path.suffix.lower() in _SIDE_FILES and path.is_file()]
    unread = list(found)
    while unread and beside:
        data = unread.pop().read_bytes().lower()
        named = [path for path in beside if os.fsencode(path.name).lower() in data]
        found.update(named)
        unread += [path for path in named if path.suffix.lower() == ".mtl"]
        beside = [path for path in beside if path not in found]
    return sorted(found)


def require_kit_name(path: Path | str) -> None:
    if Path(path).suffix.lower() != ".json":
        raise MansardError(f"Cannot write {path}: a kit's name must end in .json")


def write_kit(kit: OwnKit, path: Path | str, guessed: bool = False) -> None:
    """A guess does not replace a mapping that someone has tuned."""
    require_kit_name(path)
    write_json(path, kit.to_json(Path(path).resolve().parent), indent=1, derived=guessed)

"""An artist's own kit: which of their meshes stand for which piece class. It is saved as JSON."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...engine.errors import MansardError
from ...engine.files import read_json, relative_path, write_json
from ...engine.output_guard import protect
from ...engine.own_kits.entries import PACKS, Entry, field_of
from ...engine.own_kits.stock import MAPPING_VERSION, Stock, stock_fields
from ...engine.validation import Malformed
from .. import KIT_NAMES, Kit

_SIDE_FILES = (".mtl", ".bin", ".png", ".jpg", ".jpeg", ".tga", ".tif", ".tiff", ".bmp", ".webp", ".exr")


@dataclass(frozen=True)
class OwnKit(Stock):
    source: Path
    stand_in: Kit = Kit("timber")  # noqa: RUF009 - for classes with no entry
    packs: tuple[tuple[str, Path], ...] = ()  # its further sources, by name

    def __hash__(self) -> int:
        # Every piece's look holds its kit, and a hash of all the entries would be slow.
        return hash((self.source, self.cell, len(self.entries)))

    def source_of(self, entry: Entry) -> Path:
        return dict(self.packs).get(entry.pack, self.source)

    def file_of(self, entry: Entry) -> Path:
        source = self.source_of(entry)
        return source if source.suffix.lower() == ".blend" else source / entry.mesh

    def to_json(self, folder: Path | None = None) -> dict[str, Any]:
        sources = {
            name: relative_path(path, folder) if folder else path.resolve().as_posix()
            for name, path in (("source", self.source), *self.packs)
        }
        return {
            "format_version": MAPPING_VERSION,
            **sources,
            "cell": self.cell,
            **({"storey": self.storey, "scale": self.scale, "only": self.only} if self.storey else {}),
            "stand_in": self.stand_in.name,
            "entries": [entry.to_json() for entry in self.entries],
        } | ({"file": str(self.file)} if self.file and not folder else {})


def own_kit_of(document: Any, folder: Path) -> OwnKit:
    def path(key: str) -> Path:
        return folder / str(field_of(document, key, str)).replace("\\", "/")

    fields, file = stock_fields(document), field_of(document, "file", str, "")
    if lacking := {entry.pack for entry in fields["entries"]} - {"", *document}:
        raise Malformed(f'"{min(lacking)}" is missing, and an entry has it as its pack')
    stand_in = Kit(field_of(document, "stand_in", KIT_NAMES, OwnKit.stand_in.name))
    packs = tuple((name, path(name)) for name in PACKS if name in document)
    return OwnKit(path("source"), stand_in, packs, **fields, file=Path(file) if file else None)


def read_kit(path: Path | str) -> OwnKit:
    kit = read_json(path, "a kit", lambda document: own_kit_of(document, Path(path).resolve().parent))
    protect([path, *map(kit.file_of, kit.entries)])
    return replace(kit, file=Path(path).resolve())


def kit_files(kit: OwnKit) -> list[Path]:
    """Its meshes, and the materials, buffers and textures in its folders that these name."""
    found = set(filter(os.path.isfile, map(kit.file_of, kit.entries)))
    within = (path for source in (kit.source, *dict(kit.packs).values()) for path in source.rglob("*"))
    beside = [path for path in within if path.suffix.lower() in _SIDE_FILES and path.is_file()]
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


def require_a_wall(kit: OwnKit) -> None:
    if "wall" not in kit.classes:
        raise MansardError(
            f"No mesh in {kit.source.name} is mapped to a wall. A kit needs one: a plain upright panel, or a block"
        )


def write_kit(kit: OwnKit, path: Path | str, guessed: bool = False) -> None:
    """A guess does not replace a mapping that someone has tuned."""
    require_kit_name(path)
    require_a_wall(kit)
    write_json(path, kit.to_json(Path(path).resolve().parent), indent=1, derived=guessed)

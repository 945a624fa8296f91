"""What a folder of pictures holds, and which of them are still true of their building files and kits."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ...engine.building.file import is_kit_file
from ...engine.errors import MansardError
from ...engine.files import read_json, relative_path, write_json
from ...engine.output_guard import digest_of_all
from ...engine.renders import MANIFEST, ROW, checksum_of, read_manifest
from ...engine.validation import validate
from ...primitives_library.own_kits.mapping import kit_files, read_kit

Record = dict[str, Any]

_RECORDS = ".records"


class Records:
    """A file for each building, so that workers share nothing. The manifest is only these put together."""

    def __init__(self, output: Path) -> None:
        self._output, self._kits = output, dict[Path, str]()
        rows = read_manifest(output)["buildings"] if (output / MANIFEST).exists() else []
        self.by_name: dict[str, Record] = {row["name"]: row for row in rows}
        for path in sorted((output / _RECORDS).rglob("*.record")):
            # A damaged record only means that the building is rendered again.
            with suppress(MansardError):
                record = read_json(path, "a record", lambda row: validate(row, ROW | {"file?": str}))
                if not path.parent.name.startswith(".mansard-"):
                    # Release 0.1 named the file in the manifest alone.
                    listed = self.by_name.get(record["name"], {})
                    self.by_name[record["name"]] = {"file": listed.get("file", "")} | record

    def file_of(self, record: Record) -> Path:
        return (self._output / record["file"]).resolve()

    def pictures_of(self, record: Record) -> list[Path]:
        return [self._output / file for view in record["views"] for file in view.values() if isinstance(file, str)]

    def _kit_digest(self, path: Path) -> str:
        if path not in self._kits:
            self._kits[path] = digest_of_all([path, *kit_files(read_kit(path))])
        return self._kits[path]

    def origin(self, file: Path, checksum: int | None, kit: str | None) -> Record:
        """All that the pictures depend on, beside the folder's settings."""
        origin: Record = {"file": relative_path(file, self._output), "checksum": checksum}
        if kit and is_kit_file(kit):
            origin |= {"kit": relative_path(Path(kit), self._output), "kit_digest": self._kit_digest(Path(kit))}
        return origin

    def shows(self, name: str, origin: Record) -> bool:
        """Whether its pictures are there, and of just this, wherever the files have moved."""
        return (
            (record := self.by_name.get(name)) is not None
            and all(record.get(key) == origin.get(key) for key in ("checksum", "kit_digest"))
            and all(map(Path.is_file, self.pictures_of(record)))
        )

    def is_true(self, record: Record, kit: str | None) -> bool:
        """`kit` is the one that the folder's settings impose."""
        file, kit = self.file_of(record), kit or (record.get("kit") and str(self._output / record["kit"]))
        try:
            return file.is_file() and self.shows(record["name"], self.origin(file, checksum_of(file), kit))
        except MansardError:  # its kit is gone
            return False

    def require_no_clash(self, files: dict[str, Path]) -> None:
        for name, path in files.items():
            if not (record := self.by_name.get(name)) or not record["file"] or self.file_of(record) == path.resolve():
                continue
            if record.get("checksum") != checksum_of(path) and (picture := self.pictures_of(record)[0]).is_file():
                raise MansardError(
                    f"{picture} shows {self.file_of(record)}, and would be replaced by {path}; choose another folder"
                )

    def write(self, record: Record) -> None:
        if record != self.by_name.get(record["name"]):
            write_json(self._output / _RECORDS / f"{record['name']}.record", record)

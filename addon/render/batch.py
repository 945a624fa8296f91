"""Rendering a folder of buildings, in a way that a kill or a second worker cannot tear.

A building's pictures are moved into place before its record is, so a record proves them whole. The manifest is only the
records put together.
"""

import json
import zlib
from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building, building_files, read_building
from ...engine.catalogue import CLASS_NAMES
from ...engine.errors import MansardError
from ...engine.files import read_json, relative_path, write_json
from ...engine.renders import MANIFEST, RENDERS_VERSION
from ..export.blender_files import written_by_blender
from .studio import Shot, Studio

_SETTINGS, _RECORDS, _SHEETS = ".settings", ".records", "sheets"
_SHEET_COLUMNS, _SHEET_TILES, _TILE_WIDTH = 8, 48, 240


@dataclass
class Tally:
    total: int
    rendered: int = 0
    kept: int = 0  # from an earlier run
    bad: list[str] = field(default_factory=list)

    @property
    def done(self) -> int:
        return self.rendered + self.kept + len(self.bad)


def _checksum(path: Path) -> int | None:
    try:
        return zlib.crc32(path.read_bytes())
    except OSError:  # reading it as a building will say why
        return None


def _record(output: Path, name: str, checksum: int | None) -> dict[str, Any] | None:
    """If it is of this very file, and its pictures are still there."""
    try:
        record = json.loads((output / _RECORDS / f"{name}.record").read_bytes())
        files = [file for view in record["views"] for file in view.values() if isinstance(file, str)]
        return record if record["checksum"] == checksum and all((output / file).is_file() for file in files) else None
    except (OSError, ValueError, KeyError):
        return None


def named_files(source: Path, output: Path) -> dict[str, Path]:
    """Each building file, by its path within the source less the suffix."""
    if source.is_file():
        return {source.stem: source}
    if source.resolve() == output.resolve():
        raise MansardError("The pictures need a folder of their own; choose another")
    return building_files(source)


def claim(output: Path, shot: Shot) -> None:
    """One folder holds pictures of one kind."""
    settings = json.loads(json.dumps(asdict(shot)))
    if (output / _SETTINGS).exists():
        if read_json(output / _SETTINGS, "render settings", lambda stored: stored) != settings:
            raise MansardError(f"{output} holds pictures made with other settings; use those, or another folder")
    elif (output / MANIFEST).exists() or (output / "pictures").exists():
        raise MansardError(f"{output} already holds other work; choose another folder")
    else:
        write_json(output / _SETTINGS, settings)


def _render_file(studio: Studio, building: Building, name: str, checksum: int | None, output: Path) -> None:
    stem = output / "pictures" / name
    with written_by_blender(stem, only_beside=True) as scratch:
        views = studio.render(building, scratch)
    for view in views:
        view |= {
            key: stem.with_name(file).relative_to(output).as_posix()
            for key, file in view.items()
            if isinstance(file, str)
        }
    record = {"name": name, "checksum": checksum, "prompt": building.prompt, "device": studio.device, "views": views}
    write_json(output / _RECORDS / f"{name}.record", record)


def render_files(files: dict[str, Path], output: Path, shot: Shot, threads: int = 0) -> Generator[Tally, None, Tally]:
    claim(output, shot)
    tally, studio = Tally(len(files)), Studio(shot, threads)
    try:
        for name, path in files.items():
            if _record(output, name, checksum := _checksum(path)):
                tally.kept += 1
                continue
            try:
                if not len((building := read_building(path)).pieces):
                    raise MansardError(f"{path} has no pieces")
            except MansardError as error:
                tally.bad.append(str(error))
            else:
                _render_file(studio, building, name, checksum, output)
                tally.rendered += 1
            yield tally
    finally:
        studio.close()
    return tally


def _tile(path: Path, size: tuple[int, int]) -> np.ndarray:
    image: Any = bpy.data.images.load(str(path))
    try:
        image.scale(*size)
        pixels = np.empty(size[0] * size[1] * 4, np.float32)
        image.pixels.foreach_get(pixels)
        return pixels.reshape(size[1], size[0], 4)
    finally:
        bpy.data.images.remove(image)


def _write_sheet(path: Path, pictures: Sequence[Path], shape: tuple[int, int]) -> None:
    width = min(_TILE_WIDTH, shape[0])
    height, columns = max(1, width * shape[1] // shape[0]), min(_SHEET_COLUMNS, len(pictures))
    rows = -(-len(pictures) // columns)
    pixels = np.ones((rows, height, columns, width, 4), np.float32)
    for place, picture in enumerate(pictures):
        # Blender's pictures start at the bottom.
        pixels[rows - 1 - place // columns, :, place % columns] = _tile(picture, (width, height))
    image: Any = bpy.data.images.new("sheet", columns * width, rows * height)
    try:
        image.pixels.foreach_set(pixels.ravel())
        image.file_format = "JPEG"
        with written_by_blender(path) as scratch:
            image.save(filepath=str(scratch))
    finally:
        bpy.data.images.remove(image)


def summarise(files: dict[str, Path], output: Path, shot: Shot) -> Generator[None, None, int]:
    """Write the manifest and contact sheets of what all workers have done so far, and count its buildings."""
    records = [record for name, path in files.items() if (record := _record(output, name, _checksum(path)))]
    for record in records:
        record["file"] = relative_path(files[record["name"]], output)
    header = {"format_version": RENDERS_VERSION, "blender": bpy.app.version_string}
    write_json(output / MANIFEST, header | {"settings": asdict(shot), "classes": CLASS_NAMES, "buildings": records})
    pictures = [output / record["views"][0]["picture"] for record in records]
    for number, first in enumerate(range(0, len(pictures), _SHEET_TILES)):
        _write_sheet(output / _SHEETS / f"{number:04}.jpg", pictures[first : first + _SHEET_TILES], shot.size)
        yield
    return len(records)

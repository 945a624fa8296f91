"""Rendering a folder of buildings, in a way that a kill or a second worker cannot tear.

A building's pictures are moved into place before its record is, so a record proves them whole.
"""

import json
from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building, building_files, read_building
from ...engine.catalogue import CLASS_NAMES
from ...engine.errors import MansardError
from ...engine.files import read_json, write_json
from ...engine.furnishing.sights import as_seen_from_outside
from ...engine.output_guard import Protected, adopt, guarded, is_free, require_free
from ...engine.renders import MANIFEST, RENDERS_VERSION, checksum_of
from ...primitives_library.export_options import require_kit
from ..export.blender_files import written_by_blender
from .records import Records
from .studio import Shot, Studio

_SETTINGS, _SHEETS, _SHEET_NAMES = ".settings", "sheets", "[0-9][0-9][0-9][0-9].jpg"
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


def named_files(source: Path, output: Path) -> dict[str, Path]:
    """Each building file, by the name that its pictures have, or else by its path within the source less the suffix."""
    if source.resolve() == output.resolve():
        raise MansardError("The pictures need a folder of their own; choose another")
    if not source.exists():
        raise MansardError(f"Cannot read {source}: there is no such file or folder")
    records, files = Records(output), {source.stem: source} if source.is_file() else building_files(source)
    known = {records.file_of(record): name for name, record in records.by_name.items()}
    named: dict[str, Path] = {}
    for name, path in files.items():
        if name not in records.by_name or records.file_of(records.by_name[name]) != path.resolve():
            name = known.get(path.resolve(), name)
        if (other := named.setdefault(name, path)).resolve() != path.resolve():
            raise MansardError(f"{path} and {other} would have one picture in {output}; choose another folder")
    records.require_no_clash(named)
    return named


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
    with guarded(folder=output):
        records = Records(output)
        pictures = (picture for record in records.by_name.values() for picture in records.pictures_of(record))
        adopt(chain([output / MANIFEST], output.glob(f"{_SHEETS}/{_SHEET_NAMES}"), pictures))
        require_free(output / MANIFEST)


def _views(studio: Studio, building: Building, name: str, output: Path) -> list[dict[str, Any]]:
    stem = output / "pictures" / name
    with guarded(folder=output), written_by_blender(stem, only_beside=True) as scratch:
        views = studio.render(as_seen_from_outside(building), scratch)
    for view in views:
        view |= {
            key: stem.with_name(file).relative_to(output).as_posix()
            for key, file in view.items()
            if isinstance(file, str)
        }
    return views


def _usable(path: Path, shot: Shot) -> Building:
    if not len((building := read_building(path)).pieces):
        raise MansardError(f"{path} has no pieces")
    try:
        require_kit(None if shot.kit else building.kit)
    except MansardError as error:
        raise MansardError(f"{path}: {error}") from error
    return building


def render_files(files: dict[str, Path], output: Path, shot: Shot, threads: int = 0) -> Generator[Tally, None, Tally]:
    claim(output, shot)
    tally, records, studio = Tally(len(files)), Records(output), Studio(shot, threads)
    try:
        for name, path in files.items():
            old = records.by_name.get(name)
            if old and records.file_of(old) == path.resolve() and records.is_true(old, shot.kit):
                tally.kept += 1
                continue
            try:
                checksum, building = checksum_of(path), _usable(path, shot)
            except MansardError as error:
                tally.bad.append(str(error))
                yield tally
                continue
            origin = records.origin(path, checksum, shot.kit or building.kit)
            if old and records.shows(name, origin):
                records.write(old | origin)
                tally.kept += 1
                continue
            try:
                made = {
                    "prompt": building.prompt,
                    "device": studio.device,
                    "views": _views(studio, building, name, output),
                }
                records.write({"name": name} | origin | made)
                tally.rendered += 1
            except Protected as error:
                tally.bad.append(str(error))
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


def summarise(files: dict[str, Path], output: Path, shot: Shot) -> Generator[None, None, tuple[int, int]]:
    """Write the manifest and contact sheets of all that is in the folder and still true.

    Returns how many of `files` are among that, and how many other buildings were left out.
    """
    records = Records(output)
    rows = [record for _, record in sorted(records.by_name.items()) if records.is_true(record, shot.kit)]
    header = {"format_version": RENDERS_VERSION, "blender": bpy.app.version_string, "settings": asdict(shot)}
    pictures = [records.pictures_of(row)[0] for row in rows]
    sheets = {
        output / _SHEETS / f"{number:04}.jpg": pictures[first : first + _SHEET_TILES]
        for number, first in enumerate(range(0, len(pictures), _SHEET_TILES))
    }
    with guarded(folder=output):
        write_json(output / MANIFEST, header | {"classes": CLASS_NAMES, "buildings": rows})
        for surplus in filter(is_free, set(output.glob(f"{_SHEETS}/{_SHEET_NAMES}")) - sheets.keys()):
            surplus.unlink(missing_ok=True)
    for path, tiles in sheets.items():
        with guarded(folder=output):
            _write_sheet(path, tiles, shot.size)
        yield
    listed = {row["name"] for row in rows}
    return len(listed & files.keys()), len(records.by_name.keys() - listed - files.keys())

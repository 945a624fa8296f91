"""A folder that `mansard render` has made, as those who caption and score it read it."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import MansardError
from .files import read_json
from .validation import Malformed, require_version, validate

MANIFEST = "manifest.json"
RENDERS_VERSION = 1
RENDER_SAMPLES = 4  # by default; the denoiser does the rest
# Each pass's file: depth in metres along the view, the normal in the building's frame, and the class index plus one.
PASS_SUFFIXES = {"depth": ".exr", "normal": ".png", "class": ".png"}
ROW = {"name": str, "views": [{"picture": str}], "kit?": str}

_MAX_BYTES = 512 << 20


@dataclass(frozen=True)
class Rendered:
    name: str
    file: Path
    picture: Path  # of the first view
    prompt: str | None


def _require_within(folder: Path, row: Any) -> None:
    if not row["views"] or "\0" in row["name"] + row["file"] + row["views"][0]["picture"]:
        raise Malformed(f"{row['name']!r} has no view, or an impossible path")
    # Captions are written under a building's name, and its picture may be sent to a service.
    for path in (folder / row["name"], folder / row["views"][0]["picture"]):
        if folder.resolve() not in path.resolve().parents:
            raise Malformed(f"{path} lies outside its folder")


def checksum_of(path: Path) -> int | None:
    try:
        return zlib.crc32(path.read_bytes())
    except OSError:  # reading it as a building will say why
        return None


def read_manifest(folder: Path) -> dict[str, Any]:
    def parse(manifest: Any) -> dict[str, Any]:
        require_version(validate(manifest, dict).get("format_version"), RENDERS_VERSION)
        validate(manifest, {"settings": dict, "buildings": [ROW | {"file": str}]})
        for row in manifest["buildings"]:
            _require_within(folder, row)
        return manifest

    return read_json(folder / MANIFEST, "the manifest of `mansard render`", parse, _MAX_BYTES)


def read_renders(folder: Path) -> tuple[dict[str, Any], list[Rendered]]:
    """The settings, and each building. Its file may be gone, but it may not be another than the picture shows."""
    manifest, buildings = read_manifest(folder), []
    for row in manifest["buildings"]:
        file, picture, prompt = folder / row["file"], folder / row["views"][0]["picture"], row.get("prompt")
        if "checksum" in row and checksum_of(file) not in (None, row["checksum"]):
            raise MansardError(f"{file} has changed since its picture was made; render it to {folder} again")
        buildings.append(Rendered(row["name"], file, picture, prompt and str(prompt)))
    return manifest["settings"], buildings

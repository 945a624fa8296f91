"""A folder that `mansard render` has made, as those who caption and score it read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .files import read_json
from .validation import Malformed, require_version, validate

MANIFEST = "manifest.json"
RENDERS_VERSION = 1
# Each pass's file: depth in metres along the view, the normal in the building's frame, and the class index plus one.
PASS_SUFFIXES = {"depth": ".exr", "normal": ".png", "class": ".png"}

_MAX_BYTES = 512 << 20


@dataclass(frozen=True)
class Rendered:
    name: str
    file: Path
    picture: Path  # of the first view
    prompt: str | None


def _rendered(folder: Path, row: Any) -> Rendered:
    if not row["views"]:
        raise Malformed(f"{row['name']} has no view")
    name, picture, prompt = row["name"], row["views"][0]["picture"], row.get("prompt")
    # Captions are written under a building's name, and its picture may be sent to a service.
    for path in (folder / name, folder / picture):
        if "\0" in str(path) or folder.resolve() not in path.resolve().parents:
            raise Malformed(f"{path} lies outside its folder")
    return Rendered(name, folder / row["file"], folder / picture, prompt and str(prompt))


def read_renders(folder: Path) -> tuple[dict[str, Any], list[Rendered]]:
    """The settings, and each building."""

    def parse(manifest: Any) -> tuple[dict[str, Any], list[Rendered]]:
        require_version(validate(manifest, dict).get("format_version"), RENDERS_VERSION)
        validate(manifest, {"settings": dict, "buildings": [{"name": str, "file": str, "views": [{"picture": str}]}]})
        buildings = [_rendered(folder, row) for row in manifest["buildings"]]
        return dict(manifest["settings"]), buildings

    return read_json(folder / MANIFEST, "the manifest of `mansard render`", parse, _MAX_BYTES)

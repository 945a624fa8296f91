"""A folder that `mansard render` has made, as those who caption and score it read it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .files import read_json

MANIFEST = "manifest.json"
RENDERS_VERSION = 1
# Each pass's file: depth in metres along the view, the normal in the building's frame, and the class index plus one.
PASS_SUFFIXES = {"depth": ".exr", "normal": ".png", "class": ".png"}


@dataclass(frozen=True)
class Rendered:
    name: str
    file: Path
    picture: Path  # of the first view
    prompt: str | None


def read_renders(folder: Path) -> tuple[dict[str, Any], list[Rendered]]:
    """The settings, and each building."""

    def parse(manifest: Any) -> tuple[dict[str, Any], list[Rendered]]:
        try:
            if (version := manifest["format_version"]) > RENDERS_VERSION:
                raise ValueError(
                    f"its format version is {version}; update Mansard, which reads up to {RENDERS_VERSION}"
                )
            rows = [
                (row["name"], folder / row["file"], folder / row["views"][0]["picture"], row["prompt"])
                for row in manifest["buildings"]
            ]
            return dict(manifest["settings"]), [Rendered(*row) for row in rows]
        except (KeyError, TypeError, IndexError) as error:
            raise ValueError(f"it is damaged ({error!r})") from error

    return read_json(folder / MANIFEST, "the manifest of `mansard render`", parse)

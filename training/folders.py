"""A folder of building files with captions, as training data."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ..engine.building.file import Building, building_files, read_building
from ..engine.errors import MansardError
from ..engine.files import read_text

_MAX_CAPTION_BYTES = 1 << 20

Example = TypeVar("Example")


def caption_file(building: Path) -> Path:
    """It may be absent. Windows does not care how its suffix is spelled, so either spelling gets here."""
    lower = building.with_suffix(".txt")
    return lower if lower.is_file() else building.with_suffix(".TXT")


def _captioned(path: Path) -> Building:
    building, beside = read_building(path), caption_file(path)
    caption = beside.is_file() and read_text(beside, _MAX_CAPTION_BYTES).strip()
    return replace(building, prompt=caption) if caption else building


def examples_in(folder: Path, example: Callable[[Building], Example]) -> Iterator[Example]:
    """A caption is a .txt file of the same name, or else "prompt" or "caption". A bad file is named and skipped."""
    found = False
    for path in building_files(folder).values():
        try:
            made = example(_captioned(path))
        except MansardError as error:
            print(f"mansard: skipping {path}: {error}", file=sys.stderr)
            continue
        found = True
        yield made
    if not found:
        raise MansardError(f"{folder} holds no building file that can be trained on")

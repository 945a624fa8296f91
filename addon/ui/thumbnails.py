"""Pictures of the types and styles, for menus. `benchmarks/thumbnails.py` renders them."""

from pathlib import Path
from typing import Any

import bpy.utils.previews

FOLDER = Path(__file__).with_name("pictures")
_loaded: list[Any] = []


def path_of(field: str, value: str) -> Path:
    return FOLDER / f"{field}-{value.replace(' ', '-')}.jpg"


def icon_of(field: str, value: str) -> int:
    """Blender reads the file when it is first shown."""
    if not _loaded:
        _loaded.append(bpy.utils.previews.new())
    if (path := path_of(field, value)).name not in _loaded[0]:
        _loaded[0].load(path.name, str(path), "IMAGE")
    return int(_loaded[0][path.name].icon_id)


def forget() -> None:
    while _loaded:
        bpy.utils.previews.remove(_loaded.pop())

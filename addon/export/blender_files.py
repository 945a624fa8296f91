"""Files that Blender writes. On a full disk several of its writers stop short, and report success."""

import atexit
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ...engine.errors import MansardError
from ...engine.files import replacing

_PROBE = bytes(1 << 16)

if bpy.app.version < (4, 3) and not bpy.app.binary_path:
    # This `bpy` crashes on exit unless it has been freed, and its glTF add-on leaves it in typing's caches.
    for cleanup in typing._cleanups:  # type: ignore[attr-defined]
        atexit.register(cleanup)


def cause_of(error: Exception) -> str:
    """An operator's error may hold a whole traceback."""
    return next((line for line in str(error).splitlines()[::-1] if line and not line.startswith("Location")), "")


def require_add_on(module: str, title: str) -> None:
    if module not in bpy.context.preferences.addons:  # type: ignore[union-attr]
        raise MansardError(f"This needs Blender's add-on “{title}”; enable it in Preferences > Add-ons")


def write_blend(path: Path, scene: Any, **options: Any) -> None:
    """A scene and all that it uses."""
    # Blender 5.2 crashes on a view layer that was never brought up to date.
    for layer in scene.view_layers:
        layer.update()
    bpy.data.libraries.write(str(path), {scene}, **options)


@contextmanager
def written_by_blender(path: Path, only_beside: bool = False, derived: bool = False) -> Iterator[Path]:
    """As `replacing`. A file counts as whole if it could still have grown."""
    with replacing(path.resolve(), derived) as scratch:
        try:
            yield scratch
        except RuntimeError as error:
            raise MansardError(f"Cannot write {path}: {cause_of(error)}") from error
        if not (only_beside or (scratch.is_file() and scratch.stat().st_size)):
            raise MansardError(f"Cannot write {path}: Blender wrote nothing. The disk may be full")
        for written in filter(Path.is_file, scratch.parent.rglob("*")):
            with written.open("ab") as file:
                size = file.tell()
                file.write(_PROBE)
                file.flush()
                file.truncate(size)

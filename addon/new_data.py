"""Taking back the data that a job made. Only ids are held: a reference to Blender data dies at an undo."""

from typing import Any

import bpy

_KINDS = ("objects", "collections", "meshes", "materials", "images", "cameras", "lights", "worlds", "scenes")


def _blocks() -> list[Any]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind)]


class NewData:
    """Whatever is made from now on."""

    def __init__(self) -> None:
        self._before = {block.session_uid for block in _blocks()}

    def remove(self, only_unused: bool = False) -> None:
        new = [
            block for block in _blocks() if block.session_uid not in self._before and not (only_unused and block.users)
        ]
        bpy.data.batch_remove(new)
        if only_unused and new:
            self.remove(only_unused=True)

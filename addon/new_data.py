"""Taking back the data that a job made. Only ids are held: a reference to Blender data dies at an undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

_KINDS = (
    *("objects", "collections", "meshes", "curves", "armatures", "materials", "images", "node_groups", "actions"),
    *("cameras", "lights", "worlds", "scenes", "libraries"),
)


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


@contextmanager
def temporary_scene() -> Iterator[Any]:
    """An empty scene, current for the while, that leaves the open file as it was."""
    new_data = NewData()
    # The glTF exporter switches the window to the scene that it exports.
    shown = [
        (window, window.scene, window.view_layer) for manager in bpy.data.window_managers for window in manager.windows
    ]
    try:
        scene = bpy.data.scenes.new("Mansard")
        layer = scene.view_layers[0]
        with bpy.context.temp_override(
            scene=scene, view_layer=layer, collection=scene.collection, layer_collection=layer.layer_collection
        ):
            yield scene
    finally:
        for window, old_scene, view_layer in shown:
            window.scene, window.view_layer = old_scene, view_layer
        new_data.remove()

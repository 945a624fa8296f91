"""Taking back the data that a job made. Only ids are held: a reference to Blender data dies at an undo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Any

import bpy
import numpy as np

_FEW = 4
_KINDS = (
    *("objects", "collections", "meshes", "curves", "armatures", "materials", "images", "node_groups", "actions"),
    *("cameras", "lights", "worlds", "scenes", "libraries", "texts", "textures", "particles", "lattices"),
)


def ids_of(blocks: Any) -> np.ndarray:
    ids = np.empty(len(blocks), np.int32)
    blocks.foreach_get("session_uid", ids)
    return ids


def with_id(blocks: Any, wanted: int) -> Any:
    """None if it has gone."""
    return next((blocks[row] for row in np.flatnonzero(ids_of(blocks) == wanted).tolist()), None)


def with_ids(blocks: Any, ids: Sequence[int]) -> list[Any]:
    known = ids_of(blocks)
    rows = np.flatnonzero(np.isin(known, ids)).tolist()
    # To take one by its number, Blender counts through those before it, though far quicker than Python could.
    source = blocks.values() if len(rows) > _FEW else blocks
    found = {int(known[row]): source[row] for row in rows}
    if not found.keys() >= set(ids):
        raise ReferenceError("The building was changed or removed meanwhile")
    return [found[each] for each in ids]


class NewData:
    """Whatever is made from now on."""

    def __init__(self) -> None:
        self._before = {kind: ids_of(getattr(bpy.data, kind)) for kind in _KINDS}

    def _new(self, unused: bool = False) -> list[Any]:
        new: list[Any] = []
        for kind, before in self._before.items():
            blocks = getattr(bpy.data, kind)
            wanted = ~np.isin(ids_of(blocks), before)
            if unused and wanted.any():
                blocks.foreach_get("users", users := np.empty(len(wanted), np.int32))
                wanted &= users == 0
            new += compress(blocks, wanted) if wanted.any() else ()
        return new

    def remove(self, spared: Sequence[Any] = ()) -> None:
        new, needed = self._new(), set(spared)
        users = bpy.data.user_map(subset=new) if spared else {}
        while more := {block for block, its_users in users.items() if its_users & needed} - needed:
            needed |= more
        bpy.data.batch_remove([block for block in new if block not in needed])

    def remove_unused(self) -> None:
        while unused := self._new(unused=True):
            bpy.data.batch_remove(unused)


def _disown_context() -> None:
    """In Blender 4, any script's reading of `layer_collection` makes the scene the owner of `bpy.context` for good.

    Once that scene is gone, the glTF add-on's `bpy.context.window.scene = ...` writes to freed memory. Reading it
    with no scene takes the owner away.
    """
    if bpy.app.version < (5, 0) and (layer := bpy.context.view_layer):
        with bpy.context.temp_override(scene=None, view_layer=layer, layer_collection=layer.layer_collection):
            _ = bpy.context.layer_collection


@contextmanager
def temporary_scene(keep: Sequence[Any] = ()) -> Iterator[Any]:
    """An empty scene, current for the while. All made meanwhile goes, but for what `keep` then holds and uses."""
    _disown_context()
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
        _disown_context()
        new_data.remove(spared=keep)

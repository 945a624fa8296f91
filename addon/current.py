"""Which building the buttons work on."""

from typing import Any

import bpy

from .scene_building import ROOT_KEY, root_of

# The building last shown in the panel. After Delete nothing is active, and Complete should still know it.
_last = {"name": ""}


def current_root(context: Any) -> Any:
    layer = context.view_layer
    root = root_of(layer.objects.active) or next(filter(None, map(root_of, layer.objects.selected)), None)
    if root is None:
        last: Any = bpy.data.objects.get(_last["name"])
        root = last if last and ROOT_KEY in last and context.scene in last.users_scene else None
    if root is None:
        # Each building has a collection, and there are far fewer of those than objects.
        collections: Any = bpy.data.collections
        roots = [first for each in collections for first in each.objects[:1] if ROOT_KEY in first]
        root = roots[0] if len(roots) == 1 and context.scene in roots[0].users_scene else None
    if root is not None:
        _last["name"] = root.name
    return root


class OnBuilding:
    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if current_root(context) else "Select a building, or one of its pieces"

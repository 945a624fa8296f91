"""Which building the buttons work on. The panel asks at every redraw, so nothing here goes through the pieces."""

from itertools import islice
from typing import Any

from ..scene.building import PACKED, PACKED_KEY, ROOT_KEY, root_of

_LOOKED_AT = 8

# The building last shown in the panel. After Delete nothing is active, and Complete should still know it.
_last = {"name": ""}


def first_selected(context: Any) -> list[Any]:
    """The active object, if it is selected, and a few more."""
    objects = context.view_layer.objects
    active = [objects.active] if objects.active and objects.active.select_get() else []
    return [*active, *filter(None, islice(objects.selected, _LOOKED_AT))]


def _remembered_or_only(scene: Any) -> Any:
    # Each building has a collection, with its root first, unless the artist has moved it.
    firsts = (first for each in scene.collection.children_recursive for first in each.objects[:1])
    roots = {first.name: first for first in firsts if ROOT_KEY in first}
    last = roots.get(_last["name"]) or scene.objects.get(_last["name"])
    return last if last and ROOT_KEY in last else next(iter(roots.values())) if len(roots) == 1 else None


def current_root(context: Any) -> Any:
    root = (
        root_of(context.view_layer.objects.active)
        or next(filter(None, map(root_of, first_selected(context))), None)
        or _remembered_or_only(context.scene)
    )
    if root is not None:
        _last["name"] = root.name
    return root


def selected_roots(context: Any) -> list[Any]:
    """By name. With none selected, the current one."""
    roots = {root_of(each) for each in context.selected_objects} - {None} or {current_root(context)}
    return sorted(roots, key=lambda root: root.name)


def is_packed(root: Any) -> bool:
    """As last noted on it: finding its instancer would mean going through the scene."""
    return bool(root.get(PACKED_KEY))


class OnBuilding:
    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if current_root(context) else "Select a building, or one of its pieces"


class OnPieces:
    """For a button that needs the pieces as objects."""

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return OnBuilding.obstacle(context) or (PACKED if is_packed(current_root(context)) else None)

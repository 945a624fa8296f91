"""Which building the buttons work on. The panel asks at every redraw, so nothing here goes through the pieces."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

import bpy

from ...engine.steps import finish
from ..scene.building import PACKED_KEY, ROOT_KEY, root_of
from ..scene.packing import packing, unpack
from ..scene.piece_objects import CLASS_KEY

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


def selected_pieces(context: Any) -> str:
    """In a few words, or none if no piece is selected."""
    pieces = [each for each in dict.fromkeys(first_selected(context)) if CLASS_KEY in each]
    if len(pieces) == 1:
        return str(pieces[0][CLASS_KEY]).replace("_", " ")
    return "" if not pieces else f"{len(pieces)} selected" if len(pieces) < _LOOKED_AT else "the selection"


def unpack_for_edit(root: Any) -> None:
    """If its instancer was selected, it is."""
    was_selected = any(root_of(each) == root for each in first_selected(bpy.context))
    unpack(root)
    if was_selected and root.visible_get():
        root.select_set(True)
        bpy.context.view_layer.objects.active = root  # type: ignore[union-attr]


class OnPieces(OnBuilding):
    """For a button that needs the pieces as objects. A packed building unpacks itself, and packs again if refused."""

    on_each = False  # it works on every selected building, and can change several that stay packed

    @contextmanager
    def prepared(self) -> Iterator[None]:
        roots = selected_roots(bpy.context) if self.on_each else [current_root(bpy.context)]
        ids = [root.session_uid for root in roots if is_packed(root) and len(roots) == 1]
        if ids:
            unpack_for_edit(roots[0])
        del roots
        try:
            yield
        except BaseException:
            if ids:
                with suppress(ReferenceError):
                    finish(packing(ids))
            raise

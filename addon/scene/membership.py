"""Where objects belong, at a cost that does not grow with the scene. Blender's own answers go through every object."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import bpy

from .instancer import INSTANCER_KEY
from .new_data import with_ids
from .piece_objects import CLASS_KEY

ROOT_KEY = "mansard_format_version"


def root_of(member: Any) -> Any:
    """The parent empty of the building that an object is, or hangs from."""
    while member is not None and ROOT_KEY not in member:
        member = member.parent
    return member


def collections_of(member: Any) -> tuple[Any, ...]:
    """As `users_collection`. A building's collection has its parent's name, until the artist changes either."""
    root = root_of(member)
    own = root and member.users == 1 and bpy.data.collections.get(root.name)
    return (own,) if own and own.objects.get(member.name) == member else member.users_collection


def scenes_of(member: Any) -> list[Any]:
    """As `users_scene`."""
    homes = set(collections_of(member))

    def holds(collection: Any) -> bool:
        return collection in homes or not homes.isdisjoint(collection.children) or any(map(holds, collection.children))

    return [scene for scene in bpy.data.scenes if holds(scene.collection)]


def members_among(objects: Iterable[Any]) -> dict[Any, list[tuple[int, Any]]]:
    """By their building's parent, the pieces and instancers, each with its number among the objects."""
    roots: dict[Any, Any] = {None: None}
    members: dict[Any, list[tuple[int, Any]]] = {}
    for number, each in enumerate(objects):
        if (parent := each.parent) not in roots:
            roots[parent] = root_of(parent)
        if roots[parent] is not None and (CLASS_KEY in each or INSTANCER_KEY in each):
            members.setdefault(roots[parent], []).append((number, each))
    return members


class Census:
    """One pass for many buildings, which are then read from their own collections wherever those hold all of them.

    It holds only ids, and lasts while the artist can change nothing.
    """

    def __init__(self, objects: Iterable[Any] | None = None) -> None:
        members = members_among(bpy.data.objects if objects is None else objects)
        self.counts = Counter({root.session_uid: len(own) for root, own in members.items()})
        self._names = {root.session_uid: root.name for root in members}
        self._packed = {root.session_uid for root, own in members.items() if any(INSTANCER_KEY in e for _, e in own)}

    def is_packed(self, root_id: int) -> bool:
        return root_id in self._packed

    def root(self, root_id: int) -> Any:
        """Raises ReferenceError if it has gone."""
        name = self._names.get(root_id, "")
        root = (home := bpy.data.collections.get(name)) and home.objects.get(name)
        return root if root and root.session_uid == root_id else with_ids(bpy.data.objects, [root_id])[0]


def members_of(root: Any, census: Census | None = None) -> tuple[Any, list[tuple[int, Any]]]:
    """A collection of objects, and the building's among them, as `members_among` gives those."""
    for home in collections_of(root)[:1] if census else ():
        if census and len(own := members_among(home.objects).get(root, [])) == census.counts[root.session_uid]:
            return home.objects, own
    scenes = scenes_of(root)
    holder: Any = bpy.context.scene if bpy.context.scene in scenes else scenes[0] if scenes else bpy.data
    return holder.objects, members_among(holder.objects).get(root, [])

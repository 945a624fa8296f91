"""Turning a building's pieces into instances, which keep a street light, and back into objects."""

from collections.abc import Generator
from itertools import islice
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.steps import finish
from ..kits.looks import looks_of, making_meshes, some_looks
from ..kits.worn import Worn, worn_by
from .building import PACKED_KEY, checked_root, editable, root_of
from .instancer import instances_of, new_instancer, remove_instancer, set_instances
from .new_data import with_ids
from .piece_objects import POSE, new_pieces
from .replaced import set_aside
from .untouched import References, plain_pieces, untouched_instancer


class _Plan(NamedTuple):
    ids: list[int]  # the root's, then those of the pieces to pack
    columns: dict[str, np.ndarray]


def _plan(root: Any, references: References) -> _Plan:
    standing = editable(root, packed_too=True)
    chosen = np.flatnonzero(plain_pieces(standing, references))
    pieces = [standing.objects[index] for index in chosen]
    columns = {
        **{column: np.array([getattr(each, name)[:] for each in pieces]) for column, name in POSE.items()},
        "class": standing.items.classes[chosen],
        "locked": standing.locked[chosen],
    }
    return _Plan([each.session_uid for each in (root, *pieces)], columns)


def packing(root_ids: list[int]) -> Generator[float, None, int]:
    """Yields the share done, and returns how many pieces became instances. Only the last step changes anything."""
    plans, references = [], References()
    for done, root_id in enumerate(root_ids, 1):
        plans.append(_plan(with_ids(bpy.data.objects, [root_id])[0], references))
        yield done / len(root_ids)
    members, packed = iter(with_ids(bpy.data.objects, [each for plan in plans for each in plan.ids])), list[Any]()
    instancer = None
    for plan in plans:
        root, *pieces = islice(members, len(plan.ids))
        if pieces:
            numbers: dict[Worn, int] = {}
            which = np.array([numbers.setdefault(worn_by(each), len(numbers)) for each in pieces])
            instancer = new_instancer(list(numbers), like=instancer)
            set_instances(instancer, list(numbers), which, plan.columns)
            instancer.parent, root[PACKED_KEY] = root, True
            root.users_collection[0].objects.link(instancer)
            packed += pieces
    bpy.data.batch_remove(packed)
    return len(packed)


def pack(member: Any) -> int:
    """Returns how many pieces became instances. One that carries any work of the artist's stays an object."""
    return finish(packing([checked_root(root_of(member)).session_uid]))


def unpack(member: Any, is_copy: bool = False) -> int:
    """Returns how many instances became objects. An instancer that carries the artist's work is set aside.

    A building that `is_copy` of another has no work to lose.
    """
    standing = editable(root_of(member), packed_too=True)
    if changed := [each.name for each in standing.instancers if len(each.modifiers) > 1]:
        raise MansardError(f"{changed[0]} has a modifier of yours, which unpacking would lose. Remove it first")
    first = len(standing.objects)
    for instancer in standing.instancers:
        known, columns = instances_of(instancer)
        own = standing.rows[first : (first := first + len(columns["class"]))]
        numbers, which = np.unique(columns["prototype"], return_inverse=True)
        meshes: list[Any] = [known.get(number) for number in numbers.tolist()]
        if (lost := np.array([mesh is None for mesh in meshes], bool)[which]).any():
            looks, plain = looks_of(standing.kit, standing.building)
            looks, plain = some_looks(looks, plain[own[lost]])
            which[lost] = len(meshes) + plain
            meshes += finish(making_meshes(looks))
        collection = (instancer.users_collection or standing.root.users_collection)[0]
        pieces, above = new_pieces(standing.root, collection, meshes, which, columns), standing.placed(instancer)
        for piece in pieces if above != Matrix.Identity(4) else ():
            piece.matrix_parent_inverse = above
        standing.release_children([instancer])
        if is_copy or untouched_instancer(instancer, standing.root, References()):
            remove_instancer(instancer)
        else:
            set_aside(standing, [instancer])
    standing.root.pop(PACKED_KEY, None)
    return first - len(standing.objects)

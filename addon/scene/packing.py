"""Turning a building's pieces into instances, which keep a street light, and back into objects."""

from collections.abc import Generator
from itertools import islice
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.steps import finish, pause, showing
from ..kits.looks import looks_of, making_meshes, some_looks
from ..kits.worn import Worn, worn_by
from .building import PACKED_KEY, SceneBuilding, checked_root, editable, root_of
from .instancer import instances_of, new_instancer, remove_instancers, set_instances
from .membership import Census, collections_of
from .new_data import with_ids
from .piece_objects import POSE, new_pieces
from .replaced import set_aside
from .untouched import References, plain_pieces, untouched_instancer

_PIECES_PER_STEP = 100


class _Plan(NamedTuple):
    ids: list[int]  # the root's, then those of the pieces to pack
    columns: dict[str, np.ndarray]


def _planning(standing: SceneBuilding, references: References) -> Generator[None, None, _Plan]:
    plain = np.zeros(len(standing.objects), bool)
    for first in range(0, len(plain), _PIECES_PER_STEP):
        yield from standing.during(pause())
        plain |= plain_pieces(standing, references, range(first, min(first + _PIECES_PER_STEP, len(plain))))
    chosen = np.flatnonzero(plain)
    pieces = [standing.objects[index] for index in chosen]
    columns = {
        **{column: np.array([getattr(each, name)[:] for each in pieces]) for column, name in POSE.items()},
        "class": standing.items.classes[chosen],
        "locked": standing.locked[chosen],
    }
    return _Plan([each.session_uid for each in (standing.root, *pieces)], columns)


def packing(root_ids: list[int]) -> Generator[float, None, int]:
    """Yields the share done, and returns how many pieces became instances. Only the last step changes anything."""
    plans, references, census = [], References(), Census()
    for done, root_id in enumerate(root_ids):
        planning = _planning(editable(census.root(root_id), True, census), references)
        plans.append((yield from showing(done / len(root_ids), planning)))
        yield (done + 1) / len(root_ids)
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
            collections_of(root)[0].objects.link(instancer)
            packed += pieces
    bpy.data.batch_remove(packed)
    return len(packed)


def pack(member: Any) -> int:
    """Returns how many pieces became instances. One that carries any work of the artist's stays an object."""
    return finish(packing([checked_root(root_of(member)).session_uid]))


def _unpack(standing: SceneBuilding) -> int:
    """Its instancers are left standing."""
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
        collection = (collections_of(instancer) or collections_of(standing.root))[0]
        pieces, above = new_pieces(standing.root, collection, meshes, which, columns), standing.placed(instancer)
        for piece in pieces if above != Matrix.Identity(4) else ():
            piece.matrix_parent_inverse = above
    standing.root.pop(PACKED_KEY, None)
    return first - len(standing.objects)


def unpack_all(roots: list[Any], are_copies: bool = False) -> int:
    """Returns how many instances became objects. An instancer that carries the artist's work is set aside.

    Buildings that `are_copies` of others have no work to lose.
    """
    census, references, going = Census(), References(), []
    standings = [editable(root, True, census) for root in roots]
    instancers = {each for standing in standings for each in standing.instancers}
    if changed := sorted(each.name for each in instancers if len(each.modifiers) > 1):
        raise MansardError(f"{changed[0]} has a modifier of yours, which unpacking would lose. Remove it first")
    children = [each for each in bpy.data.objects if each.parent in instancers]
    for standing in standings:
        standing.release_children(standing.instancers, children)
    for standing in standings:
        going += [
            each for each in standing.instancers if are_copies or untouched_instancer(each, standing.root, references)
        ]
    count = sum(map(_unpack, standings))
    for standing in standings:
        set_aside(standing, [each for each in standing.instancers if each not in going])
    remove_instancers(going)
    return count


def unpack(member: Any) -> int:
    return unpack_all([root_of(member)])

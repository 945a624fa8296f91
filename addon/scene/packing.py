"""Turning a building's pieces into instances, which keep a street light, and back into objects."""

from collections.abc import Generator
from itertools import islice
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ...engine.steps import finish
from ..kits.looks import looks_of, making_meshes
from .building import PACKED_KEY, checked_root, editable, root_of
from .instancer import instances_of, new_instancer, remove_instancer, set_instances
from .mesh_import import values_of
from .new_data import with_ids
from .piece_objects import CLASS_KEY, LOCK_KEY, PREFIX_KEY, new_pieces

# What an instance holds of an object, or what follows from that.
_HELD = ("location", "rotation_euler", "scale", "dimensions", "matrix_", "active_", "tag", "use_extra_user", "is_")
_ARRAY_TYPES = {"BOOLEAN": bool, "INT": np.int32, "FLOAT": np.float32}


def _has_plain_settings(collection: Any) -> np.ndarray:
    """For each of its objects: whether every setting that an instance would lose is as on a new piece."""
    fresh: Any = bpy.data.objects.new("fresh", bpy.data.meshes.new("fresh"))
    plain = np.ones(len(collection.objects), bool)
    for setting in fresh.bl_rna.properties:
        name = setting.identifier
        lost = name == "matrix_parent_inverse" or not (setting.is_readonly or name.startswith(_HELD))
        if lost and setting.type in _ARRAY_TYPES:
            values = values_of(collection.objects, name, setting.array_length or 1, _ARRAY_TYPES[setting.type])
            plain &= (values == np.ravel(getattr(fresh, name))).all(axis=1)
    bpy.data.batch_remove([fresh, fresh.data])
    return plain


def _is_plain(piece: Any, root: Any) -> bool:
    return (
        (piece.type, piece.parent, piece.users, piece.rotation_mode, piece.display_type)
        == ("MESH", root, 1, "XYZ", "TEXTURED")
        and piece.name.partition(".")[0] == f"{root.get(PREFIX_KEY, '')}{piece[CLASS_KEY]}"
        and not (piece.modifiers or piece.constraints or piece.particle_systems or piece.rigid_body)
        and not (piece.animation_data and (piece.animation_data.action or piece.animation_data.drivers))
        and all(slot.link == "DATA" for slot in piece.material_slots)
        and set(piece.keys()) <= {CLASS_KEY, LOCK_KEY, "cycles"}
        and not piece.hide_get()
    )


class _Plan(NamedTuple):
    ids: list[int]  # the root's, then those of the pieces to pack
    columns: dict[str, np.ndarray]


def _plan(root: Any) -> _Plan:
    standing = editable(root, packed_too=True)
    collection = root.users_collection[0]
    plain = dict(zip(collection.objects, _has_plain_settings(collection), strict=True))
    users = bpy.data.user_map(subset=standing.objects, value_types={"OBJECT"})
    chosen = [
        n for n, each in enumerate(standing.objects) if plain.get(each) and not users[each] and _is_plain(each, root)
    ]
    pieces = [standing.objects[index] for index in chosen]
    columns = {
        "position": np.array([each.location[:] for each in pieces]),
        "rotation": np.array([each.rotation_euler[:] for each in pieces]),
        "scale": np.array([each.scale[:] for each in pieces]),
        "class": standing.building.pieces.classes[chosen],
        "locked": standing.locked[chosen],
    }
    return _Plan([each.session_uid for each in (root, *pieces)], columns)


def packing(root_ids: list[int]) -> Generator[float, None, int]:
    """Yields the share done, and returns how many pieces became instances. Only the last step changes anything."""
    plans = []
    for done, root_id in enumerate(root_ids, 1):
        plans.append(_plan(*with_ids(bpy.data.objects, [root_id])))
        yield done / len(root_ids)
    members, packed = iter(with_ids(bpy.data.objects, [each for plan in plans for each in plan.ids])), list[Any]()
    for plan in plans:
        root, *pieces = islice(members, len(plan.ids))
        if pieces:
            meshes = {mesh: number for number, mesh in enumerate(dict.fromkeys(each.data for each in pieces))}
            instancer = new_instancer("pieces")
            set_instances(instancer, list(meshes), np.array([meshes[each.data] for each in pieces]), plan.columns)
            instancer.parent, root[PACKED_KEY] = root, True
            root.users_collection[0].objects.link(instancer)
            packed += pieces
    bpy.data.batch_remove(packed)
    return len(packed)


def pack(member: Any) -> int:
    """Returns how many pieces became instances. One that carries any work of the artist's stays an object."""
    return finish(packing([checked_root(root_of(member)).session_uid]))


def unpack(member: Any) -> int:
    """Returns how many instances became objects."""
    standing = editable(root_of(member), packed_too=True)
    if changed := [each.name for each in standing.instancers if len(each.modifiers) > 1]:
        raise MansardError(f"{changed[0]} has a modifier of yours, which unpacking would lose. Remove it first")
    first = len(standing.objects)
    for instancer in standing.instancers:
        known, columns = instances_of(instancer)
        own = standing.building.pieces[first : (first := first + len(columns["class"]))]
        numbers, which = np.unique(columns["prototype"], return_inverse=True)
        meshes = [known.get(number) for number in numbers.tolist()]
        if (lost := np.array([mesh is None for mesh in meshes], bool)[which]).any():
            looks, plain = looks_of(standing.kit, own[lost], np.zeros(lost.sum(), int))
            which[lost] = len(meshes) + plain
            meshes += finish(making_meshes(looks))
        collection = (instancer.users_collection or standing.root.users_collection)[0]
        pieces, above = new_pieces(standing.root, collection, meshes, which, columns), standing.placed(instancer)
        for piece in pieces if above != Matrix.Identity(4) else ():
            piece.matrix_parent_inverse = above
        standing.release_children([instancer])
        remove_instancer(instancer)
    standing.root.pop(PACKED_KEY, None)
    return first - len(standing.objects)

"""Whether a piece or a building is as we made it: it equals a fresh one, and nothing refers to it.

Whatever removes an object, or the mesh that it wears, asks here first.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import bpy
import numpy as np

from ...engine.catalogue import CLASS_NAMES
from ..kits.marks import ASSET_KEY, Inspector, is_own_mesh_of_0_1, stem_of
from ..kits.worn import GIVEN_KEY, Worn, has_artists_slots, worn_by
from .building import SceneBuilding
from .comparison import Settings
from .fingerprints import description, fingerprint
from .instancer import instances_of, is_plain_instancer
from .lights import is_as_made, lights_in
from .membership import collections_of, scenes_of
from .piece_objects import CLASS_KEY, POSE, PREFIX_KEY, is_fresh

_INTERFACE = ("SCREEN", "WINDOWMANAGER", "WORKSPACE")
_PLACED = {"parent", *POSE.values()}


class References:
    """What refers to each object and collection. It lasts while the artist can change nothing, and holds only ids."""

    def __init__(self) -> None:
        self.plain_groups: dict[int, bool] = {}  # the node groups of instancers, which many share

    @cached_property
    def _users(self) -> dict[int, set[int]]:
        # A scene counts as a user of all that is in it. An emptied copy of it uses only what it has for other reasons,
        # such as a driver's target.
        emptied: list[Any] = [scene.copy() for scene in bpy.data.scenes[:] if not scene.library]
        try:
            for scene in emptied:
                for members in (scene.collection.children, scene.collection.objects):
                    for member in members[:]:
                        members.unlink(member)
                for layer in scene.view_layers:
                    # Asking this brings its list of objects up to date, and evaluates nothing.
                    _ = layer.objects.active
            return {
                each.session_uid: {
                    user.session_uid
                    for user in users
                    if user.id_type not in _INTERFACE and (user.id_type != "SCENE" or user in emptied)
                    if not user.id_type == each.id_type == "COLLECTION"
                }
                for each, users in bpy.data.user_map(key_types={"OBJECT", "COLLECTION"}).items()
            }
        finally:
            bpy.data.batch_remove(emptied)

    def come_only_from(self, target: Any, allowed: set[int]) -> bool:
        return target.users == 1 and self._users.get(target.session_uid, set()) <= allowed


def _hidden(member: Any, layers: list[Any]) -> bool:
    return any(member.hide_get(view_layer=layer) for layer in layers)


def _layers(root: Any) -> list[Any]:
    return [layer for scene in scenes_of(root) for layer in scene.view_layers]


def plain_pieces(standing: SceneBuilding, references: References, some: Iterable[int] | None = None) -> np.ndarray:
    """A mask of the objects, among `some`, that hold nothing but a class, a pose, a lock and a mesh."""
    plain = np.zeros(len(standing.objects), bool)
    home, layers = collections_of(standing.root)[0], _layers(standing.root)
    at_home, allowed = set(home.objects), {home.session_uid}
    prefix, classes = standing.root.get(PREFIX_KEY, ""), standing.items.classes.tolist()
    for index in range(len(plain)) if some is None else some:
        plain[index] = (
            (piece := standing.objects[index]).type == "MESH"
            and piece in at_home
            and piece.parent == standing.root
            and references.come_only_from(piece, allowed)
            and not (standing.reposed[index] or _hidden(piece, layers))
            and stem_of(piece.name) == f"{prefix}{CLASS_NAMES[classes[index]]}"
            and is_fresh(piece, _PLACED)
        )
    return plain


def _leans_on_its_mesh(piece: Any) -> bool:
    """Whether the object has something that is kept by vertex or by material slot, and would go with the mesh."""
    return bool(
        piece.vertex_groups
        or piece.particle_systems
        or has_artists_slots(piece)
        or any(
            each.type in ("MULTIRES", "SKIN", "HOOK") or getattr(each, "is_bound", getattr(each, "is_bind", False))
            for each in piece.modifiers
        )
    )


def vertex_parents() -> set[int]:
    """The ids of the objects that have a child on a vertex."""
    return {
        each.parent.session_uid for each in bpy.data.objects if each.parent_type.startswith("VERTEX") and each.parent
    }


def free_of_their_meshes(pieces: list[Any], inspector: Inspector, pinned: set[int] | None = None) -> np.ndarray:
    """A mask of the pieces that would lose none of the artist's work by taking another mesh, materials apart."""
    worn = [each.data if each.type == "MESH" else None for each in pieces]
    ours = {
        mesh for mesh in set(worn) if inspector.is_as_made(mesh, named=True, alone=True) or is_own_mesh_of_0_1(mesh)
    }
    pinned = vertex_parents() if pinned is None else pinned
    rows = zip(pieces, worn, strict=True)
    return np.array(
        [mesh in ours and not (each.session_uid in pinned or _leans_on_its_mesh(each)) for each, mesh in rows], bool
    )


def untouched_worn(worn: Worn, inspector: Inspector) -> bool:
    return inspector.is_as_made(worn.mesh, named=True, alone=True) and inspector.loses_nothing(worn.materials, [])


def worn_in(standing: SceneBuilding, without: Iterable[Any] = ()) -> set[Worn]:
    found = {worn_by(each) for each in set(standing.objects).difference(without) if each.type == "MESH"}
    for instancer in standing.instancers:
        prototypes, columns = instances_of(instancer)
        found |= {prototypes[number] for number in np.unique(columns["prototype"]).tolist() if number in prototypes}
    return found


def sparing(staying: Iterable[Worn]) -> Inspector:
    """An inspector that overlooks changes to these meshes and materials, since they stay in use."""
    inspector = Inspector()
    for worn in staying:
        for block in filter(None, (worn.mesh, *worn.materials)):
            inspector.accept(block)
    return inspector


def untouched_pieces(
    standing: SceneBuilding, references: References, inspector: Inspector, some: list[int]
) -> np.ndarray:
    """For each of `some`: whether it can be removed with no loss but its pose."""
    pieces = [standing.objects[index] for index in some]
    worn = [worn_by(each) if each.type == "MESH" else None for each in pieces]
    ours = {each for each in set(worn) if each and untouched_worn(each, inspector)}
    told = np.array([each in ours for each in worn], bool)
    return told & plain_pieces(standing, references, some)[some] & free_of_their_meshes(pieces, inspector)


def untouched_instancer(instancer: Any, root: Any, references: References) -> bool:
    home = collections_of(root)[0]
    return (
        collections_of(instancer) == (home,)
        and references.come_only_from(instancer, {home.session_uid})
        and not _hidden(instancer, _layers(root))
        and is_plain_instancer(instancer, root, references.plain_groups)
    )


def _layer_collections(layer_collection: Any) -> Iterator[Any]:
    yield layer_collection
    for child in layer_collection.children:
        yield from _layer_collections(child)


def building_fingerprint(standing: SceneBuilding) -> str:
    """Of what no fresh piece can tell: the parent, its collection, and which pieces stand where."""
    root, home = standing.root, collections_of(standing.root)[0]
    shown = [
        fingerprint({"layer": Settings(each, ignored={"collection", "children"}).values()})
        for layer in _layers(root)[:1]
        for each in _layer_collections(layer.layer_collection)
        if each.collection == home
    ]
    worn = [
        f"{each[CLASS_KEY]} {each.data and each.data.get(ASSET_KEY)} {each.get(GIVEN_KEY)}" for each in standing.objects
    ]
    poses = np.rint(standing.matrices * 1e4).astype(np.int64)
    # Summed, since the order of objects is not kept.
    pieces = sum(zlib.crc32(pose.tobytes()) for pose in poses) + sum(
        zlib.crc32(pose.tobytes() + look.encode()) for pose, look in zip(poses, worn, strict=False)
    )
    packed = [fingerprint(description(each.data)) for each in standing.instancers]
    parts = {
        "names": [root.name, home.name, len(collections_of(root))],
        "parent": fingerprint(description(root)),
        "collection": fingerprint(description(home)),
        "pieces": [pieces, int(standing.locked.sum()), *packed],
        "shown": shown,
    }
    return fingerprint(parts)


def untouched_building(standing: SceneBuilding, made: str | None, references: References, inspector: Inspector) -> bool:
    """`made` is its `building_fingerprint` from when it was made."""
    root, home = standing.root, collections_of(standing.root)[0]
    members = {each.session_uid for each in (home, *standing.objects, *standing.instancers, *lights_in(root))}
    return (
        building_fingerprint(standing) == made
        and references.come_only_from(root, members)
        and references.come_only_from(home, set())
        and not _hidden(root, _layers(root))
        and all(map(is_as_made, lights_in(root)))
        and all(untouched_worn(worn, inspector) for worn in worn_in(standing))
        and all(untouched_instancer(each, root, references) for each in standing.instancers)
        and bool(untouched_pieces(standing, references, inspector, list(range(len(standing.objects)))).all())
    )

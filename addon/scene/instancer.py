"""Many pieces as one light object: a vertex for each, on which Geometry Nodes sets a mesh. It needs no add-on."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import bpy
import numpy as np

from ..kits.marks import ASSET_KEY, stem_of
from ..kits.worn import Worn, wear, worn_by
from .comparison import Settings
from .fingerprints import description, fingerprint, without_former_defaults
from .mesh_import import values_of
from .piece_objects import POSE, PREFIX_KEY, is_fresh, new_prefix
from .stored_numbers import CLASS_NUMBERS, classes_numbered

INSTANCER_KEY = "mansard_instances"

# Whenever a prototype is added, Blender goes through them all again for each building that shares them.
_MOST_SHARED = 200
_NAME, _NUMBER = "pieces", "mansard_prototype"
# From Blender 5.2, each node group gives its modifiers a type of `properties`. Ours have no inputs to hold there.
_OF_THE_GROUP = {"modifiers[0].node_group", "modifiers[0].properties"}
# Each attribute's type, the name of its value, its width, and the array type that Blender stores.
_ATTRIBUTES: dict[str, tuple[str, str, int, type]] = {
    "position": ("FLOAT_VECTOR", "vector", 3, np.float32),
    "rotation": ("FLOAT_VECTOR", "vector", 3, np.float32),
    "scale": ("FLOAT_VECTOR", "vector", 3, np.float32),
    "prototype": ("INT", "value", 1, np.int32),
    "class": ("INT", "value", 1, np.int32),
    "label": ("FLOAT_VECTOR", "vector", 3, np.float32),  # only for the class pass of a render
    "locked": ("BOOLEAN", "value", 1, bool),
}


def _node_group(prototypes: Any) -> Any:
    group: Any = bpy.data.node_groups.new("Mansard instances", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        group.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    kinds = ("NodeGroupInput", "GeometryNodeCollectionInfo", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    source, library, spread, output = nodes = [group.nodes.new(kind) for kind in kinds]
    for node, place in zip(nodes, ((-300, 200), (-300, 100), (0, 100), (250, 100)), strict=True):
        node.location = place
    # Sockets go by identifier, since their names follow the interface's language.
    sockets = {socket.identifier: socket for socket in (*library.inputs, *spread.inputs)}
    sockets["Collection"].default_value = prototypes
    for switch in ("Separate Children", "Reset Children", "Pick Instance"):
        sockets[switch].default_value = True
    group.links.new(source.outputs[0], sockets["Points"])
    group.links.new(library.outputs[0], sockets["Instance"])
    group.links.new(spread.outputs[0], output.inputs[0])
    for row, (name, socket) in enumerate(
        {"prototype": "Instance Index", "rotation": "Rotation", "scale": "Scale"}.items()
    ):
        reader = group.nodes.new("GeometryNodeInputNamedAttribute")
        reader.data_type, reader.inputs[0].default_value = _ATTRIBUTES[name][0], name
        reader.location = (-300, -100 - 150 * row)
        group.links.new(next(each for each in reader.outputs if each.enabled), sockets[socket])
    return group


def _prototypes(group: Any) -> Any:
    found = (node.inputs[0].default_value for node in getattr(group, "nodes", ()) if node.type == "COLLECTION_INFO")
    return next(found, None)


def _group_of(instancer: Any) -> Any:
    return next((each.node_group for each in instancer.modifiers if each.type == "NODES"), None)


@cache
def _fresh_group() -> str:
    group = _node_group(prototypes := bpy.data.collections.new("fresh"))
    digest = fingerprint(description(group))
    bpy.data.batch_remove([group, prototypes])
    return digest


def _is_as_made(group: Any, meshes: Sequence[Worn] | None = None) -> bool:
    """The node group, and the objects that stand for these meshes, or for all. A street has thousands."""
    prototypes = _prototypes(group)
    if not prototypes or fingerprint(description(group)) != _fresh_group():
        return False
    members = prototypes.objects[:]
    if sorted(each.get(_NUMBER, -1) for each in members) != list(range(len(members))):
        return False
    if meshes is not None:
        wanted = {each.mesh for each in meshes}
        members = [each for each in members if each.data in wanted]
    return all(each.type == "MESH" and is_fresh(each) for each in members)


def _new_instancer(group: Any) -> Any:
    instancer: Any = bpy.data.objects.new(_NAME, bpy.data.meshes.new(_NAME))
    instancer[INSTANCER_KEY] = True
    instancer.modifiers.new("Instances", "NODES").node_group = group
    return instancer


def _has_room(group: Any, meshes: Sequence[Worn]) -> bool:
    members = getattr(_prototypes(group), "objects", ())
    return len(members) < _MOST_SHARED or {each.mesh for each in meshes} <= {each.data for each in members}


def _new_group() -> Any:
    prototypes = bpy.data.collections.new("Mansard prototypes")
    prototypes[PREFIX_KEY] = new_prefix()
    return _node_group(prototypes)


def _shared_group(meshes: Sequence[Worn], like: Any) -> Any:
    groups = (each for each in bpy.data.node_groups if each.get(ASSET_KEY) == INSTANCER_KEY and not each.library)
    for group in [_group_of(like)] if like else groups:
        if _has_room(group, meshes) and (like or _is_as_made(group, meshes)):
            return group
    (group := _new_group())[ASSET_KEY] = INSTANCER_KEY
    return group


def new_instancer(meshes: Sequence[Worn] | None = None, like: Any = None) -> Any:
    """Given all that it will show, it shares a node group and its prototypes with other buildings.

    If it is `like` another that the same job made, only that one's is considered, and is not inspected again.
    """
    return _new_instancer(_new_group() if meshes is None else _shared_group(meshes, like))


def regroup(instancer: Any, meshes: Sequence[Worn], like: Any = None) -> None:
    """Give a plain one the node group that `new_instancer` would. Its old one is left to `remove_unused_groups`."""
    instancer.modifiers[0].node_group = _shared_group(meshes, like)


@cache
def _fresh_instancer() -> tuple[Settings, set[str]]:
    """With the layers that its points may have."""
    fresh = new_instancer()
    settings = Settings(fresh, ignored={*POSE.values(), "data", "parent"})
    layers = description(fresh.data).keys() | {f"POINT {name}" for name in _ATTRIBUTES}
    remove_instancer(fresh)
    return settings, layers


def is_plain_instancer(instancer: Any, root: Any, plain_groups: dict[int, bool]) -> bool:
    """Whether it holds nothing but its pose and its instances. `plain_groups` remembers verdicts, by id."""
    if not (group := _group_of(instancer)):
        return False
    if group.session_uid not in plain_groups:
        plain_groups[group.session_uid] = _is_as_made(group)
    if not plain_groups[group.session_uid]:
        return False
    (fresh, layers), points = _fresh_instancer(), instancer.data
    changes = without_former_defaults(fresh.changes(instancer)).keys() - _OF_THE_GROUP
    is_in_place = instancer.parent == root and stem_of(instancer.name) == _NAME
    return is_in_place and not (changes or points.edges or description(points).keys() - layers)


def _prototypes_for(instancer: Any, meshes: Sequence[Worn]) -> list[Any]:
    """The object that stands for each mesh in its colours."""
    prototypes = _prototypes(_group_of(instancer))
    wanted = {worn.mesh for worn in meshes}
    known = {worn_by(each): each for each in prototypes.objects if each.data in wanted}
    for worn in meshes:
        if worn not in known:
            # The node counts a collection's objects in the order of their names.
            number = len(prototypes.objects)
            known[worn] = wear(
                bpy.data.objects.new(f"{prototypes.get(PREFIX_KEY, '')}prototype {number:06}", worn.mesh), worn
            )
            known[worn][_NUMBER] = number
            prototypes.objects.link(known[worn])
    return [known[worn] for worn in meshes]


def prototype_numbers(instancer: Any, meshes: Sequence[Worn]) -> np.ndarray:
    return np.array([each[_NUMBER] for each in _prototypes_for(instancer, meshes)], int)


def set_points(instancer: Any, columns: Mapping[str, np.ndarray]) -> None:
    """`columns` has prototype, position, rotation, scale and class, and may have locked."""
    points = instancer.data
    points.clear_geometry()
    points.vertices.add(len(columns["prototype"]))
    for name, values in {**columns, "class": CLASS_NUMBERS[columns["class"]]}.items():
        kind, field, _, stored = _ATTRIBUTES[name]
        attribute = points.attributes.get(name) or points.attributes.new(name, kind, "POINT")
        attribute.data.foreach_set(field, np.asarray(values, stored).ravel())
    points.update()


def set_instances(instancer: Any, meshes: Sequence[Worn], which: np.ndarray, columns: Mapping[str, np.ndarray]) -> None:
    """Piece i wears `meshes[which[i]]`."""
    set_points(instancer, {**columns, "prototype": prototype_numbers(instancer, meshes)[which]})


def instances_of(instancer: Any) -> tuple[dict[int, Worn], dict[str, np.ndarray]]:
    """What each prototype wears, by number, and every attribute. One that has been deleted reads as its default."""
    columns = {}
    for name, (kind, field, width, stored) in _ATTRIBUTES.items():
        attribute = instancer.data.attributes.get(name)
        if attribute and (attribute.data_type, attribute.domain) == (kind, "POINT"):
            values = values_of(attribute.data, field, width, stored)
        else:
            values = np.full((len(instancer.data.vertices), width), {"scale": 1, "class": -1}.get(name, 0), stored)
        columns[name] = values if width > 1 else values[:, 0]
    columns["class"] = classes_numbered(columns["class"])
    prototypes = _prototypes(_group_of(instancer))
    members = prototypes.objects if prototypes else ()
    return {each.get(_NUMBER): worn_by(each) for each in members if each.type == "MESH"}, columns


def forget_prototypes(instancer: Any) -> None:
    """Of one that shares them with no other, and is about to be given new instances."""
    bpy.data.batch_remove(_prototypes(_group_of(instancer)).objects[:])


def _remove_unused(groups: list[Any]) -> None:
    collections = {_prototypes(group) for group in groups if not group.users} - {None}
    members = {member for each in collections for member in each.objects}
    for blocks in (groups, collections, members):
        if unused := [each for each in blocks if not each.users]:
            bpy.data.batch_remove(unused)


def remove_unused_groups() -> None:
    """With their prototypes."""
    _remove_unused([each for each in bpy.data.node_groups if each.get(ASSET_KEY) == INSTANCER_KEY and not each.library])


def remove_instancers(instancers: list[Any]) -> None:
    """With whatever only they used, but for the pieces' meshes."""
    points, groups = {each.data for each in instancers}, {_group_of(each) for each in instancers} - {None}
    if instancers:
        bpy.data.batch_remove(instancers)
        bpy.data.batch_remove([each for each in points if not each.users])
        _remove_unused(list(groups))


def remove_instancer(instancer: Any) -> None:
    remove_instancers([instancer])

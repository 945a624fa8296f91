"""A short digest of all that sets a block apart from a blank one, which stays true in a later Blender."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import bpy
import numpy as np

from .comparison import Settings, is_block
from .mesh_import import values_of

_BLANKS: dict[str, Callable[[], Any]] = {
    "OBJECT": lambda: bpy.data.objects.new("blank", None),
    "COLLECTION": lambda: bpy.data.collections.new("blank"),
    "MESH": lambda: bpy.data.meshes.new("blank"),
    "MATERIAL": lambda: with_nodes(bpy.data.materials.new("blank")),
    "IMAGE": lambda: bpy.data.images.new("blank", 1, 1),
    "ShaderNodeTree": lambda: bpy.data.node_groups.new("blank", "ShaderNodeTree"),
    "GeometryNodeTree": lambda: bpy.data.node_groups.new("blank", "GeometryNodeTree"),
}
# What is selected is no work, and Blender derives the edges from the faces in an order that varies.
_UNCOUNTED_ATTRIBUTES = (".select_", ".uv_select_", ".vs.", ".es.", ".edge_verts", ".corner_edge")
_EXPORTED = '["used"]'  # Blender 4.2's glTF exporter leaves this on texture nodes
_ARRAY_TYPES = {"BOOLEAN": bool, "INT": np.int32, "FLOAT": np.float32}
_STEPS_PER_UNIT = 2**16
# Defaults that Blender has changed, by the end of their path, as a later one reads them from an older file.
_FORMER_DEFAULTS = {
    "use_backface_culling_lightprobe_volume": False,
    "bake_target": "DISK",
    "subsurface_method": "RANDOM_WALK_LEGACY",
    "inputs[Subsurface Scale].default_value": float(np.float32(0.05)),
}


def with_nodes(owner: Any) -> Any:
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return owner


@contextmanager
def _blank(kind: str) -> Iterator[Any]:
    block = _BLANKS[kind]()
    try:
        yield block
    finally:
        bpy.data.batch_remove([block])


@cache
def _blank_settings(kind: str) -> Settings:
    with _blank(kind) as block:
        return Settings(block)


@cache
def _node_settings(tree_kind: str, kind: str) -> Settings:
    with _blank(tree_kind) as tree:
        return Settings(tree.nodes.new(kind))


def _layer(attribute: Any) -> np.ndarray:
    field = next(each for each in attribute.bl_rna.properties["data"].fixed_type.properties if not each.is_readonly)
    if field.type not in _ARRAY_TYPES:
        return np.array([zlib.crc32(repr(each.value).encode()) for each in attribute.data])
    values = values_of(attribute.data, field.identifier, field.array_length or 1, _ARRAY_TYPES[field.type])
    # Rounded, since machines differ in what they leave of a zero.
    return np.rint(values.astype(float) * _STEPS_PER_UNIT) + 0.0 if field.type == "FLOAT" else values


def _geometry(mesh: Any) -> dict[str, Any]:
    layers = {"faces": values_of(mesh.polygons, "loop_start", 1, np.int32), "edges": np.array(len(mesh.edges), "i4")}
    for attribute in mesh.attributes:
        if not attribute.name.startswith(_UNCOUNTED_ATTRIBUTES):
            values = _layer(attribute)
            # Edit Mode adds and drops these when they hold nothing.
            if values.any() or not (attribute.is_internal or attribute.name in ("material_index", "sharp_face")):
                layers[f"{attribute.domain} {attribute.name}"] = values
    if mesh.has_custom_normals:
        layers["normals"] = np.rint(values_of(mesh.corner_normals, "vector", 3) * 100).astype(np.int8)
    if not mesh.use_auto_texspace:
        layers["texture space"] = np.array([mesh.texspace_location, mesh.texspace_size])
    return {name: zlib.crc32(values.tobytes()) for name, values in layers.items()}


def _graph(tree: Any) -> dict[str, Any]:
    """By type, since node names follow the interface's language."""
    found: dict[str, Any] = {}
    labels: dict[Any, str] = {}
    for node in tree.nodes:
        labels[node] = label = f"{node.bl_idname} {sum(each.bl_idname == node.bl_idname for each in labels)}"
        # One from an add-on that is not enabled cannot be made.
        changes = _node_settings(tree.bl_idname, node.bl_idname).changes(node) if node.type != "UNDEFINED" else {}
        found |= {label: True} | {f"{label}.{path}": value for path, value in changes.items() if path != _EXPORTED}
    for link in tree.links:
        ends = (labels[link.from_node], link.from_socket.identifier, labels[link.to_node], link.to_socket.identifier)
        found[" ".join(ends)] = link.is_muted
    return found


def description(block: Any) -> dict[str, Any]:
    """By path, all that a blank one lacks."""
    found = _blank_settings(getattr(block, "bl_idname", block.id_type)).changes(block)
    if block.id_type == "MESH":
        found |= _geometry(block)
    elif block.id_type == "IMAGE":
        packed = block.packed_file
        found["content"] = zlib.crc32(packed.data) if packed else bpy.path.basename(block.filepath_raw)
        found["painted"] = block.is_dirty
    elif tree := block if block.id_type == "NODETREE" else getattr(block, "node_tree", None):
        found |= _graph(tree)
    return found


def without_former_defaults(described: dict[str, Any]) -> dict[str, Any]:
    return {
        path: value
        for path, value in described.items()
        if not any(path.endswith(end) and value == former for end, former in _FORMER_DEFAULTS.items())
    }


def blocks_in(described: dict[str, Any]) -> list[Any]:
    values = (each for value in described.values() for each in (value if isinstance(value, list) else [value]))
    return list(filter(is_block, values))


def fingerprint(described: dict[str, Any], name_of: Callable[[Any], Any] = lambda block: block.id_type) -> str:
    """`name_of` gives what stands for another block that this one uses."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        if isinstance(value, set):
            return sorted(value)
        if isinstance(value, bpy.types.bpy_struct):
            return name_of(value) if is_block(value) else Settings(value).values()
        return value

    return f"{zlib.crc32(repr([(path, plain(described[path])) for path in sorted(described)]).encode()):08x}"

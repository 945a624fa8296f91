"""Binary glTF files, by Blender's exporter."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..kits.marks import ASSET_KEY
from .gltf_nodes import put_back, take_out_repeats
from .levels import hide_lighter_levels
from .plain_meshes import materials_in
from .tangents import without_ngons

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")


def _roughness_maps(tree: Any) -> Iterator[tuple[Any, Any]]:
    """Each shader that is no metal and has one of our own, which are grey; and that map's socket."""
    for link in tree.links if tree else ():
        is_ours = ASSET_KEY in (getattr(link.from_node, "image", None) or ()) and link.from_socket.type == "RGBA"
        if is_ours and link.to_node.type == "BSDF_PRINCIPLED" and link.to_socket.identifier == "Roughness":
            metallic = link.to_node.inputs["Metallic"]
            if not (metallic.default_value or metallic.is_linked or link.is_muted or link.from_node.image.is_dirty):
                yield link.to_node, link.from_socket


@contextmanager
def _in_gltf_channels(scene: Any) -> Iterator[None]:
    """Roughness from green, and no share of blue as metal. The exporter then copies a map, and encodes no new one."""
    detours = []
    try:
        for tree in (material.node_tree for material in materials_in(scene) if not material.library):
            for shader, source in list(_roughness_maps(tree)):
                channels, share = map(tree.nodes.new, ("ShaderNodeSeparateColor", "ShaderNodeMath"))
                detours.append((tree, shader, source, (channels, share)))
                share.operation, share.inputs[1].default_value = "MULTIPLY", 0
                tree.links.new(source, channels.inputs[0])
                tree.links.new(channels.outputs[1], shader.inputs["Roughness"])
                tree.links.new(channels.outputs[2], share.inputs[0])
                tree.links.new(share.outputs[0], shader.inputs["Metallic"])
        yield
    finally:
        for tree, shader, source, nodes in detours:
            for node in nodes:
                tree.nodes.remove(node)
            tree.links.new(source, shader.inputs["Roughness"])


@contextmanager
def _edited(path: Path) -> Iterator[dict[str, Any]]:
    """Its JSON part."""
    data, start = memoryview(path.read_bytes()), _HEADER.size + _CHUNK.size
    if len(data) < start or len(data) != _HEADER.unpack_from(data)[2]:
        raise RuntimeError("Blender cut it short. The disk may be full")
    length, kind = _CHUNK.unpack_from(data, _HEADER.size)
    yield (document := json.loads(bytes(data[start : start + length])))
    text, rest = json.dumps(document, separators=(",", ":")).encode(), data[start + length :]
    text += b" " * (-len(text) % 4)
    header = _HEADER.pack(*_HEADER.unpack_from(data)[:2], start + len(text) + len(rest))
    with path.open("wb") as file:
        file.writelines([header, _CHUNK.pack(len(text), kind), text, rest])


def write_glb(scene: Any, path: Path) -> None:
    repeats = take_out_repeats(scene)
    without_ngons(scene)
    with _in_gltf_channels(scene):
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            use_active_scene=True,
            export_extras=True,
            export_apply=True,
            export_tangents=True,
            export_lights=True,
        )
    with _edited(path) as document:
        put_back(document, repeats)
        hide_lighter_levels(document)

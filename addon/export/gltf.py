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


def _roughness_links(material: Any) -> Iterator[Any]:
    """From our own maps, which are grey. The exporter would take a metal's blue channel for its metalness."""
    for link in material.node_tree.links if material.node_tree and not material.library else ():
        is_ours = ASSET_KEY in (getattr(link.from_node, "image", None) or ()) and link.from_socket.type == "RGBA"
        if is_ours and link.to_node.type == "BSDF_PRINCIPLED" and link.to_socket.identifier == "Roughness":
            metallic = link.to_node.inputs["Metallic"]
            if not (metallic.default_value or metallic.is_linked or link.is_muted or link.from_node.image.is_dirty):
                yield link


@contextmanager
def _roughness_from_green(scene: Any) -> Iterator[None]:
    """That is where glTF keeps it, so the exporter then copies each picture and does not encode a new one."""
    detours = []
    try:
        for material in materials_in(scene):
            tree = material.node_tree
            for source, target in [(link.from_socket, link.to_socket) for link in _roughness_links(material)]:
                detours.append((tree, source, target, channels := tree.nodes.new("ShaderNodeSeparateColor")))
                tree.links.new(source, channels.inputs[0])
                tree.links.new(channels.outputs[1], target)
        yield
    finally:
        for tree, source, target, channels in detours:
            tree.nodes.remove(channels)
            tree.links.new(source, target)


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
    with _roughness_from_green(scene):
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

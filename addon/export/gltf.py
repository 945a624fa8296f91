"""Binary glTF files, by Blender's exporter."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from ..kits.marks import ASSET_KEY
from .levels import hide_lighter_levels
from .plain_meshes import materials_in
from .tangents import without_ngons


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


def write_glb(scene: Any, path: Path) -> None:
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
    hide_lighter_levels(path)

"""Each of a kit's files brings its own copy of the materials and pictures that they all use. One of each is kept."""

import zlib
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Color

from ...engine.looks.materials import MATERIALS
from ...engine.own_kits.words import words_in
from ...primitives_library.textures import rgb
from ..export.merging import nodes_of
from .marks import ASSET_KEY, Inspector, existing, stem_of


def colour_named(name: str) -> tuple[float, ...] | None:
    """Linear."""
    words = {form for word in words_in(name) for form in (word, f"{word}s")}
    own = next((each for each in MATERIALS.values() if each.family in words), None)
    return tuple((rgb(own.colour) ** 2.2).tolist()) if own else None


def feeding(socket: Any) -> list[Any]:
    """The nodes that lead to it, the nearest first."""
    nodes = [link.from_node for link in socket.links]
    for node in nodes:
        nodes += [link.from_node for each in node.inputs for link in each.links if link.from_node not in nodes]
    return nodes


def decode_picked_colours(objects: list[Any]) -> None:
    """An OBJ file does not say whether its colours are linear, as Blender takes them. Whole 255ths are sRGB."""
    for material in {slot.material for each in objects for slot in each.material_slots} - {None}:
        for shader in (node for node in nodes_of(material.node_tree) if node.type == "BSDF_PRINCIPLED"):
            base = shader.inputs["Base Color"]
            colour = np.array(base.default_value[:3])
            # Fifths are whole 255ths too, but are what someone types, as in the usual grey of 0.8.
            is_picked, is_typed = (
                np.allclose(colour * steps, np.rint(colour * steps), atol=1e-3) for steps in (255, 5)
            )
            if is_picked and not is_typed and not base.links:
                base.default_value[:3] = material.diffuse_color[:3] = Color(colour.tolist()).from_srgb_to_scene_linear()


def _picture(image: Any) -> object:
    """What tells it from others. A file that is missing is None."""
    if image.packed_file:
        return zlib.crc32(image.packed_file.data)
    path = Path(bpy.path.abspath(image.filepath, library=image.library))
    return zlib.crc32(path.read_bytes()) if path.is_file() else image.name if image.source != "FILE" else None


def _do_without(node: Any, material: Any) -> None:
    """A material that has lost its colours takes that of the one of ours that its name suggests."""
    tree, colour = node.id_data, colour_named(material.name)
    shaders = [each for each in tree.nodes if each.type == "BSDF_PRINCIPLED"]
    for base in (each.inputs["Base Color"] for each in shaders if node in feeding(each.inputs["Base Color"])):
        if colour:
            tree.links.remove(base.links[0])
            base.default_value = (*colour, 1)
    tree.nodes.remove(node)


def share_materials(mesh: Any, inspector: Inspector) -> None:
    """Their pictures are packed. One that is missing is taken out, or it would show as magenta."""
    for slot, material in enumerate(mesh.materials):
        if not material or not (nodes := list(nodes_of(material.node_tree))):
            continue
        shown = [node for node in nodes if node.type == "TEX_IMAGE" and node.image]
        pictures = [_picture(node.image) for node in shown]
        values = [
            np.ravel(each.default_value).tolist()
            for node in nodes
            for each in node.inputs
            if hasattr(each, "default_value")
        ]
        key = f"own_{stem_of(material.name)}_{zlib.crc32(repr([*values, *pictures]).encode()):x}"
        if shared := existing(bpy.data.materials, key, inspector):
            mesh.materials[slot] = shared
            continue
        for node, picture in zip(shown, pictures, strict=True):
            if picture is None:
                _do_without(node, material)
            elif not node.image.packed_file and node.image.source == "FILE":
                node.image.pack()
        material[ASSET_KEY] = key
        inspector.note_key(material)

"""A kit's materials and images as Blender data, made once for each file and then shared."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2s
from typing import Any, cast

import bpy
import numpy as np

from ...engine.looks.materials import Material
from ...primitives_library import Kit, textures
from ..scene.fingerprints import with_nodes
from .marks import Inspector, existing, mark


def _linear(values: np.ndarray) -> tuple[float, ...]:
    return (*np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4).tolist(), 1)


def _key(name: str, source: Material) -> str:
    return f"{name}_{blake2s(repr(source).encode(), digest_size=4).hexdigest()}"


@lru_cache(maxsize=4096)
def _declared(kit: Kit, role: str) -> tuple[Material, str, str]:
    """With its name and key."""
    source = kit.material(role)
    name = f"{kit.material_name(role)}_{source.colour}"
    return source, name, _key(name, source)


def node_of_type(owner: Any, kind: str) -> Any:
    """By type, since node names follow the interface's language."""
    return next(node for node in with_nodes(owner).node_tree.nodes if node.type == kind)


def plain_material(name: str, colour: str, roughness: float) -> Any:
    material: Any = bpy.data.materials.new(name)
    shader = node_of_type(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = material.diffuse_color = _linear(textures.rgb(colour))
    shader.inputs["Roughness"].default_value = material.roughness = roughness
    return material


def _image(name: str, source: Material, paint: Callable[[Material], bytes], inspector: Inspector) -> Any:
    key = _key(name, source)
    if image := existing(bpy.data.images, key, inspector):  # it outlives its material by one save
        return image
    image, png = cast(Any, bpy.data.images.new(key, 1, 1)), paint(source)
    # Nothing is written there, but exporters tell pictures apart by their paths.
    image.filepath_raw = f"//textures/{key}.png"
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    if paint is not textures.colour_map:
        image.colorspace_settings.is_data = True
    mark(image, key, inspector)
    return image


def _add_maps(material: Any, name: str, source: Material, inspector: Inspector) -> None:
    """Each goes straight into the shader, which is all that most exporters can follow."""
    tree, shader, bare = material.node_tree, node_of_type(material, "BSDF_PRINCIPLED"), textures.bare(source)
    bump = tree.nodes.new("ShaderNodeNormalMap")
    bump.location = (-300, -300)
    tree.links.new(bump.outputs["Normal"], shader.inputs["Normal"])
    rough = replace(bare, roughness=source.roughness)
    maps = (
        (_image(f"{source.pattern}_normal", bare, textures.normal_map, inspector), bump.inputs["Color"]),
        (_image(f"{source.pattern}_roughness", rough, textures.roughness_map, inspector), shader.inputs["Roughness"]),
        (_image(name, source, textures.colour_map, inspector), shader.inputs["Base Color"]),
    )
    for row, (image, socket) in enumerate(maps, -1):
        # Solid view shows the active one, which is the last.
        tree.nodes.active = node = tree.nodes.new("ShaderNodeTexImage")
        node.image, node.location = image, (-600, 300 * row)
        tree.links.new(node.outputs["Color"], socket)


def kit_material(kit: Kit, role: str, inspector: Inspector) -> Generator[None, None, Any]:
    """The file's own, if it has one that the artist has not changed. Equal ones are shared by all roles and kits."""
    source, name, key = _declared(kit, role)
    if material := existing(bpy.data.materials, key, inspector):
        return material
    if source.pattern:
        textures.normal_map(source)  # the slow part, which is remembered
        yield
    material, colour = plain_material(name, source.colour, source.roughness), _linear(textures.flat_colour(source))
    inputs = node_of_type(material, "BSDF_PRINCIPLED").inputs
    inputs["Base Color"].default_value = colour
    inputs["Metallic"].default_value, inputs["Alpha"].default_value = source.metallic, source.alpha
    # Solid view has no sky for glass to reflect.
    material.diffuse_color = (*colour[:3], source.alpha**0.3)
    material.use_backface_culling = True
    if source.alpha < 1:
        material.surface_render_method = "BLENDED"
    if source.emission:
        inputs["Emission Color"].default_value, inputs["Emission Strength"].default_value = colour, source.emission
    if source.pattern:
        _add_maps(material, name, source, inspector)
    mark(material, key, inspector)
    return material

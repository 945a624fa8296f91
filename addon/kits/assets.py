"""A kit's meshes, materials and images as Blender data, made once for each file and then shared."""

from collections.abc import Generator
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish
from ...primitives_library import Kit
from ...primitives_library.textures import rgb, texture_of
from ..scene.fingerprints import with_nodes
from .keys import Origin, key_of
from .marks import Inspector, existing, mark


def _linear(colour: str) -> list[float]:
    values = rgb(colour)
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4).tolist()


def node_of_type(owner: Any, kind: str) -> Any:
    """By type, since node names follow the interface's language."""
    return next(node for node in with_nodes(owner).node_tree.nodes if node.type == kind)


def _image(name: str, key: str, texture: np.ndarray, inspector: Inspector) -> bpy.types.Image:
    if image := existing(bpy.data.images, key, inspector):  # it outlives its material by one save
        return image
    image = bpy.data.images.new(name, *texture.shape[:2])
    pixels: Any = image.pixels
    pixels.foreach_set(np.dstack([texture, np.ones(texture.shape[:2])]).astype(np.float32).ravel())
    # Nothing is written there, but exporters tell pictures apart by their paths.
    image.filepath_raw = f"//textures/{key}.png"
    image.pack()
    mark(image, key, inspector)
    return image


def plain_material(name: str, colour: str, roughness: float) -> Any:
    material: Any = bpy.data.materials.new(name)
    shader = node_of_type(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = material.diffuse_color = (*_linear(colour), 1)
    shader.inputs["Roughness"].default_value = material.roughness = roughness
    return material


def _kit_material(kit: Kit, name: str, inspector: Inspector) -> Generator[None, None, Any]:
    label, source = f"{kit.name}_{name}", kit.material(name)
    if source != Kit(kit.name).material(name):
        label += f"_{kit.style.material_name(name)}_{source.colour}"
    # The key is not that of 0.1's material, whose texture had another scale.
    key = f"{label}_true_scale"
    if material := existing(bpy.data.materials, key, inspector):
        return material
    texture = texture_of(source)
    yield
    material = plain_material(label, source.colour, source.roughness)
    shader = node_of_type(material, "BSDF_PRINCIPLED")
    shader.inputs["Metallic"].default_value = source.metallic
    shader.inputs["Alpha"].default_value = source.alpha
    if texture is not None:
        node = material.node_tree.nodes.new("ShaderNodeTexImage")
        node.image, node.location = _image(label, key, texture, inspector), (-400, 300)
        material.node_tree.links.new(node.outputs["Color"], shader.inputs["Base Color"])
    mark(material, key, inspector)
    return material


def make_kit_mesh(origin: Origin, inspector: Inspector) -> Generator[None, None, Any]:
    """The file's own, if it has one that the artist has not changed."""
    return existing(bpy.data.meshes, key_of(origin), inspector) or (yield from _building(origin, inspector))


def _building(origin: Origin, inspector: Inspector) -> Generator[None, None, Any]:
    kit, key = origin.kit, key_of(origin)
    source = kit.mesh(*origin[1:])
    for name in source.materials:
        yield
        yield from _kit_material(kit, name, inspector)
    yield
    mesh = bpy.data.meshes.new(key.partition("+")[0])
    mesh.vertices.add(len(source.vertices))
    mesh.vertices.foreach_set("co", source.vertices.astype(np.float32).ravel())
    mesh.loops.add(len(source.corners))
    mesh.loops.foreach_set("vertex_index", source.corners.astype(np.int32))
    mesh.polygons.add(len(source.face_sizes))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(source.face_sizes) - source.face_sizes).astype(np.int32))
    mesh.polygons.foreach_set("material_index", source.face_materials.astype(np.int32))
    uv_layer: Any = mesh.uv_layers.new(name="UVMap")
    uv_layer.data.foreach_set("uv", source.uvs.astype(np.float32).ravel())
    for name in source.materials:
        mesh.materials.append(finish(_kit_material(kit, name, inspector)))
    mesh.shade_flat()
    if np.any(smooth := getattr(source, "smooth", False)):
        mesh.polygons.foreach_set("use_smooth", np.asarray(smooth, bool))
    mesh.update(calc_edges=True)
    mark(mesh, key, inspector)
    return mesh


def built_mesh(origin: Origin) -> bpy.types.Mesh:
    """A new one, whatever the file has."""
    return finish(_building(origin, Inspector()))

"""A kit's meshes, materials and images as Blender data, made once for each file and then shared."""

import zlib
from collections.abc import Generator
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish
from ...primitives_library import Kit
from ...primitives_library.textures import rgb
from ...primitives_library.variants import Variant
from ..scene.mesh_import import values_of

# Marks our data, which is then found whatever the artist renames it to.
ASSET_KEY = "mansard_asset"
_FINGERPRINT = "mansard_fingerprint"


def existing(data: Any, key: str) -> Any:
    """An artist's copy of our data carries the mark too, and has fewer users."""
    if (named := data.get((key, None))) and named.get(ASSET_KEY) == key:
        return named
    marked = [block for block in data if block.get(ASSET_KEY) == key and block.library is None]
    return max(marked, key=lambda block: block.users, default=None)


def _fingerprint(mesh: Any) -> str:
    return f"{zlib.crc32(values_of(mesh.vertices, 'co', 3).tobytes()):x}"


def mark(mesh: Any, key: str) -> None:
    mesh[ASSET_KEY], mesh[_FINGERPRINT] = key, _fingerprint(mesh)


def is_unedited(mesh: Any) -> bool:
    """Whether a mesh is a kit's, in the shape that the kit gave it."""
    return mesh is not None and _FINGERPRINT in mesh and mesh[_FINGERPRINT] == _fingerprint(mesh)


def _linear(colour: str) -> list[float]:
    values = rgb(colour)
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4).tolist()


def node_of_type(owner: Any, kind: str) -> Any:
    """By type, since node names follow the interface's language."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return next(node for node in owner.node_tree.nodes if node.type == kind)


def _image(name: str, texture: np.ndarray) -> bpy.types.Image:
    if image := existing(bpy.data.images, name):  # it outlives its material by one save
        return image
    image = bpy.data.images.new(name, *texture.shape[:2])
    image[ASSET_KEY] = name
    pixels: Any = image.pixels
    pixels.foreach_set(np.dstack([texture, np.ones(texture.shape[:2])]).astype(np.float32).ravel())
    # Nothing is written there, but exporters tell pictures apart by their paths.
    image.filepath_raw = f"//textures/{name}.png"
    image.pack()
    return image


def plain_material(name: str, colour: str, roughness: float) -> Any:
    material: Any = bpy.data.materials.new(name)
    shader = node_of_type(material, "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = material.diffuse_color = (*_linear(colour), 1)
    shader.inputs["Roughness"].default_value = material.roughness = roughness
    return material


def _kit_material(kit: Kit, name: str) -> Generator[None, None, Any]:
    key = f"{kit.name}_{name}"
    if material := existing(bpy.data.materials, key):
        return material
    source = kit.material(name)
    texture = source.texture()
    yield
    material = plain_material(key, source.colour, source.roughness)
    material[ASSET_KEY] = key
    shader = node_of_type(material, "BSDF_PRINCIPLED")
    shader.inputs["Metallic"].default_value = source.metallic
    shader.inputs["Alpha"].default_value = source.alpha
    if texture is not None:
        node = material.node_tree.nodes.new("ShaderNodeTexImage")
        node.image, node.location = _image(key, texture), (-400, 300)
        material.node_tree.links.new(node.outputs["Color"], shader.inputs["Base Color"])
    return material


def make_kit_mesh(kit: Kit, class_name: str, variant: int) -> Generator[None, None, Any]:
    flags = [str(flag.name).lower() for flag in Variant(variant)]
    key = "_".join([kit.name, class_name, *flags, *["lod"] * kit.low_detail])
    if mesh := existing(bpy.data.meshes, key):
        return mesh
    source = kit.mesh(class_name, variant)
    for name in source.materials:
        yield
        yield from _kit_material(kit, name)
    yield
    mesh = bpy.data.meshes.new(key)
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
        mesh.materials.append(finish(_kit_material(kit, name)))
    mesh.shade_flat()
    mesh.update(calc_edges=True)
    mark(mesh, key)
    return mesh


def kit_mesh(kit: Kit, class_name: str, variant: int) -> bpy.types.Mesh:
    return finish(make_kit_mesh(kit, class_name, variant))

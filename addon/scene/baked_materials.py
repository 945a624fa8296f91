"""Materials for baking: copies that show one property to Cycles, and the plain ones that wear the baked maps."""

from collections.abc import Mapping
from typing import Any

import bpy

from .fingerprints import with_nodes

# Each map, and its input on the Principled BSDF.
MAPS = {"colour": "Base Color", "normal": "Normal", "roughness": "Roughness", "metallic": "Metallic", "alpha": "Alpha"}

# These would take from the colour that a diffuse pass sees.
_PLAIN = {
    "Metallic": 0,
    "Transmission Weight": 0,
    "Coat Weight": 0,
    "Sheen Weight": 0,
    "Specular IOR Level": 0,
    "Alpha": 1,
}
_CARRIED = ("Roughness", "Metallic", "Alpha", "IOR", "Transmission Weight")
_DEFAULT_GREY = 0.8


def _shaders(material: Any, kind: str = "BSDF_PRINCIPLED") -> list[Any]:
    tree = material and material.node_tree
    return [node for node in (tree.nodes if tree else ()) if node.type == kind and node.outputs[0].is_linked]


def _new_material(name: str) -> Any:
    return with_nodes(bpy.data.materials.new(name))


def needs_map(material: Any, name: str) -> bool:
    """Colour and normals always do. The rest do where one number would not."""
    if name in ("colour", "normal"):
        return True
    shaders = _shaders(material)
    is_mixed = name == "roughness" and bool(material and material.node_tree) and len(shaders) != 1
    return is_mixed or any(shader.inputs[MAPS[name]].is_linked for shader in shaders)


def _feed(tree: Any, given: Any, taking: Any) -> None:
    """Give a colour input what another input has."""
    for link in taking.links:
        tree.links.remove(link)
    if given.is_linked:
        tree.links.new(given.links[0].from_socket, taking)
    else:
        value = given.default_value
        taking.default_value = (value, value, value, 1) if isinstance(value, float) else value


def copy_showing(material: Any, name: str, has_colours: bool) -> Any:
    """Its diffuse colour is the named property, unless Cycles has a pass for that."""
    if material and material.node_tree:
        copy = material.copy()
    else:
        _shaders(copy := _new_material("Mansard"))[0].inputs["Base Color"].default_value = (
            material.diffuse_color if material else (*[_DEFAULT_GREY] * 3, 1)
        )
    tree = copy.node_tree
    for shader in _shaders(copy) if name not in ("normal", "roughness") else ():
        colour = shader.inputs["Base Color"]
        is_unset = not colour.is_linked and all(abs(each - _DEFAULT_GREY) < 1e-3 for each in colour.default_value[:3])
        if name != "colour":
            _feed(tree, shader.inputs[MAPS[name]], colour)
        elif has_colours and is_unset:  # painted vertices, as a sculpt or a scan has them
            tree.links.new(tree.nodes.new("ShaderNodeVertexColor").outputs[0], colour)
        for title, value in _PLAIN.items():
            for link in shader.inputs[title].links:
                tree.links.remove(link)
            shader.inputs[title].default_value = value
    # A scan's colours often come unlit.
    for glow in _shaders(copy, "EMISSION"):
        matte = tree.nodes.new("ShaderNodeBsdfPrincipled")
        matte.inputs["Specular IOR Level"].default_value = 0
        _feed(
            tree,
            glow.inputs[0] if name == "colour" else matte.inputs[MAPS[name] if name in ("metallic", "alpha") else 0],
            matte.inputs[0],
        )
        for link in glow.outputs[0].links:
            tree.links.new(matte.outputs[0], link.to_socket)
    return copy


def baked_material(title: str, original: Any, images: Mapping[str, Any]) -> Any:
    """What has no map keeps the original's number."""
    (shader,) = _shaders(material := _new_material(title))
    for source in _shaders(original)[:1]:
        for name in _CARRIED:
            shader.inputs[name].default_value = source.inputs[name].default_value
    if original:
        material.diffuse_color = original.diffuse_color
    nodes, links = material.node_tree.nodes, material.node_tree.links
    for row, (name, image) in enumerate(images.items()):
        if not needs_map(original, name):  # with a map of alpha, an opaque material would be exported as blended
            continue
        texture = nodes.new("ShaderNodeTexImage")
        texture.image, texture.location = image, (-600, 300 - 300 * row)
        output = texture.outputs["Color"]
        if name == "normal":
            (bump := nodes.new("ShaderNodeNormalMap")).location = (-280, 0)
            links.new(output, bump.inputs["Color"])
            output = bump.outputs["Normal"]
        links.new(output, shader.inputs[MAPS[name]])
        if name == "colour":  # which Solid view shows
            nodes.active = texture
    return material

"""Levelling the ground under a building, by a modifier that the artist can turn off or remove."""

from typing import Any

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.site.ground import Ground
from ...engine.site.levelling import pad_for
from .building import SceneBuilding
from .evaluated import transformed
from .ground import pose_in_world, seen_from
from .piece_objects import MIRROR

_GROUP, _PAD_KEY = "Mansard Level Ground", "mansard_pad_of"
_BANK = 0.5  # the rise in a metre of the banks round a pad
_PLAN = (1, 1, 0)


def _node_group() -> Any:
    """Each point is held between two banks that start at the edge of the pad, which is a level mesh."""
    groups: Any = bpy.data.node_groups
    if found := next((each for each in groups if _PAD_KEY in each), None):
        return found
    group = groups.new(_GROUP, "GeometryNodeTree")
    group[_PAD_KEY] = True
    for name, way, kind in (
        ("Geometry", "INPUT", "Geometry"), ("Pad", "INPUT", "Object"), ("Margin", "INPUT", "Float"),
        ("Bank", "INPUT", "Float"), ("Geometry", "OUTPUT", "Geometry"),
    ):  # fmt: skip
        group.interface.new_socket(name, in_out=way, socket_type=f"NodeSocket{kind}")

    def node(kind: str, *inputs: Any, **settings: Any) -> Any:
        """Returns its outputs. An input is a socket, a value, or None to leave it."""
        made = group.nodes.new(kind)
        made.location = 180 * len(group.nodes), 0
        for name, value in settings.items():
            setattr(made, name, value)
        for socket, value in zip((each for each in made.inputs if each.enabled), inputs, strict=False):
            if isinstance(value, bpy.types.NodeSocket):
                group.links.new(value, socket)
            elif value is not None:
                socket.default_value = value
        return made.outputs

    def vector(operation: str, *inputs: Any) -> Any:
        return next(each for each in node("ShaderNodeVectorMath", *inputs, operation=operation) if each.enabled)

    def number(operation: str, *inputs: Any) -> Any:
        return node("ShaderNodeMath", *inputs, operation=operation)[0]

    terrain, pad, margin, bank, *_ = node("NodeGroupInput")
    # In the world's frame, since the terrain may be scaled or turned.
    pose = node("GeometryNodeObjectInfo", node("GeometryNodeSelfObject")[0])["Transform"]
    place = node("FunctionNodeTransformPoint", node("GeometryNodeInputPosition")[0], pose)[0]
    shape = node("GeometryNodeObjectInfo", pad, transform_space="ORIGINAL")
    flat = node("GeometryNodeTransform", shape["Geometry"])[0]
    for name in ("Rotation", "Scale"):
        group.links.new(shape[name], flat.node.inputs[name])
    group.links.new(shape["Location"], flat.node.inputs["Translation"])
    nearest = node("GeometryNodeProximity", flat)["Position"]
    group.links.new(place, next(each for each in nearest.node.inputs if each.type == "VECTOR"))
    offset = vector("SUBTRACT", place, nearest)
    beyond = number("SUBTRACT", vector("LENGTH", vector("MULTIPLY", offset, _PLAN)), margin)
    allowed, height = number("MULTIPLY", number("MAXIMUM", beyond, 0), bank), vector("DOT_PRODUCT", offset, (0, 0, 1))
    held = number("MINIMUM", number("MAXIMUM", height, number("MULTIPLY", allowed, -1)), allowed)
    moved = vector("ADD", place, node("ShaderNodeCombineXYZ", 0, 0, number("SUBTRACT", held, height))[0])
    back = node("FunctionNodeTransformPoint", moved, node("FunctionNodeInvertMatrix", pose)[0])[0]
    node("NodeGroupOutput", node("GeometryNodeSetPosition", terrain, None, back)[0])
    return group


def _set_inputs(modifier: Any, **values: Any) -> None:
    for socket in modifier.node_group.interface.items_tree:
        if socket.name in values:
            if hasattr(modifier, "properties"):  # Blender 5.2
                getattr(modifier.properties.inputs, socket.identifier).value = values[socket.name]
            else:
                modifier[socket.identifier] = values[socket.name]


def remove_pad(terrain: Any, root: Any) -> None:
    """That which a building had, so that the ground is read without it."""
    for pad in [each for each in bpy.context.scene.objects if each.get(_PAD_KEY) == root]:  # type: ignore[union-attr]
        if modifier := terrain.modifiers.get(pad.get(_GROUP, "")):
            terrain.modifiers.remove(modifier)
        bpy.data.batch_remove([pad.data, pad])


def add_pad(terrain: Any, ground: Ground, standing: SceneBuilding) -> None:
    """At the height that moves the least earth. `ground` is the terrain in the scene's units."""
    if terrain.type != "MESH" or terrain.library:
        raise MansardError(f"{terrain.name} cannot be given a modifier: it is no mesh, or is linked from another file")
    matrix = pose_in_world(standing.root) @ standing.frame
    corners, margin = pad_for(standing.building, seen_from(ground, matrix, standing.building))
    points = transformed(corners.reshape(-1, 3) * MIRROR, matrix)
    middle, mesh = points.mean(axis=0), bpy.data.meshes.new(name := f"{standing.root.name} pad")
    mesh.from_pydata(((points - middle) * _PLAN).tolist(), [], np.arange(len(points)).reshape(-1, 4).tolist())
    pad = bpy.data.objects.new(name, mesh)
    pad.location, pad.display_type, pad.hide_render, pad[_PAD_KEY] = middle, "WIRE", True, standing.root
    terrain.users_collection[0].objects.link(pad)
    modifier = terrain.modifiers.new(name, "NODES")
    modifier.node_group, pad[_GROUP] = _node_group(), modifier.name
    _set_inputs(modifier, Pad=pad, Margin=margin * float(np.linalg.norm(matrix[:3, 0])), Bank=_BANK)
    pad.hide_set(True)
    terrain.update_tag()

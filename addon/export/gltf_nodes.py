"""A glTF file's repeated nodes. Blender's exporter slows with their number, so it is shown only one of each."""

from typing import Any, NamedTuple

import bpy


class Repeat(NamedTuple):
    like: str  # the name of the object whose mesh it has
    parent: str | None
    node: dict[str, Any]


def _node(member: Any) -> dict[str, Any]:
    """In glTF's frame, which has y up."""
    (x, y, z), turn, (wide, deep, tall) = (member.matrix_parent_inverse @ member.matrix_basis).decompose()
    pose = {"translation": [x, z, -y], "rotation": [turn.x, turn.z, -turn.y, turn.w], "scale": [wide, tall, deep]}
    rest = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
    node = {name: own for name, values in pose.items() if (own := [round(each, 6) for each in values]) != rest[name]}
    return {"name": member.name} | node | ({"extras": dict(member.items())} if member.keys() else {})


def _is_plain(member: Any) -> bool:
    return (
        member.type == "MESH"
        and not (member.animation_data or member.modifiers or member.constraints or member.hide_viewport)
        and not member.data.shape_keys
        and all(isinstance(value, str | int | float) for value in member.values())
    )


def take_out_repeats(scene: Any) -> list[Repeat]:
    """From a scratch scene whose materials are linked to its meshes."""
    parents, firsts, repeats = {each.parent for each in scene.objects}, dict[Any, Any](), {}
    for each in scene.objects:
        if each not in parents and _is_plain(each) and (first := firsts.setdefault(each.data, each)) != each:
            repeats[each] = Repeat(first.name, each.parent and each.parent.name, _node(each))
    if repeats:
        bpy.data.batch_remove(list(repeats))
    return list(repeats.values())


def put_back(document: dict[str, Any], repeats: list[Repeat]) -> None:
    nodes = document["nodes"]
    named = {node.get("name"): node for node in nodes}
    for like, parent, node in repeats:
        siblings = named[parent].setdefault("children", []) if parent else document["scenes"][0]["nodes"]
        siblings.append(len(nodes))
        nodes.append(node | ({"mesh": named[like]["mesh"]} if "mesh" in named[like] else {}))

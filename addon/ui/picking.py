"""Which block, and which of its faces, is under the mouse."""

from typing import Any, NamedTuple

import numpy as np
from bpy_extras.view3d_utils import region_2d_to_origin_3d, region_2d_to_vector_3d

from ...engine.reshaping import Blocks
from ..scene.building import BOUNDS_KEY, editable, root_of
from ..scene.shaping import Outline, active_outline, select_block
from .current import is_packed, unpack_for_edit
from .handles import Ray, handle_at


def ray_through(context: Any, x: int, y: int) -> tuple[Any, Any]:
    """In the world, through a pixel of the window."""
    view = context.region, context.region_data, (x - context.region.x, y - context.region.y)
    return region_2d_to_origin_3d(*view, clamp=context.space_data.clip_end), region_2d_to_vector_3d(*view)


def ray_in(to_world: np.ndarray, point: Any, way: Any) -> Ray:
    inverse = np.linalg.inv(to_world)
    way = inverse[:3, :3] @ np.array(way)
    return inverse[:3, :3] @ np.array(point) + inverse[:3, 3], way / np.linalg.norm(way)


class Hit(NamedTuple):
    outline: Outline
    point: np.ndarray  # in the file's metres
    handle: str


def picked(context: Any, x: int, y: int) -> Hit | None:
    """Selects the block under a pixel."""
    found, point, normal, _, member, _ = context.scene.ray_cast(
        context.evaluated_depsgraph_get(), *ray_through(context, x, y)
    )
    if not found:
        return None
    # An instance reports the object that stands for its mesh, which has no parent.
    roots = [root_of(member)] if member.users_scene else _packed_roots_at(context, point)
    if not any(roots):
        return None
    if is_packed(roots[0]):
        member = None
        unpack_for_edit(roots[0])
    standing = editable(roots[0])
    blocks = Blocks(standing.building)
    if member in standing.pieces and (number := blocks.owners[standing.objects.index(member)]) >= 0:
        block = blocks.blocks[number]
    else:
        block = blocks.at(standing.in_file_frame(np.array(point)))
    select_block(standing, blocks, block.name)
    outline = active_outline(standing.root, context.view_layer.objects.active)
    point, normal = ray_in(outline.to_world(standing.root), point, normal)
    return Hit(outline, point, handle_at(outline, point, normal))


def _packed_roots_at(context: Any, point: Any) -> list[Any]:
    def holds(root: Any) -> bool:
        low, high = np.reshape(root[BOUNDS_KEY], (2, 3))
        own = np.array(root.matrix_world.inverted_safe() @ point)
        return bool(((low - 1 < own) & (own < high + 2)).all())

    return [each for each in context.visible_objects if is_packed(each) and BOUNDS_KEY in each and holds(each)]

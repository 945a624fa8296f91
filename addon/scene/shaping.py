"""The blocks of a building in a scene: which one is selected, where it stands, and changing it."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine.massing import Block
from ...engine.massing.roofs import slope_axis
from ...engine.reshaping import Blocks, Change, reshaping
from ...engine.reshaping.blocks import box_of
from .building import SceneBuilding, editable, select
from .editing import edit_in_scene, locked_pieces
from .new_data import with_ids
from .piece_objects import CLASS_KEY, MIRROR


class Outline(NamedTuple):
    """A block as its handles show it. Metres are the building file's."""

    block: Block
    label: str
    box: np.ndarray  # (2, 3)
    ridge: float  # its height
    pitch: int
    frame: np.ndarray  # from its metres to its root's frame

    def to_world(self, root: Any) -> np.ndarray:
        return np.array(root.matrix_world) @ self.frame


def outline_of(blocks: Blocks, block: Block, frame: np.ndarray) -> Outline:
    """`block` is one of theirs, or that as a drag has changed it."""
    box = box_of(block, blocks.origin, blocks.grid)
    pitch = block.pitch if block.pitch and block.roof != "flat" else blocks.pitch(block.name)
    span = np.ptp(box, axis=0)[slope_axis(block.roof, block.x1 - block.x0, block.y1 - block.y0)]
    ridge = box[1, 2] + np.tan(np.radians(pitch)) * span / (1 if block.roof.startswith("shed") else 2)
    return Outline(block, blocks.label(block.name), box, float(ridge), pitch, frame @ np.diag([*MIRROR, 1]))


def chosen_block(standing: SceneBuilding, blocks: Blocks, active: Any, selected: Sequence[Any] = ()) -> Block:
    """That of most selected pieces, or else of the active object, or else the main one."""
    # Of a packed building, few pieces or none are objects.
    rows = standing.rows[np.flatnonzero(standing.among(selected))]
    if (chosen := np.isin(np.arange(len(blocks.owners)), rows) & (blocks.owners >= 0)).any():
        return blocks.of(chosen)
    return (
        blocks.at(standing.items.positions[standing.objects.index(active)])
        if active in standing.objects
        else blocks.blocks[0]
    )


_last: dict[tuple[Any, ...], Outline] = {}


def active_outline(root: Any, active: Any) -> Outline:
    """For the handles, which ask at every redraw: the building is read again only once it or the choice has changed."""
    is_piece = active is not None and CLASS_KEY in active
    key = root.session_uid, is_piece and active.session_uid, root.get("mansard_massing"), root.get("mansard_grid")
    if key not in _last:
        standing = SceneBuilding(root, packed_too=True)
        blocks = Blocks(standing.building)
        block = chosen_block(standing, blocks, active, [active] * is_piece)
        _last.clear()
        _last[key] = outline_of(blocks, block, standing.frame)
    return _last[key]


def select_block(standing: SceneBuilding, blocks: Blocks, name: str) -> None:
    select([standing.objects[index] for index in np.flatnonzero(blocks.pieces(name))], standing.root)


def reshaping_in_scene(
    root: Any, name: str, change_of: Callable[[str], Change], **options: Any
) -> Generator[float, None, tuple[list[str], bool]]:
    """Changes a block, or with no name the selected one, and leaves it selected, or any that is added.

    Returns a summary, and whether the building is sound.
    """
    root_id, names = root.session_uid, list[str]()

    def start(standing: SceneBuilding) -> Any:
        blocks, context = Blocks(standing.building), bpy.context
        block = (
            blocks.find(name)
            if name
            else chosen_block(standing, blocks, context.active_object, context.selected_objects or ())
        )
        names.extend([block.name, *(each.name for each in blocks.blocks)])
        return reshaping(standing.building, change_of(block.name), locked=locked_pieces(standing), **options)

    steps = edit_in_scene(root, start, selects=False)
    del root
    edit, lines = yield from steps
    standing = editable(with_ids(bpy.data.objects, [root_id])[0])
    blocks = Blocks(standing.building)
    now = [block.name for block in blocks.blocks]
    if wanted := [each for each in now if each not in names] or [each for each in now if each == names[0]]:
        select_block(standing, blocks, wanted[0])
    else:
        select([standing.root])
    return lines, edit.report.sound

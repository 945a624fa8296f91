"""The buttons that have the model edit a building."""

import textwrap
import zlib
from dataclasses import replace
from itertools import product
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, IntProperty, StringProperty
from mathutils import Matrix

from ...engine.catalogue import CELL, CLASS_INDEX, IS_DRESSING
from ...engine.editing.context import EditContext
from ...engine.editing.faults import NoSoundFill
from ...engine.editing.growth import storey_steps, wing_steps
from ...engine.editing.inpainting import inpainting_steps
from ...engine.errors import MansardError
from ...engine.pipeline.generation import MAX_SEED
from ...engine.pipeline.results import EditSteps
from ...engine.reshaping import Blocks, RaiseBlock, reshaping
from ...engine.steps import showing
from ..scene.building import SceneBuilding, editable, root_of, select
from ..scene.editing import NOTHING_MISSING, edit_in_scene, locked_pieces
from ..scene.piece_objects import CLASS_KEY, MIRROR
from ..scene.restyling import retaking
from .buttons import Button, Job, Outcome, SteppedOperator
from .current import OnPieces, current_root
from .settings import engine_options

WING_KEY = "mansard_wing_box"

_LAST_KEY = "mansard_last_completed"
_MOSTLY = 0.75  # of a selection is one block's, for it to mean that block


def _next_take() -> None:
    settings = bpy.context.scene.mansard  # type: ignore[union-attr]
    settings.edit_seed = (settings.edit_seed + 1) % MAX_SEED


class EditOperator(OnPieces, SteppedOperator):
    bl_options = {"REGISTER", "UNDO"}

    adjustable = {"prompt": "edit_prompt", "seed": "edit_seed"}
    prompt: StringProperty(name="Prompt", description="Steers only the new pieces", options={"SKIP_SAVE"})
    seed: IntProperty(name="Seed", min=0, max=MAX_SEED, options={"SKIP_SAVE"})

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        raise NotImplementedError

    def job(self) -> Job:
        def start(standing: SceneBuilding) -> EditSteps:
            settings = bpy.context.scene.mansard  # type: ignore[union-attr]
            return self.start(standing, settings.edit_prompt, settings.edit_seed, **engine_options(settings))

        edit, lines = yield from edit_in_scene(
            current_root(bpy.context), start, shelves=getattr(self, "move_aside", False)
        )
        if lines == [NOTHING_MISSING]:
            return Outcome(lines[0], edit.report.sound)
        _next_take()
        return Outcome("; ".join(lines), edit.report.sound and not edit.missed)


class MANSARD_OT_regenerate(EditOperator):
    """Make the selected pieces, dressing and furniture anew. Locked ones stay. Press again for another take"""

    bl_idname = "mansard.regenerate"
    bl_label = "Regenerate"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        chosen = standing.among(bpy.context.selected_objects or ())
        if not chosen.any():
            raise MansardError("Select the pieces to regenerate")
        if not (chosen & ~standing.locked).any():
            raise MansardError("All of the selected pieces are locked")
        pieces, dressing = np.split(chosen & ~standing.locked, [len(standing.building.pieces)])
        return inpainting_steps(standing.building, pieces, prompt, seed, dressing=dressing, **options)

    def job(self) -> Job:
        context: Any = bpy.context
        classes = [CLASS_INDEX.get(each[CLASS_KEY], 0) for each in context.selected_objects if CLASS_KEY in each]
        if not classes or not IS_DRESSING[classes].all():
            return (yield from super().job())
        count = yield from showing(0.5, retaking(current_root(context), context.scene.mansard.edit_seed + 1))
        _next_take()
        return Outcome(f"{count} items of dressing placed anew" if count else "This take has no other place for those")


class MANSARD_OT_complete(EditOperator):
    """Close the holes and add what is missing. No piece that stands is changed. Press again for another take"""

    bl_idname = "mansard.complete"
    bl_label = "Complete"

    move_aside: BoolProperty(
        name="Move Aside",
        description="Put pieces that leave no sound fill in a hidden collection",
        options={"SKIP_SAVE"},
    )

    _is_stuck = False

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        building, selected = standing.building, standing.among(bpy.context.selected_objects or ())
        if selected.any() and standing.root.get(_LAST_KEY) == _take(standing):
            return inpainting_steps(
                building, (selected & ~standing.locked)[: len(building.pieces)], prompt, seed, **options
            )
        if not bpy.context.scene.mansard.remember_shape:  # type: ignore[union-attr]
            building = replace(building, massing=None)
        options |= {"move_aside": self.move_aside, "locked": locked_pieces(standing)}
        return inpainting_steps(building, None, prompt, seed, **options)

    def refuse(self, reason: str) -> None:
        if not (self._is_stuck and self.watched):
            return super().refuse(reason)

        def offer(menu: Any, _context: Any) -> None:
            for line in textwrap.wrap(reason.rpartition(". ")[0], 70):
                menu.layout.label(text=line, translate=False)
            menu.layout.separator()
            menu.layout.operator_context = "INVOKE_DEFAULT"
            menu.layout.operator(self_id, text="Move Those in the Way Aside, and Complete").move_aside = True

        self_id = type(self).bl_idname
        bpy.context.window_manager.popup_menu(offer, title="Pieces are in the way", icon="QUESTION")  # type: ignore[union-attr]
        return None

    def job(self) -> Job:
        seed = bpy.context.scene.mansard.edit_seed  # type: ignore[union-attr]
        try:
            outcome = yield from super().job()
        except MansardError as error:
            self._is_stuck = isinstance(error.__cause__, NoSoundFill) and not self.move_aside
            raise
        if outcome.fine and seed != bpy.context.scene.mansard.edit_seed:  # type: ignore[union-attr]
            root = current_root(bpy.context)
            root[_LAST_KEY] = _take(SceneBuilding(root))
        return outcome


def _take(standing: SceneBuilding) -> str:
    """Equal only while the building and the selection are as Complete left them."""
    selected = standing.among(bpy.context.selected_objects or ())
    return f"{zlib.crc32(standing.matrices.tobytes() + selected.tobytes()):x}"


class MANSARD_OT_add_storey(EditOperator):
    """Lift the roof, and build a storey under it. With part of a tower or wing selected, only that rises"""

    bl_idname = "mansard.add_storey"
    bl_label = "Add Storey"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        building, locked = standing.building, locked_pieces(standing)
        if (chosen := standing.among(bpy.context.selected_objects or ())[: len(building.pieces)]).any():
            blocks = Blocks(building)
            block = blocks.of(chosen) if (blocks.owners[chosen] >= 0).any() else blocks.blocks[0]
            if block != blocks.blocks[0] and blocks.pieces(block.name)[chosen].mean() >= _MOSTLY:
                return reshaping(building, RaiseBlock(block.name), locked=locked, prompt=prompt, seed=seed, **options)
        return storey_steps(building, prompt, seed, locked=locked, **options)


class MANSARD_OT_add_wing_box(OnPieces, Button):
    """Add a box beside the building. Move and scale it to where a wing should be, then press Grow Wing"""

    bl_idname = "mansard.add_wing_box"
    bl_label = "Wing Box"

    def act(self, context: Any) -> None:
        standing = editable(current_root(context))
        edit = EditContext(standing.building)
        if not len(rooms := np.argwhere(edit.infer().cells.indoor) + edit.window[:2]):
            raise MansardError("The building has no room for a wing to join")
        # From the middle of a long side: two cells wide and two storeys high, one cell within and two out.
        out = np.eye(2)[np.ptp(rooms, axis=0).argmin()]
        side = rooms[rooms @ out == (rooms @ out).max()]
        first = side[(len(side) - 1) // 2] - 0.5
        cells = np.array([[*first, 0], [*first + 2 + out, 2]])
        box = bpy.data.objects.new("wing", None)
        box.empty_display_type, box.show_in_front, box[WING_KEY] = "CUBE", True, True
        box.parent = standing.root
        corners = standing.building.grid.to_metres(edit.origin + cells * CELL) * MIRROR
        centre, half = corners.mean(axis=0), np.ptp(corners, axis=0) / 2
        box.matrix_basis = Matrix(standing.frame.tolist()) @ Matrix.LocRotScale(centre.tolist(), None, half.tolist())
        standing.root.users_collection[0].objects.link(box)
        select([box])


class MANSARD_OT_grow_wing(EditOperator):
    """Grow a wing into the selected box: a Wing Box, or any mesh selected along with the building"""

    bl_idname = "mansard.grow_wing"
    bl_label = "Grow Wing"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        selected: Any = bpy.context.selected_objects
        boxes = [each for each in selected if WING_KEY in each or (each.type == "MESH" and not root_of(each))]
        if len(boxes) != 1:
            raise MansardError("Select one box for the wing. Wing Box adds one")
        (box,) = boxes
        corners = np.array(box.bound_box if box.type == "MESH" else list(product((-1, 1), repeat=3)), float)
        matrix = np.array(box.matrix_world)
        corners *= 1 if box.type == "MESH" else box.empty_display_size
        points = standing.in_file_frame(corners @ matrix[:3, :3].T + matrix[:3, 3])
        self._box = box.session_uid
        bounds = [*points.min(axis=0), *points.max(axis=0)]
        return wing_steps(standing.building, bounds, prompt, seed, locked=locked_pieces(standing), **options)

    def job(self) -> Job:
        outcome = yield from super().job()
        layer: Any = bpy.context.view_layer
        for box in [each for each in layer.objects if each.session_uid == self._box]:
            if WING_KEY in box and not box.children:
                bpy.data.objects.remove(box)
            else:
                box.hide_set(True)
                box.hide_render = True
        return outcome


CLASSES = (
    MANSARD_OT_regenerate,
    MANSARD_OT_complete,
    MANSARD_OT_add_storey,
    MANSARD_OT_add_wing_box,
    MANSARD_OT_grow_wing,
)

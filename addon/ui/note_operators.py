"""Notes in words, from the panel's field or the right-click menu."""

import zlib
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, IntProperty, StringProperty

from ...engine.brief.facts import counted
from ...engine.errors import MansardError
from ...engine.notes import NotedEdit, noting
from ...engine.pipeline.generation import MAX_SEED
from ...engine.pipeline.results import EditSteps
from ..jobs.generation import note_verdict
from ..scene.building import SceneBuilding, select
from ..scene.editing import edit_in_scene, locked_pieces
from .buttons import Job, Outcome, SteppedOperator
from .current import OnPieces, current_root
from .settings import engine_options

_ENTER = ("RET", "NUMPAD_ENTER")


def stamp_of(root: Any) -> str:
    """It changes with an undo or another edit, after which an answer no longer holds."""
    stored = (root.session_uid, *(root.get(f"mansard_{key}") for key in ("summary", "look", "massing", "brief")))
    return f"{zlib.crc32(repr(stored).encode()):x}"


def _entered(note: Any, context: Any) -> None:
    if note.text.strip() and context.area and context.area.type == "VIEW_3D" and SteppedOperator.progress is None:
        bpy.ops.mansard.enter_note("INVOKE_DEFAULT")  # type: ignore[attr-defined]


class MansardNote(bpy.types.PropertyGroup):
    """On the window manager, so that typing is no undo step."""

    text: StringProperty(
        name="Note", description="A change in words, to the selection or the part that it names", update=_entered
    )
    # The answer to the last note, and the `stamp_of` the building that it left.
    done: StringProperty()
    not_done: StringProperty()
    stamp: StringProperty()


class MANSARD_OT_enter_note(bpy.types.Operator):
    """Carries the field's note out if Enter ended the typing, and not a click elsewhere"""

    bl_idname = "mansard.enter_note"
    bl_label = "Enter Note"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Any, event: Any) -> Any:
        window, area = context.window, context.area
        is_in_sidebar = context.region is not None and context.region.type == "UI" and not context.region_popup

        def carry_out() -> None:
            region = next(each for each in area.regions if each.type == "WINDOW")
            with bpy.context.temp_override(window=window, area=area, region=region):
                if bpy.ops.mansard.note.poll():  # type: ignore[attr-defined]
                    bpy.ops.mansard.note("INVOKE_DEFAULT", True, is_quiet=is_in_sidebar)  # type: ignore[attr-defined]

        # Once the field has let go, or the job would start within the field's own handling.
        if event.type in _ENTER:
            bpy.app.timers.register(carry_out)
        return {"FINISHED"}


class MANSARD_OT_note(OnPieces, SteppedOperator):
    """Make the change that the note asks for, to the selection or else to the part that it names"""

    bl_idname = "mansard.note"
    bl_label = "Note"
    bl_options = {"REGISTER", "UNDO"}

    text: StringProperty(name="Note", description="Such as: make the roof blue", options={"SKIP_SAVE"})
    seed: IntProperty(name="Take", description="For what is sampled", min=0, max=MAX_SEED, options={"SKIP_SAVE"})
    is_quiet: BoolProperty(description="Only the panel tells of a refusal", options={"SKIP_SAVE", "HIDDEN"})

    def refuse(self, reason: str) -> None:
        note, root = bpy.context.window_manager.mansard_note, current_root(bpy.context)  # type: ignore[union-attr]
        note.done, note.not_done, note.stamp = "", reason, stamp_of(root) if root else ""
        self.report({"WARNING" if self.is_quiet else "ERROR"}, reason)

    def job(self) -> Job:
        context: Any = bpy.context
        self.text = self.text or context.window_manager.mansard_note.text
        if not self.text.strip():
            raise MansardError("Write a note first, such as: make the roof blue")
        selected = {each.session_uid for each in context.selected_objects}

        def start(standing: SceneBuilding) -> EditSteps:
            chosen, options = standing.among(context.selected_objects), engine_options(context.scene.mansard)
            locked = locked_pieces(standing)
            return noting(standing.building, self.text, np.flatnonzero(chosen), self.seed, locked=locked, **options)

        name = current_root(context).name
        edit, lines = yield from edit_in_scene(bpy.data.objects[name], start)
        assert isinstance(edit, NotedEdit)
        root, note = bpy.data.objects[name], context.window_manager.mansard_note
        # The selection stays, or what took its place, so that the next note applies to the same.
        kept = [each for each in context.scene.objects if each.session_uid in selected]
        new = [each for each in filter(None, context.selected_objects) if each.session_uid not in selected]
        select(kept + [new[row] for row in edit.heirs if len(new) == len(edit.added)] or [root], root)
        counts = f"{counted(len(edit.building.pieces), 'piece')}, {counted(edit.report.rooms, 'room')}"
        note_verdict(root, [f"{edit.verdict}, {counts}"], edit.report.sound)
        note.done = "; ".join(line for line in lines if line not in edit.not_done)
        note.not_done, note.stamp = "; ".join(edit.not_done), stamp_of(root)
        if not edit.not_done:
            note.text = ""
        return Outcome("; ".join(lines), edit.report.sound and not edit.not_done)


class MANSARD_PT_note(bpy.types.Panel):
    """The field alone, under the mouse."""

    bl_label = "Note"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_ui_units_x = 18

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.label(text="Say what to change, and press Enter")
        row = layout.row()
        row.activate_init = True
        row.prop(context.window_manager.mansard_note, "text", text="", icon="GREASEPENCIL")


CLASSES = (MansardNote, MANSARD_PT_note, MANSARD_OT_enter_note, MANSARD_OT_note)

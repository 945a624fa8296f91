"""Notes in words, from the panel's field or the right-click menu."""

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


def _entered(note: Any, context: Any) -> None:
    if note.text.strip() and context.area and context.area.type == "VIEW_3D" and SteppedOperator.progress is None:
        bpy.ops.mansard.enter_note("INVOKE_DEFAULT")  # type: ignore[attr-defined]


class MansardNote(bpy.types.PropertyGroup):
    """On the window manager, so that typing is no undo step."""

    text: StringProperty(
        name="Note", description="A change in words, to the selection or the part that it names", update=_entered
    )
    # The answer to the last note, and the building that it was for.
    done: StringProperty()
    not_done: StringProperty()
    building: StringProperty()


class MANSARD_OT_enter_note(bpy.types.Operator):
    """Carries the field's note out if Enter ended the typing, and not a click elsewhere"""

    bl_idname = "mansard.enter_note"
    bl_label = "Enter Note"
    bl_options = {"INTERNAL"}

    def invoke(self, context: Any, event: Any) -> Any:
        window, area, region = context.window, context.area, context.region

        def carry_out() -> None:
            with bpy.context.temp_override(window=window, area=area, region=region):
                if bpy.ops.mansard.note.poll():  # type: ignore[attr-defined]
                    bpy.ops.mansard.note("INVOKE_DEFAULT", True, is_quiet=True)  # type: ignore[attr-defined]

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
    asks: BoolProperty(description="Ask for the note first", options={"SKIP_SAVE", "HIDDEN"})
    is_quiet: BoolProperty(description="Only the panel tells of a refusal", options={"SKIP_SAVE", "HIDDEN"})

    def invoke(self, context: Any, event: Any) -> Any:
        if self.asks:
            return context.window_manager.invoke_props_dialog(self, width=360, confirm_text="Apply")
        return self.run_modal(context)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        row = layout.row()
        row.activate_init = self.asks
        row.prop(self, "text", text="", placeholder="Make this round and taller")
        if not self.asks:
            layout.prop(self, "seed")

    def refuse(self, reason: str) -> None:
        note, root = bpy.context.window_manager.mansard_note, current_root(bpy.context)  # type: ignore[union-attr]
        note.done, note.not_done, note.building = "", reason, root.name if root else ""
        self.report({"WARNING" if self.is_quiet else "ERROR"}, reason)

    def job(self) -> Job:
        context: Any = bpy.context
        self.text, self.asks = self.text or context.window_manager.mansard_note.text, False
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
        note.not_done, note.building = "; ".join(edit.not_done), root.name
        if not edit.not_done:
            note.text = ""
        return Outcome("; ".join(lines), edit.report.sound and not edit.not_done)


CLASSES = (MansardNote, MANSARD_OT_enter_note, MANSARD_OT_note)

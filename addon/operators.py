"""The panel's buttons."""

import random
import time
from typing import Any, ClassVar

import bpy
from bpy.props import EnumProperty

from ..engine.errors import MansardError
from .job import build_in_scene
from .settings import EXAMPLE_PROMPTS

# A tick works for as long as the last redraw took, within these seconds, so that a heavy scene does not starve it.
_SHORTEST_TICK, _LONGEST_TICK = 0.03, 0.25
# The view can move while a building rises. Edits wait: they would put half a building into the undo history.
_NAVIGATION = (
    "MOUSEMOVE",
    "INBETWEEN_MOUSEMOVE",
    "MIDDLEMOUSE",
    "WHEEL",
    "TRACKPAD",
    "NDOF_MOTION",
    "WINDOW_DEACTIVATE",
    "TIMER",
)


class MANSARD_OT_generate(bpy.types.Operator):
    """Make a building from the prompt, at the 3D cursor"""

    bl_idname = "mansard.generate"
    bl_label = "Generate"
    bl_options = {"UNDO"}

    # The share done of the building under way, if there is one.
    progress: ClassVar[float | None] = None

    @classmethod
    def poll(cls, context: Any) -> bool:
        if context.mode != "OBJECT":
            cls.poll_message_set("Switch to Object Mode to add a building")
        elif context.scene.library:
            cls.poll_message_set("This scene is linked from another file, and cannot be changed")
        elif MANSARD_OT_generate.progress is not None:
            cls.poll_message_set("A building is being generated")
        else:
            return True
        return False

    def _advance(self, seconds: float) -> Any:
        deadline = time.perf_counter() + seconds
        try:
            while time.perf_counter() < deadline:
                self._fraction = next(self._job)
        except StopIteration as end:
            self.report({"INFO" if end.value.report.sound else "WARNING"}, "; ".join(end.value.summary()))
            return {"FINISHED"}
        except (MansardError, ReferenceError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self._paused_at = time.perf_counter()
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> Any:
        self._job = build_in_scene()
        return self._advance(float("inf"))

    def invoke(self, context: Any, event: Any) -> Any:
        self._job = build_in_scene()
        state = self._advance(_SHORTEST_TICK)
        if "RUNNING_MODAL" in state:
            self._timer = context.window_manager.event_timer_add(0.005, window=context.window)
            context.window_manager.modal_handler_add(self)
            self._show(context, self._fraction)
        return state

    def modal(self, context: Any, event: Any) -> Any:
        if event.type not in ("TIMER", "ESC"):
            return {"PASS_THROUGH" if event.type.startswith(_NAVIGATION) else "RUNNING_MODAL"}
        state = {"CANCELLED"}
        try:
            if event.type == "TIMER":
                state = self._advance(min(max(time.perf_counter() - self._paused_at, _SHORTEST_TICK), _LONGEST_TICK))
        finally:
            if "RUNNING_MODAL" in state:
                self._show(context, self._fraction)
            else:
                self.cancel(context)
        return state

    def cancel(self, context: Any) -> None:
        self._job.close()
        context.window_manager.event_timer_remove(self._timer)
        self._show(context, None)

    @staticmethod
    def _show(context: Any, progress: float | None) -> None:
        MANSARD_OT_generate.progress = progress
        for window in context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()


class MANSARD_OT_use_example(bpy.types.Operator):
    """Fill in an example prompt"""

    bl_idname = "mansard.use_example"
    bl_label = "Examples"
    bl_options = {"UNDO", "INTERNAL"}

    prompt: EnumProperty(items=[(prompt, prompt, "") for prompt in EXAMPLE_PROMPTS])

    def execute(self, context: Any) -> Any:
        context.scene.mansard.prompt = self.prompt
        return {"FINISHED"}


class MANSARD_OT_new_seed(bpy.types.Operator):
    """Pick a seed at random, for another take on the prompt"""

    bl_idname = "mansard.new_seed"
    bl_label = "New Seed"
    bl_options = {"UNDO", "INTERNAL"}

    def execute(self, context: Any) -> Any:
        context.scene.mansard.seed = random.randrange(100_000)
        return {"FINISHED"}


CLASSES = (MANSARD_OT_generate, MANSARD_OT_use_example, MANSARD_OT_new_seed)

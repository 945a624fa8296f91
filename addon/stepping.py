"""The base of every button whose work takes time: progress, Esc, and a view that still moves."""

import time
from collections.abc import Generator
from typing import Any, ClassVar, NamedTuple

import bpy

from ..engine.errors import MansardError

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


class Outcome(NamedTuple):
    message: str
    fine: bool = True


# Yields the share done. Closed early, it takes back all that it made.
Job = Generator[float, None, Outcome]


class SteppedOperator(bpy.types.Operator):
    """Modal in the interface, a plain loop from a script, and one undo step either way."""

    bl_options = {"UNDO"}

    # The share done of the job under way, if there is one.
    progress: ClassVar[float | None] = None

    def job(self) -> Job:
        raise NotImplementedError

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        """Why this button cannot be pressed now, for its tooltip."""
        return None

    @classmethod
    def poll(cls, context: Any) -> bool:
        reason: str | None
        if context.mode != "OBJECT":
            reason = "Switch to Object Mode first"
        elif context.scene.library:
            reason = "This scene is linked from another file, and cannot be changed"
        elif SteppedOperator.progress is not None:
            reason = "Mansard is busy"
        else:
            reason = cls.obstacle(context)
        if reason:
            cls.poll_message_set(reason)
        return not reason

    def _advance(self, seconds: float) -> Any:
        deadline = time.perf_counter() + seconds
        try:
            while time.perf_counter() < deadline:
                self._fraction = next(self._job)
        except StopIteration as end:
            self.report({"INFO" if end.value.fine else "WARNING"}, end.value.message)
            return {"FINISHED"}
        except (MansardError, ReferenceError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self._paused_at = time.perf_counter()
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> Any:
        self._job = self.job()
        return self._advance(float("inf"))

    def invoke(self, context: Any, event: Any) -> Any:
        self._job = self.job()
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
        SteppedOperator.progress = progress
        for window in context.window_manager.windows:
            for area in window.screen.areas:
                if area.type == "VIEW_3D":
                    area.tag_redraw()

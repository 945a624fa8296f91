"""The bases of every button. Work that takes time has progress, Esc, and a view that still moves."""

import os
import re
import time
from collections.abc import Generator
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar, NamedTuple

import bpy
from bpy.props import StringProperty

from ...engine.errors import MansardError
from ...engine.steps import Commitment

# A tick works for as long as the last redraw took, within these seconds, so that a heavy scene does not starve it.
_SHORTEST_TICK, _LONGEST_TICK = 0.015, 0.25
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


class Button(bpy.types.Operator):
    """Work that is done at once. One undo step; a refusal is a message, and the tooltip says why it is greyed out."""

    bl_options = {"UNDO"}

    # Its properties that stand for settings of the scene, so that the redo panel can adjust those.
    adjustable: ClassVar[dict[str, str]] = {}

    def act(self, context: Any) -> str | None:
        """Returns something to tell the artist."""
        raise NotImplementedError

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None

    @classmethod
    def poll(cls, context: Any) -> bool:
        reason: str | None
        if context.mode != "OBJECT":
            reason = "Switch to Object Mode first"
        elif context.scene.library:
            reason = "This scene is linked from another file, and cannot be changed"
        else:
            reason = cls.obstacle(context)
        if reason:
            cls.poll_message_set(reason)
        return not reason

    def prepared(self) -> AbstractContextManager[None]:
        """What its work is done within."""
        return nullcontext()

    def adjust(self) -> None:
        settings = bpy.context.scene.mansard  # type: ignore[union-attr]
        for own, setting in self.adjustable.items():
            if self.properties.is_property_set(own):
                setattr(settings, setting, getattr(self, own))
            else:
                setattr(self, own, getattr(settings, setting))

    def refuse(self, reason: str) -> None:
        self.report({"ERROR"}, reason)

    def execute(self, context: Any) -> Any:
        self.adjust()
        try:
            with self.prepared():
                message = self.act(context)
            if message:
                self.report({"INFO"}, message)
        except MansardError as error:
            self.refuse(str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class FileButton(Button):
    """Asks for a file first."""

    filepath: StringProperty(subtype="FILE_PATH")

    def suffix(self) -> str:
        """That of the file to write; none for one to read."""
        return ""

    def invoke(self, context: Any, event: Any) -> Any:
        self.filepath = self.filepath or (self.suffix() and f"untitled{self.suffix()}")
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def check(self, context: Any) -> bool:
        """The file browser calls this, to keep the name's suffix right."""
        typed = self.filepath
        if self.suffix() and os.path.basename(typed):
            self.filepath = bpy.path.ensure_ext(re.sub(r"\.[A-Za-z]{3,4}$", "", typed), self.suffix())
        return self.filepath != typed


class SteppedOperator(Button):
    """Modal in the interface, and a plain loop from a script."""

    # The share done of the job under way, if there is one.
    progress: ClassVar[float | None] = None
    watched = False

    def job(self) -> Job:
        raise NotImplementedError

    def _prepared_job(self) -> Job:
        self.adjust()
        with self.prepared():
            return (yield from self.job())

    def _advance(self, seconds: float) -> Any:
        deadline = time.perf_counter() + seconds
        try:
            while time.perf_counter() < deadline:
                self._fraction = next(self._job)
        except StopIteration as end:
            self.report({"INFO" if end.value.fine else "WARNING"}, end.value.message)
            return {"FINISHED"}
        except (MansardError, ReferenceError) as error:
            self.refuse(str(error))
            return {"CANCELLED"}
        self._paused_at = time.perf_counter()
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> Any:
        self._job = self._prepared_job()
        return self._advance(float("inf"))

    def invoke(self, context: Any, event: Any) -> Any:
        return self.run_modal(context)

    def run_modal(self, context: Any) -> Any:
        # Not in `poll`: the button under the mouse would stay grey after the job, and could not be pressed again.
        if SteppedOperator.progress is not None:
            self.report({"ERROR"}, "Mansard is busy in another window")
            return {"CANCELLED"}
        self.watched = True
        self._job = self._prepared_job()
        state = self._advance(_SHORTEST_TICK)
        if "RUNNING_MODAL" in state:
            self._timer = context.window_manager.event_timer_add(0.005, window=context.window)
            context.window_manager.modal_handler_add(self)
            self._show(context, self._fraction)
        return state

    def modal(self, context: Any, event: Any) -> Any:
        if event.type != "TIMER" and (event.type != "ESC" or Commitment.open):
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


class SteppedFileButton(FileButton, SteppedOperator):
    """Modal once the file browser has closed."""

    def execute(self, context: Any) -> Any:
        return self.run_modal(context) if self.options.is_invoke else super().execute(context)

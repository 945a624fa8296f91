"""The Shape tool's clicks and drags."""

import time
from collections.abc import Iterator
from typing import Any, ClassVar

import bpy
import numpy as np
from bpy.props import BoolProperty, EnumProperty, IntProperty, IntVectorProperty

from ...engine.errors import MansardError
from ...engine.massing.blocks import SIDES
from ...engine.reshaping import Change
from ..scene.building import SceneBuilding, checked_root, editable, select
from ..scene.drag_view import DragView
from ..scene.shaping import Outline, active_outline, outline_of, select_block
from .block_operators import BlockOperator, items_of
from .buttons import Button, SteppedOperator
from .current import current_root, is_packed, unpack_for_edit
from .handles import HANDLES, MOVE, TOP, change_for, dragged_to, place_of, steps_for
from .picking import picked, ray_in, ray_through

UNDER_THE_MOUSE = "under the mouse"

_MOST_TRIES = 6
_CANCELLING = ("ESC", "RIGHTMOUSE", "WINDOW_DEACTIVATE")
# Seconds: how long the mouse rests before the true meshes are made, and how long that goes on between two events.
_REST, _TICK = 0.12, 0.015


class MANSARD_OT_pick_block(Button):
    """Select the block under the mouse. With Ctrl, add one on that wall"""

    bl_idname = "mansard.pick_block"
    bl_label = "Select Block"

    pixel: IntVectorProperty(name="Pixel", size=2, options={"HIDDEN", "SKIP_SAVE"})
    add: BoolProperty(name="Add", options={"HIDDEN", "SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> Any:
        self.pixel = event.mouse_x, event.mouse_y
        return self.execute(context)

    def act(self, context: Any) -> None:
        if not (hit := picked(context, *self.pixel)):
            select([])
        elif self.add and hit.handle in SIDES:
            near = SceneBuilding(current_root(context)).building.grid.to_units(hit.point).tolist()
            kind = context.scene.mansard_added_kind
            bpy.ops.mansard.add_block("INVOKE_DEFAULT", True, kind=kind, side=hit.handle, near=near)  # type: ignore[attr-defined]


class MANSARD_OT_drag_block(BlockOperator):
    """Drag a block's face, its top or its ridge, or move it. Esc puts it back"""

    bl_idname = "mansard.drag_block"
    bl_label = "Drag Block"

    # What the handles show while a drag lasts: the block as it now is, and why it can go no further.
    showing: ClassVar[tuple[Outline, str] | None] = None

    handle: EnumProperty(name="Handle", items=items_of((*HANDLES, UNDER_THE_MOUSE)), options={"HIDDEN", "SKIP_SAVE"})
    grab: BoolProperty(name="Grab", description="Move the block under the mouse", options={"HIDDEN", "SKIP_SAVE"})
    by: IntProperty(name="By", description="Bays, storeys or degrees; for a move, to the right", options={"SKIP_SAVE"})
    forward: IntProperty(name="Forward", description="Bays toward the front", options={"SKIP_SAVE"})
    pitch: IntProperty(name="Pitch", description="The roof's before the drag", options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        """The building may be the one under the mouse."""
        return None

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        layout.prop(self, "by", text={MOVE: "Right", TOP: "Storeys", "pitch": "Degrees"}.get(self.handle, "Bays"))
        if self.handle == MOVE:
            layout.prop(self, "forward")

    def change(self, block: str) -> Change:
        return change_for(self.handle, block, (self.by, self.forward), self.pitch)

    def _under(self, context: Any, start: np.ndarray, x: int, y: int) -> np.ndarray | None:
        return dragged_to(self.handle, start, ray_in(self._to_world, *ray_through(context, x, y)))

    def _begin(self, context: Any, event: Any) -> bool:
        pressed, hit = (event.mouse_x, event.mouse_y), None
        if self.handle == UNDER_THE_MOUSE:
            pressed = event.mouse_prev_press_x, event.mouse_prev_press_y
            if not (hit := picked(context, *pressed)):
                return False
            self.handle = MOVE if self.grab else hit.handle
        if is_packed(root := checked_root(current_root(context))):
            unpack_for_edit(root)
        standing, self.building = editable(root), root.name
        self._outline = outline = active_outline(standing.root, context.view_layer.objects.active)
        self._to_world, self._frame = outline.to_world(standing.root), standing.frame
        held = hit.point if hit else place_of(outline, self.handle)
        if held is None or (start := self._under(context, held, *pressed)) is None:
            raise MansardError("Turn the view a little, to drag that")
        self._start = start
        self.block, self.pitch, self._tried = outline.block.name, outline.pitch, (0, 0)
        self._view = DragView(standing, self.block)
        select([], context.view_layer.objects.active)
        type(self).showing = outline, ""
        return True

    def invoke(self, context: Any, event: Any) -> Any:
        self._objects = len(bpy.data.objects)
        try:
            if SteppedOperator.progress is not None or not self._begin(context, event):
                return {"CANCELLED", "PASS_THROUGH"}
        except MansardError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self._refining: Iterator[None] | None = None
        self._timer = context.window_manager.event_timer_add(_TICK, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set("Release to build. Esc or right click puts it back")
        return {"RUNNING_MODAL"}

    def _follow(self, context: Any, event: Any) -> None:
        point = self._under(context, self._start, event.mouse_x, event.mouse_y)
        blocks = self._view.previewer.blocks
        steps = (
            self._tried if point is None else steps_for(self._outline, self.handle, point - self._start, blocks.grid)
        )
        if steps == self._tried:
            return
        self._tried, outline, reason = steps, self.showing[0] if self.showing else self._outline, ""
        # A quick mouse may jump past the last place that the block can reach.
        for each in _back_toward(steps, (self.by, self.forward)):
            try:
                preview = self._view.show(change_for(self.handle, self.block, each, self.pitch))
            except MansardError as error:
                reason = reason or str(error)
                continue
            self.by, self.forward = each
            self._refining, self._moved_at = self._view.refining(), time.perf_counter()
            self._paused_at = self._moved_at + _REST
            outline = outline_of(blocks, next(b for b in preview.blocks if b.name == self.block), self._frame)
            break
        type(self).showing = outline, reason
        context.region.tag_redraw()

    def _refine(self, context: Any) -> None:
        """It works for as long as the last redraw took, within bounds, or a heavy scene would starve it."""
        now = time.perf_counter()
        deadline = now + min(max(now - self._paused_at, _TICK), _REST)
        if not any(time.perf_counter() > deadline for _ in self._refining or ()):
            self._refining = None
            context.region.tag_redraw()
        self._paused_at = time.perf_counter()

    def modal(self, context: Any, event: Any) -> Any:
        try:
            if event.type == "MOUSEMOVE":
                self._follow(context, event)
            elif event.type == "TIMER" and self._refining and time.perf_counter() > self._moved_at + _REST:
                self._refine(context)
            if event.type not in _CANCELLING and (event.type, event.value) != ("LEFTMOUSE", "RELEASE"):
                return {"RUNNING_MODAL"}
        except BaseException:
            self.cancel(context)
            raise
        self._end(context)
        try:
            state = self.execute(context) if event.type == "LEFTMOUSE" and (self.by or self.forward) else {"CANCELLED"}
        finally:
            self._view.new_data.remove_unused()
        if "CANCELLED" in state:
            standing = SceneBuilding(current_root(context))
            select_block(standing, self._view.previewer.blocks, self.block)
        # A building that was unpacked for the drag stays so, which is a step to undo.
        return {"FINISHED"} if len(bpy.data.objects) != self._objects else state

    def _end(self, context: Any) -> None:
        type(self).showing = None
        context.window_manager.event_timer_remove(self._timer)
        self._view.close()
        if context.workspace:
            context.workspace.status_text_set(None)
        if context.region:
            context.region.tag_redraw()

    def cancel(self, context: Any) -> None:
        self._end(context)
        self._view.new_data.remove_unused()


def _back_toward(steps: tuple[int, int], shown: tuple[int, int]) -> list[tuple[int, int]]:
    """From some steps back to, and without, those that are shown."""
    count = min(int(np.abs(np.subtract(steps, shown)).max()), _MOST_TRIES)
    return [(x, y) for x, y in np.rint(np.linspace(steps, shown, count + 1)[:-1]).astype(int).tolist()]


CLASSES = (MANSARD_OT_pick_block, MANSARD_OT_drag_block)

"""Updating a street once its curve or its settings have been changed, and the artist has let go."""

from typing import Any

import bpy

from ..jobs.streets import STATE_KEY, state_of
from ..scene.streets import source_of, streets_in
from .buttons import SteppedOperator
from .street_fields import MansardStreet, ground_for, wishes_for

_PAUSE = 0.6  # seconds

# By collection: the state that was last seen, and the last that is not to be acted on.
_seen: dict[int, int] = {}
_settled: dict[int, int] = {}


def _states(scene: Any) -> dict[Any, int]:
    live = ((street, source_of(street), street.mansard_street) for street in streets_in(scene))
    return {
        street: state_of(source, wishes_for(source, fields), ground_for(street, scene))
        for street, source, fields in live
        if source and fields.live
    }


def outdated_street(scene: Any) -> Any:
    """One that has changed, and then stayed so since the last call. Each change is given once, so Esc holds."""
    states = _states(scene)
    for key in _seen.keys() - {street.session_uid for street in states}:
        del _seen[key]
    for street, state in states.items():
        key = street.session_uid
        is_steady, _seen[key] = _seen.get(key) == state, state
        if _settled.get(key) != state and is_steady:
            _settled[key] = state
            if state != street.get(STATE_KEY):
                return street
    return None


def _look() -> float | None:
    context: Any = bpy.context
    windows = [each for each in context.window_manager.windows if each.scene == context.scene]
    if not windows or context.mode != "OBJECT":
        return None
    # Other add-ons keep modal operators running all day, so only Blender's own and ours count.
    is_dragging = any(each.bl_idname.startswith(("TRANSFORM_", "GIZMO")) for each in windows[0].modal_operators)
    if is_dragging or SteppedOperator.progress is not None or bpy.app.is_job_running("RENDER"):
        return _PAUSE
    if street := outdated_street(context.scene):
        with context.temp_override(window=windows[0]):
            if bpy.ops.mansard.build_street.poll():  # type: ignore[attr-defined]
                bpy.ops.mansard.build_street("INVOKE_DEFAULT", True, street=street.name)  # type: ignore[attr-defined]
        return _PAUSE
    return _PAUSE if any(_settled.get(key) != state for key, state in _seen.items()) else None


@bpy.app.handlers.persistent
def _look_soon(*_: Any) -> None:
    if not bpy.app.timers.is_registered(_look):
        bpy.app.timers.register(_look, first_interval=_PAUSE)


@bpy.app.handlers.persistent
def _settle(*_: Any) -> None:
    """An undo may bring back a curve that its street does not follow. Updating that would undo the undo."""
    _seen.clear()
    _settled.clear()
    context: Any = bpy.context
    if streets_in(context.scene):
        context.view_layer.update()  # until then, a curve's place in the world is stale
        _settled.update({street.session_uid: state for street, state in _states(context.scene).items()})


def _handlers() -> list[tuple[Any, Any]]:
    handlers = bpy.app.handlers
    settling = (handlers.undo_post, handlers.redo_post, handlers.load_post)
    return [(handlers.depsgraph_update_post, _look_soon), *((each, _settle) for each in settling)]


def register() -> None:
    for holder in (bpy.types.Scene, bpy.types.Collection):
        holder.mansard_street = bpy.props.PointerProperty(type=MansardStreet)  # type: ignore[union-attr]
    for handlers, handler in _handlers():
        handlers.append(handler)


def unregister() -> None:
    for handlers, handler in _handlers():
        handlers.remove(handler)
    if bpy.app.timers.is_registered(_look):
        bpy.app.timers.unregister(_look)
    for holder in (bpy.types.Scene, bpy.types.Collection):
        del holder.mansard_street  # type: ignore[union-attr]

"""Looking into a building, and watching it rise. Neither moves a piece."""

from typing import Any

import bpy
import numpy as np

from ...engine.catalogue import CELL
from ...engine.editing.selection import Places
from ...engine.errors import MansardError
from ...engine.restyling.dressing import carriers_of
from .building import SceneBuilding, editable, root_of
from .lights import height_of, lights_in

CUT_KEY = "mansard_cut_away"
_RISE_KEY = "mansard_rise"
_HIDING = ("hide_viewport", "hide_render")


def above_storey(standing: SceneBuilding, storey: int) -> np.ndarray:
    """A mask of its objects. Dressing goes with the piece that carries it."""
    places, carriers = Places(standing.building), carriers_of(standing.building)
    above = places.roof | (places.storey > storey)
    return np.append(above, (carriers >= 0) & above[carriers])


def lights_over(standing: SceneBuilding, storey: int) -> list[Any]:
    building = standing.building
    top = (building.massing.origin[2] if building.massing else 0) + storey * CELL
    ceiling = building.grid.to_metres(np.array([0, 0, top]))[2]
    return [each for each in lights_in(standing.root) if height_of(each) > ceiling]


def cut_away(member: Any, storey: int) -> None:
    """Hide the roof and all above a storey, counting from 1. Storey 0 shows again what this has hidden."""
    standing = editable(root_of(member))
    hidden = above_storey(standing, storey) if storey else np.zeros(len(standing.objects), bool)
    over = lights_over(standing, storey) if storey else []
    lights = ((each, each in over) for each in lights_in(standing.root))
    for piece, hide in (*zip(standing.objects, hidden.tolist(), strict=True), *lights):
        if hide and not (piece.hide_viewport or piece.hide_render):
            piece[CUT_KEY] = piece.hide_viewport = piece.hide_render = True
        elif not hide and piece.pop(CUT_KEY, False):
            piece.hide_viewport = piece.hide_render = False
    standing.root[CUT_KEY] = storey


def _action_of(piece: Any) -> Any:
    return piece.animation_data and piece.animation_data.action


def is_hidden_by_view(piece: Any) -> bool:
    """Whether it is Cut Away or the rise that hides it, if anything does."""
    return CUT_KEY in piece or _RISE_KEY in (_action_of(piece) or ())


def _curve_lists(action: Any) -> list[Any]:
    if bpy.app.version < (4, 4):
        return [action.fcurves]
    return [bag.fcurves for layer in action.layers for strip in layer.strips for bag in strip.channelbags]


def _is_only_a_rise(action: Any) -> bool:
    """Keyframes that the artist sets on a rising piece go into the same action."""
    return _RISE_KEY in action and all(curve.data_path in _HIDING for each in _curve_lists(action) for curve in each)


def is_animated(piece: Any) -> bool:
    """By the artist."""
    animation = piece.animation_data
    return bool(
        animation
        and (animation.drivers or animation.nla_tracks or (animation.action and not _is_only_a_rise(animation.action)))
    )


def clear_rise(objects: list[Any]) -> set[Any]:
    """Returns the actions that they had. Whatever else the artist has keyed stays, in a copy of the action."""
    actions = set()
    for piece in objects:
        if (action := _action_of(piece)) and _RISE_KEY in action:
            actions.add(action)
            rest = None if _is_only_a_rise(action) else action.copy()
            if rest:
                del rest[_RISE_KEY]
                for curves in _curve_lists(rest):
                    for curve in [each for each in curves if each.data_path in _HIDING]:
                        curves.remove(curve)
            piece.animation_data.action = rest
            piece.hide_viewport = piece.hide_render = CUT_KEY in piece
    return actions


def has_risen(root: Any) -> bool:
    return bool(root.get(_RISE_KEY))


def animate_rise(member: Any, frames: int = 100) -> None:
    """Pieces appear in the order they were made, from the scene's first frame. No frames removes the animation."""
    if not 0 <= frames <= 10_000:
        raise MansardError("The rise takes between 1 and 10,000 frames")
    scene: Any = bpy.context.scene
    standing = editable(root_of(member))
    bpy.data.batch_remove([action for action in clear_rise(standing.objects) if not action.users])
    standing.root[_RISE_KEY] = frames
    if not frames:
        return
    # A piece that the artist has hidden or animated is left as it is.
    shown = (each for each in standing.objects if not (each.hide_viewport or each.hide_render))
    free: list[Any] = [each for each in shown if not (_action_of(each) or is_animated(each))]
    leaders: dict[int, Any] = {}
    for number, piece in enumerate(free):
        frame = scene.frame_start + 1 + number * frames // len(free)
        leader: Any = leaders.setdefault(frame, piece)
        if leader is not piece:
            # Pieces of one frame share an action.
            piece.animation_data_create().action = _action_of(leader)
            if bpy.app.version >= (4, 4):
                piece.animation_data.action_slot = leader.animation_data.action_slot
            continue
        for when, hidden in ((frame - 1, True), (frame, False)):
            for name in _HIDING:
                setattr(piece, name, hidden)
                piece.keyframe_insert(name, frame=when)
        _action_of(piece)[_RISE_KEY] = True
    scene.frame_end = max(scene.frame_end, scene.frame_start + frames)
    scene.frame_set(max(scene.frame_current, scene.frame_start + frames))

"""The look of the current building, as fields. Only the changes that wait to be applied are stored."""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty

from ...engine.brief.document import value_at
from ...engine.brief.vocabulary import STYLES
from ...engine.conditions import CONDITIONS
from ...engine.dressing.lettering import MAX_DENSITY
from ...engine.files import parse_json
from ...engine.furnishing.settings import MAX_FURNITURE
from ...engine.restyling import ANY, BRIEF_KEYS, Restyling
from ...engine.restyling.dressing import next_take
from ...engine.steps import showing
from ...engine.validation import Malformed, validate
from ..scene.replaced import set_aside_note
from ..scene.restyling import restyling
from .brief_fields import LABELS, properties_for
from .buttons import Job, Outcome, SteppedOperator
from .current import OnPieces, current_root, selected_roots

_FIELDS = (*BRIEF_KEYS, *CONDITIONS, "density", "furniture", "lights")
_REACHES = [
    ("selection", "Selection", "The selected pieces"),
    ("block", "Block", "The blocks that the selected pieces are in"),
    ("building", "Building", "The selected buildings"),
]


@lru_cache(maxsize=16)
def _stored(text: str) -> dict[str, Any]:
    """Every field asks for this at every redraw."""
    try:
        return validate(parse_json(text or "{}"), dict)
    except Malformed:  # the buttons say what is wrong
        return {}


def _look_of(root: Any) -> dict[str, Any]:
    return _stored(str(root.get("mansard_look", ""))) if root else {}


def _worn(root: Any, name: str) -> Any:
    if name in ("density", "furniture", "lights"):
        return _look_of(root).get(name, 0)
    if name in CONDITIONS:
        return _look_of(root).get("conditions", {}).get(name, 0)
    if name == "style":
        return root and (root.get("mansard_kit") if root.get("mansard_kit") in STYLES else None)
    return root and value_at(_stored(str(root.get("mansard_brief", ""))), BRIEF_KEYS[name])


def pending(scene: Any) -> dict[str, Any]:
    return {name: value for name, value in _stored(scene.mansard_look.changes).items() if name in _FIELDS}


class MansardLook(bpy.types.PropertyGroup):
    changes: StringProperty(description="The changed fields, as JSON", options={"HIDDEN"})


def _accessors(name: str, label: str, shown: Callable[[Any], Any], meant: Callable[[Any], Any]) -> dict[str, Any]:
    def get(fields: Any) -> Any:
        changes = pending(fields.id_data)
        return shown(changes[name] if name in changes else _worn(current_root(bpy.context), name))

    def put(fields: Any, value: Any) -> None:
        fields.changes = json.dumps(pending(fields.id_data) | {name: meant(value)})

    return {"name": label, "get": get, "set": put, "options": set()}


def _slider(name: str, label: str, most: float, description: str) -> Any:
    accessors = _accessors(name, label, float, lambda value: round(value, 2))
    return FloatProperty(description=description, min=0, max=most, precision=1, subtype="FACTOR", **accessors)


def _add_fields(properties: dict[str, Any]) -> None:
    for name, path in BRIEF_KEYS.items():
        properties |= properties_for(name, path, partial(_accessors, name, LABELS[path]))
    for name in CONDITIONS:
        properties[name] = _slider(name, name.title(), 1, "Its strength; 0 takes it off")
    properties["furniture"] = _slider("furniture", "Furniture", MAX_FURNITURE, "1 is usual; 0 empties the rooms")
    properties["lights"] = BoolProperty(
        description="Real lights in the lamps", **_accessors("lights", "Lights", bool, bool)
    )
    properties["density"] = _slider(
        "density", "Dressing", MAX_DENSITY, "1 is usual; 0 leaves what the prompt asked for"
    )


_add_fields(MansardLook.__annotations__)


class MANSARD_OT_apply_look(OnPieces, SteppedOperator):
    """Paint the changes above on this. Locked pieces, and those you have changed, keep their look"""

    bl_idname = "mansard.apply_look"
    bl_label = "Paint"
    bl_options = {"REGISTER", "UNDO"}
    on_each = True

    reach: EnumProperty(name="On", items=_REACHES, default="building", options={"SKIP_SAVE"})

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return OnPieces.obstacle(context) or (None if pending(context.scene) else "Change one of the fields first")

    def job(self) -> Job:
        changes = pending(bpy.context.scene)
        changes |= {name: ANY for name, value in changes.items() if value is None}
        conditions = {name: changes.pop(name) for name in CONDITIONS if name in changes}
        wishes = Restyling(conditions=conditions, **changes)
        roots = selected_roots(bpy.context)
        _, kept, aside = yield from showing(0.5, restyling(roots, lambda _: wishes, self.reach))
        bpy.context.scene.mansard_look.changes = ""  # type: ignore[union-attr]
        notes = [f"{kept} pieces that are locked or changed kept theirs"] * bool(kept) + set_aside_note(aside)
        if any("mansard_own_kit" in root for root in selected_roots(bpy.context)):
            notes.append("the meshes of an own kit keep their materials")
        return Outcome("; ".join([f"The {self.reach} is painted", *notes]))


class MANSARD_OT_drop_look(bpy.types.Operator):
    """Drop the changes that have not been applied"""

    bl_idname = "mansard.drop_look"
    bl_label = "Drop Changes"
    bl_options = {"UNDO", "INTERNAL"}

    def execute(self, context: Any) -> Any:
        context.scene.mansard_look.changes = ""
        return {"FINISHED"}


class MANSARD_OT_redo_dressing(OnPieces, SteppedOperator):
    """Another take on the selected buildings' dressing. What you have locked, moved or added stays"""

    bl_idname = "mansard.redo_dressing"
    bl_label = "Redo Dressing"
    on_each = True

    def job(self) -> Job:
        steps = restyling(selected_roots(bpy.context), lambda building: Restyling(dressing_seed=next_take(building)))
        _, _, aside = yield from showing(0.5, steps)
        return Outcome("; ".join(["The dressing is redone", *set_aside_note(aside)]))


CLASSES = (MansardLook, MANSARD_OT_apply_look, MANSARD_OT_drop_look, MANSARD_OT_redo_dressing)

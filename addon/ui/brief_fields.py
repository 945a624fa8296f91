"""What the prompt was understood to say, as fields. Only the artist's corrections are stored."""

import json
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

import bpy
from bpy.props import EnumProperty, FloatProperty, FloatVectorProperty, StringProperty

from ...engine.brief.document import Brief, value_at, with_values
from ...engine.brief.facts import facts_of, reading_notes
from ...engine.brief.fields import FIELDS, Colour, Number
from ...engine.brief.reading import read_brief
from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.looks.paints import mixed
from ...engine.validation import Malformed, validate
from .thumbnails import icon_of

LABELS = {
    "type": "Type", "style": "Style", "storeys": "Storeys", "width": "Width (m)", "depth": "Depth (m)",
    "height": "Height (m)", "plan": "Plan", "roof.form": "Roof", "roof.material": "Roofing",
    "roof.colour": "Roof Colour", "walls.material": "Walls", "walls.colour": "Wall Colour",
    "walls.second_colour": "Trim Colour",
}  # fmt: skip
_ANY, _SHADE, _FIRST_SHADE = "any", "shade", "#808080"


class Understood(NamedTuple):
    brief: Brief  # shared, so never changed in place
    corrected: dict[str, Any]
    said: str  # all of it, in words
    doubts: list[str]


@lru_cache(maxsize=16)
def _read(prompt: str) -> Brief:
    return read_brief(prompt) if prompt.strip() else {}


@lru_cache(maxsize=16)
def _understood(prompt: str, corrections: str) -> Understood:
    """Every field asks for this at every redraw."""
    try:
        corrected = validate(parse_json(corrections or "{}"), dict)
        with_values({}, corrected)
    except Malformed:  # made by a newer Mansard
        corrected = {}
    try:
        brief = with_values(_read(prompt), corrected)
    except MansardError as error:
        return Understood(with_values({}, corrected), corrected, "", [str(error)])
    facts = [fact.words for fact in facts_of(brief) if fact.key != "type" or "subtype" not in brief]
    return Understood(brief, corrected, ", ".join(facts), reading_notes(brief))


def understood(scene: Any) -> Understood:
    return _understood(scene.mansard.prompt, scene.mansard_brief.corrections)


def corrected_brief(scene: Any) -> Brief | None:
    """None if nothing is corrected, so that the model may read the prompt in its own way."""
    corrected = understood(scene).corrected
    return with_values(_read(scene.mansard.prompt), corrected) if corrected else None


def name_of(path: str) -> str:
    return path.replace(".", "_")


class MansardBrief(bpy.types.PropertyGroup):
    corrections: StringProperty(description="The corrected fields, as JSON", options={"HIDDEN"})


def _accessors(path: str, shown: Callable[[Any], Any], meant: Callable[[Any], Any]) -> dict[str, Any]:
    def get(fields: Any) -> Any:
        return shown(value_at(understood(fields.id_data).brief, path))

    def put(fields: Any, value: Any) -> None:
        fields.corrections = json.dumps(understood(fields.id_data).corrected | {path: meant(value)})

    return {"name": LABELS[path], "get": get, "set": put, "options": set()}


# From how a value is shown and what a shown one means, to a property's options.
Accessors = Callable[[Callable[[Any], Any], Callable[[Any], Any]], dict[str, Any]]


def _number(field: Number, accessors: Accessors) -> Any:
    options = accessors(lambda value: value or 0, lambda value: max(round(value, 3), field.least) if value else None)
    return FloatProperty(description="0 leaves it to the type", min=0, max=field.most, step=100, precision=1, **options)


def _with_pictures(field: str, items: list[tuple[str, str, str]]) -> Callable[[Any, Any], list[Any]]:
    """Blender holds no reference to the items that it is given, so the list here does."""
    held: list[Any] = []

    def pictured(fields: Any, context: Any) -> list[Any]:
        if not held or held[0][3] != icon_of(field, _ANY):
            held[:] = [(*item, icon_of(field, item[0]), number) for number, item in enumerate(items)]
        return held

    return pictured


def _choice(field: Any, accessors: Accessors, pictured: str = "") -> Any:
    values = [None, *field.terms, *[_FIRST_SHADE] * isinstance(field, Colour)]
    items = [(_ANY, "Any", "Left to the type and the kit"), *((name, name.title(), "") for name in field.terms)]
    items += [(_SHADE, "Other", "Any colour, from the swatch")] * isinstance(field, Colour)
    shown = {value: number for number, value in enumerate(values)}
    if pictured:
        return EnumProperty(items=_with_pictures(pictured, items), **accessors(shown.__getitem__, values.__getitem__))
    return EnumProperty(items=items, **accessors(lambda value: shown.get(value, len(values) - 1), values.__getitem__))


def _swatch(accessors: Accessors) -> Any:
    def shown(colour: str | None) -> list[float]:
        return [channel / 255 for channel in bytes.fromhex(mixed(colour or _FIRST_SHADE))]

    options = accessors(shown, lambda rgb: "#" + bytes(round(255 * channel) for channel in rgb).hex())
    return FloatVectorProperty(subtype="COLOR_GAMMA", min=0, max=1, **options)


def properties_for(name: str, path: str, accessors: Accessors) -> dict[str, Any]:
    """By name, those that show one field of a brief. A colour has a swatch too."""
    field: Any = FIELDS
    for key in path.split("."):
        field = field.fields[key]
    swatch = {f"{name}_swatch": _swatch(accessors)} if isinstance(field, Colour) else {}
    if isinstance(field, Number):
        return {name: _number(field, accessors)}
    return {name: _choice(field, accessors, path * (path in ("type", "style")))} | swatch


for _path in LABELS:
    MansardBrief.__annotations__ |= properties_for(name_of(_path), _path, partial(_accessors, _path))


class MANSARD_OT_follow_prompt(bpy.types.Operator):
    """Take back your correction, and follow the prompt again"""

    bl_idname = "mansard.follow_prompt"
    bl_label = "Follow Prompt"
    bl_options = {"UNDO", "INTERNAL"}

    path: StringProperty(description="The field; all of them if it is empty", options={"SKIP_SAVE"})

    def execute(self, context: Any) -> Any:
        kept = {
            path: value for path, value in understood(context.scene).corrected.items() if self.path not in ("", path)
        }
        context.scene.mansard_brief.corrections = json.dumps(kept)
        return {"FINISHED"}


CLASSES = (MansardBrief, MANSARD_OT_follow_prompt)

"""The JSON Schema of a brief."""

from typing import Any

from .fields import FIELDS, HEX_COLOUR, Choice, Colour, Group, Number


def _schema(field: Any) -> dict[str, Any]:
    match field:
        case Group():
            properties = {
                key: _schema(inner) | ({"description": field.notes[key]} if key in field.notes else {})
                for key, inner in field.fields.items()
            }
            required = {"required": list(field.required)} if field.required else {}
            return {"type": "object", "properties": properties, **required, "additionalProperties": False}
        case Number():
            return {"type": "integer" if field.whole else "number", "minimum": field.least, "maximum": field.most}
        case Choice(terms):
            return {"type": "string", "enum": list(terms)}
        case Colour(terms):
            return {"anyOf": [_schema(Choice(terms)), {"type": "string", "pattern": f"^{HEX_COLOUR}$"}]}
        case [item]:
            return {"type": "array", "items": _schema(item)}
    return {"type": "string"}


def brief_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Mansard brief",
        "description": "One building. Give only what is asked for: an absent key is left to the habits of the type.",
        **_schema(FIELDS),
    }

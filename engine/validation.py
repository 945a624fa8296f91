"""Checking the structure of a JSON document, so that any other error while reading it is known to be ours."""

from typing import Any

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "a boolean",
}
_LARGEST = 2**63


class Malformed(ValueError):
    """A fault in a file's contents. Whoever opened the file adds its name."""


def validate(value: Any, schema: Any, name: str = "the document") -> Any:
    """Returns `value`, or raises Malformed.

    A schema is a type, `[schema]` for a list, `{str: schema}` for any keys, or `{key: schema}` for known ones. A key
    that ends in "?" may be absent, and other keys are let be.
    """
    kind = schema if isinstance(schema, type) else type(schema)
    fits = type(value) is kind or (kind is float and type(value) is int)
    if not fits or (kind in (int, float) and not abs(value) < _LARGEST):
        raise Malformed(f"{name} cannot be {value!r:.40}; it must be {_KINDS[kind]}")
    if isinstance(schema, list):
        for member in value:
            validate(member, schema[0], name if name.startswith("a member") else f"a member of {name}")
    elif isinstance(schema, dict):
        for key, inner in (dict.fromkeys(value, schema[str]) if str in schema else schema).items():
            if (bare := key if str in schema else key.removesuffix("?")) in value:
                validate(value[bare], inner, f'"{bare}"')
            elif bare == key:
                raise Malformed(f'"{key}" is missing')
    return value


def require_version(found: object, newest: int) -> None:
    if type(found) is not int:
        raise Malformed(f"its format version cannot be {found!r:.40}")
    if found > newest:
        raise Malformed(f"its format version is {found}; update Mansard, which reads up to {newest}")

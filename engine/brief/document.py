"""A brief: what a prompt asked for, as JSON data. It holds only what was said."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from ..building_types import SUBTYPES
from ..validation import Malformed
from .fields import FIELDS, HEX_COLOUR, Choice, Colour, Group, Number
from .vocabulary import SHADES, Term

Brief = dict[str, Any]

_MOST_ITEMS, _LONGEST_TEXT = 500, 5000
_METRES_IN = {"": 1, "m": 1, "metres": 1, "meters": 1, "ft": 0.3048, "feet": 0.3048}
_FEWEST, _CORNERS = {"several": 2, "many": 4}, 4
_SPELLINGS = {
    "color": "colour", "secondcolor": "secondcolour", "gray": "grey", "center": "centre", "stories": "storeys",
    "floors": "storeys", "story": "storey", "theater": "theatre", "wall": "walls", "conditions": "condition",
}  # fmt: skip


def _bare(word: str) -> str:
    bare = re.sub(r"[\W_]", "", word.casefold())
    return _SPELLINGS.get(bare, bare)


def _named(word: object, names: Mapping[str, object], where: str) -> str:
    """In any case, spacing and spelling, and in the singular or the plural."""
    by_bare = {_bare(name): name for name in names}
    said = _bare(word) if isinstance(word, str) else ""
    for form in (said, said.removesuffix("s"), said.removesuffix("es"), re.sub("ies$", "y", said), f"{said}s"):
        if said and form in by_bare:
            return by_bare[form]
    # A synonym is only suggested: taking it would put words in the writer's mouth.
    terms = [each for each in names.values() if isinstance(each, Term)]
    known = {_bare(phrase): term.name for term in terms for phrase in term.near + term.phrases} | by_bare
    nearest = known[get_close_matches(said[:100], known, 1, 0)[0]]
    choices = f" Choose from {', '.join(by_bare.values())}" if len(by_bare) <= 20 else " `brief --schema` lists all"
    raise Malformed(f'{where} {word!r:.40}; the nearest is "{nearest}".{choices}')


def _number(value: Any, field: Number, path: str) -> float:
    written = re.fullmatch(r"\s*(\d{1,9}(?:\.\d+)?)\s*([a-z]*)\s*", value.lower()) if isinstance(value, str) else None
    if written and (written[2] in _METRES_IN if field.metres else not written[2]):
        value = round(float(written[1]) * _METRES_IN[written[2]], 4)
    if type(value) not in (int, float) or value != value:
        raise Malformed(f'"{path}" cannot be {value!r:.40}; it must be a number{" of metres" * field.metres}')
    nearest = min(max(value, field.least), field.most)
    nearest = round(nearest) if field.whole or float(nearest).is_integer() else nearest
    if nearest != value:
        raise Malformed(f'"{path}" cannot be {value!r:.40}; the nearest is {nearest}')
    return nearest


def _group(value: Any, group: Group, path: str) -> Brief:
    if isinstance(value, str) and group.short:
        value = {group.short: value}
    if not isinstance(value, dict):
        raise Malformed(f'"{path or "brief"}" cannot be {value!r:.40}; it must be an object')
    found: Brief = {}
    for written, inner in value.items():
        if inner is None or inner == "" or written == "$schema":
            continue
        key = _named(written, group.fields, f'"{path}" has no key' if path else "there is no key")
        own = f"{path}.{key}".lstrip(".")
        if key in found:
            raise Malformed(f'"{own}" is given twice')
        found[key] = _tidied(inner, group.fields[key], own)
    if missing := [key for key in group.required if key not in found]:
        raise Malformed(f'"{path}.{missing[0]}" is missing')
    return {key: found[key] for key in group.fields if found.get(key, []) not in ([], {})}


def _tidied(value: Any, field: Any, path: str) -> Any:
    match field:
        case Group():
            return _group(value, field, path)
        case Number():
            return _number(value, field, path)
        case Choice(terms):
            return _named(value, terms, f'"{path}" cannot be')
        case Colour(terms):
            text = re.sub(r"^#(\w)(\w)(\w)$", r"#\1\1\2\2\3\3", str(value).strip().lower())
            if re.fullmatch(HEX_COLOUR, text):
                return text
            shade = next((code for code, shade in SHADES.items() if text in shade.phrases), None)
            return shade or _named(value, terms, f'"{path}" is a name or #rrggbb, not')
        case [item]:
            if len(items := value if isinstance(value, list | tuple) else [value]) > _MOST_ITEMS:
                raise Malformed(f'"{path}" has more than {_MOST_ITEMS} members')
            return [_tidied(each, item, f"{path}[{number}]") for number, each in enumerate(items)]
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
        raise Malformed(f'"{path}" cannot be {value!r:.40}; it must be text of up to {_LONGEST_TEXT:,} characters')
    return value


def tidied(written: Any) -> Brief:
    """A copy that meets the schema, of a brief as people and language models write one. Raises Malformed."""
    if isinstance(written, dict) and isinstance(name := written.get("type"), str) and name.lower() in SUBTYPES:
        written = written | {"type": SUBTYPES[name.lower()].parent, "subtype": name}
    return _group(written, FIELDS, "")


def _known(value: Any, field: Any) -> Any:
    if isinstance(field, Group) and isinstance(value, dict):
        return {key: _known(inner, field.fields[key]) for key, inner in value.items() if key in field.fields}
    return [_known(each, field[0]) for each in value] if isinstance(field, list) and isinstance(value, list) else value


def stored_brief(stored: Any) -> Brief:
    """One that was saved with a building, without the keys that a pipeline or a later release added."""
    return tidied(_known(stored, FIELDS))


def named_type(brief: Brief) -> str | None:
    """Its subtype, unless its type is another's."""
    subtype = SUBTYPES.get(brief.get("subtype", ""))
    return subtype.name if subtype and brief.get("type") in (None, subtype.parent) else brief.get("type")


def part_of(brief: Brief, kind: str) -> Brief | None:
    """The first that is wanted, or else one that is refused."""
    parts = [part for part in brief.get("parts", ()) if part["kind"] == kind]
    return min(parts, key=lambda part: part.get("count") == 0, default=None)


def wants(brief: Brief, *kinds: str) -> bool | None:
    """Whether it asks for any of these parts; None if it speaks of none, or refuses them only in one place."""
    parts = [part for part in brief.get("parts", ()) if part["kind"] in kinds]
    said = [part.get("count") != 0 for part in parts if part.get("count") != 0 or len(part) == 2]
    return any(said) if said else None


def parts_listed(brief: Brief) -> int:
    return sum(part.get("count") != 0 and not part.get("usual") for part in brief.get("parts", ()))


def is_detailed(brief: Brief) -> bool:
    """Whether it says enough of its parts and its look for that to be the building's character."""
    return parts_listed(brief) + ("roof" in brief or "walls" in brief) >= 2


def least_of(part: Brief) -> int:
    """Its count, or else the fewest that its amount allows."""
    if "count" not in part and "amount" in part and part.get("side") == "corner":
        return _CORNERS
    return int(part.get("count", _FEWEST.get(part.get("amount", ""), 1)))


def value_at(brief: Brief, path: str) -> Any:
    """Of a path such as "roof.form"; None where nothing was said."""
    group, _, key = path.rpartition(".")
    return (brief.get(group, {}) if group else brief).get(key)


def with_values(brief: Brief, values: dict[str, Any]) -> Brief:
    """By path. None takes back what was said."""
    changed = dict(brief)
    if values.get("type", brief.get("type")) != brief.get("type"):
        changed = {key: value for key, value in brief.items() if key not in ("subtype", "trade")}
    for path, value in values.items():
        group, _, key = path.rpartition(".")
        changed |= {group: changed.get(group, {}) | {key: value}} if group else {key: value}
    return tidied(changed)

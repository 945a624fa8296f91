"""A brief's facts one by one, and what is said of them to an artist."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .conflicts import excludes
from .document import Brief

_WORDS = {
    "type": "{}", "subtype": "{}",
    "style": "{} style", "kit": "{} kit", "size": "{} size", "rise": "{}", "width": "{:g} m wide",
    "depth": "{:g} m deep", "height": "{:g} m high", "plan": "{} plan", "outline": "{} footprint",
    "units": "a row of {}", "windows": "{} windows", "detail": "{} design", "condition": "{}", "roof.form": "{} roof",
    "roof.material": "roof of {}", "roof.colour": "{} roof", "walls.material": "walls of {}",
    "walls.colour": "{} walls", "walls.second_colour": "{} trim or stripes", "walls.base": "a base of {}",
    "walls.pattern": "{}", "walls.palette": "{} colours", "proportions": "{}", "setting": "{} setting", "stance": "{}",
    "profile": "{} profile", "walls.base_colour": "a {} ground storey",
    "roof.pitch": "{} roof", "theme": "{} theme", "base_storeys": "a base of {} storeys",
    "roof.gable": "{} gable", "roof.eaves": "{} eaves", "roof.stance": "{} roof", "walls.tone": "{} walls",
}  # fmt: skip
_WHERE = {
    "front": "at the front", "back": "at the back", "left": "on the left", "right": "on the right",
    "corner": "at a corner", "centre": "in the centre", "top": "at the top",
    "full": "along a whole side", "around": "all round", "everywhere": "everywhere",
    "flanking": "beside the entrance", "overhead": "over the entrance", "beneath": "under the upper floors",
    "courtyard": "in the courtyard", "tower": "on a tower", "aside": "at the side", "aloft": "high on a wall",
}  # fmt: skip


class Fact(NamedTuple):
    key: str  # such as "roof.form" or "parts.tower"
    value: Any  # of a part or a room, all that is said of it

    @property
    def words(self) -> str:
        if isinstance(self.value, dict):
            return _thing(self.value)
        if self.key == "storeys":
            return counted(self.value, "storey")
        return "no roof" if self.value == "none" else _WORDS[self.key].format(self.value)


class Miss(NamedTuple):
    fact: Fact
    instead: str = ""  # what stands in its place
    certain: bool = True  # or it may be there, and cannot be measured


def counted(count: float | str, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    plural = noun + "es" if noun.endswith(("ch", "x", "ss")) else noun if noun.endswith("s") else noun + "s"
    return f"{count or 'no'} {plural[:-2] + 'ies' if noun.endswith(('ny', 'ty', 'dy', 'ry')) else plural}"


def _thing(part: Brief) -> str:
    noun = " ".join(
        part[key] for key in ("size", "proportion", "colour", "shape", "material", "form", "kind") if key in part
    )
    amount = part.get("count", part.get("amount"))
    words = [noun if amount is None else counted(amount, noun)]
    words += [f"of {part.get('bays')} bays"] * ("bays" in part)
    words += [_WHERE[part[key]] for key in ("side", "extent", "place") if key in part]
    words += [f"on storey {part.get('storey')}"] * ("storey" in part)
    return " ".join(words + [f'reading "{part.get("text")}"'] * ("text" in part))


def facts_of(brief: Brief) -> Iterator[Fact]:
    for key, value in brief.items():
        if key in ("parts", "rooms"):
            yield from (Fact(f"{key}.{each['kind']}", each) for each in value)
        elif key in ("condition", "proportions"):
            yield from (Fact(key, each) for each in value)
        elif isinstance(value, dict):
            yield from (Fact(f"{key}.{inner}", each) for inner, each in value.items())
        elif key not in ("trade", "approximated", "ignored"):
            yield Fact(key, value)


def conflicts(brief: Brief) -> list[tuple[Fact, Fact]]:
    """Pairs of facts that no building can have both of."""
    facts = list(facts_of(brief))
    return [(first, second) for first in facts for second in facts if excludes(first, second, brief)]


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def miss_notes(misses: Sequence[Miss]) -> list[str]:
    lines = []
    for certain, heading in ((True, "Not built"), (False, "Not checked")):
        listed = [miss for miss in misses if miss.certain == certain]
        if phrases := [miss.fact.words + f" ({miss.instead})" * bool(miss.instead) for miss in listed]:
            lines.append(f"{heading}: {', '.join(phrases)}")
    return lines


def reading_notes(brief: Brief, built_type: str | None = None) -> list[str]:
    """What can be said before anything is built."""
    lists = {
        "In conflict": [f"{first.words} and {second.words}" for first, second in conflicts(brief)],
        "Approximated": [f'"{each["words"]}" as {each["as"]}' for each in brief.get("approximated", ())],
        "Ignored": [f'"{words}"' for words in brief.get("ignored", ())],
    }
    is_chosen = built_type and not brief.keys() & {"type", "subtype"}
    chosen = [f"No type was named, so this is {with_article(built_type or '')}"] if is_chosen else []
    return chosen + [f"{heading}: {', '.join(phrases)}" for heading, phrases in lists.items() if phrases]

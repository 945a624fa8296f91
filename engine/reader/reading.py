"""Puts a prompt's mentions together as a brief, and accounts for the words that are left."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..brief.vocabulary import IMPLIED, KITS, METALS, SUBTYPE_OF, WALL_MATERIALS
from ..building_types.declaration import listed
from ..catalogue.props import PROPS
from . import lexicon, numbers
from .annexes import with_annexes, with_shopfronts
from .belongings import Item, belongings, merged
from .encoder import MOST_TOKENS
from .idioms import read_idioms
from .ignored import ignored_in
from .leftovers import Leftovers
from .mentions import Mention, mentions
from .missed_parts import with_missed_parts
from .missed_types import with_hinted_type, with_pyramid, with_whole_type
from .names import name_in
from .qualities import with_slight_harm
from .senses import with_other_senses
from .tagger import shipped_tagger
from .traits import add_setting, add_theme, add_trade, hinted_styles, read_traits
from .whole import add_whole
from .windows import with_amounts
from .words import Word, clause, split

Brief = dict[str, Any]

_MOST_CHARACTERS = 4000
# The key that each role sets.
_PATHS = {
    "type": "type", "style": "style", "size": "size", "plan": "plan", "roof_form": "roof.form",
    "roof_material": "roof.material", "roof_colour": "roof.colour", "wall_material": "walls.material",
    "wall_colour": "walls.colour", "second_colour": "walls.second_colour", "windows": "windows", "detail": "detail",
    "rise": "rise", "outline": "outline",
}  # fmt: skip
# A value that gives way to any other, as in "steep gabled roof" or "wooden log cabin".
_VAGUE = {"roof_form": "pitched", "wall_material": "planks", "style": "modern"}
_FINISHES = ("whitewashed", "limewashed", "glazed")  # so do these phrases, as in "whitewashed stone"
# What "not" makes of a value. Any other that is negated sets nothing.
_CONTRARIES = {"flat": "pitched", "pitched": "flat", "large": "small", "elaborate": "simple"}
_LONG_FRONTED = listed(
    "longhouse, apartment, bungalow, cottage, farmhouse, mansion, villa, palace, hotel, office, school, hospital, "
    "station, town hall, museum, prison"
)
_ROADSIDE = ("gas station", "hotel", "restaurant", "shop", "school", "hospital")
_SIGNS = (
    "sign",
    "hanging sign",
    "marquee",
    "billboard",
    "neon",
    *(kind for kind, prop in PROPS.items() if prop.lettered),
)  # that can be lettered


def _is_vague(mention: Mention, first: Mention) -> bool:
    """A gas station fortress is still a gas station, and a motel office a motel."""
    is_a_use = mention.phrase in ("fortress", "fort", "stronghold", "camp", "office") and first.value in _ROADSIDE
    return mention.value == "house" or is_a_use


def _main_type(types: list[Mention]) -> list[Mention]:
    """The first that is named comes first. Of a compound such as "castle gatehouse", that is the last word."""
    end = next((n for n in range(1, len(types)) if types[n].first > types[n - 1].stop), len(types))
    return sorted(types[:end], key=lambda each: (_is_vague(each, types[0]), each.near, -each.first)) + types[end:]


def _with_lone_colours(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """One that stands alone between commas is the walls', as in "villa, white, flat roofs"."""
    is_open = all(each.role != "wall_colour" for each in said)

    def is_alone(each: Mention) -> bool:
        follows_roof = each.first > 1 and left.texts[each.first - 2].startswith("roof")
        return clause(left.words, each.first) == range(each.first, each.stop) and not follows_roof

    return [
        replace(each, role="wall_colour") if is_open and each.role == "roof_colour" and is_alone(each) else each
        for each in said
    ]


def _single_values(said: Sequence[Mention]) -> dict[str, Mention]:
    """For each key that holds one value, the mention that sets it."""
    chosen: dict[str, Mention] = {}
    for role, path in _PATHS.items():
        own = [each for each in said if each.role == role and not each.negated]
        if role == "type":
            own = _main_type(own)
        else:
            own.sort(key=lambda each: (each.near, each.phrase in _FINISHES, each.value == _VAGUE.get(role)))
        denied = [each for each in said if each.role == role and each.negated and each.value in _CONTRARIES]
        for each in own + [replace(each, value=_CONTRARIES[each.value]) for each in denied]:
            chosen.setdefault("kit" if role == "style" and each.value in KITS else path, each)
    colours = [each for each in said if each.role == "wall_colour" and not each.negated]
    if second := next((each for each in colours if each.value != colours[0].value), None):
        chosen.setdefault("walls.second_colour", second)
    return chosen


def _numbers(said: Sequence[Mention], words: Sequence[Word]) -> Iterator[tuple[str, Any, Mention]]:
    for each in sorted(said, key=lambda each: not numbers.names_storeys(words, each.first)):
        if each.role == "storeys" and (storeys := numbers.storeys(words, each.first)):
            yield "storeys", storeys, each
        elif each.role == "one_storey":
            yield "storeys", 1, each
        elif each.role == "units" and (units := numbers.count(words, each.first)):
            yield "units", units, each
        elif each.role == "roofless":
            yield "roof.form", "none", each


def _add_implied(facts: dict[str, Any], parts: list[Item], used: Sequence[Mention]) -> None:
    for each in used:
        for path, value in IMPLIED.get(each.phrase, {}).items() if not each.negated else ():
            if path not in ("parts", "without"):
                facts.setdefault(path, value)
                continue
            for kind in (kind for kind in listed(value) if all(part["kind"] != kind for part in parts)):
                parts.append({"kind": kind} | ({"count": 0} if path == "without" else {}))
    has_roof_terrace = any(
        part["kind"] == "terrace" and part.get("side") == "top" and part.get("count") != 0 for part in parts
    )
    if facts.get("roof.form") == "none":  # as in "no roof tiles"
        facts.pop("roof.material", None)
    if has_roof_terrace and "roof.material" not in facts:
        facts.setdefault("roof.form", "flat")
    if any(part.get("form") in ("boarded", "broken") for part in parts):
        facts["condition"] = list(dict.fromkeys([*facts.get("condition", ()), "abandoned"]))
    if "windows" in facts:
        # "Minimal windows" says no more than its amount, and "almost windowless" does not deny them.
        bare = [{"kind": "window", "count": 0}] + [{"kind": "window"}] * (facts["windows"] == "minimal")
        parts[:] = [part for part in parts if part not in bare]


def _letter(parts: list[Item], text: str, usual: str) -> None:
    signs = [part for part in parts if part["kind"] in _SIGNS and part.get("count") != 0]
    if signs:
        min(signs, key=lambda part: _SIGNS.index(part["kind"]))["text"] = text
    else:
        parts.append({"kind": usual, "text": text} | ({"side": "front"} if usual != "sign" else {}))


def read_brief(prompt: str) -> Brief:
    """What the prompt says, with the keys and values of `engine.brief.vocabulary`. No prompt is refused."""
    tagger = shipped_tagger()
    words = lexicon.corrected(split(prompt[:_MOST_CHARACTERS])[:MOST_TOKENS], tagger.tokeniser.index)
    tags = tagger.tag(words)
    words = words[: len(tags.chances)]
    roles, said = mentions(tagger, words, tags)

    name = name_in(prompt[: words[-1].end + 1] if words else "")
    in_name = {at for at, word in enumerate(words) if name and name.start <= word.start < name.end}
    # A name says nothing of the building, unless it alone says what that is.
    is_typed = any(each.role == "type" and each.first not in in_name for each in said)
    said = [each for each in said if each.first not in in_name or (each.role == "type" and not is_typed)]
    roles = ["none" if at in in_name else role for at, role in enumerate(roles)]
    left = Leftovers(words, said := with_amounts(said, words))
    left.take(min(in_name, default=0), max(in_name, default=-1) + 1)
    idioms, idiom_parts = read_idioms(said, left)
    traits = read_traits(said, left) | idioms
    said = [each for each in said if left.read.isdisjoint(range(each.first, each.stop)) or each.first in in_name]
    for rule in (
        with_whole_type,
        with_hinted_type,
        with_pyramid,
        with_missed_parts,
        with_slight_harm,
        with_other_senses,
        with_shopfronts,
        with_annexes,
        _with_lone_colours,
    ):
        said = rule(said, left)
    said += hinted_styles(said, left)
    chosen = _single_values(said)
    facts: dict[str, Any] = {path: each.value for path, each in chosen.items()} | traits
    used = list(chosen.values())
    if "type" in chosen and (subtype := SUBTYPE_OF.get(chosen["type"].phrase)):
        facts["subtype"] = subtype
    for path, value, each in _numbers(said, words):
        if facts.setdefault(path, value) == value:
            used.append(each)
    free_roles = ["none" if at in left.read else role for at, role in enumerate(roles)]
    metres, used_words = numbers.dimensions(words, free_roles, facts.get("type") in _LONG_FRONTED)
    facts |= metres
    left.taken |= used_words
    if row := [each for each in said if each.role == "units" and facts.get("type") in ("house", "cottage", "shop")]:
        facts["type"] = "townhouse"
        facts.pop("subtype", None)
        used += row
    if conditions := [each for each in said if each.role == "condition" and not each.negated]:
        facts["condition"] = list(dict.fromkeys([*(each.value for each in conditions), *facts.get("condition", ())]))
    lists, owned = belongings(said, tags, facts.get("storeys"), left)
    lists["parts"] = merged(lists.get("parts", []) + idiom_parts)
    if "base_storeys" in facts:  # it is no platform
        for podium in [part for part in lists["parts"] if part["kind"] == "podium"]:
            facts |= {"walls.base": podium["material"]} if podium.get("material") in WALL_MATERIALS else {}
            lists["parts"].remove(podium)
    used += conditions + owned
    add_whole(facts, used, said, left)
    if (roofing := chosen.get("roof.material")) and roofing.phrase in METALS:
        facts.setdefault("roof.colour", METALS[roofing.phrase])
    add_trade(facts, chosen.get("type"), left)
    add_setting(facts, left, in_name)
    add_theme(facts, left, in_name)
    _add_implied(facts, lists["parts"], used)
    if name:
        _letter(lists["parts"], name.text, "painted words" if "painted" in left.texts else "sign")

    values = {(each.role, each.value) for each in used if each.role in _PATHS}
    used += [each for each in said if (each.role, each.value) in values and not each.negated and each not in used]
    used_words.update(at for each in used for at in range(each.first, each.stop))
    used_words |= left.read
    approximated = [
        {
            "words": prompt[words[each.first].start : words[each.stop - 1].end],
            "as": SUBTYPE_OF.get(each.phrase, each.value) if each.role == "type" else each.value,
        }
        for each in sorted(used, key=lambda each: each.first)
        if each.near
    ]
    unread = prompt[words[-1].end if words else 0 :].strip()
    ignored = ignored_in(prompt, words, roles, used_words) + [unread] * any(map(str.isalnum, unread))

    brief: Brief = {}
    for path, value in facts.items():
        group, _, key = path.rpartition(".")
        (brief.setdefault(group, {}) if group else brief)[key] = value
    rest = {**lists, "approximated": approximated, "ignored": ignored}
    return brief | {key: items for key, items in rest.items() if items}

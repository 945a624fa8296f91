"""A brief's parts and rooms, each with the counts, sides, shapes and colours that belong to it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..brief.vocabulary import CONDITIONS
from ..catalogue.props import PROPS, is_countable
from . import numbers
from .encoder import MODIFIERS, OWNERS
from .leftovers import Leftovers
from .mentions import Mention
from .phrases import own_words
from .qualities import qualities_of
from .tagger import Tags
from .words import Word

Item = dict[str, Any]

_LEAST_LINK = -3.0
_OPPOSITES = ({"left", "right"}, {"front", "back"})
_OPENINGS = ("window", "door")
_LEFT_BEHIND = {"outside", "behind", "open", "out", "standing", "to", "intact", "upright", "ajar", "lying", "hanging"}
_NEVER_ON_THE_GROUND = ("balcony", "jetty", "dormer")


def _owners(said: Sequence[Mention], words: Sequence[Word]) -> list[Mention]:
    """The first word of "window lamps" or "radar dome" only describes the second. A clock tower is both."""
    owners = [each for each in said if each.role in OWNERS]
    starts = {each.first for each in owners}
    weak = [each for each in owners if each.near or each.value in _OPENINGS]
    describing = [each for each in weak if each.stop in starts and words[each.first].text == each.phrase]
    return [each for each in owners if each.negated or each not in describing]


def _beside_props(owners: Sequence[Mention], left: Leftovers) -> dict[int, Mention]:
    """The prop that each word stands in the phrase of. The encoder was not trained on them, and links them poorly."""
    found: dict[int, Mention] = {}
    for owner in owners:
        own = own_words(left, owner.first, owner.stop)
        found |= {at: owner for at in own if at >= owner.first or at not in found or found[at].stop < own.start}
    return {at: owner for at, owner in found.items() if owner.value in PROPS}


def _count_before(owner: Mention, left: Leftovers) -> Mention | None:
    """An article or a number that opens its phrase, and has no other use."""
    first = own_words(left, owner.first, owner.stop).start
    is_count = left.texts[first] in ("a", "an") or left.words[first].number is not None
    is_count &= first < owner.first and left.texts[first + 1] not in numbers.MEASURE_WORDS
    return Mention("count", first, first + 1) if is_count and first not in left.taken else None


def _modifiers_by_owner(said: Sequence[Mention], left: Leftovers, tags: Tags) -> dict[Mention, list[Mention]]:
    """A modifier goes to its likeliest owner, and to any other that is likely, as in "blue doors and shutters"."""
    owned: dict[Mention, list[Mention]] = {each: [] for each in _owners(said, left.words)}
    props, others = _beside_props(list(owned), left), [each for each in owned if each.value not in PROPS]
    for owner in (each for each in owned if each.role == "part"):
        count = _count_before(owner, left)
        # The encoder knows when the article of a part that it was trained on is a count.
        owned[owner] += [count] if count and (owner.value in PROPS or left.words[count.first].number) else []
    for each in said:
        if each.role in MODIFIERS and each.first in props:
            owned[props[each.first]].append(each)
        elif each.role in MODIFIERS and others:
            links = {owner: tags.links[each.first : each.stop, owner.first : owner.stop].max() for owner in others}
            best = max(links, key=links.__getitem__)
            if each.role == "count":  # in "two clock towers" it is the towers'
                head = next((owner for owner in others if owner.first == best.stop and owner.role == best.role), best)
                links[head], best = links[best], head
            elif each.role in ("side", "shape") and left.texts[best.stop - 1].endswith("ed"):
                # In "a square battlemented tower at the front", both are the tower's.
                head = next((owner for owner in others if 0 <= owner.first - best.stop < 2), best)
                links, best = {head: links[best]}, head
            for owner, link in links.items():
                is_shared = each.role != "count" and (each.role, owner.value) != ("colour", "flower box")
                if link > (_LEAST_LINK if owner is best else 1) and (owner is best or is_shared):
                    owned[owner].append(each)
    return owned


def _value(modifier: Mention, owner: Mention, words: Sequence[Word], storeys: float | None) -> str | int | None:
    text = words[modifier.first].text
    if modifier.role == "count":
        if owner.negated or (owner.near and owner.role == "room"):
            return None
        noun = words[owner.stop - 1].text
        if owner.value == "arcade" and (noun == "arches" or not noun.endswith("s")):
            return None  # the number is that of its arches
        # Nine steps are one stair, a ship's decks are its storeys, and a terrace of five is of houses.
        if noun in ("steps", "decks") or owner.value in ("jetty", "shopfront"):
            return None
        if (
            owner.value == "terrace"
            and text not in ("a", "an")
            and (modifier.first > owner.first or noun != "terraces")
        ):
            return None
        if text in ("a", "an"):
            if owner.value in PROPS:
                return None if owner.value.endswith("s") or not is_countable(owner.value) else 1
            # "A colonnade" is not one column, nor "a balcony on every floor" one balcony, nor "a rose window" the only.
            repeats = {"each", "every"} & {word.text for word in words[owner.stop : owner.stop + 3]}
            return (
                None
                if repeats or owner.value.endswith("s") or owner.value in (*_OPENINGS, "awning") or owner.near
                else 1
            )
        return numbers.count(words, modifier.first)
    if owner.role == "room" or (
        modifier.role == "side"
        and text == "left"
        and _LEFT_BEHIND & {word.text for word in words[modifier.stop : modifier.stop + 1]}
    ):
        return None
    if modifier.role != "storey":
        return modifier.value
    if text == "top":
        return int(storeys) if storeys else None
    if text in ("upper", "upstairs") and (storeys or 0) >= 3:
        return None
    if modifier.stop == owner.first and text.endswith(("first", "second", "third")):
        return None  # "a second door" is one more
    floor = numbers.floor(words, modifier.first)
    # In Britain the first floor is upstairs.
    is_british = text == "first" and any(word.text in ("ground", "storeys") for word in words)
    return floor and max(floor, 1 + (is_british or owner.value in _NEVER_ON_THE_GROUND))


def _repeats(owner: Mention, words: Sequence[Word]) -> int | None:
    """The count in "a tower at each corner" or "a wing on either side"."""
    after = " ".join(word.text for word in words[owner.stop : owner.stop + 4])
    place = re.match(r"(?:at|on|in) (?:each|every|either|both|all four) (corner|end|side)", after)
    if not place or owner.value not in ("tower", "wing", "chimney"):
        return None
    return 4 if place[1] == "corner" or "four" in place[0] else 2


def _is_one_of_more(owner: Mention, left: Leftovers) -> bool:
    """Neither "one tower collapsed" nor "two windows on each side" says how many there are in all."""
    harmed = rf"\b({'|'.join(CONDITIONS['ruined'].phrases)}|fallen|missing)\b"
    after = left.after(owner.stop, 3)
    each = re.match(r"((on|at|in|to) )?(each|every|either|per)\b", after)
    return bool(each or re.match(harmed, after) or re.search(harmed, left.before(owner.first, 2)))


def _is_on_several_sides(owner: Mention, left: Leftovers) -> bool:
    """So "a clock on all four sides" is not one clock."""
    several = (
        r"(faces? )?(on|at|in|to) (all|both|its|two|three|four|[2-8])( \w+){0,3} (sides|faces|ends|corners|walls)\b"
    )
    return bool(re.match(several, left.after(owner.stop, 7)))


def merged(items: list[Item]) -> list[Item]:
    """Two mentions of a kind are one thing, unless they disagree or each has a count."""
    kept: list[Item] = []
    for item in items:
        for other in kept:
            agree = all(other.get(key, value) == value for key, value in item.items())
            one_is_denied = (item.get("count") == 0) != (other.get("count") == 0)
            is_its_door = item == {"kind": "garage", "count": 1}  # "a garage with a roller door"
            if agree and not one_is_denied and (is_its_door or not (item.get("count") and other.get("count"))):
                other |= item
                break
        else:
            kept.append(item)
    return kept


def belongings(
    said: Sequence[Mention], tags: Tags, storeys: float | None, left: Leftovers
) -> tuple[dict[str, list[Item]], list[Mention]]:
    """The lists under `parts` and `rooms`, and the mentions that went into them."""
    items, used, words = defaultdict(list), [], left.words
    owned = _modifiers_by_owner(said, left, tags)
    left.taken -= {
        at for each in said if each.role in OWNERS and each not in owned for at in range(each.first, each.stop)
    }
    for owner, modifiers in owned.items():
        item: Item = {"kind": owner.value} | ({"count": 0} if owner.negated else {})
        used.append(owner)
        other_side = None
        for modifier in modifiers:
            if (value := _value(modifier, owner, words, storeys)) is None:
                continue
            if modifier.role == "side" and {item.get("side"), value} in _OPPOSITES:
                other_side = value
            if item.setdefault(modifier.role, value) == value or modifier.role == "side":
                used.append(modifier)
        if owner.role == "part" and not owner.negated:
            qualities = qualities_of(owner, left)
            item = item | qualities | {key: item[key] for key in ("side", "colour") if key in item}
        if _is_one_of_more(owner, left) or (item.get("count") == 1 and _is_on_several_sides(owner, left)):
            item = {key: value for key, value in item.items() if key != "count" or not value}
        if repeats := _repeats(owner, words):
            item.setdefault("count", repeats)
        if "count" in item and item["count"] < 2 and item.get("amount") == "many":  # "a balcony on every floor"
            item = {key: value for key, value in item.items() if key != "count" or not value}
        if "count" in item:
            item.pop("amount", None)
        if other_side and item.get("count", 0) % 2:
            del item["side"]
        elif other_side:
            item |= {"count": item["count"] // 2} if "count" in item else {}
            items[owner.role + "s"].append(item)
            item = item | {"side": other_side}
        items[owner.role + "s"].append(item)
        if smaller := re.match(r"and (\w+) (smaller|small|lesser|little) ones", left.after(owner.stop, 4)):
            count = numbers.count(words, owner.stop + 1)
            items["parts"].append({"kind": owner.value, "size": "small"} | ({"count": count} if count else {}))
            left.take(owner.stop, owner.stop + len(smaller[0].split()))
    return {key: merged(items[key]) for key in ("parts", "rooms") if key in items}, used

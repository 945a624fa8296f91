"""How far a part reaches, where it stands and what state it is in, from the words round its name."""

import re
from typing import Any

from .leftovers import Leftovers
from .mentions import Mention

_VERB = r"((\w+ing|\w+ed|that \w+s|set|hung|built|cut) )?"
_DOOR = r"(the|its) (\w+ )?(doors?|doorway|entrance|entry|gate|gateway|steps|stairs?)"
_WHOLE = r"(it|the \w+|its \w+)"
_WRAPS = ("porch", "balcony", "gallery", "columns", "arcade", "terrace", "deck")
_ARCHES = re.compile(r"(\w+ )?(arch|arches|arched|bay)\b")
_PANES = ("window", "shopfront")
# Each is what follows the name, what that says, and the kinds that it holds for if not for all.
_AFTER: tuple[tuple[str, dict[str, Any], tuple[str, ...]], ...] = (
    (rf"{_VERB}(flanking|guarding|(on |to |at )?(either|each|both) sides? of|by|beside|at|framing) {_DOOR}",
        {"place": "flanking"}, ()),
    (rf"{_VERB}(over|above) {_DOOR}", {"place": "overhead"}, ()),
    (rf"{_VERB}on {_DOOR}", {"place": "overhead"}, ("star", "pentagram", "cross mark", "logo", "painted words")),
    (rf"{_VERB}(in|inside) (the|its) (\w+ )?(courtyard|court|yard)", {"place": "courtyard"}, ()),
    (rf"{_VERB}(on|along|round|around) (all )?(two|three|four|all|every|3|4) sides?", {"extent": "around"}, _WRAPS),
    (rf"{_VERB}(all )?(the way |right )?(round|around)( {_WHOLE})?( (outside|top|building))?(?= ?$| and| with)",
        {"extent": "around"}, ()),
    (rf"{_VERB}(along|across|down|spanning|the length of) (the |its )?(whole|entire|full) ((length|width) of (the |"
        rf"its )?)?", {"extent": "full"}, ()),
    (r"(at|on) (each|either|both) (gable )?ends?", {"count": 2}, ("chimney", "tower", "wing")),
    (rf"{_VERB}(along|across|down) (the|its|one) ", {"extent": "full"}, ("porch", "balcony", "gallery", "arcade")),
    (rf"{_VERB}(in|on|atop|from) (the|its) (\w+ )?(belfry|tower|steeple|turret|dome)s?", {"place": "tower"},
        ("gun turret", "cannon", "lookout", "watchlight", "statues", "antenna", "satellite dish", "angel statue")),
    (rf"{_VERB}(all )?(round|around) (the|its) (middle|waist)", {"extent": "around", "storey": 2}, _WRAPS),
    (rf"{_VERB}(round|around) the (lamp|light|lantern)( room)?", {"extent": "around", "side": "top"}, _WRAPS),
    (r"(that )?(stick|jutt?|project|hang|cling|perch|sprout)\w*( (out|off|on|to|from))*( (near|at) the top)?|"
        r"near the top", {"place": "aloft"}, ("tower",)),
    (rf"{_VERB}(on|at|to|along|down) (the|its|one) side(?! of| (wall|door|street))", {"place": "aside"}, ()),
    (r"((on|to|at) )?(either|each|both) sides?(?! of)", {"count": 2}, ("wing", "tower", "chimney", "statues")),
    (r"out front", {"side": "front"}, ()),
    (r"(about )?half ?way up", {"extent": "around"}, ("balcony", "gallery")),
    (r"everywhere|all over( it| the \w+)?|on every (surface|wall)", {"extent": "everywhere"}, ()),
    (r"(at|on|in) (each|every|the|its|all|all four|the four) corners?", {"side": "corner"}, ()),
    (rf"{_VERB}(on|from|above|over) (the|its) (roof|rooftop|top)|(up )?on top|up top|at the top", {"side": "top"}, ()),
    (r"(are |all |have been )?(nailed shut|nailed up|nailed over|boarded( up| over)?|planked over|barricaded)",
        {"form": "boarded"}, _PANES),
    (r"(are |all )?(smashed( in)?|shattered|broken|blown out)", {"form": "broken"}, _PANES),
    (r"(are |all )?barred", {"form": "barred"}, _PANES),
)  # fmt: skip
# The same of what goes before its adjectives, or among them.
_BEFORE: tuple[tuple[str, dict[str, Any], tuple[str, ...]], ...] = (
    (r"wraparound|wrap around|encircling", {"extent": "around"}, _WRAPS[1:]),
    (r"(ringed|surrounded|encircled|circled) (with|by)|ring of", {"extent": "around"}, _WRAPS),
    (r"full (width|length)|long|continuous", {"extent": "full"}, _WRAPS),
    (r"open", {"extent": "full"}, ("arcade",)),
    (r"(covered|plastered|festooned|wrapped|bristling|crawling) (in|with)|(tangle|mass|maze) of",
        {"extent": "everywhere"}, ()),
    (r"(rows?|lots|banks?|cluster|dozens) of", {"amount": "many"},
        ("garage", "dormer", "air conditioner", "dome", "solar panel", "loading dock")),
    (r"slender|slim|thin|needle( like)?|spindly|skinny|narrow|pencil", {"proportion": "slender"}, ("tower", "spire")),
    (r"(very )?(tall|high|soaring|towering|lofty)", {"proportion": "tall"},
        ("tower", "spire", "columns", "gateway", "antenna", "porch")),
    (r"(two|three|2|3|double) (store?y|height)|full height|giant|colossal", {"proportion": "tall"},
        ("columns", "porch", "gateway")),
    (r"lookout|observation|hose", {"proportion": "tall"}, ("tower",)),
    (r"tall", {"proportion": "tall"}, ("window",)),
    (r"side", {"place": "aside"}, ("porch", "door", "tower", "garage", "balcony", "outside stair", "chimney")),
    (r"long|sprawling", {"proportion": "long"}, ("wing",)),
    (r"smashed|shattered|broken", {"form": "broken"}, ("shopfront",)),
    (r"boarded( up)?", {"form": "boarded"}, ("shopfront",)),
)  # fmt: skip


def _arches(owner: Mention, left: Leftovers) -> int | None:
    """As in "three arch loggia", "five arches" and "arcade of four arches"."""
    for at in range(max(owner.first - 3, 0), min(owner.stop + 2, len(left.words))):
        number = left.words[at].number
        if number and not number % 1 and (noun := _ARCHES.match(left.after(at + 1, 2))):
            left.take(at, at + 1 + len(noun[0].split()))
            return int(number)
    return None


def placement_of(owner: Mention, left: Leftovers) -> dict[str, Any]:
    """By the keys of a part."""
    found: dict[str, Any] = {}
    after = left.after(owner.stop, 9)
    for pattern, said, kinds in _AFTER:
        if owner.value in (kinds or (owner.value,)) and (match := re.match(rf"(?:{pattern})\b", after)):
            found = said | found
            left.take(owner.stop, owner.stop + len(match[0].split()))
    start = left.adjectives(owner.first).start
    start -= len(lead.split()) if re.search(r"\b(of|with|by|in)$", lead := left.before(start, 2)) else 0
    before = " ".join(left.texts[start : owner.stop - 1])
    for pattern, said, kinds in _BEFORE:
        if owner.value in (kinds or (owner.value,)) and (
            match := re.search(rf"(?<!\bm )(?<!ft )\b(?:{pattern})\b", before)
        ):
            first = start + before.count(" ", 0, match.start())
            found = said | found
            left.take(first, first + len(match[0].split()))
    if owner.value == "arcade" and (arches := _arches(owner, left)):
        found["bays"] = arches
    return found

"""Random English prompts, each with the traits that it asks for."""

import re
from collections.abc import Sequence
from random import Random

from ..engine.brief.parts import PARTS
from ..engine.brief.traits import FINER_TRAIT, TRAITS, height_of
from ..engine.building_types import TYPES
from ..engine.looks.styles import STYLES
from ..engine.networks.text import TOO_TALL, words_of
from . import phrases

_GROUP = re.compile(r"\(([^()]*)\)")
_TOPICS = {
    "storeys": 0.45, "height": 0.15, "roof": 0.35, "roof form": 0.15, "windows": 0.42, "size": 0.25, "design": 0.15,
    "outline": 0.02, "material": 0.22, **dict.fromkeys(PARTS, 0.9 / len(PARTS)),
}  # fmt: skip
_either = "|".join
_WORDINGS = {
    **phrases.WORDINGS,
    **{(name, "yes"): (_either(part.having), _either(part.asides or part.phrases)) for name, part in PARTS.items()},
    **{(name, "no"): (_either(part.lacking), _either(part.lacking or [f"no {name}"])) for name, part in PARTS.items()},
    **{
        ("material", name): (said, f"(|in |of |with |made of |built of |built from )({said})(||| walls| style| facade)")
        for name, said in ((name, _either(style.phrases)) for name, style in STYLES.items())
    },
}


def _expand(pattern: str, rng: Random) -> str:
    pattern = f"({pattern})"
    while "(" in pattern:
        pattern = _GROUP.sub(lambda group: rng.choice(group[1].split("|")), pattern)
    return pattern


def phrase_words() -> set[str]:
    """Every word that a prompt can hold, but for the distractors."""
    patterns = [value for name, value in vars(phrases).items() if name.isupper()]
    patterns += [
        *_WORDINGS.values(),
        *(kind.phrases for kind in TYPES.values()),
        *(part.phrases for part in PARTS.values()),
    ]
    return {*words_of(re.sub(r"[|()]", " ", repr(patterns))), *map(str, range(201)), ","}


def _storeys(rng: Random) -> tuple[str, str, str]:
    if rng.random() < 0.07:
        value, count = (
            TOO_TALL,
            rng.choice([str(rng.randint(21, 60)), str(rng.randint(21, 200)), _expand(phrases.TOO_MANY, rng)]),
        )
    else:
        number = rng.randint(1, rng.choice([5, len(phrases.NUMBER_WORDS)]))
        word = phrases.NUMBER_WORDS[number - 1]
        value, count = (
            str(number),
            rng.choice([str(number), str(number), word, _expand(phrases.OTHER_COUNTS.get(number, word), rng)]),
        )
    return value, phrases.COUNT_BEFORE.replace("#", count), phrases.COUNT_AFTER.replace("#", count)


def _part(name: str, value: str, rng: Random) -> str:
    noun, form = f"({_either(PARTS[name].phrases)})", rng.random()
    if form < 0.06:
        return noun + phrases.PART_SUFFIXES[value]
    if form < 0.16:
        return _WORDINGS[name, value][1]
    return (
        phrases.PART_PHRASES + noun if value == "yes" else phrases.WITHOUT + noun + "(|||||| at all| please| this time)"
    )


def random_prompt(rng: Random, distractors: Sequence[str]) -> tuple[str, dict[str, str]]:
    traits: dict[str, str] = {}
    before: list[str] = []
    after: list[str] = []
    noun = phrases.NO_TYPE
    if rng.random() < 0.9:
        traits["type"] = rng.choice(TRAITS["type"])
        noun = _either(TYPES[traits["type"]].phrases)
        noun = traits["type"] if rng.random() < 0.25 else noun

    wordiness = rng.choice([0.4, 1, 1, 1.4])
    refused: list[str] = []
    for name, chance in _TOPICS.items():
        if (
            rng.random() > chance * wordiness
            or name in traits
            or FINER_TRAIT.get(name) in traits
            or (name == "roof form" and "roof" in traits)
        ):
            continue
        if name == "courtyard" and traits.get("type") == "courtyard":
            continue
        if name == "storeys":
            traits[name], adjective, phrase = _storeys(rng)
        else:
            traits[name] = rng.choice(TRAITS[name])
            adjective, phrase = _WORDINGS[name, traits[name]]
        if name in PARTS:
            phrase = _part(name, traits[name], rng)
            if traits[name] == "no" and rng.random() < 0.4:
                refused.append(f"({_either(PARTS[name].phrases)})")
                continue
        leads = 0.75 if name in ("size", "design", "material") else 0.12 if name in (*PARTS, "windows", "roof") else 0.4
        if adjective and rng.random() < leads:
            before.append(adjective)
        else:
            after.append(phrase)
    if refused:
        after.append(phrases.WITHOUT + " (or|or|nor|and no) ".join(refused))
    if "storeys" in traits:
        traits["height"] = height_of(99 if traits["storeys"] == TOO_TALL else int(traits["storeys"]))
    if traits.get("height") == "single-story":
        traits["storeys"] = "1"
    if "roof form" in traits:
        traits["roof"] = "pitched"

    before += [phrases.MOODS] * rng.choice([0, 0, 1, 1, 2])
    after += [phrases.ASIDES] * rng.choice([0, 0, 0, 1]) + [phrases.MOODS] * (rng.random() < 0.1)
    for group in (before, after):
        group += [rng.choice(distractors) for _ in range(rng.choice([0, 0, 0, 0, 1, 2]))]
        rng.shuffle(group)
    head = " ".join(_expand(part, rng) for part in [phrases.OPENERS] * (rng.random() < 0.4) + before + [noun])
    parts = [_expand(part, rng) for part in after]
    # A bare "tower" or "courtyard" is the type only if it comes first.
    movable = not {"towers", "courtyard"} & traits.keys() and traits.get("type") not in ("tower", "courtyard")
    parts.insert(rng.randint(0, len(parts)) if movable and rng.random() < 0.15 else 0, head)
    joints = rng.choice([[", "], [", "], [" "], [", ", " ", " and "], [", ", " ", " but ", " and "]])
    return "".join(part + rng.choice(joints) for part in parts[:-1]) + parts[-1] + rng.choice(["", "", "", "."]), traits

"""From a brief to the geometry: each fact of random briefs, judged apart from the product's own check."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np
from brief_measures import Measures
from brief_parts import has_part
from brief_roofs import roof_forms
from random_briefs import STRUCTURE, random_brief, random_part

from mansard import generate
from mansard.engine.brief.facts import conflicts, facts_of
from mansard.engine.brief.wishes import PART_KINDS
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import IS_ROOF
from mansard.engine.catalogue.props import PROPS
from mansard.engine.pipeline.results import Result


def _built(options: argparse.Namespace, seed: int, brief: dict) -> Result:
    """Unfurnished, since no fact here is of furniture."""
    return generate(seed=seed, brief=brief, model=options.model, source=options.source, furniture=0)


def _is_near(built: float, asked: float) -> bool:
    return abs(built - asked) <= max(0.05 * asked, 0.3)


def _shows(seen: Measures, condition: str) -> bool:
    damages = [look.damage for look in seen.looks]
    fields = {"old": ("wear",), "ruined": ("gone", "tops"), "overgrown": ("ivy", "moss"), "snowy": ("snow",)}
    lying = {"abandoned": "dry_weeds", "lit": "wall_lamp"}.get(condition) in seen.names
    return lying or any(getattr(each, field) for each in damages for field in fields.get(condition, ("panes",)))


def _has_roof(seen: Measures, form: str) -> bool:
    if form == "none":
        return all(
            seen.looks[each].damage.gone for each in seen.which[: len(seen.pieces)][IS_ROOF[seen.pieces.classes]]
        )
    closed = [each for each in seen.blocks if each.kind in ("body", "hall", "tower")]
    if form in ("conical", "dome", "onion"):
        return any(form in roof_forms(seen, each) for each in closed if each.roof == form)
    body = [each for each in closed if (each.kind != "tower" or each is closed[0]) and each.name != "attic"]
    window, storeys = seen.cells.window, seen.cells.storeys
    return form in roof_forms(seen, max(body, key=lambda each: (storeys[window.area(each)] == each.storeys).sum()))


def second_opinion(result: Result, seen: Measures, key: str, asked: object) -> bool:
    building = result.building
    match key.split("."):
        case ["style"]:
            return building.kit == asked
        case ["width" | "depth"]:
            return any(_is_near(each[int(key == "depth")], asked) for each in seen.lengths())
        case ["height"]:
            return _is_near(seen.height(), asked)
        case ["storeys"]:
            return asked == seen.storeys()
        case ["size"]:
            low, high = TYPES[result.brief.get("subtype", result.brief["type"])].medium
            bay = np.mean(building.grid.columns) * np.mean(building.grid.rows)
            cells, roofed = int((seen.cells.indoor > 0).sum()), int((seen.cells.storeys > 0).sum())
            cells = roofed if roofed > 5 * cells else cells  # a pavilion is as large as its roof
            inner, outer = cells * bay, (np.sqrt(cells * bay) + 2 * building.grid.wall) ** 2
            fits = {"small": inner < low, "medium": outer >= low and inner <= high, "large": outer > high}
            return fits[asked] or bool(result.brief.keys() & {"width", "depth"})
        case ["plan"]:
            return asked in seen.plans()
        case ["units"]:
            at_the_front = np.isin(
                seen.names[: len(seen.pieces)], ("door", "main_door", "shop_door", "glazed_door", "wide_door")
            )
            doors = at_the_front & (seen.pieces.turns == 1) & (seen.places[:, 2] < 1)
            return sum((doors & seen.on(each)).any() for each in seen.blocks if each.name.startswith("unit")) == asked
        case ["roof", "form"]:
            return _has_roof(seen, asked)
        case ["roof" | "walls" as group, field]:
            return seen.wears(group, field, asked)
        case ["condition"]:
            return _shows(seen, asked)
    is_works = asked["kind"] == "chimney" and result.brief["type"] == "factory"
    return has_part(seen, asked | {"kind": "smokestack"} if is_works else asked)


def facts(options: argparse.Namespace) -> None:
    """A type cannot be measured, and is left out."""
    judged, sound = defaultdict(list), 0
    for seed in options.seeds:
        brief = random_brief(Random(seed))
        result = _built(options, seed, brief)
        seen, sound = Measures(result.building), sound + result.report.sound
        if options.verbose and not result.report.sound:
            print(seed, result.verdict, json.dumps(brief))
        for fact in (each for each in facts_of(result.brief) if each.key not in ("type", "subtype")):
            try:
                built = bool(second_opinion(result, seen, *fact))
            except (ArithmeticError, ValueError) as error:  # a mesh that cannot be made, or is not there
                print(seed, fact.words, repr(error))
                built = False
            reported = any(miss.fact == fact for miss in result.not_built)
            kind = fact.key.removeprefix("parts.")
            is_hung = kind != fact.key and kind not in STRUCTURE
            for group in ("props" if kind in PROPS else "dressing" if is_hung else fact.key, "~All"):
                judged[group].append((built, reported))
            if options.verbose and (reported or not built):
                print(seed, fact.words, "(built)" * built, "(reported)" * reported, json.dumps(brief), flush=True)
    print("| Fact | Asked | Built | Missed | Missed in silence | Built, yet reported |\n" + "|---" * 6 + "|")
    for group, pairs in sorted(judged.items()):
        built, reported = np.array(pairs).T
        counts = (len(built), f"{built.mean():.1%}", sum(~built), sum(~built & ~reported), sum(built & reported))
        print("|", " | ".join(map(str, (group.lstrip("~"), *counts))), "|")
    print(f"\nSound: {sound} of {len(options.seeds)}")


def three_parts(options: argparse.Namespace) -> None:
    """Any part with any type."""
    sound, at_once, built = 0, 0, 0
    for seed in options.seeds:
        rng, brief = Random(seed), {}
        while not brief or conflicts(brief):
            brief = {
                "type": rng.choice(list(TYPES)),
                "parts": [random_part(rng, kind, 0) for kind in rng.sample(list(STRUCTURE), 3)],
            }
        result = _built(options, seed, brief)
        sound, at_once, built = (
            sound + result.report.sound,
            at_once + (not result.repairs),
            built + 3 - len(result.not_built),
        )
        if options.verbose and (result.repairs or result.not_built):
            print(seed, result.verdict, result.summary()[2:], json.dumps(brief))
    print(f"Three parts, {len(options.seeds)} briefs: {sound} sound, {at_once} at once; the check finds {built} parts")


def negations(options: argparse.Namespace) -> None:
    """Each type without each part that it nearly always has, at two storeys or more."""
    cases = [
        (name, PART_KINDS[trait][0])
        for name, kind in TYPES.items()
        for trait, chance in kind.parts.items()
        if chance >= 0.8 and (name, trait) != ("courtyard", "courtyard")
    ]
    sound, obeyed = 0, 0
    for name, part in cases:
        brief = {"type": name, "storeys": max(2, *TYPES[name].storeys[:1]), "parts": [{"kind": part, "count": 0}]}
        result = _built(options, options.first, brief)
        missed = [miss for miss in result.not_built if miss.fact.key.startswith("parts")]
        sound, obeyed = sound + result.report.sound, obeyed + (not missed)
        if options.verbose and (result.repairs or missed):
            print(name, "with no", part, result.verdict, result.summary()[2:], flush=True)
    print(f"Negations, {len(cases)} briefs: {sound} sound; the check finds the part gone in {obeyed}")


if __name__ == "__main__":
    sections = {each.__name__: each for each in (facts, three_parts, negations)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=list(sections), help=", ".join(sections))
    parser.add_argument("--model", type=Path)
    parser.add_argument("--source", default="model", choices=("model", "grammar"))
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--verbose", action="store_true", help="list each fact that is missed or reported")
    parser.add_argument("--seeds", type=int, nargs="+", help="only these, as when looking into a miss")
    parsed = parser.parse_args()
    parsed.seeds = parsed.seeds or range(parsed.first, parsed.first + parsed.samples)
    for name in parsed.sections:
        sections[name](parsed)

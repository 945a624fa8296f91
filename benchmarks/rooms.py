"""Unpicked buildings of every type, half of them with random rooms asked for.

Are those there, is the plan sane, is the furniture clear of everything, and do the doors open?
Ctrl+C reports on those that are done.
"""

import argparse
import gc
import json
from collections import Counter
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any, NamedTuple

from furniture_faults import FAULTS, faults_of
from plan_rules import Plan, broken_rules

import mansard
from mansard.engine.brief.vocabulary import CONDITIONS, ROOMS, STYLES
from mansard.engine.building_types import MAIN_TYPES, TYPES

# What people ask of each family of types, with the most of each.
_LIKELY = {
    "home": {"bedroom": 6, "bathroom": 3, "study": 2, "kitchen": 1, "dining room": 1, "living room": 2, "library": 1},
    "trade": {"bedroom": 8, "office": 5, "store room": 3, "kitchen": 1, "bathroom": 3, "bar": 1, "shop floor": 1},
    "work": {"workshop": 3, "store room": 4, "office": 3, "stable": 4, "bathroom": 1, "bedroom": 1},
    "civic": {"office": 10, "classroom": 8, "library": 1, "bathroom": 4, "hall": 2, "cell": 12, "dining room": 1},
    "sacred": {"nave": 1, "library": 1, "study": 2, "store room": 2, "cell": 6},
    "defence": {"bedroom": 6, "cell": 6, "store room": 3, "kitchen": 1, "stable": 2, "hall": 1, "library": 1},
}
_ASKING, _UNLIKELY, _SIZED, _STYLED, _AGED = 0.5, 0.2, 0.1, 1 / 4, 1 / 6


def random_brief(number: int) -> dict[str, Any]:
    rng, name = Random(number), list(MAIN_TYPES)[number % len(MAIN_TYPES)]
    brief: dict[str, Any] = {"type": name}
    if rng.random() < _ASKING:
        likely, rooms = _LIKELY[TYPES[name].family], {}
        for _ in range(rng.randint(1, 4)):
            kind = rng.choice(list(ROOMS if rng.random() < _UNLIKELY else likely))
            count = rng.choices([None, 0, rng.randint(1, likely.get(kind, 2))], [2, 0.5 * (kind != "hall"), 8])[0]
            rooms[kind] = {"kind": kind} | ({} if count is None else {"count": count})
        brief["rooms"] = list(rooms.values())
        if rng.random() < _SIZED:
            side = TYPES[name].medium[1] ** 0.5
            brief |= {key: round(side * rng.uniform(0.7, 1.3)) for key in ("width", "depth")}
    brief |= {"style": rng.choice(list(STYLES))} if rng.random() < _STYLED else {}
    return brief | ({"condition": [rng.choice(list(CONDITIONS))]} if rng.random() < _AGED else {})


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


class Case(NamedTuple):
    marks: list[str]  # that hold of it
    broken: list[str]  # rules
    entered: set[str]  # the kinds of room behind its entrances
    things: dict[str, int]
    faults: dict[str, list[str]]


def judged(seed: int, source: str) -> Case:
    brief = random_brief(seed)
    result = mansard.generate(brief=brief, seed=seed, source=source)
    plan, group = Plan(result.building), "sized" if "width" in brief else "asking" if "rooms" in brief else "plain"
    counts, broken = plan.counts(), broken_rules(plan, TYPES[brief["type"]].family == "home")
    missed = [
        room["kind"]
        for room in brief.get("rooms", ())
        if (counts[room["kind"]] != room["count"] if "count" in room else not counts[room["kind"]])
    ]
    named = {miss.fact.value["kind"] for miss in result.not_built if miss.fact.key.startswith("rooms")}
    marks = {group: True, f"{group} met": not missed, "kept": not broken, "sound": result.report.sound}
    marks |= {"hall": plan.opens_on_a_hall(), "told": named == {*missed}}
    things, faults = faults_of(result.building)
    remarks = [f"missed {kind}" for kind in missed] + broken + ["unsound"] * (not result.report.sound)
    if remarks := remarks + [f"{fault} ({len(own)}): {'; '.join(own[:3])}" for fault, own in faults.items() if own]:
        print(seed, json.dumps(brief), ", ".join(remarks), flush=True)
    entered = {plan.kinds[cell] for cell in plan.entrances()}
    return Case([name for name, holds in marks.items() if holds], broken, entered, things, faults)


def report(cases: list[Case]) -> None:
    tally, broken, entered, things = (sum((Counter(case[n]) for case in cases), Counter()) for n in range(4))
    whole = len(cases)
    print("Have the rooms asked for:", _share(tally["asking met"] + tally["sized met"], whole - tally["plain"]))
    print("  with no size given:", _share(tally["asking met"], tally["asking"]))
    print("  with width and depth given:", _share(tally["sized met"], tally["sized"]))
    print("Name exactly the rooms that are missed:", _share(tally["told"], whole))
    print("Keep every rule:", _share(tally["kept"], whole), "; broken:", dict(broken))
    print("Open on a hall, shop floor or bar, and not on another main space:", _share(tally["hall"], whole))
    print("  the rooms that they open on:", dict(entered.most_common()))
    print("Sound:", _share(tally["sound"], whole))
    print("Looked at:", dict(things), "\n| Fault | Cases | Buildings |\n|---|---|---|")
    for fault in FAULTS:
        counts = [len(case.faults[fault]) for case in cases]
        print(f"| {fault} | {sum(counts)} | {whole - counts.count(0)} |")
    print(f"{process_time():.0f} s of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=100_000, help="the first seed")
    parser.add_argument("--source", default="model", choices=("model", "grammar"))
    options, cases = parser.parse_args(), list[Case]()
    gc.set_threshold(200_000)  # or it searches the kept meshes over and over
    with suppress(KeyboardInterrupt):
        cases.extend(judged(options.first + number, options.source) for number in range(options.count))
    report(cases)


if __name__ == "__main__":
    main()

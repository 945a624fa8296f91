"""How many of a file of notes are carried out, refused, or done otherwise. docs/notes.md describes the file."""

import argparse
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from note_measures import METRES, Measured, Missing

import mansard
from mansard.engine.brief.block_parts import BLOCK_PARTS
from mansard.engine.catalogue import IS_ROOF, Tag, class_mask, tagged
from mansard.engine.catalogue.dressing import ENTRIES
from mansard.engine.conditions.kinds import IS_OUTER_WALL
from mansard.engine.dressing.kinds import KINDS

Check = dict[str, Any]

_SEEDS = 5
_OF_BLOCKS = (*METRES, "storeys", "shape", "roof.form", "roof.pitch", *(f"count.{kind}" for kind in BLOCK_PARTS))
OUTCOMES = ("carried out", "refused", "done otherwise, and said so", "done otherwise, unannounced", "set aside")


def _value(measured: Measured, check: Check) -> Any:
    try:
        return measured.value(check["what"], check.get("of", ""))
    except Missing:
        return 0 if check["what"].startswith("count.") else None


def _is(what: str, value: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return any(_is(what, value, each) for each in wanted)
    if isinstance(value, frozenset):
        return wanted in value
    if value is not None and (what in METRES or what == "roof.pitch"):
        return bool(abs(value - wanted) <= (4 if what == "roof.pitch" else 0.06 * abs(wanted)))
    return bool(value == (wanted.lower() if isinstance(wanted, str) else wanted))


def holds(check: Check, old: Any, new: Any) -> bool:
    what = check["what"]
    if "is" in check:
        return _is(what, new, check["is"])
    if "changes" in check or old is None or new is None:
        return new is not None and new != old
    if "by" in check:
        return bool(abs(new - old - check["by"]) <= (1.5 if what in METRES else 4 if what == "roof.pitch" else 0))
    return bool(new > old + 1e-3 if check["goes"] == "up" else new < old - 1e-3)


def _side_effects(case: dict[str, Any], before: Measured, after: Measured) -> list[str]:
    """Of the sorts of change that no check of the case is about."""
    asked, found = {check["what"] for check in case["must"]}, []
    old, new = before.building, after.building
    counts = {what.removeprefix("count.") for what in asked if what.startswith("count.")}
    restyles, builds = "style" in asked, bool(asked & {*_OF_BLOCKS} or counts - KINDS.keys())
    if not builds and not new.pieces.same_set_as(old.pieces):
        found.append("pieces")
    plans = [{block._replace(name="") for block in each.standing.blocks} for each in (before, after)]
    if not asked & {*_OF_BLOCKS, "count.battlements"} and plans[0] != plans[1]:
        found.append("blocks")
    sources = new.pieces.found_in(old.pieces)
    for subject, role, shows in (("walls", "wall", IS_OUTER_WALL), ("roof", "roof", IS_ROOF)):
        rows = np.flatnonzero((sources >= 0) & shows[new.pieces.classes])
        changed = np.mean(
            [after.styles[row].material(role) != before.styles[sources[row]].material(role) for row in rows] or 0
        )
        # A block that comes or goes takes over some of its neighbour's pieces.
        if (
            changed > 0.25 * builds
            and not restyles
            and not asked & {f"{subject}.{each}" for each in ("colour", "material", "lightness")}
        ):
            found.append(f"{subject} paint")
    if new.kit != old.kit and not restyles:
        found.append("style")
    strengths = [{name for style in each.styles for name, _ in style.conditions} for each in (before, after)]
    if strengths[1] - strengths[0] - {what.removeprefix("condition.") for what in asked}:
        found.append("conditions")
    ages = any(what.startswith("condition") for what in asked)
    for name, own, is_asked in (
        ("dressing", class_mask(*(n for n, e in ENTRIES.items() if not counts)), asked & {"dressing", "sign.text"}),
        ("furniture", tagged(Tag.FURNITURE), any(what.startswith(("furniture", "rooms")) for what in asked)),
    ):
        same = old.dressing[own[old.dressing.classes]].same_set_as(new.dressing[own[new.dressing.classes]])
        found += [name] * (not (same or is_asked or builds or restyles or ages))
    return found


def _prepared(case: dict[str, Any]) -> tuple[Measured, np.ndarray | None] | None:
    """The first building on which the case can be told."""
    for seed in range(case["seed"], case["seed"] + _SEEDS):
        before = Measured(mansard.generate(case["prompt"], seed=seed).building)
        try:
            chosen = before.clicked(case["select"]) if case.get("select") else None
        except Missing:
            continue
        before.selected = None if chosen is None else before.items[chosen]
        values = [_value(before, check) for check in case["must"]]
        adds = any(check["what"].startswith("count.") for check in case["must"])
        lacking = any(
            (value is None and not adds) or (not value and (check.get("goes") == "down" or check.get("by", 0) < 0))
            for check, value in zip(case["must"], values, strict=True)
        )
        if not lacking and not (values and all(holds(c, v, v) for c, v in zip(case["must"], values, strict=True))):
            return before, chosen
    return None


def outcome_of(case: dict[str, Any]) -> tuple[str, str, float]:
    """With what went wrong, and the seconds that the note took."""
    if not (prepared := _prepared(case)):
        return "set aside", "", 0
    (before, chosen), start = prepared, time.process_time()
    try:
        made = mansard.edit(before.building, case["note"], chosen)
    except mansard.MansardError as error:
        return "refused" if case["must"] else "carried out", str(error), time.process_time() - start
    seconds, after = time.process_time() - start, Measured(made.building, before.selected)
    faults = [
        f"{check}: {old} to {new}"
        for check in case["must"]
        if not holds(check, old := _value(before, check), new := _value(after, check))
    ]
    for check in case.get("keep", ()):
        old, new = _value(before, check), _value(after, check)
        if old is not None and not (old == new or (check["what"] in METRES and _is(check["what"], new, old))):
            faults.append(f"not kept: {check}: {old} to {new}")
    faults += (
        _side_effects(case, before, after) + ["changed"] * (not case["must"]) + ["unsound"] * (not made.report.sound)
    )
    outcome = OUTCOMES[0] if not faults else OUTCOMES[2] if made.not_done or made.remarks else OUTCOMES[3]
    return outcome, " | ".join(["; ".join(made.summary()), *faults]), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path(__file__).with_name("notes.jsonl"))
    parser.add_argument("--show", choices=("none", "faults", "all"), default="faults")
    options = parser.parse_args()
    tally, times = Counter[str](), []
    for line in filter(str.strip, options.file.read_text("utf-8").splitlines()):
        outcome, details, seconds = outcome_of(case := json.loads(line))
        tally[outcome] += 1
        times += [seconds] * bool(seconds)
        if options.show == "all" or (options.show == "faults" and outcome != OUTCOMES[0]):
            print(f"{outcome}: “{case['note']}” on {case['prompt']} [{case.get('select', '')}]: {details}")
    told = tally.total() - tally["set aside"]
    for outcome in OUTCOMES:
        print(f"{outcome}: {tally[outcome]}" + f" ({tally[outcome] / max(told, 1):.1%})" * (outcome != "set aside"))
    print(f"CPU seconds a note: median {np.median(times):.2f}, longest {max(times):.2f}")


if __name__ == "__main__":
    main()

"""Many generations over varied prompts, briefs, settings and slopes: none may crash, hang, or get a wrong verdict.

The verdicts are graded by `mesh_judge`. Some buildings are also spoiled on purpose, which grades both judges.
"""

import argparse
import faulthandler
import json
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from mesh_judge import Land, broken_rules
from random_briefs import random_brief
from terrain import Hill

import mansard
from mansard.addon.kits.looks import kit_for, looks_of
from mansard.engine.brief import vocabulary
from mansard.engine.brief.facts import facts_of
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, Tag, tagged

HANG_SECONDS = 300
WORDINGS = [entry["prompt"] for entry in json.loads(Path(__file__).with_name("free_wordings.json").read_bytes())]
WORDS = " ".join(WORDINGS).split()
# A value for each setting, which is drawn this often. The slow ones are the rarer.
SETTINGS = {
    "guidance": (0.3, lambda rng: rng.choice([1, 1, 1, 8, rng.uniform(0, 8)])),
    "temperature": (0.2, lambda rng: rng.choice([0, 2, rng.uniform(0, 2)])),
    "massing_temperature": (0.2, lambda rng: rng.choice([0, 2, rng.uniform(0, 1.5), rng.uniform(0, 1)])),
    "top_k": (0.2, lambda rng: rng.choice([1, 2, 100])),
    "top_p": (0.5, lambda rng: rng.choice([0.01, 1, rng.uniform(0.01, 1)])),
    "beams": (1, lambda rng: rng.choice([1, 2, 2, 4])),
    "method": (0.2, lambda rng: rng.choices(["top-p", "greedy", "beam"], [12, 7, 1])[0]),
    "lookahead": (0.05, lambda rng: rng.choice([0, 1, 8, 60])),
}


ON_A_SLOPE, SPOILED = 0.2, 0.2


def _brief(rng: Random) -> dict:
    brief = random_brief(rng)
    if rng.random() < 0.3:
        kinds = rng.sample(list(vocabulary.ROOMS), rng.randint(1, 3))
        brief["rooms"] = [{"kind": kind, "count": rng.randint(1, 3)} for kind in kinds]
    if rng.random() < 0.2:
        brief["condition"] = rng.sample(list(vocabulary.CONDITIONS), rng.randint(1, 3))
    return brief


def case(rng: Random) -> dict:
    """The arguments of `generate`. Most buildings are small, so that there can be more of them."""
    prompt = rng.choices(
        [
            rng.choice(WORDINGS),
            ", ".join(fact.words for fact in facts_of(_brief(rng))),
            " ".join(rng.sample(WORDS, rng.randint(1, 9))),
            "".join(map(chr, rng.sample(range(1, 0x3000), 9))),
        ],
        [45, 45, 9, 1],
    )[0]
    prompt += rng.choice(["", ", small", ", small, one storey", ", small, two storeys"])
    brief = ({"size": "small"} if rng.random() < 0.75 else {}) | _brief(rng)
    sampler = mansard.Sampler(**{name: draw(rng) for name, (share, draw) in SETTINGS.items() if rng.random() < share})
    return ({"brief": brief} if rng.random() < 0.4 else {"prompt": prompt}) | {
        "seed": rng.choice([0, 2**31 - 1, *rng.sample(range(2**31), 8)]),
        "sampler": sampler,
        "source": rng.choices(["model", "grammar", "boxes"], [90, 9, 1])[0],
    }


def spoiled(pieces: Pieces, rng: Random) -> dict[str, Pieces]:
    """With each of five faults, as far as the building has the pieces for it."""
    doors = tagged(Tag.DOOR)[pieces.classes]
    windows, stairs = (np.flatnonzero(tagged(tag)[pieces.classes]) for tag in (Tag.WINDOW, Tag.STAIR))
    slab = pieces[[rng.choice(np.flatnonzero(tagged(Tag.SLAB)[pieces.classes]))]]
    faults = {
        "a slab doubled": pieces + slab,
        "a slab in the air": pieces + slab.moved((0, 0, np.ptp(pieces.positions[:, 2]) + 6 * CELL)),
        "doors walled up": replace(pieces, classes=np.where(doors, CLASS_INDEX["wall"], pieces.classes)),
    }
    if len(windows):
        faults["a window's wall gone"] = pieces[np.arange(len(pieces)) != rng.choice(windows)]
    if len(stairs):
        faults["stairs gone"] = pieces[np.setdiff1d(np.arange(len(pieces)), stairs)]
    return faults


def _verdicts(building: mansard.Building, sound: bool, land: Land | None) -> str:
    broken = broken_rules(building, land)
    theirs = "too large to judge" if broken is None else f"not {' or '.join(sorted(broken))}" if broken else "sound"
    return f"{'sound' if sound else 'unsound'} | {theirs}"


def _outcomes(rng: Random, arguments: dict) -> tuple[list[str], float]:
    start, land = time.process_time(), None
    result = mansard.generate(**arguments)
    taken = time.process_time() - start
    if rng.random() < ON_A_SLOPE:
        hill = Hill(rng.uniform(0, 25), np.random.default_rng(rng.getrandbits(32)))
        result = mansard.fit_to_ground(result.building, hill.ground)

        def land(points: np.ndarray) -> np.ndarray:
            return hill.heights(points) - result.building.location[2]

    # The building is judged as another program would get it, and all of it must be drawn.
    with TemporaryDirectory() as folder:
        mansard.save(result.building, path := Path(folder, "a.json"))
        stored = mansard.read_building(path)
    assert all(np.isfinite(look.mesh().vertices).all() for look in looks_of(kit_for(stored), stored)[0])
    found = [f"{'On a slope' if land else 'Generated'} | {_verdicts(stored, result.report.sound, land)}"]
    if not land and rng.random() < SPOILED:
        fault, pieces = rng.choice(list(spoiled(stored.pieces, rng).items()))
        sound = mansard.check(pieces, stored.grid).sound
        found.append(f"With {fault} | {_verdicts(replace(stored, pieces=pieces), sound, None)}")
    return found, taken


def outcomes(number: int) -> tuple[list[str], float]:
    """Rows of the table, and the seconds that generating took."""
    arguments = case(rng := Random(number))
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    try:
        found, taken = _outcomes(rng, arguments)
    except mansard.MansardError as error:
        found, taken = [f"Refused | {error} |"], 0
    except Exception as error:
        traceback.print_exc()
        found, taken = [f"CRASHED | {error!r} |"], 0
    faulthandler.cancel_dump_traceback_later()
    for row in found:
        if not row.endswith("| sound | sound") and not (row.startswith("With") and "| unsound | not" in row):
            print(number, row, arguments, flush=True)
    return found, taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    # A spawned process would inherit the path that bpy has changed, and could not import it.
    with ProcessPoolExecutor(options.workers, get_context("fork")) as pool:
        numbers = range(options.first, options.first + options.count)
        found, times = zip(*pool.map(outcomes, numbers, chunksize=20), strict=True)
    print("\n| Building | `check` | The meshes | Cases |\n|---|---|---|---|")
    for row, count in sorted(Counter(row for rows in found for row in rows).items()):
        print(f"| {row} | {count} |")
    print(f"\nThe slowest generation took {max(times):.1f} s, and all {sum(times):.0f} s")


if __name__ == "__main__":
    main()

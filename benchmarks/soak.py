"""Many generations over varied prompts and settings: none may crash, hang, or be called sound when it is not."""

import argparse
import faulthandler
import json
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from briefs import random_brief

import mansard
from mansard.engine.brief.facts import facts_of
from mansard.engine.soundness import check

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


def case(number: int) -> tuple[str, int, dict]:
    rng = Random(number)
    prompt = rng.choices(
        [
            rng.choice(WORDINGS),
            ", ".join(fact.words for fact in facts_of(random_brief(rng))),
            " ".join(rng.sample(WORDS, rng.randint(1, 9))),
            "".join(map(chr, rng.sample(range(1, 0x3000), 9))),
        ],
        [45, 45, 9, 1],
    )[0]
    prompt += rng.choice(["", ", small", ", small, one storey", ", small, two storeys"])
    sampler = mansard.Sampler(**{name: draw(rng) for name, (share, draw) in SETTINGS.items() if rng.random() < share})
    source = rng.choices(["model", "grammar", "boxes"], [90, 9, 1])[0]
    return prompt, rng.choice([0, 2**31 - 1, *rng.sample(range(2**31), 8)]), {"sampler": sampler, "source": source}


def outcome(number: int) -> tuple[str, float]:
    prompt, seed, options = case(number)
    faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
    start = time.process_time()
    try:
        result = mansard.generate(prompt, seed, **options)
        taken = time.process_time() - start
        # Judged again from the file, with its pieces in another order.
        with TemporaryDirectory() as folder:
            mansard.save(result.building, path := Path(folder, "a.json"))
            stored = mansard.read_building(path)
            sound = check(stored.pieces[::-1], stored.grid).sound
        verdict = "WRONG VERDICT" if sound != result.report.sound else "sound" if sound else "unsound, and marked so"
    except mansard.MansardError as error:
        verdict, taken = "prompt refused" if str(error).startswith("The prompt") else f"FAILED: {error}", 0
    except Exception as error:
        verdict, taken = f"CRASHED: {error!r}", 0
    faulthandler.cancel_dump_traceback_later()
    if verdict not in ("sound", "prompt refused"):
        print(number, verdict, repr(prompt), seed, options, flush=True)
    return verdict, taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        numbers = range(options.first, options.first + options.count)
        verdicts, times = zip(*pool.map(outcome, numbers, chunksize=20), strict=True)
    print(dict(Counter(verdicts)), f"The slowest took {max(times):.1f} s, and all {sum(times):.0f} s")


if __name__ == "__main__":
    main()

"""Decoding and training speed on a GPU. With none, it runs the same code on small presets."""

import argparse
import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from decoding import ON_GPU, clock, paper_layout

from mansard.engine.networks.model import NETWORKS
from mansard.engine.networks.pieces import DraftNetwork
from mansard.engine.paper.network import PRESETS, PaperNetwork, paper_architecture
from mansard.engine.pipeline.loading import compact_model
from mansard.training.batches import IGNORED, Task
from mansard.training.dataset import read_records, write_shards
from mansard.training.loop import Schedule, Trainer, initial_weights
from mansard.training.paper import RECIPES, paper_task, read_examples
from mansard.training.recipe import SCHEDULES
from mansard.training.tasks import BATCHES, draft_task, massing_task, piece_task

BUILDINGS, WARM, STEPS, BATCH = (400, 20, 40, 16) if ON_GPU else (40, 1, 5, 1)
FEATURES = defaultdict(lambda: np.ones((12, 512), np.float32))
# Release 0.1's loop, with 8 rows of the same buildings. It prints the mean seconds of a step.
FIRST_RELEASE = """
import sys, time
from collections import defaultdict
from pathlib import Path
import numpy as np, torch
from mansard.engine.paper import network, tokens
from mansard.training import loop, paper
path, preset, steps = Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])
examples = [paper.Example(tokens.decode(each.ravel().tolist()), each, "") for each in np.load(path).values()]
task, starts = paper.paper_task(examples, defaultdict(lambda: np.ones((12, 512))), "dfs", 8), []
def loss(*arguments):
    starts.append(torch.cuda.synchronize() or time.perf_counter() if torch.cuda.is_available() else time.process_time())
    if len(starts) > steps + 1:
        sys.exit(print((starts[-1] - starts[1]) / steps))
    return task(*arguments)
schedule = loop.Schedule(network.paper_architecture(*network.PRESETS[preset], 512), 100_000, 1e-3)
loop.fit(network.PaperNetwork, schedule, lambda: loss, path.with_suffix(".pt"))
"""


def _trained(kind: Any, schedule: Schedule, task: Task, count: Callable[[Any], int]) -> float:
    """Tokens a second over whole steps, once the layer is compiled. Padding is not counted."""
    counts = []
    counting = task._replace(loss=lambda network, batch: counts.append(count(batch)) or task.loss(network, batch))
    steps = Trainer(kind, schedule, counting, {"weights": initial_weights(kind, schedule.architecture)}).steps(0)
    list(islice(steps, WARM))[-1].item()
    start = clock()
    loss = list(islice(steps, STEPS))[-1].item()
    rate = sum(counts[WARM:]) / (clock() - start)
    steps.close()
    assert np.isfinite(loss)
    return rate


def _row(name: str, kind: Any, schedule: Schedule, task: Task, count: Callable[[Any], int]) -> str:
    torch.compiler.reset()
    schedule, start = replace(schedule, steps=100_000), time.process_time()
    batches = [task.draw(np.random.default_rng(seed), False, 0) for seed in range(STEPS)]
    drawn = sum(map(count, batches)) / (time.process_time() - start)
    rate = _trained(kind, schedule, task, count)
    ready = task._replace(draw=lambda rng, *_: batches[rng.integers(STEPS)])
    fed = f"{_trained(kind, schedule, ready, count):,.0f}" if ON_GPU else ""
    size = sum(map(np.prod, kind.weight_shapes(schedule.architecture).values())) / 1e6
    return f"| {name} | {size:.1f}M | {np.mean([*map(count, batches)]):,.0f} | {rate:,.0f} | {fed} | {drawn:,.0f} |"


def _first_release(source: Path, preset: str, examples: list[Any], folder: Path) -> str:
    np.savez(path := folder / "tokens.npz", *(example.tokens for example in examples))
    command = [sys.executable, "-c", FIRST_RELEASE, path, preset, str(STEPS // 2)]
    printed = subprocess.check_output(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(source.resolve())})
    return f"{8 * np.mean([example.tokens.size + 1 for example in examples]) / float(printed):,.0f}"


def training(folder: Path, old: Path | None) -> None:
    write_shards(folder / "data", [], None, buildings=BUILDINGS, massings=0, seed=0)
    records, examples = list(read_records(folder / "data", "buildings")), list(read_examples(folder / "data"))
    print("\n| Training | Parameters | Tokens a step | Tokens/s | With batches drawn beforehand, on a GPU ", end="")
    print("| One core draws, tokens/s | Release 0.1, tokens/s |\n" + "|---" * 7 + "|")
    for preset in ("medium", "S", "B") if ON_GPU else ("mini", "small"):
        # Repeated, so that each length has a whole batch, as in a real data set.
        task = paper_task(examples * 100, FEATURES, "dfs", RECIPES[preset].rows)
        schedule = Schedule(paper_architecture(*PRESETS[preset], 512), 1, RECIPES[preset].learning_rate)
        row = _row(f"`{preset}`", PaperNetwork, schedule, task, lambda batch: sum(len(s) for s, _ in batch.sequences))
        torch.cuda.empty_cache()
        print(row, _first_release(old, preset, examples, folder) if old and preset != "medium" else "", "|", flush=True)

    def targets(*groups: Any) -> int:
        return sum(int((group[-1] != IGNORED).sum()) for group in groups)

    size = {name: BATCH * each for name, each in BATCHES.items()}
    for name, task, count in (
        ("massing", massing_task(records, size["massing"], False), lambda groups: targets(*groups)),
        ("pieces", piece_task(records, size["pieces"], held_out=False), targets),
        ("draft", draft_task(records[:10], compact_model(), size["draft"], False), lambda batch: len(batch[0])),
    ):
        kind = NETWORKS.get(name, DraftNetwork)
        print(_row(f"{name}, `--batch {BATCH}`", kind, SCHEDULES[name], task, count), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", type=Path, metavar="FOLDER", help="holds release 0.1 as `mansard`, to time it too")
    old = parser.parse_args().old
    print(f"{torch.cuda.get_device_name() if ON_GPU else 'No GPU: seconds of CPU time'}, torch {torch.__version__}")
    paper_layout("B" if ON_GPU else "small")
    with TemporaryDirectory() as folder:
        training(Path(folder), old)


if __name__ == "__main__":
    main()

"""Making a data set, and how busy a training step keeps the matrix units."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from timing import command, seconds, table
from torch.utils.flop_counter import FlopCounterMode, sdpa_backward_flop_count, sdpa_flop_count

from mansard.engine.networks.model import NETWORKS
from mansard.engine.paper.network import PRESETS, PaperNetwork, paper_architecture
from mansard.training.dataset import read_records
from mansard.training.loop import Schedule, fit, has_fast_bfloat16
from mansard.training.paper import paper_task, read_examples
from mansard.training.recipe import SCHEDULES
from mansard.training.tasks import Task, massing_task, piece_task

COUNTS = [int(count) for count in os.environ.get("MANSARD_DATA_SETS", "300 3000").split()]
STEPS, WARM = 14, 4

# torch counts attention only on a GPU.
_ATTENTION = {
    torch.ops.aten._scaled_dot_product_flash_attention_for_cpu: lambda *shapes, **_: sdpa_flop_count(*shapes[:3]),
    torch.ops.aten._scaled_dot_product_flash_attention_for_cpu_backward: lambda *shapes, **_: sdpa_backward_flop_count(
        *shapes[:4]
    ),
}


def _row(
    name: str, kind: Any, schedule: Schedule, task: Task, folder: Path, peaks: dict[str, float]
) -> tuple[str, ...]:
    def train(watched: Callable[..., Any], file: str) -> None:
        # A long schedule, left after a few steps, has no checkpoint among them.
        calls = iter(range(STEPS + 1))

        def loss(*arguments: Any) -> torch.Tensor:
            next(calls)
            return watched(*arguments)

        try:
            fit(kind, replace(schedule, steps=100_000), lambda: loss, folder / file)
        except StopIteration:
            return

    starts, assembling, counts, counter = [], [], [], FlopCounterMode(display=False, custom_mapping=_ATTENTION)

    def timed(network: Any, *arguments: Any) -> torch.Tensor:
        inside = []

        def logits(*inputs: Any, **options: Any) -> torch.Tensor:
            start, found = time.perf_counter(), kind.logits(network, *inputs, **options)
            inside.append(time.perf_counter() - start)
            return found

        network.logits = logits
        starts.append(time.perf_counter())
        loss = task(network, *arguments)
        assembling.append(time.perf_counter() - starts[-1] - sum(inside))
        return loss

    def counted(*arguments: Any) -> torch.Tensor:
        counts.append(counter.get_total_flops())
        return task(*arguments)

    train(timed, "timed.pt")
    with counter:
        train(counted, "counted.pt")
    taken, flops = starts[-1] - starts[WARM], counts[-1] - counts[WARM]
    shares = (*(f"{flops / taken / peak:.0%}" for peak in peaks.values()), f"{sum(assembling[WARM:-1]) / taken:.0%}")
    return name, f"{1000 * taken / (STEPS - WARM):.0f}", f"{flops / taken / 1e9:.0f}", *shares


def _matrix_rate(kind: torch.dtype) -> float:
    matrix = torch.randn(3072, 3072).to(kind)
    return 2 * len(matrix) ** 3 / seconds(lambda: matrix @ matrix, 4)


def run(folder: Path) -> None:
    def built(count: int) -> tuple[str, ...]:
        taken, peak = command("dataset", "-o", folder / str(count), "--buildings", count, "--massings", count)
        size = sum(path.stat().st_size for path in (folder / str(count)).iterdir()) / 2**20
        return f"{count:,}", f"{taken:.0f}", f"{1000 * taken / count:.0f}", f"{peak:.0f}", f"{size:.1f}"

    table(
        ("Buildings, and as many massings", "Seconds", "Ms a building", "A process's peak, MB", "On disk, MB"),
        map(built, COUNTS),
    )

    kinds = ["float32"] + ["bfloat16"] * has_fast_bfloat16(torch.device("cpu"))
    peaks, data = {kind: _matrix_rate(getattr(torch, kind)) for kind in kinds}, folder / str(COUNTS[0])
    records, examples = list(read_records(data, "buildings"))[:200], list(read_examples(data))
    features = {example.caption: torch.randn(12, 512).numpy() for example in examples}
    examples = [example for example in examples if len(example.pieces) < 300]
    tasks = {
        "massing": massing_task(records),
        "pieces": piece_task(records),
    }
    rows = [(name, NETWORKS[name], SCHEDULES[name], task) for name, task in tasks.items()]
    paper = Schedule(paper_architecture(*PRESETS["small"], 512), 1, 1e-3)
    rows.append(("paper, small", PaperNetwork, paper, paper_task(examples, features, "dfs", 2)))
    rates = (f"Of {kind}'s {peak / 1e9:.0f}" for kind, peak in peaks.items())
    heads = ("Network", "Ms a step", "GFLOPs", *rates, "Making the batch and its loss")
    table(heads, (_row(*row, folder, peaks) for row in rows))

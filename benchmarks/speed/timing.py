"""Clocks, memory gauges and tables, for the other sections."""

import itertools
import subprocess
import sys
import time
from collections.abc import Callable, Iterable

import psutil

import mansard
from mansard.engine.massing import Block

GRID = mansard.Grid.even(3.6, 3.4)


def seconds(work: Callable[[], object], repeats: int = 1, before: Callable[[], object] = lambda: None) -> float:
    """The best of the repeats."""
    times = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest process, sampled every 10 ms, of Python with these arguments."""
    start, peak = time.perf_counter(), 0
    child = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    for sample in itertools.count():
        if child.poll() is not None:
            break
        try:
            # Looking for its children is slow enough to disturb it.
            family = [child, *child.children()] if sample % 200 == 199 else [child]
            peak = max(peak, *(each.memory_info().rss for each in family))
        except psutil.NoSuchProcess:
            continue
        time.sleep(0.01)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return time.perf_counter() - start, peak / 2**20


def command(*arguments: object) -> tuple[float, float]:
    return process("-m", "mansard", *arguments)


def megabytes() -> float:
    return psutil.Process().memory_info().rss / 2**20


def table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    heads = list(heads)
    print("\n| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def block(half_width: int, half_depth: int, storeys: int) -> tuple[Block, ...]:
    return (Block("body", "", storeys, -half_width, half_width, -half_depth, half_depth, "low_hipped"),)


def office(*size: int) -> mansard.Building:
    return mansard.generate("office block, few windows", 900, blocks=block(*size), grid=GRID).building

"""Clocks, processes and tables, for the sections."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

CPU_KEY = "MANSARD_CPU_CLOCK"


def now(own: bool = False) -> float:
    """Processor time includes that of the child processes that have ended, unless it is this one's `own`."""
    if not os.environ.get(CPU_KEY):
        return time.perf_counter()
    return time.process_time() + (0 if own else sum(os.times()[2:4]))


def seconds(work: Callable[[], object]) -> float:
    start = now()
    work()
    return now() - start


class Release:
    """A checkout, whose processes start as an installed package's do: from compiled modules."""

    def __init__(self, checkout: Path, folder: Path) -> None:
        folder.mkdir()
        (folder / "mansard").symlink_to(checkout.resolve())
        self._folder = folder
        self._environment = os.environ | {
            "PYTHONPATH": str(folder),
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(folder.with_name("compiled")),
        }
        self.probe("warm_up", folder)

    def python(self, *arguments: object) -> None:
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(command, env=self._environment, cwd=self._folder, capture_output=True, text=True)
        if done.returncode and (done.returncode != 1 or "Traceback" in done.stderr):  # 1 is an unsound building
            raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")

    def command(self, *arguments: object) -> float:
        """Seconds, for the whole process."""
        return seconds(lambda: self.python("-m", "mansard", *arguments))

    def probe(self, name: str, *arguments: object) -> Any:
        """What a function of `probes.py` returns, in a new process."""
        self.python(Path(__file__).with_name("probes.py"), answer := self._folder / "answer.json", name, *arguments)
        return json.loads(answer.read_text())


def table(title: str, heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    heads = list(heads)
    print(f"\n### {title}\n\n| " + " | ".join(heads) + " |\n" + "|---" * len(heads) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)

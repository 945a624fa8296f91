"""Sharing independent tasks among processes, with no threads, so that it works inside Blender too.

They meet in a private folder. Whoever creates a task's claim does it, and leaves the result beside that.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, TypeVar

from .steps import Value

Task = TypeVar("Task")

_TASKS_FOR_A_PROCESS = 3  # fewer would be done before it had started
_LEAD = 256  # results that may wait to be read
_POLL, _PATIENCE = 0.005, 60  # seconds
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# Blender imports the package under a longer name, which pickled classes carry.
_START = """
import importlib, sys, types
package, root, folder = sys.argv[1:]
for count in range(package.count(".") + 1):
    module = sys.modules.setdefault(name := package.rsplit(".", count)[0], types.ModuleType(name))
    module.__path__ = [] if count else [root]
importlib.import_module(package + ".engine.workers").serve(folder)
"""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _claims(folder: Path, number: int) -> bool:
    try:
        (folder / f"{number}.claim").touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def serve(folder_name: str) -> None:
    """A worker's life. It ends at any error, which the caller then meets for itself."""
    work, tasks = pickle.loads((folder := Path(folder_name)).joinpath("job").read_bytes())
    for number, task in enumerate(tasks):
        deadline = time.monotonic() + _PATIENCE
        while (folder / str(number - _LEAD)).exists():
            if time.monotonic() > deadline:  # nobody is reading
                return
            time.sleep(_POLL)
        if _claims(folder, number):
            (scratch := folder / f"{number}.part").write_bytes(pickle.dumps(work(task), pickle.HIGHEST_PROTOCOL))
            scratch.replace(folder / str(number))


def _started(folder: Path, count: int, stack: ExitStack) -> list[subprocess.Popen[bytes]]:
    """As many as can be."""
    package, root = __name__.rsplit(".", 2)[0], Path(__file__).parents[1]
    command, workers = [sys.executable, "-P", "-c", _START, package, str(root), str(folder)], []
    environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    quiet: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with suppress(OSError):
        for _ in range(count):
            workers.append(worker := stack.enter_context(subprocess.Popen(command, env=environment, **quiet)))
            stack.callback(worker.kill)
    return workers


class _Share(Generic[Task, Value]):
    """This process's part. Rather than wait for a result, it takes the next free task."""

    def __init__(self, work: Callable[[Task], Value], tasks: Sequence[Task], folder: Path, workers: list[Any]) -> None:
        self._work, self._tasks, self._folder, self._workers = work, tasks, folder, workers
        self._next, self._own = 0, dict[int, Value | Exception]()

    def _work_on(self, limit: int) -> None:
        for number in range(self._next, min(limit, len(self._tasks))):
            self._next = number + 1
            if _claims(self._folder, number):
                try:
                    self._own[number] = self._work(self._tasks[number])
                except Exception as error:
                    self._own[number] = error
                return
        time.sleep(_POLL)

    def result(self, number: int) -> Value:
        path = self._folder / str(number)
        while number not in self._own:
            # Asked first, since one may deliver and end between the two questions.
            codes = [each.poll() for each in self._workers]
            if path.exists():
                value: Value = pickle.loads(path.read_bytes())
                path.unlink()
                return value
            if any(codes) or None not in codes:  # there is no telling which task a failed one held
                _claims(self._folder, number)
                return self._work(self._tasks[number])
            self._work_on(number + _LEAD)
        if isinstance(own := self._own.pop(number), Exception):
            raise own
        return own


def shared_out(work: Callable[[Task], Value], tasks: Sequence[Task], processes: int) -> Generator[Value, None, None]:
    """As `map`, with this process as one of them. `work` must change nothing, and be one that `pickle` can name.

    An error is raised in its turn. What a worker leaves undone is done here.
    """
    if (others := min(processes, len(tasks) // _TASKS_FOR_A_PROCESS) - 1) < 1:
        yield from map(work, tasks)
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="mansard-", ignore_cleanup_errors=True)))
        (folder / "job").write_bytes(pickle.dumps((work, tasks)))
        yield from map(_Share(work, tasks, folder, _started(folder, others, stack)).result, range(len(tasks)))

"""Running a Mansard command in another process of this same Blender, or of this Python if Blender is its module."""

import re
import subprocess
import sys
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy

from ...engine.errors import MansardError

_POLL_SECONDS = 0.01
_BAD_INPUT = 2  # an exit code


class CannotStart(MansardError):
    """As in the Microsoft Store's Blender. The caller can still do the work itself."""


@contextmanager
def running(arguments: Sequence[str], log: Any = None) -> Iterator[subprocess.Popen[bytes]]:
    """It is stopped on leaving. `log` is a file for its messages, which otherwise go where ours do."""
    program = [bpy.app.binary_path, "-b"] if bpy.app.binary_path else [sys.executable]
    script = Path(__file__).parents[2] / "__main__.py"
    command = [*program, "-P", str(script), "--", *arguments]
    try:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log)
    except OSError as error:
        raise CannotStart(f"Cannot start {program[0]}: {error.strerror or error}") from error
    with process:
        try:
            yield process
        finally:
            process.kill()


def waiting_for(arguments: Sequence[str]) -> Generator[bytes, None, list[str]]:
    """Yields its messages so far. Returns its problems: none if it succeeded, and else the worst last."""
    with TemporaryDirectory() as folder, (path := Path(folder, "log")).open("wb") as log:
        with running(arguments, log) as process:
            while process.poll() is None:
                time.sleep(_POLL_SECONDS)
                yield path.read_bytes()
        messages = path.read_text("utf-8", "replace")
    problems = re.findall("^mansard: (.*)", messages, re.MULTILINE)
    if process.returncode == 0 or (process.returncode == _BAD_INPUT and problems):
        return problems if process.returncode else []
    print(messages, file=sys.stderr)
    last_words = messages.strip().rpartition("\n")[2] or "it gave no reason"
    return [*problems, f"The second Blender stopped with code {process.returncode}: {last_words}"]

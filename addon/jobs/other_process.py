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

_POLL_SECONDS = 0.01


@contextmanager
def running(arguments: Sequence[str], log: Any = None) -> Iterator[subprocess.Popen[bytes]]:
    """It is stopped on leaving. `log` is a file for its messages, which otherwise go where ours do."""
    program = [bpy.app.binary_path, "-b"] if bpy.app.binary_path else [sys.executable]
    script = Path(__file__).parents[2] / "__main__.py"
    command = [*program, "-P", str(script), "--", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


def waiting_for(arguments: Sequence[str]) -> Generator[bytes, None, tuple[int, list[str]]]:
    """Yields its messages so far. Returns its exit code, and the problems that it reported."""
    with TemporaryDirectory() as folder, (path := Path(folder, "log")).open("wb") as log:
        with running(arguments, log) as process:
            while process.poll() is None:
                time.sleep(_POLL_SECONDS)
                yield path.read_bytes()
        return process.returncode, re.findall("^mansard: (.*)", path.read_text("utf-8", "replace"), re.MULTILINE)

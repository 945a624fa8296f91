"""Running a Mansard command in another process of this same Blender, or of this Python if Blender is its module."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy


@contextmanager
def running(arguments: Sequence[str], log: Any = None) -> Iterator[subprocess.Popen[bytes]]:
    """It is stopped on leaving. `log` is a file for its messages, which otherwise go where ours do."""
    program = [bpy.app.binary_path, "-b"] if bpy.app.binary_path else [sys.executable]
    script = Path(__file__).parents[1] / "__main__.py"
    command = [*program, "-P", str(script), "--", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()

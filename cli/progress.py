"""A line of progress that rewrites itself. It is shown only on a terminal."""

import re
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.steps import Value, finish, relay


@contextmanager
def _line() -> Iterator[Callable[[str], None]]:
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if text != shown and sys.stderr.isatty():
            print(f"\r{' ' * len(shown)}\r{text}", end="", file=sys.stderr, flush=True)
            shown = text

    try:
        yield show
    finally:
        show("")


def finish_showing(steps: Generator[float, None, Value]) -> Value:
    """Of work that yields the share done."""
    with _line() as show:
        return finish(relay(steps, lambda share: show(f"{int(100 * share):3}%")))


@contextmanager
def showing_renders() -> Iterator[None]:
    """How far each picture that Cycles makes meanwhile has come."""
    import bpy

    def report(status: str, *_: object) -> None:
        if "Finished" in status or "Saving" in status:
            show("")
        elif sample := re.search(r"Sample (\d+)/(\d+)", status):
            show("denoising" if sample[1] == sample[2] else f"rendering: {100 * int(sample[1]) // int(sample[2])}%")
        else:
            show("preparing to render")

    # In the interface, Blender shows that itself, and would call this from another thread.
    handlers: Any = bpy.app.handlers.render_stats if bpy.app.background else []
    with _line() as show:
        handlers.append(report)
        try:
            yield
        finally:
            handlers.remove(report)

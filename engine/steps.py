"""Long work is a generator: an interface steps it, shows what it yields, and may close it early."""

from collections.abc import Generator
from typing import Any, TypeVar

Value = TypeVar("Value")


def finish(steps: Generator[Any, None, Value]) -> Value:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value

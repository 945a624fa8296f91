"""Long work is a generator: an interface steps it, shows what it yields, and may close it early."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

Value = TypeVar("Value")
Shown = TypeVar("Shown")


def finish(steps: Generator[Any, None, Value]) -> Value:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def pause() -> Generator[None, None, None]:
    yield


class Commitment:
    """While any is `open`, work has begun that cannot be taken back, and an interface lets it run."""

    open = 0


def to_the_end(steps: Generator[Shown, None, None]) -> Generator[Shown, None, None]:
    """Closed early, it does the rest at once."""
    Commitment.open += 1
    try:
        for shown in steps:  # noqa: UP028 (that would close them)
            yield shown
    finally:
        Commitment.open -= 1
        finish(steps)


def showing(shown: Shown, steps: Generator[Any, None, Value]) -> Generator[Shown, None, Value]:
    """The same work, yielding one thing at every step."""
    return relay(steps, lambda _: shown)


def relay(steps: Generator[Any, None, Value], show: Callable[[Any], Shown | None]) -> Generator[Shown, None, Value]:
    """The same work, yielding what `show` makes of each step unless that is None."""
    try:
        while True:
            if (shown := show(next(steps))) is not None:
                yield shown
    except StopIteration as end:
        return end.value
    finally:
        steps.close()

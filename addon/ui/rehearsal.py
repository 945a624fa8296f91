"""While the artist first reads the panel, one house is made and thrown away, so that all it needs is loaded."""

import time
from collections.abc import Generator, Iterator
from functools import cache

import bpy

from ...engine.errors import MansardError
from ...engine.pipeline.generation import generation_steps
from ...engine.steps import showing
from ...primitives_library import Kit, textures
from ..kits.keys import Origin
from ..kits.looks import kit_for, looks_of
from .buttons import SteppedOperator

_DELAY, _PAUSE, _TICK = 0.5, 0.02, 0.01  # seconds


def _steps() -> Generator[bool | None, None, None]:
    """It touches no Blender data."""
    result = yield from showing(True, generation_steps("brick house"))
    result.summary()
    yield None
    for look in looks_of(kit_for(result.building), result.building)[0]:
        if isinstance(look, Origin) and isinstance(look.kit, Kit):
            for material in map(look.kit.material, look.mesh().materials):
                if material.pattern:
                    textures.normal_map(material)
                    yield None


@cache
def _rehearsal() -> Iterator[object]:
    return _steps()


def tick() -> float | None:
    """Returns the seconds until the next, or None at the end. A real job ends it."""
    deadline = time.perf_counter() + _TICK
    try:
        while time.perf_counter() < deadline and SteppedOperator.progress is None:
            next(_rehearsal())
    except (StopIteration, MansardError):  # the first Generate says what is wrong
        return None
    return _PAUSE if SteppedOperator.progress is None else None


@cache
def begin() -> None:
    """Once in a session."""
    bpy.app.timers.register(tick, first_interval=_DELAY, persistent=True)


def stop() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)

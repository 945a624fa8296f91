"""Drives a real Blender that has a window and the add-on. A session is a generator, which yields to let Blender draw.

Blender leaves a script's folder out of `sys.path`, so a script adds this one before it imports from here.
"""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import bpy

PACKAGE = "bl_ext.user_default.mansard"
Ticks = Iterator[None]


def module(name: str) -> Any:
    return import_module(f"{PACKAGE}.{name}")


def window() -> Any:
    return bpy.context.window_manager.windows[0]


def in_area(kind: str = "VIEW_3D", region: str = "WINDOW") -> Any:
    shown, area = next((w, a) for w in bpy.context.window_manager.windows for a in w.screen.areas if a.type == kind)
    return bpy.context.temp_override(window=shown, area=area, region=next(r for r in area.regions if r.type == region))


def until(condition: Callable[[], Any], seconds: float = 120) -> Ticks:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        yield
    yield


def is_idle() -> bool:
    return module("addon.ui.buttons").SteppedOperator.progress is None


def run(session: Ticks, interval: float = 0.05) -> None:
    """Steps it from a timer. Blender then exits: with 1 if the session raised an error, or else after "PASSED"."""

    def tick() -> float:
        try:
            next(session)
            return interval
        except StopIteration:
            print("PASSED")
            status = 0
        except Exception:
            traceback.print_exc()
            status = 1
        sys.stdout.flush()
        os._exit(status)

    bpy.context.preferences.view.show_splash = False
    bpy.app.timers.register(tick, first_interval=1, persistent=True)

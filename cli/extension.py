"""Enabling and disabling the add-on: its interface, and `blender -c mansard`."""

import atexit
from typing import Any

import bpy

from ..addon.ui import registration
from . import main

_commands: list[Any] = []


def _run_command(arguments: list[str]) -> int:
    try:
        return main(arguments)
    except SystemExit as done:  # after --help
        return int(done.code or 0)


def register() -> None:
    registration.register()
    _commands.append(bpy.utils.register_cli_command("mansard", _run_command))
    if not bpy.app.binary_path:
        # As a Python module, Blender 4.2 crashes on exit if classes are left registered.
        atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    bpy.utils.unregister_cli_command(_commands.pop())
    registration.unregister()

"""The one parser behind `mansard`, `blender -c mansard` and `blender -b -P`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from ..engine.errors import MansardError
from ..engine.output_guard import guarded, require_writable

# Only the module of the command that is run gets imported, which keeps start-up short.
_MODULES = {
    "brief_command": ("brief",),
    "building_commands": ("generate", "check", "export"),
    "kit_command": ("kit",),
    "inpaint_command": ("inpaint",),
    "edit_command": ("edit",),
    "street_command": ("street",),
    "render_command": ("render",),
    "retopo_command": ("retopo", "train-weaver"),
    "reader_command": ("train-reader",),
    "training_commands": ("dataset", "train", "convert"),
    "research_commands": ("caption", "eval", "experiments"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MansardError(f"{message}. See `{self.prog} --help`")


def _run(options: argparse.Namespace) -> int:
    """Every path but the output is an input, except a building file that is edited in place."""
    paths = {name: value for name, value in vars(options).items() if isinstance(value, Path)}
    if (output := paths.pop("output", None)) and output.suffix.lower() == ".json":
        paths.pop("file", None)
    with guarded(paths.values()):
        if output:
            require_writable(output)
        status = options.run(options)
    sys.stdout.flush()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0, or 1 if a building is unsound, or 2 on bad input."""
    parser = _Parser(prog="mansard", description="From a prompt to a modular building.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for module in [name for name, own in _MODULES.items() if arguments and arguments[0] in own] or _MODULES:
        import_module(f".{module}", __name__).add_to(commands)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A Windows pipe cannot spell every path.
            stream.reconfigure(errors="backslashreplace")
    try:
        options = parser.parse_args(arguments)
        options.arguments = arguments
        return _run(options)
    except MansardError as error:
        print(f"mansard: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # Whoever was reading has had enough. Python flushes the streams once more as it exits.
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return 141
    except KeyboardInterrupt:
        return 130

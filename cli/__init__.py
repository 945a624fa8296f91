"""The one parser behind `mansard`, `blender -c mansard` and `blender -b -P`."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from ..engine.errors import MansardError
from . import building_commands, inpaint_command, render_command, research_commands, retopo_command, training_commands


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MansardError(f"{message}. See `{self.prog} --help`")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0, or 1 if a building is unsound, or 2 on bad input."""
    parser = _Parser(prog="mansard", description="From a prompt to a modular building.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    building_commands.add_to(commands)
    inpaint_command.add_to(commands)
    render_command.add_to(commands)
    retopo_command.add_to(commands)
    training_commands.add_to(commands)
    research_commands.add_to(commands)
    try:
        options = parser.parse_args(arguments)
        options.arguments = list(sys.argv[1:] if arguments is None else arguments)
        return options.run(options)
    except MansardError as error:
        print(f"mansard: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130

"""`edit`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from ..engine.building.file import read_building
from ..engine.errors import MansardError
from ..engine.notes import edit
from ..primitives_library.export_options import ExportOptions
from .inpaint_command import add_choice, chosen_by, locked_by
from .options import add_model, add_output, deliver, engine_options, export_options
from .output import require_writer


def _edit(options: Namespace) -> int:
    require_writer(options.output, ExportOptions(**export_options(options)))
    building = read_building(options.file)
    chosen, locked = chosen_by(building, options), locked_by(building, options)
    if chosen is not None and not chosen.any():
        raise MansardError("No piece is chosen, so the note has nothing to apply to")
    made = edit(building, options.note, chosen, options.seed, locked=locked, **engine_options(options))
    return deliver(made, options.output, options) or int(bool(made.not_done))


def add_to(commands: Any) -> None:
    parser = commands.add_parser("edit", help="change a building by a note in words")
    parser.set_defaults(run=_edit)
    parser.add_argument("file", type=Path)
    parser.add_argument("note", help='such as "make the roof blue"')
    add_output(parser)
    add_choice(parser, "apply the note to")
    add_model(parser)

"""`inpaint`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.building.file import Building, read_building
from ..engine.catalogue import CLASS_NAMES
from ..engine.editing.growth import add_storey, grow_wing
from ..engine.editing.inpainting import inpaint
from ..engine.editing.selection import SIDES, in_box, select
from ..engine.errors import MansardError
from ..primitives_library.export_options import ExportOptions
from .arguments import count
from .options import add_model, add_output, deliver, engine_options, export_options
from .output import require_writer

_BOX: dict[str, Any] = {"type": float, "nargs": 6, "metavar": ("X0", "Y0", "Z0", "X1", "Y1", "Z1")}


def chosen_by(building: Building, options: Namespace) -> np.ndarray | None:
    parts = {name: value for name in ("storey", "facade", "roof", "kind", "block") if (value := getattr(options, name))}
    if not parts and not options.box:
        return None
    chosen = select(building, **parts) if parts else np.ones(len(building.pieces), bool)
    if options.box:
        chosen &= in_box(building.pieces, options.box)
    return chosen


def locked_by(building: Building, options: Namespace) -> np.ndarray:
    return np.any([np.zeros(len(building.pieces), bool), *(in_box(building.pieces, box) for box in options.lock)], 0)


def _inpaint(options: Namespace) -> int:
    require_writer(options.output, ExportOptions(**export_options(options)))
    building = read_building(options.file)
    chosen, locked = chosen_by(building, options), locked_by(building, options)
    settings = {"prompt": options.prompt, "seed": options.seed, **engine_options(options)}
    if (options.add_storey or options.wing) and chosen is not None:
        raise MansardError("Choose pieces to regenerate, or add a storey or a wing, but not both at once")
    if options.add_storey:
        edit = add_storey(building, locked=locked, **settings)
    elif options.wing:
        edit = grow_wing(building, options.wing, locked=locked, **settings)
    else:
        chosen = None if chosen is None else chosen & ~locked
        edit = inpaint(building, chosen, move_aside=options.move_aside, locked=locked, **settings)
    return deliver(edit, options.output, options)


def add_choice(parser: Any, verb: str) -> None:
    parser.add_argument("--box", **_BOX, help=f"{verb} the pieces whose centres lie here, in the file's units")
    parser.add_argument("--block", metavar="NAME", help=f'{verb} this block, such as "main" or "left wing"')
    parser.add_argument("--storey", type=count, help=f"{verb} this storey, counting from 1")
    parser.add_argument("--facade", choices=SIDES, help=f"{verb} the outer walls that face this way")
    parser.add_argument("--roof", action="store_true", help=f"{verb} the roof, with its gables and parapets")
    parser.add_argument("--class", dest="kind", choices=CLASS_NAMES, metavar="CLASS", help=f"{verb} this piece class")
    parser.add_argument("--lock", **_BOX, action="append", default=[], help="never change the pieces in this box")


def add_to(commands: Any) -> None:
    parser = commands.add_parser("inpaint", help="regenerate part of a building or, with no part chosen, complete it")
    parser.set_defaults(run=_inpaint)
    parser.add_argument("file", type=Path)
    add_output(parser)
    parser.add_argument("--prompt", help="steers only the new pieces")
    add_choice(parser, "regenerate")
    growth = parser.add_mutually_exclusive_group()
    growth.add_argument("--add-storey", action="store_true", help="lift the roof, and build a storey under it")
    growth.add_argument("--wing", **_BOX, help="grow a wing into this box")
    growth.add_argument(
        "--move-aside", action="store_true", help="to complete it, remove pieces that leave no sound fill"
    )
    add_model(parser)

"""What the commands that make a building share: their options, and how they deliver it."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..engine.building.file import is_kit_file
from ..engine.building.pieces import Pieces
from ..engine.catalogue import CLASS_NAMES
from ..engine.conditions import CONDITIONS
from ..engine.dressing.lettering import MAX_DENSITY
from ..engine.errors import MansardError
from ..engine.furnishing.settings import MAX_FURNITURE
from ..engine.networks.backend import BACKENDS
from ..engine.networks.sampling import Sampler
from ..engine.pipeline.results import Verdict
from ..engine.restyling import ANY, BRIEF_KEYS, Restyling
from ..engine.soundness import Report
from ..engine.workers import cores
from ..primitives_library import KIT_NAMES
from ..primitives_library.export_options import COLLISIONS, ENGINES, SUFFIXES, ExportOptions
from .arguments import add_settings, count
from .output import save

_PIECES_LISTED = 4


def print_faults(report: Report, pieces: Pieces) -> None:
    for fault in report.faults:
        print(f"  not {fault.rule}: {fault.message}")
        for index in fault.pieces[:_PIECES_LISTED]:
            x, y, z = pieces.positions[index]
            print(f"    element {index}, {CLASS_NAMES[pieces.classes[index]]} at ({x:g}, {y:g}, {z:g})")
        if len(fault.pieces) > _PIECES_LISTED:
            print(f"    and {len(fault.pieces) - _PIECES_LISTED} more")


def engine_options(options: Namespace) -> dict[str, Any]:
    return {
        "sampler": Sampler.from_attributes(options),
        "model": options.model,
        "backend": options.backend,
        "draft": options.draft,
    }


def processes_for(options: Namespace) -> int:
    """Another model may fill the memory, and torch shares out its own work."""
    return options.workers or (1 if options.model or options.backend != "numpy" else cores())


def export_options(options: Namespace) -> dict[str, Any]:
    return {setting.name: getattr(options, setting.name) for setting in fields(ExportOptions)}


def deliver(made: Verdict, path: Path, options: Namespace) -> int:
    save(made.building, path, **export_options(options))
    return announce(made, path)


def announce(made: Verdict, path: Path) -> int:
    print(f"{path}: " + "; ".join(made.summary()))
    print_faults(made.report, made.building.pieces)
    return int(not made.passes)


def _condition(text: str) -> tuple[str, float]:
    name, said, strength = text.lower().partition("=")
    try:
        return name, float(strength) if said else CONDITIONS.get(name, 1.0)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not NAME or NAME=STRENGTH") from None


def restyling_of(options: Namespace) -> Restyling:
    if options.style and options.kit and not is_kit_file(options.kit):
        raise MansardError("--style chooses the kit, so give either that or --kit")
    values = {setting.name: getattr(options, setting.name) for setting in fields(Restyling)}
    values["conditions"] = dict(options.conditions)
    return Restyling(**values)


def add_look(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("look", f"These change no piece. Names are a brief's, or {ANY}.")
    for name, key in BRIEF_KEYS.items():
        what = "a name or #rrggbb" if name.endswith("colour") else f"as the brief's {key}"
        group.add_argument(f"--{name.replace('_', '-')}", metavar=key.rpartition(".")[2].upper(), help=what)
    group.add_argument(
        "--condition",
        dest="conditions",
        type=_condition,
        action="append",
        default=[],
        metavar="NAME[=STRENGTH]",
        help=f"{', '.join(CONDITIONS)}; up to 1, and 0 takes it off. May be repeated",
    )
    group.add_argument("--density", type=float, help=f"of dressing, from 0 to {MAX_DENSITY:g}; 1 is usual")
    group.add_argument("--dressing-seed", type=int, metavar="SEED", help="another take on the dressing")
    group.add_argument(
        "--furniture", type=float, metavar="DENSITY", help=f"from 0, for none, to {MAX_FURNITURE:g}; 1 is usual"
    )
    group.add_argument("--lights", action=BooleanOptionalAction, help="real lights in the lamps")


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=f"its suffix picks the format: {' '.join(SUFFIXES)}"
    )
    parser.add_argument(
        "--kit", help=f"{', '.join(KIT_NAMES)}, or a kit's .json file (default: chosen from the prompt)"
    )
    parser.add_argument("--low-detail", action="store_true", help="use the kit's light meshes")
    parser.add_argument(
        "--engine", choices=ENGINES, help="all that it needs: collision, levels of detail and lightmap UVs"
    )
    parser.add_argument("--merged", action="store_true", help="one mesh instead of pieces that share theirs")
    parser.add_argument("--lods", action="store_true", help="three merged levels of detail")
    parser.add_argument("--collision", choices=COLLISIONS, help="with open doors, and ramps on stairs")
    parser.add_argument("--cut-away", type=count, default=0, metavar="STOREY", help="leave out all above this storey")
    parser.add_argument("--rise", type=count, default=0, metavar="FRAMES", help="animate the pieces appearing (.blend)")


def add_workers(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--workers", type=count, help="processes for several buildings (default: one a core, with the shipped model)"
    )


def add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", type=Path, help="default: the shipped model")
    parser.add_argument("--backend", choices=BACKENDS, default=BACKENDS[0])
    parser.add_argument("--draft", type=Path, metavar="MODEL", help="a small model of the paper's layout, for SlowFast")
    add_settings(parser, Sampler)

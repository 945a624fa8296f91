"""`generate`, `check` and `export`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..engine.building import read_building
from ..engine.errors import MansardError
from ..engine.generation import SOURCES, generate
from ..engine.networks.sampling import Sampler
from ..engine.piece_classes import CLASS_NAMES
from ..engine.pieces import Pieces
from ..engine.soundness import Report, check
from ..primitives_library import KIT_NAMES
from .arguments import count
from .output import SUFFIXES, require_writer, save

_PIECES_LISTED = 4


def _print_faults(report: Report, pieces: Pieces) -> None:
    for fault in report.faults:
        print(f"  not {fault.rule}: {fault.message}")
        for index in fault.pieces[:_PIECES_LISTED]:
            x, y, z = pieces.positions[index]
            print(f"    element {index}, {CLASS_NAMES[pieces.classes[index]]} at ({x:g}, {y:g}, {z:g})")
        if len(fault.pieces) > _PIECES_LISTED:
            print(f"    and {len(fault.pieces) - _PIECES_LISTED} more")


def _generate(options: Namespace) -> int:
    sampler = Sampler.from_attributes(options)
    if not options.count:
        require_writer(options.output)
    elif options.output.suffix.lower() in SUFFIXES:
        raise MansardError(f"With --count the output is a folder of .json files, but {options.output} names a file")
    status = 0
    for seed in range(options.seed, options.seed + (options.count or 1)):
        result = generate(
            options.prompt, seed, source=options.source, sampler=sampler, model=options.model, backend=options.backend
        )
        path = options.output / f"{seed:06}.json" if options.count else options.output
        save(result.building, path, options.kit, options.low_detail)
        print(f"{path}: " + "; ".join(result.summary()))
        _print_faults(result.report, result.building.pieces)
        status |= not result.report.sound
    return status


def _check_file(path: Path) -> int:
    pieces = read_building(path).pieces
    try:
        report = check(pieces)
    except MansardError as error:
        raise MansardError(f"Cannot check {path}: {error}") from error
    print(f"{path}: {'sound' if report.sound else 'UNSOUND'}; {len(pieces)} pieces, {report.rooms} rooms")
    _print_faults(report, pieces)
    return int(not report.sound)


def _check(options: Namespace) -> int:
    status = 0
    for path in options.files:
        try:
            status = max(status, _check_file(path))
        except MansardError as error:
            print(f"mansard: {error}", file=sys.stderr)
            status = 2
    return status


def _export(options: Namespace) -> int:
    save(read_building(options.file), options.output, options.kit, options.low_detail)
    return 0


def _add_output(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=f"its suffix picks the format: {' '.join(SUFFIXES)}"
    )
    parser.add_argument("--kit", choices=KIT_NAMES, help="default: chosen from the prompt")
    parser.add_argument("--low-detail", action="store_true", help="use the kit's light meshes")


def add_to(commands: Any) -> None:
    parser = commands.add_parser("generate", help="make a building from a prompt")
    parser.set_defaults(run=_generate)
    parser.add_argument("prompt")
    _add_output(parser)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--count", type=count, help="make this many, with seeds counting up, as .json files in the folder OUTPUT"
    )
    parser.add_argument(
        "--source",
        choices=SOURCES,
        default=SOURCES[0],
        help="the trained model, our grammar, or the paper's Algorithm 1",
    )
    parser.add_argument("--model", type=Path, help="default: the shipped model")
    parser.add_argument("--backend", choices=("numpy", "torch"), default="numpy")
    for setting in fields(Sampler):
        explanation = f"{setting.metadata['help']} (default: {setting.default})"
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}", type=setting.type, default=setting.default, help=explanation
        )

    parser = commands.add_parser("check", help="report what is unsound in building files, and where")
    parser.set_defaults(run=_check)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")

    parser = commands.add_parser("export", help="write a building file in another format")
    parser.set_defaults(run=_export)
    parser.add_argument("file", type=Path)
    _add_output(parser)

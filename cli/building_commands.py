"""`generate`, `inpaint`, `kit`, `check` and `export`."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.blockout import fill_blockout
from ..engine.building import Building, read_building
from ..engine.editing.growth import add_storey, grow_wing
from ..engine.editing.inpainting import inpaint
from ..engine.editing.refill import Edit
from ..engine.editing.selection import SIDES, in_box, select
from ..engine.errors import MansardError
from ..engine.generation import SOURCES, Result, generate_many
from ..engine.networks.backend import BACKENDS
from ..engine.networks.sampling import Sampler
from ..engine.piece_classes import CLASS_NAMES
from ..engine.pieces import Pieces
from ..engine.soundness import Report, check
from ..primitives_library import KIT_NAMES
from ..primitives_library.mapping import OwnKit
from .arguments import count
from .output import ENGINES, SUFFIXES, ExportOptions, require_blender, require_writer, save

_PIECES_LISTED = 4


def _print_faults(report: Report, pieces: Pieces) -> None:
    for fault in report.faults:
        print(f"  not {fault.rule}: {fault.message}")
        for index in fault.pieces[:_PIECES_LISTED]:
            x, y, z = pieces.positions[index]
            print(f"    element {index}, {CLASS_NAMES[pieces.classes[index]]} at ({x:g}, {y:g}, {z:g})")
        if len(fault.pieces) > _PIECES_LISTED:
            print(f"    and {len(fault.pieces) - _PIECES_LISTED} more")


def _engine_options(options: Namespace) -> dict[str, Any]:
    return {
        "sampler": Sampler.from_attributes(options),
        "model": options.model,
        "backend": options.backend,
        "draft": options.draft,
    }


def _export_options(options: Namespace) -> dict[str, Any]:
    return {setting.name: getattr(options, setting.name) for setting in fields(ExportOptions)}


def _deliver(made: Result | Edit, path: Path, options: Namespace) -> int:
    save(made.building, path, **_export_options(options))
    print(f"{path}: " + "; ".join(made.summary()))
    _print_faults(made.report, made.building.pieces)
    return int(not made.passes)


def _generate(options: Namespace) -> int:
    if options.count and options.output.suffix.lower() in SUFFIXES:
        raise MansardError(f"With --count the output is a folder of .json files, but {options.output} names a file")
    street = options.blockout and not options.output.suffix
    to_folder, settings = options.count or street, _engine_options(options) | {"source": options.source}
    require_writer(Path("any.json") if to_folder else options.output, ExportOptions(**_export_options(options)))
    seeds = range(options.seed, options.seed + (options.count or 1))
    results = generate_many(options.prompt, seeds, options.batch, **settings)
    if options.blockout:
        require_blender("A blockout")
        from ..addon.blockouts import read_blockouts

        shapes = read_blockouts(options.blockout, apart=street) * len(seeds)
        results = (
            fill_blockout(options.prompt, vertices, triangles, seed, edges=edges, storeys=options.storeys, **settings)
            for seed, (vertices, triangles, edges) in enumerate(shapes, options.seed)
        )
    elif options.storeys:
        raise MansardError("--storeys is for a flat --blockout; otherwise say it in the prompt")
    return max(
        _deliver(result, options.output / f"{result.building.seed:06}.json" if to_folder else options.output, options)
        for result in results
    )


def _chosen(building: Building, options: Namespace) -> np.ndarray | None:
    parts = {name: value for name in ("storey", "facade", "roof", "kind") if (value := getattr(options, name))}
    if not parts and not options.box:
        return None
    chosen = select(building, **parts) if parts else np.ones(len(building.pieces), bool)
    if options.box:
        chosen &= in_box(building.pieces, options.box)
    if not chosen.any():
        raise MansardError("No piece is there to regenerate. A box is in the file's units, where a cell is 400 wide")
    return chosen


def _inpaint(options: Namespace) -> int:
    require_writer(options.output, ExportOptions(**_export_options(options)))
    building = read_building(options.file)
    chosen, locked = _chosen(building, options), np.zeros(len(building.pieces), bool)
    for box in options.lock:
        locked |= in_box(building.pieces, box)
    settings = {"prompt": options.prompt, "seed": options.seed, **_engine_options(options)}
    if (options.add_storey or options.wing) and chosen is not None:
        raise MansardError("Choose pieces to regenerate, or add a storey or a wing, but not both at once")
    if options.add_storey:
        edit = add_storey(building, locked=locked, **settings)
    elif options.wing:
        edit = grow_wing(building, options.wing, locked=locked, **settings)
    else:
        edit = inpaint(building, None if chosen is None else chosen & ~locked, **settings)
    return _deliver(edit, options.output, options)


def _kit(options: Namespace) -> int:
    require_blender("Making a kit")
    from ..addon.own_kits import make_kit

    kit = make_kit(options.source, options.output, options.cell, options.stand_in)
    for name in CLASS_NAMES:
        meshes = [Path(entry.mesh).name for entry in kit.entries if entry.piece_class == name and entry.weight]
        print(f"{name}: {', '.join(meshes) or f'stand-in from {kit.stand_in.name}'}")
    return 0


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
    save(read_building(options.file), options.output, **_export_options(options))
    return 0


def _add_output(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=f"its suffix picks the format: {' '.join(SUFFIXES)}"
    )
    parser.add_argument(
        "--kit", help=f"{', '.join(KIT_NAMES)}, or a kit's .json file (default: chosen from the prompt)"
    )
    parser.add_argument("--low-detail", action="store_true", help="use the kit's light meshes")
    parser.add_argument("--merged", action="store_true", help="one mesh instead of pieces that share theirs")
    parser.add_argument("--lods", action="store_true", help="three merged levels of detail")
    parser.add_argument("--collision", choices=ENGINES, help="with open doors, and ramps on stairs")
    parser.add_argument("--cut-away", type=count, default=0, metavar="STOREY", help="leave out all above this storey")
    parser.add_argument("--rise", type=count, default=0, metavar="FRAMES", help="animate the pieces appearing (.blend)")


def _add_model(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", type=Path, help="default: the shipped model")
    parser.add_argument("--backend", choices=BACKENDS, default=BACKENDS[0])
    parser.add_argument("--draft", type=Path, metavar="MODEL", help="a small model of the paper's layout, for SlowFast")
    for setting in fields(Sampler):
        explanation = f"{setting.metadata['help']} (default: {setting.default})"
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}",
            type=setting.type,
            default=setting.default,
            choices=setting.metadata.get("choices"),
            help=explanation,
        )


def _add_inpaint(parser: ArgumentParser) -> None:
    box: dict[str, Any] = {"type": float, "nargs": 6, "metavar": ("X0", "Y0", "Z0", "X1", "Y1", "Z1")}
    parser.set_defaults(run=_inpaint)
    parser.add_argument("file", type=Path)
    _add_output(parser)
    parser.add_argument("--prompt", help="steers only the new pieces")
    parser.add_argument("--box", **box, help="regenerate the pieces whose centres lie here, in the file's units")
    parser.add_argument("--storey", type=count, help="regenerate this storey, counting from 1")
    parser.add_argument("--facade", choices=SIDES, help="regenerate the outer walls that face this way")
    parser.add_argument("--roof", action="store_true", help="regenerate the roof, with its gables and parapets")
    parser.add_argument(
        "--class", dest="kind", choices=CLASS_NAMES, metavar="CLASS", help="regenerate this piece class"
    )
    parser.add_argument("--lock", **box, action="append", default=[], help="never change the pieces in this box")
    growth = parser.add_mutually_exclusive_group()
    growth.add_argument("--add-storey", action="store_true", help="lift the roof, and build a storey under it")
    growth.add_argument("--wing", **box, help="grow a wing into this box")
    _add_model(parser)


def add_to(commands: Any) -> None:
    parser = commands.add_parser("generate", help="make a building from a prompt")
    parser.set_defaults(run=_generate)
    parser.add_argument("prompt")
    _add_output(parser)
    parser.add_argument(
        "--count", type=count, help="make this many, with seeds counting up, as .json files in the folder OUTPUT"
    )
    parser.add_argument(
        "--source",
        choices=SOURCES,
        default=SOURCES[0],
        help="the trained model, our grammar, or the paper's Algorithm 1",
    )
    parser.add_argument(
        "--batch", type=count, default=1, help="with the paper's layout: buildings to decode side by side"
    )
    parser.add_argument("--blockout", type=Path, metavar="MESH", help="build in this mesh's shape and place, in metres")
    parser.add_argument("--storeys", type=count, help="for a flat blockout (default: from the prompt, or 2)")
    _add_model(parser)

    _add_inpaint(
        commands.add_parser("inpaint", help="regenerate part of a building or, with no part chosen, complete it")
    )

    parser = commands.add_parser("kit", help="make a kit from a folder of meshes, or from a .blend file")
    parser.set_defaults(run=_kit)
    parser.add_argument("source", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True, help="the mapping, a .json file to edit and reuse")
    parser.add_argument("--cell", type=float, help="a wall's width in the meshes' units (default: measured)")
    parser.add_argument("--stand-in", choices=KIT_NAMES, default=OwnKit.stand_in.name, help="for classes with no mesh")

    parser = commands.add_parser("check", help="report what is unsound in building files, and where")
    parser.set_defaults(run=_check)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")

    parser = commands.add_parser("export", help="write a building file in another format")
    parser.set_defaults(run=_export)
    parser.add_argument("file", type=Path)
    _add_output(parser)

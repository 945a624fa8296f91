"""`kit`."""

import sys
from argparse import BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from ..engine.errors import MansardError
from ..primitives_library import KIT_NAMES
from ..primitives_library.own_kits.mapping import OwnKit, read_kit
from .output import require_blender


def _describe(kit: OwnKit) -> None:
    for name in dict.fromkeys(entry.piece_class for entry in kit.entries if entry.weight):
        meshes = (Path(each.mesh).name for each in kit.entries if each.piece_class == name and each.weight)
        print(f"{name}: {', '.join(meshes)}")
    if oddities := [Path(each.mesh).name for each in kit.entries if each.oddity and not each.weight]:
        print(f"left out unless asked for: {', '.join(oddities)}")
    if grid := kit.grid:
        print(f"grid: cells of {grid.bay:g} m, storeys of {grid.storeys[0]:g} m")
    print("buildings keep to this kit" if kit.only else f"the rest is from the {kit.stand_in.name} kit")


def _kit(options: Namespace) -> int:
    require_blender("Making a kit")
    from ..addon.kits.own_kits import make_kit, review_kit

    skipped: list[str] = []
    try:
        if options.source.suffix.lower() == ".json":
            if not options.sheet or options.output:
                raise MansardError("A mapping is only reviewed: give --sheet FILE.html, and no -o")
            kit = review_kit(read_kit(options.source), options.sheet, skipped)
        elif not options.output:
            raise MansardError("Give the mapping to write, with -o KIT.json")
        else:
            more = {name: getattr(options, name) for name in ("furniture", "only", "sheet")}
            kit = make_kit(options.source, options.output, options.cell, options.stand_in, skipped=skipped, **more)
    finally:
        for reason in skipped:
            print(f"mansard: skipped {reason}", file=sys.stderr)
    _describe(kit)
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("kit", help="make a kit from a folder of meshes, or from a .blend file")
    parser.set_defaults(run=_kit)
    parser.add_argument("source", type=Path, help="or a mapping, to make its --sheet again")
    parser.add_argument("-o", "--output", type=Path, help="the mapping, a .json file to edit and reuse")
    parser.add_argument("--furniture", type=Path, metavar="SOURCE", help="a folder or .blend file of furniture for it")
    parser.add_argument("--sheet", type=Path, metavar="FILE.html", help="thumbnails and sample houses, to review it")
    parser.add_argument("--cell", type=float, help="a wall's width in the meshes' units (default: measured)")
    parser.add_argument(
        "--only",
        action=BooleanOptionalAction,
        help="keep buildings to what it has (default: if it has doors, floors, and roofs or parapets)",
    )
    parser.add_argument("--stand-in", choices=KIT_NAMES, default=OwnKit.stand_in.name, help="for classes with no mesh")

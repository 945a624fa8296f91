"""`generate`, `check` and `export`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ..engine.brief.reading import brief_for, load_brief
from ..engine.building.file import Building, is_kit_file, read_building
from ..engine.errors import MansardError
from ..engine.output_guard import Protected
from ..engine.pipeline.generation import SOURCES, generate, generate_many
from ..engine.pipeline.results import Result
from ..engine.restyling import Restyling
from ..engine.steps import finish
from ..engine.workers import shared_out
from ..primitives_library.export_options import SUFFIXES, ExportOptions
from .arguments import count
from .options import (
    add_look,
    add_model,
    add_output,
    add_workers,
    announce,
    deliver,
    engine_options,
    export_options,
    print_faults,
    processes_for,
    restyling_of,
)
from .output import in_kit, require_blender, require_writer, save

Finishing = Callable[[Result], Result]


def _add_to_set(result: Result, options: Namespace) -> int:
    """The same building may be there already, as when a stopped run is repeated. Another one, or its caption, stays."""
    building, path = result.building, options.output / f"{result.building.seed:06}.json"
    if not (path.exists() or path.with_suffix(".txt").exists()):
        return deliver(result, path, options)
    if path.exists() and read_building(path) == building:
        return announce(result, path)
    free = 1 + max(int(each.stem) for each in options.output.iterdir() if each.stem.isdecimal())
    raise Protected(
        f"{options.output} already has another building or caption {path.stem}, which is kept. "
        f"Add to the folder with --seed {free}, or choose another"
    )


def _finished(result: Result, kit: str | None, look: Restyling, ground: Any = None) -> Result:
    if ground:
        from ..engine.site.fitting import fit_to_ground

        edit = fit_to_ground(result.building, ground)
        result = replace(result, building=edit.building, report=edit.report)
    result = replace(result, building=look.on(in_kit(result.building, kit)))
    result.summary()  # what was not built depends on the kit, and is remembered
    return result


def _generated(prompt: str, settings: dict[str, Any], finishing: Finishing, seed: int) -> Result:
    return finishing(generate(prompt, seed, **settings))


def _filled(prompt: str, settings: dict[str, Any], finishing: Finishing, plot: tuple[Any, int]) -> Result:
    from ..engine.site.building import filling

    return finishing(finish(filling(plot[0], prompt, plot[1], **settings)))


def _plots(meshes: list[Any], options: Namespace, brief: Any) -> list[tuple[Any, int]]:
    """Each blockout, with its seed. One bad plot among several is named, and left out."""
    from ..engine.site.building import measure_mesh

    plots, brief = [], brief_for(options.prompt, brief)
    for seed, (name, (vertices, triangles, edges), neighbours) in enumerate(meshes, options.seed):
        try:
            plots.append(
                (measure_mesh(vertices, triangles, edges, brief, options.storeys, neighbours=neighbours), seed)
            )
        except MansardError as error:
            if not plots and seed == options.seed + len(meshes) - 1:
                raise MansardError(f"{name}: {error}") from error
            print(f"mansard: skipped {name}: {error}", file=sys.stderr)
    return plots


def _generate(options: Namespace) -> int:
    if options.count and options.output.suffix.lower() in SUFFIXES:
        raise MansardError(f"With --count the output is a folder of .json files, but {options.output} names a file")
    if options.prompt is None and not options.brief:
        raise MansardError("Give a prompt, or a brief with --brief FILE. See `mansard generate --help`")
    options.prompt = options.prompt or ""
    street = options.blockout and not options.output.suffix
    to_folder, settings = options.count or street, engine_options(options) | {"source": options.source}
    settings["brief"] = load_brief(options.brief) if options.brief else None
    settings |= {} if options.furniture is None else {"furniture": options.furniture}
    settings |= {"kit": options.kit} if is_kit_file(options.kit or "") and not options.blockout else {}
    require_writer(Path("any.json") if to_folder else options.output, ExportOptions(**export_options(options)))
    seeds, processes = range(options.seed, options.seed + (options.count or 1)), processes_for(options)
    finishing, ground, skipped = partial(_finished, kit=options.kit, look=restyling_of(options)), None, False
    if options.ground:
        require_blender("A mesh for the ground")
        from ..addon.scene.ground import read_ground

        ground = read_ground(options.ground)
    if options.blockout:
        require_blender("A blockout")
        from ..addon.jobs.blockouts import read_blockouts

        meshes = read_blockouts(options.blockout, apart=options.output.suffix.lower() not in (".json", ".svg")) * len(
            seeds
        )
        skipped = len(plots := _plots(meshes, options, settings["brief"])) < len(meshes)
        work = partial(_filled, options.prompt, settings | {"ground": ground}, finishing)
        results = shared_out(work, plots, processes)
    elif options.storeys:
        raise MansardError("--storeys is for a flat --blockout; otherwise say it in the prompt")
    elif options.batch > 1:
        results = (
            finishing(each, ground=ground) for each in generate_many(options.prompt, seeds, options.batch, **settings)
        )
    else:
        results = shared_out(
            partial(_generated, options.prompt, settings, partial(finishing, ground=ground)), seeds, processes
        )
    with closing(results):
        if to_folder:
            return max(*(_add_to_set(result, options) for result in results), skipped)
        made = list(results)
    buildings = [each.building for each in made]
    save(buildings if len(made) > 1 else buildings[0], options.output, **export_options(options))
    return max(*(announce(each, options.output) for each in made), skipped)


def _report(building: Building, path: Path) -> int:
    from ..engine.site.checking import check_building

    pieces = building.pieces
    try:
        report = check_building(building)
    except MansardError as error:
        raise MansardError(f"Cannot check {path}: {error}") from error
    print(f"{path}: {'sound' if report.sound else 'UNSOUND'}; {len(pieces)} pieces, {report.rooms} rooms")
    print_faults(report, pieces)
    return int(not report.sound)


def _check(options: Namespace) -> int:
    status = 0
    for path in options.files:
        try:
            status = max(status, _report(read_building(path), path))
        except MansardError as error:
            print(f"mansard: {error}", file=sys.stderr)
            status = 2
    return status


def _export_official(options: Namespace) -> int:
    from ..engine.editing.official import official

    if options.file.suffix.lower() == ".blend":
        raise MansardError("--official rebuilds a building file; export the scene's building as .json first")
    building = official(restyling_of(options).on(read_building(options.file)))
    save(building, options.output, **export_options(options))
    return _report(building, options.output)


def _export(options: Namespace) -> int:
    source: Any
    look = restyling_of(options)
    if options.official:
        return _export_official(options)
    if options.file.suffix.lower() == ".blend":
        require_blender("A .blend file")
        from ..addon.export.elsewhere import open_buildings
        from ..addon.scene.restyling import restyling

        source = open_buildings(options.file)
        if look != Restyling():
            finish(restyling(source, lambda _: look))
    else:
        source = look.on(in_kit(read_building(options.file), options.kit))
    save(source, options.output, **export_options(options))
    return 0


def add_to(commands: Any) -> None:
    parser = commands.add_parser("generate", help="make a building from a prompt or a brief")
    parser.set_defaults(run=_generate)
    parser.add_argument("prompt", nargs="?")
    parser.add_argument(
        "--brief", type=Path, metavar="FILE", help="build from this JSON; a prompt is then only a label"
    )
    add_output(parser)
    parser.add_argument(
        "--count", type=count, help="make this many, with seeds counting up, as .json files in the folder OUTPUT"
    )
    add_workers(parser)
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
    parser.add_argument("--ground", type=Path, metavar="MESH", help="stand it on this terrain, in metres")
    add_look(parser)
    add_model(parser)

    parser = commands.add_parser("check", help="report what is unsound in building files, and where")
    parser.set_defaults(run=_check)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")

    parser = commands.add_parser("export", help="write a building file, or a scene's buildings, in another format")
    parser.set_defaults(run=_export)
    parser.add_argument("file", type=Path, help=".json or .blend")
    parser.add_argument(
        "--official", action="store_true", help="rebuild it in AssetFormer's 25 piece classes, on their 4 m grid"
    )
    add_output(parser)
    add_look(parser)

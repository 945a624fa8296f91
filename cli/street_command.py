"""`street`."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.building.file import write_building
from ..engine.errors import MansardError
from ..engine.output_guard import guarded, is_free, require_free
from ..engine.site.ground import Ground
from ..engine.streets.district import district_steps
from ..engine.streets.lines import read_lines
from ..engine.streets.maps import read_map
from ..engine.streets.plan import Street
from ..engine.streets.reading import read_street
from ..engine.streets.settings import StreetSettings
from ..engine.streets.street import street_steps
from ..primitives_library.export_options import ExportOptions
from .arguments import add_settings
from .options import add_model, add_output, add_workers, engine_options, export_options, processes_for
from .output import in_kit, require_blender, require_writer
from .progress import finish_showing

_IN_BLENDER = (".blend", ".glb", ".gltf", ".fbx", ".usd", ".usda", ".usdc", ".usdz")


def _lines(path: Path) -> tuple[list[np.ndarray], complex]:
    if path.suffix.lower() not in _IN_BLENDER:
        return read_lines(path)
    require_blender(f"A {path.suffix.lower()} file")
    from ..addon.scene.curves import lines_in

    return lines_in(path), 0j


def _ground(path: Path) -> Ground:
    require_blender("A ground")
    from ..addon.scene.ground import read_ground

    return read_ground(path)


def _offset(origin: complex, ground: Ground | None, to_folder: bool) -> complex:
    """A projected map keeps its coordinates in building files, and on a ground that has them too."""
    if ground:
        return origin * bool(np.isfinite(ground.heights([origin.real, origin.imag])))
    return origin * to_folder


def _write_folder(street: Street, folder: Path, kit: str | None) -> None:
    """What an earlier run left there goes, so that the folder holds one street; other work is never written over."""
    paths = [folder / f"{number:04}.json" for number in range(1, len(street.built) + 1)]
    with guarded(folder=folder):
        require_free(*paths)
        for building, path in zip(street.buildings, paths, strict=True):
            write_building(in_kit(building, kit), path)
        for path in set(folder.glob("[0-9]" * 4 + ".json")) - set(paths):
            if is_free(path):
                path.unlink()


def _street(options: Namespace) -> int:
    output, exporting = options.output, ExportOptions(**export_options(options))
    if output.suffix.lower() == ".json":
        raise MansardError("A .json file holds one building. Give a folder, or a mesh file such as street.glb")
    if (to_folder := not output.suffix or output.is_dir()) and output.is_file():
        raise MansardError(f"{output} is a file, and not a folder")
    require_writer(Path("any.json") if to_folder else output, exporting)
    settings, wishes = StreetSettings.from_attributes(options), read_street(options.prompt)
    ground = _ground(options.ground) if options.ground else None
    more: dict[str, Any] = engine_options(options) | {"settings": settings, "ground": ground}
    more |= {"furniture": 1.0} if options.furnish else {}
    if options.osm:
        mapped = read_map(options.osm, settings.most or wishes.most)
        offset = _offset(mapped.origin, ground, to_folder)
        street = finish_showing(
            district_steps(
                options.prompt, mapped, options.seed, offset=offset, processes=processes_for(options), **more
            )
        )
    else:
        lines, origin = _lines(options.along)
        offset = _offset(origin, ground, to_folder)
        lines = [np.add(line, [offset.real, offset.imag]) for line in lines]
        street = finish_showing(street_steps(options.prompt, lines, options.seed, **more))
    if not street.built:
        raise MansardError("; ".join(["There is no room for any building", *street.summary()[1:]]))
    if to_folder:
        _write_folder(street, output, options.kit)
    else:
        from ..addon.export.streets import export_street

        with guarded():
            export_street(street, output, exporting)
    print(f"{output}: " + "\n  ".join(street.summary(whole=True)))
    return int(bool(street.unsound))


def add_to(commands: Any) -> None:
    parser = commands.add_parser("street", help="line a curve with buildings, or build a map's district")
    parser.set_defaults(run=_street)
    parser.add_argument("prompt")
    add_output(parser)
    shape = parser.add_mutually_exclusive_group(required=True)
    shape.add_argument("--along", type=Path, metavar="CURVE", help="an OBJ polyline, GeoJSON, a .blend or x,y rows")
    shape.add_argument("--osm", type=Path, metavar="FILE", help="GeoJSON outlines with OpenStreetMap's tags")
    parser.add_argument("--ground", type=Path, metavar="MESH", help="stand it on this mesh, in metres")
    parser.add_argument("--furnish", action="store_true", help="furnish every building")
    add_settings(parser, StreetSettings)
    add_workers(parser)
    add_model(parser)

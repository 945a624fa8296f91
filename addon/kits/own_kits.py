"""An artist's own kit: guessing its mapping, measuring what was changed by hand, and saving it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

import bpy

from ...engine.errors import MansardError
from ...engine.output_guard import is_free, require_free, require_writable
from ...primitives_library import Kit
from ...primitives_library.own_kits.mapping import OwnKit, require_a_wall, require_kit_name, write_kit
from ...primitives_library.own_kits.specimen import Specimen
from ...primitives_library.own_kits.survey import Specimens, guessed_kit, remeasured
from ..export.blender_files import written_by_blender
from .own_sources import specimens_in

# A folder, a .blend file or a collection for each pack, with "" for the main source.
Sources = Mapping[str, Any]


def path_of(source: Any) -> Path:
    """That of a collection is only a name, until `save_kit` has written its objects out."""
    return Path(source.name if isinstance(source, bpy.types.Collection) else source)


def read_sources(sources: Sources, skipped: list[str]) -> dict[str, list[Specimen]]:
    """Each file that cannot be read is named in `skipped`."""
    return {
        pack: specimens_in(source if isinstance(source, bpy.types.Collection) else Path(source), skipped)
        for pack, source in sources.items()
    }


def guess_kit(sources: Sources, specimens: Specimens, cell: float | None = None) -> OwnKit:
    if cell is not None and not 0 < cell < 1e6:
        raise MansardError("The kit's cell must be a width above zero")
    packs = tuple((pack, path_of(source)) for pack, source in sources.items() if pack)
    return replace(guessed_kit(path_of(sources[""]), specimens, cell), packs=packs)


def _is_stale(kit: OwnKit, number: int) -> bool:
    entry = kit.entries[number]
    return bool(kit.storey and entry.fit == "kit" and (entry.weight or entry.oddity) and not entry.is_measured)


def with_measures(kit: OwnKit, specimens: Specimens) -> OwnKit:
    """Entries that were added or changed by hand are measured anew."""
    named = {(pack, each.name): each for pack, own in specimens.items() for each in own}
    entries = list(kit.entries)
    for number, entry in enumerate(entries):
        if _is_stale(kit, number) and (specimen := named.get((entry.pack, entry.mesh))):
            entries[number] = remeasured(entry, specimen, kit)
    return replace(kit, entries=tuple(entries))


@lru_cache(maxsize=4)
def _measured_from_files(kit: OwnKit) -> OwnKit:
    stale = [
        entry for number, entry in enumerate(kit.entries) if _is_stale(kit, number) and kit.file_of(entry).exists()
    ]
    packs = {entry.pack: kit.source_of(entry) for entry in stale}
    names = {pack: [entry.mesh for entry in stale if entry.pack == pack] for pack in packs}
    return with_measures(kit, {pack: specimens_in(source, names=names[pack]) for pack, source in packs.items()})


def measured(kit: OwnKit) -> OwnKit:
    """For a mapping that was edited as text."""
    return _measured_from_files(kit) if any(_is_stale(kit, number) for number in range(len(kit.entries))) else kit


def _written_out(collection: Any, path: Path, pack: str) -> Path:
    """Beside the mapping, under a name that holds no other work."""
    names = (path.with_name(f"{path.stem}-{pack or 'meshes'}{f'-{n}' * (n > 1)}.blend") for n in count(1))
    free = next(each for each in names if is_free(each) and each.resolve() != Path(bpy.data.filepath).resolve())
    with written_by_blender(free, derived=True) as scratch:
        bpy.data.libraries.write(str(scratch), set(collection.all_objects), path_remap="ABSOLUTE", compress=True)
    return free


def save_kit(kit: OwnKit, path: Path, sources: Sources, guessed: bool = False) -> OwnKit:
    """The objects of each source that is a collection go into a .blend file."""
    require_kit_name(path)
    require_a_wall(kit)
    if collections := {pack: each for pack, each in sources.items() if isinstance(each, bpy.types.Collection)}:
        require_writable(path)
        if guessed:
            require_free(path)
        written = {pack: _written_out(collection, path, pack) for pack, collection in collections.items()}
        kit = replace(kit, source=written.pop("", kit.source), packs=tuple((dict(kit.packs) | written).items()))
    write_kit(kit, path, guessed)
    return replace(kit, file=path.resolve())


def make_kit(
    source: Any,
    path: Path | str,
    cell: float | None = None,
    stand_in: str = OwnKit.stand_in.name,
    *,
    furniture: Any = None,
    only: bool | None = None,
    sheet: Path | str | None = None,
    skipped: list[str] | None = None,
) -> OwnKit:
    """Guess a mapping for a folder, a .blend file or a collection, and save it. `furniture` is another such source.

    With `only`, buildings keep to what it has; by default they do if it has doors, floors and something to roof with.
    `sheet` is an HTML file to write, for reviewing the mapping. Files that cannot be read are named in `skipped`.
    """
    require_kit_name(path)
    sources = {"": source} | ({"furniture": furniture} if furniture else {})
    kit = guess_kit(sources, specimens := read_sources(sources, [] if skipped is None else skipped), cell)
    kit = replace(kit, stand_in=Kit(stand_in), only=kit.only if only is None else only)
    kit = save_kit(kit, Path(path), sources, guessed=True)
    return _reviewed(kit, specimens, Path(sheet)) if sheet else kit


def _reviewed(kit: OwnKit, specimens: Specimens, sheet: Path) -> OwnKit:
    # Here, since the sample house is written in terms of a piece's look, and that in terms of a kit.
    from .own_sheet import write_sheet

    if sheet.suffix.lower() not in (".html", ".htm"):
        raise MansardError(f"Cannot write {sheet}: a sheet's name must end in .html")
    write_sheet(kit := with_measures(kit, specimens), specimens, sheet)
    return kit


def review_kit(kit: OwnKit, sheet: Path, skipped: list[str]) -> OwnKit:
    """Write the sheet of a mapping that has been saved."""
    return _reviewed(kit, read_sources({"": kit.source} | dict(kit.packs), skipped), sheet)

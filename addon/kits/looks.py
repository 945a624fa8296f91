"""Which mesh each piece wears, from one of our kits or an artist's own."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.brief.look import finish_of
from ...engine.building.contact import point_keys
from ...engine.building.file import Building, is_kit_file, kit_meant
from ...engine.building.grid import SIZE_STEP, Grid, Size
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_NAMES, TWINS
from ...engine.looks.variants import Variant, scatter
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ..scene.new_data import with_ids
from .assets import make_kit_mesh
from .keys import Origin
from .marks import Inspector
from .own_kits import own_mesh

AnyKit = Kit | OwnKit
# The kit, the class, our variant's flags or the number of an own kit's entry, and the cell.
Look = tuple[AnyKit, str, int, Size]


def with_detail(kit: AnyKit, low_detail: bool) -> AnyKit:
    return (
        replace(kit, stand_in=Kit(kit.stand_in.name, low_detail))
        if isinstance(kit, OwnKit)
        else replace(kit, low_detail=low_detail)
    )


def kit_for(building: Building, name: Path | str | AnyKit | None = None, low_detail: bool = False) -> AnyKit:
    """`name` is one of our kits or a saved kit's path. By default it is the building's own. Ours take its finish."""
    if isinstance(name, AnyKit):
        return name
    name = kit_meant(name or building.kit or KIT_NAMES[0])
    if is_kit_file(name):
        return with_detail(read_kit(name), low_detail)
    return replace(Kit(name, low_detail), finish=finish_of(building.brief, name))


def looks_of(kit: AnyKit, pieces: Pieces, variants: np.ndarray, grid: Grid) -> tuple[list[Look], np.ndarray]:
    """The distinct looks, and which of them each piece has."""
    ours, entries = (kit.stand_in, kit.entries) if isinstance(kit, OwnKit) else (kit, ())
    mapped = np.isin(CLASS_NAMES, [entry.piece_class for entry in entries if entry.weight])
    # A class that an own kit lacks takes the meshes of its twin: a partition is one of its walls.
    classes = np.where(mapped | ~mapped[TWINS], np.arange(len(mapped)), TWINS)[pieces.classes]
    # An own kit's entries count down from -1.
    codes = variants * len(CLASS_NAMES) + classes
    for index in np.flatnonzero(mapped):
        shares = np.cumsum([entry.weight * (entry.piece_class == CLASS_NAMES[index]) for entry in entries])
        # By place, so that a piece keeps its look through edits.
        chances = scatter(pieces.positions[classes == index])
        codes[classes == index] = ~shares.searchsorted(chances * shares[-1], side="right")
    cells = grid.fit(pieces)[0]
    sizes = np.unique(point_keys(np.rint(cells / SIZE_STEP)), return_inverse=True)[1]
    _, firsts, which = np.unique(codes * len(pieces) + sizes, return_index=True, return_inverse=True)
    return [
        (kit, entries[~code].piece_class, ~code, grid.size(cell))
        if code < 0
        else (ours, CLASS_NAMES[code % len(CLASS_NAMES)], code // len(CLASS_NAMES), grid.size(cell))
        for code, cell in zip(codes[firsts].tolist(), cells[firsts], strict=True)
    ], which


def making_meshes(looks: Sequence[Look], found: dict[Look, int] | None = None) -> Generator[None, None, list[Any]]:
    """A mesh for each look, as the kit makes it. Those that the file lacks are made a step at a time.

    A job that asks again and again keeps the meshes' ids in `found`, so that each is inspected once.
    """
    found, inspector = {} if found is None else found, Inspector()
    for look in looks:
        if look not in found:
            kit, class_name, number, size = look
            if isinstance(kit, OwnKit):
                found[look] = own_mesh(kit, kit.entries[number], size).session_uid
            else:
                origin = Origin(kit, class_name, Variant(number), size)
                found[look] = (yield from make_kit_mesh(origin, inspector)).session_uid
            yield
    return with_ids(bpy.data.meshes, [found[look] for look in looks])

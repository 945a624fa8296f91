"""Which mesh each piece wears, from one of our kits or an artist's own."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building, is_kit_file, kit_meant
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_INDEX, CLASS_NAMES
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ...primitives_library.variants import scatter
from ..scene.new_data import with_ids
from .assets import make_kit_mesh
from .marks import Inspector
from .own_kits import own_mesh

AnyKit = Kit | OwnKit
# The kit, the class, and our variant's flags or the number of an own kit's entry.
Look = tuple[AnyKit, str, int]


def with_detail(kit: AnyKit, low_detail: bool) -> AnyKit:
    return (
        replace(kit, stand_in=Kit(kit.stand_in.name, low_detail))
        if isinstance(kit, OwnKit)
        else Kit(kit.name, low_detail)
    )


def kit_for(building: Building, name: Path | str | AnyKit | None = None, low_detail: bool = False) -> AnyKit:
    """`name` is one of our kits or a saved kit's path. By default it is the building's own."""
    if isinstance(name, AnyKit):
        return name
    name = kit_meant(name or building.kit or KIT_NAMES[0])
    return with_detail(read_kit(name), low_detail) if is_kit_file(name) else Kit(name, low_detail)


def looks_of(kit: AnyKit, pieces: Pieces, variants: np.ndarray) -> tuple[list[Look], np.ndarray]:
    """The distinct looks, and which of them each piece has."""
    ours, entries = (kit.stand_in, kit.entries) if isinstance(kit, OwnKit) else (kit, ())
    # An own kit's entries count down from -1.
    codes = variants * len(CLASS_NAMES) + pieces.classes
    for name in {entry.piece_class for entry in entries if entry.weight}:
        shares = np.cumsum([entry.weight * (entry.piece_class == name) for entry in entries])
        members = pieces.classes == CLASS_INDEX[name]
        # By place, so that a piece keeps its look through edits.
        codes[members] = ~shares.searchsorted(scatter(pieces.positions[members]) * shares[-1], side="right")
    distinct, which = np.unique(codes, return_inverse=True)
    return [
        (kit, entries[~code].piece_class, ~code)
        if code < 0
        else (ours, CLASS_NAMES[code % len(CLASS_NAMES)], code // len(CLASS_NAMES))
        for code in distinct.tolist()
    ], which


def making_meshes(looks: Sequence[Look], found: dict[Look, int] | None = None) -> Generator[None, None, list[Any]]:
    """A mesh for each look, as the kit makes it. Those that the file lacks are made a step at a time.

    A job that asks again and again keeps the meshes' ids in `found`, so that each is inspected once.
    """
    found, inspector = {} if found is None else found, Inspector()
    for look in looks:
        if look not in found:
            kit, class_name, number = look
            if isinstance(kit, OwnKit):
                found[look] = own_mesh(kit, kit.entries[number]).session_uid
            else:
                found[look] = (yield from make_kit_mesh(kit, class_name, number, inspector)).session_uid
            yield
    return with_ids(bpy.data.meshes, [found[look] for look in looks])

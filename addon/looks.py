"""Which mesh each piece wears, from one of our kits or an artist's own."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.building import Building
from ..engine.piece_classes import CLASS_NAMES
from ..engine.pieces import Pieces
from ..primitives_library import KIT_NAMES, Kit
from ..primitives_library.mapping import OwnKit, read_kit
from ..primitives_library.variants import scatter
from .assets import kit_mesh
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
    if name and Path(name).suffix.lower() == ".json":
        return with_detail(read_kit(name), low_detail)
    return Kit(str(name or (building.kit if building.kit in KIT_NAMES else KIT_NAMES[0])), low_detail)


def looks_of(kit: AnyKit, pieces: Pieces, variants: np.ndarray) -> list[Look]:
    ours = kit.stand_in if isinstance(kit, OwnKit) else kit
    looks: list[Look] = [
        (ours, CLASS_NAMES[index], variant)
        for index, variant in zip(pieces.classes.tolist(), variants.tolist(), strict=True)
    ]
    for index, name in enumerate(CLASS_NAMES if isinstance(kit, OwnKit) else ()):
        assert isinstance(kit, OwnKit)
        shares = np.cumsum([0, *(entry.weight * (entry.piece_class == name) for entry in kit.entries)])[1:]
        members = np.flatnonzero(pieces.classes == index)
        if shares.any():
            # By place, so that a piece keeps its look through edits.
            picks = shares.searchsorted(scatter(pieces.positions[members]) * shares[-1], side="right")
            for member, pick in zip(members.tolist(), picks.tolist(), strict=True):
                looks[member] = (kit, name, pick)
    return looks


def mesh_of(look: Look) -> Any:
    kit, class_name, number = look
    return own_mesh(kit, kit.entries[number]) if isinstance(kit, OwnKit) else kit_mesh(kit, class_name, number)

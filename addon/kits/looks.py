"""Which mesh each piece wears, from one of our kits or an artist's own."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine.building.file import Building, is_kit_file, kit_meant
from ...engine.building.grid import Size
from ...engine.catalogue import CLASS_NAMES, TWINS
from ...engine.looks.appearance import appearances_of, items_of
from ...engine.looks.variants import Variant, scatter
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ..scene.new_data import with_ids
from .assets import make_kit_mesh
from .keys import Origin
from .marks import Inspector
from .own_kits import own_mesh

AnyKit = Kit | OwnKit


class OwnLook(NamedTuple):
    kit: OwnKit
    entry: int
    size: Size


Look = Origin | OwnLook


def with_detail(kit: AnyKit, low_detail: bool) -> AnyKit:
    return (
        replace(kit, stand_in=Kit(kit.stand_in.name, low_detail))
        if isinstance(kit, OwnKit)
        else replace(kit, low_detail=low_detail)
    )


def kit_for(building: Building, name: Path | str | AnyKit | None = None, low_detail: bool = False) -> AnyKit:
    """`name` is one of our kits or a saved kit's path. By default it is the building's own."""
    if isinstance(name, AnyKit):
        return name
    name = kit_meant(name or building.kit or KIT_NAMES[0])
    if is_kit_file(name):
        return with_detail(read_kit(name), low_detail)
    return Kit(name, low_detail)


def looks_of(kit: AnyKit, building: Building, rising: bool = False) -> tuple[list[Look], np.ndarray]:
    """The distinct looks, and which of them each piece, and then each item of dressing, has."""
    ours, entries = (kit.stand_in, kit.entries) if isinstance(kit, OwnKit) else (kit, ())
    items = items_of(building)
    if not len(items):
        return [], np.zeros(0, int)
    appearances, which = appearances_of(building, ours.name, rising)
    looks: list[Look] = [
        Origin(replace(ours, finish=finish), class_name, Variant(variant), size, bend, damage)
        for class_name, variant, size, finish, bend, damage in appearances
    ]
    if not isinstance(kit, OwnKit):
        return looks, which
    mapped = np.isin(CLASS_NAMES, [entry.piece_class for entry in entries if entry.weight])
    # A class that an own kit lacks takes the meshes of its twin: a partition is one of its walls.
    classes = np.where(mapped | ~mapped[TWINS], np.arange(len(mapped)), TWINS)[items.classes]
    picks = np.full(len(items), -1)
    for index in np.flatnonzero(mapped):
        shares = np.cumsum([entry.weight * (entry.piece_class == CLASS_NAMES[index]) for entry in entries])
        # By place, so that a piece keeps its look through edits.
        chances = scatter(items.positions[classes == index])
        picks[classes == index] = shares.searchsorted(chances * shares[-1], side="right")
    pairs, which = np.unique(np.column_stack([which, picks]), axis=0, return_inverse=True)
    return [
        looks[number] if pick < 0 else OwnLook(kit, pick, looks[number].size) for number, pick in pairs.tolist()
    ], which.ravel()


def some_looks(looks: list[Look], which: np.ndarray) -> tuple[list[Look], np.ndarray]:
    """Only those that are used."""
    used, which = np.unique(which, return_inverse=True)
    return [looks[number] for number in used.tolist()], which


def making_meshes(looks: Sequence[Look], found: dict[Look, int] | None = None) -> Generator[None, None, list[Any]]:
    """A mesh for each look, as the kit makes it. Those that the file lacks are made a step at a time.

    A job that asks again and again keeps the meshes' ids in `found`, so that each is inspected once.
    """
    found, inspector = {} if found is None else found, Inspector()
    for look in looks:
        if look not in found:
            if isinstance(look, OwnLook):
                found[look] = own_mesh(look.kit, look.kit.entries[look.entry], look.size).session_uid
            else:
                found[look] = (yield from make_kit_mesh(look, inspector)).session_uid
            yield
    return with_ids(bpy.data.meshes, [found[look] for look in looks])

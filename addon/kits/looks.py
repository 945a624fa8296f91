"""Which mesh each piece wears, from one of our kits or an artist's own."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine.building.file import Building, is_kit_file, kit_meant
from ...engine.catalogue import CLASS_NAMES, TWINS
from ...engine.conditions.damage import GONE
from ...engine.doors.fitting import leaf_hosts
from ...engine.looks.appearance import appearances_of, items_of
from ...engine.looks.variants import Variant, scatter
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ..scene.new_data import with_ids
from .assets import making_worn
from .keys import Origin, fields_of, origin_of
from .marks import ASSET_KEY, Inspector
from .own_kits import own_mesh
from .worn import ROLES_KEY, Worn

AnyKit = Kit | OwnKit


class OwnLook(NamedTuple):
    kit: OwnKit
    entry: int
    stand_in: Origin


Look = Origin | OwnLook


def stand_in_of(kit: AnyKit) -> Kit:
    """The kit of ours that draws what it lacks, or itself."""
    return kit.stand_in if isinstance(kit, OwnKit) else kit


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


def looks_of(
    kit: AnyKit, building: Building, rising: bool = False, only: np.ndarray | None = None
) -> tuple[list[Look], np.ndarray]:
    """The distinct looks, and which of them each piece, and then each item of dressing, has; or `only` these."""
    ours, items = stand_in_of(kit), items_of(building)[slice(None) if only is None else only]
    if not len(items):
        return [], np.zeros(0, int)
    appearances, which = appearances_of(building, ours.name, rising, only)
    kits = {finish: replace(ours, finish=finish) for finish in {each.finish for each in appearances}}
    looks = [
        Origin(kits[finish], class_name, Variant(variant), size, bend, damage)
        for class_name, variant, size, finish, bend, damage in appearances
    ]
    if not isinstance(kit, OwnKit):
        return list[Look](looks), which
    entries = kit.entries
    mapped = np.isin(CLASS_NAMES, [entry.piece_class for entry in entries if entry.weight])
    # A class that an own kit lacks takes the meshes of its twin: a partition is one of its walls.
    classes = np.where(mapped | ~mapped[TWINS], np.arange(len(mapped)), TWINS)[items.classes]
    picks = np.full(len(items), -1)
    for index in np.flatnonzero(mapped):
        shares = np.cumsum([entry.weight * (entry.piece_class == CLASS_NAMES[index]) for entry in entries])
        # By place, so that a piece keeps its look through edits.
        chances = scatter(items.positions[classes == index])
        picks[classes == index] = shares.searchsorted(chances * shares[-1], side="right")
    # An own door has its own leaf, or none.
    hosts = leaf_hosts(building) if only is None else np.zeros(0, int)
    if len(spare := len(building.pieces) + np.flatnonzero((hosts >= 0) & (picks[hosts] >= 0))):
        picks[spare], which[spare] = -1, which[spare] + len(looks)
        looks += [look._replace(damage=GONE) for look in looks]
    pairs, which = np.unique(np.column_stack([which, picks]), axis=0, return_inverse=True)
    # An own mesh cannot be broken, so it stands whole unless nothing is left of its piece.
    return [
        look if pick < 0 or look.damage.gone else OwnLook(kit, pick, look)
        for look, pick in ((looks[number], pick) for number, pick in pairs.tolist())
    ], which.ravel()


def is_outgrown(mesh: Any, look: Look, repainted: bool) -> bool:
    """Whether a mesh is of the look's kit, but was made for a piece with other neighbours, or in another finish."""
    ours = look.stand_in if isinstance(look, OwnLook) else look
    if str(mesh.get(ASSET_KEY)).startswith("own_"):
        return ours.damage.gone or ((fields := fields_of(mesh)) is not None and fields[1] != ours.bend)
    # A mesh that 0.1 made has no roles, and stays among the others of its design.
    if ROLES_KEY not in mesh or not (origin := origin_of(mesh, ours.class_name)) or origin.kit.name != ours.kit.name:
        return False
    return repainted or (origin.variant, origin.bend, origin.damage) != (ours.variant, ours.bend, ours.damage)


def some_looks(looks: list[Look], which: np.ndarray) -> tuple[list[Look], np.ndarray]:
    """Only those that are used."""
    used, which = np.unique(which, return_inverse=True)
    return [looks[number] for number in used.tolist()], which


# The ids of a mesh, and of the materials in the object's own slots.
WornIds = tuple[int, list[tuple[int, int]]]


class Found(dict[Look, WornIds]):
    """What one job has made or inspected."""

    def __init__(self) -> None:
        self.inspector = Inspector()

    def worn(self, looks: Sequence[Look]) -> list[Worn]:
        meshes = with_ids(bpy.data.meshes, [self[look][0] for look in looks])
        materials = iter(with_ids(bpy.data.materials, [each for look in looks for _, each in self[look][1]]))
        return [
            Worn(mesh, tuple((slot, next(materials)) for slot, _ in self[look][1]))
            for look, mesh in zip(looks, meshes, strict=True)
        ]


def making_meshes(looks: Sequence[Look], found: Found | None = None) -> Generator[None, None, list[Worn]]:
    """What to wear for each look, as the kit makes it. What the file lacks is made a step at a time.

    A job that asks again and again keeps the ids in `found`, so that each is inspected once.
    """
    found = Found() if found is None else found
    for look in looks:
        if look not in found:
            if isinstance(look, OwnLook):
                found[look] = own_mesh(look.kit, look.kit.entries[look.entry], look.stand_in).session_uid, []
            else:
                found[look] = _ids((yield from making_worn(look, found.inspector)))
            yield
    return found.worn(looks)


def _ids(worn: Worn) -> WornIds:
    return worn.mesh.session_uid, [(slot, material.session_uid) for slot, material in worn.own]

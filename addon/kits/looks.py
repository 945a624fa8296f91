"""Which mesh each piece wears, from one of our kits or an artist's own."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine import steps
from ...engine.building.file import Building, is_kit_file, kit_meant
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_NAMES, TWINS
from ...engine.conditions.damage import GONE
from ...engine.doors.fitting import leaf_hosts
from ...engine.looks.appearance import appearing, items_of
from ...engine.looks.variants import Variant, scatter
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.assembly import recipes_of
from ...primitives_library.own_kits.assembly.parts import NOTHING, Recipe
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ..scene.new_data import with_ids
from .assets import making_worn
from .keys import Origin, fields_of, origin_of
from .marks import ASSET_KEY, Inspector
from .own_kits import measured
from .own_recipes import recipe_mesh, stem_of_recipe
from .own_stretched import stretched_mesh
from .worn import ROLES_KEY, Worn

AnyKit = Kit | OwnKit


class OwnLook(NamedTuple):
    kit: OwnKit
    made_of: Recipe | int  # or the number of the entry that is stretched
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
    return steps.finish(looking(kit, building, rising, only))


def looking(
    kit: AnyKit, building: Building, rising: bool = False, only: np.ndarray | None = None
) -> Generator[None, None, tuple[list[Look], np.ndarray]]:
    """The distinct looks, and which of them each piece, and then each item of dressing, has; or `only` these."""
    ours, items = stand_in_of(kit), items_of(building)[slice(None) if only is None else only]
    if not len(items):
        return [], np.zeros(0, int)
    appearances, which = yield from appearing(building, ours.name, rising, only)
    kits = {finish: replace(ours, finish=finish) for finish in {each.finish for each in appearances}}
    looks = [
        Origin(kits[finish], class_name, Variant(variant), size, bend, damage)
        for class_name, variant, size, finish, bend, damage in appearances
    ]
    if not isinstance(kit, OwnKit):
        return list[Look](looks), which
    return _own_looks(measured(kit), building, items, looks, which, leaf_hosts(building) if only is None else None)


def _stretched_picks(kit: OwnKit, items: Pieces, assembled: np.ndarray) -> np.ndarray:
    """For each item, the entry that is stretched to it, or -1."""
    weights = np.array([entry.weight * (entry.fit != "kit" or not kit.storey) for entry in kit.entries])
    names = np.array([entry.piece_class for entry in kit.entries], str)
    mapped = np.isin(CLASS_NAMES, names[weights > 0])
    # A class that an own kit lacks takes the meshes of its twin: a partition is one of its walls.
    twins = np.where(mapped | ~mapped[TWINS], np.arange(len(mapped)), TWINS)
    classes, picks = np.where(assembled, items.classes, twins[items.classes]), np.full(len(items), -1)
    for index in np.flatnonzero(mapped):
        shares = np.cumsum(weights * (names == CLASS_NAMES[index]))
        # Those that are assembled keep their share of the class.
        total = shares[-1] + sum(entry.weight for entry in kit.having(CLASS_NAMES[index]) if kit.storey)
        # By place, so that a piece keeps its look through edits.
        own = shares.searchsorted(scatter(items.positions[classes == index]) * total, side="right")
        picks[classes == index] = np.where(own < len(shares), own, -1)
    return picks


def _own_looks(
    kit: OwnKit, building: Building, items: Pieces, ours: list[Origin], which: np.ndarray, hosts: np.ndarray | None
) -> tuple[list[Look], np.ndarray]:
    stand_ins = [ours[number] for number in which.tolist()]
    recipes: list[Recipe | None] = [None] * len(items)
    if kit.storey and kit.having("wall"):
        recipes = recipes_of(kit, building, items, stand_ins)
    picks = _stretched_picks(kit, items, np.array([each is not None and bool(each.parts) for each in recipes], bool))
    # A door that is stretched has its own leaf, or none.
    for spare in () if hosts is None else np.flatnonzero((hosts >= 0) & (picks[hosts] >= 0)).tolist():
        picks[len(building.pieces) + spare], recipes[len(building.pieces) + spare] = -1, NOTHING

    def look(stand_in: Origin, pick: int, recipe: Recipe | None) -> Look:
        # An own mesh cannot be broken, so it stands whole unless nothing is left of its piece.
        if stand_in.damage.gone or (pick < 0 and recipe is None):
            return stand_in
        if pick >= 0:
            return OwnLook(kit, pick, stand_in)
        return OwnLook(kit, recipe, stand_in) if recipe and recipe.parts else stand_in._replace(damage=GONE)

    numbers: dict[Look, int] = {}
    looks = map(look, stand_ins, picks.tolist(), recipes)
    which = np.array([numbers.setdefault(each, len(numbers)) for each in looks], int)
    return list(numbers), which


def is_outgrown(mesh: Any, look: Look, repainted: bool) -> bool:
    """Whether a mesh is of the look's kit, but was made for a piece with other neighbours, or in another finish."""
    ours = look.stand_in if isinstance(look, OwnLook) else look
    if (key := str(mesh.get(ASSET_KEY))).startswith("own_"):
        if isinstance(look, OwnLook) and isinstance(look.made_of, Recipe):
            return not key.startswith(stem_of_recipe(look.kit, look.made_of, ours))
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


def _own_mesh(look: OwnLook, inspector: Inspector) -> Any:
    if isinstance(look.made_of, Recipe):
        return recipe_mesh(look.kit, look.made_of, look.stand_in, inspector)
    return stretched_mesh(look.kit, look.kit.entries[look.made_of], look.stand_in)


def making_meshes(looks: Sequence[Look], found: Found | None = None) -> Generator[None, None, list[Worn]]:
    """What to wear for each look, as the kit makes it. What the file lacks is made a step at a time.

    A job that asks again and again keeps the ids in `found`, so that each is inspected once.
    """
    found = Found() if found is None else found
    for look in looks:
        if look not in found:
            if isinstance(look, OwnLook):
                found[look] = _own_mesh(look, found.inspector).session_uid, []
            else:
                found[look] = _ids((yield from making_worn(look, found.inspector)))
            yield
    return found.worn(looks)


def _ids(worn: Worn) -> WornIds:
    return worn.mesh.session_uid, [(slot, material.session_uid) for slot, material in worn.own]

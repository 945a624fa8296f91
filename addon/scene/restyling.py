"""Giving buildings in a scene another kit, look or dressing."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.errors import MansardError
from ...engine.restyling import Restyling
from ...engine.restyling.dressing import with_other_take
from ...engine.restyling.paint import Chosen, with_their_blocks
from ...engine.steps import finish
from ..kits.looks import AnyKit, kit_for, looks_of
from .building import SceneBuilding, editable, root_of, select
from .changing import Change, change_to, changing
from .changing_many import changing_all

# How many objects took their look, how many kept theirs, and how many were set aside.
Counting = Generator[None, None, tuple[int, int, int]]


def swapping(roots: list[Any], kit_of: Callable[[Building], AnyKit]) -> Counting:
    def swap(standing: SceneBuilding) -> Change:
        return change_to(standing, standing.building, kit_of(standing.building))._replace(swaps=True)

    return changing_all(roots, swap)


def swap_kit(member: Any, kit: Path | str | AnyKit, low_detail: bool = False) -> int:
    """Returns how many pieces changed. Locked ones keep their look, as do those whose mesh is the artist's work."""
    return finish(swapping([root_of(member)], lambda building: kit_for(building, kit, low_detail)))[0]


def _reached(standing: SceneBuilding, reach: str) -> np.ndarray | None:
    if reach == "building":
        return None
    if not (chosen := standing.among(bpy.context.selected_objects or ())).any():
        raise MansardError(f"Select some pieces of {standing.root.name} first")
    return with_their_blocks(standing.building, chosen) if reach == "block" else chosen


def restyling(
    roots: list[Any], wishes_for: Callable[[Building], Restyling], reach: str = "building", chosen: Chosen | None = None
) -> Counting:
    """Of each whole "building", or of its "selection", or of the "block" that that is in; or of those `chosen`."""

    def restyle(standing: SceneBuilding) -> Change:
        building = wishes_for(standing.building).on(
            standing.building, _reached(standing, reach) if chosen is None else chosen
        )
        kit = standing.kit if building.kit == standing.building.kit else kit_for(building, None, standing.low_detail)
        change, (looks, which) = change_to(standing, building, kit), looks_of(standing.kit, standing.building)
        # Only what the wishes reach: a piece that kept an earlier look under a lock is otherwise left with it.
        numbers = {look: number for number, look in enumerate(change.looks)}
        before = np.array([numbers.get(look, -1) for look in looks], int)[which]
        return change._replace(restyled=change.restyled & (np.append(before, -1)[change.sources] != change.which))

    return changing_all(roots, restyle)


def retaking(root: Any, seed: int) -> Generator[None, None, int]:
    """Another take on the selected dressing. Returns how many items are new, and leaves the take selected."""
    standing = editable(root)
    del root
    first = len(standing.building.pieces)
    if not (chosen := (standing.among(bpy.context.selected_objects or ()) & ~standing.locked)[first:]).any():
        raise MansardError("All of the selected dressing is locked")
    building = with_other_take(standing.building, chosen, seed)
    change = change_to(standing, building, standing.kit)
    change = change._replace(restyled=np.zeros_like(change.restyled))
    (changed,) = yield from changing([standing], lambda _: change)
    is_new = change.sources < 0
    take = is_new | np.isin(change.sources, first + np.flatnonzero(chosen))
    select([changed.objects[row] for row in np.flatnonzero(take)], standing.root)
    return int(is_new.sum())

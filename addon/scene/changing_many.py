"""One change for each of several buildings, packed or not, at a cost for each that does not grow with their number."""

from collections.abc import Callable, Generator
from contextlib import suppress
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish, pause, to_the_end
from ..kits.looks import Found, making_meshes
from .building import SceneBuilding, editable
from .changing import Change, Changed, changing
from .instancer import remove_unused_groups
from .membership import Census
from .new_data import NewData, with_ids
from .packing import packing, unpack_all
from .repacking import checking_freshness, repack
from .untouched import References

ChangeOf = Callable[[SceneBuilding], Change]


def _as_objects(root_ids: list[int], packed: list[int], change_of: ChangeOf) -> Generator[None, None, list[Changed]]:
    """Those that are `packed` are unpacked for the while."""
    if packed:
        unpack_all(with_ids(bpy.data.objects, packed))
    try:
        census = Census()
        return (yield from changing([editable(census.root(each), False, census) for each in root_ids], change_of))
    finally:
        with suppress(ReferenceError):
            finish(packing(packed) if packed else pause())


def _repacking(plans: list[tuple[SceneBuilding, Change]], found: Found) -> Generator[None, None, None]:
    for number, (standing, change) in enumerate(plans):
        pair = [each for each, _ in plans[max(number - 1, 0) : number + 1]]
        for each in pair:
            each.take_back()
        like = pair[0].instancers[0] if number else None
        repack(standing, change.building, change.kit, found.worn(change.looks), change.which, like)
        for each in pair:
            each.let_go()
        del like
        yield
    remove_unused_groups()


def changing_all(roots: list[Any], change_of: ChangeOf) -> Generator[None, None, tuple[int, int, int]]:
    """Returns how many pieces took their look, how many kept theirs, and how many were set aside."""
    root_ids, census, references, found = [each.session_uid for each in roots], Census(), References(), Found()
    del roots
    fresh, others, packed, new_data = list[tuple[SceneBuilding, Change]](), [], [], NewData()
    try:
        for root_id in root_ids:
            is_packed = census.is_packed(root_id)
            standing = editable(census.root(root_id), True, census) if is_packed else None
            if standing and (yield from checking_freshness(standing, references, found)):
                yield from standing.during(pause())
                fresh.append((standing, change := change_of(standing)))
                standing.let_go()
                yield
                yield from making_meshes(change.looks, found)
            else:
                others.append(root_id)
                packed += [root_id] * is_packed
        del standing
        changed = (yield from _as_objects(others, packed, change_of)) if others else []
        if fresh:
            yield from to_the_end(_repacking(fresh, found))
    finally:
        new_data.remove_unused()
    counts = [each[1:] for each in changed] + [(int(change.restyled.sum()), 0, 0) for _, change in fresh]
    restyled, refused, aside = np.sum(counts, axis=0).tolist()
    return restyled, refused, aside

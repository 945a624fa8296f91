"""Replace With: what was chosen always goes in, and the building makes way for it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.facts import with_article
from ..building.contact import point_keys
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, IS_DOOR, IS_SLOTLESS, IS_STAIR, turned
from ..editing.faults import NoSoundFill, refusal
from ..editing.selection import Chosen, as_mask
from ..errors import MansardError
from ..massing import Access
from ..massing.blocks import ENTRANCES
from ..massing.circulation import shaft
from ..pipeline.results import Edit, EditSteps
from ..slots.occupancy import stair_heads
from ..soundness import check
from ..soundness.clearance import with_room
from ..steps import finish
from .bays import Selection
from .blocks import Blocks
from .changes import SetWays
from .offers import OFFERS
from .rebuilding import reshaping
from .standing import Standing


def _selection(building: Building, chosen: Chosen, locked: Chosen) -> Selection:
    return Selection(Standing(Blocks(building), locked), as_mask(chosen, building.pieces))


def offers(building: Building, chosen: Chosen, locked: Chosen = ()) -> dict[str, str]:
    """The name of each thing that fits any of the chosen pieces' places, with the class that shows what it is."""
    selection = _selection(building, chosen, locked)
    return {name: found for name, offer in OFFERS.items() if (found := selection.class_for(offer)) is not None}


def _making_way(standing: Standing, gone: np.ndarray, new: Pieces, slots: np.ndarray) -> np.ndarray:
    """With the fittings that are in the new pieces' way, and any outside stair that would lead to no door."""
    pieces, points = standing.pieces, standing.slots.points[slots]
    gone = gone | ~with_room(pieces, new) & standing.ours & ~standing.locked
    stairs = np.flatnonzero((IS_STAIR & IS_SLOTLESS)[pieces.classes] & pieces.is_square)
    closed = np.setdiff1d(point_keys(points), point_keys(np.rint(new.positions[IS_DOOR[new.classes]] / (CELL / 2))))
    gone[stairs] |= np.isin(point_keys(stair_heads(pieces)), closed) & ~standing.locked[stairs]
    if not with_room(new, pieces[~gone]).all():
        raise MansardError("A locked piece, or one of your own, is in the way")
    return gone


def _ways(standing: Standing, new: Pieces, slots: np.ndarray) -> list[tuple[Access, ...]]:
    """The best first. Entrances that are now wall are gone, and a stair that stands behind a new door is to move."""
    doors = new[IS_DOOR[new.classes] & (new.positions[:, 2] == CELL / 2)]
    cells = np.rint(doors.positions[:, :2] / CELL - DIRECTIONS[doors.turns] / 2).astype(int).tolist()
    opened = [Access("door", x, y, turn) for (x, y), turn in zip(cells, doors.turns.tolist(), strict=True)]
    replaced = standing.slots.points[slots].tolist()

    def is_replaced(way: Access) -> bool:
        return (np.array([2 * way.x, 2 * way.y, 1]) + turned(np.array([1, 0, 0]), way.turn)).tolist() in replaced

    def doors_behind(way: Access) -> list[Access]:
        steps, storeys = shaft(way)
        own = [(np.array([way.x, way.y]) + step * DIRECTIONS[way.turn]).tolist() for step in steps if 0 in storeys]
        return [door for door in opened if [door.x, door.y] in own]

    ways = tuple(way for way in standing.massing.access if way.kind not in ENTRANCES or not is_replaced(way))
    was_entrance = {way._replace(kind="door") for way in standing.massing.access if way.kind in ENTRANCES}
    ways += tuple(door for door in opened if door in was_entrance)
    moved = tuple(each for way in ways for each in doors_behind(way) or [way])
    return list(dict.fromkeys([moved, ways]))


def replacing(building: Building, chosen: Chosen, what: str, *, locked: Chosen = (), **options: Any) -> EditSteps:
    """`what` is one of the `offers`. Chosen pieces in places that it does not fit stay."""
    if what not in OFFERS:
        raise MansardError(f"There is nothing called {what!r:.40} to replace with; choose from {', '.join(OFFERS)}")
    yield 0.0
    selection = _selection(building, chosen, locked)
    standing = selection.standing
    gone, new, slots = selection.replaced(OFFERS[what])
    if not gone.any() and not len(new):
        fitting = ", ".join(offers(building, chosen, locked))
        reason = f"These would: {fitting}" if fitting else "Select walls, railings or roofing that are not locked"
        raise MansardError(f"{with_article(what).capitalize()} does not fit there. {reason}")
    gone = _making_way(standing, gone, new, slots)
    kept = np.flatnonzero(~gone)
    changed = replace(building, pieces=building.pieces[kept] + new.moved(standing.blocks.origin))
    # The same cells, whatever the new pieces would suggest of them.
    changed = replace(changed, massing=standing.blocks.context.building_of(building.pieces, standing.massing).massing)
    held = np.append(standing.locked[kept], np.ones(len(new), bool))
    *bolder, last = _ways(standing, new, slots)
    edit = None
    for ways in bolder:
        with suppress(NoSoundFill):
            edit = yield from reshaping(changed, SetWays(ways), locked=held, **options)
    try:
        edit = edit or (yield from reshaping(changed, SetWays(last), locked=held, **options))
    except NoSoundFill as error:
        raise NoSoundFill(error.cause, "", kept[error.pieces[error.pieces < len(kept)]]) from error
    kept = kept[edit.kept[edit.kept < len(kept)]]
    if not edit.report.sound and check(building.pieces, building.grid).sound:
        raise refusal(edit.report.faults[0], edit.building.pieces, kept)
    return replace(edit, kept=kept, removed=len(building.pieces) - len(kept))


def replace_with(building: Building, chosen: Chosen, what: str, **options: Any) -> Edit:
    return finish(replacing(building, chosen, what, **options))

"""Age, ruin and weather. They change how pieces look and add dressing, so each can be taken off again."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..brief.document import wants
from ..building.pieces import NO_PIECES, Pieces
from ..catalogue import CELL, IS_DRESSING
from ..errors import MansardError
from ..validation import Malformed
from . import traces
from .attached import fates_of
from .collapse import Towers, towers_of
from .damage import GONE, NO_DAMAGE, Damage
from .footprint import Footprint
from .kinds import IS_TRACE, PLACES
from .marks import marks_of
from .ruin import Ruin
from .strengths import CONDITIONS, Strengths, check_conditions, conditions_of
from .zones import zones_of

if TYPE_CHECKING:
    from ..building.file import Building

__all__ = ["CONDITIONS", "IS_TRACE", "check_conditions", "conditions_of", "damages_of", "fallen", "with_conditions"]


def strengths_of(building: "Building") -> Strengths:
    return building.look.get("conditions", {})


def _ruin_of(building: "Building") -> Ruin | None:
    strengths = strengths_of(building)
    ruined, roofless = strengths.get("ruined", 0), bool(strengths.get("roofless"))
    if not (ruined or roofless):
        return None
    towers = towers_of(building.massing, bool(wants(building.brief or {}, "tower", "spire", "dome", "clock", "bell")))
    plan = building.pieces.positions[:, :2]
    if any((np.abs(plan - plan.clip(*box)) < CELL).all() for box in towers.sheltered):  # it alone is to be ruined
        towers = Towers([], [])
    return Ruin(Footprint(building.pieces), towers, ruined, roofless, building.seed or 0)


def _breaks(building: "Building", ruin: Ruin, items: Pieces) -> list[Damage]:
    """Items are known by class and pose, so they may be any of the building's own, or new ones."""
    pieces, bears, broken = building.pieces, ruin.fabric.bears, ruin.of_bearers()
    keys, own = items.keys(), pieces.keys()
    found = {own[piece]: broken.get(piece, NO_DAMAGE) for piece in np.flatnonzero(bears).tolist()}
    attached = pieces[~bears] + items[(IS_DRESSING & ~(IS_TRACE & (PLACES == "floor")))[items.classes]]
    found |= dict(zip(attached.keys(), fates_of(attached, ruin), strict=True))
    return [found.get(key, NO_DAMAGE) for key in keys]


def _damages_throughout(building: "Building", items: Pieces) -> tuple[list[Damage], np.ndarray]:
    if not (strengths := strengths_of(building)) or not len(items):
        return [NO_DAMAGE], np.zeros(len(items), int)
    ruin = _ruin_of(building)
    footprint = ruin.footprint if ruin else Footprint(building.pieces)
    cover = footprint.highest(ruin.share_left() > 0.5 if ruin else footprint.is_sheet)
    marks, which = marks_of(items, footprint, cover, strengths, building.seed or 0)
    if not ruin:
        return marks, which
    numbers: dict[Damage, int] = {}
    both = (
        GONE if broken.gone else marks[mark]._replace(tops=broken.tops, timbers=broken.timbers)
        for mark, broken in zip(which.tolist(), _breaks(building, ruin, items), strict=True)
    )
    which = np.array([numbers.setdefault(damage, len(numbers)) for damage in both])
    return list(numbers), which


def damages_of(building: "Building", items: Pieces) -> tuple[list[Damage], np.ndarray]:
    """The distinct damages, and which of them each of some pieces or dressing has."""
    numbers, which = dict[Damage, int](), np.zeros(len(items), int)
    for zone, within in zones_of(building, items):
        damages, own = _damages_throughout(zone, items)
        which[within] = np.array([numbers.setdefault(damage, len(numbers)) for damage in damages])[own[within]]
    return list(numbers), which


def fallen(building: "Building", items: Pieces) -> np.ndarray:
    """Which of some items would hang on broken masonry or a lost roof, and so are not shown."""
    gone = np.zeros(len(items), bool)
    for zone, within in zones_of(building, items):
        if ruin := _ruin_of(zone):
            gone[within] = [each.gone for each in _breaks(zone, ruin, items[within])]
    return gone


def traces_on(building: "Building") -> Pieces:
    """The dressing that its conditions bring."""
    found = NO_PIECES
    for zone, _ in zones_of(building, NO_PIECES):
        laid = _traces_throughout(zone)
        own = [within for other, within in zones_of(building, laid) if other.look == zone.look]
        found += laid[np.any(own, axis=0) & (laid.found_in(found) < 0)]
    return found


def _traces_throughout(building: "Building") -> Pieces:
    strengths, seed, found = strengths_of(building), building.seed or 0, NO_PIECES
    if not strengths or not (footprint := Footprint(building.pieces)).is_sheet.any():
        return found
    abandoned, growth = strengths.get("abandoned", 0), strengths.get("overgrown", 0)
    if "ruined" in strengths and (ruin := _ruin_of(building)):
        found += traces.rubble(ruin, seed)
    found += traces.plants(footprint, "dry_weeds", 1.1 * abandoned, 5, (0.13 * CELL, 0.6 * CELL), seed)
    found += traces.plants(footprint, "litter", 0.35 * abandoned, 1, (0.35 * CELL, 0.6 * CELL), seed)
    found += traces.plants(footprint, "long_grass", 1.1 * growth, 3, (0.15 * CELL, 0.8 * CELL), seed)
    found += traces.plants(footprint, "wild_bush", 0.55 * growth, 2, (0.2 * CELL, 0.5 * CELL), seed)
    if abandoned >= 0.5:
        found += traces.dead_tree(footprint, seed)
    if "snowy" in strengths:
        found += traces.drifts(footprint)
    if "lit" in strengths:
        found += traces.lamps(footprint, strengths["lit"], seed) + traces.string_lights(footprint)
        found += traces.standing_lamps(footprint, seed)
    # Round a podium, the land is lower than the pieces.
    outdoors = np.isinf(footprint.highest(footprint.is_sheet)(footprint.cells(found.positions)))
    return found.moved(np.outer(outdoors & (PLACES[found.classes] == "floor"), (0, 0, -building.look.get("raised", 0))))


def with_conditions(building: "Building", strengths: Strengths) -> "Building":
    """With these in place of those that it had. Each has a strength from 0 to 1."""
    try:
        strengths = check_conditions(strengths)
    except Malformed as error:
        raise MansardError(f"{str(error)[0].upper()}{str(error)[1:]}") from error
    look = {key: value for key, value in building.look.items() if key != "conditions"}
    building = replace(building, look=look | {"conditions": strengths} if strengths else look)
    return replace(building, dressing=building.dressing[~IS_TRACE[building.dressing.classes]] + traces_on(building))

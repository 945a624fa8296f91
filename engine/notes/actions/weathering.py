"""Orders that change conditions."""

from typing import Any

from ...building.file import Building
from ...building.pieces import Pieces
from ...conditions import damages_of
from ...conditions.zones import COLLAPSING, zones_of
from ...errors import MansardError
from ...restyling import Restyling, paint
from ..things import BLOCKS, SURFACES, WHOLE, Thing
from .blocks import blocks_meant
from .locating import located
from .painting import place_of
from .work import Needless, Work

_DECAY = ("old", "abandoned", "ruined", "roofless", "boarded", "smashed")


def _strength(building: Building, items: Pieces, name: str) -> float:
    zones = zones_of(building, items)
    return max((zone.look.get("conditions", {}).get(name, 0) for zone, within in zones if within.any()), default=0)


def _marks(building: Building) -> tuple[list[Any], int]:
    damages, which = damages_of(building, building.pieces)
    return [damages[number] for number in which.tolist()], len(building.dressing)


def with_strengths(work: Work, thing: Thing, strengths: dict[str, float]) -> tuple[Work, str]:
    """Weather falls on all of a block, so its walls or its roof stand for it."""
    if thing.kind in SURFACES and not (thing.sides or thing.storey or (thing.pointed and work.selection.any())):
        thing = thing.host or Thing("block" if blocks_meant(work, thing) else "building", plural=True)
    elif thing.kind == "room" and not thing.name:
        thing = Thing("building")
    elif not thing.kind and work.selection.any() and any(strengths.get(name) for name in COLLAPSING):
        thing = Thing("block", plural=True)  # or the wall that a wing shares would bring its neighbour down
    is_small = thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "dome", "spire")
    if is_small and any(strengths.get(name) for name in COLLAPSING):
        raise MansardError("Only whole blocks fall into ruin. Try a hole, or abandoned")
    mask = located(work, thing)
    is_of_windows = thing.kind == "window" and strengths.keys() <= {"lit", "boarded", "smashed"}
    where = paint.where_of(work.building, mask, work.are("window") if is_of_windows else None)
    building = (
        paint.in_condition(work.building, where, strengths)
        if where
        else Restyling(conditions=strengths).on(work.building)
    )
    now = {name: _strength(building, work.items[mask], name) for name in strengths}
    was = {name: _strength(work.building, work.items[mask], name) for name in strengths}
    said = [
        f"{name}, at {now[name]:.0%}" if now[name] else f"no longer {name}" for name in now if now[name] != was[name]
    ]
    if not said and building.look == work.building.look:
        raise Needless(
            f"It is {'as' if any(now.values()) else 'not'} {' or '.join(now)}" + " as it can be" * any(now.values())
        )
    if _marks(building) == _marks(work.building):
        raise MansardError("That would not show there")
    return work.with_look(building), ", ".join(said or now) + place_of(work, where).replace(" of the", " at the")


def conditioned(work: Work, thing: Thing, value: tuple[str, str, float]) -> tuple[Work, str]:
    name, how, amount = value
    now = _strength(work.building, work.items if thing.kind == "room" else work.items[located(work, thing)], name)
    if how == "by":
        amount = now + amount if now else 0.7 * (amount > 0)
    elif (amount == 0.7 and name in ("roofless", "boarded")) or (amount == 0.7 and now >= amount):
        amount = 1.0
    return with_strengths(work, thing, {name: round(min(max(amount, 0), 1), 2)})


def mended(work: Work, thing: Thing, _: None = None) -> tuple[Work, str]:
    return with_strengths(work, thing, dict.fromkeys(_DECAY, 0.0))

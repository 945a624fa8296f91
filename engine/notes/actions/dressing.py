"""Orders that add dressing, or take it away."""

from dataclasses import replace

import numpy as np

from ...brief.document import Brief, tidied
from ...brief.facts import counted, with_article
from ...building.file import Building
from ...building.pieces import Pieces
from ...catalogue import CELL, CLASS_NAMES
from ...catalogue.dressing import ENTRIES, NARROWER
from ...dressing import dressing_found
from ...dressing.lettering import MAX_DENSITY
from ...dressing.placing import place
from ...dressing.plot import Plot
from ...dressing.space import IS_RULED, Taken, as_pieces, boxes_of_items, items_of
from ...errors import MansardError
from ...massing.blocks import SIDES
from ...restyling import Restyling, paint
from ...restyling.dressing import redressed, ruled_dressing, type_of, with_dressing
from ..things import WHOLE, Thing
from .kinds import classes_of, named
from .locating import located, region_of
from .work import Needless, Work

_MOST_TRIED = 40
_NEAR = 1.6 * CELL


def count_of(building: Building, kind: str) -> int:
    return len(dressing_found(building, kind) or ())


def with_part(building: Building, kind: str, part: Brief | None) -> Building:
    """Its brief has this in place of all that it said of the kind, so that later edits keep to it."""
    if building.brief is None:
        return building
    kinds = (kind, *NARROWER.get(kind, ()) * bool(part and part.get("count") == 0))
    old = [each for each in building.brief.get("parts", ()) if each["kind"] in kinds and each.get("count") != 0]
    looks = {key: each[key] for each in old for key in ("colour", "material", "text", "form") if key in each}
    parts = [each for each in building.brief.get("parts", ()) if each["kind"] not in kinds]
    parts += [part if part.get("count") == 0 else looks | part] if part else [{"kind": kind} | looks] * bool(looks)
    return replace(building, brief=tidied(building.brief | {"parts": parts}))


def _placed(building: Building, part: Brief) -> Pieces:
    """Around the dressing that stands."""
    if not building.massing:
        raise MansardError("This building has no stored blocks to place dressing by. Use Add Piece")
    plot, standing = Plot(building, building.massing), building.dressing[IS_RULED[building.dressing.classes]]
    if len(standing):
        plot.space.take(boxes_of_items(items_of(standing, building.grid), plot.face), Taken.DRESSING)
    place(plot, part, (type_of(building), building.kit), 1.0)
    return as_pieces(plot.items, building.grid)


def _nearest(work: Work, part: Brief, region: np.ndarray, count: int | None) -> Pieces:
    """Of all the places that it may take, those in a region; or else those nearest to it."""
    found = _placed(work.building, part | {"count": _MOST_TRIED})
    there = work.items[region]
    gaps = (
        (np.abs(found.positions[:, None] - there.positions) - there.half_extents()).clip(min=0).max(axis=2).min(axis=1)
    )
    counts = np.array([ENTRIES[CLASS_NAMES[index]].counts > 0 for index in found.classes], bool)
    # An item that only carries another on goes with that one.
    heads, groups = np.flatnonzero(counts), np.cumsum(counts) - 1
    order = [n for n in np.argsort(gaps[heads], kind="stable") if gaps[heads[n]] <= _NEAR]
    touching = sum(gaps[heads] <= CELL / 20)
    return found[np.isin(groups, order[: count or min(touching, 12) or 2])]


def added(work: Work, thing: Thing, count: int | None, size: str | None = None) -> tuple[Work, str]:
    building, kind, region = work.building, thing.kind, region_of(work, thing)
    had, on_roof = (
        count_of(building, kind),
        thing.host is not None and thing.host.kind == "roof" and not thing.host.host,
    )
    side = next((each for each in thing.sides if each in SIDES), "top" if on_roof else next(iter(thing.sides), None))
    part: Brief = {"kind": kind, "side": side, "storey": max(thing.storey, 0) or None, "count": count, "size": size}
    part = {key: value for key, value in part.items() if value}
    is_anywhere = (
        region.all()
        or on_roof
        or (
            thing.host is not None
            and thing.host.kind in ("window", "walls")
            and thing.host.plural
            and not work.selection.any()
            and not thing.host.sides
            and not thing.host.storey
        )
    )
    after = None
    if is_anywhere and not had and "density" in building.look and building.brief is not None:
        # By the rules, so that it follows later edits; unless they would put it in another's place.
        ruled = redressed(with_part(building, kind, part))
        after = ruled if (building.dressing.found_in(ruled.dressing) >= 0).all() and count_of(ruled, kind) else None
    if after is None:
        new = _placed(building, part) if is_anywhere else _nearest(work, part, region, count)
        after = with_dressing(building, building.dressing + new)
    if not (gain := count_of(after, kind) - had):
        if had and not count:
            raise Needless(f"It has {kind} wherever there is room")
        raise MansardError(f"There is no room for {f'another {named(thing)}' if had else with_article(named(thing))}")
    sides = [
        each.sides
        for each in dressing_found(after, kind) or ()
        if after.dressing[each.item : each.item + 1].found_in(building.dressing)[0] < 0
    ]
    if side in SIDES and not any(side in each for each in sides):
        raise MansardError(f"There is no room for {with_article(kind)} at the {side}")
    return work.with_look(after), f"added {counted(gain, kind)}" + f" at the {side}" * (side in SIDES)


def removed(work: Work, thing: Thing, mask: np.ndarray) -> tuple[Work, str]:
    building, gone, kind = work.building, work.of_dressing(mask), thing.kind
    own = classes_of(kind)
    after = with_dressing(building, building.dressing[~gone])
    if kind not in ("dressing", "furniture") and not own[after.dressing.classes].any():
        ruled = ruled_dressing(building)
        after = replace(with_part(after, kind, {"kind": kind, "count": 0}), ruled_dressing=ruled[~own[ruled.classes]])
        after = with_dressing(after, after.dressing)
    loss = count_of(building, kind) - count_of(after, kind)
    return work.with_look(after), f"removed {counted(loss, kind) if loss else counted(int(gone.sum()), 'item')}"


def _count(building: Building) -> int:
    return int(IS_RULED[building.dressing.classes].sum())


def denser(work: Work, thing: Thing, change: float) -> tuple[Work, str]:
    """The next density that shows."""
    building = work.building
    where = paint.where_of(building, located(work, thing.host or Thing(sides=thing.sides)))
    density = building.look.get("density", 0)
    while density != (density := float(np.clip(density + change, 0, MAX_DENSITY))) or where:
        after = paint.with_density(building, where, density) if where else Restyling(density=density).on(building)
        if (gain := _count(after) - _count(building)) * change > 0:
            return work.with_look(after), f"{counted(abs(gain), 'item')} {'more' if gain > 0 else 'less'} of dressing"
        if density in (0, MAX_DENSITY):
            break
    raise Needless(f"It has as {'much' if change > 0 else 'little'} dressing as its type gives. Name the things")


def stripped(work: Work, thing: Thing) -> tuple[Work, str]:
    had = _count(work.building)
    if (
        (not thing.host or thing.host.kind in WHOLE)
        and not thing.sides
        and not work.selection.any()
        and not work.spared
    ):
        work = work.with_look(Restyling(density=0).on(work.building))
    if _count(work.building) or not had:
        gone = located(work, thing)
        for spared in work.spared:
            gone = gone & ~work.are(spared.kind)
        work = removed(work, thing, gone)[0]
    return work, f"removed {counted(had - _count(work.building), 'item')} of dressing"

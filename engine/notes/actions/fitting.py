"""Orders that add openings, and the fittings that rules place."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...brief.document import Brief
from ...brief.facts import with_article
from ...catalogue import CELL, CLASS_INDEX, CLASS_NAMES, class_mask
from ...errors import MansardError
from ...fittings import FITTINGS
from ...fittings.bays import PROMINENCE
from ...fittings.shell import Shell
from ...looks.strokes import sides_of, storeys_of
from ...massing.blocks import SIDES
from ...reshaping import SetForm
from ...slots.order import SlotOrder
from ..things import BLOCKS, WHOLE, Thing
from .blocks import blocks_meant
from .kinds import classes_of, named
from .locating import located, region_of, within
from .massing import body_of
from .openings import OFFER_OF_CLASS, WHY_NOT, gained, offer_of, replaced, replacing_with, spread_over
from .work import Doing, Needless, Work

_ON_THE_ROOF = ("dormer", "chimney", "corbelled turret", "battlements", "false front", "hayloft door")
_OVER_A_DOOR = ("balcony", "window", "rose window", "dormer", "hayloft door")
_COUNTED = ("door", "window", "dormer", "chimney", "hole")  # with no "a", a terse note still means one
_MOST_TRIES = 8
_UPSTAIRS = {"balcony": True, "door": False, "bay window": False, "garage": False, "shopfront": False}
_IS_BLANK, _IS_PARAPET = class_mask("wall"), class_mask("low_wall", "solid_parapet", "railing")
_MOST_CLICKED = 4


def _in_blank_wall(work: Work, thing: Thing, region: np.ndarray, count: int | None) -> Doing:
    """A hole may take a window's place too, or a slope's."""
    classes, windows = work.items.classes, classes_of("window")
    is_in_roof = thing.kind == "hole" and ("top" in thing.sides or bool(thing.host and thing.host.kind == "roof"))
    sites = (
        class_mask("sloped_roof", "low_sloped_roof") if is_in_roof else _IS_BLANK | (windows & (thing.kind == "hole"))
    )
    sites = within(work, thing._replace(sides=tuple(set(thing.sides) - {"top"})), sites[classes] & region)
    sites &= ~np.append(work.locked, np.zeros(len(work.building.dressing), bool))
    if not sites.any():
        raise MansardError(f"There is no {'plain slope' if is_in_roof else 'blank wall'} there for a {thing.kind}")
    shows = PROMINENCE[sides_of(work.items)] * bool(count)
    keys = (shows, ~_IS_BLANK[classes], storeys_of(work.building, work.items)) if thing.kind == "hole" else (shows,)
    chosen = spread_over(work, sites, count or (3 if thing.kind == "hole" else max(2, (sites.sum() + 1) // 2)), *keys)
    usual = np.bincount(classes[(windows & ~class_mask("shop_window", "bay_window"))[classes]], minlength=1).argmax()
    what = "hole" if thing.kind == "hole" else OFFER_OF_CLASS.get(CLASS_NAMES[usual], "window")
    return gained(work, (yield from replacing_with(work, chosen, what)), thing)


def _by_rule(work: Work, thing: Thing, region: np.ndarray, count: int | None) -> Doing:
    building, massing = work.building, work.building.massing
    if not massing:
        raise MansardError(f"This building has no stored blocks to place a {thing.kind} by. Select where it goes")
    origin, kind = np.array(massing.origin), thing.kind
    shell = Shell(building.pieces.moved(-origin), SlotOrder(massing), work.of_pieces(region) & ~work.locked)
    shell.settled |= shell.holds(*np.array(CLASS_NAMES)[classes_of(kind)]) & (kind not in ("door", "shopfront"))
    side = next((each for each in thing.sides if each != "top"), None)
    if kind in ("chimney", "corbelled turret") and not side and not region.all():
        own, whole = (work.items.positions[each, :2].mean(axis=0) for each in (region, np.ones_like(region)))
        axis = int(np.abs(own - whole).argmax())
        side = SIDES[axis + 2 * (own[axis] < whole[axis])]
    part: Brief = {"kind": kind} | ({"side": side} if side else {})
    storeys = storeys_of(building, work.items)[within(work, Thing(storey=thing.storey), region & work.are("walls"))]
    if thing.storey and kind not in _ON_THE_ROOF and len(storeys):
        # In Britain the first floor is upstairs.
        part["storey"] = max(int(storeys[storeys > 0].min(initial=99)), 1 + (kind == "balcony"))
    if kind == "door":
        doors = (
            shell.facing(part)
            & (shell.storey == 0)
            & shell.holds(*np.array(CLASS_NAMES)[classes_of(kind)])
            & ~shell.covered
        )
        count = int(doors.sum()) + (count or 2)
    elif kind in ("bay window", "balcony") and not count:
        count = 3 if thing.plural else 1
    FITTINGS[kind].place(shell, part | ({"count": count} if count and kind not in ("shopfront", "battlements") else {}))
    pieces, kept = shell.standing().moved(origin), np.flatnonzero(shell.kept)
    fitted = replace(
        building, pieces=building.pieces[kept] + pieces[len(kept) :], massing=replace(massing, access=shell.access())
    )
    return gained(work, (yield from work.refitted(fitted, kept)), thing)


def _crenellated(work: Work, thing: Thing, region: np.ndarray) -> Doing:
    """They need a flat roof."""
    said = ""
    if not (_IS_PARAPET[work.items.classes] & region & (storeys_of(work.building, work.items) > 1)).any():
        blocks = blocks_meant(work, thing) or body_of(work)
        flattened = yield from work.reshaped(*(SetForm(block.name, roof="flat") for block in blocks))
        work, region, said = flattened, np.ones(len(flattened.items), bool), ", on a roof made flat for them"
        region &= located(work, thing.host) if thing.host and thing.host.kind in BLOCKS else True
    edges = within(work, thing, region & _IS_PARAPET[work.items.classes] & (storeys_of(work.building, work.items) > 1))
    plain = edges & (work.items.classes != CLASS_INDEX["low_wall"])
    if not plain.any() and not said:
        raise Needless("It has battlements already")
    if not edges.any():
        raise MansardError("Its roof has no free edge for battlements")
    return (yield from replacing_with(work, plain, "battlements")) if plain.any() else work, f"added battlements{said}"


def _over_the_door(work: Work, thing: Thing, host: Thing, count: int | None) -> Doing:
    """Or else on its side."""
    door = work.items[located(work, host)]
    over = work.are("walls") & (np.abs(work.items.positions - door.positions[0] - (0, 0, CELL)).max(axis=1) < CELL / 2)
    with suppress(MansardError):
        return (yield from replaced(work, over, thing))
    return (yield from added(work, thing._replace(host=None, every=True, sides=(SIDES[door.turns[0]],)), count))


def _anywhere(work: Work, thing: Thing, region: np.ndarray, count: int | None) -> Doing:
    """The rules want a handsome place, and have found none."""
    storeys = storeys_of(work.building, work.items)
    sites = within(work, thing, region & (storeys > 1 if _UPSTAIRS[thing.kind] else storeys == 1))
    sites &= (_IS_BLANK | class_mask("window_wall", "small_window", "tall_window"))[work.items.classes]
    for _ in range(_MOST_TRIES):
        if (chosen := spread_over(work, sites, count or 1, PROMINENCE[sides_of(work.items)], storeys)).any():
            with suppress(MansardError):
                return (yield from replaced(work, chosen, thing))
        sites &= ~chosen
    raise MansardError(f"There is no room for {with_article(named(thing))}{WHY_NOT.get(thing.kind, '')}")


def added(work: Work, thing: Thing, count: int | None) -> Doing:
    """In the place of a few pieces that are pointed at. Where it does not fit that, a click stands for its block."""
    region, kind, host = region_of(work, thing), thing.kind, thing.host or Thing()
    count = count or (1 if kind in _COUNTED and not thing.plural else None)
    if host.kind == "door" and kind in _OVER_A_DOOR:
        return (yield from _over_the_door(work, thing, host, count))
    is_selected, is_few = region is work.selection, work.of_pieces(region).sum() <= _MOST_CLICKED
    is_pointed_at = is_selected or host.pointed or host.kind not in (*WHOLE, *BLOCKS, "roof", "walls")
    is_a_spot = is_few and work.of_pieces(region).sum() >= (count or 1) and not (thing.sides or thing.storey)
    if is_pointed_at and is_a_spot and offer_of(kind) and kind != "battlements" and (count or not thing.plural):
        try:
            return (yield from replaced(work, region, thing))
        except MansardError:
            if host.pointed and kind not in _ON_THE_ROOF:
                raise
    if is_selected and (is_few or kind in _ON_THE_ROOF):
        region = located(work, Thing("block", plural=True))
    if kind == "battlements":
        return (yield from _crenellated(work, thing, region))
    if kind in ("window", "hole"):
        return (yield from _in_blank_wall(work, thing, region, count))
    try:
        return (yield from _by_rule(work, thing, region, count))
    except MansardError:
        if kind not in _UPSTAIRS:
            raise
    return (yield from _anywhere(work, thing, region, count))

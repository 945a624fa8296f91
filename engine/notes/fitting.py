"""Orders that change what stands in walls and on roofs: openings, and the fittings that rules place."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..brief.document import Brief
from ..brief.facts import counted
from ..catalogue import CELL, CLASS_INDEX, CLASS_NAMES, IS_ROOF, IS_SLOTLESS, TWINS, class_mask
from ..errors import MansardError
from ..fittings import FITTINGS
from ..fittings.bays import PROMINENCE, spread
from ..fittings.finding import WINDOW_FORMS, find
from ..fittings.shell import Shell
from ..looks.finish import OPENING_FORMS
from ..looks.strokes import sides_of, storeys_of
from ..massing.blocks import SIDES
from ..reshaping import SetForm, replacing
from ..reshaping.offers import OFFERS
from ..restyling import paint
from ..slots.order import SlotOrder
from .locating import blocks_meant, classes_of, located, named, region_of, within
from .things import BLOCKS, WHOLE, Thing
from .work import Doing, Needless, Work

KINDS = (*FITTINGS.keys() - {"stilts"}, "hole")
_OFFERED_AS = {"garage": "garage door", "walls": "wall"}
_OFFER_OF_CLASS = {name: offer.name for offer in OFFERS.values() for name in offer.classes.values()}
_ON_THE_ROOF = ("dormer", "chimney", "corbelled turret", "battlements", "false front", "hayloft door")
_OVER_A_DOOR = ("balcony", "window", "rose window", "dormer", "hayloft door")
_MOST_TRIES = 8
_UPSTAIRS = {"balcony": True, "door": False, "bay window": False, "garage": False, "shopfront": False}
_IS_BLANK, _IS_PARAPET = class_mask("wall"), class_mask("low_wall", "solid_parapet", "railing")
_FORMS = WINDOW_FORMS | {"tall": ("tall_window",), "square": ("window_wall",)}
_WHY_NOT = {"dormer": ": it needs a free slope", "balcony": ": it needs an upper storey"}


def offer_of(kind: str) -> str | None:
    return name if (name := _OFFERED_AS.get(kind, kind)) in OFFERS else None


def standing(work: Work, kind: str) -> np.ndarray:
    """The index of one piece of each."""
    pieces = work.building.pieces
    found = find(pieces, kind) if kind != "door" else None
    return found.indices if found else np.flatnonzero(classes_of(kind)[pieces.classes])  # type: ignore[index]


def spread_over(work: Work, sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
    """A mask of so many of some items: by the keys, and then evenly over those that show best."""
    items, chosen = work.items, np.zeros(len(sites), bool)
    along = items.positions[:, :2].sum(axis=1) + items.positions[:, 2] / 1000
    chosen[spread(sites, count, *keys, along)] = True
    return chosen


def _replaced(work: Work, mask: np.ndarray, what: str) -> Generator[float, None, Work]:
    steps = replacing(work.building, work.of_pieces(mask), what, locked=work.locked, seed=work.seed, **work.options)
    return work.edited(steps)


def _gain(before: Work, after: Work, thing: Thing) -> tuple[Work, str]:
    gain = len(standing(after, thing.kind)) - len(standing(before, thing.kind))
    own = classes_of(thing.kind)
    new = own[after.items.classes] & (after.items.found_in(before.items) < 0)  # type: ignore[index]
    if gain <= 0 and not new.any():
        raise MansardError(f"There is no room for a {named(thing)}{_WHY_NOT.get(thing.kind, '')}")
    turns = np.unique(sides_of(after.items)[new]) if thing.kind not in ("chimney", "battlements") else []
    sides = f" at the {', '.join(SIDES[turn] for turn in turns if turn >= 0)}" if max(turns, default=-1) >= 0 else ""
    return after, f"added {thing.kind if thing.kind == 'battlements' else counted(max(gain, 1), thing.kind)}{sides}"


def replaced(work: Work, mask: np.ndarray, thing: Thing) -> Doing:
    """Those of some pieces that it fits give way to a thing."""
    after = yield from _replaced(work, mask, offer_of(thing.kind) or thing.kind)
    if thing.kind != "walls":
        return _gain(work, after, thing)
    return after, f"walled up {counted(int(work.of_pieces(mask).sum()), 'opening')}"


def _in_blank_wall(work: Work, thing: Thing, region: np.ndarray, count: int | None) -> Doing:
    """A hole may take a window's place too, or a slope's."""
    classes, windows = work.items.classes, classes_of("window")
    is_in_roof = thing.kind == "hole" and ("top" in thing.sides or bool(thing.host and thing.host.kind == "roof"))
    sites = (
        class_mask("sloped_roof", "low_sloped_roof") if is_in_roof else _IS_BLANK | (windows & (thing.kind == "hole"))
    )  # type: ignore[operator]
    sites = within(work, thing._replace(sides=tuple(set(thing.sides) - {"top"})), sites[classes] & region)
    sites &= ~np.append(work.locked, np.zeros(len(work.building.dressing), bool))
    if not sites.any():
        raise MansardError(f"There is no {'plain slope' if is_in_roof else 'blank wall'} there for a {thing.kind}")
    shows = PROMINENCE[sides_of(work.items)] * bool(count)
    keys = (shows, ~_IS_BLANK[classes], storeys_of(work.building, work.items)) if thing.kind == "hole" else (shows,)
    chosen = spread_over(work, sites, count or (3 if thing.kind == "hole" else max(2, (sites.sum() + 1) // 2)), *keys)
    usual = np.bincount(classes[(windows & ~class_mask("shop_window", "bay_window"))[classes]], minlength=1).argmax()  # type: ignore[operator]
    what = "hole" if thing.kind == "hole" else _OFFER_OF_CLASS.get(CLASS_NAMES[usual], "window")
    return _gain(work, (yield from _replaced(work, chosen, what)), thing)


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
    storeys = storeys_of(building, work.items)[
        within(work, Thing(storey=thing.storey), region & classes_of("walls")[work.items.classes])
    ]  # type: ignore[index]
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
    return _gain(work, (yield from work.refitted(fitted, kept)), thing)


def _crenellated(work: Work, thing: Thing, region: np.ndarray) -> Doing:
    """They need a flat roof."""
    said = ""
    if not (_IS_PARAPET[work.items.classes] & region & (storeys_of(work.building, work.items) > 1)).any():
        blocks = blocks_meant(work, thing) or work.blocks.blocks[:1]
        flattened = yield from work.reshaped(*(SetForm(block.name, roof="flat") for block in blocks))
        work, region, said = flattened, np.ones(len(flattened.items), bool), ", on a roof made flat for them"
        region &= located(work, thing.host) if thing.host and thing.host.kind in BLOCKS else True
    edges = within(work, thing, region & _IS_PARAPET[work.items.classes] & (storeys_of(work.building, work.items) > 1))
    plain = edges & (work.items.classes != CLASS_INDEX["low_wall"])
    if not plain.any() and not said:
        raise Needless("It has battlements already")
    return (yield from _replaced(work, plain, "battlements")) if plain.any() else work, f"added battlements{said}"


def added(work: Work, thing: Thing, count: int | None) -> Doing:
    region, kind = region_of(work, thing), thing.kind
    is_pointed_at = region is work.selection or bool(
        thing.host and thing.host.kind not in (*WHOLE, *BLOCKS, "roof", "walls")
    )
    if kind == "battlements":
        whole_blocks = located(work, Thing("block", plural=True)) if region is work.selection else region
        return (yield from _crenellated(work, thing, whole_blocks))
    if thing.host and thing.host.kind == "door" and kind in _OVER_A_DOOR:
        door = work.items[located(work, thing.host)]
        over = np.abs(work.items.positions - door.positions[0] - (0, 0, CELL)).max(axis=1) < 0.6 * CELL
        with suppress(MansardError):
            return (
                yield from replaced(
                    work, over & (np.cumsum(over & classes_of("walls")[work.items.classes]) == 1), thing
                )
            )
        return (yield from added(work, thing._replace(host=None, every=True, sides=(SIDES[door.turns[0]],)), count))
    own = work.of_pieces(region)
    is_a_spot = own.sum() <= max(count or 4, 1) and not (thing.sides or thing.storey)
    if (is_pointed_at or (thing.host and thing.host.pointed)) and offer_of(kind) and is_a_spot:
        try:
            return (yield from replaced(work, region, thing))
        except MansardError:
            if thing.host and thing.host.pointed and kind not in _ON_THE_ROOF:
                raise
    if region is work.selection and (own.sum() <= 4 or kind in _ON_THE_ROOF):
        region = located(work, Thing("block", plural=True))
    if kind in ("window", "hole"):
        return (yield from _in_blank_wall(work, thing, region, count))
    try:
        return (yield from _by_rule(work, thing, region, count))
    except MansardError:
        if kind not in _UPSTAIRS:
            raise
    # The rules want a handsome place. Any that fits will do.
    storeys = storeys_of(work.building, work.items)
    sites = within(work, thing, region & (storeys > 1 if _UPSTAIRS[kind] else storeys == 1))
    sites &= (_IS_BLANK | class_mask("window_wall", "small_window", "tall_window"))[work.items.classes]
    for _ in range(_MOST_TRIES):
        if (chosen := spread_over(work, sites, count or 1, PROMINENCE[sides_of(work.items)], storeys)).any():
            with suppress(MansardError):
                return (yield from replaced(work, chosen, thing))
        sites &= ~chosen
    raise MansardError(f"There is no room for a {named(thing)}{_WHY_NOT.get(kind, '')}")


def removed(work: Work, thing: Thing, mask: np.ndarray) -> Doing:
    building, kind = work.building, thing.kind
    own = work.of_pieces(mask) & ~work.locked
    if not own.any():
        raise MansardError(f"The {named(thing)} is locked")
    classes, after = building.pieces.classes, work
    loose, sloped = own & IS_SLOTLESS[classes], own & IS_ROOF[classes]
    if (rest := own & ~loose & ~sloped).any():
        after = yield from _replaced(
            work,
            rest,
            {"battlements": "parapet", "columns": "opening"}.get(
                kind, "wall" if kind in ("window", "door", "hole", "buttress", "garage") else "window"
            ),
        )
    if (loose | sloped).any():
        pieces = after.building.pieces
        gone = pieces.found_in(building.pieces[loose | sloped]) >= 0
        plain = building.pieces[sloped]
        plain = replace(plain, classes=TWINS[plain.classes], elements=np.full(len(plain), None))
        after = yield from after.refitted(replace(after.building, pieces=pieces[~gone] + plain), np.flatnonzero(~gone))
    loss = len(standing(work, kind)) - len(standing(after, kind))
    if loss <= 0 and kind == "door":
        raise MansardError("It needs a way in")
    return after, f"removed {kind if kind == 'battlements' else counted(max(loss, 1), kind)}"


def formed(work: Work, thing: Thing, form: str) -> Doing:
    """Windows take another class, and any opening a pointed or an arched head."""
    mask, after = located(work, thing), work
    if thing.kind == "window" and form in _FORMS:
        name = _FORMS[form][0]
        others = (
            mask
            & (work.items.classes != CLASS_INDEX[name])
            & ~(class_mask("shop_window", "bay_window")[work.items.classes] & (mask.sum() > 1))
        )
        if others.any():
            after = yield from _replaced(work, others, _OFFER_OF_CLASS[name])
    elif form not in OPENING_FORMS:
        raise MansardError(f"A {named(thing)} cannot be {form}")
    if form in OPENING_FORMS:
        where = paint.where_of(work.building, mask, classes_of(thing.kind)[work.items.classes])
        after = after.with_look(paint.with_forms(after.building, where, {f"{thing.kind}_form": form}))
    if after is work:
        raise Needless(f"The {named(thing)} is {form} already")
    return after, f"{counted(int(mask.sum()), thing.kind)}: {form}"

"""Orders that replace, reform or remove what stands in walls and on roofs."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from ...brief.facts import counted, with_article
from ...catalogue import CLASS_INDEX, IS_ROOF, IS_SLOTLESS, TWINS, class_mask
from ...errors import MansardError
from ...fittings import FITTINGS
from ...fittings.bays import spread
from ...fittings.finding import WINDOW_FORMS, find
from ...looks.finish import OPENING_FORMS
from ...looks.strokes import sides_of
from ...massing.blocks import SIDES
from ...reshaping import replacing
from ...reshaping.offers import OFFERS
from ...restyling import paint
from ..things import Thing
from .kinds import classes_of, named
from .locating import located
from .work import Doing, Needless, Work

KINDS = (*FITTINGS.keys() - {"stilts"}, "hole")
_OFFERED_AS = {"garage": "garage door", "walls": "wall"}
OFFER_OF_CLASS = {name: offer.name for offer in OFFERS.values() for name in offer.classes.values()}
_FORMS = WINDOW_FORMS | {"tall": ("tall_window",), "square": ("window_wall",)}
WHY_NOT = {"dormer": ": it needs a free slope", "balcony": ": it needs an upper storey"}
# What takes the place of each that is removed. Of the rest, it is a window.
_INSTEAD = {"battlements": "parapet", "columns": "opening"}
_INSTEAD |= dict.fromkeys(("window", "door", "hole", "buttress", "garage"), "wall")
_IS_OF_ITS_OWN_FORM = class_mask("shop_window", "bay_window")


def offer_of(kind: str) -> str | None:
    return name if (name := _OFFERED_AS.get(kind, kind)) in OFFERS else None


def standing(work: Work, kind: str) -> np.ndarray:
    """The index of one piece of each."""
    pieces = work.building.pieces
    found = find(pieces, kind) if kind != "door" else None
    return found.indices if found else np.flatnonzero(classes_of(kind)[pieces.classes])


def spread_over(work: Work, sites: np.ndarray, count: int, *keys: np.ndarray) -> np.ndarray:
    """A mask of so many of some items: by the keys, and then evenly over those that show best."""
    items, chosen = work.items, np.zeros(len(sites), bool)
    along = items.positions[:, :2].sum(axis=1) + items.positions[:, 2] / 1000
    chosen[spread(sites, count, *keys, along)] = True
    return chosen


def replacing_with(work: Work, mask: np.ndarray, what: str) -> Generator[float, None, Work]:
    steps = replacing(work.building, work.of_pieces(mask), what, locked=work.locked, seed=work.seed, **work.options)
    after = yield from work.edited(steps)
    if "door" not in what and what not in ("balcony", "shopfront"):
        new = after.are("door") & (after.items.found_in(work.items) < 0)
        work.remarks.extend(["another door has opened, for a way in"] * bool(new.any()))
    return after


def gained(before: Work, after: Work, thing: Thing) -> tuple[Work, str]:
    gain = len(standing(after, thing.kind)) - len(standing(before, thing.kind))
    new = after.are(thing.kind) & (after.items.found_in(before.items) < 0)
    if gain <= 0 and not new.any():
        raise MansardError(f"There is no room for {with_article(named(thing))}{WHY_NOT.get(thing.kind, '')}")
    turns = np.unique(sides_of(after.items)[new]) if thing.kind not in ("chimney", "battlements") else []
    sides = f" at the {', '.join(SIDES[turn] for turn in turns if turn >= 0)}" if max(turns, default=-1) >= 0 else ""
    return after, f"added {thing.kind if thing.kind == 'battlements' else counted(max(gain, 1), thing.kind)}{sides}"


def replaced(work: Work, mask: np.ndarray, thing: Thing) -> Doing:
    """Those of some pieces that it fits give way to a thing."""
    after = yield from replacing_with(work, mask, offer_of(thing.kind) or thing.kind)
    if thing.kind != "walls":
        return gained(work, after, thing)
    return after, f"walled up {counted(int(work.of_pieces(mask).sum()), 'opening')}"


def removed(work: Work, thing: Thing, mask: np.ndarray) -> Doing:
    building, kind = work.building, thing.kind
    own = work.of_pieces(mask) & ~work.locked
    if not own.any():
        raise MansardError(f"The {named(thing)} is locked")
    classes, after = building.pieces.classes, work
    loose, sloped = own & IS_SLOTLESS[classes], own & IS_ROOF[classes]
    if (rest := own & ~loose & ~sloped).any():
        after = yield from replacing_with(work, rest, _INSTEAD.get(kind, "window"))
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
            & ~(_IS_OF_ITS_OWN_FORM[work.items.classes] & (mask.sum() > 1))
        )
        if others.any():
            after = yield from replacing_with(work, others, OFFER_OF_CLASS[name])
    elif form not in OPENING_FORMS:
        raise MansardError(f"A {named(thing)} cannot be {form}")
    if form in OPENING_FORMS:
        where = paint.where_of(work.building, mask, work.are(thing.kind))
        after = after.with_look(paint.with_forms(after.building, where, {f"{thing.kind}_form": form}))
    if after is work:
        raise Needless(f"The {named(thing)} is {form} already")
    return after, f"{counted(int(mask.sum()), thing.kind)}: {form}"

"""Orders that add or remove a part, whether it is made of blocks, of pieces or of dressing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...brief.block_parts import BLOCK_PARTS
from ...brief.facts import counted
from ...catalogue import CLASS_NAMES
from ...catalogue.dressing import ENTRIES
from ...dressing.kinds import KINDS
from ...errors import MansardError
from ...fittings.bays import PROMINENCE
from ...looks.strokes import sides_of
from ...massing.blocks import SIDES
from ..things import BLOCKS, SURFACES, WHOLE, Order, Resize, Thing, Wish, opposite
from . import block_parts, dressing, fitting, interiors, openings, sizing, weathering
from .blocks import parts_meant, selected_blocks
from .kinds import named
from .locating import is_roof, located
from .work import Doing, Needless, Work

_MOST = 60

CarryOut = Callable[[Work, Order], Doing]


def _kind_of(work: Work) -> str:
    """Of the selection: the one kind of part that all of it is, or else "block"."""
    first = CLASS_NAMES[work.items.classes[work.selection][0]]
    fitted = sorted(openings.KINDS, key=lambda kind: (kind in ("window", "door"), kind))
    for kind in (*([ENTRIES[first].kind] if first in ENTRIES else []), "dressing", *fitted, "furniture"):
        if work.are(kind)[work.selection].all():
            return kind
    return "roof" if is_roof(work)[work.selection].all() else "block"


def resolved(work: Work, thing: Thing) -> Thing:
    """ "It" and "this" are whatever is selected."""
    if thing.kind in ("", "piece") and work.selection.any() and not thing.host:
        return thing._replace(kind=_kind_of(work), pointed=True, plural=True)
    return thing


def _of_its_kind(work: Work, thing: Thing) -> tuple[Work, Thing]:
    """ "More of these" are of the selection's kind, and go anywhere."""
    if thing.kind != "piece" or not work.selection.any():
        return work, thing
    kind = selected_blocks(work)[0].kind if _kind_of(work) == "block" else _kind_of(work)
    return work.unselected(), thing._replace(kind=kind, pointed=False)


def sides_taken(work: Work, thing: Thing) -> tuple[str, ...]:
    """The side that the first of them is at, if any."""
    if thing.kind in BLOCK_PARTS or thing.kind == "block":
        return tuple(side for side in SIDES if side in parts_meant(work, thing)[0].sides)[:1]
    return tuple(SIDES[turn] for turn in sides_of(work.items)[located(work, thing)][:1] if turn >= 0)


def standing_at(work: Work, thing: Thing) -> np.ndarray:
    """One item of each that stands where the thing is."""
    try:
        mask = located(work, thing._replace(count=None, plural=True))
    except MansardError:
        return np.zeros(len(work.items), bool)
    heads = np.zeros_like(mask)
    heads[openings.standing(work, thing.kind) if thing.kind in openings.KINDS else mask] = True
    counts = np.array([name not in ENTRIES or ENTRIES[name].counts > 0 for name in CLASS_NAMES])
    return mask & heads & counts[work.items.classes]


def _count(work: Work, thing: Thing) -> int:
    if thing.kind in BLOCK_PARTS:
        return block_parts.count_of(work, thing.kind, next(iter(thing.sides), None))
    return int(standing_at(work, thing).sum())


def in_brief(work: Work, kind: str) -> Work:
    """What the brief said of a kind no longer holds, and a check must not miss it."""
    if kind in KINDS or kind in (*WHOLE, *SURFACES, "hole", "block", "main", "arch"):
        return work
    is_gone = kind in openings.KINDS and not len(openings.standing(work, kind))
    return work.with_look(dressing.with_part(work.building, kind, {"kind": kind, "count": 0} if is_gone else None))


def made(work: Work, thing: Thing, count: int | None, further: list[Order]) -> Doing:
    if (count or 0) > _MOST:
        raise MansardError(f"A note adds at most {_MOST} of anything")
    if thing.kind in BLOCK_PARTS:
        after, said = yield from block_parts.added(work, thing, count, further)
    elif thing.kind in openings.KINDS:
        after, said = yield from fitting.added(work, thing, count)
    elif thing.kind in KINDS:
        sizes = ["large" if order.value.amount > 0 else "small" for order in further if order.action == "resize"]
        after, said = dressing.added(work, thing, count, *sizes[:1])
    elif thing.kind == "building":
        raise MansardError(f"A note makes no {thing.name or 'building'}; write that in the prompt, and generate")
    else:
        raise MansardError(f"A note cannot add {thing.kind}")
    # A side is chosen among several ways, so it is the whole building's gain that counts.
    anywhere = Thing(thing.kind, every=True)
    if count and 0 < (gain := _count(after, anywhere) - _count(work, anywhere)) < count:
        after = after.falling_short(f"there was room for {gain}, not {count}")
    return replace(in_brief(after, thing.kind), before=work), said


def _is_left_to_do(order: Order, kind: str) -> bool:
    """Once a part is made: it has had its size, and only a block has conditions of its own."""
    if order.action == "resize":
        return kind == "window" or (kind in BLOCKS and order.value.amount > 0)
    return kind in BLOCKS or order.action not in ("condition", "mend")


def furthered(work: Work, said: list[str], further: list[Order], carry_out: CarryOut) -> Doing:
    """A part that was made stays, even if it cannot be all that was said of it."""
    for order in further:
        try:
            work, line = yield from carry_out(work, order)
            said = [*said, line]
        except MansardError as error:
            if not said and (order is further[-1] or not isinstance(error, Needless)):
                raise
            work = work if isinstance(error, Needless) else work.falling_short(str(error))
    return work, "; ".join(said)


def added(work: Work, thing: Thing, wish: Wish, carry_out: CarryOut) -> Doing:
    work, thing = _of_its_kind(work, thing)
    (how, further), sides = wish, tuple(side for side in thing.sides if side != "other")
    if sides != thing.sides and _count(work, standing := Thing(thing.kind, plural=True)):
        sides = opposite(sides_taken(work, standing))
    thing = thing._replace(sides=sides)
    if interiors.is_indoors(work, thing):
        return interiors.added(work, thing, how)
    if thing.kind == "dressing":
        return dressing.denser(work, thing, 0.5)
    have = _count(work, thing) if how in ("have", "exactly") else 0
    count = _count(work, thing) or 2 if how == "twice" else thing.count
    lacking = count - have if count is not None and how != "have" else None
    said = []
    if lacking and lacking < 0:
        work, line = yield from thinned(work, thing._replace(count=None), -lacking)
        said.append(line)
    elif lacking or not have:
        work, line = yield from made(work, thing, lacking or count, list(further))
        said.append(line)
    elif not further:
        raise Needless(f"It has {counted(have, thing.kind)} already")
    if have:
        orders = [order._replace(thing=thing._replace(count=None, plural=True)) for order in further]
    else:
        orders = [order for order in further if _is_left_to_do(order, thing.kind)]
    return (yield from furthered(work, said, orders, carry_out))


def thinned(work: Work, thing: Thing, count: float | None) -> Doing:
    """So many fewer, or half as many. Those that show least go first."""
    work, thing = _of_its_kind(work, thing)
    if thing.kind == "condition":
        return weathering.conditioned(work, thing.host or Thing(sides=thing.sides), (thing.name, "by", -0.3))
    if interiors.is_indoors(work, thing):
        return interiors.thinned(work, thing, count)
    if thing.kind == "dressing":
        return dressing.denser(work, thing, -0.5)
    if thing.kind in BLOCK_PARTS:
        parts = parts_meant(work, thing._replace(plural=True, count=None))
        after, said = yield from block_parts.removed(
            work, thing._replace(count=int(count or max(len(parts) // 2, 1)), plural=True)
        )
        return in_brief(after, thing.kind), said
    if not (there := standing_at(work, thing)).any():
        raise MansardError(f"It has no {named(thing)}")
    hidden = -PROMINENCE[sides_of(work.items)] * (count is not None)
    chosen = openings.spread_over(work, there, int(count or max(there.sum() // 2, 1)), hidden)
    # With the rest of each, such as a chimney's flue.
    rest = work.are(thing.kind) & ~standing_at(work.unselected(), Thing(thing.kind))
    for row in np.flatnonzero(rest):
        gaps = np.linalg.norm((work.items.positions - work.items.positions[row]) * (3, 3, 1), axis=1)
        chosen[row] = chosen[np.where(there, gaps, np.inf).argmin()]
    return (yield from taken_away(work, thing, chosen))


def taken_away(work: Work, thing: Thing, mask: np.ndarray) -> Doing:
    if thing.kind in KINDS:
        return dressing.removed(work, thing, mask)
    after, said = yield from openings.removed(work, thing, mask)
    return in_brief(after, thing.kind), said


def removed(work: Work, thing: Thing, _: None = None) -> Doing:
    thing = resolved(work, thing)
    if thing.kind == "condition":
        return weathering.with_strengths(work, thing.host or Thing(sides=thing.sides), {thing.name: 0})
    if thing.kind == "roof":
        return weathering.with_strengths(work, thing, {"roofless": 1})
    if thing.kind == "storey":
        return (yield from sizing.resized(work, thing, Resize("height", "by", -(thing.count or 1), "storeys")))
    if interiors.is_indoors(work, thing):
        return interiors.removed(work, thing)
    if thing.kind == "dressing":
        return dressing.stripped(work, thing)
    if thing.kind in (*WHOLE, *BLOCKS, *BLOCK_PARTS) and thing.kind != "columns":
        after, said = yield from block_parts.removed(work, thing)
        return in_brief(after, thing.kind), said
    if thing.kind in SURFACES or thing.kind == "stilts":
        raise MansardError(f"It cannot stand without its {thing.kind}. Try a hole")
    if thing.count:
        return (yield from thinned(work, thing._replace(count=None), thing.count))
    mask = located(work, thing)
    if thing.kind == "window" and mask.sum() > 1 and not (thing.plural or thing.every):
        work.remarks.append(f"of {mask.sum()}, took the {named(thing)} as one")
        return (yield from thinned(work, thing, 1))
    after, said = yield from taken_away(work, thing, mask)
    if thing.plural and not (thing.pointed or work.selection.any()) and (left := _count(after, thing)):
        after = after.falling_short(f"{left} had to stay")
    return after, said

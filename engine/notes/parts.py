"""Orders that add, remove, swap or move a part, whether it is made of blocks, of pieces or of dressing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..brief.block_parts import BLOCK_PARTS
from ..brief.facts import counted
from ..catalogue import CLASS_NAMES, IS_DRESSING
from ..catalogue.dressing import ENTRIES
from ..dressing.kinds import KINDS
from ..editing.inpainting import inpainting_steps
from ..errors import MansardError
from ..fittings.bays import PROMINENCE
from ..looks.strokes import sides_of
from ..massing.blocks import SIDES
from ..restyling import Restyling
from ..restyling.dressing import next_take, with_other_take
from . import dressing, fitting, interiors, massing, weathering
from .locating import classes_of, located, named, parts_meant
from .qualities import Amount
from .things import BLOCKS, SURFACES, WHOLE, Order, Thing, Wish
from .work import Doing, Needless, Work

_MOST = 60


def _kind_of(work: Work, mask: np.ndarray) -> str:
    """Of a selection: the one kind of part that all of it is, or else "block"."""
    classes = work.items.classes[mask]
    if CLASS_NAMES[classes[0]] in ENTRIES and IS_DRESSING[classes].all():
        kind = ENTRIES[CLASS_NAMES[classes[0]]].kind
        return kind if classes_of(kind)[classes].all() else "dressing"  # type: ignore[index]
    kinds = (
        *(kind for kind in sorted(fitting.KINDS) if kind not in ("window", "door")),
        "window",
        "door",
        "furniture",
        "roof",
    )
    return next((kind for kind in kinds[:-1] if classes_of(kind)[classes].all()), "block")  # type: ignore[index]


def _resolved(work: Work, thing: Thing) -> Thing:
    """ "It" and "this" are whatever is selected."""
    if thing.kind in ("", "piece") and work.selection.any() and not thing.host:
        return thing._replace(kind=_kind_of(work, work.selection), pointed=True, plural=True)
    return thing


def resolved_part(work: Work, thing: Thing) -> Thing:
    """As the one opening that is selected; but anything else that is selected stands for its block."""
    found = _resolved(work, thing)
    return found if found.kind in ("window", "door", "hole") else thing


def _there(work: Work, thing: Thing) -> np.ndarray:
    """One item of each that stands where the thing is."""
    try:
        mask = located(work, thing._replace(count=None, plural=True))
    except MansardError:
        return np.zeros(len(work.items), bool)
    heads = np.zeros_like(mask)
    heads[fitting.standing(work, thing.kind) if thing.kind in fitting.KINDS else mask] = True
    counts = np.array([name not in ENTRIES or ENTRIES[name].counts > 0 for name in CLASS_NAMES])
    return mask & heads & counts[work.items.classes]


def _count(work: Work, thing: Thing) -> int:
    if thing.kind in BLOCK_PARTS:
        return massing.count_of(work, thing.kind, next(iter(thing.sides), None))
    return int(_there(work, thing).sum())


def _in_brief(work: Work, kind: str) -> Work:
    """What the brief said of a kind no longer holds, and a check must not miss it."""
    if kind in KINDS or kind in (*WHOLE, *SURFACES, "hole", "block", "main", "arch"):
        return work
    is_gone = kind in fitting.KINDS and not len(fitting.standing(work, kind))
    return work.with_look(dressing.with_part(work.building, kind, {"kind": kind, "count": 0} if is_gone else None))


def _made(work: Work, thing: Thing, count: int | None, further: list[Order]) -> Doing:
    if (count or 0) > _MOST:
        raise MansardError(f"A note adds at most {_MOST} of anything")
    if thing.kind in BLOCK_PARTS:
        at_corners = (
            thing.kind == "tower"
            and "corner" in thing.sides
            and (thing.plural or (thing.host is None and count is None))
        )
        after, said = yield from massing.added(
            work, thing, count or (4 if at_corners else 1 + (thing.plural and thing.kind in BLOCKS)), further
        )
    elif thing.kind in fitting.KINDS:
        after, said = yield from fitting.added(work, thing, count)
    elif thing.kind in KINDS:
        sizes = [order.value.amount for order in further if order.action == "resize"]
        after, said = dressing.added(work, thing, count, None if not sizes else "large" if sizes[0] > 0 else "small")
    elif thing.kind == "building":
        raise MansardError(
            f"A note does not make {f'a {thing.name}' if thing.name else 'a building'}; write it in the prompt, and generate"
        )
    else:
        raise MansardError(f"A note cannot add {thing.kind}")
    return replace(_in_brief(after, thing.kind), before=work), said


def added(work: Work, thing: Thing, wish: Wish, carry_out: Callable[[Work, Order], Doing]) -> Doing:
    how, further, said = wish.how, list(wish.further), list[str]()
    thing = thing._replace(sides=tuple(side for side in thing.sides if side != "other"))
    if interiors.is_indoors(work, thing):
        return interiors.added(work, thing, how)
    if thing.kind == "dressing":
        return dressing.denser(work, thing, 0.5)
    have = _count(work, thing) if how in ("have", "exactly") else 0
    count = _count(work, thing) or 2 if how == "twice" else thing.count
    if have and not further and how == "have":
        raise Needless(f"It has a {thing.kind} already")
    if how == "exactly" and count is not None and count < have:
        work, line = yield from thinned(work, thing._replace(count=None), have - count)
        said.append(line)
    elif how == "exactly" and count == have and not further:
        raise Needless(f"It has {counted(have, thing.kind)} already")
    elif not have or (how == "exactly" and (count or 0) > have):
        work, line = yield from _made(work, thing, count - have if count else None, further)
        said.append(line)
        if count and count > 1 and how == "exactly" and (now := _count(work, thing)) != count:
            work = work.falling_short(f"there was room for {counted(now, thing.kind)}, not {count}")
        elif (
            count
            and count > 1
            and how != "exactly"
            and 0 < (gain := _count(work, thing) - _count(work.before or work, thing)) < count
        ):
            work = work.falling_short(f"there was room for {counted(gain, thing.kind)}, not {count}")
        further = [o for o in further if thing.kind in BLOCK_PARTS or o.action != "resize" or thing.kind == "window"]
        further = [o for o in further if o.action != "resize" or o.value.amount > 0 or thing.kind not in BLOCKS]
        further = [o for o in further if not (o.action in ("condition", "mend") and thing.kind not in BLOCKS)]
    for order in further:
        try:
            work, line = yield from carry_out(
                work, order if not have else order._replace(thing=thing._replace(count=None, plural=True))
            )
            said.append(line)
        except Needless:
            if not said and order is further[-1]:
                raise
        except MansardError as error:
            if not said:
                raise
            work = work.falling_short(str(error))
    return work, "; ".join(said)


def thinned(work: Work, thing: Thing, count: float | None) -> Doing:
    """So many fewer, or half as many. Those that show least go first."""
    if interiors.is_indoors(work, thing):
        return interiors.thinned(work, thing, count)
    if thing.kind == "dressing":
        return dressing.denser(work, thing, -0.5)
    if thing.kind in BLOCK_PARTS:
        parts = parts_meant(work, thing._replace(plural=True, count=None))
        after, said = yield from massing.removed(
            work, thing._replace(count=int(count or max(len(parts) // 2, 1)), plural=True)
        )
        return _in_brief(after, thing.kind), said
    if not (there := _there(work, thing)).any():
        raise MansardError(f"It has no {named(thing)}")
    hidden = -PROMINENCE[sides_of(work.items)] * (count is not None)
    chosen = fitting.spread_over(work, there, int(count or max(there.sum() // 2, 1)), hidden)
    # With the rest of each, such as a chimney's flue.
    rest = classes_of(thing.kind)[work.items.classes] & ~_there(work.unselected(), Thing(thing.kind))  # type: ignore[index]
    for row in np.flatnonzero(rest):
        gaps = np.linalg.norm((work.items.positions - work.items.positions[row]) * (3, 3, 1), axis=1)
        chosen[row] = chosen[np.where(there, gaps, np.inf).argmin()]
    return (yield from _taken_away(work, thing, chosen))


def _taken_away(work: Work, thing: Thing, mask: np.ndarray) -> Doing:
    if thing.kind in KINDS:
        return dressing.removed(work, thing, mask)
    after, said = yield from fitting.removed(work, thing, mask)
    return _in_brief(after, thing.kind), said


def removed(work: Work, thing: Thing, _: None = None) -> Doing:
    thing = _resolved(work, thing)
    if thing.kind == "condition":
        return weathering.with_strengths(work, thing.host or Thing(sides=thing.sides), {thing.name: 0})
    if thing.kind == "roof":
        return weathering.with_strengths(work, thing, {"roofless": 1})
    if thing.kind == "storey":
        return (yield from massing.resized(work, thing, massing.Resize("height", "by", -(thing.count or 1), "storeys")))
    if interiors.is_indoors(work, thing):
        return interiors.removed(work, thing)
    if thing.kind == "dressing":
        return dressing.stripped(work, thing)
    if thing.kind in (*WHOLE, *BLOCKS, *BLOCK_PARTS) and thing.kind != "columns":
        after, said = yield from massing.removed(work, thing)
        return _in_brief(after, thing.kind), said
    if thing.kind in SURFACES or thing.kind == "stilts":
        raise MansardError(f"It cannot stand without its {thing.kind}. Try a hole")
    if thing.count:
        return (yield from thinned(work, thing._replace(count=None), thing.count))
    return (yield from _taken_away(work, thing, located(work, thing)))


def _sides_of(work: Work, thing: Thing) -> tuple[str, ...]:
    if thing.kind in BLOCK_PARTS or thing.kind == "block":
        return tuple(side for side in SIDES if side in parts_meant(work, thing)[0].sides)[:1]
    return tuple(SIDES[turn] for turn in sides_of(work.items)[located(work, thing)][:1] if turn >= 0)


def swapped(work: Work, old: Thing, value: tuple[Thing, Wish], carry_out: Callable[[Work, Order], Doing]) -> Doing:
    new, wish = value
    if new.kind == "room" and old.kind != "furniture":
        return interiors.repurposed(work, old, new.name)
    old = _resolved(work, old)
    if old.kind in ("dome", "spire") and new.kind in ("dome", "spire", "roof"):
        return (yield from massing.roofed(work, old, new.name or new.kind if new.kind != "roof" else "pitched"))
    is_in_wall = old.kind in (*fitting.KINDS, "walls", "arch") or (old.kind == "block" and work.chosen.sum() <= 4)
    if (
        is_in_wall
        and fitting.offer_of(new.kind)
        and (old.kind in ("chimney", "dormer")) == (new.kind in ("chimney", "dormer"))
        and old.kind != "chimney"
    ):
        mask = work.selection if old.kind == "block" else located(work, old)
        if old.count or (not old.plural and not old.pointed and old.kind == "window" and mask.sum() > 1):
            mask = fitting.spread_over(
                work, mask, old.count or 1, PROMINENCE[sides_of(work.items)], work.items.positions[:, 2]
            )
        after, said = yield from fitting.replaced(work, mask, new)
        after = replace(_in_brief(_in_brief(after, new.kind), old.kind), before=work)
        for order in wish.further if new.kind != "hole" else ():
            after, line = yield from carry_out(after, order)
            said += f"; {line}"
        return after, said
    if old.kind in (*WHOLE, "block", "walls") or new.kind == "building":
        return (yield from added(work, new, wish, carry_out))
    if interiors.is_indoors(work, old):
        work, first = interiors.removed(work, old)
        work, second = interiors.added(work, new._replace(host=new.host or old.host), "more")
        return work, f"{first}; {second}"
    sides = new.sides or (
        _sides_of(work, old) if (old.kind in BLOCKS) == (new.kind in BLOCKS) and not old.plural else ()
    )
    work, first = yield from removed(work, old)
    work, second = yield from added(work, new._replace(sides=sides, every=True), wish._replace(how="more"), carry_out)
    return work, f"{first}; {second}"


def moved(work: Work, thing: Thing, value: tuple[Thing, Amount | None]) -> Doing:
    (goal, amount), thing = value, _resolved(work, thing)
    if thing.kind not in (*fitting.KINDS, *KINDS):
        return (yield from massing.moved(work, thing, goal, amount))
    if amount:
        raise MansardError(f"Name the side that the {thing.kind} goes to, or move it with Blender's own tools")
    mask, old = located(work, thing), _sides_of(work, thing) or ("left",)
    sides = tuple(SIDES[SIDES.index(old[0]) - 2] if side == "other" else side for side in goal.sides)
    count, taken = max(int(_there(work, thing).sum()), 1), work.items[mask]
    # The new one comes first, so that the building always has a door.
    work, _ = yield from _made(work.unselected(), Thing(thing.kind, sides=sides, storey=goal.storey), count, [])
    work, _ = yield from _taken_away(work, thing, work.items.found_in(taken) >= 0)
    return work, f"moved {counted(count, thing.kind)} to the {named(Thing('side', sides=sides, storey=goal.storey))}"


def redone(work: Work, thing: Thing, _: None = None) -> Doing:
    building, thing = work.building, _resolved(work, thing) if not work.chosen.any() else thing
    if interiors.is_indoors(work, thing):
        return interiors.redone(work, thing)
    if thing.kind == "dressing" and not work.selection.any():
        return work.with_look(Restyling(dressing_seed=next_take(building)).on(building)), "another take on the dressing"
    mask = located(work, thing)
    if mask.all():
        raise MansardError("For another take on the whole building, generate it with another seed")
    if not (pieces := work.of_pieces(mask) & ~work.locked).any():
        after = with_other_take(building, work.of_dressing(mask), work.seed + 1)
        if after.dressing.same_set_as(building.dressing):
            raise MansardError(f"There is no other place for the {named(thing)}")
        return work.with_look(after), f"another take on the {named(thing)}"
    after_work = yield from work.edited(inpainting_steps(building, pieces, None, work.seed, **work.options))
    return after_work, f"regenerated {counted(int(pieces.sum()), 'piece')}"

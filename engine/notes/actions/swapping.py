"""Orders that swap a part for another, move it, or make it anew."""

from dataclasses import replace

from ...brief.facts import counted
from ...dressing.kinds import KINDS
from ...editing.inpainting import inpainting_steps
from ...errors import MansardError
from ...fittings.bays import PROMINENCE
from ...looks.strokes import sides_of
from ...restyling import Restyling
from ...restyling.dressing import next_take, with_other_take
from ..things import BLOCKS, SURFACES, WHOLE, Amount, Thing, Wish, opposite
from . import block_parts, interiors, massing, openings
from .kinds import named
from .locating import located
from .parts import CarryOut, added, furthered, in_brief, made, removed, resolved, sides_taken, standing_at, taken_away
from .work import Doing, Work


def _in_its_place(work: Work, old: Thing, new: Thing, wish: Wish, carry_out: CarryOut) -> Doing:
    """For two things that both go in a wall. "A window" is any one that shows well."""
    mask = work.selection if old.kind == "block" else located(work, old)
    if old.count or (old.kind == "window" and not (old.plural or old.pointed)):
        keys = PROMINENCE[sides_of(work.items)], work.items.positions[:, 2]
        mask = openings.spread_over(work, mask, old.count or 1, *keys)
    after, said = yield from openings.replaced(work, mask, new)
    after = replace(in_brief(in_brief(after, new.kind), old.kind), before=work)
    orders = [order for order in wish.further if order.action != "resize" or new.kind == "window"]
    return (yield from furthered(after, [said], orders, carry_out))


def swapped(work: Work, old: Thing, value: tuple[Thing, Wish], carry_out: CarryOut) -> Doing:
    new, wish = value
    if new.kind == "room" and old.kind != "furniture":
        return interiors.repurposed(work, old, new.name)
    old, more = resolved(work, old), wish._replace(how="more")
    if old.kind in ("dome", "spire") and new.kind in ("dome", "spire"):
        return (yield from massing.roofed(work, old, new.name or new.kind))
    is_in_a_wall = old.kind in (*openings.KINDS, "walls", "arch") or (old.kind == "block" and work.chosen.sum() <= 4)
    if is_in_a_wall and openings.offer_of(new.kind) and not {old.kind, new.kind} & {"chimney", "dormer"}:
        return (yield from _in_its_place(work, old, new, wish, carry_out))
    if old.kind in (*WHOLE, *SURFACES, "block") or new.kind == "building":
        return (yield from added(work, new, wish, carry_out))
    if interiors.is_indoors(work, old):
        new = new._replace(host=new.host or old.host)
    elif not new.sides and not old.plural and old.kind in BLOCKS and new.kind in BLOCKS:
        new = new._replace(sides=sides_taken(work, old), every=True)
    work, first = yield from removed(work, old)
    work, second = yield from added(work, new, more, carry_out)
    return work, f"{first}; {second}"


def moved(work: Work, thing: Thing, value: tuple[Thing, Amount | None]) -> Doing:
    (goal, amount), thing = value, resolved(work, thing)
    if thing.kind not in (*openings.KINDS, *KINDS):
        return (yield from block_parts.moved(work, thing, goal, amount))
    if amount:
        raise MansardError(f"Name the side that the {thing.kind} goes to, or move it with Blender's own tools")
    mask, old = located(work, thing), sides_taken(work, thing) or ("left",)
    sides = tuple(opposite(old)[0] if side == "other" else side for side in goal.sides)
    count, taken = max(int(standing_at(work, thing).sum()), 1), work.items[mask]
    # The new one comes first, so that the building always has a door.
    work, _ = yield from made(work.unselected(), Thing(thing.kind, sides=sides, storey=goal.storey), count, [])
    work, _ = yield from taken_away(work, thing, work.items.found_in(taken) >= 0)
    return work, f"moved {counted(count, thing.kind)} to the {named(Thing('side', sides=sides, storey=goal.storey))}"


def redone(work: Work, thing: Thing, _: None = None) -> Doing:
    building, thing = work.building, resolved(work, thing) if not work.chosen.any() else thing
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

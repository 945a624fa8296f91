"""Orders that add, remove or move the parts that are made of blocks."""

from ...brief.block_parts import parts_among
from ...brief.facts import counted, with_article
from ...brief.ground import ground_of, size_in_cells
from ...brief.roles import BODY, with_role
from ...errors import MansardError
from ...massing import Block
from ...massing.blocks import SIDES
from ...pipeline.conforming import Draft, conform_count, conform_jetty
from ...pipeline.conforming.courtyards import COURTYARD
from ...pipeline.conforming.crowns import DOME, SPIRE
from ...pipeline.conforming.gateways import GATEWAY
from ...pipeline.conforming.porches import PORCHES
from ...pipeline.conforming.terraces import TERRACE
from ...pipeline.conforming.towers import TOWER
from ...reshaping import (
    ADDED_KINDS,
    AddBlock,
    Change,
    DeleteBlock,
    MoveBlock,
    SetForm,
)
from ...reshaping.draft import reach_of
from ..things import BLOCKS, Amount, Order, Thing
from .blocks import blocks_meant, parts_meant
from .kinds import listed, named
from .locating import located
from .massing import axis_of, by_rule, offset_of, outward, reshapable, roofed, unspared
from .sizing import whole_steps
from .work import Doing, Work

_RULES = {
    "dome": DOME,
    "spire": SPIRE,
    "courtyard": COURTYARD,
    "gateway": GATEWAY,
    "terrace": TERRACE,
    "tower": TOWER,
    **PORCHES,
}
_MOST_CLICKED = 4  # pieces, for a selection to be a spot on a wall
_WAYS = (("left", "right"), ("back", "forward"))


def count_of(work: Work, kind: str, side: str | None = None) -> int:
    return sum(side in (None, *part.sides) for part in parts_among(work.blocks.blocks, kind))


def _new_block(work: Work, thing: Thing, side: str | None, further: list[Order]) -> Change:
    """It takes its shape and storeys from the further orders at once."""
    host, near = thing.host or Thing(), None
    on = blocks_meant(work, host)
    if not on and side in SIDES and thing.kind == "tower":  # or a wing would stand further out
        on = [max(with_role(work.blocks.blocks, *BODY), key=lambda block: reach_of(block, SIDES.index(side or "")))]
    is_clicked = host.kind in ("", "walls") and 0 < (work.selection & work.are("walls")).sum() <= _MOST_CLICKED
    if (is_clicked and not side) or host.kind == "door":
        wall = work.items[located(work, host)]
        side, near = SIDES[wall.turns[0]], tuple(wall.positions[0])
    shape = next((order.value for order in further if order.action == "shape"), None)
    sizes = [order.value for order in further if order.action == "resize"]
    is_small = thing.kind != "tower" and any(size.amount < 0 for size in sizes)
    storeys = next((int(size.amount) for size in sizes if size.unit == "storeys"), 1 if is_small else None)
    return AddBlock(thing.kind, side, on[0].name if on else None, storeys, shape, near)


def _with_count(work: Work, thing: Thing, side: str | None, more: int) -> Change:
    kind, had = thing.kind, count_of(work, thing.kind, side)
    part = {"kind": kind, "count": had + more} | ({"side": side} if side else {})
    # Without a second wish, those at other sides would go.
    parts = [part, *[{"kind": kind}] * (count_of(work, kind) > had)]
    brief = {"parts": parts, "roof": {"form": thing.name} if thing.name == "onion" else {}}
    return by_rule(work, brief, lambda draft: conform_count(draft, kind, _RULES[kind]))


def _told(before: Work, work: Work, thing: Thing, side: str | None) -> tuple[Work, str]:
    kind, old = thing.kind, {block.name for block in before.blocks.blocks}
    new, gain = {b for b in work.blocks.blocks if b.name not in old}, count_of(work, kind) - count_of(before, kind)
    if gain <= 0 and not new:
        raise MansardError(f"There is no room for {with_article(named(thing))}")
    is_there = any(side in part.sides and new & {*part.blocks} for part in parts_among(work.blocks.blocks, kind))
    if side and not is_there and count_of(work, kind, side) <= count_of(before, kind, side):
        work = work.falling_short(f"the new {kind} is not quite at the {side}")
    work.remarks.extend([f"it joins a {kind} that stood there"] * (gain <= 0))
    labels = sorted(work.blocks.label(block.name) for block in new if kind in ADDED_KINDS)
    return work, f"added the {listed(labels)}" if labels else f"added {counted(max(gain, 1), kind)}"


def added(work: Work, thing: Thing, count: int | None, further: list[Order]) -> Doing:
    kind, host, before = thing.kind, thing.host or Thing(), work
    count = count or (4 if thing.plural and "corner" in thing.sides else 1 + (thing.plural and kind in BLOCKS))
    side = next((each for each in thing.sides if each in ("left", "right")), next(iter(thing.sides), None))
    if kind in ("dome", "spire") and (on := blocks_meant(work, host)) and work.blocks.blocks[0] not in on:
        return (yield from roofed(work, host, thing.name or kind))
    if kind == "jetty":
        work = yield from work.reshaped(by_rule(work, {"parts": [{"kind": kind}]}, conform_jetty))
    elif kind in ADDED_KINDS and side in (None, *SIDES) and (kind != "tower" or (count == 1 and not thing.sides[1:])):
        for _ in range(count):
            work = yield from work.reshaped(_new_block(work, thing, side, further))
    elif kind in _RULES:
        side = "corner" if thing.sides[1:] else side
        work = yield from work.reshaped(_with_count(work, thing, side, count))
    else:
        raise MansardError(f"A {kind} cannot go there")
    return _told(before, work, thing, side)


def _without(work: Work, thing: Thing) -> Doing:
    """For a part that is a block's form, or a gap between blocks."""
    kind = thing.kind
    if not count_of(work, kind):
        raise MansardError(f"It has no {kind}")

    def conform(draft: Draft) -> None:
        if kind == "jetty":
            conform_jetty(draft)
        elif kind == "courtyard":
            conform_count(draft, kind, COURTYARD)
        else:
            for part in parts_meant(work, thing):
                _RULES[kind].remove(draft, part)

    after = yield from work.reshaped(by_rule(work, {"parts": [{"kind": kind, "count": 0}]}, conform))
    return after, f"removed {counted(count_of(work, kind) - count_of(after, kind), kind)}"


def removed(work: Work, thing: Thing) -> Doing:
    if thing.kind in ("jetty", "courtyard", "dome", "spire"):
        return (yield from _without(work, thing))
    blocks = unspared(work, thing, blocks_meant(work, thing))
    if not blocks or work.blocks.blocks[0] in blocks:
        raise MansardError("A note does not remove the building itself, or its main block")
    feet = [b for b in blocks if not any(ground_of(b) <= ground_of(o) and o.storeys < b.storeys for o in blocks)]
    after = yield from work.reshaped(*(DeleteBlock(block.name) for block in feet))
    left = {block.name for block in after.blocks.blocks}
    return after, f"removed the {listed([work.blocks.label(b.name) for b in work.blocks.blocks if b.name not in left])}"


def _shift(work: Work, block: Block, turn: int, amount: Amount | None, is_far: bool) -> int:
    """In cells along the turn's axis: so far; or to that side; or else one."""
    sign, offset = 1 - 2 * (turn > 1), int(offset_of(work, block)[turn % 2])
    if amount:
        return sign * whole_steps(amount.values[0] / (work.building.grid.bay if amount.unit == "metres" else 1))
    if sign * offset < 0 and (is_far or turn % 2 == axis_of(work, block)):
        return -offset
    return (sign * size_in_cells(work.blocks.blocks[0])[turn % 2] - offset) // 2 if is_far else sign


def moved(work: Work, thing: Thing, goal: Thing, amount: Amount | None) -> Doing:
    """A little way; or to the side that is named, if it is on another."""
    blocks, bay = reshapable(work, thing), work.building.grid.bay
    if not blocks or work.blocks.blocks[0] in blocks:
        raise MansardError("Move the whole building with Blender's own tools, or select a wing or a tower")
    block, shift = blocks[0], [0, 0]
    axis, label = axis_of(work, block), work.blocks.label(block.name)
    sides = [SIDES[SIDES.index(outward(work, block, axis)) - 2] if side == "other" else side for side in goal.sides]
    turns, is_far = [SIDES.index(side) for side in sides if side in SIDES], bool(goal.kind or sides[1:] or goal.every)
    if is_far and not amount and block.kind != "tower" and len(turns) == 1 and turns[0] % 2 != axis:  # round a corner
        anew = AddBlock("porch" if block.kind == "porch" else "wing", SIDES[turns[0]], storeys=block.storeys)
        return (yield from work.reshaped(DeleteBlock(block.name), anew)), f"the {label} is now at the {anew.side}"
    shift[0] = -int(offset_of(work, block)[0]) // 2 * ("centre" in sides)
    for turn in turns:
        shift[turn % 2] = _shift(work, block, turn, amount, is_far)
    if not any(shift):
        raise MansardError("Say which way: left, right, forward or back")
    roof = block.flipped(axis).roof if shift[axis] == -offset_of(work, block)[axis] != 0 else block.roof
    after = yield from work.reshaped(
        MoveBlock(block.name, *shift), *[SetForm(block.name, roof=roof)] * (roof != block.roof)
    )
    ways = [f"{abs(cells) * bay:.1f} m {words[cells > 0]}" for cells, words in zip(shift, _WAYS, strict=True) if cells]
    return after, f"moved the {label} {' and '.join(ways)}"

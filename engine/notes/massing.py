"""Orders that change blocks: their size, shape, roof and place, and which there are."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

import numpy as np

from ..brief.block_parts import parts_among
from ..brief.facts import counted
from ..brief.ground import ground_of, size_in_cells
from ..brief.roles import BODY, CROWNS, with_role
from ..building_types import TYPES
from ..errors import MansardError
from ..massing import Block
from ..massing.blocks import SIDES
from ..massing.roofs import form_of
from ..pipeline.conforming import Draft, conform_count, conform_jetty, conform_plan
from ..pipeline.conforming.courtyards import COURTYARD
from ..pipeline.conforming.crowns import DOME, SPIRE
from ..pipeline.conforming.gateways import GATEWAY
from ..pipeline.conforming.porches import PORCHES
from ..pipeline.conforming.terraces import TERRACE
from ..pipeline.conforming.towers import TOWER
from ..procedural.pitch import with_pitch
from ..reshaping import (
    ADDED_KINDS,
    AddBlock,
    Change,
    DeleteBlock,
    MoveBlock,
    MoveFace,
    RaiseBlock,
    SetBlocks,
    SetForm,
    SetSize,
)
from ..reshaping.draft import reach_of
from ..restyling.dressing import type_of
from .locating import blocks_meant, listed, located, named, parts_meant, selected_blocks, spared_by
from .qualities import Amount, Resize
from .things import BLOCKS, SURFACES, WHOLE, Order, Thing
from .work import Doing, Needless, Work

_RULES = {
    "dome": DOME,
    "spire": SPIRE,
    "courtyard": COURTYARD,
    "gateway": GATEWAY,
    "terrace": TERRACE,
    "tower": TOWER,
    **PORCHES,
}
_STEP, _PITCH_STEP, _PITCHES = 0.25, 12, (10, 75)
_OPPOSITE = dict(zip(SIDES, (*SIDES[2:], *SIDES[:2]), strict=True))


def _meant(work: Work, thing: Thing) -> list[Block]:
    """None stands for the whole building."""
    if thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "dome", "spire") and thing.name != "nave":
        raise MansardError(f"A note cannot reshape the {named(thing)}")
    return blocks_meant(work, thing)


def _body(work: Work) -> list[Block]:
    """Less the blocks that the note spares."""
    spared = work.of_pieces(spared_by(work, Thing()))
    return [
        b
        for b in with_role(work.blocks.blocks, *BODY)
        if not 2 * spared[own := work.blocks.pieces(b.name)].sum() > own.sum()
    ]


def _told(work: Work, blocks: list[Block], tell: Callable[[Block], str]) -> str:
    """Of those blocks as they now stand."""
    groups: dict[str, list[str]] = {}
    for block in (each for each in work.blocks.blocks if each.name in {old.name for old in blocks}):
        groups.setdefault(tell(block), []).append(work.blocks.label(block.name))
    return "; ".join(f"the {listed(labels)}: {said}" for said, labels in groups.items())


def _changed(work: Work, blocks: list[Block], changes: list[Change], tell: Callable[[Work, Block], str]) -> Doing:
    after = yield from work.reshaped(*changes)
    before, now = (_told(each, blocks, partial(tell, each)) for each in (work, after))
    if before == now:
        raise Needless(f"{now[0].upper()}{now[1:]} already")
    return after, now


def _steps(resize: Resize, now: float, step: float, unit: float = 1) -> float:
    """The change in a measure, of which the resize's own unit is `unit`."""
    if resize.how == "times":
        return now * (resize.amount - 1)
    return resize.amount * (unit if resize.unit else step) - now * (resize.how == "to")


def _whole_steps(change: float) -> int:
    return int(np.sign(round(change, 2)) * max(round(abs(change)), 1))


def _raised(work: Work, blocks: list[Block], resize: Resize) -> Doing:
    if not blocks:
        main, body = work.blocks.blocks[0], _body(work)
        blocks = [b for b in body if b.storeys == main.storeys and (b == main or not ground_of(b) <= ground_of(main))]
    feet = [
        b
        for b in blocks
        if not any(
            ground_of(b) < ground_of(other) or (ground_of(b) == ground_of(other) and b.storeys > other.storeys)
            for other in blocks
        )
    ]
    changes: list[Change] = []
    for block in feet:
        top = max(each.storeys for each in blocks if ground_of(each) <= ground_of(block))
        per_unit = 1 / work.building.grid.storeys[-1] if resize.unit == "metres" else 1
        if storeys := _whole_steps(_steps(resize, top, max(1, round(top / 5)), per_unit)):
            changes.append(RaiseBlock(block.name, storeys))
    if not changes:
        raise Needless(f"It has {counted(feet[0].storeys, 'storey')} already")
    return (yield from _changed(work, blocks, changes, lambda _, block: counted(block.storeys, "storey")))


def _roofed_blocks(work: Work, thing: Thing, blocks: list[Block]) -> list[Block]:
    if blocks:
        return [
            b
            for b in blocks
            if b.kind != "arch" and not any(o.storeys > b.storeys and ground_of(b) == ground_of(o) for o in blocks)
        ]
    return _body(work) + (with_role(work.blocks.blocks, "tower") if thing.plural or thing.every else [])


def _pitched(work: Work, thing: Thing, blocks: list[Block], resize: Resize) -> Doing:
    blocks = _roofed_blocks(work, thing, blocks)
    sloping = [b for b in blocks if b.roof not in ("flat", "mansard") and not form_of(b.roof).curve] or blocks
    changes: list[Change] = []
    for block in sloping:
        now = work.blocks.pitch(block.name)
        if resize.unit in ("metres", "bays") or (not now and resize.amount < 0):
            raise MansardError("It is flat" if not now else "A roof's height is set by its pitch, in degrees")
        pitch = round(now + _steps(resize, now, _PITCH_STEP if now else 3 * _PITCH_STEP))
        changes.append(SetForm(block.name, pitch=pitch if resize.how == "to" else int(np.clip(pitch, *_PITCHES))))
    return (yield from _changed(work, sloping, changes, lambda w, block: f"a pitch of {w.blocks.pitch(block.name)}°"))


def _sized_whole(work: Work, resize: Resize) -> Doing:
    now = dict(zip(("width", "depth", "height"), work.blocks.size(), strict=True))
    names = {"size": ("width", "depth"), "length": (max(("width", "depth"), key=now.__getitem__),)}.get(
        resize.dimension, (resize.dimension,)
    )
    bay = work.building.grid.bay
    wanted = {
        n: now[n]
        + _steps(resize, now[n], bay * max(1, round(_STEP * now[n] / bay)), bay if resize.unit == "bays" else 1)
        for n in names
    }
    if all(abs(wanted[name] - now[name]) < 0.05 for name in names):
        raise Needless("It has that size already")
    work = yield from work.reshaped(SetSize(**wanted))
    width, depth, height = work.blocks.size()
    return work, f"it is {height:.1f} m high" if names == (
        "height",
    ) else f"it is {width:.1f} m wide and {depth:.1f} m deep"


def _outward(work: Work, block: Block, axis: int) -> str:
    """The face that has most room."""
    main = work.blocks.blocks[0]
    own, middle = ((b.x0 + b.x1, b.y0 + b.y1)[axis] for b in (block, main))
    return SIDES[axis + 2 * (own < middle or (own == middle and axis == 1))]


def _sized(work: Work, blocks: list[Block], resize: Resize) -> Doing:
    grid, changes, main = work.building.grid, list[Change](), work.blocks.blocks[0]
    for block in (b for b in blocks if not any(ground_of(b) < ground_of(other) for other in blocks)):
        cells, offsets = (
            size_in_cells(block),
            np.subtract((block.x0 + block.x1, block.y0 + block.y1), (main.x0 + main.x1, main.y0 + main.y1)),
        )
        length = int(
            np.argmax(cells)
            if block == main or block.kind == "porch"
            else np.argmax(np.abs(offsets) / size_in_cells(main))
        )
        axes = {"width": [0], "depth": [1], "length": [length]}.get(resize.dimension, [0, 1])
        is_curved = cells[0] == cells[1] and (block.shape != "square" or form_of(block.roof).curve in ("dome", "onion"))
        axes = (
            axes[:1]
            if is_curved
            else [0, 1]
            if block.kind == "tower" and not resize.unit and cells[0] == cells[1]
            else axes
        )
        for axis in axes:
            metres = (
                resize._replace(amount=resize.amount - grid.wall * (resize.how == "to"))
                if resize.unit == "metres"
                else resize
            )
            change = _steps(metres, cells[axis], 1, 1 / grid.bay if resize.unit == "metres" else 1)
            step = round(change) if resize.how == "to" else _whole_steps(change)
            if step and (cells[axis] + step > 0 or len(axes) == 1):
                changes.append(MoveFace(block.name, _outward(work, block, axis), step))
    if not changes:
        raise MansardError(f"A block grows by whole bays of {grid.bay:.1f} m, and is at least one across")

    def tell(_: Work, block: Block) -> str:
        return "{:.1f} x {:.1f} m".format(*np.multiply(size_in_cells(block), grid.bay) + grid.wall)

    return (yield from _changed(work, blocks, changes, tell))


def resized(work: Work, thing: Thing, resize: Resize) -> Doing:
    blocks, is_roof = _meant(work, thing), thing.kind in ("roof", "spire")
    if resize.dimension == "pitch" or (is_roof and resize.dimension in ("height", "size") and resize.unit != "storeys"):
        return _pitched(work, thing, blocks, resize)
    if not resize.dimension:
        raise MansardError("Say whether that is its width, depth or height")
    if thing.kind == "storey" and resize.unit != "storeys":
        raise MansardError("A note cannot resize one storey")
    is_whole = (
        not blocks or (blocks == [work.blocks.blocks[0]] and thing.kind not in BLOCKS) or len(work.blocks.blocks) == 1
    )
    is_whole = is_whole or {*blocks} >= {*with_role(work.blocks.blocks, *BODY, "tower")}
    if resize.dimension == "height" and not (is_whole and (resize.unit, resize.how) == ("metres", "to")):
        return _raised(work, blocks, resize)
    return _sized_whole(work, resize) if is_whole else _sized(work, blocks, resize)


def shaped(work: Work, thing: Thing, shape: str) -> Doing:
    if thing.kind == "roof":
        return roofed(work, thing, {"round": "dome", "square": "hipped"}.get(shape, "conical"))
    blocks = _meant(work, thing) or list(work.blocks.blocks[:1])
    return _changed(work, blocks, [SetForm(block.name, shape) for block in blocks], lambda _, block: block.shape)


def roofed(work: Work, thing: Thing, form: str) -> Doing:
    blocks = _meant(work, thing)
    if form in CROWNS and not blocks:
        blocks = with_role(work.blocks.blocks, "tower") * thing.plural or list(work.blocks.blocks[:1])
    blocks = _roofed_blocks(work, thing, blocks)

    def form_for(block: Block) -> str:
        if form != "pitched":
            return form
        return (
            "conical"
            if block.shape != "square"
            else "spire"
            if block.kind == "tower"
            else "gabled"
            if block.roof == "flat"
            else block.roof
        )

    def tell(_: Work, block: Block) -> str:
        return "a spire" if block.roof == "spire" else f"a {form_of(block.roof).said} roof".replace("a o", "an o")

    if form == "mansard" and min(size_in_cells(blocks[0])) < 3:
        raise MansardError("A mansard needs a block that is three bays across. Make it deeper first")
    return _changed(work, blocks, [SetForm(block.name, roof=form_for(block)) for block in blocks], tell)


def _by_rule(work: Work, brief: dict[str, Any], conform: Callable[[Draft], None]) -> Change:
    """As the rules would change a sampled massing that had this brief."""
    building = work.building
    kind = name if (name := type_of(building)) in TYPES else "house"
    pitched = partial(with_pitch, building_type=kind, style=building.kit, seed=work.seed)
    draft = Draft(work.blocks.blocks, building.grid, brief, TYPES[kind], Random(work.seed), pitched)
    conform(draft)
    if draft.blocks == work.blocks.blocks:
        raise MansardError("There is no room for that")
    old = set(work.blocks.blocks)
    return SetBlocks([b if b in old else new for b, new in zip(draft.blocks, pitched(draft.blocks), strict=True)])


def planned(work: Work, thing: Thing, plan: str) -> Doing:
    if _meant(work, thing) not in ([], [work.blocks.blocks[0]]):
        return (yield from shaped(work, thing, "square" if plan == "rectangle" else plan))
    work = yield from work.reshaped(_by_rule(work, {"plan": plan}, conform_plan))
    return work, f"its plan is {plan}"


def count_of(work: Work, kind: str, side: str | None = None) -> int:
    return sum(side in (None, *part.sides) for part in parts_among(work.blocks.blocks, kind))


def _new_block(work: Work, thing: Thing, side: str | None, further: list[Order]) -> Change:
    """It takes its shape and storeys from the further orders at once."""
    on = blocks_meant(work, thing.host) if thing.host else selected_blocks(work) if work.selection.any() else []
    if not on and side in SIDES and thing.kind == "tower":  # or a wing would stand further out
        on = [max(with_role(work.blocks.blocks, *BODY), key=lambda block: reach_of(block, SIDES.index(side)))]
    near = None
    if (work.selection.any() and not thing.host and not side and work.chosen.sum() <= 4) or (
        thing.host and thing.host.kind == "door"
    ):
        wall = work.items[located(work, thing.host or Thing())]
        side, near = SIDES[wall.turns[0]], tuple(wall.positions[0])
    shape = next((order.value for order in further if order.action == "shape"), None)
    storeys = next((o.value.amount for o in further if o.action == "resize" and o.value.unit == "storeys"), None)
    is_small = any(order.action == "resize" and order.value[:3] == ("size", "by", -1) for order in further)
    storeys = storeys or (1 if is_small and thing.kind != "tower" else None)
    return AddBlock(thing.kind, side, on[0].name if on else None, storeys and int(storeys), shape, near)


def added(work: Work, thing: Thing, count: int, further: list[Order]) -> Doing:
    kind, start = thing.kind, work
    side = next((each for each in thing.sides if each in ("left", "right")), next(iter(thing.sides), None))
    is_hosted = (thing.host and thing.host.kind in BLOCKS) or (work.selection.any() and not thing.host)
    if (
        kind in ("dome", "spire")
        and is_hosted
        and work.blocks.blocks[0] not in blocks_meant(work, thing.host or Thing())
    ):
        return (yield from roofed(work, thing.host or Thing(), thing.name or kind))
    if kind == "jetty":
        work = yield from work.reshaped(_by_rule(work, {"parts": [{"kind": kind}]}, conform_jetty))
    elif kind in ADDED_KINDS and side in (None, *SIDES) and (kind != "tower" or (count == 1 and len(thing.sides) < 2)):
        for _ in range(count):
            work = yield from work.reshaped(_new_block(work, thing, side, further))
    elif kind in _RULES:
        side = "corner" if len(thing.sides) > 1 else side
        part = {"kind": kind, "count": count_of(work, kind, side) + count} | ({"side": side} if side else {})
        others = [{"kind": kind}] * (
            count_of(work, kind) > count_of(work, kind, side)
        )  # or those at other sides would go
        brief = {"parts": [part, *others], "roof": {"form": thing.name} if thing.name == "onion" else {}}
        work = yield from work.reshaped(_by_rule(work, brief, lambda draft: conform_count(draft, kind, _RULES[kind])))
    else:
        raise MansardError(f"A {kind} cannot go there")
    new = [block for block in work.blocks.blocks if block.name not in {old.name for old in start.blocks.blocks}]
    if count_of(work, kind) <= count_of(start, kind) and not new:
        raise MansardError(f"There is no room for a {named(thing)}")
    if side and not any(
        side in part.sides and set(new) & set(part.blocks) for part in parts_among(work.blocks.blocks, kind)
    ):
        work = work.falling_short(f"the new {kind} is not quite at the {side}")
    if kind in ADDED_KINDS and count_of(work, kind) <= count_of(start, kind):
        work.remarks.append(f"it joins a {kind} that stood there")
    labels = [work.blocks.label(block.name) for block in new if kind in ADDED_KINDS]
    return (
        work,
        f"added {'the ' + ', '.join(labels) if labels else counted(max(count_of(work, kind) - count_of(start, kind), 1), kind)}",
    )


def removed(work: Work, thing: Thing) -> Doing:
    if thing.kind in ("jetty", "courtyard", "dome", "spire"):
        kind, brief = thing.kind, {"parts": [{"kind": thing.kind, "count": 0}]}
        if not count_of(work, kind):
            raise MansardError(f"It has no {kind}")

        def conform(draft: Draft) -> None:
            for part in parts_meant(work, thing) if kind in ("dome", "spire") else ():
                _RULES[kind].remove(draft, part)
            if kind not in ("dome", "spire"):
                conform_jetty(draft) if kind == "jetty" else conform_count(draft, kind, COURTYARD)

        after = yield from work.reshaped(_by_rule(work, brief, conform))
        return after, f"removed {counted(count_of(work, kind) - count_of(after, kind), kind)}"
    blocks, spared = blocks_meant(work, thing), work.of_pieces(spared_by(work, thing))
    blocks = [b for b in blocks if not 2 * spared[own := work.blocks.pieces(b.name)].sum() > own.sum()]
    if not blocks or work.blocks.blocks[0] in blocks:
        raise MansardError("A note does not remove the building itself, or its main block")
    feet = [
        b for b in blocks if not any(o != b and ground_of(b) <= ground_of(o) and o.storeys < b.storeys for o in blocks)
    ]
    after = yield from work.reshaped(*(DeleteBlock(block.name) for block in feet))
    left = {block.name for block in after.blocks.blocks}
    return after, "removed the " + ", ".join(
        work.blocks.label(b.name) for b in work.blocks.blocks if b.name not in left
    )


def moved(work: Work, thing: Thing, goal: Thing, amount: Amount | None) -> Doing:
    """A little way; or to the side that is named, if it is on another."""
    blocks, main, bay = _meant(work, thing), work.blocks.blocks[0], work.building.grid.bay
    if not blocks or main in blocks:
        raise MansardError("Move the whole building with Blender's own tools, or select a wing or a tower")
    block = blocks[0]
    offsets = np.subtract((block.x0 + block.x1, block.y0 + block.y1), (main.x0 + main.x1, main.y0 + main.y1))
    axis = int(np.argmax(np.abs(offsets) / size_in_cells(main)))
    sides = [_OPPOSITE[_outward(work, block, axis)] if side == "other" else side for side in goal.sides]
    shift = np.zeros(2, int)
    for side in sides:
        turn = SIDES.index(side) if side in SIDES else None
        if turn is None:
            shift[0] = -offsets[0] // 2 if side == "centre" else 0
            continue
        sign, way = 1 - 2 * (turn > 1), turn % 2
        if amount:
            shift[way] = sign * _whole_steps(amount.values[0] / (bay if amount.unit == "metres" else 1))
        elif goal.kind or len(sides) > 1 or goal.every or (way == axis and sign * offsets[way] < 0):
            if sign * offsets[way] >= 0 and block.kind != "tower" and way != axis:
                after = yield from work.reshaped(
                    DeleteBlock(block.name),
                    AddBlock("porch" if block.kind == "porch" else "wing", side, storeys=block.storeys),
                )
                return after, f"the {work.blocks.label(block.name)} is now the {after.blocks.labels[-1]}, at the {side}"
            shift[way] = (
                -offsets[way] if sign * offsets[way] < 0 else (sign * size_in_cells(main)[way] - offsets[way]) // 2
            )
        else:
            shift[way] = sign
    if not shift.any():
        raise MansardError("Say which way: left, right, forward or back")
    flipped = block.flipped(axis).roof if shift[axis] == -offsets[axis] and shift[axis] else block.roof
    changes = [MoveBlock(block.name, *shift.tolist()), *[SetForm(block.name, roof=flipped)] * (flipped != block.roof)]
    after = yield from work.reshaped(*changes)
    ways = [
        f"{abs(cells) * bay:.1f} m {words[int(cells > 0)]}"
        for cells, words in zip(shift, (("left", "right"), ("back", "forward")), strict=True)
        if cells
    ]
    return after, f"moved the {work.blocks.label(block.name)} {' and '.join(ways)}"

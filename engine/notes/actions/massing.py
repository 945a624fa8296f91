"""Orders that change a block's shape or roof, or the plan."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from ...brief.ground import ground_of, size_in_cells
from ...brief.roles import BODY, CROWNS, with_role
from ...building_types import TYPES
from ...errors import MansardError
from ...massing import Block
from ...massing.blocks import SIDES
from ...massing.roofs import form_of
from ...pipeline.conforming import Draft, conform_plan
from ...procedural.pitch import with_pitch
from ...reshaping import (
    Change,
    SetBlocks,
    SetForm,
)
from ...restyling.dressing import type_of
from ..things import ANOTHER, BLOCKS, SURFACES, WHOLE, Thing
from .blocks import blocks_meant
from .kinds import listed, named
from .locating import spared_by
from .work import Doing, Needless, Work


def reshapable(work: Work, thing: Thing) -> list[Block]:
    """None stands for the whole building."""
    if thing.kind not in (*WHOLE, *BLOCKS, *SURFACES, "piece", "storey", "dome", "spire") and thing.name != "nave":
        raise MansardError(f"A note cannot reshape the {named(thing)}")
    return blocks_meant(work, thing)


def unspared(work: Work, thing: Thing, blocks: list[Block]) -> list[Block]:
    spared = work.of_pieces(spared_by(work, thing))
    return [block for block in blocks if not 2 * spared[own := work.blocks.pieces(block.name)].sum() > own.sum()]


def body_of(work: Work) -> list[Block]:
    return unspared(work, Thing(), with_role(work.blocks.blocks, *BODY))


def offset_of(work: Work, block: Block) -> np.ndarray:
    """Of its middle from the main block's, in half cells."""
    main = work.blocks.blocks[0]
    return np.array([block.x0 + block.x1 - main.x0 - main.x1, block.y0 + block.y1 - main.y0 - main.y1])


def axis_of(work: Work, block: Block) -> int:
    """Along which it stands out from the main block."""
    return int(np.argmax(np.abs(offset_of(work, block)) / size_in_cells(work.blocks.blocks[0])))


def outward(work: Work, block: Block, axis: int) -> str:
    """Its face that has most room."""
    offset = offset_of(work, block)[axis]
    return SIDES[axis + 2 * (offset < 0 or (offset == 0 and axis == 1))]


def _told(work: Work, blocks: list[Block], tell: Callable[[Block], str]) -> str:
    """Of those blocks as they now stand."""
    groups: dict[str, list[str]] = {}
    for block in (each for each in work.blocks.blocks if each.name in {old.name for old in blocks}):
        groups.setdefault(tell(block), []).append(work.blocks.label(block.name))
    return "; ".join(f"the {listed(labels)}: {said}" for said, labels in groups.items())


def changed(work: Work, blocks: list[Block], changes: Sequence[Change], tell: Callable[[Work, Block], str]) -> Doing:
    after = yield from work.reshaped(*changes)
    before, now = (_told(each, blocks, partial(tell, each)) for each in (work, after))
    if before == now:
        raise Needless(f"{now[0].upper()}{now[1:]} already")
    return after, now


def roofs_of(work: Work, thing: Thing, blocks: list[Block]) -> list[Block]:
    """The building's roof is that of its body, and its roofs take in the towers'."""
    if not blocks:
        return body_of(work) + with_role(work.blocks.blocks, "tower") * (thing.plural or thing.every)
    hidden = [b for b in blocks if any(o.storeys > b.storeys and ground_of(b) == ground_of(o) for o in blocks)]
    return [block for block in blocks if block.kind != "arch" and block not in hidden]


def shaped(work: Work, thing: Thing, shape: str) -> Doing:
    if thing.kind == "roof":
        return roofed(work, thing, {"round": "dome", "square": "hipped"}.get(shape, "conical"))
    if shape == "square" and not reshapable(work, thing) and work.blocks.blocks[0].shape == shape:
        return planned(work, thing, shape)
    blocks = reshapable(work, thing) or list(work.blocks.blocks[:1])
    return changed(work, blocks, [SetForm(block.name, shape) for block in blocks], lambda _, block: block.shape)


def _pitched_form(block: Block) -> str:
    if block.shape != "square":
        return "conical"
    if block.kind == "tower":
        return "spire"
    return "gabled" if block.roof == "flat" or form_of(block.roof).curve else block.roof


def _roof_of(_: Work, block: Block) -> str:
    return "a spire" if block.roof == "spire" else f"a {form_of(block.roof).said} roof".replace("a o", "an o")


def roofed(work: Work, thing: Thing, form: str) -> Doing:
    blocks = reshapable(work, thing)
    if form in CROWNS and not blocks:
        blocks = with_role(work.blocks.blocks, "tower") * thing.plural or list(work.blocks.blocks[:1])
    blocks = roofs_of(work, thing, blocks)
    if form == ANOTHER:
        forms = ("gabled", "hipped", "gambrel") if blocks[0].shape == "square" else ("conical", "dome", "onion")
        others = [each for each in forms if each != form_of(blocks[0].roof).said]
        form = others[work.seed % len(others)]
    if form == "mansard" and any(min(size_in_cells(block)) < 3 for block in blocks[:1]):
        raise MansardError("A mansard needs a block that is three bays across. Make it deeper first")
    changes = [SetForm(block.name, roof=_pitched_form(block) if form == "pitched" else form) for block in blocks]
    return changed(work, blocks, changes, _roof_of)


def by_rule(work: Work, brief: dict[str, Any], conform: Callable[[Draft], None]) -> Change:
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
    if reshapable(work, thing) not in ([], [work.blocks.blocks[0]]):
        return (yield from shaped(work, thing, "square" if plan == "rectangle" else plan))
    work = yield from work.reshaped(by_rule(work, {"plan": plan}, conform_plan))
    return work, f"its plan is {plan}"

"""A new body for a massing. The towers, apses, porches and domes that it had move to the new walls."""

from itertools import product

from ...brief.ground import (
    Ground,
    around,
    bounds_of,
    ground_of,
    shifted,
)
from ...brief.roles import BODY
from ...massing import Block
from .crowns import add_dome
from .draft import Draft
from .towers import raise_like

_ATTACHED = ("tower", "tower tier", "apse", "porch", "gateway", "arcade")
_REACH = 4  # cells that a block may move from its share of the way across


def _bearing(block: Block, body: Ground) -> tuple[int, ...]:
    """How it joins: the cells that it shares with the body, and those of its walls that face the open air."""
    own = ground_of(block)
    return len(own & body), *(len(shifted(own, turn) - own - body) for turn in range(4))


def _new_place(block: Block, old: Ground, new: Ground, others: Ground) -> Block | None:
    """The nearest where it joins as it did, and touches no others."""
    (a0, a1, b0, b1), (x0, x1, y0, y1) = bounds_of(old), bounds_of(new)
    x, y = (block.x0 + block.x1) / 2, (block.y0 + block.y1) / 2
    dx, dy = x0 + (x - a0) * (x1 - x0) / (a1 - a0) - x, y0 + (y - b0) * (y1 - y0) / (b1 - b0) - y
    steps = product(*(range(round(each) - _REACH, round(each) + _REACH + 1) for each in (dx, dy)))
    places = (block.moved(*step) for step in sorted(steps, key=lambda step: (step[0] - dx) ** 2 + (step[1] - dy) ** 2))
    bearing, taken = _bearing(block, old), others | around(others)
    return next((each for each in places if _bearing(each, new) == bearing and not ground_of(each) & taken), None)


def rebody(draft: Draft, body: list[Block]) -> None:
    old, new, drums, towers = draft.ground(*BODY), ground_of(*body), draft.having("drum"), draft.having("tower")
    moved: dict[Block, Block] = {}
    for block in draft.having(*_ATTACHED):
        own = ground_of(block)
        if carrier := next((each for each in moved if own <= ground_of(each) and each.kind == block.kind), None):
            moved[block] = block.moved(moved[carrier].x0 - carrier.x0, moved[carrier].y0 - carrier.y0)
            continue
        were_apart = (moved[each] for each in moved if not (own | around(own)) & ground_of(each))
        if place := _new_place(block, old, new, ground_of(*were_apart)):
            moved[block] = place
    draft.blocks = (*body, *moved.values())
    draft.tidy()
    lost = [each for each in towers if each not in moved]
    for number, tower in enumerate(lost):
        raise_like(draft, {}, len(lost) - number, tower)
    for drum in drums[:1]:
        add_dome(draft, {"shape": drum.shape}, 1, drum.roof)

"""From a roof's form, as a brief names it, to the roof of a block; and which blocks share a roof."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..graph import components
from ..massing import Block, Cells
from ..massing.roofs import MAX_RISE, slope_axis, step_of
from ..massing.window import beside

CENTRAL_FORMS = ("conical", "dome", "onion")
# Beside a main block whose form would not suit a lesser one.
LESSER_FORMS = {"conical": "hipped", "onion": "hipped", "dome": "flat", "sawtooth": "flat", "shed": "flat"}
LESSER_FORMS |= {"gambrel": "gabled", "tiered": "swept"}
_RIDGED_FORMS = ("gabled", "gambrel", "barrel", "sawtooth")


def roof_named(form: str, ridge: str, low: bool = False) -> str:
    """`ridge` is the axis that it runs along. The name of a roof is returned as it is."""
    if form == "shed":
        return {"x": "shed_back", "y": "shed_left"}[ridge]
    name = f"{form}_{ridge}" if form in _RIDGED_FORMS else form
    return f"low_{name}" if low and form in ("gabled", "hipped") else name


def span_of(block: Block) -> int:
    """The cells from eaves to eaves."""
    plan = block.x1 - block.x0, block.y1 - block.y0
    return plan[slope_axis(block.roof, *plan)]


def joined_roofs(blocks: Sequence[Block]) -> list[list[int]]:
    """The indices of the pitched blocks, in groups whose roofs start from the same eaves and meet."""
    cells = Cells.of(blocks)
    pitched = [number for number, block in enumerate(blocks) if block.roof != "flat"]
    # The columns where each roof shows, and those beside them.
    shown = {n: cells.window.covered_by([blocks[n]]) & (cells.storeys == blocks[n].storeys) for n in pitched}
    near = {n: np.any([own, *(beside(own, turn) for turn in range(4))], axis=0) for n, own in shown.items()}
    links = [
        (one, other)
        for one, other in combinations(pitched, 2)
        if blocks[one].storeys == blocks[other].storeys and (near[one] & shown[other]).any()
    ]
    labels = components(len(blocks), *np.array(links, int).reshape(-1, 2).T).tolist()
    return [[number for number in pitched if labels[number] == label] for label in {labels[n] for n in pitched}]


def with_one_slope(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Only roofs that rise alike on the lattice meet in clean valleys, so a low one that joins a steep one is steep."""
    evened = list(blocks)
    for group in joined_roofs(blocks):
        members = [blocks[number] for number in group]
        steep = any(step_of(each.roof, each.x1 - each.x0, each.y1 - each.y0) > 1 for each in members)
        if steep and max(map(span_of, members)) <= MAX_RISE + 1:
            for number in group:
                evened[number] = blocks[number]._replace(roof=blocks[number].roof.removeprefix("low_"))
    return tuple(evened)
